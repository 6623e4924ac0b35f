//! Reads what may stand above rows on lines: titles, a size line and a header.

use crate::puzzle::{Cell, Grid, GridBuilder};
use crate::read::cell;
use crate::read::error::{ReadError, excerpt};
use crate::read::grid::likeness::{is_numbered, is_plain_words, is_row_above};
use crate::read::grid::lines::{Line, lines};
use crate::read::grid::words::{self, is_cell};
use crate::read::marks::is_gap;

/// What the lines above a grid say about it.
#[derive(Default)]
pub struct Heading<'a> {
    /// The header, if it says that each row starts with a label.
    pub index: Option<Line<'a>>,
    /// The rows and then the columns, each with the line that gives it.
    size: Vec<(usize, &'a str)>,
}

impl<'a> Heading<'a> {
    /// Reads what stands `above` the first row. `whole` is that row with any empty columns.
    pub fn read(text: &str, above: &'a str, whole: Line<'_>) -> Result<Self, ReadError> {
        let margin = whole.margin();
        let first = whole.without(margin).unwrap_or(whole);
        let (mut heading, width) = (Self::default(), first.width());
        super::check_brackets(text, &[above], width)?;
        let is_markup = |line: Line<'_>| line.is_wrapper() || line.is_rule();
        let is_text =
            |line: &&str| line.starts_with(char::is_alphabetic) || !is_markup(Line::new(line));
        let mut titles = lines(above).filter(is_text).peekable();
        while let Some(line) = titles.next() {
            let is_last = titles.peek().is_none();
            // Plain words are like a row only if they are as wide.
            if !is_last && line.len() < width && is_plain_words(line) {
                continue;
            }
            let line = Line::new(line);
            if is_last && has_index(line, whole) {
                heading.index = Some(line);
                break;
            }
            let empty_column = is_last.then(|| named_empty_column(line, whole)).flatten();
            let line = line.without(margin).unwrap_or(line);
            let is_row = is_row_above(line, first, width);
            // One number is a size if it is too unlike the first row to be another.
            let is_unlike =
                if line.is_run() { !first.is_run() || line.width() != width } else { !is_row };
            let size = size(line).filter(|size| heading.size.len() + size.len() <= 2);
            if let Some(size) = size.filter(|size| size.len() == 2 || *size == [width] || is_unlike)
            {
                heading.size.extend(size.into_iter().map(|side| (side, line.body)));
                continue;
            } else if is_numbered(line) {
                // `0,1,2` is one typo away from a row, so a header needs two names that are not cells.
                let others = line.fields().filter(|name| !is_cell(name)).count();
                let below = lines(words::beside(above, line.raw).1).next();
                let is_ruled =
                    below.is_some_and(|below| Line::new(below).is_rule() && below.contains('-'));
                if line.width() == width && (others > 1 || is_ruled) {
                    continue;
                } else if line.width() > 2 && others < line.width() {
                    let advice = "as a header it must number all the columns, and reach at least 3";
                    return Err(not_a_title(text, line).and(advice));
                }
            }
            if is_row {
                return Err(not_a_title(text, line));
            } else if let Some(col) = empty_column {
                return Err(
                    cell::bad_cell(Cell { row: 0, col }, "").and("the header names its column")
                );
            }
        }
        Ok(heading)
    }

    /// Checks the heading against the grid that was read from `rows`.
    pub fn check(&self, text: &str, rows: &str, grid: &Grid) -> Result<(), ReadError> {
        // Only a label past 0 and 1 tells `,0,1` from a row with an empty cell, or a
        // header with no empty corner from a title.
        if let Some(header) = self.index.filter(|_| grid.rows() == 2) {
            let has_corner = header.fields().next() == Some("") || header.raw.starts_with(' ');
            let mut labels = lines(rows).take(2).flat_map(|row| Line::new(row).fields().next());
            if header.fields().skip(1).all(is_cell) || !has_corner && labels.all(is_cell) {
                return Err(not_a_title(text, header));
            }
        }
        let sides = [(grid.rows(), "rows"), (grid.cols(), "columns")];
        let wrong = self.size.iter().zip(sides).find(|((said, _), (found, _))| said != found);
        let Some(((said, line), (found, name))) = wrong else { return Ok(()) };
        let says = format!("{said} {name}, and there are {found}; the rows come first");
        Err(super::size::wrong_size(text, line, &says))
    }
}

/// Whether `header` names all the columns of `row` but a first one, of labels.
fn has_index(header: Line<'_>, row: Line<'_>) -> bool {
    let has_corner = header.fields().next() == Some("");
    let names = header.fields().skip(usize::from(has_corner));
    // Between spaces, an empty field shows only as an indent that aligns the names.
    let is_aligned = header.raw.starts_with(' ') && header.raw.len() == row.raw.len();
    let is_named = names.clone().all(|name| !name.is_empty() && !is_cell(name));
    !row.is_run()
        && header.separator == row.separator
        && row.width() > 2
        && names.count() == row.width() - 1
        && (is_numbered(header) || is_named && (has_corner || is_aligned))
}

/// A column at either end of `row` that is empty, though `header` has a name for each.
fn named_empty_column(header: Line<'_>, row: Line<'_>) -> Option<usize> {
    let widths = row.width()..=row.raw.split(row.separator).count();
    let is_header = header.separator == row.separator
        && row.separator != ' '
        && widths.contains(&header.width());
    let is_first = header.margin().len() < row.margin().len();
    (is_header && (is_first || header.width() > row.width()))
        .then(|| if is_first { 0 } else { row.width() })
}

/// The numbers of a line such as `7`, `7 9` or `7x9`.
fn size(line: Line<'_>) -> Option<Vec<usize>> {
    let numbers =
        line.body.split(|c| is_gap(c) || matches!(c, 'x' | 'X' | '×')).filter(|n| !n.is_empty());
    let size: Vec<usize> = numbers.take(3).map(words::unquote).map(side).collect::<Option<_>>()?;
    matches!(size.len(), 1 | 2).then_some(size)
}

/// Parses the length of a side. Unlike a run of cells, it cannot start with 0.
pub fn side(number: &str) -> Option<usize> {
    number.starts_with(|c| matches!(c, '1'..='9')).then(|| number.parse().ok())?
}

/// The error for a `line` that is too much like a row to be skipped as a title.
pub fn not_a_title(text: &str, line: Line<'_>) -> ReadError {
    match line.push(&mut GridBuilder::new(Grid::MAX_SIDE)) {
        Err(error) => {
            error.and(&format!("`{}` is too like a row to be a title", excerpt(line.body)))
        }
        Ok(()) => super::row_outside(text, line.body),
    }
}
