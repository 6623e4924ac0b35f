//! Reads one row from each line: runs, CSV and the print-outs of tables.

use super::around::{self, heading::Heading};
use super::likeness::is_plain_words;
use super::lines::{Line, lines};
use super::words::{self, offset};
use crate::puzzle::{Cell, Grid, GridBuilder};
use crate::read::cell;
use crate::read::error::{Fault, Place, ReadError, Remedy};
use crate::read::marks::{is_gap, is_line_end, is_quote};

/// The most lines of quotes and tags that are skipped below the rows.
const MAX_CLOSING_LINES: usize = 16;

/// Reads the rows from the `first` on, and returns the grid with the text before and after it.
pub(super) fn read<'a>(
    text: &'a str,
    first: Line<'a>,
    max_side: usize,
    fields: &[&str],
) -> Result<(Grid, [&'a str; 2]), ReadError> {
    let (above, rows) = text.split_at(offset(text, first.raw));
    // What was taken for a row may be an option, as in `goal: 1,0`.
    if first.body.starts_with(|c: char| c.is_alphabetic() || c == '-') {
        around::options::check(text, words::just_after(first.body), fields, None)?;
    }
    around::options::check(text, above, fields, None)?;
    // The heading comes first, because it says whether the rows have labels.
    let heading = Heading::read(text, above, first)?;
    // Blanks that stand for free cells vanish as empty columns do, and leave only walls.
    let has_blanks = !rows.contains(['0', '.', 'f', 'F'])
        && ["#  ", "  #", ",,", ";;", "\t\t"].iter().any(|blanks| text.contains(blanks));
    match read_rows(text, rows, heading.index.is_some(), max_side) {
        Ok(_) if has_blanks => {
            Err(ReadError::new(Fault::InvalidGrid, "no cell is free").and(cell::BLANKS))
        }
        Ok(grid) => heading.check(text, rows, &grid).map(|()| (grid, [above, ""])),
        // The error for a bad cell has its own advice.
        Err(error) if has_blanks && !matches!(error.place, Place::Cell(_)) => {
            Err(error.and(cell::BLANKS))
        }
        Err(error) if error.fault != Fault::TooLarge && lines(text).nth(1).is_none() => {
            Err(error.and("the text has one row only").with(Remedy::KeepLineEnds))
        }
        Err(error) => Err(error),
    }
}

/// `rows` without the `"""` or tags that close them, on the last row's line or below it.
fn without_closing(mut rows: &str) -> &str {
    for _ in 0..MAX_CLOSING_LINES {
        let last = rows.trim_end_matches(is_gap).rsplit(is_line_end).next().unwrap_or(rows);
        match last.find(|c| is_quote(c) || c == '<').map(|at| &last[at..]) {
            Some(end) if Line::new(end).is_wrapper() => rows = words::beside(rows, end).0,
            _ => break,
        }
    }
    rows
}

/// Corrects the advice if `line` is prose, since the `T` of `Thanks` does not mark a target.
fn as_prose(mut error: ReadError, line: Line<'_>) -> ReadError {
    if error.fault != Fault::InvalidGrid || !is_plain_words(line.raw) {
        return error;
    }
    error.remedy = None;
    error.and("remove any text below the rows")
}

fn read_rows(text: &str, rows: &str, has_labels: bool, max_side: usize) -> Result<Grid, ReadError> {
    let rows = without_closing(rows);
    let first = Line::new(lines(rows).next().unwrap_or(rows));
    let has_margin =
        lines(rows).nth(1).is_some_and(|next| Line::new(next).margin() == first.margin());
    let margin = if has_margin && !has_labels { first.margin() } else { "" };
    // Markdown needs a header, so people put the first row there. But `0 | 1` may be a true one.
    let may_be_ruled = first.separator == '|' && !first.fields().eq(["0", "1"]);
    let (mut grid, mut end) = (GridBuilder::new(max_side), 0);
    let (mut fenced, mut labels) = (false, [false; 2]);
    for line in lines(rows).map(Line::new) {
        let gap = &rows[end..offset(rows, line.raw)];
        let next = grid.next_cell();
        if line.is_fence() {
            fenced = true;
            around::check_length(text, line.raw, gap.len())?;
            continue;
        } else if line.body == "..." && !first.body.starts_with(['.', '#']) {
            return Err(cell::bad_cell(next, line.body));
        } else if !fenced && gap.contains(|c| ",;".contains(c) || c == '\t' && first.separator == c)
        {
            // A line of separators alone is a row of a spreadsheet that was cleared.
            return Err(cell::bad_cell(next, ""));
        }
        end += gap.len() + line.raw.len();
        if may_be_ruled && next.row == 1 && line.is_rule() && line.body.contains('-') {
            continue;
        }
        // Labels differ, so a second 0 or 1 shows that their column holds cells after all.
        if has_labels
            && let Some(label) = line.fields().next().and_then(cell::parse)
            && std::mem::replace(&mut labels[usize::from(label)], true)
        {
            let detail = format!(
                "the header has no name for the first column, which makes it an index, \
                 but row {} repeats a label; name every column, or remove the header",
                next.row
            );
            return Err(ReadError::new(Fault::InvalidGrid, detail).at(Place::Row(next.row)));
        }
        // The first columns are skipped only if they are empty in every row.
        let cells =
            line.without(margin).ok_or_else(|| cell::bad_cell(Cell { row: 0, col: 0 }, ""))?;
        let cells = if has_labels { cells.without_label() } else { cells };
        cells.push(&mut grid).map_err(|error| as_prose(error, line))?;
        grid.end_row()?;
        if fenced {
            return Err(around::second_grid(text, line.raw));
        }
    }
    let grid = grid.finish()?;
    around::check_blocks(text, rows, &grid)?;
    Ok(grid)
}
