//! The readers, through the library.

#[path = "../support/mod.rs"]
mod support;

mod forms;
mod requests;
