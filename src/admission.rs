//! Who may hold memory and a worker. This is the only caller of `spawn_blocking`.
//!
//! Memory is never waited for, because waiting while holding some is a deadlock:
//! a request that finds no room lets go of all it has. Only a worker is waited for.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// Small requests have their own memory and workers, so large ones cannot starve them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lane {
    Small,
    Large,
}

impl Lane {
    /// The largest body in the small lane.
    pub const SMALL_BODY: usize = 128 << 10;
    /// The small lane has one part in this many of the memory.
    const PARTS: usize = 16;
    /// A small job is shorter than the hand-over of a permit, so it needs plenty.
    const SMALL_JOBS_PER_WORKER: usize = 16;
}

/// Why a job gave no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum JobError {
    NoMemory,
    NoWorker,
    Panicked(String),
}

/// What one lane is doing now.
pub(crate) struct Load {
    pub bytes: usize,
    pub running: usize,
    pub waiting: usize,
}

pub(crate) struct Admission {
    lanes: [Share; 2],
    queue_timeout: Duration,
}

struct Share {
    max_bytes: usize,
    bytes: AtomicUsize,
    max_jobs: usize,
    workers: Arc<Semaphore>,
    waiting: AtomicUsize,
}

impl Share {
    fn new(max_bytes: usize, max_jobs: usize) -> Self {
        let workers = Arc::new(Semaphore::new(max_jobs));
        Self { max_bytes, bytes: 0.into(), max_jobs, workers, waiting: 0.into() }
    }

    /// Takes `bytes` if at least `spare` more are left.
    fn take(&self, bytes: usize, spare: usize) -> bool {
        let add = |held: usize| (held + bytes + spare <= self.max_bytes).then_some(held + bytes);
        self.bytes.fetch_update(Relaxed, Relaxed, add).is_ok()
    }

    fn give_back(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Relaxed);
    }

    /// Waiters are served in turn, and one that is dropped leaves the queue.
    async fn worker(&self) -> OwnedSemaphorePermit {
        struct Waiting<'a>(&'a AtomicUsize);
        impl Drop for Waiting<'_> {
            fn drop(&mut self) {
                self.0.fetch_sub(1, Relaxed);
            }
        }
        self.waiting.fetch_add(1, Relaxed);
        let _waiting = Waiting(&self.waiting);
        self.workers.clone().acquire_owned().await.expect("nothing closes the semaphore")
    }
}

impl Admission {
    pub fn new(max_bytes: usize, workers: usize, queue_timeout: Duration) -> Self {
        let small = Share::new(max_bytes / Lane::PARTS, workers * Lane::SMALL_JOBS_PER_WORKER);
        let large = Share::new(max_bytes - small.max_bytes, workers);
        Self { lanes: [small, large], queue_timeout }
    }

    /// The least `max_bytes` that has room for one large request of this size.
    pub fn memory_to_fit(request: usize) -> usize {
        request + request.div_ceil(Lane::PARTS - 1)
    }

    /// The most jobs that can run at once.
    pub fn max_jobs(&self) -> usize {
        self.lanes.iter().map(|share| share.max_jobs).sum()
    }

    fn share(&self, lane: Lane) -> &Share {
        &self.lanes[lane as usize]
    }

    pub fn load(&self, lane: Lane) -> Load {
        let share = self.share(lane);
        Load {
            bytes: share.bytes.load(Relaxed),
            running: share.max_jobs - share.workers.available_permits(),
            waiting: share.waiting.load(Relaxed),
        }
    }

    /// An account for one request, with nothing on it yet.
    pub fn open_charge(self: &Arc<Self>, lane: Lane) -> Charge {
        Charge { admission: self.clone(), lane, bytes: 0 }
    }

    /// Runs `job` on a blocking thread, if a worker comes free in time.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        let worker = tokio::time::timeout(self.queue_timeout, self.share(lane).worker());
        run_on(worker.await.map_err(|_| JobError::NoWorker)?, job).await
    }

    /// Runs a further job of a large request whose reply has begun, which it is
    /// too late to refuse.
    pub async fn run_in_turn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JobError> {
        run_on(self.share(Lane::Large).worker().await, job).await
    }
}

/// The job owns the permit, because it runs on if its client hangs up.
async fn run_on<T: Send + 'static>(
    worker: OwnedSemaphorePermit,
    job: impl FnOnce() -> T + Send + 'static,
) -> Result<T, JobError> {
    let job = tokio::task::spawn_blocking(move || {
        let _worker = worker;
        job()
    });
    job.await.map_err(|panic| JobError::Panicked(panic.to_string()))
}

/// The memory that one request holds. Dropping it gives all of it back.
pub(crate) struct Charge {
    admission: Arc<Admission>,
    lane: Lane,
    bytes: usize,
}

impl Charge {
    /// Makes the charge `bytes` in all, up or down.
    pub fn hold(&mut self, bytes: usize) -> Result<(), JobError> {
        self.hold_towards(bytes, bytes)
    }

    /// The same, but only if there is room to go on to `goal`. So in a flood the
    /// newcomers are refused, and the uploads that are nearly done can finish.
    pub fn hold_towards(&mut self, bytes: usize, goal: usize) -> Result<(), JobError> {
        let share = self.admission.share(self.lane);
        let spare = goal.saturating_sub(bytes);
        if bytes + spare > self.bytes && !share.take(bytes.saturating_sub(self.bytes), spare) {
            // A small request may borrow from the large lane, but never the reverse.
            return match self.lane {
                Lane::Small => self.move_to_large().and_then(|()| self.hold_towards(bytes, goal)),
                Lane::Large => Err(JobError::NoMemory),
            };
        }
        share.give_back(self.bytes.saturating_sub(bytes));
        self.bytes = bytes;
        Ok(())
    }

    /// Takes the charge off the small lane.
    pub fn move_to_large(&mut self) -> Result<(), JobError> {
        if self.lane == Lane::Small {
            if !self.admission.share(Lane::Large).take(self.bytes, 0) {
                return Err(JobError::NoMemory);
            }
            self.admission.share(Lane::Small).give_back(self.bytes);
            self.lane = Lane::Large;
        }
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.admission.share(self.lane).give_back(self.bytes);
    }
}
