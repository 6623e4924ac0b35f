//! The board, at one bit a cell.

use std::fmt::{self, Write};

use thiserror::Error;

use super::{Cell, GridBuilder, Pose};

/// A rectangle of free and blocked cells, from 2 × 2 to 4096 × 4096.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    cols: usize,
    /// A set bit is a free cell. The grid is cut into *strips* of 64 columns, with
    /// the leftmost in the lowest bit, and each strip is stored top to bottom. A
    /// clear column follows the last, and two clear rows end each strip. So the
    /// edges are walls like any other, and a solver needs no bounds checks.
    free: Vec<u64>,
}

impl Grid {
    /// The fewest rows or columns.
    pub(crate) const MIN_SIDE: usize = 2;
    /// The most rows or columns that a grid can have.
    pub const MAX_SIDE: usize = 4096;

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
        let (mut builder, mut rows) = (GridBuilder::new(Self::MAX_SIDE), rows.into_iter());
        if let Some(first) = rows.next() {
            builder.reserve(rows.size_hint().0.saturating_add(1), first.as_ref().len());
            builder.push_row(first.as_ref())?;
            rows.try_for_each(|row| builder.push_row(row.as_ref()))?;
        }
        builder.finish()
    }

    /// Builds a grid from [`Grid::strips_for`]`(cols)` strips of equal height. The strips
    /// may be taller than needed, if all their spare bits are clear.
    pub(crate) fn from_strips(
        rows: usize,
        cols: usize,
        mut free: Vec<u64>,
    ) -> Result<Self, GridError> {
        if rows.min(cols) < Self::MIN_SIDE {
            return Err(GridError::TooSmall { rows, cols });
        }
        let (strips, height) = (Self::strips_for(cols), Self::height_for(rows));
        let given = free.len() / strips;
        if given != height {
            for strip in 1..strips {
                free.copy_within(strip * given..strip * given + height, strip * height);
            }
            free.truncate(strips * height);
            free.shrink_to_fit();
        }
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
        row < self.rows
            && col < self.cols
            && self.free[col / 64 * Self::height_for(self.rows) + row] >> (col % 64) & 1 != 0
    }

    /// Makes a cell free, or a wall.
    ///
    /// ```
    /// use snakepath::Grid;
    ///
    /// let mut grid: Grid = "00\n01".parse()?;
    /// grid.set_free(1, 1, true);
    /// grid.set_free(1, 0, false);
    /// assert_eq!(grid.to_string(), "00\n10");
    /// # Ok::<(), snakepath::ReadError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the cell is outside the grid.
    pub fn set_free(&mut self, row: usize, col: usize, free: bool) {
        let cell = Cell { row, col };
        assert!(self.contains(cell), "{cell} is outside the grid");
        let word = &mut self.free[col / 64 * Self::height_for(self.rows) + row];
        *word = *word & !(1 << (col % 64)) | u64::from(free) << (col % 64);
    }

    /// The number of strips in a grid of this width.
    pub(crate) fn strips_for(cols: usize) -> usize {
        cols / 64 + 1
    }

    /// The number of words in a strip of this many rows.
    pub(crate) fn height_for(rows: usize) -> usize {
        rows + 2
    }

    /// The number of words in a grid of this size.
    #[cfg(feature = "server")]
    pub(crate) fn words_for(rows: usize, cols: usize) -> usize {
        Self::height_for(rows) * Self::strips_for(cols)
    }

    /// The most words in any grid of at most `cells` cells and `max_side` a side.
    #[cfg(feature = "server")]
    pub(crate) fn most_words(cells: usize, max_side: usize) -> usize {
        let side = max_side.min(cells / Self::MIN_SIDE);
        let by_cells = cells / 64 + side + Self::words_for(0, side);
        by_cells.min(Self::words_for(side, side))
    }

    pub(crate) fn strips(&self) -> usize {
        Self::strips_for(self.cols)
    }

    /// The words of one strip, with its two rows of wall.
    pub(crate) fn strip(&self, strip: usize) -> &[u64] {
        let height = Self::height_for(self.rows);
        &self.free[strip * height..][..height]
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

/// Writes rows of digits, one on each line, which `parse` reads back.
///
/// ```
/// let grid = snakepath::Grid::from_rows([[0, 0, 1], [0, 0, 0]])?;
/// assert_eq!(grid.to_string(), "001\n000");
/// # Ok::<(), snakepath::GridError>(())
/// ```
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.rows {
            if row > 0 {
                f.write_char('\n')?;
            }
            for col in 0..self.cols {
                f.write_char(if self.is_free(row, col) { '0' } else { '1' })?;
            }
        }
        Ok(())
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
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum GridError {
    /// A row is longer or shorter than the first.
    #[non_exhaustive]
    #[error("row {row} has {len} {} where row 0 has {expected}", if *len == 1 { "cell" } else { "cells" })]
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
    #[error("the cell at {cell} is {value}, not 0 or 1")]
    BadCell {
        /// Which cell.
        cell: Cell,
        /// What it holds.
        value: u8,
    },
    /// There are fewer than two rows or columns.
    #[non_exhaustive]
    #[error("the grid is {rows} × {cols}, and the smallest is 2 × 2")]
    TooSmall {
        /// The height.
        rows: usize,
        /// The width.
        cols: usize,
    },
    /// There are too many rows.
    #[non_exhaustive]
    #[error("the grid has more than {limit} rows")]
    TooTall {
        /// The most that there may be.
        limit: usize,
    },
    /// A row has too many cells.
    #[non_exhaustive]
    #[error("row {row} has more than {limit} cells")]
    TooWide {
        /// Which row.
        row: usize,
        /// The most that it may have.
        limit: usize,
    },
}
