//! The board, at one bit a cell.

use std::fmt;

use super::{Cell, GridBuilder, Pose};

/// A rectangle of free and blocked cells, from 2 × 2 to 4096 × 4096.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// A set bit is a free cell; column `c` is bit `c % 64` of word `c / 64` of
    /// its row. Every row ends in at least one clear bit, and clear words follow
    /// the last row. So the edges are walls like any other, and a solver can
    /// read the words right of and below a cell without asking where it is.
    free: Vec<u64>,
}

impl Grid {
    /// The fewest rows or columns.
    pub(crate) const MIN_SIDE: usize = 2;
    /// The most rows or columns.
    pub(crate) const MAX_SIDE: usize = 4096;

    /// Builds a grid from rows in which 0 is free and 1 is blocked.
    ///
    /// ```
    /// use snakepath::Grid;
    ///
    /// let grid = Grid::from_rows([
    ///     [0, 0, 1], // . . #
    ///     [0, 0, 0], // . . .
    /// ])?;
    /// assert_eq!((grid.rows(), grid.cols()), (2, 3));
    /// assert!(!grid.is_free(0, 2));
    ///
    /// let ragged = Grid::from_rows([vec![0, 0, 0], vec![0, 0]]).unwrap_err();
    /// assert_eq!(ragged.to_string(), "row 1 has 2 cells where row 0 has 3");
    /// # Ok::<(), snakepath::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Rows of unequal length, another value in a cell, or a side out of range.
    pub fn from_rows<R: AsRef<[u8]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, GridError> {
        let mut builder = GridBuilder::new(Self::MAX_SIDE);
        for row in rows {
            for &value in row.as_ref() {
                if value > 1 {
                    let cell = builder.next_cell();
                    return Err(GridError::BadCell { cell, value });
                }
                builder.push(value == 1)?;
            }
            builder.end_row()?;
        }
        builder.finish()
    }

    /// Takes rows of [`Grid::stride_for`]`(cols)` words whose spare bits are clear.
    pub(crate) fn from_words(
        rows: usize,
        cols: usize,
        mut free: Vec<u64>,
    ) -> Result<Self, GridError> {
        if rows.min(cols) < Self::MIN_SIDE {
            return Err(GridError::TooSmall { rows, cols });
        }
        debug_assert_eq!(free.len(), rows * Self::stride_for(cols));
        free.resize(Self::words_for(rows, cols), 0);
        Ok(Self { rows, cols, free })
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether the cell is inside the grid and not blocked.
    pub fn is_free(&self, row: usize, col: usize) -> bool {
        row < self.rows && col < self.cols && {
            let (word, bit) = self.locate(row, col);
            self.free[word] & bit != 0
        }
    }

    /// Words in a row of this width.
    pub(crate) fn stride_for(cols: usize) -> usize {
        cols / 64 + 1
    }

    /// Words in a grid of this size, with the walls below it.
    pub(crate) fn words_for(rows: usize, cols: usize) -> usize {
        (rows + 2) * Self::stride_for(cols) + 2
    }

    /// The most words in any grid of at most `cells` cells and `max_side` a side.
    pub(crate) fn most_words(cells: usize, max_side: usize) -> usize {
        let side = max_side.min(cells / Self::MIN_SIDE);
        let by_cells = cells / 64 + side + Self::words_for(0, side);
        by_cells.min(Self::words_for(side, side))
    }

    pub(crate) fn stride(&self) -> usize {
        Self::stride_for(self.cols)
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.free
    }

    /// The index of a cell's word, and its bit there.
    pub(crate) fn locate(&self, row: usize, col: usize) -> (usize, u64) {
        (row * self.stride() + col / 64, 1 << (col % 64))
    }

    /// The default start and goal.
    pub(crate) fn corners(&self) -> (Pose, Pose) {
        (Pose::horizontal(0, 0), Pose::horizontal(self.rows - 1, self.cols - 2))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Whether the whole snake is inside.
    pub(crate) fn fits(&self, pose: Pose) -> bool {
        // The tail comes first, so that finding the head cannot overflow.
        pose.row < self.rows && pose.col < self.cols && self.contains(pose.cells()[1])
    }

    pub(crate) fn first_blocked(&self, cells: [Cell; 2]) -> Option<Cell> {
        cells.into_iter().find(|cell| !self.is_free(cell.row, cell.col))
    }
}

/// Draws the board in `.` and `#`.
impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let glyph = |row: usize, col: usize| if self.is_free(row, col) { '.' } else { '#' };
        let line = |row: usize| (0..self.cols).map(|col| glyph(row, col)).collect::<String>();
        f.debug_list().entries((0..self.rows).map(line)).finish()
    }
}

/// Why some rows make no [`Grid`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// A row is longer or shorter than the first.
    #[non_exhaustive]
    Ragged {
        /// Which row.
        row: usize,
        /// Its length.
        len: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A cell is neither 0 nor 1.
    #[non_exhaustive]
    BadCell {
        /// Which cell.
        cell: Cell,
        /// What it holds.
        value: u8,
    },
    /// There are fewer than two rows or columns.
    #[non_exhaustive]
    TooSmall {
        /// The height.
        rows: usize,
        /// The width.
        cols: usize,
    },
    /// There are too many rows.
    #[non_exhaustive]
    TooTall {
        /// The most that there may be.
        limit: usize,
    },
    /// A row has too many cells.
    #[non_exhaustive]
    TooWide {
        /// Which row.
        row: usize,
        /// The most that it may have.
        limit: usize,
    },
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Ragged { row, len, expected } => {
                let cells = if len == 1 { "cell" } else { "cells" };
                write!(f, "row {row} has {len} {cells} where row 0 has {expected}")
            }
            Self::BadCell { cell, value } => write!(f, "the cell at {cell} is {value}, not 0 or 1"),
            Self::TooSmall { rows, cols } => {
                write!(f, "the grid is {rows} × {cols}, and the smallest is 2 × 2")
            }
            Self::TooTall { limit } => write!(f, "the grid has more than {limit} rows"),
            Self::TooWide { row, limit } => write!(f, "row {row} has more than {limit} cells"),
        }
    }
}

impl std::error::Error for GridError {}
