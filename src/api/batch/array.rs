//! A batch as one JSON array: how to recognise it, check its syntax and find its elements.
//!
//! Nearly all of a large array is cells. The reader of a request takes those many at a
//! time, and serde one by one, so the work here is arranged to keep them from serde.

use memchr::{memchr, memchr2, memchr3};
use serde::de::IgnoredAny;
use serde_json::Deserializer;
use wide::u8x16;

use super::lines::{is_json, start_of};
use crate::api::decode::json;
use crate::read::ReadError;

/// Whether `text` opens an array of objects or an empty one. A grid in brackets does not.
pub(super) fn opens_array(text: &[u8]) -> bool {
    let inside = text.strip_prefix(b"[").map(<[u8]>::trim_ascii_start);
    inside.is_some_and(|inside| inside == b"]" || json::is_object(start_of(inside)))
}

/// Whether the trimmed `body` is meant as one array. If its first line is complete JSON
/// and more lines follow, it is JSON Lines.
pub(super) fn is_array(body: &[u8]) -> bool {
    opens_array(body) && memchr2(b'\n', b'\r', body).is_none_or(|end| !is_json(&body[..end]))
}

/// Checks that `array` is valid JSON in UTF-8. It copies up to half of it.
pub(super) fn check_syntax(array: &[u8]) -> Result<(), ReadError> {
    if shorten_rows(array).is_some_and(|short| str::from_utf8(&short).is_ok() && is_json(&short)) {
        return Ok(());
    }
    // Only the original text gives an error its true line and column.
    let text = str::from_utf8(array).map_err(|error| {
        let before = str::from_utf8(&array[..error.valid_up_to()]).unwrap_or_default();
        json::not_utf8(before, before.len())
    })?;
    json::check_syntax(text)
}

/// A copy of `text` without the middle cells of each row, or `None` if that would be more
/// than half as long. `[0,1,1,0,1]` becomes `[0,1,1]`.
///
/// The copy is valid JSON exactly if `text` is. A cell and its comma are dropped only after
/// another that is written alike, and wherever one such pair may stand, so may any number.
fn shorten_rows(mut text: &[u8]) -> Option<Vec<u8>> {
    let mut short = Vec::with_capacity(text.len() / 2);
    while !text.is_empty() {
        let (kept, dropped) = middle_cells(text).unwrap_or((text.len(), 0));
        if short.len() + kept > short.capacity() {
            return None;
        }
        short.extend_from_slice(&text[..kept]);
        text = &text[kept + dropped..];
    }
    Some(short)
}

/// Where the middle cells of the next row start, and how many bytes they take.
fn middle_cells(text: &[u8]) -> Option<(usize, usize)> {
    let after_comma =
        |from: usize| Some(from + text[from..].iter().position(|&byte| byte == b',')? + 1);
    let second = after_comma(memchr(b'[', text)?)?;
    let third = after_comma(second)?;
    let period = third - second;
    let is_cell = matches!(text[second..third].trim_ascii(), b"0," | b"1," | b"0.0," | b"1.0,");
    Some((third, if is_cell { repeats_len(&text[second..], period) / period * period } else { 0 }))
}

/// For how many bytes `text` repeats itself at a distance of `period`, if `0` and `1` count
/// as equal. It may stop short within the last 16 bytes.
fn repeats_len(text: &[u8], period: usize) -> usize {
    let ones_to_zeros = |block: &[u8; 16]| {
        let block = u8x16::from_array(*block);
        block ^ (block.simd_eq(u8x16::splat(b'1')) & u8x16::splat(b'0' ^ b'1'))
    };
    let mut len = 0;
    for (earlier, later) in text.as_chunks().0.iter().zip(text[period..].as_chunks().0) {
        let equal = ones_to_zeros(earlier).simd_eq(ones_to_zeros(later)).to_bitmask();
        if equal != 0xffff {
            return len + equal.trailing_ones() as usize;
        }
        len += 16;
    }
    len
}

/// The length of the value that `text` starts with, or `None` at the end of the array.
/// The syntax must have been checked, so an object ends where its braces balance.
pub(super) fn element_len(text: &[u8]) -> Option<usize> {
    if !text.starts_with(b"{") {
        let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
        return values.next()?.ok().map(|_| values.byte_offset());
    }
    let (mut len, mut depth) = (1, 1usize);
    while depth > 0 {
        len += memchr3(b'{', b'}', b'"', &text[len..])? + 1;
        match text[len - 1] {
            b'{' => depth += 1,
            b'}' => depth -= 1,
            _ => len += rest_of_string_len(&text[len..])?,
        }
    }
    Some(len)
}

/// The length of a string with its closing quote, given the text after its opening quote.
fn rest_of_string_len(text: &[u8]) -> Option<usize> {
    let mut len = 0;
    loop {
        len += memchr2(b'"', b'\\', text.get(len..)?)? + 1;
        if text[len - 1] == b'"' {
            return Some(len);
        }
        len += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::grids;

    /// serde, on the whole text, is the naive twin of both shortcuts.
    #[test]
    fn the_shortcuts_agree_with_serde_on_damaged_arrays() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let (mut valid, mut invalid) = (0, 0);
        for round in 0..6000 {
            let comma = [",", ", ", ",\n  ", ".0, "][round % 4];
            let cols = rng.usize(60..100);
            let grid = grids::to_json(&grids::scatter(rng, 3, cols, 50), ",");
            let grid = grid.replace("0,", &format!("0{comma}")).replace("1,", &format!("1{comma}"));
            let object = format!(r#"{{"id":"}}[0,1,0,\"\\","goal":{{}},"grid":{grid}}}"#);
            let mut text = format!("[{object},{object}]").into_bytes();
            for _ in 0..rng.usize(..3) {
                let at = rng.usize(1..text.len());
                let byte = rng.choice(b"012,. []{}\"\\:").copied().filter(|_| rng.bool());
                text.splice(at..at + rng.usize(..2), byte);
            }
            if let Some(short) = shorten_rows(&text) {
                assert_eq!(is_json(&short), is_json(&text), "{}", text.escape_ascii());
                *if is_json(&text) { &mut valid } else { &mut invalid } += 1;
            }
            if is_json(&text) {
                let mut values = Deserializer::from_slice(&text[1..]).into_iter::<IgnoredAny>();
                let len = values.next().map(|_| values.byte_offset());
                assert_eq!(element_len(&text[1..]), len, "{}", text.escape_ascii());
            }
        }
        assert!(valid > 1000 && invalid > 1000, "{valid} and {invalid}");
    }
}
