//! The puzzle's types as JSON. They stand here so that the library's own promise
//! nothing about serde.

use serde::{Serialize, Serializer};

use crate::puzzle::{self, Move};

/// Appends `value` and a newline.
pub(super) fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("replies are plain data");
    out.push(b'\n');
}

#[derive(Serialize)]
pub(super) struct Cell {
    row: usize,
    col: usize,
}

impl From<puzzle::Cell> for Cell {
    fn from(puzzle::Cell { row, col }: puzzle::Cell) -> Self {
        Self { row, col }
    }
}

#[derive(Serialize)]
pub(super) struct Pose {
    row: usize,
    col: usize,
    orientation: &'static str,
}

impl From<puzzle::Pose> for Pose {
    fn from(puzzle::Pose { row, col, orientation }: puzzle::Pose) -> Self {
        Self { row, col, orientation: orientation.name() }
    }
}

pub(super) struct Path<'a>(pub &'a [Move]);

impl Serialize for Path<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_seq(self.0.iter().map(|step| step.name()))
    }
}
