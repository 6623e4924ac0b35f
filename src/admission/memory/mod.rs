//! The budget of `--max-inflight`, split into pools. A request reserves memory before it
//! allocates.
//!
//! Each lane has a pool. A small request may use the large lane's too, but never the reverse.
//! A third pool, the *fallback*, is for a request of either lane that needs little and finds
//! no other room, as when slow readers of large replies hold all the rest.
//!
//! To wait while holding memory could deadlock or lock others out, so there are rules:
//!
//! 1. Uploads leave a quarter of each pool free, and one waits only while it holds little.
//! 2. A job that holds much waits only for what fits in that quarter, which running jobs and
//!    sent replies give back.
//! 3. Replies, and requests that wait for more than the fallback gives, leave half of it free.
//!    Such a request waits in the large pool instead, if an eighth of that stays free.
//! 4. A streamed reply, which a slow reader may hold for hours, never stays in the fallback.
//!
//! A request that may not wait is refused at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{Instant, timeout_at};

use super::{Gauge, JobError, Lane};

/// The small lane has one part in this many of the budget.
const PARTS: usize = 16;
/// The size of the fallback, if the budget can spare that much.
const FALLBACK_BYTES: usize = 8 << 20;
/// The most that one request may hold in the fallback.
const MAX_IN_FALLBACK: usize = FALLBACK_BYTES / 4;

pub(crate) struct Memory {
    pools: [Pool; 3],
    waiters: [Waiters; 2],
    /// The most that one request reserves, whatever it asks for.
    max_reservation: usize,
    /// How often a request has found no room in any pool.
    shortages: AtomicUsize,
    queue_timeout: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PoolId {
    Small,
    Large,
    Fallback,
}

struct Pool {
    max: usize,
    held: AtomicUsize,
}

/// The requests of one lane that wait for memory.
#[derive(Default)]
struct Waiters {
    count: Gauge,
    freed: Notify,
}

/// How many bytes a request must hold in all, and what for.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    /// An upload gets `bytes` only if there is room to go on to `goal`. So of the uploads
    /// that have only begun, one can always finish.
    Upload {
        bytes: usize,
        goal: usize,
    },
    Job(usize),
    /// A reply is held for as long as its client takes to read it.
    Reply(usize),
    /// A reply that is made as it is sent, and so may be of any length.
    Stream(usize),
}

impl Need {
    /// The bytes to hold now, and those to hold in the end.
    fn bytes_and_goal(self) -> (usize, usize) {
        match self {
            Self::Upload { bytes, goal } => (bytes, goal.max(bytes)),
            Self::Job(bytes) | Self::Reply(bytes) | Self::Stream(bytes) => (bytes, bytes),
        }
    }
}

impl Memory {
    /// `largest_request` is the most memory that any one request touches, and `max` must be at
    /// least [`Memory::to_fit`] that.
    pub fn new(max: usize, largest_request: usize, queue_timeout: Duration) -> Self {
        let small = max / PARTS;
        let fallback = FALLBACK_BYTES.min(max / 4).min(max - small - largest_request);
        let large = max - small - fallback;
        Self {
            pools: [small, large, fallback].map(|max| Pool { max, held: 0.into() }),
            waiters: Default::default(),
            // A bound also counts capacity that is never touched, so that of an extreme request
            // may pass the whole budget. It reserves enough to run nearly alone instead.
            max_reservation: largest_request.max(large / 8 * 7),
            shortages: 0.into(),
            queue_timeout,
        }
    }

    /// The least budget that has room for one large request of this size.
    pub fn to_fit(request: usize) -> usize {
        request + request.div_ceil(PARTS - 1)
    }

    /// The bytes reserved in a lane's pool. The fallback counts as the large lane's.
    pub fn held(&self, lane: Lane) -> usize {
        let held = |id| self.pool(id).held.load(Relaxed);
        match lane {
            Lane::Small => held(PoolId::Small),
            Lane::Large => held(PoolId::Large) + held(PoolId::Fallback),
        }
    }

    pub fn waiting(&self, lane: Lane) -> usize {
        self.waiters[lane as usize].count.get()
    }

    /// An empty reservation for one request.
    pub fn reservation(self: &Arc<Self>, lane: Lane) -> Reservation {
        let (memory, wait_left) = (self.clone(), self.queue_timeout);
        Reservation { memory, lane, pool: PoolId::Small, bytes: 0, wait_left }
    }

    fn pool(&self, id: PoolId) -> &Pool {
        &self.pools[id as usize]
    }

    fn give_back(&self, id: PoolId, bytes: usize) {
        if bytes > 0 {
            self.pool(id).held.fetch_sub(bytes, Relaxed);
            self.waiters[Lane::Small as usize].freed.notify_waiters();
            if id != PoolId::Small {
                self.waiters[Lane::Large as usize].freed.notify_waiters();
            }
        }
    }
}

impl Pool {
    fn kept_for_jobs(&self) -> usize {
        self.max / 4
    }

