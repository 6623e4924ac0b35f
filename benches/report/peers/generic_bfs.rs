//! The BFS of the `pathfinding` crate.

use super::Flat;

pub fn solve(grid: &Flat) -> Option<usize> {
    let successors = |&state: &u32| {
        grid.moves(state).into_iter().filter_map(|(next, is_legal)| is_legal.then_some(next))
    };
    let path = pathfinding::directed::bfs::bfs(&0, successors, |&state| state == grid.goal())?;
    Some(path.len() - 1)
}
