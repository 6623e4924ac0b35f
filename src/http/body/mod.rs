//! The body of a request: its upload, its buffer, and the gzip or form around it.

pub(super) mod buffer;
pub(super) mod form;
pub(super) mod intake;
pub(super) mod upload;
