//! Solutions of LeetCode 1210 as people write them. They share no code with the product.

mod bfs;
mod board;
mod dp;
pub mod right;
pub mod wrong;

use std::panic::catch_unwind;

pub use board::Board;

/// A solution, with a description of its style or of its mistake.
pub struct Solver(pub &'static str, fn(&Board) -> i32);

impl Solver {
    /// The solver's answer, or `None` if it crashes or runs out of time.
    pub fn answer(&self, board: &Board) -> Option<i32> {
        catch_unwind(|| self.1(board)).ok()
    }
}
