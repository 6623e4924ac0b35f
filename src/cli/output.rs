//! Replies on standard output, and complaints and progress on standard error.

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish};

/// A run shows no progress bar until it has taken this long.
const BAR_DELAY: Duration = Duration::from_secs(1);

/// Writes one line to standard error. Quoted input cannot command the terminal.
pub(super) fn complain(message: &str) {
    let line: String =
        message.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "snakepath: {line}");
}

pub(super) struct Output {
    bar: ProgressBar,
    /// When the bar is to appear, unless it has.
    bar_due: Option<Instant>,
    /// Whether the replies go to a terminal, and so must make way for the bar.
    shares_screen: bool,
}

impl Output {
    /// For a run of this many replies.
    pub fn new(replies: u64) -> Self {
        let bar = ProgressBar::with_draw_target(Some(replies), ProgressDrawTarget::hidden());
        Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            bar_due: Some(Instant::now() + BAR_DELAY),
            shares_screen: io::IsTerminal::is_terminal(&io::stdout()),
        }
    }

    /// Writes some replies. It breaks if the reader has closed the pipe, as `head` does.
    pub fn write(&mut self, bytes: &[u8], replies: u64) -> Result<ControlFlow<()>, String> {
        let write = || io::stdout().write_all(bytes).and_then(|()| io::stdout().flush());
        match if self.shares_screen { self.bar.suspend(write) } else { write() } {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                return Ok(ControlFlow::Break(()));
            }
            Err(error) => return Err(format!("cannot write the reply: {error}")),
        }
        if self.bar_due.take_if(|due| *due <= Instant::now()).is_some() {
            // This target draws nothing unless standard error is a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(replies);
        Ok(ControlFlow::Continue(()))
    }
}
