//! The answer of `/solve`.

use serde::Serialize;

use super::wire::{self, Cell, Path, Pose};
use crate::decode::{Id, Request};
use crate::picture::{self, Format};
use crate::solve::{self, Outcome, Reason};
use crate::telemetry::Verdict;

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Id>,
    moves: isize,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Path<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Closest<'a>>,
}

#[derive(Serialize)]
struct Closest<'a> {
    pose: Pose,
    moves: usize,
    path: Path<'a>,
    blocked_by: Vec<Cell>,
}

impl<'a> From<&'a solve::Closest> for Closest<'a> {
    fn from(solve::Closest { pose, path, blocked_by }: &'a solve::Closest) -> Self {
        let blocked_by = blocked_by.iter().copied().map(Cell::from).collect();
        Self { pose: (*pose).into(), moves: path.len(), path: Path(path), blocked_by }
    }
}

/// Appends the reply, as one line of JSON.
pub(super) fn write(request: &Request, out: &mut Vec<u8>) -> Verdict {
    let Request { puzzle, algorithm, .. } = request;
    let outcome = request.include_path.then(|| solve::solve(puzzle, *algorithm));
    let moves = outcome.as_ref().map_or_else(|| solve::fewest_moves(puzzle, *algorithm), moves_of);
    let (path, closest) = match &outcome {
        Some(Outcome::Solved { path }) => (Some(Path(path)), None),
        Some(Outcome::Unsolvable { closest, .. }) => (None, closest.as_ref().map(Closest::from)),
        None => (None, None),
    };
    let reason = moves.err().map(|reason| match reason {
        Reason::GoalBlocked => "goal_blocked",
        Reason::NoPath => "no_path",
    });
    let id = request.id.as_ref();
    wire::write_line(out, &Reply { id, moves: on_the_wire(moves), path, reason, closest });
    verdict(moves)
}

pub(super) fn draw(request: &Request, format: Format) -> (String, Verdict) {
    let outcome = solve::solve(&request.puzzle, request.algorithm);
    (picture::of_outcome(&request.puzzle, &outcome, format), verdict(moves_of(&outcome)))
}

/// "No solution" is -1 here and nowhere else.
pub(super) fn on_the_wire(moves: Result<usize, Reason>) -> isize {
    moves.map_or(-1, usize::cast_signed)
}

fn moves_of(outcome: &Outcome) -> Result<usize, Reason> {
    match outcome {
        Outcome::Solved { path } => Ok(path.len()),
        Outcome::Unsolvable { reason, .. } => Err(*reason),
    }
}

fn verdict(moves: Result<usize, Reason>) -> Verdict {
    match moves {
        Ok(_) => Verdict::Solved,
        Err(Reason::NoPath) => Verdict::NoPath,
        Err(Reason::GoalBlocked) => Verdict::GoalBlocked,
    }
}
