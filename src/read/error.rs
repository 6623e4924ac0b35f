//! The error that the readers return, with its kind and its place.

use std::fmt;

use crate::puzzle::{Cell, GridError};

/// The most characters of the input that a message quotes.
const MAX_EXCERPT: usize = 64;

/// An error in reading text. Its message gives the cause, any advice after a semicolon,
/// and the place. The wording may change, so programs should use [`kind`](Self::kind) and
/// [`place`](Self::place).
///
/// ```
/// use snakepath::Grid;
///
/// let error = "00\n02".parse::<Grid>().unwrap_err();
/// assert!(error.to_string().starts_with("the cell at row 1, column 1 holds `2`"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(crate) fault: Fault,
    pub(crate) place: Place,
    pub(crate) remedy: Option<Remedy>,
    detail: String,
}

/// The kind of a [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The text has broken syntax, has no grid or several, or has code that changes the grid.
    Malformed,
    /// The grid has more than [`Grid::MAX_SIDE`](crate::Grid::MAX_SIDE) rows or columns.
    TooLarge,
    /// The grid is ragged, is too small, has a bad cell, or is not of the stated size.
    InvalidGrid,
    /// The text gives a start or a goal, which a grid cannot hold.
    InvalidOption,
}

/// The kinds of refusal that the service has a code for: those of [`ReadErrorKind`], and
/// one that shows only when a request is checked as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The input is empty, has broken syntax, or holds no grid.
    Malformed,
    /// The input exceeds a limit.
    TooLarge,
    /// The grid is missing, ragged or too small, or has a bad cell.
    InvalidGrid,
    /// A field or parameter is unknown, repeated or has a bad value.
    InvalidOption,
    /// The snake starts on a wall.
    #[cfg(feature = "server")]
    StartBlocked,
}

/// Advice that the caller puts into words, since they differ between HTTP and the command line.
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

/// The place of a [`ReadError`], in the grid or in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The error concerns the input as a whole.
    Nowhere,
    /// A row of the grid, counted from 0.
    Row(usize),
    /// A cell of the grid.
    Cell(Cell),
    /// A character of the text.
    Text {
        /// The line, counted from 1.
        line: usize,
        /// The character in that line, counted from 1.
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
    /// The kind of the error.
    pub fn kind(&self) -> ReadErrorKind {
        match self.fault {
            Fault::Malformed => ReadErrorKind::Malformed,
            Fault::TooLarge => ReadErrorKind::TooLarge,
            Fault::InvalidGrid => ReadErrorKind::InvalidGrid,
            Fault::InvalidOption => ReadErrorKind::InvalidOption,
            #[cfg(feature = "server")]
            Fault::StartBlocked => ReadErrorKind::InvalidGrid,
        }
    }

    /// The place of the error.
    pub fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn new(fault: Fault, detail: impl Into<String>) -> Self {
        Self { fault, place: Place::Nowhere, remedy: None, detail: detail.into() }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }

    pub(crate) fn with(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// Appends advice to the message.
    pub(crate) fn and(self, advice: &str) -> Self {
        Self { detail: format!("{}; {advice}", self.detail), ..self }
    }
}

/// Shortens `text` so that a message can quote it.
pub(crate) fn excerpt(text: &str) -> String {
    match text.chars().nth(MAX_EXCERPT) {
        Some(_) => text.chars().take(MAX_EXCERPT - 1).chain(['…']).collect(),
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
