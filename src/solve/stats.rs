//! Counts the shortest paths, in one pass in reading order.

use serde::Serialize;

use crate::puzzle::Puzzle;

/// What the shortest paths of a puzzle have in common, and how many there are.
///
/// ```
/// use snakepath::{Puzzle, stats};
///
/// let stats = stats(&Puzzle::new("000\n000".parse()?)?);
/// assert_eq!(serde_json::to_string(&stats)?, r#"{"rotations":0,"shortest_paths":2}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The rotations in a shortest path, which are the same number in each.
    pub rotations: usize,
    /// How many distinct move lists are shortest. The count stops at 2⁵³ − 1, the
    /// largest integer that every JSON reader holds, which then means "at least".
    pub shortest_paths: u64,
}

const MAX_COUNT: u64 = (1 << 53) - 1;

/// The fewest rotations that reach a pose, and how many paths take that few.
#[derive(Clone, Copy)]
struct Ways {
    rotations: u32,
    count: u64,
}

impl Ways {
    const START: Self = Self { rotations: 0, count: 1 };
    const NONE: Self = Self { rotations: u32::MAX, count: 0 };

    /// The better of the two, or both together if they tie.
    fn or(self, other: Self) -> Self {
        let rotations = self.rotations.min(other.rotations);
        let count = |ways: Self| ways.count * u64::from(ways.rotations == rotations);
        Self { rotations, count: (count(self) + count(other)).min(MAX_COUNT) }
    }

    fn rotated(self) -> Self {
        Self { rotations: self.rotations.saturating_add(1), ..self }
    }
}

/// Describes the shortest paths, if there are any. Takes time linear in the cells.
///
/// ```
/// use snakepath::{Puzzle, stats};
///
/// let level = "000001\n110010\n000011\n001010\n011000\n011000";
/// let stats = stats(&Puzzle::new(level.parse()?)?).expect("the level has a solution");
/// assert_eq!((stats.rotations, stats.shortest_paths), (2, 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn stats(puzzle: &Puzzle) -> Option<Stats> {
    let (grid, start, goal) = (puzzle.grid(), puzzle.start(), puzzle.goal());
    // For each column from the start's, the horizontal and the vertical pose in the row above.
    let mut ways = vec![[Ways::NONE; 2]; goal.col.checked_sub(start.col)? + 1];
    // Seed the start as if it were entered from above.
    ways[0][start.orientation as usize] = Ways::START;
    for row in start.row..=start.row + goal.row.checked_sub(start.row)? {
        let mut left = [Ways::NONE; 2];
        let mut alive = false;
        let [mut tail, mut below] = [row, row + 1].map(|row| grid.is_free(row, start.col));
        for (above, col) in ways.iter_mut().zip(start.col..) {
            let (beside, across) = (grid.is_free(row, col + 1), grid.is_free(row + 1, col + 1));
            let flat = if tail & beside { above[0].or(left[0]) } else { Ways::NONE };
            let upright = if tail & below { above[1].or(left[1]) } else { Ways::NONE };
            left = if tail & beside & below & across {
                [flat.or(upright.rotated()), upright.or(flat.rotated())]
            } else {
                [flat, upright]
            };
            alive |= flat.count | upright.count != 0;
            (*above, tail, below) = (left, beside, across);
        }
        if !alive {
            return None;
        }
    }
    let Ways { rotations, count } = ways[goal.col - start.col][goal.orientation as usize];
    (count != 0).then_some(Stats { rotations: rotations as usize, shortest_paths: count })
}

/// The most bytes that [`stats`] takes on a grid of this many words.
#[cfg(feature = "server")]
pub fn stats_memory(words: usize) -> usize {
    size_of::<[Ways; 2]>() * super::dp::most_cols(words)
}
