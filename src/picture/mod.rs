//! Pictures of a solved puzzle or a replayed path, as text or SVG.
//!
//! `scene` decides what a picture shows and `caption` what it says, so that the
//! two formats differ only in how they draw it.

mod caption;
mod scene;
mod svg;
mod text;

use std::fmt::{self, Display, Write};

use crate::puzzle::{Grid, Move, Puzzle};
use crate::solve::{self, Outcome, Replay};
use scene::Scene;

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Plain text for a terminal.
    Text,
    /// An animated SVG document with no script.
    Svg,
}

/// The most rows or columns that a caller may ask to have drawn.
pub const MAX_SIDE: usize = 512;

/// The most moves that a caller may ask to have drawn. A shortest path within
/// [`MAX_SIDE`] has fewer, but a proposed one may rotate for ever.
pub const MAX_MOVES: usize = 4096;

/// The most bytes that drawing holds at once, the picture included, for a grid
/// within [`MAX_SIDE`] and a path within [`MAX_MOVES`].
pub fn memory_bound(rows: usize, cols: usize) -> usize {
    /// The style sheet, the caption and its copies, the legend and the markers.
    const FIXED: usize = 16 * 1024;
    /// An SVG run of one cell, `M511 511h1`. Text takes 2, and 1 for its canvas.
    const PER_CELL: usize = 10;
    /// The tail visits one cell for each row and column, and SVG marks up to two
    /// rotations there. That also covers grid lines and rulers.
    const PER_LINE: usize = 200;
    /// `rotate_counterclockwise, ` in text. A frame of the animation takes less.
    const PER_MOVE: usize = 25;

    let reach = solve::memory_bound(Grid::words_for(rows, cols), false);
    FIXED + PER_CELL * rows * cols + PER_LINE * (rows + cols) + PER_MOVE * MAX_MOVES + reach
}

/// Draws the shortest path, or else the reachable area and the closest pose.
pub fn of_outcome(puzzle: &Puzzle, outcome: &Outcome, format: Format) -> String {
    draw(&Scene::of_outcome(puzzle, outcome), format)
}

/// Draws a proposed path and where it fails. `played` holds its legal moves, as
/// [`solve::replay`] showed them.
pub fn of_replay(puzzle: &Puzzle, played: &[Move], replay: &Replay<'_>, format: Format) -> String {
    draw(&Scene::of_replay(puzzle, played, replay), format)
}

fn draw(scene: &Scene<'_>, format: Format) -> String {
    match format {
        Format::Text => to_exact_string(&text::Text::new(scene)),
        Format::Svg => to_exact_string(&svg::Svg::new(scene)),
    }
}

/// Measures before it writes. A string that grew by doubling could hold three
/// times the picture while it moved, and twice the picture until it was sent.
fn to_exact_string(picture: &dyn Display) -> String {
    struct Length(usize);

    impl Write for Length {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.len();
            Ok(())
        }
    }

    let mut length = Length(0);
    write!(length, "{picture}").expect("counting cannot fail");
    let mut text = String::with_capacity(length.0);
    write!(text, "{picture}").expect("writing to a string cannot fail");
    text
}
