//! A batch as JSON Lines: what a line may be, judged without reading it as a request.

use serde::de::IgnoredAny;

use crate::api::Error;
use crate::api::decode::json;
use crate::read::marks::is_space;
use crate::read::text::strip_bom;

/// Whether a line has only spaces of any kind, or the Ctrl-Z that ends a file from DOS.
pub(crate) fn is_blank(line: &[u8]) -> bool {
    let rest = line.trim_ascii_start();
    !rest.first().is_some_and(u8::is_ascii_graphic)
        && str::from_utf8(rest).is_ok_and(|text| text.chars().all(|c| is_space(c) || c == '\x1a'))
}

/// Refuses a request that spans lines, as indented JSON does. Read line by line it would
/// give misleading errors, and the line with its grid might be answered without its options.
///
/// A line that is merely cut short must cost only itself, so it takes the next line to tell.
#[derive(Default)]
pub(crate) struct SpanCheck {
    /// The number of the previous line and its last visible byte, if it opened an object.
    object: Option<(usize, u8)>,
}

impl SpanCheck {
    /// Takes the next line that is not blank, without the spaces at its end.
    pub fn check(&mut self, number: usize, line: &[u8]) -> Result<(), Error> {
        if let Some((first_line, end)) = self.object.take()
            && continues_object(end, line)
        {
            return Err(Error::MultilineRequest { line: first_line });
        }
        if matches!(strip_bom(line).trim_ascii_start(), b"{" | b"[") {
            return Err(Error::MultilineRequest { line: number });
        }
        let end = line.iter().rfind(|byte| byte.is_ascii_graphic());
        self.object = end.filter(|_| json::is_object(start_of(line))).map(|&end| (number, end));
        Ok(())
    }
}

/// Whether `line` goes on with an object whose previous line ended in `end`, and so is no
/// request of its own.
fn continues_object(end: u8, line: &[u8]) -> bool {
    let start = start_of(line);
    let text = start.trim_start_matches(is_space);
    match end {
        _ if json::is_object(text) => false,
        b':' => true,
        // That brace may have closed only a pose.
        b'}' => text.starts_with([',', '}']),
        _ if text.starts_with("[[") => false,
        _ if text.starts_with('[') => !is_json(line),
        _ => start.starts_with(is_space) || text.starts_with(['"', ',', ']', '}']),
    }
}

/// Enough of `bytes`, as text, to see what they open with.
pub(super) fn start_of(bytes: &[u8]) -> &str {
    bytes[..bytes.len().min(1024)].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

/// Whether `text` is one complete JSON value.
pub(super) fn is_json(text: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(text).is_ok()
}
