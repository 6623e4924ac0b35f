//! Logs, traces and metrics.

mod access;
mod ids;
mod log;
mod metrics;

pub(crate) use access::{Access, Work};
pub(crate) use ids::{Trace, request_id};
pub use log::{DroppedLines, Log};
pub(crate) use metrics::{Metrics, Verdict};
