//! Refuses a grid that does not have the size which the text around it states.

use crate::puzzle::Grid;
use crate::read::error::{Fault, ReadError, excerpt};
use crate::read::grid::lines::lines;
use crate::read::grid::words::{self, is_listed};

const ROWS: &str = "rows nrow nrows height";
const COLS: &str = "cols ncol ncols columns width";
/// Names for either side, for both, or for the number of cells.
const SIZES: &str = "n m h w size shape dim dims dimensions";
/// The most words of a line that are checked.
const MAX_WORDS: usize = 1024;
/// The most words in a title. A longer line is prose, where `a 6 × 6 grid` may be another grid.
const MAX_TITLE_WORDS: usize = 10;

/// Checks the text `before` and `after` the rows.
pub fn check(text: &str, before: &str, after: &str, grid: &Grid) -> Result<(), ReadError> {
    let has_digit = |line: &&str| line.bytes().any(|byte| byte.is_ascii_digit());
    let stated = lines(before).chain(lines(after)).filter(has_digit).find(|l| is_untrue(l, grid));
    let Some(line) = stated.or_else(|| untrue_type(before, grid)) else { return Ok(()) };
    let found = format!("{} rows and {} columns", grid.rows(), grid.cols());
    Err(wrong_size(text, line, &format!("another size, and there are {found}")))
}

pub(super) fn wrong_size(text: &str, line: &str, says: &str) -> ReadError {
    let cause = format!("the line `{}` says {says}", excerpt(words::trim(line)));
    words::refusal(Fault::InvalidGrid, text, line, &cause).and("correct it, or leave it out")
}

/// The line that `before` ends with, if it declares an array of another size. C and Go give
/// the rows first, as in `int g[2][3]`, and nested types last, as in `[[u8; 3]; 2]`.
fn untrue_type<'a>(before: &'a str, grid: &Grid) -> Option<&'a str> {
    let above = words::last_line(before.trim_end());
    let is_open = above.ends_with('=') || above.ends_with(']') && above.contains("][");
    let line = if is_open { above } else { words::last_line(before) };
    let mut lengths = line.rmatch_indices([']', '>']).map(|(end, _)| {
        let length = line[..end].rsplit(['[', ';', ',']).next()?.trim();
        // A constant has the value that follows its first use, as in `#define N 5`.
        let mut value = words::names(words::beside(before, length).0).skip_while(|&n| n != length);
        words::number(length).or_else(|| words::number(value.nth(1)?))
    });
    let (last, first) = (lengths.next()?, lengths.next()?);
    let (rows, cols) = if line.contains("][") { (first, last) } else { (last, first) };
    (rows.is_some_and(|n| n != grid.rows()) || cols.is_some_and(|n| n != grid.cols()))
        .then_some(line)
}

/// Whether `line` states another size, as `rows = 8` does anywhere and `8 × 7` in a title.
fn is_untrue(line: &str, grid: &Grid) -> bool {
    let (rows, cols) = (grid.rows(), grid.cols());
    let words: Vec<&str> = words::parts(line).take(MAX_WORDS).collect();
    let is_title = words.len() <= MAX_TITLE_WORDS;
    // Each number follows its name in `height 7 width 8`, and precedes it in `7 rows 8 columns`.
    let names_lead = is_title && [ROWS, COLS, SIZES].iter().any(|list| is_listed(list, words[0]));
    let side_differs =
        |name, n| is_listed(ROWS, name) && n != rows || is_listed(COLS, name) && n != cols;
    // Some people give the width first.
    let sides_differ = |pair| pair != [rows, cols] && pair != [cols, rows];
    let is_untrue_at = |at: usize| {
        let (word, next) = (words[at], words.get(at + 1).copied().unwrap_or_default());
        match [0, 1, 2, 3].map(|ahead| words::number(words.get(at + ahead)?)) {
            [Some(a), _, Some(b), _] if is_listed("x × by", next) => {
                // The header `x1,x2,x3` has no size in it.
                is_title && !words[..at].contains(&next) && sides_differ([a, b])
            }
            [Some(n), ..] => {
                is_title && !names_lead && side_differs(next, n) && !is_set(line, next)
            }
            [_, Some(a), Some(b), None] if is_listed(SIZES, word) => {
                (names_lead || is_set(line, word)) && sides_differ([a, b])
            }
            [_, Some(n), None, _] if is_listed(SIZES, word) => {
                names_lead && ![rows, cols, rows * cols].contains(&n)
            }
            [_, Some(n), ..] => side_differs(word, n) && (names_lead || is_set(line, word)),
            _ => false,
        }
    };
    // `1 <= m, n <= 100` is a limit, not a size.
    !["<=", "≤", " < "].iter().any(|sign| line.contains(sign)) && (0..words.len()).any(is_untrue_at)
}

/// Whether a value is assigned to `name`. `max_rows=9` and `<img width="9">` do not count.
fn is_set(line: &str, name: &str) -> bool {
    let (before, after) = words::beside(line, name);
    let prefix = before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
    (prefix.is_empty() || is_listed("n num grid matrix maze map board level", prefix))
        && after.trim_start().starts_with([':', '=', '<'])
        && !after.starts_with("=\"")
}
