//! A queue BFS over flat arrays, which it keeps from one grid to the next.

use super::Flat;

#[derive(Default)]
pub struct ArrayBfs {
    seen: Vec<bool>,
    /// The queue, as the states at this distance and those at the next.
    levels: [Vec<u32>; 2],
}

impl ArrayBfs {
    pub fn solve(&mut self, grid: &Flat) -> Option<usize> {
        let Self { seen, levels: [level, next] } = self;
        seen.clear();
        seen.resize(2 * grid.blocked.len(), false);
        seen[0] = true;
        level.clear();
        level.push(0);
        let (goal, mut moves) = (grid.goal() as usize, 0);
        while !seen[goal] {
            if level.is_empty() {
                return None;
            }
            next.clear();
            for &state in &*level {
                for (state, is_legal) in grid.moves(state) {
                    if is_legal && !seen[state as usize] {
                        seen[state as usize] = true;
                        next.push(state);
                    }
                }
            }
            std::mem::swap(level, next);
            moves += 1;
        }
        Some(moves)
    }
}
