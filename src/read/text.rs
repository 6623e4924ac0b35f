//! From bytes to text: UTF-8, or UTF-16 with its byte-order mark.

use encoding_rs::{CoderResult, Encoding, UTF_8};

use super::error::{Fault, Place, ReadError, Remedy};

/// The decoder stops unless there is room for another character.
const SLACK: usize = 16;

/// Decoded bytes.
pub(crate) struct Text {
    pub string: String,
    /// Whether U+FFFD stands in for some bytes that were not UTF-8.
    pub is_damaged: bool,
}

/// `bytes` without the mark that Windows programs put before UTF-8.
pub(crate) fn strip_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Whether `bytes` start with the byte-order mark of UTF-16.
pub(crate) fn is_utf16(bytes: &[u8]) -> bool {
    Encoding::for_bom(bytes).is_some_and(|(encoding, _)| encoding != UTF_8)
}

/// The bytes that [`decode`] allocates.
pub(crate) fn memory_bound(bytes: &[u8], max_len: usize) -> usize {
    memory_for_len(bytes.len(), bytes.is_ascii(), max_len)
}

/// The bytes that [`decode`] allocates for `len` bytes. One that is not ASCII may become three.
pub(crate) fn memory_for_len(len: usize, is_ascii: bool, max_len: usize) -> usize {
    max_len.min(if is_ascii { len } else { 3 * len }) + SLACK
}

/// The text of `bytes`, unless it is longer than `max_len` or they are a binary file.
pub(crate) fn decode(bytes: &[u8], max_len: usize) -> Result<Text, ReadError> {
    let mut utf8 = vec![0; memory_bound(bytes, max_len)];
    let (result, _, len, is_damaged) = UTF_8.new_decoder().decode_to_utf8(bytes, &mut utf8, true);
    utf8.truncate(len);
    let mut string = String::from_utf8(utf8).expect("the decoder writes UTF-8");
    string.truncate(strip_padding(&string).len());

    // One lost byte garbles all that follows it, and so could hide rows.
    if is_damaged && is_utf16(bytes) {
        let detail = "the input starts as UTF-16 but is damaged or cut short; save it as UTF-8";
        let at = string.find('\u{fffd}').unwrap_or(0);
        return Err(ReadError::new(Fault::Malformed, detail).at(Place::in_text(&string, at)));
    }
    if string.find('\0').is_some_and(|at| is_damaged || at < 2) {
        return Err(not_text(bytes));
    }
    if result == CoderResult::OutputFull || len > max_len {
        let cause = format!("as UTF-8 the text has more than {max_len} bytes");
        return Err(ReadError::new(Fault::TooLarge, cause).with(Remedy::LengthLimit));
    }
    Ok(Text { string, is_damaged })
}

/// `text` without the Ctrl-Z that ends a file from DOS, or the NUL of a C string.
fn strip_padding(text: &str) -> &str {
    let is_padding = |c: char| matches!(c, '\0' | '\x1a');
    let last_line = text.trim_end_matches(['\r', '\n']);
    if last_line.ends_with(is_padding) { last_line.trim_end_matches(is_padding) } else { text }
}

/// Names a binary file by its first bytes.
fn not_text(bytes: &[u8]) -> ReadError {
    let refusal = |detail: &str| ReadError::new(Fault::Malformed, detail);
    match bytes {
        [0x1f, 0x8b, ..] => refusal("the input is gzip").with(Remedy::Decompress),
        [b'P', b'K', ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            refusal("the input is a workbook or an archive, not text; save the grid as CSV")
        }
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, ..] | [b'G', b'I', b'F', ..] => {
            refusal("the input is an image, not text; write the grid as rows of 0 and 1")
        }
        [0, 1..=0x7f, 0, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => {
            refusal("the input looks like UTF-16 with no byte-order mark; save it as UTF-8")
        }
        _ => refusal("the input is binary, not text; save the grid as CSV or JSON, in UTF-8"),
    }
}
