//! The grade of an answer: whether it is correct, and its partial credit.

use serde::Serialize;

use super::{Verification, verify};
use crate::puzzle::{Algorithm, Answer, Puzzle};
use crate::solve::fewest_moves;

/// What [`grade`] finds. `POST /verify` replies with the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the answer is a shortest path, or a right claim that counts.
    pub correct: bool,
    /// 1 if the answer is correct, and otherwise a path's [partial credit](Verification::score),
    /// or 0.
    pub score: f64,
    /// What was read in the answer.
    pub read: AnswerKind,
    /// The fewest moves that solve the puzzle, if any do.
    pub minimum: Option<usize>,
    /// The check of the answer as a path, unless it is a claim.
    pub verification: Option<Verification>,
}

/// What was read in an [`Answer`]. It serializes as its name in the HTTP API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnswerKind {
    /// A number of moves, or that there is no solution.
    Claim,
    /// Something that begins with a move.
    Path,
    /// Neither a claim nor a path.
    Nothing,
}

/// Grades an answer, such as a language model's reply.
///
/// A number of moves is easy to guess. With `require_path`, the only claim that can be correct
/// is that there is no solution.
///
/// ```
/// use snakepath::{AnswerKind, Puzzle, grade};
///
/// let puzzle = Puzzle::new("000\n000\n000\n100".parse()?)?;
/// let score = |reply: &str| grade(&puzzle, &reply.into(), true).score;
/// assert_eq!(score("<answer>right, down x3</answer>"), 1.0);
/// assert_eq!(score("<answer>down x3, right</answer>"), 0.5);
/// assert_eq!(score("The answer is 4."), 0.0);
///
/// assert!(grade(&puzzle, &"The answer is 4.".into(), false).correct);
/// assert_eq!(grade(&puzzle, &"Who knows?".into(), false).read, AnswerKind::Nothing);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn grade(puzzle: &Puzzle, answer: &Answer, require_path: bool) -> Grade {
    match *answer {
        Answer::Claim(claim) => {
            let minimum = fewest_moves(puzzle, Algorithm::Bfs).ok();
            let correct = match minimum {
                Some(minimum) => !require_path && usize::try_from(claim) == Ok(minimum),
                None => claim == -1,
            };
            let score = f64::from(correct);
            Grade { correct, score, read: AnswerKind::Claim, minimum, verification: None }
        }
        Answer::Path(ref path) => {
            let checked = verify(puzzle, path);
            Grade {
                correct: checked.is_optimal(),
                score: checked.score(),
                read: if path.starts_with_moves(1) {
                    AnswerKind::Path
                } else {
                    AnswerKind::Nothing
                },
                minimum: checked.minimum,
                verification: Some(checked),
            }
        }
    }
}
