//! The fast path, for a text in which each row is the first row with other cells.
//!
//! ```text
//! {"id":7,"grid":[[0, 0, 1], [1, 0, 0], [0, 0, 0]]}
//! `-----head------'`-row-'    `-row-'    `-row-'`-' tail
//! ```
//!
//! The first two rows give a *pattern*, and all rows that follow it are packed into bits.
//! The head and the tail are left to the *full parser*, the reader of any JSON or text. It
//! sees them around a small *stand-in* for the rows. So the fast path never builds an error
//! message and reads no other field.
//!
//! Its result is always what the full parser would give for the whole text. When in doubt it
//! gives `None`, and the caller runs the full parser.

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

/// The most bytes in a text with a stand-in, which is also never longer than the true text.
const MAX_STAND_IN: usize = 1 << 20;

/// Below this many bytes, the full parser takes little longer than it does for a stand-in.
const MIN_TEXT: usize = 80;

/// Reads a whole text, or gives `None` if that takes the full parser.
///
/// `parse` must have the same `max_side`, and what it reads beside the grid must not
/// depend on the grid. It must parse a text that opens as a JSON object strictly as JSON,
/// and take the grid from the one member named `grid`.
pub(crate) fn read<T>(
    bytes: &[u8],
    max_side: usize,
    parse: impl FnMut(&[u8]) -> Read<T>,
) -> Option<Read<T>> {
    if bytes.len() < MIN_TEXT {
        return None;
    }
    let (head, pattern) = head::find(bytes, max_side)?;
    let (head_text, after_head) = bytes.split_at(head.len);
    let (mut rows, packed) = Rows::new(after_head, pattern, max_side);
    stand_in::read(head, head_text, &mut rows, &after_head[packed..], parse)
}

/// The most bytes that [`read`] allocates for a text of `len` bytes, `parse` aside.
pub(crate) fn memory_bound(len: usize, max_side: usize) -> usize {
    // The stand-in is gone before the grid is shrunk to its height, which may copy it.
    let grid = size_of::<u64>() * Grid::most_words(len, max_side.min(Grid::MAX_SIDE));
    Rows::max_memory(len, max_side) + grid.max(len.min(MAX_STAND_IN))
}
