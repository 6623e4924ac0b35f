//! `parse`: what the service reads in a body, as a plain request.

use std::borrow::Borrow;

use serde::{Serialize, Serializer};

use super::poses::Poses;
use crate::api::{Cost, Error, Field, Kind, Operation, Render, Size, Verdict};
use crate::picture::Picture;
use crate::puzzle::{Algorithm, Grid, Pose};

#[derive(Clone, Default)]
pub(crate) struct Parse {
    poses: Poses,
}

/// A grid with its poses. It is not a `Puzzle`, because the start may be blocked.
pub(crate) struct Level {
    grid: Grid,
    start: Pose,
    goal: Pose,
}

#[derive(Serialize)]
struct Reply<'a> {
    grid: Rows<&'a Grid>,
    start: Pose,
    goal: Pose,
}

/// A grid as rows of 0 and 1.
pub(super) struct Rows<G>(pub G);

impl<G: Borrow<Grid>> Serialize for Rows<G> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let grid = self.0.borrow();
        let cells = |row| (0..grid.cols()).map(|col| u8::from(!grid.is_free(row, col))).collect();
        json.collect_seq((0..grid.rows()).map::<Vec<u8>, _>(cells))
    }
}

impl AsMut<Poses> for Parse {
    fn as_mut(&mut self) -> &mut Poses {
        &mut self.poses
    }
}

impl Operation for Parse {
    const NAME: &'static str = "parse";
    const SUMMARY: &'static str = "Show how a file is read";
    /// `parse` takes whatever `solve` takes, so the options of the search are checked and dropped.
    const FIELDS: &'static [Field<Self>] = &[
        Field {
            name: "include_path",
            kind: Kind::Switch,
            help: "Has no effect here",
            set: |_, value| value.store(&mut false),
        },
        Field {
            name: "algorithm",
            kind: Kind::Setting("NAME"),
            help: "Has no effect here",
            set: |_, value| value.store(&mut Algorithm::default()),
        },
        Field::START,
        Field::GOAL,
        Field {
            name: "include_stats",
            kind: Kind::Switch,
            help: "Has no effect here",
            set: |_, value| value.store(&mut false),
        },
    ];

    type Input = Level;

    fn input(&self, grid: Option<Grid>) -> Result<Level, Error> {
        let grid = grid.ok_or(Error::NoGrid)?;
        let (start, goal) = self.poses.within(&grid)?;
        Ok(Level { grid, start, goal })
    }

    fn sides(level: &Level) -> (usize, usize) {
        (level.grid.rows(), level.grid.cols())
    }

    /// One row at a time is unpacked, and a picture takes a copy of the grid.
    fn cost(size: Size) -> Cost {
        Cost { memory: size.sides + size.grid_memory(), reply: size.grid_json() }
    }

    fn work_per_cell(&self) -> usize {
        4
    }

    fn answer(&self, level: &Level) -> (impl Serialize, Verdict) {
        (Reply { grid: Rows(&level.grid), start: level.start, goal: level.goal }, Verdict::Parsed)
    }

    fn draw(&self, level: &Level, render: Render) -> Result<(String, Verdict), Error> {
        let puzzle = self.poses.puzzle(level.grid.clone())?;
        Ok((render(&Picture::of_exercise(&puzzle)?), Verdict::Parsed))
    }
}
