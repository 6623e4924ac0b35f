//! Finds where the grid starts, by looking for its first row.

use super::around::heading::{not_a_title, side};
use super::likeness::{self, Tally};
use super::lines::{Line, lines};
use super::nest::{self, CLOSING, Nest, OPENING};
use super::words::{self, is_cell};
use crate::puzzle::Grid;
use crate::read::error::{Fault, ReadError};
use crate::read::marks::{is_bracket, is_gap, is_line_end, is_space};

const NO_GRID: &str = "no grid was found; give rows of 0 (free) and 1 (blocked), \
                       one on each line or in brackets such as [[0,0],[0,0]]";
/// The search ends after this many brackets.
const MAX_BRACKETS: usize = 1 << 16;
/// The most lines that are looked through between a size line and its rows.
const MAX_LINES_BETWEEN: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// `[[0,0],[0,0]]` or `["00","00"]`
    Nested,
    /// `[0,0] [0,0]`, as a loop prints them
    Loose,
    /// `[0 0; 0 0]`, or the same with a line end for the semicolon
    Matrix,
}

/// A grid in brackets: its shape, and the offset of its first bracket.
pub(super) type Group = (Shape, usize);

/// Where the rows of a text start.
pub(super) enum Rows<'a> {
    InBrackets(Group),
    OnLines(Line<'a>),
}

/// Looks for the first brackets that hold a row, and else for the first line that is one.
pub(super) fn rows(text: &str, default_start: bool) -> Result<Rows<'_>, ReadError> {
    let (mut nest, mut unsure, len) = (Nest::new(text), None, words::trim(text).len());
    // Where the outermost groups that have followed each other so far start and end.
    let (mut series, mut end) = (0, 0);
    for at in nest::brackets(text, text).chain([text.len()]).take(MAX_BRACKETS) {
        if nest.open.is_empty() {
            if !text[at..].starts_with(OPENING) {
                continue;
            }
            let is_alike = end > 0 && text.as_bytes()[at] == text.as_bytes()[series];
            if !(is_alike && text[end..at].chars().all(|c| is_gap(c) || c == '-')) {
                series = at;
            }
        } else if let Some(inside) = nest.innermost(at) {
            let group = grid_around(text, &nest.open, inside, series);
            if let Some((shape, start)) = group
                && !(shape == Shape::Loose && likeness::is_coordinates(text, inside))
            {
                return Ok(Rows::InBrackets((shape, start)));
            }
            // A list of lists has the shape of a grid, and so has a list that is all of the text.
            let list = match nest.open[..] {
                [.., list, _] if !text[list..].starts_with('(') => Some(list),
                [list] if inside.len() + 2 >= len => Some(list),
                _ => None,
            };
            unsure = unsure.or(group).or(list.map(|start| (Shape::Nested, start)));
        }
        nest.pass(at)?;
        end = at + 1;
    }
    // Brackets that only have the shape of a grid are read so that the error says what is wrong
    // with them, unless they are in a title above other rows.
    let first = first_row(text, default_start)?;
    let brackets = unsure.filter(|_| first.is_none_or(|first| first.raw.contains(is_bracket)));
    let rows = brackets.map(Rows::InBrackets).or(first.map(Rows::OnLines));
    rows.ok_or_else(|| ReadError::new(Fault::Malformed, NO_GRID))
}

/// The grid that the innermost of the `open` groups is, or is a row of.
fn grid_around(text: &str, open: &[usize], inside: &str, series: usize) -> Option<Group> {
    let (&start, mut outer) = open.split_last()?;
    let (sample, tally) = (words::sample(inside), Tally::of(inside));
    if tally.words > 1
        && likeness::quoted_runs(sample).next().or(likeness::quoted_row(sample)).is_some()
    {
        return Some((Shape::Nested, start));
    }
    if !tally.is_row() {
        return None;
    }
    let after = text.get(start + inside.len() + 2..).unwrap_or_default();
    // NumPy wraps a long row over lines, but other rows stand beside that one.
    let is_alone = outer.iter().all(|&wrapper| text[wrapper..].starts_with('('))
        && !after.trim_start_matches(is_gap).starts_with(OPENING);
    let has_lines = is_alone && !sample.contains(',');
    let first = sample.split_once(|c| c == ';' || has_lines && is_line_end(c));
    if first.is_some_and(|(first, _)| Tally::of(first).words > 1) {
        return Some((Shape::Matrix, start));
    }
    // Brackets around this one row alone are a wrapper, as in `array([0, 1])`.
    if let [rest @ .., wrapper] = outer
        && (after.trim_start_matches(is_space).starts_with(CLOSING)
            || after.starts_with(", dtype="))
        && !text[wrapper + 1..start].contains(is_bracket)
    {
        outer = rest;
    }
    Some(outer.last().map_or((Shape::Loose, series), |&list| (Shape::Nested, list)))
}

/// The first line that looks like a row, even if it has bad cells.
fn first_row(text: &str, default_start: bool) -> Result<Option<Line<'_>>, ReadError> {
    let (mut lines, mut damaged) = (lines(text), None);
    let start = text.len() - text.trim_start_matches(is_gap).len();
    while let Some(line) = lines.next() {
        if words::offset(text, line) > start + words::MAX_SKIPPED {
            let cause = "no grid was found in the first 1 MiB, which is the most that is skipped";
            let too_long = ReadError::new(Fault::Malformed, cause).and("give the grid on its own");
            return Err(damaged.map_or(too_long, |line| not_a_title(text, line)));
        } else if likeness::is_plain_words(line) {
            continue;
        }
        let line = Line::new(line);
        if starts_grid(line, lines.clone()) && !counts_rows(line, lines.clone(), default_start) {
            return Ok(Some(line));
        }
        if damaged.is_none() && likeness::is_damaged_run(line.body, 2) {
            damaged = Some(line).filter(|line| !words::sample(line.body).contains(is_bracket));
        }
    }
    damaged.map_or(Ok(None), |line| Err(not_a_title(text, line)))
}

fn starts_grid<'a>(line: Line<'_>, mut below: impl Iterator<Item = &'a str>) -> bool {
    if line.is_run() {
        // `10` is a run, unless it is the width of the next row.
        let side = side(line.body).filter(|&side| side > 1);
        return side.is_none() || side != below.next().map(|next| Line::new(next).width());
    }
    let is_header = || likeness::is_numbered(line) && !line.fields().all(is_cell);
    Tally::of(line.body).is_row() && !is_header()
}

/// Whether `line` is a run such as `10` that gives the number of rows `below`, and is not
/// written as they are.
fn counts_rows<'a>(
    line: Line<'_>,
    below: impl Iterator<Item = &'a str> + Clone,
    default_start: bool,
) -> bool {
    let rows = side(line.body).filter(|rows| (2..=Grid::MAX_SIDE).contains(rows));
    let Some(rows) = rows.filter(|_| line.is_run()) else { return false };
    let below = below.take(rows + MAX_LINES_BETWEEN).map(Line::new);
    let mut below = below.filter(|line| !line.is_wrapper() && !line.is_rule());
    while let Some(first) = below.next() {
        if starts_grid(first, below.clone().map(|line| line.raw)) {
            // `11` may be the row `110` cut short, unless the snake would then start on a wall.
            let slack = usize::from(!default_start);
            return (!first.is_run() || first.width().abs_diff(line.width()) > slack)
                && 1 + below.count() == rows;
        }
    }
    false
}
