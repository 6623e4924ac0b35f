//! The signals that ask the server to stop.
//!
//! SIGHUP is left alone, because a handler for it would undo `nohup`.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, ctrl_c};

#[cfg(unix)]
pub(super) struct Signals {
    interrupt: Signal,
    terminate: Signal,
}

#[cfg(unix)]
impl Signals {
    /// Installs the handlers now, because PID 1 ignores a signal that has no handler.
    pub fn watch() -> io::Result<Self> {
        let interrupt = signal(SignalKind::interrupt())?;
        Ok(Self { interrupt, terminate: signal(SignalKind::terminate())? })
    }

    /// Waits for Ctrl-C or SIGTERM.
    pub async fn stop(&mut self) {
        tokio::select! {
            _ = self.interrupt.recv() => {}
            _ = self.terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
pub(super) struct Signals {
    interrupt: CtrlC,
}

#[cfg(windows)]
impl Signals {
    pub fn watch() -> io::Result<Self> {
        Ok(Self { interrupt: ctrl_c()? })
    }

    pub async fn stop(&mut self) {
        self.interrupt().await;
    }
}

impl Signals {
    /// Waits for Ctrl-C.
    pub async fn interrupt(&mut self) {
        self.interrupt.recv().await;
    }
}
