//! The queues for blocking work. This is the only caller of `spawn_blocking`.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::time::timeout;
use tracing::{Span, trace_span};

use super::{Gauge, JobError, Lane};

/// A small job is shorter than the hand-over of a permit, so it needs plenty.
const SMALL_JOBS_PER_WORKER: usize = 16;

pub(crate) struct Workers {
    queues: [Queue; 2],
    queue_timeout: Duration,
}

/// The jobs of one lane. Waiters are served in turn, and one that is dropped leaves the queue.
struct Queue {
    max_jobs: usize,
    permits: Arc<Semaphore>,
    waiting: Gauge,
}

impl Workers {
    pub fn new(workers: usize, queue_timeout: Duration) -> Self {
        let queues = [workers * SMALL_JOBS_PER_WORKER, workers].map(|max_jobs| Queue {
            max_jobs,
            permits: Arc::new(Semaphore::new(max_jobs)),
            waiting: Gauge::default(),
        });
        Self { queues, queue_timeout }
    }

    /// The blocking threads that the runtime needs: one for each large job, and as
    /// many again for the small ones. More would only cost context switches.
    pub fn threads(&self) -> usize {
        2 * self.queues[Lane::Large as usize].max_jobs
    }

    pub fn running(&self, lane: Lane) -> usize {
        let queue = &self.queues[lane as usize];
        queue.max_jobs - queue.permits.available_permits()
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        self.queues[lane as usize].waiting.get()
    }

    /// Runs `job` on a blocking thread, if a worker comes free in time.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        self.queues[lane as usize].run(self.queue_timeout, job).await
    }

    /// Runs a large job however long it must wait, as for a reply that has begun and
    /// can no longer be refused.
    pub async fn run_in_turn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        self.queues[Lane::Large as usize].run(Duration::MAX, job).await
    }
}

impl Queue {
    /// The spans `wait` and `work` are children of the current one. They have the lowest level,
    /// so that they cost nothing unless they are exported.
    async fn run<T: Send + 'static>(
        &self,
        max_wait: Duration,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        let (request, wait) = (Span::current(), trace_span!("wait"));
        let waiting = self.waiting.enter();
        let permit = timeout(max_wait, self.permits.clone().acquire_owned()).await;
        let permit = permit.map_err(|_| JobError::NoWorker)?.expect("nothing closes the semaphore");
        drop(waiting);

        let job = tokio::task::spawn_blocking(move || {
            // The job owns the permit, because it runs on if its client hangs up.
            let _permit = permit;
            drop(wait);
            request.in_scope(|| trace_span!("work").in_scope(job))
        });
        job.await.map_err(|panic| JobError::Panicked(panic.to_string()))
    }
}
