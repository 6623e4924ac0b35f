//! Text to a grid, and text to moves. It knows no route, header, flag or request.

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

pub use error::ReadError;
#[cfg(feature = "server")]
pub(crate) use error::{Fault, Place, Remedy, excerpt};
