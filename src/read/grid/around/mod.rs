//! Checks that the text around a grid is harmless to skip. It is not if it holds a row, sets
//! one of the [`options`], has [`code`] that changes the grid, or states another [`size`].

pub(super) mod code;
pub(super) mod heading;
pub(super) mod options;
pub(super) mod size;

use super::likeness;
use super::lines::lines;
use super::nest::{self, Nest};
use super::words::{self, MAX_SKIPPED, malformed, offset};
use crate::puzzle::Grid;
use crate::read::error::{ReadError, Remedy, excerpt};
use crate::read::marks::is_line_end;

/// Refuses rows in the `parts` of the text beside a grid in brackets that has `cols` columns.
pub(super) fn check_beside_brackets(
    text: &str,
    parts: &[&str],
    cols: usize,
) -> Result<(), ReadError> {
    check_brackets(text, parts, cols)?;
    let mut above = "";
    for line in parts.iter().flat_map(|part| lines(words::trim(part))) {
        if !likeness::is_plain_words(line) && likeness::is_row_beside_brackets(text, line, cols) {
            return Err(row_outside(text, line));
        } else if cols == 2 && likeness::are_rows_in_other_marks([above, line]) {
            // What was taken for the grid is a list of coordinates.
            return Err(row_outside(text, line).and("a cell must be 0 (free) or 1 (blocked)"));
        }
        above = line;
    }
    Ok(())
}

/// Refuses `parts` that are too long, or have unmatched brackets or rows in brackets.
fn check_brackets(text: &str, parts: &[&str], cols: usize) -> Result<(), ReadError> {
    let mut nest = Nest::new(text);
    for part in parts {
        check_length(text, words::trim(part), words::trim(part).len())?;
        let start = offset(text, part);
        for at in nest::brackets(text, part) {
            // A group that opens in an earlier part is a wrapper of the grid.
            if let Some(inside) = nest.innermost(at).filter(|inside| offset(text, inside) > start) {
                let is_nested = nest.open.iter().rev().nth(1).is_some_and(|&list| list >= start);
                let is_row = likeness::is_row_in_brackets(inside, cols);
                // In square brackets, a pair may well be a row of two.
                let is_coordinates = (cols > 2 || text[at..].starts_with(')'))
                    && likeness::is_coordinates(text, inside);
                if is_row && is_nested || likeness::quoted_runs(inside).nth(1).is_some() {
                    return Err(second_grid(text, inside));
                } else if is_row && !is_coordinates {
                    return Err(row_outside(text, inside));
                }
            }
            nest.pass(at)?;
        }
    }
    nest.pass(text.len())
}

/// Refuses to go on once too many bytes have been `skipped`, of which `part` is the last.
pub(super) fn check_length(text: &str, part: &str, skipped: usize) -> Result<(), ReadError> {
    let detail = "more than 1 MiB of the text is no part of one grid; give the grid on its own";
    if skipped <= MAX_SKIPPED { Ok(()) } else { Err(malformed(text, part, detail)) }
}

/// Refuses `rows` that empty lines divide into several grids. They are one grid if a block has
/// a single row, as in double-spaced text, or if together they make the classic square.
pub(super) fn check_blocks(text: &str, rows: &str, grid: &Grid) -> Result<(), ReadError> {
    let (mut end, mut height, mut second) = (0, 0, None);
    for line in lines(rows).take_while(|_| grid.rows() != grid.cols()) {
        let gap = &rows[end..offset(rows, line)];
        if gap.matches(is_line_end).count() > 1 + gap.matches("\r\n").count() {
            if height < 2 {
                return Ok(());
            }
            (height, second) = (0, second.or(Some(line)));
        }
        (end, height) = (end + gap.len() + line.len(), height + 1);
    }
    let Some(row) = second.filter(|_| height > 1) else { return Ok(()) };
    Err(second_grid(text, row).and("if it is one, remove the empty lines"))
}

pub(super) fn second_grid(text: &str, part: &str) -> ReadError {
    malformed(text, part, "there is more than one grid").with(Remedy::UseBatch)
}

pub(super) fn row_outside(text: &str, row: &str) -> ReadError {
    let row = words::trim(row);
    let cause =
        format!("there are rows outside the grid that was found, such as `{}`", excerpt(row));
    malformed(text, row, &cause).and("give the grid with nothing else that looks like a row")
}
