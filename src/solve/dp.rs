//! The second solver: dynamic programming, in reading order.
//!
//! A pose is entered from above, from the left, or by a rotation in its own
//! cell. So one pass needs only the costs of the row above. It shares none of
//! the bit tricks of the BFS, which is what makes it a second opinion.

use super::trail::{Gain, Trail};
#[cfg(feature = "server")]
use crate::puzzle::Grid;
use crate::puzzle::{Orientation, Pose, Puzzle};

/// The moves to the horizontal and the vertical pose at one cell. A shortest path
/// has under 2¹³ slides and at most one rotation between two, so 16 bits do.
type Costs = [u16; 2];

const UNREACHED: u16 = u16::MAX;

/// The most bytes that a sweep takes on a grid of this many words.
#[cfg(feature = "server")]
pub(super) fn memory_bound(words: usize) -> usize {
    size_of::<Costs>() * most_cols(words)
}

/// The most columns in a grid of this many words.
#[cfg(feature = "server")]
pub(super) fn most_cols(words: usize) -> usize {
    (words / Grid::height_for(Grid::MIN_SIDE) * 64).min(Grid::MAX_SIDE)
}

pub(super) fn fewest_moves(puzzle: &Puzzle) -> Option<usize> {
    sweep(puzzle, |_, _, _| {})
}

/// Fills `trail`, and returns the goal if it is reached, or else the closest pose.
pub(super) fn trace(puzzle: &Puzzle, trail: &mut Trail<'_>) -> Option<Pose> {
    let mut closest: Option<(Pose, u16)> = None;
    let moves = sweep(puzzle, |pose, cost, [down, right]| {
        let Pose { row, col, orientation } = pose;
        let poses = 1 << (col % 64);
        let [from_above, from_left] = [down, right].map(|way| if way == cost { poses } else { 0 });
        trail.record(Gain { row, strip: col / 64, orientation, poses, from_above, from_left });

        let rank = |pose: Pose, cost: u16| (pose.row + pose.col, UNREACHED - cost);
        if closest.is_none_or(|(best, moves)| rank(pose, cost) > rank(best, moves)) {
            closest = Some((pose, cost));
        }
    });
    match moves {
        Some(_) => Some(puzzle.goal()),
        None => closest.map(|(pose, _)| pose),
    }
}

/// Returns the goal's cost. `visit` gets each reachable pose between the start and
/// the goal, with its cost and the costs of entering it by `down` and by `right`.
fn sweep(puzzle: &Puzzle, mut visit: impl FnMut(Pose, u16, [u16; 2])) -> Option<usize> {
    let (grid, start, goal) = (puzzle.grid(), puzzle.start(), puzzle.goal());
    let one_more = |costs: Costs| costs.map(|cost| cost.saturating_add(1));
    let mut costs: Vec<Costs> = vec![[UNREACHED; 2]; goal.col + 1];
    for row in start.row..=goal.row {
        let mut left = [UNREACHED; 2];
        let mut alive = false;
        for (col, above) in costs.iter_mut().enumerate().skip(start.col) {
            let (down, right) = (one_more(*above), one_more(left));
            let fits = [grid.is_free(row, col + 1), grid.is_free(row + 1, col)]
                .map(|head| head & grid.is_free(row, col));

            let mut here: Costs =
                [0, 1].map(|o| if fits[o] { down[o].min(right[o]) } else { UNREACHED });
            if (row, col) == (start.row, start.col) {
                here[start.orientation as usize] = 0;
            }
            if fits[0] & fits[1] & grid.is_free(row + 1, col + 1) {
                let turned = one_more(here);
                here = [here[0].min(turned[1]), here[1].min(turned[0])];
            }

            for orientation in [Orientation::Horizontal, Orientation::Vertical] {
                let o = orientation as usize;
                if here[o] != UNREACHED {
                    alive = true;
                    visit(Pose::new(row, col, orientation), here[o], [down[o], right[o]]);
                }
            }
            (*above, left) = (here, here);
        }
        if !alive {
            return None;
        }
    }
    let cost = costs[goal.col][goal.orientation as usize];
    (cost != UNREACHED).then_some(cost.into())
}

#[cfg(all(test, feature = "server"))]
mod tests {
    #[test]
    fn the_memory_bound_covers_the_costs_on_a_flat_grid() {
        // 2 × 4096 cells make 65 strips of 4 words, and a sweep keeps 4 bytes a column.
        assert!(crate::solve::memory_bound(65 * 4, false) >= 4 * 4096);
    }
}
