//! The two handlers that carry a request to its operation, and the reply back.

mod batch;
mod single;

pub(super) use batch::batch;
pub(super) use single::one;
