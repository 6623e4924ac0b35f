//! Wrong solvers, each with one mistake.

mod goal;
mod limits;
mod moves;
mod search;
mod tables;

use super::Solver;

pub fn solvers() -> impl Iterator<Item = &'static Solver> {
    [moves::SOLVERS, goal::SOLVERS, search::SOLVERS, tables::SOLVERS, limits::SOLVERS]
        .into_iter()
        .flatten()
}
