//! Many requests in one body: JSON Lines in and out, or one JSON array in and out.

use std::ops::Range;

use serde::Serialize;
use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::decode::json;
use super::reply::{SHORT_REPLY, WithId};
use super::{Error, Operation, Reader, Size, Verdict, write_json};
use crate::read::marks::is_space;
use crate::read::{Place, ReadError, text};

const MAX_LINES: usize = 1_000_000;

/// A slice ends once it has this many bytes of replies.
const MAX_SLICE_BYTES: usize = 64 << 10;
/// It also ends after this much work, with two units for a byte read, which bounds its time.
const MAX_SLICE_WORK: usize = 2 << 20;

/// What a pass over a whole batch finds, before any of it is answered.
pub(crate) struct BatchEstimate {
    pub requests: usize,
    /// The most bytes that answering takes, beside the body and the slices.
    pub memory: usize,
    /// The most bytes in one slice of replies.
    pub slice: usize,
}

/// A batch, and how much of it has been answered.
pub(crate) struct Batch<O> {
    reader: Reader<O>,
    body: Vec<u8>,
    pub is_array: bool,
    /// Where the next line starts, or the `[` or `,` before the next element.
    next: usize,
    /// The lines or elements before that.
    items_seen: usize,
    slice_capacity: usize,
}

#[derive(Serialize)]
struct BadLine<E> {
    line: usize,
    error: E,
}

impl<O: Operation> Batch<O> {
    /// The most bytes that [`Batch::new`] takes, beside `body`.
    pub fn memory_to_open(reader: &Reader<O>, body: &[u8]) -> usize {
        let text =
            if text::is_utf16(body) { text::memory_bound(body, reader.limits.max_body) } else { 0 };
        // serde takes a byte for each level of nesting, in a buffer that grows.
        text + 3 * memchr::memchr2_iter(b'[', b'{', body).count() + SHORT_REPLY
    }

    /// Checks all that can fail the whole batch.
    pub fn new(reader: Reader<O>, mut body: Vec<u8>) -> Result<(Self, BatchEstimate), Error> {
        // Lines cannot be found in UTF-16, so all of it is decoded first.
        if text::is_utf16(&body) {
            body = text::decode(&body, reader.limits.max_body)?.string.into_bytes();
        }
        body.truncate(body.trim_ascii_end().len());
        let start = body.len() - text::strip_bom(&body).trim_ascii_start().len();
        let is_array = opens_array(&body[start..]);
        if is_array {
            check_syntax(text::strip_bom(&body))?;
        }
        let next = if is_array { start } else { 0 };
        let mut batch = Self { reader, body, is_array, next, items_seen: 0, slice_capacity: 0 };
        let estimate = batch.estimate()?;
        (batch.next, batch.items_seen, batch.slice_capacity) = (next, 0, estimate.slice);
        Ok((batch, estimate))
    }

    fn estimate(&mut self) -> Result<BatchEstimate, Error> {
        let (mut requests, mut longest, mut careful) = (0, 0, 0);
        while let Some(item) = self.next_item() {
            if self.items_seen > MAX_LINES {
                return Err(Error::LongBatch(MAX_LINES));
            }
            let item = &self.body[item];
            requests += usize::from(!is_blank(item));
            longest = longest.max(item.len());
            // Finding the id of a bad line takes a copy of it, and serde's growing buffer.
            careful = careful.max(self.reader.parse_memory(item).max(4 * item.len()));
        }
        if requests == 0 && !self.is_array {
            return Err(Error::EmptyBatch);
        }
        let size = Size::within(longest, self.reader.limits.max_side);
        let cost = O::cost(size);
        let reading = careful + self.reader.regular_memory(longest);
        let answering = size.grid_memory() + O::options_memory(longest) + cost.memory;
        let memory = reading.max(answering) + self.reader.defaults_memory() + SHORT_REPLY;
        Ok(BatchEstimate { requests, memory, slice: MAX_SLICE_BYTES + SHORT_REPLY + cost.reply })
    }

    /// The bytes that the body takes.
    pub fn memory(&self) -> usize {
        self.body.capacity()
    }

