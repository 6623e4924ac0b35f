//! Pictures of a puzzle and an answer to it, as text or SVG.
//!
//! `scene` decides what a picture shows and `caption` what it says, so that the
//! two formats differ only in how they draw it.

mod caption;
mod exercise;
mod scene;
mod svg;
mod text;

use std::fmt::{self, Display, Write};

use thiserror::Error;

use crate::puzzle::{Algorithm, Attempt, Puzzle};
use crate::solve::{self, Outcome, Repair, Verification};
use caption::Caption;
#[cfg(feature = "server")]
pub(crate) use exercise::max_prompt_len;
pub use exercise::prompt;
use scene::Scene;

/// The most rows or columns in a picture.
pub(crate) const MAX_SIDE: usize = 512;

/// The most moves in a picture. A shortest path within [`MAX_SIDE`] has fewer, but a
/// proposed one may rotate for ever.
const MAX_MOVES: usize = 4096;

/// A puzzle with a caption and what is known of its solution, ready to be drawn.
///
/// ```
/// use snakepath::{Algorithm, Picture, Puzzle, solve};
///
/// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
/// let picture = Picture::of_outcome(&puzzle, &solve(&puzzle, Algorithm::Bfs))?;
/// println!("{}", picture.to_text());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Picture<'a>(Scene<'a>);

/// Why there is no [`Picture`].
///
/// ```
/// use snakepath::{Grid, Picture, PictureError, Puzzle};
///
/// let puzzle = Puzzle::new(Grid::from_rows([[0; 513]; 2])?)?;
/// assert_eq!(Picture::of_exercise(&puzzle).unwrap_err(), PictureError::GridTooLarge);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The grid has more than 512 rows or columns.
    #[error("a picture shows at most {MAX_SIDE} rows and columns")]
    GridTooLarge,
    /// The path has more than 4096 legal moves.
    #[error("a picture shows at most {MAX_MOVES} moves")]
    PathTooLong,
}

impl<'a> Picture<'a> {
    /// Shows what [`solve`](crate::solve()) found: the shortest path, or else the
    /// reachable area and the closest pose.
    ///
    /// ```
    /// # use snakepath::{Algorithm, Picture, Puzzle, solve};
    /// let puzzle = Puzzle::new("000\n010\n000".parse()?)?;
    /// let picture = Picture::of_outcome(&puzzle, &solve(&puzzle, Algorithm::Bfs))?;
    /// assert!(picture.to_text().starts_with("No path to the goal"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid is too large.
    pub fn of_outcome(puzzle: &'a Puzzle, outcome: &Outcome) -> Result<Self, PictureError> {
        check_size(puzzle)?;
        Ok(Self(Scene::of_outcome(puzzle, outcome, Caption::of_outcome(outcome))))
    }

    /// Shows a path as far as it is legal, with its first mistake and a better move.
    /// `checked` is what [`verify`](crate::verify()) says of it.
    ///
    /// ```
    /// # use snakepath::{Attempt, Picture, Puzzle, verify};
    /// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
    /// let attempt = Attempt::from("down, down");
    /// let picture = Picture::of_attempt(&puzzle, &attempt, &verify(&puzzle, &attempt))?;
    /// assert!(picture.to_text().starts_with("The path fails at move 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid is too large, or the path too long.
    pub fn of_attempt(
        puzzle: &'a Puzzle,
        attempt: &Attempt,
        checked: &Verification,
    ) -> Result<Self, PictureError> {
        check_size(puzzle)?;
        if checked.played > MAX_MOVES as u64 {
            return Err(PictureError::PathTooLong);
        }
        let path = attempt.moves(puzzle.start().orientation).take(checked.played as usize);
        Ok(Self(Scene::of_attempt(puzzle, path.collect(), checked)))
    }

    /// Solves the puzzle, and says whether `claim` is its fewest moves. A claim of -1
    /// says that there is no solution.
    ///
    /// ```
    /// # use snakepath::{Picture, Puzzle};
    /// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
    /// assert!(Picture::of_claim(&puzzle, 3)?.to_text().starts_with("The answer is right"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid is too large.
    pub fn of_claim(puzzle: &'a Puzzle, claim: i64) -> Result<Self, PictureError> {
        Self::of_graded_claim(puzzle, claim, false)
    }

