//! A grid on its own, as text.

use super::cell;
use super::error::DecodeError;
use crate::puzzle::{Grid, GridBuilder};

/// Reads one run of cells from each line.
pub(super) fn read(text: &str, max_side: usize) -> Result<Grid, DecodeError> {
    let mut grid = GridBuilder::new(max_side);
    for line in text.lines() {
        cell::push_run(&mut grid, line)?;
        grid.end_row()?;
    }
    Ok(grid.finish()?)
}
