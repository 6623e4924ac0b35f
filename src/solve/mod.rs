//! Shortest paths: finding, counting and replaying them, and clearing walls to make one.
//!
//! The tail only moves right or down and a rotation leaves it in place, so all
//! paths between two poses have the same number of slides. The solvers differ in
//! how they find the fewest rotations.

mod bfs;
mod dp;
mod flood;
mod outcome;
mod repair;
mod stats;
mod trail;
pub(crate) mod verify;

pub use bfs::Reach;
pub use outcome::{Closest, Outcome, Reason};
#[cfg(feature = "server")]
pub(crate) use repair::repair_memory;
pub use repair::{Repair, repair};
#[cfg(feature = "server")]
pub(crate) use stats::stats_memory;
pub use stats::{Stats, stats};
pub use verify::{AnswerKind, Failure, Grade, Hint, HintKind, Verification, grade, verify};

use crate::puzzle::{Algorithm, Pose, Puzzle};
use trail::Trail;

/// Finds a shortest path, or says why there is none. Takes time linear in the cells.
///
/// Of all shortest paths this is the one that, read from its last move to its
/// first, prefers down, then right, then a rotation.
///
/// ```
/// use snakepath::{Algorithm, Cell, Grid, Outcome, Puzzle, Reason, solve};
///
/// let grid = Grid::from_rows([
///     [0, 0, 0], // S S .
///     [0, 1, 0], // . # .
///     [0, 0, 0], // . G G
/// ])?;
/// let outcome = solve(&Puzzle::new(grid)?, Algorithm::default());
///
/// let Outcome::Unsolvable { reason, closest: Some(closest), .. } = outcome else {
///     panic!("the wall leaves no room to turn");
/// };
/// assert_eq!(reason, Reason::NoPath);
/// assert_eq!(closest.blocked_by, [Cell { row: 1, col: 1 }]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn solve(puzzle: &Puzzle, algorithm: Algorithm) -> Outcome {
    let mut trail = Trail::new(puzzle);
    let nearest: Option<Pose> = match algorithm {
        Algorithm::Bfs => bfs::trace(puzzle, &mut trail),
        Algorithm::Dp => dp::trace(puzzle, &mut trail),
    };
    match nearest {
        Some(pose) if pose == puzzle.goal() => Outcome::Solved { path: trail.path_to(pose) },
        _ => Outcome::Unsolvable {
            reason: Reason::of_failure(puzzle),
            closest: nearest.map(|pose| Closest::new(puzzle.grid(), pose, trail.path_to(pose))),
        },
    }
}

/// The length of the path that [`solve`] finds, for less time and memory.
///
/// ```
/// use snakepath::{Algorithm, Puzzle, fewest_moves};
///
/// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
/// assert_eq!(fewest_moves(&puzzle, Algorithm::Bfs), Ok(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Why the puzzle has no solution.
pub fn fewest_moves(puzzle: &Puzzle, algorithm: Algorithm) -> Result<usize, Reason> {
    let reason = Reason::of_failure(puzzle);
    match algorithm {
        _ if reason == Reason::GoalBlocked => None,
        Algorithm::Bfs => bfs::fewest_moves(puzzle),
        Algorithm::Dp => dp::fewest_moves(puzzle),
    }
    .ok_or(reason)
}

/// The most bytes that a search takes on a grid of this many words.
#[cfg(feature = "server")]
pub fn memory_bound(words: usize, with_path: bool) -> usize {
    let trail = if with_path { Trail::BYTES_PER_WORD } else { 0 };
    flood::memory_bound(words).max(dp::memory_bound(words)) + words * trail
}
