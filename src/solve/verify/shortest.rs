//! Every shortest path of a puzzle at once, for the price of a few searches.
//!
//! A search from the start notes each move by which a pose is entered at its least
//! cost. A sweep back from the goal along those moves then marks the poses that lead
//! there. A move is on a shortest path if it was noted and ends on a marked pose.
//! Like the search, both work on words of 64 poses.

use crate::puzzle::{Grid, Move, Pose, Puzzle};
use crate::solve::flood::Flood;
use crate::solve::trail::Gain;

/// Four sets of the poses in one word that lie the same way, indexed as below. Plain
/// arrays come zeroed from the allocator, so untouched pages cost nothing.
type Sets = [u64; 4];

const FROM_LEFT: usize = 0;
const FROM_ABOVE: usize = 1;
const BY_ROTATION: usize = 2;
const MARKED: usize = 3;

/// The most bytes that [`ShortestPaths`] takes beside its search.
#[cfg(feature = "server")]
pub(super) fn memory_bound(words: usize) -> usize {
    size_of::<[Sets; 2]>() * words + words.min(Grid::MAX_SIDE)
}

/// The fewest moves from any free pose to the goal.
pub(super) fn fewest_moves_from(puzzle: &Puzzle, from: Pose) -> Option<usize> {
    search(puzzle, from, drop)
}

fn search(puzzle: &Puzzle, from: Pose, mut record: impl FnMut(Gain)) -> Option<usize> {
    let goal = puzzle.goal();
    let slides = goal.row.checked_sub(from.row)? + goal.col.checked_sub(from.col)?;
    let mut flood = Flood::new(puzzle.grid(), from, goal, &mut record);
    let mut rotations = 0;
    while !flood.has_reached(goal) {
        rotations += flood.advance(&mut record).then_some(1)?;
    }
    Some(slides + rotations)
}

pub(super) struct ShortestPaths {
    goal: Pose,
    /// By strip, row and orientation, as far as the goal's strip and row.
    words: Vec<[Sets; 2]>,
}

impl ShortestPaths {
    /// For a puzzle that has a solution.
    pub fn new(puzzle: &Puzzle) -> Self {
        let goal = puzzle.goal();
        let words = vec![[[0; 4]; 2]; (goal.col / 64 + 1) * (goal.row + 1)];
        let mut paths = Self { goal, words };
        search(puzzle, puzzle.start(), |gain| paths.note(puzzle.grid(), gain));
        paths.mark();
        paths
    }

    /// Whether some shortest path makes this move from this pose.
    pub fn include(&self, pose: Pose, step: Move) -> bool {
        let Pose { row, col, orientation } = pose.after(step);
        if row > self.goal.row || col > self.goal.col {
            return false;
        }
        let sets = self.words[self.index(col / 64, row)][orientation as usize];
        let entered = match step {
            Move::Right => sets[FROM_LEFT],
            Move::Down => sets[FROM_ABOVE],
            Move::RotateClockwise | Move::RotateCounterclockwise => sets[BY_ROTATION],
        };
        (entered & sets[MARKED]) >> (col % 64) & 1 != 0
    }

    fn index(&self, strip: usize, row: usize) -> usize {
        strip * (self.goal.row + 1) + row
    }

    #[inline]
    fn note(&mut self, grid: &Grid, gain: Gain) {
        let Gain { row, strip, orientation, poses, from_above, from_left } = gain;
        let index = self.index(strip, row);
        let word = &mut self.words[index];
        let sets = &mut word[orientation as usize];
        sets[FROM_LEFT] |= from_left;
        sets[FROM_ABOVE] |= from_above;

        // A pose lying the other way that is known by now is from an earlier layer.
        let other = word[orientation.other() as usize];
        let both = poses & (other[FROM_LEFT] | other[FROM_ABOVE] | other[BY_ROTATION]);
        if both != 0 {
            // The two poses cover three cells of the 2 × 2 block. This is the fourth.
            let below = |strip: usize| grid.strip(strip.min(grid.strips() - 1))[row + 1];
            let diagonal = below(strip) >> 1 | below(strip + 1) << 63;
            word[orientation as usize][BY_ROTATION] |= both & diagonal;
        }
    }

    /// Sweeps the strips from right to left, each from the bottom up.
    fn mark(&mut self) {
        let goal = self.goal;
        // For each row, a bit for each orientation that leads into the strip to the right.
        let mut crossings = vec![0_u8; goal.row + 1];
        // The poses that lead into the row below.
        let mut marked = [0; 2];
        marked[goal.orientation as usize] = 1 << (goal.col % 64);
        for strip in self.words.chunks_mut(goal.row + 1).rev() {
            for (word, crossing) in strip.iter_mut().zip(&mut crossings).rev() {
                if marked[0] | marked[1] | u64::from(*crossing) == 0 {
                    continue;
                }
                marked = spread(word, [0, 1].map(|o| marked[o] | u64::from(*crossing >> o) << 63));
                *crossing = 0;
                for (o, sets) in word.iter_mut().enumerate() {
                    sets[MARKED] = marked[o];
                    *crossing |= u8::from(marked[o] & sets[FROM_LEFT] & 1 != 0) << o;
                    marked[o] &= sets[FROM_ABOVE];
                }
            }
            marked = [0; 2];
        }
    }
}

/// Adds the poses of a word that lead to `marked` ones by slides right and rotations.
fn spread(word: &[Sets; 2], mut marked: [u64; 2]) -> [u64; 2] {
    loop {
        marked = [0, 1].map(|o| spread_left(marked[o], word[o][FROM_LEFT]));
        let turned = [0, 1].map(|o| marked[o] | marked[1 - o] & word[1 - o][BY_ROTATION]);
        if turned == marked {
            return marked;
        }
        marked = turned;
    }
}

/// Follows `from_left` as far as it goes, in strides that double. Left is the lower bit.
fn spread_left(mut marked: u64, mut from_left: u64) -> u64 {
    if (marked & from_left) >> 1 & !marked != 0 {
        for stride in [1, 2, 4, 8, 16, 32] {
            marked |= (marked & from_left) >> stride;
            from_left &= from_left << stride;
        }
    }
    marked
}
