//! `repair`: the fewest walls to clear so that a puzzle has a solution.

use serde::Serialize;

use super::poses::Poses;
use super::solve::Solve;
use crate::api::{Cost, Error, Field, Kind, Operation, Render, Size, Verdict};
use crate::picture::Picture;
use crate::puzzle::{Cell, Grid, Move, Puzzle};
use crate::solve;

#[derive(Clone, Default)]
pub(crate) struct Repair {
    include_path: bool,
    poses: Poses,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Possible {
        clear: Vec<Cell>,
        moves: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        path: Option<Vec<Move>>,
    },
    Impossible {
        moves: i64,
        reason: &'static str,
    },
}

impl AsMut<Poses> for Repair {
    fn as_mut(&mut self) -> &mut Poses {
        &mut self.poses
    }
}

impl Operation for Repair {
    const NAME: &'static str = "repair";
    const SUMMARY: &'static str = "Find the fewest walls to clear so that there is a path";
    const FIELDS: &'static [Field<Self>] = &[
        Field {
            name: "include_path",
            kind: Kind::Switch,
            help: "Also give the moves",
            set: |repair, value| value.store(&mut repair.include_path),
        },
        Field::START,
        Field::GOAL,
    ];

    type Input = Puzzle;

    fn input(&self, grid: Option<Grid>) -> Result<Puzzle, Error> {
        self.poses.puzzle(grid.ok_or(Error::NoGrid)?)
    }

    fn sides(puzzle: &Puzzle) -> (usize, usize) {
        Solve::sides(puzzle)
    }

    fn cost(size: Size) -> Cost {
        // A slide covers at most two new cells, and a rotation with the slide after it four.
        let walls = 4 * (size.sides + 1) * r#"{"row":4095,"col":4095},"#.len();
        Cost { memory: solve::repair_memory(size.words), reply: walls + size.path_json() }
    }

    fn work_per_cell(&self) -> usize {
        4
    }

    fn answer(&self, puzzle: &Puzzle) -> (impl Serialize, Verdict) {
        let repair = solve::repair(puzzle);
        let verdict = verdict(repair.as_ref());
        let reply = match repair {
            Some(solve::Repair { clear, path }) => Reply::Possible {
                clear,
                moves: path.len(),
                path: self.include_path.then_some(path),
            },
            None => Reply::Impossible { moves: -1, reason: "no_path" },
        };
        (reply, verdict)
    }

    fn draw(&self, puzzle: &Puzzle, render: Render) -> Result<(String, Verdict), Error> {
        let repair = solve::repair(puzzle);
        Ok((render(&Picture::of_repair(puzzle, repair.as_ref())?), verdict(repair.as_ref())))
    }
}

fn verdict(repair: Option<&solve::Repair>) -> Verdict {
    match repair {
        Some(repair) if repair.clear.is_empty() => Verdict::RepairUnneeded,
        Some(_) => Verdict::Repaired,
        None => Verdict::RepairImpossible,
    }
}