    /// Takes `bytes` if at least `spare` more are left.
    fn take(&self, bytes: usize, spare: usize) -> bool {
        let add = |held: usize| (held + bytes + spare <= self.max).then_some(held + bytes);
        self.held.fetch_update(Relaxed, Relaxed, add).is_ok()
    }
}

/// The memory that one request holds. Dropping it gives all of it back.
pub(crate) struct Reservation {
    memory: Arc<Memory>,
    /// The request's lane, which decides the pools that it may use from now on.
    pub lane: Lane,
    /// The pool that `bytes` come from.
    pool: PoolId,
    bytes: usize,
    /// All the waits of a request share one `--queue-timeout`.
    wait_left: Duration,
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Grows or shrinks the reservation to `need`, if a pool has room now.
    pub fn try_resize(&mut self, need: Need) -> Result<(), JobError> {
        let is_held = self.lane == Lane::Small && self.take(PoolId::Small, need)
            || self.take(PoolId::Large, need)
            || fits_fallback(need) && self.take(PoolId::Fallback, need);
        if !is_held {
            self.memory.shortages.fetch_add(1, Relaxed);
            return Err(JobError::NoMemory);
        }
        Ok(())
    }

    /// Grows or shrinks the reservation to `need`, and waits for room where the rules allow it.
    pub async fn resize(&mut self, need: Need) -> Result<(), JobError> {
        let at_once = self.try_resize(need);
        if at_once.is_ok() {
            return at_once;
        }
        if self.pool == PoolId::Fallback && !fits_fallback(need) {
            self.try_leave_fallback();
        }
        if !self.may_wait_for(need) {
            return at_once;
        }
        let memory = self.memory.clone();
        let waiters = &memory.waiters[self.lane as usize];
        let (_waiting, deadline) = (waiters.count.enter(), Instant::now() + self.wait_left);
        let result = loop {
            // This comes before the try, so that no release between the two is missed.
            let freed = waiters.freed.notified();
            let result = self.try_resize(need);
            if result.is_ok() || timeout_at(deadline, freed).await.is_err() {
                break result;
            }
        };
        self.wait_left = deadline.saturating_duration_since(Instant::now());
        result
    }

    /// Moves what is held to the large pool, if that leaves jobs half of their quarter.
    fn try_leave_fallback(&mut self) {
        let large = self.memory.pool(PoolId::Large);
        if large.take(self.bytes, large.kept_for_jobs() / 2) {
            self.memory.give_back(PoolId::Fallback, self.bytes);
            self.pool = PoolId::Large;
        }
    }

    fn may_wait_for(&self, need: Need) -> bool {
        let [_, large, fallback] = &self.memory.pools;
        let is_in_the_way = self.pool == PoolId::Fallback
            && !fits_fallback(need)
            && fallback.held.load(Relaxed) > fallback.max / 2;
        match need {
            _ if is_in_the_way => false,
            Need::Upload { .. } => true,
            Need::Job(bytes) => {
                self.bytes <= Lane::MAX_SMALL_BODY || bytes <= self.bytes + large.kept_for_jobs()
            }
            Need::Reply(_) | Need::Stream(_) => false,
        }
    }

    /// Moves the reservation to the pool `id` at its new size, if there is room.
    fn take(&mut self, id: PoolId, need: Need) -> bool {
        let (pool, max) = (self.memory.pool(id), self.memory.max_reservation);
        let (bytes, goal) = need.bytes_and_goal();
        let (bytes, held) = (bytes.min(max), if id == self.pool { self.bytes } else { 0 });
        let has_room = match need {
            Need::Reply(_) if id == PoolId::Fallback => {
                pool.held.load(Relaxed) - held + bytes <= pool.max / 2
                    && pool.take(bytes.saturating_sub(held), 0)
            }
            _ if bytes <= held => true,
            Need::Upload { .. } => {
                pool.take(bytes - held, (goal + pool.kept_for_jobs()).min(max) - bytes)
            }
            _ => pool.take(bytes - held, 0),
        };
        if has_room {
            self.memory.give_back(self.pool, self.bytes - held.min(bytes));
            (self.pool, self.bytes) = (id, bytes);
        }
        has_room
    }

    /// A mark for [`Reservation::others_starved_since`].
    pub fn shortages(&self) -> usize {
        self.memory.shortages.load(Relaxed)
    }

    /// Whether requests that could use this memory have lacked some since the mark, or still do.
    pub fn others_starved_since(&self, mark: usize) -> bool {
        let is_waiting = |lane| self.memory.waiting(lane) > 0;
        is_waiting(Lane::Small)
            || self.pool != PoolId::Small && (is_waiting(Lane::Large) || self.shortages() != mark)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.memory.give_back(self.pool, self.bytes);
    }
}

fn fits_fallback(need: Need) -> bool {
    !matches!(need, Need::Stream(_)) && need.bytes_and_goal().1 <= MAX_IN_FALLBACK
}

#[cfg(test)]
mod tests;
