//! The operations, each in a file of its own.

mod generate;
mod parse;
mod poses;
mod repair;
mod solve;
mod verify;

pub(crate) use generate::Generate;
pub(crate) use parse::Parse;
pub(crate) use repair::Repair;
pub(crate) use solve::Solve;
pub(crate) use verify::Verify;
