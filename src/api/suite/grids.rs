//! The kinds of grid that the suite is made of. All are square, with a free start.

use crate::generate::{GenerateOptions, Random, generate};

/// Rows of cells, in which 1 is a wall.
pub(super) type Rows = Vec<Vec<u8>>;

/// The side of a grid, and how many of each of the three random kinds have it.
const SAMPLES: &[(usize, u64)] = &[
    (5, 300),
    (6, 300),
    (7, 240),
    (8, 210),
    (9, 60),
    (10, 40),
    (12, 20),
    (16, 10),
    (25, 4),
    (50, 2),
    (99, 1),
];

/// A recipe for one grid.
pub(super) enum Shape {
    /// Rows of `.` and `#`, with a space between them.
    Drawn(&'static str),
    /// A side, and the row and column of each wall.
    Sparse(usize, &'static [(usize, usize)]),
    /// A side, with as many rotations as the generator can fit.
    Winding(usize),
}

impl Shape {
    pub fn rows(&self) -> Rows {
        match *self {
            Self::Drawn(map) => {
                let cells = |row: &str| row.bytes().map(|cell| u8::from(cell == b'#')).collect();
                map.split_whitespace().map(cells).collect()
            }
            Self::Sparse(side, walls) => square(side, |row, col| walls.contains(&(row, col))),
            Self::Winding(side) => winding(side, 0),
        }
    }
}

/// Every grid up to 3 × 3, every 4 × 4 with up to three walls, and samples of larger ones.
pub(super) fn unnamed() -> Vec<Rows> {
    let mut grids: Vec<Rows> = all(2, 2).chain(all(3, 7)).chain(all(4, 3)).collect();
    let mut random = Random::new(1210);
    for &(side, count) in SAMPLES {
        for seed in 0..count {
            // Random walls seldom call for a rotation. The generator's puzzles always do, and
            // its near misses reward a move that is not legal.
            let percent = 5 + random.below(25);
            grids.push(square(side, |_, _| random.below(100) < percent));
            for solvable in [true, false] {
                let walls = percent as f64 / 100.0;
                let options =
                    GenerateOptions { walls, solvable, ..GenerateOptions::new(side, side) };
                grids.push(generated(&options, seed));
            }
        }
    }
    // Holes in the walls of a winding path open rival paths with fewer rotations. Hardly any
    // other grid shows whether a solver keeps the better of two paths that meet.
    for side in [12, 16] {
        for seed in 0..250 {
            let walls = winding(side, seed);
            grids.push(square(side, |row, col| walls[row][col] == 1 && random.below(10) > 0));
        }
    }
    grids
}

pub(super) fn count_walls(rows: &Rows) -> usize {
    rows.iter().flatten().filter(|&&cell| cell == 1).count()
}

/// Every grid of a small side with at most `max_walls` walls.
fn all(side: usize, max_walls: u32) -> impl Iterator<Item = Rows> {
    // The two lowest bits are the start's cells.
    let masks = (0..1_u32 << (side * side)).step_by(4);
    (masks.filter(move |mask| mask.count_ones() <= max_walls))
        .map(move |mask| square(side, |row, col| mask >> (row * side + col) & 1 == 1))
}

fn winding(side: usize, seed: u64) -> Rows {
    let rotations = Some((side - 2) / 3 * 2);
    generated(&GenerateOptions { rotations, ..GenerateOptions::new(side, side) }, seed)
}

fn generated(options: &GenerateOptions, seed: u64) -> Rows {
    let puzzle = generate(options, seed).expect("the suite's options are in range");
    square(options.rows, |row, col| !puzzle.grid().is_free(row, col))
}

/// Asks `is_wall` about each cell but those of the start, in reading order.
fn square(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Rows {
    let mut cell = |row, col| u8::from((row > 0 || col > 1) && is_wall(row, col));
    (0..side).map(|row| (0..side).map(|col| cell(row, col)).collect()).collect()
}
