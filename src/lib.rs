//! The fewest moves that take a two-cell snake across a grid.
//!
//! The snake slides right or down, or rotates about its tail where the 2 × 2
//! block there is free. By default it starts flat in the top left corner and
//! must end flat in the bottom right one (LeetCode 1210).
//!
//! ```
//! use snakepath::{Algorithm, Grid, Move, Outcome, Puzzle, solve};
//!
//! let grid = Grid::from_rows([
//!     [0, 0, 0], // S S .
//!     [0, 0, 0], // . . .
//!     [1, 0, 0], // # G G
//! ])?;
//! let outcome = solve(&Puzzle::new(grid)?, Algorithm::Bfs);
//!
//! let Outcome::Solved { path, .. } = outcome else {
//!     panic!("there is a way");
//! };
//! assert_eq!(path, [Move::Right, Move::Down, Move::Down]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read, write or change a grid | [`Grid`], with `parse`, `to_string` and [`Grid::set_free`] |
//! | solve | [`solve`], [`fewest_moves`], [`stats`] |
//! | step along a path | [`Pose::step`], [`Pose::cells`] |
//! | check a path | [`verify()`], [`Attempt`] |
//! | set a task, and score a reply in free text | [`prompt`], [`grade`], [`Answer`] |
//! | mend a level | [`repair`] |
//! | make a level | [`generate`] |
//! | draw | [`Picture`] |
//!
//! The default `server` feature builds the program: the HTTP service and the command
//! line. Turn it off to leave out axum and tokio.

#![forbid(unsafe_code)]

mod generate;
mod picture;
mod puzzle;
mod read;
mod solve;

#[cfg(feature = "server")]
mod admission;
#[cfg(feature = "server")]
mod api;
#[cfg(feature = "server")]
mod cli;
#[cfg(feature = "server")]
mod config;
#[cfg(feature = "server")]
mod http;
#[cfg(feature = "server")]
mod server;
#[cfg(feature = "server")]
mod telemetry;

#[cfg(all(test, feature = "server"))]
mod allocations;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;

pub use generate::{GenerateError, GenerateOptions, generate};
pub use picture::{Picture, PictureError, prompt};
pub use puzzle::{
    Algorithm, Answer, Attempt, Cell, Grid, GridError, IllegalMove, Move, Orientation, Pose,
    Puzzle, PuzzleError,
};
pub use read::moves::ParseMoveError;
pub use read::{Place, ReadError, ReadErrorKind};
pub use solve::{
    AnswerKind, Closest, Failure, Grade, Hint, HintKind, Outcome, Reason, Repair, Stats,
    Verification, fewest_moves, grade, repair, solve, stats, verify,
};

#[cfg(any(feature = "fuzzing", all(test, feature = "server")))]
#[doc(hidden)]
pub mod fuzz;

/// For `main.rs` alone, and no part of the API.
#[cfg(feature = "server")]
#[doc(hidden)]
pub use cli::main as run_program;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