    pub fn is_done(&self) -> bool {
        self.next == self.body.len()
    }

    /// Passes the next line or element, and says where it stands.
    fn next_item(&mut self) -> Option<Range<usize>> {
        let (mut start, rest) = (self.next, &self.body[self.next..]);
        let len = if self.is_array {
            let element = rest.get(1..)?.trim_ascii_start();
            start = self.body.len() - element.len();
            let mut values = Deserializer::from_slice(element).into_iter::<IgnoredAny>();
            let len = values.next().and_then(Result::ok).map(|_| values.byte_offset());
            // The closing bracket goes with the last element.
            let after = element[len.unwrap_or(0)..].trim_ascii_start();
            self.next = self.body.len() - if after.starts_with(b",") { after.len() } else { 0 };
            len?
        } else {
            rest.first()?;
            let len = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
            let line_end = if rest[len..].starts_with(b"\r\n") { 2 } else { 1 };
            self.next += rest.len().min(len + line_end);
            rest[..len].trim_ascii_end().len()
        };
        self.items_seen += 1;
        Some(start..start + len)
    }

    /// The next slice of the reply. `count` is told of each answer, and `describe`
    /// words the error of a bad line, whose number it is given.
    pub fn answer_slice<E: Serialize>(
        &mut self,
        mut count: impl FnMut(Verdict),
        mut describe: impl FnMut(usize, Error) -> E,
    ) -> Vec<u8> {
        let (mut out, mut work) = (Vec::with_capacity(self.slice_capacity), 0);
        if self.is_array && self.items_seen == 0 {
            out.push(b'[');
        }
        while out.len() < MAX_SLICE_BYTES
            && work < MAX_SLICE_WORK
            && let Some(item) = self.next_item()
        {
            let (item, line) = (&self.body[item], self.items_seen);
            work += 2 * (item.len() + 1);
            if is_blank(item) {
                continue;
            }
            if self.is_array && line > 1 {
                out.push(b',');
            }
            count(match self.reader.read(item) {
                Ok(request) => {
                    work += request.work();
                    request.write(&mut out)
                }
                Err(error) => {
                    let fields = BadLine { line, error: describe(line, on_line(error, line)) };
                    write_json(&mut out, &WithId { id: json::find_id(item).as_ref(), fields });
                    Verdict::BadLine
                }
            });
            if !self.is_array {
                out.push(b'\n');
            }
        }
        if self.is_array && self.is_done() {
            out.extend(b"]\n");
        }
        out
    }
}

/// Whether `body` opens an array of objects or of nothing. A grid in brackets does not,
/// and neither does a first line that is whole on its own, with more lines after it.
fn opens_array(body: &[u8]) -> bool {
    let Some(inside) = body.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) else { return false };
    let start = inside[..inside.len().min(1024)].utf8_chunks().next();
    let opens = inside == b"]" || start.is_some_and(|start| json::is_object(start.valid()));
    let first_line = memchr::memchr2(b'\n', b'\r', body).map(|end| &body[..end]);
    opens && first_line.is_none_or(|line| serde_json::from_slice::<IgnoredAny>(line).is_err())
}

fn check_syntax(array: &[u8]) -> Result<(), ReadError> {
    let text = str::from_utf8(array).map_err(|error| {
        let before = str::from_utf8(&array[..error.valid_up_to()]).unwrap_or_default();
        json::not_utf8(before, before.len())
    })?;
    json::check_syntax(text)
}

/// Whether a line has only spaces of any kind, or the Ctrl-Z that ends a file from DOS.
fn is_blank(line: &[u8]) -> bool {
    let rest = line.trim_ascii_start();
    !rest.first().is_some_and(u8::is_ascii_graphic)
        && str::from_utf8(rest).is_ok_and(|text| text.chars().all(|c| is_space(c) || c == '\x1a'))
}

/// Moves the place of a syntax fault from a line on its own to the line of the batch.
fn on_line(mut error: Error, number: usize) -> Error {
    if let Error::Read(ReadError { place: Place::Text { line, .. }, .. }) = &mut error {
        *line = number;
    }
    error
}
