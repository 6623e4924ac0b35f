//! Pairs the brackets of a text.

use super::words::{self, malformed};
use crate::read::cell;
use crate::read::error::ReadError;
use crate::read::marks::is_bracket;
use crate::read::scan::prefix_len;

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
pub(super) const CLOSING: [char; 3] = [']', '}', ')'];
/// The deepest nesting that is read, which is more than any code around a grid needs.
const MAX_DEPTH: usize = 32;

/// The offsets in `text` of the brackets in `part`, but for those of `np.int64(0)`.
pub(super) fn brackets(text: &str, part: &str) -> impl Iterator<Item = usize> {
    let mut at = words::offset(text, part);
    let end = at + part.len();
    std::iter::from_fn(move || {
        loop {
            at += prefix_len(&text.as_bytes()[at..end], |byte| !is_bracket(byte.into()));
            if at == end {
                return None;
            }
            let Some(len) = cell::scalar_len(text, at) else {
                at += 1;
                return Some(at - 1);
            };
            at = end.min(at + len);
        }
    })
}

/// The brackets that are open at some point of a text.
pub(super) struct Nest<'a> {
    text: &'a str,
    /// The offsets of the brackets that are still open, from the outermost.
    pub open: Vec<usize>,
    last_opened: bool,
}

impl<'a> Nest<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, open: Vec::new(), last_opened: false }
    }

    /// The text of the group that ends at `at`, if one does and no other is in it.
    pub fn innermost(&self, at: usize) -> Option<&'a str> {
        let ends = self.last_opened && !self.text[at..].starts_with(OPENING);
        self.open.last().filter(|_| ends).map(|start| &self.text[start + 1..at])
    }

    /// Moves past the bracket at `at`, or the end of the text.
    pub fn pass(&mut self, at: usize) -> Result<(), ReadError> {
        self.last_opened = self.text[at..].starts_with(OPENING);
        if !self.last_opened {
            return close(self.text, self.open.pop(), at);
        }
        if self.open.len() == MAX_DEPTH {
            let detail = "the brackets are nested too deeply; a grid is a list of rows of cells";
            return Err(malformed(self.text, &self.text[at..], detail));
        }
        self.open.push(at);
        Ok(())
    }
}

/// The text after the bracket that closes the group in which `after` starts.
pub(super) fn past_closing(after: &str) -> Option<&str> {
    unmatched(after.match_indices(is_bracket), OPENING).map(|at| &after[at + 1..])
}

/// The first of the `brackets` with no partner before it. The `inward` ones begin a pair.
pub(super) fn unmatched<'a>(
    mut brackets: impl Iterator<Item = (usize, &'a str)>,
    inward: [char; 3],
) -> Option<usize> {
    let mut depth = 0;
    brackets.find_map(|(at, bracket)| {
        depth += if bracket.starts_with(inward) { 1 } else { -1 };
        (depth < 0).then_some(at)
    })
}

/// Checks that the bracket at `at`, or the end of `text`, pairs with the one at `start`.
pub(super) fn close(text: &str, start: Option<usize>, at: usize) -> Result<(), ReadError> {
    let bracket = |at: usize| text[at..].chars().next();
    let detail = match (start.and_then(bracket), bracket(at)) {
        (Some('['), Some(']')) | (Some('{'), Some('}')) | (Some('('), Some(')')) => return Ok(()),
        (None, None) => return Ok(()),
        (Some(open), Some(close)) => format!("`{close}` does not match the `{open}` before it"),
        (None, Some(close)) => format!("`{close}` has no opening bracket; add one, or remove it"),
        (_, None) => "the text ends early, with a bracket still open; give all of it".to_owned(),
    };
    Err(malformed(text, &text[at..], &detail))
}
