//! What all requests share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::memory;
use super::problem::Problem;
use crate::admission::Admission;
use crate::config::Config;
use crate::telemetry::{DroppedLines, Metrics};

pub(crate) struct App {
    pub config: Config,
    pub admission: Arc<Admission>,
    pub metrics: Metrics,
    shutting_down: AtomicBool,
}

impl App {
    /// Refuses settings under which a request within the limits could never be served.
    pub fn new(config: Config, dropped_lines: DroppedLines) -> Result<Self, String> {
        let least = Admission::memory_to_fit(memory::largest_request(config.limits()));
        if config.max_inflight < least {
            return Err(format!(
                "--max-inflight must fit one largest request: raise it to {}MiB, or lower --max-body",
                least.div_ceil(1 << 20)
            ));
        }
        let admission = Admission::new(config.max_inflight, config.workers, config.queue_timeout);
        let metrics = Metrics::new(dropped_lines);
        // An alert on a rate misses the first events of a counter that starts above 0.
        for problem in [Problem::NoMemory, Problem::NoWorker, Problem::Internal] {
            metrics.refusals(problem.reason());
        }
        Ok(Self { config, admission: Arc::new(admission), metrics, shutting_down: false.into() })
    }

    pub fn begin_shutdown(&self) {
        self.shutting_down.store(true, Relaxed);
    }

    pub fn is_shutting_down(&self) -> bool {
        self.shutting_down.load(Relaxed)
    }
}
