//! The most memory that each stage of a request can take. A stage is charged this
//! before it starts.

use super::gzip;
use crate::decode::{Limits, Request};
use crate::puzzle::Grid;
use crate::{picture, solve};

/// A slice of a batch ends once it has this many bytes of replies.
pub(super) const SLICE: usize = 64 << 10;

/// A reply with no path. Its id and the text that it echoes may be all escapes.
const SHORT_REPLY: usize = 4 << 10;

/// A JSON reply for a grid whose rows and columns add up to `sides`. A shortest
/// path has fewer slides than that, and no two rotations in a row.
fn reply(sides: usize) -> usize {
    SHORT_REPLY + sides * r#""right","rotate_counterclockwise","#.len()
}

/// The grid and the search.
fn search(words: usize, with_path: bool) -> usize {
    words * size_of::<u64>() + solve::memory_bound(words, with_path)
}

fn drawing(rows: usize, cols: usize) -> usize {
    search(Grid::words_for(rows, cols), true) + picture::memory_bound(rows, cols)
}

/// Answering a request that has been read.
pub(super) fn answer(request: &Request, as_picture: bool) -> usize {
    let grid = request.puzzle.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let steps = request.attempt.as_ref().map_or(0, |attempt| size_of_val(attempt.steps()));
    steps
        + match (as_picture, request.include_path) {
            (true, _) => drawing(rows, cols),
            (false, true) => search(Grid::words_for(rows, cols), true) + reply(rows + cols),
            (false, false) => search(Grid::words_for(rows, cols), false) + SHORT_REPLY,
        }
}

/// One slice of replies to lines of up to `len` bytes.
fn slice(limits: Limits, len: usize) -> usize {
    SLICE + reply(len.min(2 * limits.max_side))
}

/// All that a batch holds beside its body, if its longest line has `len` bytes and
/// its worst takes `reading`. While one slice is made, the last may be unsent.
pub(super) fn batch(limits: Limits, len: usize, reading: usize) -> usize {
    let answering = search(limits.most_words(len), true) + len / 2;
    reading.max(answering) + 2 * slice(limits, len) + gzip::STATE
}

/// The most that any one request within the limits holds at once.
pub(super) fn largest_request(limits: Limits) -> usize {
    let Limits { max_side, max_body } = limits;
    let side = max_side.min(picture::MAX_SIDE);
    let pictures = (Grid::MIN_SIDE..=side).map(|rows| drawing(rows, side.min(max_body / rows)));
    let picture = max_body / 2 + pictures.max().unwrap_or(0);
    picture.max(max_body + batch(limits, max_body, limits.most_read_memory(max_body)))
}
