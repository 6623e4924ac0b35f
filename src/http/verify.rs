//! The answer of `/verify`.

use serde::Serialize;

use super::problem::Problem;
use super::solve::on_the_wire;
use super::wire::{self, Cell, Pose};
use crate::decode::{Id, Request};
use crate::picture::{self, Format};
use crate::puzzle::{Attempt, IllegalMove};
use crate::solve::{self, Reason, Replay};
use crate::telemetry::Verdict;

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    valid: bool,
    optimal: bool,
    length: usize,
    minimum: isize,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Failure<'a>>,
}

#[derive(Serialize)]
struct Failure<'a> {
    reason: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    step: Option<&'a str>,
    pose: Pose,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<Cell>,
}

fn failure<'a>(replay: &Replay<'a>) -> Option<Failure<'a>> {
    let (reason, step, cell) = match replay.failure? {
        solve::Failure::NotAtGoal => ("not_at_goal", None, None),
        solve::Failure::UnknownMove(word) => ("unknown_move", Some(word), None),
        solve::Failure::Illegal(step, why) => match why {
            IllegalMove::WrongOrientation => ("wrong_orientation", Some(step.name()), None),
            IllegalMove::OutOfBounds => ("out_of_bounds", Some(step.name()), None),
            IllegalMove::Blocked(cell) => ("blocked", Some(step.name()), Some(cell.into())),
        },
    };
    Some(Failure {
        reason,
        index: step.and(Some(replay.played)),
        step,
        pose: replay.pose.into(),
        cell,
    })
}

/// Appends the reply, as one line of JSON.
pub(super) fn write(request: &Request, attempt: &Attempt, out: &mut Vec<u8>) -> Verdict {
    let replay = solve::replay(&request.puzzle, attempt, drop);
    let minimum = solve::fewest_moves(&request.puzzle, request.algorithm);
    let verdict = verdict(&replay, minimum);
    let reply = Reply {
        id: request.id.as_ref(),
        valid: verdict != Verdict::PathInvalid,
        optimal: verdict == Verdict::PathOptimal,
        length: attempt.length(),
        minimum: on_the_wire(minimum),
        failure: failure(&replay),
    };
    wire::write_line(out, &reply);
    verdict
}

pub(super) fn draw(
    request: &Request,
    attempt: &Attempt,
    format: Format,
) -> Result<(String, Verdict), Problem> {
    // A snake can rotate on the spot for as long as the body is.
    let mut played = Vec::new();
    let replay = solve::replay(&request.puzzle, attempt, |step| {
        played.extend((played.len() < picture::MAX_MOVES).then_some(step));
    });
    if replay.played > played.len() {
        return Err(Problem::TooLargeToDraw { limit: picture::MAX_MOVES, of: "moves" });
    }
    let verdict = verdict(&replay, solve::fewest_moves(&request.puzzle, request.algorithm));
    Ok((picture::of_replay(&request.puzzle, &played, &replay, format), verdict))
}

fn verdict(replay: &Replay<'_>, minimum: Result<usize, Reason>) -> Verdict {
    match replay.failure {
        Some(_) => Verdict::PathInvalid,
        None if minimum == Ok(replay.played) => Verdict::PathOptimal,
        None => Verdict::PathLonger,
    }
}
