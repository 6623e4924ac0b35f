//! The default solver: a breadth-first search by layers of rotations.

use super::flood::Flood;
use super::trail::{Entered, Trail};
use crate::puzzle::{Pose, Puzzle};

fn forget(_word: usize, _orientation: usize, _entered: Entered) {}

pub(super) fn fewest_moves(puzzle: &Puzzle) -> Option<usize> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    let mut moves = goal.row.checked_sub(start.row)? + goal.col.checked_sub(start.col)?;
    let mut flood = Flood::new(puzzle.grid(), start, forget);
    while !flood.has_reached(goal) {
        if !flood.advance(forget) {
            return None;
        }
        moves += 1;
    }
    Some(moves)
}

/// Fills `trail`, and returns the goal if it is reached, or else the closest pose.
pub(super) fn trace(puzzle: &Puzzle, trail: &mut Trail<'_>) -> Option<Pose> {
    let mut record = |word: usize, orientation: usize, entered: Entered| {
        trail.record(word, orientation, entered);
    };
    let mut flood = Flood::new(puzzle.grid(), puzzle.start(), &mut record);
    let mut closest = None;
    while !flood.has_reached(puzzle.goal()) {
        closest = closer(closest, &flood, puzzle);
        if !flood.advance(&mut record) {
            return closest;
        }
    }
    Some(puzzle.goal())
}

/// The closest of `best` and the newest layer. Layers come in order of moves and
/// their words in order of rows, so the earlier pose rightly wins a tie.
fn closer(mut best: Option<Pose>, flood: &Flood<'_>, puzzle: &Puzzle) -> Option<Pose> {
    let (goal, stride) = (puzzle.goal(), puzzle.grid().stride() as u32);
    for (word, poses) in flood.layer() {
        let (row, first_col) =
            ((word as u32 / stride) as usize, (word as u32 % stride * 64) as usize);
        if row > goal.row || first_col > goal.col {
            continue;
        }
        let not_past_goal = u64::MAX >> (63 - (goal.col - first_col).min(63));
        if let Some(bit) = (poses & not_past_goal).checked_ilog2() {
            let col = first_col + bit as usize;
            if best.is_none_or(|best| row + col > best.row + best.col) {
                best = Some(Pose::new(row, col, flood.orientation()));
            }
        }
    }
    best
}

/// Everywhere that the snake can go, past the goal too.
pub struct Reach<'a>(Flood<'a>);

impl<'a> Reach<'a> {
    /// Explores all of `puzzle`.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut flood = Flood::new(puzzle.grid(), puzzle.start(), forget);
        while flood.advance(forget) {}
        Self(flood)
    }

    /// Whether the snake's head or tail can come to lie on this cell of the grid.
    pub fn covers(&self, row: usize, col: usize) -> bool {
        let reached = |pose: Pose| self.0.has_reached(pose);
        reached(Pose::horizontal(row, col))
            || reached(Pose::vertical(row, col))
            || (col > 0 && reached(Pose::horizontal(row, col - 1)))
            || (row > 0 && reached(Pose::vertical(row - 1, col)))
    }
}
