//! A grid on its own, as text: rows in brackets, or else one row on each line.
//!
//! People send more than the grid, so some text must be skipped. The worst fault is
//! to skip what mattered, and so when in doubt the text is refused. The steps are:
//!
//! 1. [`find`] the rows;
//! 2. read their cells, from [`brackets`] or from a [`table`];
//! 3. judge the text [`around`] them.
//!
//! Whether some text is a row is decided in [`likeness`] alone. Below that, [`words`],
//! [`lines`], [`tokens`] and [`nest`] only split text. A `part` is always a slice of the
//! whole `text`, which gives a refusal its line and column.

mod around;
mod brackets;
mod find;
mod likeness;
mod lines;
mod nest;
mod table;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use std::str::FromStr;

use super::error::{Fault, Place, ReadError};
use crate::puzzle::{Cell, Grid};
use around::Heading;
use find::{Group, Search};
#[cfg(feature = "server")]
pub(crate) use lines::push_row;

/// Reads a grid in any form that the service takes: rows of digits, CSV, a map of
/// `.` and `#`, or an array pasted from code.
///
/// ```
/// use snakepath::Grid;
///
/// let grid: Grid = "..#\n...".parse()?;
/// assert_eq!(grid, "np.array([[0, 0, 1], [0, 0, 0]])".parse()?);
///
/// let error = "0,0\n0,2".parse::<Grid>().unwrap_err();
/// assert!(error.to_string().starts_with("the cell at row 1, column 1 holds `2`"));
/// # Ok::<(), snakepath::ReadError>(())
/// ```
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text, Self::MAX_SIDE, false)
    }
}

/// Reads the one grid in `text`. `usual_start` says that the snake is known to start
/// in the top left corner.
pub(crate) fn read(text: &str, max_side: usize, usual_start: bool) -> Result<Grid, ReadError> {
    around::check_escapes(text)?;
    let grid = match find::group(text)? {
        Search::Found(group) => in_brackets(text, group, max_side).map(Some),
        Search::Unsure(group) => match (on_lines(text, max_side, usual_start), group) {
            // Brackets in a title are not the cause of a fault in the rows below.
            (Err(error), Some(group)) if group.is_tuples(text) || shows_rows(&error) => {
                in_brackets(text, group, max_side).map(Some).or(Err(error))
            }
            (Ok(None) | Err(_), Some(group)) => in_brackets(text, group, max_side).map(Some),
            (grid, _) => grid,
        },
    };
    let no_grid = "no grid was found; give rows of 0 (free) and 1 (blocked), \
                   one on each line or in brackets such as [[0,0],[0,0]]";
    // Bytes that are not UTF-8 may stand in a title, but not in a row or in JSON.
    if let Some(byte) = text.matches(char::REPLACEMENT_CHARACTER).next() {
        let is_cause = match &grid {
            Ok(grid) => grid.is_none(),
            Err(error) => error.to_string().contains(byte),
        };
        let is_json = words::trim(text).trim_start_matches(byte).starts_with('{')
            || grid.is_err() && text.contains(r#""grid""#);
        if is_cause || is_json {
            return Err(words::malformed(text, byte, "the text is not UTF-8; save it as UTF-8"));
        }
    }
    grid?.ok_or_else(|| ReadError::new(Fault::Malformed, no_grid))
}

/// Whether the reader got through a whole row, or as much as one may hold, before `error`.
fn shows_rows(error: &ReadError) -> bool {
    error.fault == Fault::TooLarge
        || matches!(error.place, Place::Row(1..) | Place::Cell(Cell { row: 1.., .. }))
}

fn in_brackets(text: &str, group: Group, max_side: usize) -> Result<Grid, ReadError> {
    let before = &text[..group.start];
    // What was taken for a row may be an option, as in `start=(0,0)`.
    around::check_options(text, before)?;
    if group.is_tuples(text) {
        around::check_tuple_name(text, before)?;
    }
    let (rows, cols, after) = brackets::read(text, group, max_side)?;
    around::check_beside_brackets(text, &[before, after], cols)?;
    let grid = brackets::finish(rows, group)?;
    around::check_code(text, before, after)?;
    around::check_claims(text, &[before, after], &grid)?;
    Ok(grid)
}

/// `None` if no line looks like a row.
fn on_lines(text: &str, max_side: usize, usual_start: bool) -> Result<Option<Grid>, ReadError> {
    let Some(first) = find::first_row(text, usual_start)? else { return Ok(None) };
    let (above, rows) = text.split_at(words::offset(text, first.raw));
    // What was taken for a row may be an option, as in `goal: 1,0`.
    if first.body.starts_with(char::is_alphabetic) {
        around::check_options(text, words::just_after(first.body))?;
    }
    // The heading comes first, because it says whether the rows have labels.
    let heading = Heading::read(text, above, first)?;
    let grid = table::read(text, rows, heading.index.is_some(), max_side)?;
    heading.check(text, rows, &grid)?;
    around::check_claims(text, &[above], &grid)?;
    Ok(Some(grid))
}
