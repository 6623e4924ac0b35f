//! What all requests share.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::http::HeaderValue;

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
        for problem in [Problem::NoMemory, Problem::NoWorker, Problem::Internal(String::new())] {
            metrics.refusals(problem.reason());
        }
        Ok(Self { config, admission: Arc::new(admission), metrics, shutting_down: false.into() })
    }

    pub fn begin_shutdown(&self) {
        self.shutting_down.store(true, Relaxed);
    }

    /// Whether a client may keep its connection. Not during shutdown, so that it
    /// moves to another replica in time. And not in the last eighth of the places,
    /// so that idle connections cannot lock out the probes.
    pub fn keeps_connections(&self) -> bool {
        let most = self.config.max_connections;
        !self.is_shutting_down()
            && self.metrics.connections.get() as usize <= most - most.div_ceil(8)
    }

    /// Counts a problem, and logs what the reply keeps quiet about.
    pub(super) fn note(&self, problem: &Problem, request_id: &HeaderValue) {
        self.metrics.refusals(problem.reason()).inc();
        if let Problem::Internal(cause) = problem {
            tracing::error!(request_id = request_id.to_str().ok(), cause, "request failed");
        }
    }

    pub fn is_shutting_down(&self) -> bool {
        self.shutting_down.load(Relaxed)
    }
}
