//! What a search finds.

use crate::puzzle::{Cell, Grid, Move, Pose, Puzzle};

/// The answer to a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The goal can be reached.
    #[non_exhaustive]
    Solved {
        /// A shortest path. Its length is the fewest moves.
        path: Vec<Move>,
    },
    /// The goal cannot be reached.
    #[non_exhaustive]
    Unsolvable {
        /// Why not.
        reason: Reason,
        /// How far the snake gets, unless it starts below or right of the goal.
        closest: Option<Closest>,
    },
}

/// Why a puzzle has no solution.
///
/// ```
/// use snakepath::{Algorithm, Puzzle, fewest_moves};
///
/// fn moves(grid: &str) -> Result<usize, Box<dyn std::error::Error>> {
///     Ok(fewest_moves(&Puzzle::new(grid.parse()?)?, Algorithm::Bfs)?)
/// }
/// assert_eq!(moves("00\n00").unwrap(), 1);
/// assert_eq!(moves("00\n10").unwrap_err().to_string(), "the goal covers a blocked cell");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Reason {
    /// The goal covers a blocked cell.
    #[error("the goal covers a blocked cell")]
    GoalBlocked,
    /// The goal is free, but no moves lead there.
    #[error("no moves lead to the goal")]
    NoPath,
}

impl Reason {
    /// The reason to give if `puzzle` has no solution.
    pub(super) fn of_failure(puzzle: &Puzzle) -> Self {
        match puzzle.grid().first_blocked(puzzle.goal().cells()) {
            Some(_) => Self::GoalBlocked,
            None => Self::NoPath,
        }
    }
}

/// The nearest that the snake comes to a goal that it cannot reach.
///
/// Among reachable poses whose tail is neither below nor right of the goal's,
/// this has the greatest row + column. Ties go to fewer moves, then to the
/// smaller row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Closest {
    /// Where the snake lies.
    pub pose: Pose,
    /// A shortest path there.
    pub path: Vec<Move>,
    /// The blocked cells that a slide right or down would cover, in reading
    /// order. For the walls to clear to reach the goal, see [`repair`](super::repair()).
    pub blocked_by: Vec<Cell>,
}

impl Closest {
    pub(super) fn new(grid: &Grid, pose: Pose, path: Vec<Move>) -> Self {
        let mut blocked_by: Vec<Cell> = [Move::Right, Move::Down]
            .into_iter()
            .flat_map(|slide| pose.after(slide).cells())
            .filter(|&cell| grid.contains(cell) && !grid.is_free(cell.row, cell.col))
            .collect();
        blocked_by.sort_unstable();
        Self { pose, path, blocked_by }
    }
}
