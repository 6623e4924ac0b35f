//! Runs the full parser on a head and a tail, with a small grid, the stand-in, between them.
//!
//! The full parser must find exactly that grid. The stand-in is then as small as it can
//! be without hiding anything that the result could depend on:
//!
//! | Around the rows | Could depend on | Stand-in |
//! |---|---|---|
//! | JSON, with numbers for cells | nothing | 2 × 2 |
//! | JSON with strings, or punctuation | whether a short row is a size or a header | 3 × 8 |
//! | any other text | the width, the first rows, a stated height | 3 and 4 rows, at full width |
//!
//! Why two heights? If the text states a height, at most one of them agrees with it. And if
//! the true grid is elsewhere, with these rows in a comment, it matches at most one.
//! A text that states its height therefore goes to the full parser whole, unless it
//! does so in a bare size line, which is rewritten to fit the stand-in.

use super::head::{Head, Kind};
use super::pattern::{decimals_len, open_brackets, punctuation};
use super::rows::Rows;
use super::{MAX_STAND_IN, Read};
use crate::read::error::{Fault, Place, ReadError};
use crate::read::text::strip_bom;

/// Rows and columns.
type Size = (usize, usize);

/// A row of this many cells is too long to be taken for a size, a header or an ellipsis.
const PLAIN_WIDTH: usize = 8;

/// What `parse` would give for the text that is made of `head_text`, `rows` and `tail`.
/// If that is a grid, the rows are moved into it.
pub(super) fn read<T>(
    head: Head,
    head_text: &[u8],
    rows: &mut Rows,
    tail: &[u8],
    mut parse: impl FnMut(&[u8]) -> Read<T>,
) -> Option<Read<T>> {
    // In text, walls alone may mean that blanks were lost, which a stand-in would hide.
    if head.kind != Kind::JsonNumbers && !rows.has_free_cell() {
        return None;
    }
    let frame = Frame::new(head_text, rows, tail);
    let (cols, max_side) = (rows.pattern.cols, rows.max_side);
    if cols > max_side {
        let [first, second] =
            [3, 4].map(|height| too_large(parse(&frame.text((height, cols))?), 0));
        return first.filter(|first| Some(first) == second.as_ref()).map(Err);
    }

    let after_rows = &frame.tail[decimals_len(frame.tail)..];
    let marks = punctuation(&after_rows[..after_rows.len().min(MAX_STAND_IN)]);
    let small_size = match head.kind {
        Kind::JsonNumbers => Some((2, 2)),
        _ if cols < PLAIN_WIDTH => return None,
        Kind::JsonStrings if marks.contains(&b'"') => Some((3, PLAIN_WIDTH)),
        Kind::Bare if marks.len() == after_rows.len() => Some((3, PLAIN_WIDTH)),
        _ => None,
    };
    let rest = match small_size {
        Some(size) => frame.accepted(size, &mut parse)?,
        None => {
            frame.accepted((4, cols), &mut parse)?;
            frame.accepted((3, cols), &mut parse)?
        }
    };
    if rows.count <= max_side {
        return Some(Ok((Some(rows.take_grid()?), rest)));
    }

    // The height is the only fault, and narrow rows get the same refusal.
    drop(rest);
    let narrow = if head.kind == Kind::Titled && open_brackets(head_text) == 0 {
        // A header fits only the full width, so rows on lines go without it.
        b"00000000\n".repeat(max_side + 1)
    } else {
        frame.text((max_side + 1, cols.min(PLAIN_WIDTH)))?
    };
    too_large(parse(&narrow), max_side).map(Err)
}

/// The most bytes in a stand-in for `rows`, with `around` bytes of head and tail.
pub(super) fn max_len(rows: &Rows, around: usize) -> usize {
    let Rows { pattern, count, max_side, .. } = rows;
    let too_tall = if count > max_side { pattern.text_len(max_side + 2, PLAIN_WIDTH) } else { 0 };
    (around + too_tall.max(pattern.text_len(4, pattern.cols))).min(MAX_STAND_IN)
}

