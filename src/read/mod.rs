//! Readers of what people write: a [`grid`] in any form, and [`moves`] or a model's answer.
//!
//! The server also uses `text`, which decodes bytes, and `regular`, a fast path that finds
//! evenly written rows in a body, even inside a JSON request. Nothing here knows of routes,
//! headers or flags. Where advice depends on those, an error leaves its wording to the caller.

pub(crate) mod cell;
pub(crate) mod error;
pub(crate) mod grid;
pub(crate) mod marks;
pub(crate) mod moves;
#[cfg(feature = "server")]
pub(crate) mod regular;
pub(crate) mod scan;
#[cfg(feature = "server")]
pub(crate) mod text;

#[cfg(feature = "server")]
pub(crate) use error::{Fault, Remedy, excerpt};
pub use error::{Place, ReadError, ReadErrorKind};
