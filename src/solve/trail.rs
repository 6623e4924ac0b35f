//! How each pose was reached, at two bits a pose, and the path read back from that.

use crate::puzzle::{Move, Pose, Puzzle};

/// The poses of one word that a shortest path can enter by each slide. A pose in
/// neither set is the start, or is entered by a rotation.
#[derive(Clone, Copy)]
pub(super) struct Entered {
    pub from_above: u64,
    pub from_left: u64,
}

pub(super) struct Trail<'a> {
    puzzle: &'a Puzzle,
    /// By word of the grid and orientation: from above, from the left. Plain
    /// arrays come zeroed from the allocator, so untouched pages cost nothing.
    entered: Vec<[[u64; 2]; 2]>,
}

impl<'a> Trail<'a> {
    pub const BYTES_PER_WORD: usize = size_of::<[Entered; 2]>();

    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, entered: vec![[[0; 2]; 2]; puzzle.grid().words().len()] }
    }

    #[inline]
    pub fn record(&mut self, word: usize, orientation: usize, entered: Entered) {
        let [from_above, from_left] = &mut self.entered[word][orientation];
        *from_above |= entered.from_above;
        *from_left |= entered.from_left;
    }

    /// Walks back from a reached pose, preferring down, then right, then a rotation.
    pub fn path_to(&self, mut pose: Pose) -> Vec<Move> {
        let start = self.puzzle.start();
        let mut path = Vec::with_capacity(pose.row - start.row + pose.col - start.col);
        while pose != start {
            let (word, bit) = self.puzzle.grid().locate(pose.row, pose.col);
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
