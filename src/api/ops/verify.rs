//! `verify`: whether a path or a claim is right, and where it goes wrong.

use std::sync::Arc;

use serde::Serialize;

use super::poses::Poses;
use crate::api::{
    Cost, Error, Field, Kind, Operation, Render, Size, Solve, Verdict, moves_or_minus_one,
};
use crate::picture::Picture;
use crate::puzzle::{Algorithm, Answer, Attempt, Cell, Grid, IllegalMove, Move, Pose, Puzzle};
use crate::solve::fewest_moves;
use crate::solve::verify::{self, HintKind, Verification};

/// `path` and `answer` are shared, because a form may give one for a whole batch.
#[derive(Clone, Default)]
pub(crate) struct Verify {
    path: Option<Arc<Attempt>>,
    answer: Option<Arc<Answer>>,
    poses: Poses,
}

/// What there is to check.
enum Submission<'a> {
    Path(&'a Attempt),
    Claim(i64),
}

#[derive(Default, Serialize)]
struct Reply {
    correct: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<i64>,
    valid: bool,
    optimal: bool,
    length: u64,
    minimum: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Failure {
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u64>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    step: Option<String>,
    pose: Pose,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
}

#[derive(Serialize)]
struct Hint {
    index: usize,
    kind: HintKind,
    pose: Pose,
    better: Vec<Move>,
    remaining: i64,
}

impl AsMut<Poses> for Verify {
    fn as_mut(&mut self) -> &mut Poses {
        &mut self.poses
    }
}

impl Verify {
    fn submission(&self) -> Result<Submission<'_>, Error> {
        match (self.path.as_deref(), self.answer.as_deref()) {
            (Some(path), None) | (None, Some(Answer::Path(path))) => Ok(Submission::Path(path)),
            (None, Some(&Answer::Claim(claim))) => Ok(Submission::Claim(claim)),
            (None, None) => Err(Error::NoAttempt),
            (Some(_), Some(_)) => {
                Err(Error::Options("both `path` and `answer` are given; give one of them".into()))
            }
        }
    }
}

impl Operation for Verify {
    const NAME: &'static str = "verify";
    const SUMMARY: &'static str = "Check a path, or an answer in free text";
    const FIELDS: &'static [Field<Self>] = &[
        Field {
            name: "path",
            kind: Kind::Content("MOVES"),
            help: "The moves to check, such as 'right x2, down'",
            set: |verify, value| value.store(&mut verify.path),
        },
        Field {
            name: "answer",
            kind: Kind::Content("TEXT"),
            help: "In place of a path: the fewest moves, or free text that holds an answer",
            set: |verify, value| value.store(&mut verify.answer),
        },
        Field::START,
        Field::GOAL,
    ];

    type Input = Puzzle;

    fn options_memory(len: usize) -> usize {
        2 * Attempt::memory_bound(len)
    }

    fn input(&self, grid: Option<Grid>) -> Result<Puzzle, Error> {
        let grid = grid.ok_or(Error::NoGrid)?;
        self.submission()?;
        self.poses.puzzle(grid)
    }

    fn sides(puzzle: &Puzzle) -> (usize, usize) {
        Solve::sides(puzzle)
    }

    fn cost(size: Size) -> Cost {
        Cost { memory: verify::memory_bound(size.words), reply: 0 }
    }

    fn work_per_cell(&self) -> usize {
        2
    }

    fn answer(&self, puzzle: &Puzzle) -> (impl Serialize, Verdict) {
        match self.submission().expect("`input` has checked it") {
            Submission::Path(path) => path_reply(verify::verify(puzzle, path)),
            Submission::Claim(claim) => claim_reply(puzzle, claim),
        }
    }

    fn draw(&self, puzzle: &Puzzle, render: Render) -> Result<(String, Verdict), Error> {
        Ok(match self.submission()? {
            Submission::Path(path) => {
                let verification = verify::verify(puzzle, path);
                (render(&Picture::of_attempt(puzzle, path, &verification)?), verdict(&verification))
            }
            Submission::Claim(claim) => {
                (render(&Picture::of_claim(puzzle, claim)?), claim_reply(puzzle, claim).1)
            }
        })
    }
}

fn claim_reply(puzzle: &Puzzle, claim: i64) -> (Reply, Verdict) {
    let minimum = moves_or_minus_one(fewest_moves(puzzle, Algorithm::Bfs).ok());
    let correct = claim == minimum;
    let verdict = if correct { Verdict::ClaimCorrect } else { Verdict::ClaimWrong };
    (Reply { correct, claim: Some(claim), minimum, ..Reply::default() }, verdict)
}

fn path_reply(verification: Verification) -> (Reply, Verdict) {
    let verdict = verdict(&verification);
    let (valid, optimal) = (verification.is_valid(), verification.is_optimal());
    let Verification { length, played, pose, minimum, failure, hint } = verification;
    let failure = failure.map(|failure| {
        let (reason, step, cell) = match failure {
            verify::Failure::NotAtGoal => ("not_at_goal", None, None),
            verify::Failure::UnknownMove(word) => ("unknown_move", Some(word), None),
            verify::Failure::Illegal(step, why) => {
                let step = Some(step.to_string());
                match why {
                    IllegalMove::WrongOrientation => ("wrong_orientation", step, None),
                    IllegalMove::OutOfBounds => ("out_of_bounds", step, None),
                    IllegalMove::Blocked(cell) => ("blocked", step, Some(cell)),
                }
            }
        };
        Failure { reason, index: step.is_some().then_some(played), step, pose, cell }
    });
    let hint = hint.map(|verify::Hint { index, kind, pose, better, remaining }| Hint {
        index,
        kind,
        pose,
        better,
        remaining: moves_or_minus_one(remaining),
    });
    let minimum = moves_or_minus_one(minimum);
    (
        Reply { correct: optimal, claim: None, valid, optimal, length, minimum, failure, hint },
        verdict,
    )
}

fn verdict(verification: &Verification) -> Verdict {
    match (verification.is_valid(), verification.is_optimal()) {
        (_, true) => Verdict::PathOptimal,
        (true, _) => Verdict::PathLonger,
        _ => Verdict::PathInvalid,
    }
}
