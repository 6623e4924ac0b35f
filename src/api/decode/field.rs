//! The names that a request may use. Each stands in one entry with the code that
//! stores its value, so no name can be known and not handled.

use super::value::Value;
use crate::read::ReadError;

/// One field of the operation `O`.
pub(crate) struct Field<O> {
    pub name: &'static str,
    pub kind: Kind,
    /// What it means, for `--help`.
    pub help: &'static str,
    pub(in crate::api) set: fn(&mut O, Value<'_>) -> Result<(), ReadError>,
}

/// What sort of value a field takes. The text names the value in `--help`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// True or false.
    Switch,
    /// Any other short value.
    Setting(&'static str),
    /// Text that may be long, and so has no place in a query string.
    Content(&'static str),
}

/// Where an option stands that is given as text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Query,
    /// A form, or the flags of a command.
    Form,
}
