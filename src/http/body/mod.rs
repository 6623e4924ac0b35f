//! The body of a request: its upload, and the gzip or form around it.

pub(super) mod form;
pub(super) mod intake;
pub(super) mod upload;
