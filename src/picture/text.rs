//! A picture for a terminal. It is ASCII, but for the text of an unknown move.
//!
//! ```text
//!    0 1 2 3
//! 0  S S @ #
//! 1  # . v .
//! 2  . . G G
//! ```

use std::fmt::{self, Display, Formatter, Write};

use super::caption::wrap;
use super::scene::Scene;
use crate::puzzle::{Cell, Move};

/// The width of prose. The grid itself is never wrapped.
const WIDTH: usize = 78;

const START: u8 = b'S';
const GOAL: u8 = b'G';
const WALLED_GOAL: u8 = b'%';
const WALL: u8 = b'#';
const FREE: u8 = b'.';
const REACHABLE: u8 = b'~';
const RIGHT: u8 = b'>';
const DOWN: u8 = b'v';
const ROTATION: u8 = b'@';
const STUCK: u8 = b'O';
const OBSTACLE: u8 = b'X';
const MISTAKE: u8 = b'!';
const BETTER: u8 = b'+';
const CLEAR: u8 = b'*';

const LEGEND: [(u8, &str); 13] = [
    (START, "start"),
    (GOAL, "goal"),
    (WALLED_GOAL, "goal on a wall"),
    (WALL, "wall"),
    (RIGHT, "right"),
    (DOWN, "down"),
    (ROTATION, "rotation"),
    (REACHABLE, "reachable"),
    (STUCK, "where the snake stops"),
    (OBSTACLE, "wall in its way"),
    (MISTAKE, "first mistake"),
    (BETTER, "where a better move leads"),
    (CLEAR, "wall to clear"),
];

pub(super) struct Text<'a> {
    scene: &'a Scene<'a>,
    /// A glyph for each cell, in reading order.
    canvas: Vec<u8>,
}

impl<'a> Text<'a> {
    /// Paints in layers, so that the more important mark covers the other.
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let grid = scene.puzzle.grid();
        let ground = |row: usize, col: usize| match &scene.reach {
            _ if !grid.is_free(row, col) => WALL,
            Some(reach) if reach.covers(row, col) => REACHABLE,
            _ => FREE,
        };
        let cols = grid.cols();
        let mut canvas: Vec<u8> =
            (0..grid.rows() * cols).map(|at| ground(at / cols, at % cols)).collect();
        // An answer to another puzzle may lead outside this one.
        let mut paint = |cell: Cell, glyph: u8| {
            if grid.contains(cell) {
                canvas[cell.row * cols + cell.col] = glyph;
            }
        };

        for (pose, step) in scene.steps().filter(|(_, step)| !step.is_rotation()) {
            paint(pose.cells()[0], if step == Move::Right { RIGHT } else { DOWN });
        }
        for (pose, _) in scene.steps().filter(|(_, step)| step.is_rotation()) {
            paint(pose.cells()[0], ROTATION);
        }
        if let Some((pose, step)) = scene.better {
            let entered = pose.after(step).cells().into_iter();
            entered.filter(|cell| !pose.cells().contains(cell)).for_each(|c| paint(c, BETTER));
        }
        for cell in scene.puzzle.goal().cells() {
            paint(cell, if grid.is_free(cell.row, cell.col) { GOAL } else { WALLED_GOAL });
        }
        for cell in scene.puzzle.start().cells() {
            paint(cell, START);
        }
        for cell in scene.stuck.iter().flat_map(|pose| pose.cells()) {
            paint(cell, STUCK);
        }
        for &cell in &scene.obstacles {
            paint(cell, OBSTACLE);
        }
        if let Some((pose, _)) = scene.mistake {
            paint(pose.cells()[0], MISTAKE);
        }
        for &cell in &scene.clear {
            paint(cell, CLEAR);
        }
        Self { scene, canvas }
    }

    fn board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let grid = self.scene.puzzle.grid();
        let margin = (grid.rows() - 1).to_string().len();
        // Numbers of two digits would touch, so a wide grid names every fifth column.
        let every = if grid.cols() <= 10 { 1 } else { 5 };
        let ruler: String = (0..grid.cols())
            .step_by(every)
            .map(|col| format!("{col:<width$}", width = 2 * every))
            .collect();
        writeln!(f, "{:margin$}  {}", "", ruler.trim_end())?;
        for (row, glyphs) in self.canvas.chunks(grid.cols()).enumerate() {
            write!(f, "{row:>margin$} ")?;
            for &glyph in glyphs {
                f.write_char(' ')?;
                f.write_char(glyph.into())?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn legend(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let used = LEGEND.iter().filter(|(glyph, _)| self.canvas.contains(glyph));
        flow(f, used.map(|&(glyph, meaning)| format!("{} {meaning}", char::from(glyph))), "   ")
    }

    /// The moves in full, because the start and the goal hide some on the board.
    fn moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let runs = self.scene.path.chunk_by(Move::eq).map(|run| match run.len() {
            1 => run[0].to_string(),
            count => format!("{} x{count}", run[0]),
        });
        flow(f, runs, ", ")
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.scene.caption.title)?;
        for line in wrap(&self.scene.caption.detail, WIDTH, |_| 1) {
            writeln!(f, "{line}")?;
        }
        writeln!(f)?;
        self.board(f)?;
        writeln!(f)?;
        self.legend(f)?;
        if !self.scene.path.is_empty() {
            writeln!(f)?;
            self.moves(f)?;
        }
        Ok(())
    }
}

/// Writes a list in lines, and breaks them only between its items.
fn flow(
    f: &mut Formatter<'_>,
    items: impl Iterator<Item = String>,
    separator: &str,
) -> fmt::Result {
    let mut column = 0;
    for item in items {
        if column + item.len() > WIDTH {
            writeln!(f, "{}", separator.trim_end())?;
            column = 0;
        } else if column > 0 {
            f.write_str(separator)?;
        }
        f.write_str(&item)?;
        column += item.len() + separator.len();
    }
    writeln!(f)
}
