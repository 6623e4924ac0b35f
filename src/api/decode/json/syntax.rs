//! The error messages for text that is not valid JSON.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::de::StrRead;
use serde_json::error::Category;

use crate::read::marks::{is_bracket, is_quote, is_space};
use crate::read::{Fault, Place, ReadError, Remedy};

/// A `#` with no space after it is more likely a wall.
const COMMENT_MARKS: [&str; 3] = ["//", "/*", "# "];

/// Checks that `text` is one JSON value.
pub(in crate::api) fn check_syntax(text: &str) -> Result<(), ReadError> {
    let mut json = Deserializer::from_str(text);
    IgnoredAny::deserialize(&mut json).map_err(|error| explain(text, &error))?;
    check_end(text, json)
}

/// Checks that nothing follows the value that `json` has read from `text`.
pub(super) fn check_end(text: &str, mut json: Deserializer<StrRead<'_>>) -> Result<(), ReadError> {
    json.end().map_err(|error| {
        let offset = offset_of(text, &error);
        comment_at(text, offset).unwrap_or_else(|| {
            malformed(text, offset, "more follows the JSON request").with(Remedy::UseBatch)
        })
    })
}

/// Turns serde's `error` in `text` into one that names the likely cause.
pub(super) fn explain(text: &str, error: &serde_json::Error) -> ReadError {
    let offset = offset_of(text, error);
    let detail = if error.classify() == Category::Eof {
        "the input ends early, in the middle of its JSON; give all of it"
    } else if let Some(comment) = comment_at(text, offset) {
        return comment;
    } else if lacks_double_quotes(&text[offset..]) {
        "JSON needs double quotes around its keys and strings, which a shell may have removed"
    } else {
        let place = format!(" at line {} column {}", error.line(), error.column());
        &format!("the input is not valid JSON: {}", error.to_string().trim_end_matches(&place))
    };
    malformed(text, offset, detail)
}

/// Corrects the `error` of the grid reader for a JSON request below a comment. Such a text
/// does not open like JSON, so its fields were taken for stray options around a grid.
pub(in crate::api) fn blame_comment(text: &str, error: ReadError) -> ReadError {
    let is_request = |brace: usize| {
        let before = text[..brace].trim_end_matches([' ', '\t']);
        (before.ends_with(['\n', '\r']) || before.ends_with("*/")) && is_object(&text[brace..])
    };
    let comment = comment_at(text, text.len() - skip_spaces(text).len());
    let is_about_cells = matches!(error.fault, Fault::InvalidGrid | Fault::TooLarge);
    comment.filter(|_| !is_about_cells && text.find('{').is_some_and(is_request)).unwrap_or(error)
}

/// The error for JSON with bytes that are not UTF-8, at `offset`.
pub(in crate::api) fn not_utf8(text: &str, offset: usize) -> ReadError {
    malformed(text, offset, "the JSON is not UTF-8 text; save it as UTF-8")
}

/// The error for a comment, if one starts at `offset`.
fn comment_at(text: &str, offset: usize) -> Option<ReadError> {
    let is_comment = COMMENT_MARKS.iter().any(|mark| text[offset..].starts_with(mark));
    is_comment.then(|| malformed(text, offset, "JSON allows no comments; remove this one"))
}

/// Whether `text` starts with the wrong kind of quote, or with a key that has none.
fn lacks_double_quotes(text: &str) -> bool {
    let after_word = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    text.starts_with(['\'', '“', '”', '‘', '’'])
        || after_word.len() < text.len() && skip_spaces(after_word).starts_with(':')
}

/// The byte of `text` that `error` points to. serde takes only LF for the end of a line.
fn offset_of(text: &str, error: &serde_json::Error) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    text.floor_char_boundary(line_start + error.column().saturating_sub(1))
}

fn malformed(text: &str, offset: usize, detail: &str) -> ReadError {
    ReadError::new(Fault::Malformed, detail).at(Place::in_text(text, offset))
}

/// Whether `text` opens like an object, and not like the rows of a C array.
pub(in crate::api) fn is_object(text: &str) -> bool {
    let Some(inside) = skip_spaces(text).strip_prefix('{').map(skip_spaces) else {
        return false;
    };
    let key = inside.trim_start_matches(is_quote);
    let after =
        key.trim_start_matches(|c: char| !(is_quote(c) || is_bracket(c) || matches!(c, ',' | ':')));
    let is_run = key.starts_with(['0', '1', '.', '#']);
    inside.is_empty()
        || inside.starts_with('}')
        || skip_spaces(after.trim_start_matches(is_quote)).starts_with(':')
        || (inside.starts_with(is_quote) && !is_run)
}

pub(super) fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches(is_space)
}
