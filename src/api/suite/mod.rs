//! The suite: test cases for anyone's solution of LeetCode 1210.
//!
//! The cases come smallest first, so the first that a solution fails needs no shrinking. The
//! named ones each test a known mistake, and the rest are for all other mistakes. Every random
//! number comes from the generator's own stream, so the suite is the same on every machine.

mod grids;
mod named;

use std::collections::HashSet;

use serde::Serialize;

use super::reply::{moves_or_minus_one, write_json};
use crate::puzzle::{Algorithm, Grid, Puzzle};
use crate::solve::fewest_moves;
use grids::Rows;

#[derive(Serialize)]
struct Case<'a> {
    id: usize,
    grid: &'a Rows,
    moves: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<&'a str>,
}

/// Builds the whole suite, with one case on each line.
pub(crate) fn json_lines() -> Vec<u8> {
    let named = named::CASES.iter().map(|(shape, about)| (shape.rows(), Some(*about)));
    let mut unnamed = grids::unnamed();
    unnamed.sort_by_cached_key(grids::count_walls);
    let mut cases: Vec<_> = named.chain(unnamed.into_iter().map(|rows| (rows, None))).collect();
    // The sort is stable, so the named cases lead each size, and a repeat of one is dropped.
    cases.sort_by_key(|(rows, _)| rows.len());
    let mut seen = HashSet::new();
    let distinct = cases.iter().filter(|(rows, _)| seen.insert(rows));

    let mut lines = Vec::new();
    for (id, (grid, about)) in (1..).zip(distinct) {
        write_json(&mut lines, &Case { id, grid, moves: answer(grid), about: *about });
        lines.push(b'\n');
    }
    lines
}

fn answer(rows: &Rows) -> i64 {
    let grid = Grid::from_rows(rows).expect("each case is a square of 0 and 1");
    let puzzle = Puzzle::new(grid).expect("each case has a free start");
    moves_or_minus_one(fewest_moves(&puzzle, Algorithm::default()).ok())
}
