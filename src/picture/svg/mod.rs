//! A picture for a browser or a README: a card with a caption, the board and a legend.
//!
//! The card has its own background, so it is legible on any page, and it follows the
//! reader's colour scheme. The card is laid out in pixels and the board in cells.

mod board;
mod marks;
mod snake;

use std::fmt::{self, Display, Formatter, Write};

use super::caption::wrap;
use super::scene::Scene;

/// Wide enough for the arrow of a move that leaves the grid.
const MARGIN: usize = 32;
/// Room for the column numbers.
const RULER: usize = 14;
/// Room for the longest title.
const MIN_WIDTH: usize = 336;
/// The board's longer side, as far as the limits of a cell allow.
const BOARD: usize = 800;
const MIN_CELL: usize = 4;
const MAX_CELL: usize = 56;
/// Below this, fine detail is left out and the rest is drawn more boldly.
const SMALL_CELL: usize = 14;
/// The baseline of the title, and the distance between lines of the caption.
const TITLE: usize = 40;
const LINE: usize = 20;
/// Room for a caption of several paragraphs, which would otherwise dwarf a small board.
const MIN_PROSE_WIDTH: usize = 560;
/// A generous guess at the width of one entry of the legend.
const KEY_WIDTH: usize = 84;

pub(super) struct Svg<'a> {
    scene: &'a Scene<'a>,
    /// The side of a cell in pixels.
    cell: usize,
}

impl<'a> Svg<'a> {
    pub fn new(scene: &'a Scene<'a>) -> Self {
        let grid = scene.puzzle.grid();
        Self { scene, cell: (BOARD / grid.rows().max(grid.cols())).clamp(MIN_CELL, MAX_CELL) }
    }

    /// The class and the meaning of each colour in use.
    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let scene = self.scene;
        let grid = scene.puzzle.grid();
        let has_wall = |row: usize| (0..grid.cols()).any(|col| !grid.is_free(row, col));
        let keys = [
            ("start", "start", true),
            ("goal", "goal", true),
            ("wall", "wall", (0..grid.rows()).any(has_wall)),
            ("turn", "rotation", scene.path.iter().any(|step| step.is_rotation())),
            ("reach", "reachable", scene.reach.is_some()),
            ("stop", "stopped", scene.stuck.is_some()),
            ("mistake", "first mistake", scene.mistake.is_some()),
            ("better", "better move", scene.better.is_some()),
            ("clear", "wall to clear", !scene.clear.is_empty()),
        ];
        keys.into_iter()
            .filter_map(|(class, meaning, used)| used.then_some((class, meaning)))
            .collect()
    }
}

/// A generous guess at the width of a character of the caption. SVG cannot wrap text, and the
/// font is the reader's.
fn character_width(c: char) -> usize {
    match c {
        ' ' | ',' | '.' | 'i' | 'l' => 5,
        'm' | 'w' => 13,
        'a'..='z' | '_' => 8,
        '0'..='9' => 9,
        _ if c.is_ascii() => 14,
        _ => 20,
    }
}

fn legend_line(f: &mut Formatter<'_>, keys: &[(&str, &str)], y: usize) -> fmt::Result {
    write!(f, r#"<text class="legend" x="{MARGIN}" y="{y}">"#)?;
    for (index, (class, meaning)) in keys.iter().enumerate() {
        let gap = if index == 0 { 0 } else { 12 };
        write!(f, r#"<tspan class="key-{class}" dx="{gap}">●</tspan> {meaning}"#)?;
    }
    writeln!(f, "</text>")
}

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { scene, cell } = *self;
        let grid = scene.puzzle.grid();
        let min_width =
            if scene.caption.detail.contains('\n') { MIN_PROSE_WIDTH } else { MIN_WIDTH };
        let inner = (grid.cols() * cell).max(min_width);
        let detail: Vec<&str> = wrap(&scene.caption.detail, inner, character_width).collect();
        let top = TITLE + LINE * (detail.len() + 1) + RULER;
        let legend = top + grid.rows() * cell + MARGIN + 6;
        let keys = self.keys();
        let keys = keys.chunks(inner / KEY_WIDTH);
        let (width, height) = (inner + 2 * MARGIN, legend + LINE * keys.len() + 4);
        let title = Escaped(&scene.caption.title);

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        writeln!(f, r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#)?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, "<style>\n{}</style>", include_str!("style.css"))?;
        let (card_width, card_height) = (width - 1, height - 1);
        write!(f, r#"<rect class="card" x=".5" y=".5" rx="12" "#)?;
        writeln!(f, r#"width="{card_width}" height="{card_height}"/>"#)?;
        writeln!(f, r#"<text class="title" x="{MARGIN}" y="{TITLE}">{title}</text>"#)?;
        for (index, line) in detail.into_iter().enumerate() {
            let y = TITLE + 2 + LINE * (index + 1);
            writeln!(f, r#"<text x="{MARGIN}" y="{y}">{}</text>"#, Escaped(line))?;
        }

        writeln!(f, r#"<g transform="translate({MARGIN} {top})">"#)?;
        board::draw_rulers(f, grid, cell)?;
        writeln!(f, r#"<g transform="scale({cell})" fill="none">"#)?;
        board::draw(f, scene, cell)?;
        // From here on, whole numbers are the centres of cells.
        let class = if cell < SMALL_CELL { "marks bold" } else { "marks" };
        writeln!(f, r#"<g class="{class}" transform="translate(.5 .5)">"#)?;
        marks::draw_route(f, scene, cell)?;
        snake::draw(f, scene)?;
        marks::draw_arrows(f, scene)?;
        writeln!(f, "</g>\n</g>\n</g>")?;

        for (index, line) in keys.enumerate() {
            legend_line(f, line, legend + LINE * index)?;
        }
        writeln!(f, "</svg>")
    }
}

/// Text between tags.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(c),
        })
    }
}

/// Writes one `<path>`, whose data `outline` supplies.
fn path(
    f: &mut Formatter<'_>,
    class: &str,
    outline: impl FnOnce(&mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    write!(f, r#"<path class="{class}" d=""#)?;
    outline(f)?;
    writeln!(f, r#""/>"#)
}
