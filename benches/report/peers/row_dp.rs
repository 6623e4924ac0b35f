//! A DP that keeps one row of 16-bit costs, and stops at a row that nothing reaches.

use super::Flat;

/// Above any real cost, with room to add to it.
const FAR: u16 = 0x7000;

#[derive(Default)]
pub struct RowDp {
    /// Horizontal and vertical, by column.
    costs: Vec<(u16, u16)>,
}

impl RowDp {
    pub fn solve(&mut self, grid: &Flat) -> Option<usize> {
        let cols = grid.cols;
        self.costs.clear();
        self.costs.resize(cols, (FAR, FAR));
        // The snake slides in from above, which is one move too many.
        self.costs[0].0 = 0;
        for row in 0..grid.rows {
            let here = grid.blocked[row * grid.stride..].windows(2);
            let below = grid.blocked[(row + 1) * grid.stride..].windows(2);
            let (mut left, mut least) = ((FAR, FAR), FAR);
            for ((above, here), below) in self.costs.iter_mut().zip(here).zip(below) {
                // A wall acts as a floor under the cost, so nothing branches.
                let floor = |walls: u8| u16::from(walls) * FAR;
                let (no_flat, no_upright) = (floor(here[0] | here[1]), floor(here[0] | below[0]));
                let no_turn = floor(here[0] | here[1] | below[0] | below[1]);
                let flat = (above.0.min(left.0) + 1).max(no_flat);
                let upright = (above.1.min(left.1) + 1).max(no_upright);
                left = (flat.min((upright + 1).max(no_turn)), upright.min((flat + 1).max(no_turn)));
                least = least.min(left.0).min(left.1);
                *above = left;
            }
            if least >= FAR {
                return None;
            }
        }
        let cost = self.costs[cols - 2].0;
        (cost < FAR).then(|| usize::from(cost) - 1)
    }
}
