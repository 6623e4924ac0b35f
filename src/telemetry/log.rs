//! The log, on standard output. A dedicated thread writes it, so if the reader stalls,
//! lines are dropped and no request is blocked.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;
use std::{env, panic, thread};

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use super::export;
use crate::config::LogFormat;

/// The most lines that wait to be written, which is a few megabytes.
const MAX_QUEUED_LINES: usize = 8192;
const MAX_FLUSH_TIME: Duration = Duration::from_millis(500);

/// Counts the lines that the log had no room for.
pub type DroppedLines = tracing_appender::non_blocking::ErrorCounter;

/// The number of lines that could not be written, as on a full disk or a closed pipe.
pub(super) static UNWRITTEN_LINES: AtomicU64 = AtomicU64::new(0);

/// Standard output, with a count of failed writes, which the log's thread would ignore.
struct Output;

impl Write for Output {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if io::stdout().write_all(line).is_err() {
            UNWRITTEN_LINES.fetch_add(1, Relaxed);
        }
        Ok(line.len())
    }

    /// Standard output flushes itself at each line's end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The running log. Dropping it writes out what is left.
pub struct Log {
    writer: Option<WorkerGuard>,
    dropped: DroppedLines,
    /// The collector's address, or why spans cannot be exported. `None` if nobody asked.
    export: Option<Result<String, String>>,
}

impl Log {
    /// Starts the log of this process, filtered by `RUST_LOG`, and the export of spans.
    pub fn start(format: Option<LogFormat>) -> Result<Self, String> {
        let directives = env::var("RUST_LOG").ok().filter(|directives| !directives.is_empty());
        let directives = directives.as_deref().unwrap_or("info");
        let filter: Targets = directives
            .parse()
            .map_err(|error| format!("invalid value {directives:?} for RUST_LOG: {error}"))?;

        // A mistyped level parses as a module's name, and must not silence the errors.
        let level = filter.default_level().unwrap_or(LevelFilter::WARN);
        let filter = filter.with_default(level);

        let (sink, writer) =
            NonBlockingBuilder::default().buffered_lines_limit(MAX_QUEUED_LINES).finish(Output);
        let dropped = sink.error_counter();
        let lines = tracing_subscriber::fmt::layer()
            .with_writer(sink)
            .with_target(false)
            .log_internal_errors(false);
        let default = if io::stdout().is_terminal() { LogFormat::Text } else { LogFormat::Json };
        let lines = match format.unwrap_or(default) {
            LogFormat::Text => lines.boxed(),
            LogFormat::Json => lines.json().flatten_event(true).with_current_span(false).boxed(),
        };
        let registry = tracing_subscriber::registry();
        let export = match export::start() {
            // `RUST_LOG` must not filter what is exported, so each layer has its own filter.
            Some(Ok((spans, collector))) => {
                // With `and_then`, the level of the last layer would limit both.
                registry.with(vec![spans.boxed(), lines.with_filter(filter).boxed()]).init();
                Some(Ok(collector))
            }
            // One filter for the whole subscriber is cheaper.
            not_started => {
                registry.with(lines).with(filter).init();
                not_started.and_then(Result::err).map(Err)
            }
        };

        // The default hook would write to a stream that may be stalled.
        panic::set_hook(Box::new(log_panic));
        Ok(Self { writer: Some(writer), dropped, export })
    }

    /// Logs whether spans are exported. A failure is only a warning, because platforms
    /// set the `OTEL_*` variables for every program that they run.
    pub fn report_export(&self) {
        match &self.export {
            Some(Ok(collector)) => tracing::info!(collector, "exporting traces"),
            Some(Err(cause)) => tracing::warn!(cause, "traces are not exported"),
            None => {}
        }
    }

    /// A live counter of the dropped lines.
    pub fn dropped_lines(&self) -> DroppedLines {
        self.dropped.clone()
    }
}

/// Logs a panic, in the span of the request that caused it.
pub(crate) fn log_panic(panic: &panic::PanicHookInfo<'_>) {
    tracing::error!(panic = panic.to_string(), "bug");
}

impl Drop for Log {
    /// Flushes on another thread and with a timeout, because dropping the guard blocks for
    /// ever if the reader has stalled.
    fn drop(&mut self) {
        let writer = self.writer.take();
        let (flushing, flushed) = mpsc::channel::<()>();
        thread::spawn(move || drop((writer, flushing)));
        let _ = flushed.recv_timeout(MAX_FLUSH_TIME);
    }
}
