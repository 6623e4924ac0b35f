//! Builds a grid cell by cell, for readers that learn its size as they go.

use super::{Cell, Grid, GridError};

/// Packs cells straight into bits, and refuses a grid as soon as it is too large.
#[derive(Debug)]
pub struct GridBuilder {
    max_side: usize,
    /// The finished words, row after row.
    free: Vec<u64>,
    /// The word that the next cell goes into.
    word: u64,
    next: Cell,
    /// The length of the first row, once it has ended.
    cols: usize,
}

impl GridBuilder {
    /// A builder for a grid of at most `max_side` rows and columns.
    pub fn new(max_side: usize) -> Self {
        Self {
            max_side: max_side.min(Grid::MAX_SIDE),
            free: Vec::new(),
            word: 0,
            next: Cell { row: 0, col: 0 },
            cols: 0,
        }
    }

    /// Where the next cell will stand.
    pub fn next_cell(&self) -> Cell {
        self.next
    }

    /// Appends one cell to the current row.
    #[inline]
    pub fn push(&mut self, blocked: bool) -> Result<(), GridError> {
        self.push_bits(u64::from(!blocked), 1)
    }

    /// Appends 1 to 64 cells: the low bits of `free`, set where a cell is free.
    #[inline]
    pub fn push_bits(&mut self, free: u64, count: usize) -> Result<(), GridError> {
        let Cell { row, col } = self.next;
        if col + count > self.max_side {
            return Err(GridError::TooWide { row, limit: self.max_side });
        }
        let free = free & (u64::MAX >> (64 - count));
        let used = col % 64;
        self.word |= free << used;
        if used + count >= 64 {
            self.free.push(self.word);
            self.word = free.unbounded_shr((64 - used) as u32);
        }
        self.next.col += count;
        Ok(())
    }

    /// Ends the current row.
    pub fn end_row(&mut self) -> Result<(), GridError> {
        let Cell { row, col: len } = self.next;
        if row == 0 {
            self.cols = len;
        } else if row == self.max_side {
            return Err(GridError::TooTall { limit: self.max_side });
        } else if len != self.cols {
            return Err(GridError::Ragged { row, len, expected: self.cols });
        }
        self.free.push(std::mem::take(&mut self.word));
        self.next = Cell { row: row + 1, col: 0 };
        Ok(())
    }

    /// The grid of the rows so far, the last of which must have been ended.
    pub fn finish(self) -> Result<Grid, GridError> {
        let (rows, cols) = (self.next.row, self.cols);
        let (strips, height) = (Grid::strips_for(cols), Grid::height_for(rows));
        let mut free = vec![0; strips * height];
        for (row, words) in self.free.chunks_exact(strips).enumerate() {
            for (strip, &word) in words.iter().enumerate() {
                free[strip * height + row] = word;
            }
        }
        Grid::from_strips(rows, cols, free)
    }
}
