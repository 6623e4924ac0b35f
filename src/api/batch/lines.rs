//! A batch as JSON Lines: what a line may be, judged without reading it as a request.

use serde::de::IgnoredAny;

use crate::api::Error;
use crate::api::decode::json;
use crate::read::marks::is_space;

/// Whether a line has only spaces of any kind, or the Ctrl-Z that ends a file from DOS.
pub(crate) fn is_blank(line: &[u8]) -> bool {
    let rest = line.trim_ascii_start();
    !rest.first().is_some_and(u8::is_ascii_graphic)
        && str::from_utf8(rest).is_ok_and(|text| text.chars().all(|c| is_space(c) || c == '\x1a'))
}

/// Refuses an object that spans lines, as indented JSON does. Read line by line it would
/// give misleading errors, and the line with its grid might be answered without its options.
///
/// A line that is merely cut short must cost only itself, so it takes the next line to tell.
#[derive(Default)]
pub(crate) struct SpanCheck {
    /// The number of the previous line, if it opened an object and did not close it.
    unclosed: Option<usize>,
}

impl SpanCheck {
    /// Takes the next line that is not blank, without the spaces at its end.
    pub fn check(&mut self, number: usize, line: &[u8]) -> Result<(), Error> {
        if let Some(first_line) = self.unclosed.take()
            && continues_object(line)
        {
            return Err(Error::MultilineRequest { line: first_line });
        }
        let is_unclosed = !line.ends_with(b"}") && json::is_object(start_of(line));
        self.unclosed = is_unclosed.then_some(number);
        Ok(())
    }
}

/// Whether `line` looks like the inside of an object, and not like a request of its own.
fn continues_object(line: &[u8]) -> bool {
    let start = start_of(line);
    match start.chars().next() {
        Some('"' | ',' | ']' | '}') => true,
        Some('[') => !is_json(line),
        _ => start.starts_with(is_space) && !json::is_object(start),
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