    /// [`Picture::of_claim`], where `require_path` makes a number of moves no answer.
    pub(crate) fn of_graded_claim(
        puzzle: &'a Puzzle,
        claim: i64,
        require_path: bool,
    ) -> Result<Self, PictureError> {
        check_size(puzzle)?;
        let outcome = solve::solve(puzzle, Algorithm::Bfs);
        let caption = Caption::of_claim(claim, &outcome, require_path);
        Ok(Self(Scene::of_outcome(puzzle, &outcome, caption)))
    }

    /// Shows what [`repair`](crate::repair) found: the walls to clear, and the path
    /// through them.
    ///
    /// ```
    /// # use snakepath::{Picture, Puzzle, repair};
    /// let puzzle = Puzzle::new("000\n010\n000".parse()?)?;
    /// let picture = Picture::of_repair(&puzzle, repair(&puzzle).as_ref())?;
    /// assert!(picture.to_text().starts_with("Clear 1 wall"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid is too large.
    pub fn of_repair(puzzle: &'a Puzzle, repair: Option<&Repair>) -> Result<Self, PictureError> {
        check_size(puzzle)?;
        let mut scene = Scene::new(puzzle, Caption::of_repair(repair));
        if let Some(repair) = repair {
            scene.clear.clone_from(&repair.clear);
            scene.path.clone_from(&repair.path);
        }
        Ok(Self(scene))
    }

    /// Shows the puzzle with its rules, to be handed out. It does not tell whether there
    /// is a solution.
    ///
    /// ```
    /// # use snakepath::{Picture, Puzzle};
    /// let puzzle = Puzzle::new("000\n000\n100".parse()?)?;
    /// assert!(Picture::of_exercise(&puzzle)?.to_text().contains("0  S S .\n1  . . .\n2  # G G"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The grid is too large.
    pub fn of_exercise(puzzle: &'a Puzzle) -> Result<Self, PictureError> {
        check_size(puzzle)?;
        Ok(Self(Scene::new(puzzle, exercise::caption(puzzle))))
    }

    /// Draws plain text for a terminal.
    ///
    /// ```
    /// # let puzzle = snakepath::Puzzle::new("00\n00".parse()?)?;
    /// let text = snakepath::Picture::of_exercise(&puzzle)?.to_text();
    /// assert!(text.ends_with("S start   G goal\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_text(&self) -> String {
        to_exact_string(&text::Text::new(&self.0))
    }

    /// Draws an animated SVG document with no script.
    ///
    /// ```
    /// # let puzzle = snakepath::Puzzle::new("00\n00".parse()?)?;
    /// assert!(snakepath::Picture::of_exercise(&puzzle)?.to_svg().starts_with("<svg "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn to_svg(&self) -> String {
        to_exact_string(&svg::Svg::new(&self.0))
    }
}

impl fmt::Debug for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.0.caption.title).finish_non_exhaustive()
    }
}

fn check_size(puzzle: &Puzzle) -> Result<(), PictureError> {
    let grid = puzzle.grid();
    if grid.rows().max(grid.cols()) > MAX_SIDE { Err(PictureError::GridTooLarge) } else { Ok(()) }
}

/// The most bytes that making and drawing any kind of picture holds at once, the text
/// or SVG included, for a grid within [`MAX_SIDE`].
#[cfg(feature = "server")]
pub(crate) fn memory_bound(rows: usize, cols: usize) -> usize {
    /// The style sheet, the caption and its copies, the legend and the markers.
    const FIXED: usize = 16 * 1024;
    /// An SVG run of one cell, `M511 511h1`. Text takes 2, and 1 for its canvas.
    const PER_CELL: usize = 10;
    /// The tail visits one cell for each row and column. There SVG marks two rotations,
    /// or one and four walls to clear. That also covers grid lines and rulers.
    const PER_LINE: usize = 400;
    /// `rotate_counterclockwise, ` in text, and the move itself in a growing `Vec`. A
    /// frame of the animation takes less.
    const PER_MOVE: usize = 27;

    let search = solve::memory_bound(crate::Grid::words_for(rows, cols), true);
    FIXED + PER_CELL * rows * cols + PER_LINE * (rows + cols) + PER_MOVE * MAX_MOVES + search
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

#[cfg(all(test, feature = "server"))]
mod tests;
