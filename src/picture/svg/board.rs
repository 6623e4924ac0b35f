//! The ground of the picture: the floor, the reachable area and the walls.
//!
//! The playground has no reader of grids. It posts what was pasted and takes the
//! puzzle back from this group (`web/paste.js`): the size and the poses from its
//! `data-` attributes, and the walls from their path.

use std::fmt::{self, Formatter};

use super::{SMALL_CELL, path};
use crate::picture::scene::Scene;
use crate::puzzle::{Grid, Pose};

pub(super) fn draw(f: &mut Formatter<'_>, scene: &Scene<'_>, cell: usize) -> fmt::Result {
    let grid = scene.puzzle.grid();
    let (rows, cols) = (grid.rows(), grid.cols());
    let [start, goal] = [scene.puzzle.start(), scene.puzzle.goal()]
        .map(|Pose { row, col, orientation }| format!("{row},{col},{orientation}"));

    write!(f, r#"<g class="board" data-rows="{rows}" data-cols="{cols}" "#)?;
    writeln!(f, r#"data-start="{start}" data-goal="{goal}">"#)?;
    writeln!(f, r#"<rect class="floor" width="{cols}" height="{rows}"/>"#)?;
    writeln!(f, r#"<g transform="translate(0 .5)">"#)?;
    if let Some(reach) = &scene.reach {
        path(f, "reach", |f| runs(f, grid, |row, col| reach.covers(row, col)))?;
    }
    path(f, "walls", |f| runs(f, grid, |row, col| !grid.is_free(row, col)))?;
    writeln!(f, "</g>")?;
    if cell >= SMALL_CELL {
        writeln!(f, r#"<g stroke-width="{:.3}">"#, 2.0 / cell.max(28) as f64)?;
        path(f, "lines", |f| {
            (1..rows).try_for_each(|row| write!(f, "M0 {row}h{cols}"))?;
            (1..cols).try_for_each(|col| write!(f, "M{col} 0v{rows}"))
        })?;
        writeln!(f, "</g>")?;
    }
    writeln!(f, "</g>")
}

/// Each run of chosen cells in a row, as a line that is stroked one cell wide.
fn runs(f: &mut Formatter<'_>, grid: &Grid, chosen: impl Fn(usize, usize) -> bool) -> fmt::Result {
    for row in 0..grid.rows() {
        let mut col = 0;
        while col < grid.cols() {
            let length = (col..grid.cols()).take_while(|&col| chosen(row, col)).count();
            if length > 0 {
                write!(f, "M{col} {row}h{length}")?;
            }
            col += length + 1;
        }
    }
    Ok(())
}
