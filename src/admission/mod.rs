//! Admission control: which requests may hold memory and a worker, and which must wait.

mod gauge;
mod memory;
mod workers;

use strum::{IntoStaticStr, VariantArray};

pub(crate) use gauge::Gauge;
pub(crate) use memory::{Memory, Need, Reservation};
pub(crate) use workers::Workers;

/// The bytes a second that a client must keep up, sending or reading, to be sure of
/// keeping the memory that it holds.
pub(crate) const MIN_RATE: usize = 64 << 10;

/// A class of requests. Small ones have their own memory and workers, so that large ones
/// cannot starve them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Lane {
    Small,
    Large,
}

impl Lane {
    /// The largest body in the small lane.
    pub const MAX_SMALL_BODY: usize = 128 << 10;
}

/// Why a request got no further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum JobError {
    #[error("other requests hold the memory that --max-inflight allows; try again shortly")]
    NoMemory,
    #[error("no worker came free within --queue-timeout; try again shortly")]
    NoWorker,
    /// The cause is for the log alone.
    #[error("the service has a bug; its log has more under this request id")]
    Panicked(String),
}