/// The text around some rows, into which a stand-in can be put.
struct Frame<'a> {
    /// The text before the rows. If `has_size_line`, the height is cut off its start.
    head: &'a [u8],
    has_size_line: bool,
    rows: &'a Rows,
    tail: &'a [u8],
    /// Whether the cell before the tail is free.
    ends_free: bool,
}

impl<'a> Frame<'a> {
    fn new(head: &'a [u8], rows: &'a Rows, mut tail: &'a [u8]) -> Self {
        let pattern = &rows.pattern;
        let mut ends_free = rows.is_free(rows.count - 1, pattern.cols - 1);
        // Rows far past the limit were not kept.
        while rows.count > rows.max_side
            && let Some((row, rest)) = tail.split_at_checked(pattern.period())
            && pattern.matches(row)
        {
            (tail, ends_free) = (rest, pattern.cells.is_free(row[row.len() - 1]));
        }
        // A size line such as `10` counts every line below it, so only rows may follow.
        let is_blank = || tail[decimals_len(tail)..].iter().all(|byte| b" \t\r\n,;".contains(byte));
        let rest = after_height(strip_bom(head), rows).filter(|_| is_blank());
        Self { head: rest.unwrap_or(head), has_size_line: rest.is_some(), rows, tail, ends_free }
    }

    /// The rest of the request, if `parse` finds the stand-in of this size in it.
    fn accepted<T>(&self, size: Size, mut parse: impl FnMut(&[u8]) -> Read<T>) -> Option<T> {
        let (Some(grid), rest) = parse(&self.text(size)?).ok()? else { return None };
        let is_same =
            |row| (0..size.1).all(|col| grid.is_free(row, col) == self.is_free(size, row, col));
        ((grid.rows(), grid.cols()) == size && (0..size.0).all(is_same)).then_some(rest)
    }

    /// The text with a stand-in, unless that is too long, or taller than the rows.
    fn text(&self, size: Size) -> Option<Vec<u8>> {
        let pattern = &self.rows.pattern;
        let height = if self.has_size_line { size.0.to_string() } else { String::new() };
        let len =
            height.len() + self.head.len() + pattern.text_len(size.0, size.1) + self.tail.len();
        (size.0 <= self.rows.count && len <= MAX_STAND_IN).then(|| {
            let mut text = Vec::with_capacity(len);
            text.extend_from_slice(height.as_bytes());
            text.extend_from_slice(self.head);
            let walls = |row| (0..size.1).filter(move |&col| !self.is_free(size, row, col));
            pattern.write(size, walls, &mut text);
            text.extend_from_slice(self.tail);
            text
        })
    }

    /// A stand-in is the top left corner of the rows, but walls and free cells alternate in
    /// its last row. It ends as the rows do, because the tail may continue that cell, as in `10`.
    fn is_free(&self, (height, width): Size, row: usize, col: usize) -> bool {
        match (row + 1 == height, col + 1 == width) {
            (false, _) => self.rows.is_free(row, col),
            (true, false) => col % 2 == 1,
            (true, true) => self.ends_free,
        }
    }
}

/// If `head` is only a size line such as `7` or `7 9` that matches `rows`, gives what follows
/// the height. Rows past the limit were not all counted, so they match none.
fn after_height<'a>(head: &'a [u8], rows: &Rows) -> Option<&'a [u8]> {
    let (height, width) = (rows.count, rows.pattern.cols);
    if !head.first()?.is_ascii_digit() || height.max(width) > rows.max_side {
        return None;
    }
    let rest = head.strip_prefix(height.to_string().as_bytes())?;
    let is_true = match rest.trim_ascii_end() {
        [] => true,
        [b' ' | b',' | b';' | b'\t' | b'x', said @ ..] => said == width.to_string().as_bytes(),
        _ => false,
    };
    is_true.then_some(rest)
}

/// The error in `read`, if it is for passing the limit at `row`.
fn too_large<T>(read: Read<T>, row: usize) -> Option<ReadError> {
    read.err().filter(|error| error.fault == Fault::TooLarge && error.place == Place::Row(row))
}
