//! What the replies of all operations share: their format, and the id that they repeat.

use serde::Serialize;

/// The short fields of a reply or an error. An id and quoted input may be all escapes.
pub(super) const SHORT_REPLY: usize = 4 << 10;

/// The form that a client wants its reply in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Json,
    /// A picture for a terminal.
    Text,
    /// A picture for a browser.
    Svg,
}

/// A client's name for a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Id {
    /// Up to 256 bytes.
    Text(String),
    /// Any signed or unsigned 64-bit integer.
    Number(i128),
}

/// Some fields, after the id of the request that they answer.
#[derive(Serialize)]
pub(super) struct WithId<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a Id>,
    #[serde(flatten)]
    pub fields: T,
}

/// Appends `value` as JSON.
pub(crate) fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("replies are plain data");
}

/// A number of moves as replies give it, where "no solution" is -1.
pub(super) fn moves_or_minus_one(moves: Option<usize>) -> i64 {
    moves.map_or(-1, |moves| moves as i64)
}
