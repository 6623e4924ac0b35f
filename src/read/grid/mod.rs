//! Reads a grid from text: rows in brackets, or else one row on each line.
//!
//! People paste more than the grid, so some text must be skipped. Skipping what mattered would
//! answer another puzzle, so a doubtful text is refused. The steps are:
//!
//! 1. [`find`] the rows;
//! 2. read their cells, from [`brackets`] or from a [`table`];
//! 3. check the text [`around`] them.
//!
//! [`likeness`] has the tests of how much a text resembles a row, which these steps share.
//! [`words`], [`lines`], [`tokens`] and [`nest`] split text, and `lines` also reads the cells of
//! one line. A *run* is a row written as one word, such as `001`. A `part` is always a slice
//! of the whole `text`, so that an error can give its line and column.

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

use super::error::{Fault, ReadError};
use super::marks::{is_quote, is_space};
use crate::puzzle::Grid;
use around::{options, size};
use find::Rows;
use likeness::{Tally, is_damaged_run};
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
        parse(text, Self::MAX_SIDE, &["start", "goal"], false)
    }
}

/// Reads the one grid in `text`, which must not give a value to any of the caller's `fields`.
/// `default_start` says that the snake is known to start in the top left corner.
pub(crate) fn parse(
    text: &str,
    max_side: usize,
    fields: &[&str],
    default_start: bool,
) -> Result<Grid, ReadError> {
    check_escapes(text)?;
    let found = find::rows(text, default_start).and_then(|rows| match rows {
        Rows::InBrackets(group) => brackets::read(text, group, max_side, fields),
        Rows::OnLines(first) => table::read(text, first, max_side, fields),
    });
    check_encoding(text, found.as_ref().is_err_and(|error| error.fault != Fault::TooLarge))?;
    let (grid, [before, after]) = found?;
    // The readers have looked for options already, but could not yet tell where the goal is.
    options::check(text, before, &[], Some(&grid))?;
    options::check(text, after, &[], Some(&grid))?;
    size::check(text, before, after, &grid)?;
    Ok(grid)
}

/// Refuses a key that ends in an escaped quote, as the keys of JSON inside a string do.
fn check_escapes(text: &str) -> Result<(), ReadError> {
    for at in memchr::memchr_iter(b'\\', text.as_bytes()) {
        let escaped = &text[at + 1..];
        let after = escaped.strip_prefix(is_quote).or_else(|| escaped.strip_prefix("u0022"));
        if after.is_some_and(|after| after.trim_start_matches(is_space).starts_with(':')) {
            let detail = "the JSON was encoded twice, or its quotes are escaped; \
                          give the object itself, with no backslashes before its quotes";
            return Err(words::malformed(text, &text[at..], detail));
        }
    }
    Ok(())
}

/// Refuses bytes that were not UTF-8 in JSON. In other text they may stand in a title, so they
/// are blamed only if reading `has_failed`, and they are in a row or there is no row.
fn check_encoding(text: &str, has_failed: bool) -> Result<(), ReadError> {
    let Some(byte) = text.matches(char::REPLACEMENT_CHARACTER).next() else { return Ok(()) };
    let is_json =
        text.trim_start_matches(byte).trim_start().starts_with('{') || text.contains(r#""grid":"#);
    let is_row = |line: &&str| Tally::of(line).is_row() || is_damaged_run(line, 2);
    let mut rows = lines::lines(text).filter(is_row).peekable();
    if is_json || has_failed && (rows.peek().is_none() || rows.any(|row| row.contains(byte))) {
        return Err(words::malformed(text, byte, "the text is not UTF-8; save it as UTF-8"));
    }
    Ok(())
}
