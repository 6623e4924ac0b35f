//! A grid in the forms in which clients send it.

use crate::grids::{Rows, join, to_json};

pub type Form = fn(&Rows) -> String;

pub fn compact(grid: &Rows) -> String {
    format!("{{\"grid\":{}}}", to_json(grid, ","))
}

/// Compact JSON, but for one space.
pub fn stray_space(grid: &Rows) -> String {
    irregular(compact(grid), "]")
}

pub fn booleans(grid: &Rows) -> String {
    compact(grid).replace('0', "false").replace('1', "true")
}

/// With `indent=2`, which puts each cell on a line of its own.
pub fn indented(grid: &Rows) -> String {
    let rows = rows(grid, ",\n      ", "\n    ],\n    [\n      ");
    format!("{{\n  \"grid\": [\n    [\n      {rows}\n    ]\n  ]\n}}")
}

pub fn digits(grid: &Rows) -> String {
    rows(grid, "", "\n") + "\n"
}

pub fn csv(grid: &Rows) -> String {
    rows(grid, ",", "\n") + "\n"
}

/// As `DataFrame.to_csv` writes it, with the rows and the columns numbered.
pub fn pandas(grid: &Rows) -> String {
    let header: String = (0..grid[0].len()).map(|col| format!(",{col}")).collect();
    let rows = grid.iter().enumerate().map(|(index, row)| format!("{index},{}\n", join(row, ",")));
    header + "\n" + &rows.collect::<String>()
}

/// Rows of digits in one JSON string.
pub fn string(grid: &Rows) -> String {
    format!("{{\"grid\":\"{}\"}}", rows(grid, "", "\\n"))
}

/// Puts a space before the third `row_end`. The rows are then no longer all alike, so the
/// server cannot pack them as they arrive and has to hold the body.
pub fn irregular(mut body: String, row_end: &str) -> String {
    let (at, _) = body.match_indices(row_end).nth(2).unwrap();
    body.insert(at, ' ');
    body
}

fn rows(grid: &Rows, between_cells: &str, between_rows: &str) -> String {
    grid.iter().map(|row| join(row, between_cells)).collect::<Vec<_>>().join(between_rows)
}
