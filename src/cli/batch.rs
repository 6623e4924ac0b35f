//! `--batch`: JSON Lines are answered as they arrive, and an array once it is read whole.

use serde::Serialize;

use super::advice;
use super::input::Input;
use super::output::{Output, Stop};
use crate::api::batch::{self, Batch, SpanCheck};
use crate::api::{Error, Location, Operation, Reader};

/// Replies are printed once they take this many bytes, or else before the next read.
const MAX_PENDING_BYTES: usize = 64 << 10;

/// Answers a batch. A bad request gets its error in the output, and fails the run at its end.
pub(super) fn answer<O: Operation>(reader: Reader<O>, input: Input) -> Result<(), Stop> {
    let max_len = reader.limits.max_body;
    let mut output = Output::new(input.len);
    let mut lines = input.lines(max_len, &output);
    let (mut tally, mut spans) = (Tally::default(), SpanCheck::default());
    // The replies that are not printed yet, and where the last of them starts.
    let (mut pending, mut last_reply) = (Vec::new(), 0);

    while lines.advance(|| flush(&mut output, &mut pending))? {
        let (number, line) = (lines.number, lines.line.trim_ascii_end());
        let is_too_long = lines.line.len() > max_len;
        if batch::is_blank(line) && !is_too_long {
            continue;
        }
        if tally.requests == 0 && batch::must_be_whole(line) {
            return answer_whole(reader, lines.read_all()?);
        }
        if let Err(error) = spans.check(number, line) {
            // Any reply to the first line of that request names the wrong cause.
            if error != (Error::MultilineRequest { line: number }) {
                pending.truncate(last_reply);
            }
            flush(&mut output, &mut pending)?;
            return Err(refuse::<O>(&error));
        }
        if pending.len() >= MAX_PENDING_BYTES {
            flush(&mut output, &mut pending)?;
        }
        last_reply = pending.len();
        let request = if is_too_long { Err(Error::LongLine(max_len)) } else { reader.read(line) };
        let describe = |line, error| tally.describe::<O>(line, &error);
        batch::write_reply(&mut pending, number, line, request, describe);
        pending.push(b'\n');
        tally.requests += 1;
    }
    flush(&mut output, &mut pending)?;
    if tally.requests == 0 {
        return Err(refuse::<O>(&Error::EmptyBatch));
    }
    tally.finish()
}

fn flush(output: &mut Output, pending: &mut Vec<u8>) -> Result<(), Stop> {
    output.print(pending, 0)?;
    pending.clear();
    Ok(())
}

/// Answers a batch that is held in memory, as the server does.
fn answer_whole<O: Operation>(reader: Reader<O>, body: Vec<u8>) -> Result<(), Stop> {
    let (mut batch, estimate) = Batch::new(reader, body).map_err(|error| refuse::<O>(&error))?;
    let mut output = Output::new(estimate.requests as u64);
    let mut tally = Tally { requests: estimate.requests, ..Tally::default() };
    while !batch.is_done() {
        let mut answered = 0;
        let slice =
            batch.answer_slice(|_| answered += 1, |line, error| tally.describe::<O>(line, &error));
        output.print(&slice, answered)?;
    }
    tally.finish()
}

/// Ends the run for an `error` that concerns the whole batch.
fn refuse<O: Operation>(error: &Error) -> Stop {
    Stop::Failed(advice::for_input::<O>(error, true))
}

/// Counts the requests of a batch, and those that failed.
#[derive(Default)]
struct Tally {
    requests: usize,
    failures: usize,
    first_failure: Option<String>,
}

/// The `error` field of a reply, without the fields that only HTTP has.
#[derive(Serialize)]
struct ErrorField {
    detail: String,
    code: &'static str,
    #[serde(flatten)]
    location: Location,
}

impl Tally {
    /// Counts the failure of the request on `line`, and describes it for the reply.
    fn describe<O: Operation>(&mut self, line: usize, error: &Error) -> ErrorField {
        let detail = advice::for_input::<O>(error, true);
        self.failures += 1;
        self.first_failure.get_or_insert_with(|| format!("line {line}: {detail}"));
        ErrorField { detail, code: error.code(), location: error.location() }
    }

    fn finish(self) -> Result<(), Stop> {
        let Self { requests, failures, first_failure: Some(first) } = self else { return Ok(()) };
        Err(format!("{failures} of {requests} requests failed, the first on {first}").into())
    }
}
