//! The fewest walls to clear, in one pass in reading order.
//!
//! The snake may go through walls, and pays for each that a move newly covers. A
//! rotation pays for its whole 2 × 2 block, so a sideways slide straight after it
//! is free. A path that comes back to a cell of the block later than that pays for
//! it twice, but another path reaches the same pose over no other cells and in no
//! more moves. So the least cost is exact.

use super::{Outcome, solve};
use crate::puzzle::{Algorithm, Cell, Move, Orientation, Pose, Puzzle};

/// The least change that gives a puzzle a solution. See [`repair`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Repair {
    /// The walls to clear, in reading order. A puzzle that has a solution needs none.
    pub clear: Vec<Cell>,
    /// The path that [`solve`] finds once they are cleared.
    pub path: Vec<Move>,
}

/// Finds the fewest walls to clear so that the puzzle has a solution. Takes time
/// linear in the cells, and about a byte for each.
///
/// Of all such sets this is one that leaves the fewest moves, and always the same
/// one. Walls under the goal count. The answer is `None` only for a goal above or
/// left of the start, which no clearing brings in reach.
///
/// ```
/// use snakepath::{Cell, Grid, Move, Puzzle, repair};
///
/// let grid = Grid::from_rows([
///     [0, 0, 0], // S S .
///     [1, 1, 0], // # # .
///     [0, 0, 0], // . G G
/// ])?;
/// let repair = repair(&Puzzle::new(grid)?).expect("the goal is below the start");
/// assert_eq!(repair.clear, [Cell { row: 1, col: 1 }]);
/// assert_eq!(repair.path, [Move::Right, Move::Down, Move::Down]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub fn repair(puzzle: &Puzzle) -> Option<Repair> {
    let (start, goal) = (puzzle.start(), puzzle.goal());
    if goal.row < start.row || goal.col < start.col {
        return None;
    }
    if let Some(path) = shortest_path(puzzle) {
        return Some(Repair { clear: Vec::new(), path });
    }
    let clear = Sweep::new(puzzle).walls_on_best_path();
    let mut grid = puzzle.grid().clone();
    for cell in &clear {
        grid.set_free(cell.row, cell.col, true);
    }
    let mended = Puzzle::with_poses(grid, start, goal).expect("the poses are as they were");
    Some(Repair { clear, path: shortest_path(&mended).expect("a path has been cleared") })
}

/// The most bytes that [`repair`] takes on a grid of this many words.
#[cfg(feature = "server")]
pub fn repair_memory(words: usize) -> usize {
    use super::{dp, memory_bound};
    use crate::puzzle::Grid;

    // A grid has more words than rows.
    let slides = words.min(Grid::MAX_SIDE) + dp::most_cols(words);
    // A growing `Vec` holds its old and its new buffer at once: three times its length.
    let path = 3 * (2 * slides + 1) * size_of::<Move>();
    let clear = Sweep::most_walls(slides) * size_of::<Cell>();
    let sweep = 64 * words * size_of::<Choices>() + dp::most_cols(words) * size_of::<[Cost; 2]>();
    let search = words * size_of::<u64>() + memory_bound(words, true) + path;
    clear + sweep.max(search)
}

fn shortest_path(puzzle: &Puzzle) -> Option<Vec<Move>> {
    match solve(puzzle, Algorithm::Bfs) {
        Outcome::Solved { path } => Some(path),
        Outcome::Unsolvable { .. } => None,
    }
}

/// Walls first, then rotations, which rank moves since all paths have the same slides.
/// A path has under 2¹⁴ moves and pays for two cells a move at most, so no sum overflows.
type Cost = u64;

const ROTATION: Cost = 1;
const WALL: Cost = 1 << 16;
/// The price of a cell outside the grid, which is more than that of any path inside.
const OUTSIDE: Cost = 1 << 40;

/// Which way was cheapest at one tail cell. Each constant below is the bit for the
/// horizontal pose, and the next higher bit is for the vertical one.
type Choices = u8;

/// The pose is best entered by `down`, not by `right`.
const FROM_ABOVE: Choices = 1;
/// A snake that leaves by `down` in this pose had best rotate into it here.
const ROTATE_THEN_DOWN: Choices = 1 << 2;
/// Likewise for one that leaves by `right`.
const ROTATE_THEN_RIGHT: Choices = 1 << 4;

/// The choices at each tail cell from the start's to the goal's.
struct Sweep<'a> {
    puzzle: &'a Puzzle,
    width: usize,
    choices: Vec<Choices>,
}

