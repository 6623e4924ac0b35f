//! A queue BFS over flat arrays, which it keeps from one grid to the next.

use super::Flat;

#[derive(Default)]
pub struct ArrayBfs {
    /// A state is seen if it holds `stamp`, so that one solve in 255 has to clear it.
    seen: Vec<u8>,
    stamp: u8,
    /// The queue, as the states at this distance and those at the next.
    levels: [Vec<u32>; 2],
}

impl ArrayBfs {
    pub fn solve(&mut self, grid: &Flat) -> Option<usize> {
        if self.stamp == u8::MAX || self.seen.len() != 2 * grid.blocked.len() {
            (self.seen, self.stamp) = (vec![0; 2 * grid.blocked.len()], 0);
        }
        self.stamp += 1;
        let (seen, stamp, [level, next]) = (self.seen.as_mut_slice(), self.stamp, &mut self.levels);
        seen[0] = stamp;
        level.clear();
        level.push(0);
        let (goal, mut moves) = (grid.goal() as usize, 0);
        while seen[goal] != stamp {
            if level.is_empty() {
                return None;
            }
            next.clear();
            for &state in &*level {
                for (state, is_legal) in grid.moves(state) {
                    if is_legal && seen[state as usize] != stamp {
                        seen[state as usize] = stamp;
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
