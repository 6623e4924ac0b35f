//! Splits a text into words, and finds their places in it.

use crate::read::cell;
use crate::read::error::{Fault, Place, ReadError};
use crate::read::marks::{is_bracket, is_gap, is_line_end, is_quote, is_space};

/// The most bytes that are skipped on either side of a grid. It bounds the work
/// spent on a text that holds none.
pub(super) const MAX_SKIPPED: usize = 1 << 20;
/// The most bytes on one side of a word that are looked at to tell what it means.
const MAX_CONTEXT: usize = 128;

#[inline]
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// What `word` holds between quotes, if it has one at each end.
#[inline]
pub(super) fn quoted(word: &str) -> Option<&str> {
    word.strip_prefix(is_quote)?.strip_suffix(is_quote).map(trim)
}

#[inline]
pub(super) fn unquote(word: &str) -> &str {
    quoted(word).unwrap_or(word)
}

pub(super) fn is_cell(word: &str) -> bool {
    cell::parse(word).is_some()
}

/// Splits at everything that any form puts around a cell, so that a row with a
/// damaged quote or bracket still shows its cells.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(|c| is_gap(c) || is_bracket(c) || is_quote(c) || c == '|');
    pieces.filter(|word| !word.is_empty())
}

/// The names and numbers in `text`, such as `start_row` and `12`.
pub(super) fn names(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty())
}

/// Splits `text` into words and numbers. It also splits `8x7`, `end_row` and `endRow`, but not
/// `V1`, `1.5`, a date or a time.
pub(super) fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '×');
        let after = match rest.strip_prefix(['×', 'x', 'X']) {
            Some(after) if rest.starts_with('×') || !after.starts_with(char::is_alphabetic) => {
                after
            }
            _ if rest.starts_with(char::is_numeric) => {
                rest.trim_start_matches(|c: char| c.is_numeric() || "-./:p%".contains(c))
            }
            _ => rest
                .trim_start_matches(char::is_uppercase)
                .trim_start_matches(|c: char| c.is_alphanumeric() && !c.is_uppercase()),
        };
        let word;
        (word, rest) = rest.split_at(rest.len() - after.len());
        Some(word).filter(|word| !word.is_empty())
    })
}

/// The value of `word`, if it is a whole number that could be a length or an index.
pub(super) fn number(word: &str) -> Option<usize> {
    word.trim_end_matches(['.', ':']).parse::<u16>().ok().map(usize::from)
}

/// The letters of `name` in lower case, so that `include_path` equals `--includePath`.
pub(super) fn normalize(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"_-".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// Whether `name` is in a `list` with spaces between its entries. `flip*` matches `flipud`.
pub(super) fn is_listed(list: &str, name: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|entry| match entry {
        [stem @ .., b'*'] => normalize(name).take(stem.len()).eq(stem.iter().copied()),
        _ => normalize(name).eq(entry.iter().copied()),
    })
}

/// The start of `text`, which is enough to judge it by.
pub(super) fn sample(text: &str) -> &str {
    let text = trim(text);
    &text[..text.floor_char_boundary(MAX_SKIPPED)]
}

/// Where `part` starts in `text`.
pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The text before `part`, and the text after it.
pub(super) fn beside<'a>(text: &'a str, part: &str) -> (&'a str, &'a str) {
    let (before, onward) = text.split_at(offset(text, part));
    (before, &onward[part.len()..])
}

/// The last few words of `before`.
pub(super) fn just_before(before: &str) -> &str {
    &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_CONTEXT))..]
}

/// The last few words of `before`, back to the start of the line.
pub(super) fn last_line(before: &str) -> &str {
    just_before(before).rsplit(is_line_end).next().unwrap_or(before)
}

/// The first few words of `after`, up to the end of the line.
pub(super) fn just_after(after: &str) -> &str {
    after[..after.floor_char_boundary(MAX_CONTEXT)].split(is_line_end).next().unwrap_or(after)
}

/// An error placed at the start of `part`.
pub(super) fn refusal(fault: Fault, text: &str, part: &str, detail: &str) -> ReadError {
    ReadError::new(fault, detail).at(Place::in_text(text, offset(text, part)))
}

pub(super) fn malformed(text: &str, part: &str, detail: &str) -> ReadError {
    refusal(Fault::Malformed, text, part, detail)
}
