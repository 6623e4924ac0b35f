//! Why some bytes make no request.

use std::fmt;

use crate::puzzle::{Cell, GridError};

/// The most characters of a client's text that a message repeats.
const ECHO: usize = 64;

/// A refusal. It displays as what is wrong, where, and what to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError {
    /// Which kind of fault it is.
    pub fault: Fault,
    /// Where it is.
    pub place: Place,
    detail: String,
}

/// The kinds of refusal that a client can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nothing, broken syntax, or no grid to be found.
    Malformed,
    /// Past a limit.
    TooLarge,
    /// A grid that is missing, ragged or too small, or has a bad cell.
    InvalidGrid,
    /// A field or parameter that is unknown, repeated or has a bad value.
    InvalidOption,
    /// The snake starts on a wall.
    StartBlocked,
}

/// Where a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In no one place.
    Nowhere,
    /// In this row of the grid.
    Row(usize),
    /// In this cell of the grid.
    Cell(Cell),
    /// In the text of the body.
    Text {
        /// Lines count from 1.
        line: usize,
        /// Characters count from 1.
        column: usize,
    },
}

impl Place {
    /// The place of the byte at `offset`. A line ends in LF, CR LF or CR.
    pub(super) fn in_text(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let (mut line, mut line_start) = (1, 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', before.as_bytes()) {
            if !text[end..].starts_with("\r\n") {
                (line, line_start) = (line + 1, end + 1);
            }
        }
        Self::Text { line, column: before[line_start..].chars().count() + 1 }
    }
}

impl DecodeError {
    pub(super) fn new(fault: Fault, detail: impl Into<String>) -> Self {
        Self { fault, place: Place::Nowhere, detail: detail.into() }
    }

    pub(super) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    /// The same refusal, with more advice.
    pub(super) fn and(self, advice: &str) -> Self {
        Self { detail: format!("{}; {advice}", self.detail), ..self }
    }

    /// A name that is not among the `known` ones. `kind` is "field" or the like.
    pub(super) fn unknown(kind: &str, name: &str, known: &[&str]) -> Self {
        let (name, known) = (echo(name), known.join(", "));
        Self::new(
            Fault::InvalidOption,
            format!("unknown {kind} `{name}`; the known ones are {known}"),
        )
    }

    /// A name that is given twice.
    pub(super) fn repeated(kind: &str, name: &str, known: &[&str]) -> Self {
        let known = known.join(", ");
        let detail = format!("repeated {kind} `{name}`; give each of {known} at most once");
        Self::new(Fault::InvalidOption, detail)
    }

    /// An option whose value is not what it `must` be.
    pub(super) fn bad_value(name: &str, must: &str, value: &str) -> Self {
        Self::new(Fault::InvalidOption, format!("`{name}` must be {must}, not `{}`", echo(value)))
    }
}

/// A client's text, cut to a length that is fit to repeat.
pub fn echo(text: &str) -> String {
    match text.chars().nth(ECHO) {
        Some(_) => text.chars().take(ECHO - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

impl From<GridError> for DecodeError {
    fn from(error: GridError) -> Self {
        const LIMIT: &str = "; that is the limit set by --max-side";
        let (fault, place, advice) = match error {
            GridError::Ragged { row, .. } => {
                (Fault::InvalidGrid, Place::Row(row), "; all rows must be equally long")
            }
            GridError::BadCell { cell, .. } => (Fault::InvalidGrid, Place::Cell(cell), ""),
            GridError::TooSmall { .. } => (Fault::InvalidGrid, Place::Nowhere, ""),
            GridError::TooTall { limit } => (Fault::TooLarge, Place::Row(limit), LIMIT),
            GridError::TooWide { row, .. } => (Fault::TooLarge, Place::Row(row), LIMIT),
        };
        Self::new(fault, format!("{error}{advice}")).at(place)
    }
}

impl fmt::Display for DecodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)?;
        match self.place {
            Place::Text { line, column } => write!(f, " (line {line}, column {column})"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for DecodeError {}
