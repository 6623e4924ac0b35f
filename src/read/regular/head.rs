//! Finds where the rows start, and notes what stands before them.

use super::MAX_STAND_IN;
use super::pattern::{Pattern, open_brackets, punctuation};
use crate::puzzle::Grid;
use crate::read::text::strip_bom;

/// How far into a text its first two rows may end.
pub(super) const MAX_SEARCH: usize = MAX_STAND_IN / 2;

/// How many lines and brackets are tried as the start of the rows.
const MAX_TRIES: usize = 32;

/// The text before the first cell.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub len: usize,
    pub kind: Kind,
}

/// What a head holds, which decides what its meaning can depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A JSON object, up to a number in its `grid`.
    JsonNumbers,
    /// A JSON object, up to a string in its `grid` and any punctuation in that.
    JsonStrings,
    /// Only punctuation.
    Bare,
    /// Anything else, such as a title, a header or code.
    Titled,
}

/// The head of `text`, which may be cut short, and the pattern of the rows after it.
pub(super) fn find(text: &[u8], max_side: usize) -> Option<(Head, Pattern)> {
    let text = &text[..text.len().min(MAX_SEARCH)];
    let body = strip_bom(text);
    // Rows that are too wide are packed too, so that they are refused quickly.
    let max_cols = 2 * max_side.min(Grid::MAX_SIDE);
    let head = |rows: &[u8], kind: Kind| Head { len: text.len() - rows.len(), kind };

    if let Some(members) = body.trim_ascii_start().strip_prefix(b"{")
        && let [b'"', b'a'..=b'z', ..] = members.trim_ascii_start()
    {
        let value = grid_value(members)?;
        let lead = punctuation(value);
        let kind = if lead.contains(&b'"') { Kind::JsonStrings } else { Kind::JsonNumbers };
        let rows = &value[lead.len()..];
        let pattern = Pattern::learn(rows, max_cols)?;
        return is_unambiguous(&pattern, lead).then(|| (head(rows, kind), pattern));
    }

    let (mut start, mut kind) = (0, Kind::Bare);
    for _ in 0..MAX_TRIES {
        start += punctuation(&body[start..]).len();
        let (lead, rows) = body.split_at(start);
        if let Some(pattern) = Pattern::learn(rows, max_cols) {
            // Where each cell has a line, a line need not start a row.
            let is_inside_row =
                pattern.cells.gap().contains(&b'\n') && !lead.trim_ascii_end().ends_with(b"[");
            let is_sound = !is_inside_row && is_unambiguous(&pattern, lead);
            return is_sound.then(|| (head(rows, kind), pattern));
        }
        start += memchr::memchr3(b'\n', b'\r', b'[', rows)?;
        kind = Kind::Titled;
    }
    None
}

/// Whether the rows can be taken for nothing else, after `lead` in the same text or value.
///
/// Runs must be quoted or stand on lines. In brackets `0001` may be a number or an error,
/// and `#` may open a comment, so the cells would decide how the text is read.
fn is_unambiguous(pattern: &Pattern, lead: &[u8]) -> bool {
    let is_space = |byte: &u8| b" \t\r\n\\nrt".contains(byte);
    !pattern.cells.gap().is_empty()
        || matches!(pattern.separator[..], [b'"', .., b'"'] | [b'\'', .., b'\''])
        || pattern.separator.iter().all(is_space) && open_brackets(lead) == 0
}

/// The text from the value of `grid` on, given the text after an object's opening brace.
fn grid_value(mut rest: &[u8]) -> Option<&[u8]> {
    let mut depth = 0usize;
    loop {
        if depth == 0
            && let Some(after) = rest.strip_prefix(br#""grid""#)
            && let Some(value) = after.trim_ascii_start().strip_prefix(b":")
        {
            return Some(value);
        }
        match rest.split_off_first()? {
            b'"' => rest = after_string(rest)?,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
}

/// The text after a JSON string, given the text after its opening quote.
fn after_string(mut rest: &[u8]) -> Option<&[u8]> {
    loop {
        match rest.split_off_first()? {
            b'"' => return Some(rest),
            b'\\' => rest = rest.get(1..)?,
            _ => {}
        }
    }
}
