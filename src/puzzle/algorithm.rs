//! The choice of solver. It stands here because a request names it, and the
//! readers of requests know nothing of the solvers.

/// How to search. Every algorithm gives the same outcome, path included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search, 64 poses at a time. The fast one.
    #[default]
    Bfs,
    /// Dynamic programming, one cell at a time. An independent second opinion.
    Dp,
}
