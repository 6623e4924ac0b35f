//! The suite, as `snakepath suite` prints it: its form, and which solvers it catches.
//! The script `run` beside this file tests the recipes, which need more than Rust.

mod cases;
mod catches;
mod form;
mod solvers;
