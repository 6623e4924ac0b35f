//! Where a path first leaves the shortest ones.

use serde::Serialize;

use super::shortest::{ShortestPaths, fewest_moves_from};
use super::{Failure, Verification};
use crate::puzzle::{Attempt, Move, Pose, Puzzle};

/// The first mistake of a path, and what would have been better.
///
/// ```
/// use snakepath::{HintKind, Move, Puzzle, verify};
///
/// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
/// let hint = verify(&puzzle, &"down, rotate, rotate".into()).hint.unwrap();
/// assert_eq!((hint.index, hint.kind), (1, HintKind::Illegal));
/// assert_eq!((hint.better, hint.remaining), (vec![Move::Right], Some(2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// How many of the first moves lie on some shortest path.
    pub index: usize,
    /// What is wrong with the move at `index`.
    pub kind: HintKind,
    /// The snake before that move.
    pub pose: Pose,
    /// The moves from `pose` that stay on a shortest path, in the order right, down,
    /// rotation. There are none at the goal.
    pub better: Vec<Move>,
    /// The fewest moves to the goal from where the legal part of the path ends, if
    /// it can still be reached.
    pub remaining: Option<usize>,
}

/// What is wrong with the move that a [`Hint`] is about. It serializes as its name in
/// the HTTP API.
///
/// ```
/// assert_eq!(serde_json::to_string(&snakepath::HintKind::DeadEnd)?, r#""dead_end""#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HintKind {
    /// There is no such move: the path stops short.
    Unfinished,
    /// It breaks a rule, or is no move at all.
    Illegal,
    /// The goal is out of reach after it.
    DeadEnd,
    /// The goal can still be reached, but not in the fewest moves.
    Detour,
}

impl Hint {
    /// The hint for a path that is not optimal, in a puzzle that takes `minimum` moves.
    pub(super) fn new(
        puzzle: &Puzzle,
        attempt: &Attempt,
        checked: &Verification,
        minimum: usize,
    ) -> Self {
        let shortest = ShortestPaths::new(puzzle);
        let (mut index, mut pose) = (0, puzzle.start());
        let mut mistake = None;
        for (_, step) in (0..checked.played).zip(attempt.moves(pose.orientation)) {
            if !shortest.include(pose, step) {
                mistake = Some(pose.after(step));
                break;
            }
            (index, pose) = (index + 1, pose.after(step));
        }
        let choices = [Move::Right, Move::Down, pose.orientation.rotation()];
        let better = choices.into_iter().filter(|&step| shortest.include(pose, step)).collect();

        let Some(astray) = mistake else {
            let stops_short = checked.failure == Some(Failure::NotAtGoal);
            let kind = if stops_short { HintKind::Unfinished } else { HintKind::Illegal };
            return Self { index, kind, pose, better, remaining: Some(minimum - index) };
        };
        let remaining = fewest_moves_from(puzzle, checked.pose);
        let recovers = remaining.is_some()
            || astray != checked.pose && fewest_moves_from(puzzle, astray).is_some();
        let kind = if recovers { HintKind::Detour } else { HintKind::DeadEnd };
        Self { index, kind, pose, better, remaining }
    }
}
