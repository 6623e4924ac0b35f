//! How each pose was reached, at two bits a pose, and the path read back from that.

use crate::puzzle::{Move, Orientation, Pose, Puzzle};

/// Newly reached poses in one row of a *strip*, which is 64 columns, at a bit a column.
#[derive(Clone, Copy)]
pub(super) struct Gain {
    pub row: usize,
    pub strip: usize,
    pub orientation: Orientation,
    pub poses: u64,
    /// Those of them that a shortest path can enter by `down`.
    pub from_above: u64,
    /// Those that one can enter by `right`. Any others are entered by a rotation.
    pub from_left: u64,
}

pub(super) struct Trail<'a> {
    puzzle: &'a Puzzle,
    /// By strip, row and orientation: from above, from the left. Plain arrays come
    /// zeroed from the allocator, so untouched pages cost nothing.
    entered: Vec<[[u64; 2]; 2]>,
}

impl<'a> Trail<'a> {
    #[cfg(feature = "server")]
    pub const BYTES_PER_WORD: usize = size_of::<[[u64; 2]; 2]>();

    pub fn new(puzzle: &'a Puzzle) -> Self {
        let goal = puzzle.goal();
        Self { puzzle, entered: vec![[[0; 2]; 2]; (goal.col / 64 + 1) * (goal.row + 1)] }
    }

    /// No search goes below the goal's row, or right of its strip.
    fn word(&self, strip: usize, row: usize) -> usize {
        strip * (self.puzzle.goal().row + 1) + row
    }

    #[inline]
    pub fn record(&mut self, gain: Gain) {
        let word = self.word(gain.strip, gain.row);
        let [from_above, from_left] = &mut self.entered[word][gain.orientation as usize];
        *from_above |= gain.from_above;
        *from_left |= gain.from_left;
    }

    /// Walks back from a reached pose, preferring down, then right, then a rotation.
    pub fn path_to(&self, mut pose: Pose) -> Vec<Move> {
        let start = self.puzzle.start();
        let mut path = Vec::with_capacity(pose.row - start.row + pose.col - start.col);
        while pose != start {
            let (word, bit) = (self.word(pose.col / 64, pose.row), 1 << (pose.col % 64));
            let [from_above, from_left] = self.entered[word][pose.orientation as usize];
            path.push(if from_above & bit != 0 {
                pose.row -= 1;
                Move::Down
            } else if from_left & bit != 0 {
                pose.col -= 1;
                Move::Right
            } else {
                pose.orientation = pose.orientation.other();
                pose.orientation.rotation()
            });
        }
        path.reverse();
        path
    }
}
