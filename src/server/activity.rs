//! What is happening on one connection, so that a shutdown knows whether to wait for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::time::sleep;

/// A client is silent if it sends fewer than [`MIN_BYTES`] in this time.
const SILENCE: Duration = Duration::from_secs(1);
/// More than a head that trickles in, and less than a real upload.
const MIN_BYTES: usize = 1 << 10;

#[derive(Default)]
pub(super) struct Activity {
    /// The number of live [`Busy`] guards.
    busy: AtomicUsize,
    received_bytes: AtomicUsize,
}

/// A guard that says that the client is still owed a reply, or the rest of one.
pub(super) struct Busy(Arc<Activity>);

impl Activity {
    pub fn busy(self: &Arc<Self>) -> Busy {
        self.busy.fetch_add(1, Relaxed);
        Busy(self.clone())
    }

    pub fn count_received(&self, bytes: usize) {
        self.received_bytes.fetch_add(bytes, Relaxed);
    }

    /// Waits until the client is silent and is owed nothing. A refused client that is still
    /// sending its body is left alone, because closing would reset the connection before it
    /// has read the refusal.
    pub async fn until_idle(&self) {
        loop {
            self.received_bytes.store(0, Relaxed);
            sleep(SILENCE).await;
            if self.busy.load(Relaxed) == 0 && self.received_bytes.load(Relaxed) < MIN_BYTES {
                return;
            }
        }
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}
