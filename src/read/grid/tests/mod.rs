//! Tables of examples: grids as people send them.

mod around;
mod read;
mod refused;
mod slips;

use crate::puzzle::{Cell, Grid};
use crate::read::{Fault, Place, ReadError, Remedy};

/// The grid of most examples, in three forms.
const JSON: &str = "[[0,0,1,0],[1,0,0,1],[0,1,0,0]]";
const CSV: &str = "0,0,1,0\n1,0,0,1\n0,1,0,0\n";
const DIGITS: &str = "0010\n1001\n0100\n";

fn read(text: impl AsRef<str>) -> Result<Grid, ReadError> {
    let fields = ["grid", "start", "goal", "include_path", "algorithm", "path", "id", "format"];
    super::parse(text.as_ref(), Grid::MAX_SIDE, &fields, true)
}

fn cell(row: usize, col: usize) -> Place {
    Place::Cell(Cell { row, col })
}

fn text(line: usize, column: usize) -> Place {
    Place::Text { line, column }
}

#[track_caller]
fn assert_small(text: impl AsRef<str>) {
    let small = Grid::from_rows([[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 0, 0]]).unwrap();
    assert_eq!(read(&text), Ok(small), "{}", text.as_ref());
}

#[track_caller]
fn assert_refused(text: impl AsRef<str>, fault: Fault, place: Place, says: &str) -> ReadError {
    let text = text.as_ref();
    let error = read(text).expect_err(text);
    assert_eq!((error.fault, error.place), (fault, place), "{text}\n{error}");
    assert!(error.to_string().contains(says), "{text}\n{error}");
    error
}