impl<'a> Sweep<'a> {
    /// The walk back meets a 2 × 2 block at most at each tail cell.
    fn most_walls(slides: usize) -> usize {
        4 * (slides + 1)
    }

    fn new(puzzle: &'a Puzzle) -> Self {
        let (grid, start, goal) = (puzzle.grid(), puzzle.start(), puzzle.goal());
        let price = |row: usize, col: usize| match grid.contains(Cell { row, col }) {
            true => WALL * Cost::from(!grid.is_free(row, col)),
            false => OUTSIDE,
        };
        let width = goal.col - start.col + 1;
        let mut choices = vec![0; width * (goal.row - start.row + 1)];
        // The costs of sliding down into each column, and right into the next cell.
        // A lengthwise slide pays for its new head on arrival, and a sideways one on leaving.
        let mut from_above = vec![[OUTSIDE; 2]; width];
        // Seed the start as if entered from above; the walk back stops before it reads that bit.
        from_above[0][start.orientation as usize] = 0;
        for (choices, row) in choices.chunks_exact_mut(width).zip(start.row..) {
            let mut left = [OUTSIDE; 2];
            let mut below = price(row + 1, start.col);
            for ((choice, above), col) in choices.iter_mut().zip(&mut from_above).zip(start.col..) {
                let (beside, across) = (price(row, col + 1), price(row + 1, col + 1));
                let (flat, flat_from_above) = cheaper(left[0] + beside, above[0]);
                let (upright, upright_from_above) = cheaper(left[1], above[1] + below);
                // A rotation covers the same cells as a sideways slide.
                let (flat_down, upright_right) = (flat + below + across, upright + beside + across);
                let (to_flat, to_upright) = (upright_right + ROTATION, flat_down + ROTATION);

                let down = [cheaper(flat_down, to_flat), cheaper(upright, to_upright)];
                let right = [cheaper(flat, to_flat), cheaper(upright_right, to_upright)];
                *choice = bits(FROM_ABOVE, flat_from_above, upright_from_above)
                    | bits(ROTATE_THEN_DOWN, down[0].1, down[1].1)
                    | bits(ROTATE_THEN_RIGHT, right[0].1, right[1].1);
                (*above, left, below) = ([down[0].0, down[1].0], [right[0].0, right[1].0], across);
            }
        }
        Self { puzzle, width, choices }
    }

    /// Walks back from the goal, and returns the walls that it meets in reading order.
    fn walls_on_best_path(self) -> Vec<Cell> {
        let (grid, start, goal) = (self.puzzle.grid(), self.puzzle.start(), self.puzzle.goal());
        let chose = |choice: Choices, pose: Pose| {
            let at = (pose.row - start.row) * self.width + pose.col - start.col;
            self.choices[at] & choice << pose.orientation as u8 != 0
        };
        let slides = goal.row - start.row + goal.col - start.col;
        let mut walls = Vec::with_capacity(Self::most_walls(slides));
        // A snake ends at the goal for the cost of leaving it lengthwise, less the new head.
        let mut leaving = match goal.orientation {
            Orientation::Horizontal => ROTATE_THEN_RIGHT,
            Orientation::Vertical => ROTATE_THEN_DOWN,
        };
        let mut pose = goal;
        loop {
            let mut cover = |pose: Pose| {
                let cells = pose.cells().into_iter();
                walls.extend(cells.filter(|cell| !grid.is_free(cell.row, cell.col)));
            };
            if chose(leaving, pose) {
                cover(Pose::horizontal(pose.row, pose.col));
                cover(Pose::horizontal(pose.row + 1, pose.col));
                pose.orientation = pose.orientation.other();
            } else {
                cover(pose);
            }
            if pose == start {
                break;
            } else if chose(FROM_ABOVE, pose) {
                (pose.row, leaving) = (pose.row - 1, ROTATE_THEN_DOWN);
            } else {
                (pose.col, leaving) = (pose.col - 1, ROTATE_THEN_RIGHT);
            }
        }
        walls.sort_unstable();
        walls.dedup();
        walls
    }
}

/// The lesser cost, and whether it is the second.
fn cheaper(first: Cost, second: Cost) -> (Cost, bool) {
    (first.min(second), second < first)
}

fn bits(choice: Choices, horizontal: bool, vertical: bool) -> Choices {
    choice * (Choices::from(horizontal) | Choices::from(vertical) << 1)
}
