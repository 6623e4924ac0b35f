//! The fast path, for a text in which each row is the first row with other cells.
//!
//! ```text
//! {"id":7,"grid":[[0, 0, 1], [1, 0, 0], [0, 0, 0]]}
//! `-----head------'`-row-'    `-row-'    `-row-'`-' tail
//! ```
//!
//! The first two rows give a *pattern*, and all rows that follow it are packed into bits.
//! The head and the tail are left to the careful reader, which sees them around a small
//! *stand-in* for the rows. So this module words no error and reads no other field.
//!
//! Whatever it answers is what the careful reader would say of the whole text. When in
//! doubt it gives `None`, and the caller asks the careful reader.

mod cells;
mod head;
mod packer;
mod pattern;
mod rows;
mod stand_in;

#[cfg(test)]
mod tests;

pub(crate) use packer::Packer;

use super::error::ReadError;
use crate::puzzle::Grid;
use rows::Rows;

/// The grid of a text, and whatever else the text says.
pub(crate) type Read<T> = Result<(Option<Grid>, T), ReadError>;

/// The most bytes that the careful reader is given. It never gets more than the text has.
pub(crate) const MAX_STAND_IN: usize = 1 << 20;

/// Below this many bytes, the careful reader takes little longer than it does for a stand-in.
const MIN_TEXT: usize = 80;

/// Reads a whole text, or gives `None` if that takes the careful reader.
///
/// `careful` must have the same `max_side`, and what it reads beside the grid must not
/// depend on the grid. It must hold a text that opens as a JSON object to JSON's syntax,
/// and take the grid from the one member named `grid`.
pub(crate) fn read<T>(
    bytes: &[u8],
    max_side: usize,
    careful: impl FnMut(&[u8]) -> Read<T>,
) -> Option<Read<T>> {
    if bytes.len() < MIN_TEXT {
        return None;
    }
    let (head, pattern) = head::find(bytes, max_side)?;
    let (head_text, after_head) = bytes.split_at(head.len);
    let (mut rows, packed) = Rows::new(after_head, pattern, max_side);
    stand_in::read(head, head_text, &mut rows, &after_head[packed..], careful)
}

/// The most bytes that [`read`] allocates for a text of `len` bytes, `careful` aside.
pub(crate) fn memory_bound(len: usize, max_side: usize) -> usize {
    // The stand-in is gone before the grid is shrunk to its height, which may copy it.
    let grid = size_of::<u64>() * Grid::most_words(len, max_side.min(Grid::MAX_SIDE));
    Rows::max_memory(len, max_side) + grid.max(len.min(MAX_STAND_IN))
}
