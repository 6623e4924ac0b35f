//! The kinds of grid that are measured.

use fastrand::Rng;

use crate::grids::{self, Rows};

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Open,
    Scatter,
    Sealed,
    Maze,
    Comb,
    /// One pose for each visit to a word.
    ThinComb,
    /// Nothing but one narrow way, with a new layer every few poses.
    Staircase,
    Stuck,
}

impl Family {
    pub const ALL: [Self; 8] = [
        Self::Open,
        Self::Scatter,
        Self::Sealed,
        Self::Maze,
        Self::Comb,
        Self::ThinComb,
        Self::Staircase,
        Self::Stuck,
    ];

    pub fn name(self) -> &'static str {
        ["open", "scatter", "sealed", "maze", "comb", "thin comb", "staircase", "stuck"]
            [self as usize]
    }

    /// Enough grids that the branch predictor cannot learn them. A comb needs 70 a side.
    pub fn grids(self, side: usize) -> Vec<Rows> {
        if matches!(self, Self::Comb | Self::ThinComb) && side < 70 {
            return Vec::new();
        }
        let mut rng = Rng::with_seed(side as u64);
        // A slow solver gets through ten grids in a round, and must meet each as often.
        let count = match side {
            4096.. => 2,
            1000.. => 5,
            _ => (6400 / side).min(256),
        };
        (0..count).map(|nth| self.grid(&mut rng, side, nth)).collect()
    }

    fn grid(self, rng: &mut Rng, side: usize, nth: usize) -> Rows {
        let walled = |mut grid: Rows, walls: &[(usize, usize)]| {
            walls.iter().for_each(|&(row, col)| grid[row][col] = 1);
            grid
        };
        match self {
            Self::Open => grids::scatter(rng, side, side, 0),
            Self::Scatter => grids::scatter(rng, side, side, 10),
            Self::Sealed => {
                let around_goal =
                    [(side - 1, side - 3), (side - 2, side - 2), (side - 2, side - 1)];
                walled(grids::scatter(rng, side, side, 2), &around_goal)
            }
            Self::Maze => grids::maze(rng, side, side, 25),
            Self::Comb => grids::comb(side, 22 + nth % 3, 2),
            Self::ThinComb => grids::comb(side, 22 + nth % 3, 1),
            Self::Staircase => grids::maze(rng, side, side, 100),
            Self::Stuck => walled(grids::scatter(rng, side, side, 10), &[(0, 2), (1, 0), (1, 1)]),
        }
    }
}
