//! The budget of `--max-inflight`. A request is charged before it allocates.
//!
//! To wait while holding memory could deadlock, so two rules say who may. Uploads
//! leave a quarter of their lane free, and one waits only while it holds next to
//! nothing. A job waits only for what fits in that quarter, which running jobs and
//! sent replies give back. Anyone else who finds no room is refused at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::{Gauge, JobError, Lane};

/// The small lane has one part in this many.
const PARTS: usize = 16;

pub(crate) struct Memory {
    shares: [Share; 2],
    /// The most that one request is charged.
    max_reservation: usize,
    /// How often a request has found no room in either lane.
    shortages: AtomicUsize,
    queue_timeout: Duration,
}

/// The memory of one lane.
#[derive(Default)]
struct Share {
    max: usize,
    held: AtomicUsize,
    freed: Notify,
    waiting: Gauge,
}

/// How many bytes a request must hold in all, and what for.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    Job(usize),
    /// It gets `bytes` only if there is room to go on to `goal`. So of the uploads
    /// that have only begun, one can always go on.
    Upload {
        bytes: usize,
        goal: usize,
    },
}

impl Memory {
    /// `largest_request` is the most memory that any one request touches.
    pub fn new(max: usize, largest_request: usize, queue_timeout: Duration) -> Self {
        let shares = [max / PARTS, max - max / PARTS].map(|max| Share { max, ..Share::default() });
        // A bound also counts capacity that is never touched, so that of an extreme request
        // may pass the whole budget. It is charged enough to run nearly alone instead.
        let max_reservation = largest_request.max(shares[Lane::Large as usize].max / 8 * 7);
        Self { shares, max_reservation, shortages: 0.into(), queue_timeout }
    }

    /// The least budget that has room for one large request of this size.
    pub fn to_fit(request: usize) -> usize {
        request + request.div_ceil(PARTS - 1)
    }

    pub fn held(&self, lane: Lane) -> usize {
        self.share(lane).held.load(Relaxed)
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        self.share(lane).waiting.get()
    }

    /// An account for one request, with nothing on it yet.
    pub fn reservation(self: &Arc<Self>, lane: Lane) -> Reservation {
        Reservation { memory: self.clone(), lane, bytes: 0, wait_left: self.queue_timeout }
    }

    fn share(&self, lane: Lane) -> &Share {
        &self.shares[lane as usize]
    }
}

impl Share {
    fn kept_for_jobs(&self) -> usize {
        self.max / 4
    }

    /// Takes `bytes` if at least `spare` more are left.
    fn take(&self, bytes: usize, spare: usize) -> bool {
        let add = |held: usize| (held + bytes + spare <= self.max).then_some(held + bytes);
        self.held.fetch_update(Relaxed, Relaxed, add).is_ok()
    }

    fn give_back(&self, bytes: usize) {
        if bytes > 0 {
            self.held.fetch_sub(bytes, Relaxed);
            self.freed.notify_waiters();
        }
    }
}

/// The memory that one request holds. Dropping it gives all of it back.
pub(crate) struct Reservation {
    memory: Arc<Memory>,
    lane: Lane,
    bytes: usize,
    /// All the waits of a request share one `--queue-timeout`.
    wait_left: Duration,
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Makes the charge what `need` says, up or down, if there is room now. A small
    /// request may borrow from the large lane, but never the reverse.
    pub fn try_resize(&mut self, need: Need) -> Result<(), JobError> {
        if self.lane == Lane::Small && self.take(Lane::Small, need) {
            return Ok(());
        }
        self.try_resize_large(need)
    }

    /// The same, but in the large lane whatever it has been in.
    pub fn try_resize_large(&mut self, need: Need) -> Result<(), JobError> {
        if self.take(Lane::Large, need) {
            return Ok(());
        }
        self.memory.shortages.fetch_add(1, Relaxed);
        Err(JobError::NoMemory)
    }

    fn take(&mut self, lane: Lane, need: Need) -> bool {
        let share = self.memory.share(lane);
        let (bytes, goal) = match need {
            Need::Job(bytes) => (bytes, bytes),
            Need::Upload { bytes, goal } => (bytes, bytes.max(goal) + share.kept_for_jobs()),
        };
        let most = self.memory.max_reservation;
        let (bytes, goal) = (bytes.min(most), goal.min(most));

        let held = if lane == self.lane { self.bytes } else { 0 };
        if bytes > held && !share.take(bytes - held, goal - bytes) {
            return false;
        }
        self.memory.share(self.lane).give_back(self.bytes - held.min(bytes));
        (self.lane, self.bytes) = (lane, bytes);
        true
    }

    /// Waits for room in `lane`, where the rules above allow it.
    pub async fn resize(&mut self, lane: Lane, need: Need) -> Result<(), JobError> {
        let try_resize =
            if lane == Lane::Large { Self::try_resize_large } else { Self::try_resize };
        if try_resize(self, need).is_ok() {
            return Ok(());
        }
        let memory = self.memory.clone();
        let most = self.bytes + memory.share(Lane::Large).kept_for_jobs();
        if matches!(need, Need::Job(bytes) if bytes > most && self.bytes > Lane::MAX_SMALL_BODY) {
            return Err(JobError::NoMemory);
        }

        let share = memory.share(if lane == Lane::Large { lane } else { self.lane });
        let (_waiting, deadline) = (share.waiting.enter(), Instant::now() + self.wait_left);
        let held = loop {
            // This comes before the try, so that no release between the two is missed.
            let freed = share.freed.notified();
            let held = try_resize(self, need);
            if held.is_ok() || timeout_at(deadline, freed).await.is_err() {
                break held;
            }
        };
        self.wait_left = deadline.saturating_duration_since(Instant::now());
        held
    }

    /// A mark for [`Reservation::others_starved_since`].
    pub fn shortages(&self) -> usize {
        self.memory.shortages.load(Relaxed)
    }

    /// Whether other requests have lacked memory since the mark, or still do.
    pub fn others_starved_since(&self, mark: usize) -> bool {
        // A large request cannot use the small lane's memory.
        let could_help = self.lane == Lane::Large || self.memory.waiting(Lane::Small) > 0;
        could_help && (self.shortages() != mark || self.memory.waiting(self.lane) > 0)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.share(self.lane).give_back(self.bytes);
    }
}
