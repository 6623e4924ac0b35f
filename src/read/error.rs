//! Why some input cannot be read.

use std::fmt;

use crate::puzzle::{Cell, GridError};

/// The most characters of a client's text that a message repeats.
const EXCERPT: usize = 64;

/// Why some text is not what it should be. It displays as the cause, any advice
/// after a semicolon, and the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) fault: Fault,
    pub(crate) place: Place,
    pub(crate) remedy: Option<Remedy>,
    detail: String,
}

/// The kinds of refusal that a client can tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Nothing, broken syntax, or no grid to be found.
    Malformed,
    /// Past a limit.
    TooLarge,
    /// A grid that is missing, ragged or too small, or has a bad cell.
    InvalidGrid,
    /// A field or parameter that is unknown, repeated or has a bad value.
    InvalidOption,
    /// The snake starts on a wall.
    #[cfg(feature = "server")]
    StartBlocked,
}

/// Advice that only the caller can word, because it depends on how the input came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// The text has one row only, so its line ends may have been lost.
    KeepLineEnds,
    /// The text holds several puzzles.
    UseBatch,
    /// The text around the grid sets an option.
    GiveAsOption,
    /// The grid marks the snake's start or goal.
    GivePoses,
    /// The bytes are gzip.
    #[cfg(feature = "server")]
    Decompress,
    /// The grid has too many rows or columns.
    SideLimit,
    /// The text is too long.
    #[cfg(feature = "server")]
    LengthLimit,
}

/// Where a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// In no one place.
    Nowhere,
    /// In this row of the grid.
    Row(usize),
    /// In this cell of the grid.
    Cell(Cell),
    /// In the text.
    Text {
        /// Lines count from 1.
        line: usize,
        /// Characters count from 1.
        column: usize,
    },
}

impl Place {
    /// The place of the byte at `offset`. A line ends in LF, CR LF or CR.
    pub(crate) fn in_text(text: &str, offset: usize) -> Self {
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

impl ReadError {
    pub(crate) fn new(fault: Fault, detail: impl Into<String>) -> Self {
        Self { fault, place: Place::Nowhere, remedy: None, detail: detail.into() }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The same refusal, with more advice.
    pub(crate) fn and(self, advice: &str) -> Self {
        Self { detail: format!("{}; {advice}", self.detail), ..self }
    }
}

/// A client's text, cut to a length that is fit to repeat.
pub(crate) fn excerpt(text: &str) -> String {
    match text.chars().nth(EXCERPT) {
        Some(_) => text.chars().take(EXCERPT - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

impl From<GridError> for ReadError {
    fn from(error: GridError) -> Self {
        let refusal = |fault| Self::new(fault, error.to_string());
        match error {
            GridError::Ragged { row, .. } => {
                refusal(Fault::InvalidGrid).and("all rows must be equally long").at(Place::Row(row))
            }
            GridError::BadCell { cell, .. } => refusal(Fault::InvalidGrid).at(Place::Cell(cell)),
            GridError::TooSmall { .. } => refusal(Fault::InvalidGrid),
            GridError::TooTall { limit: row } | GridError::TooWide { row, .. } => {
                refusal(Fault::TooLarge).at(Place::Row(row)).with(Remedy::SideLimit)
            }
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.detail)?;
        match self.place {
            Place::Text { line, column } => write!(f, " (line {line}, column {column})"),
            _ => Ok(()),
        }
    }
}

impl std::error::Error for ReadError {}
