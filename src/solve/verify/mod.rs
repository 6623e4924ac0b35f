//! Checks a proposed path. The replay follows the rules in `puzzle` alone; a search
//! only says how good the path is.

mod grade;
mod hint;
mod shortest;

pub use grade::{AnswerKind, Grade, grade};
pub use hint::{Hint, HintKind};

use super::fewest_moves;
use crate::puzzle::{Algorithm, Attempt, IllegalMove, MAX_COUNT, Move, Pose, Puzzle};

/// What [`verify`] finds.
///
/// ```
/// use snakepath::{Pose, Puzzle, verify};
///
/// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
/// let checked = verify(&puzzle, &"down, down, right".into());
/// assert_eq!((checked.length, checked.played, checked.minimum), (3, 1, Some(3)));
/// assert_eq!(checked.pose, Pose::horizontal(1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// The [length](Attempt::length) of the whole attempt.
    pub length: u64,
    /// How many of its first moves are legal, up to 2⁵³ − 1. That is also the index
    /// of a move that fails.
    pub played: u64,
    /// Where those moves leave the snake.
    pub pose: Pose,
    /// The fewest moves that solve the puzzle, if any do.
    pub minimum: Option<usize>,
    /// What is wrong, unless the path is legal and ends at the goal.
    pub failure: Option<Failure>,
    /// The first mistake, if the puzzle has a solution and the path is not optimal.
    pub hint: Option<Hint>,
}

impl Verification {
    /// Whether every move is legal and the last ends at the goal.
    ///
    /// ```
    /// # let puzzle = snakepath::Puzzle::new("00\n00".parse()?)?;
    /// assert!(snakepath::verify(&puzzle, &"cw, ccw, down".into()).is_valid());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_valid(&self) -> bool {
        self.failure.is_none()
    }

    /// Whether the path is valid and none is shorter.
    ///
    /// ```
    /// # let puzzle = snakepath::Puzzle::new("00\n00".parse()?)?;
    /// assert!(snakepath::verify(&puzzle, &"down".into()).is_optimal());
    /// assert!(!snakepath::verify(&puzzle, &"cw, ccw, down".into()).is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_optimal(&self) -> bool {
        self.is_valid() && self.minimum.is_some_and(|minimum| minimum as u64 == self.played)
    }

    /// The path's credit, from 0 to 1. An optimal path has 1. Any other has less: the share of
    /// a shortest path that it follows before its first mistake.
    ///
    /// ```
    /// # let puzzle = snakepath::Puzzle::new("00\n00\n00".parse()?)?;
    /// let score = |path: &str| snakepath::verify(&puzzle, &path.into()).score();
    /// assert_eq!(["", "down", "down x2", "down x3"].map(score), [0.0, 0.5, 1.0, 0.5]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(&self) -> f64 {
        match (&self.hint, self.minimum) {
            (Some(hint), Some(minimum @ 1..)) => {
                hint.index.min(minimum - 1) as f64 / minimum as f64
            }
            _ => f64::from(self.is_optimal()),
        }
    }
}

/// Why a path is not valid.
///
/// ```
/// use snakepath::{Failure, IllegalMove, Move, Puzzle, verify};
///
/// let puzzle = Puzzle::new("00\n00".parse()?)?;
/// let failure = |path: &str| verify(&puzzle, &path.into()).failure;
/// assert_eq!(failure("up"), Some(Failure::UnknownMove("up".into())));
/// assert_eq!(failure("right"), Some(Failure::Illegal(Move::Right, IllegalMove::OutOfBounds)));
/// assert_eq!(failure("rotate"), Some(Failure::NotAtGoal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// This word, cut to 64 characters, names no move.
    UnknownMove(String),
    /// The rules forbid this move.
    Illegal(Move, IllegalMove),
    /// Every move is legal, but the snake ends elsewhere.
    NotAtGoal,
}

/// Plays a path up to its first fault, and compares it with the shortest ones.
/// Takes time linear in the cells, however long the path.
///
/// ```
/// use snakepath::{Attempt, Puzzle, verify};
///
/// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
/// assert!(verify(&puzzle, &Attempt::from("right, down x2")).is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn verify(puzzle: &Puzzle, attempt: &Attempt) -> Verification {
    let (mut pose, mut played) = (puzzle.start(), 0);
    let failure = replay(puzzle, attempt, &mut pose, &mut played).err();
    let minimum = fewest_moves(puzzle, Algorithm::Bfs).ok();
    let length = attempt.length();
    let mut checked = Verification { length, played, pose, minimum, failure, hint: None };
    if let Some(minimum) = minimum.filter(|_| !checked.is_optimal()) {
        checked.hint = Some(Hint::new(puzzle, attempt, &checked, minimum));
    }
    checked
}

/// The most bytes that [`verify`] takes on a grid of this many words.
#[cfg(feature = "server")]
pub(crate) fn memory_bound(words: usize) -> usize {
    /// An unknown word, and the better moves.
    const RESULT: usize = 512;
    RESULT + super::memory_bound(words, false) + shortest::memory_bound(words)
}

/// Advances `pose` and `played` over the legal moves.
fn replay(
    puzzle: &Puzzle,
    attempt: &Attempt,
    pose: &mut Pose,
    played: &mut u64,
) -> Result<(), Failure> {
    for run in attempt.runs() {
        // After one rotation the way back is free too, so whole pairs need no replay.
        let skipped = if run.first.is_rotation() { (run.count - 1) / 2 * 2 } else { 0 };
        let mut step = run.first.resolve(pose.orientation);
        for _ in skipped..run.count {
            *pose = pose.step(step, puzzle.grid()).map_err(|why| Failure::Illegal(step, why))?;
            *played = (*played + 1).min(MAX_COUNT);
            if step.is_rotation() {
                step = pose.orientation.rotation();
            }
        }
        *played = (*played + skipped).min(MAX_COUNT);
    }
    match attempt.unknown() {
        Some(word) => Err(Failure::UnknownMove(word.to_owned())),
        None if *pose == puzzle.goal() => Ok(()),
        None => Err(Failure::NotAtGoal),
    }
}

#[cfg(test)]
mod tests;
