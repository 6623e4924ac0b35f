//! `solve`: the fewest moves, and on request the path.

use serde::Serialize;

use super::poses::Poses;
use crate::api::{Cost, Error, Field, Kind, Operation, Render, Size, Verdict, moves_or_minus_one};
use crate::picture::Picture;
use crate::puzzle::{Algorithm, Cell, Grid, Move, Pose, Puzzle};
use crate::solve::{self, Outcome, Reason, Stats};

#[derive(Clone, Default)]
pub(crate) struct Solve {
    pub(in crate::api) include_path: bool,
    pub(in crate::api) include_stats: bool,
    pub(in crate::api) algorithm: Algorithm,
    pub(in crate::api) poses: Poses,
}

#[derive(Serialize)]
pub(super) struct Reply {
    moves: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<Closest>,
}

#[derive(Serialize)]
struct Closest {
    pose: Pose,
    moves: usize,
    path: Vec<Move>,
    blocked_by: Vec<Cell>,
}

impl AsMut<Poses> for Solve {
    fn as_mut(&mut self) -> &mut Poses {
        &mut self.poses
    }
}

impl Solve {
    pub(super) fn reply(&self, puzzle: &Puzzle) -> (Reply, Verdict) {
        let (moves, path, closest) =
            match self.include_path.then(|| solve::solve(puzzle, self.algorithm)) {
                None => (solve::fewest_moves(puzzle, self.algorithm), None, None),
                Some(Outcome::Solved { path }) => (Ok(path.len()), Some(path), None),
                Some(Outcome::Unsolvable { reason, closest }) => (Err(reason), None, closest),
            };
        let verdict = verdict(moves.err());
        let reply = Reply {
            moves: moves_or_minus_one(moves.ok()),
            path,
            stats: (self.include_stats && moves.is_ok()).then(|| solve::stats(puzzle)).flatten(),
            reason: moves.is_err().then(|| verdict.into()),
            closest: closest.map(|solve::Closest { pose, path, blocked_by }| Closest {
                pose,
                moves: path.len(),
                path,
                blocked_by,
            }),
        };
        (reply, verdict)
    }
}

impl Operation for Solve {
    const NAME: &'static str = "solve";
    const SUMMARY: &'static str = "Find the fewest moves";
    const FIELDS: &'static [Field<Self>] = &[
        Field {
            name: "include_path",
            kind: Kind::Switch,
            help: "Also give the moves",
            set: |solve, value| value.store(&mut solve.include_path),
        },
        Field {
            name: "algorithm",
            kind: Kind::Setting("NAME"),
            help: "bfs, or the slower dp",
            set: |solve, value| value.store(&mut solve.algorithm),
        },
        Field::START,
        Field::GOAL,
        Field {
            name: "include_stats",
            kind: Kind::Switch,
            help: "Also count the rotations and the shortest paths",
            set: |solve, value| value.store(&mut solve.include_stats),
        },
    ];

    type Input = Puzzle;

    fn input(&self, grid: Option<Grid>) -> Result<Puzzle, Error> {
        self.poses.puzzle(grid.ok_or(Error::NoGrid)?)
    }

    fn sides(puzzle: &Puzzle) -> (usize, usize) {
        (puzzle.grid().rows(), puzzle.grid().cols())
    }

    fn cost(size: Size) -> Cost {
        let search = solve::memory_bound(size.words, true).max(solve::stats_memory(size.words));
        Cost { memory: search + size.path_memory(), reply: size.path_json() }
    }

    fn work_per_cell(&self) -> usize {
        if self.include_stats { 4 } else { 1 }
    }

    fn answer(&self, puzzle: &Puzzle) -> (impl Serialize, Verdict) {
        self.reply(puzzle)
    }

    fn draw(&self, puzzle: &Puzzle, render: Render) -> Result<(String, Verdict), Error> {
        let outcome = solve::solve(puzzle, self.algorithm);
        let reason = match outcome {
            Outcome::Solved { .. } => None,
            Outcome::Unsolvable { reason, .. } => Some(reason),
        };
        Ok((render(&Picture::of_outcome(puzzle, &outcome)?), verdict(reason)))
    }
}

/// Its name is also the `reason` in a reply.
fn verdict(reason: Option<Reason>) -> Verdict {
    match reason {
        None => Verdict::Solved,
        Some(Reason::NoPath) => Verdict::NoPath,
        Some(Reason::GoalBlocked) => Verdict::GoalBlocked,
    }
}
