//! The parts of a dynamic program over the cells, for solvers to put together.

use super::board::{Board, Snake};

pub const INFINITY: i32 = 1_000_000;

/// The fewest moves found so far for each snake.
pub struct Table<'a> {
    board: &'a Board,
    moves: Vec<i32>,
}

impl<'a> Table<'a> {
    /// A table in which only `origin` has been reached.
    pub fn new(board: &'a Board, origin: Snake) -> Self {
        let mut table = Self { board, moves: vec![INFINITY; (2 * board.n * board.n) as usize] };
        table.set(origin, 0);
        table
    }

    pub fn get(&self, snake: Snake) -> i32 {
        let is_inside = self.board.contains(snake.tail());
        if is_inside { self.moves[snake.index(self.board.n)] } else { INFINITY }
    }

    pub fn set(&mut self, snake: Snake, moves: i32) {
        self.moves[snake.index(self.board.n)] = moves;
    }

    /// Improves `snake` by a move from `other`.
    pub fn relax(&mut self, snake: Snake, other: Snake) {
        self.set(snake, self.get(snake).min(self.get(other) + 1));
    }

    /// Improves both snakes of a cell from their neighbours: above and to the left if `side`
    /// is -1, and below and to the right if it is 1.
    pub fn slide(&mut self, cell: Snake, side: i32) {
        for snake in [cell, cell.rotated()] {
            if self.board.holds(snake) {
                self.relax(snake, snake.shifted(side, 0));
                self.relax(snake, snake.shifted(0, side));
            }
        }
    }

    /// Improves both snakes of a cell from each other.
    pub fn rotate(&mut self, cell: Snake) {
        if self.board.has_room(cell) {
            self.relax(cell, cell.rotated());
            self.relax(cell.rotated(), cell);
        }
    }

    /// Slides and rotates at each cell, from the top left.
    pub fn forwards(mut self) -> i32 {
        for cell in cells(self.board) {
            self.slide(cell, -1);
            self.rotate(cell);
        }
        self.answer(self.board.goal())
    }

    /// Slides and rotates at each cell, from the bottom right.
    pub fn backwards(mut self) -> i32 {
        for cell in cells(self.board).rev() {
            self.slide(cell, 1);
            self.rotate(cell);
        }
        self.answer(Snake::START)
    }

    pub fn answer(&self, snake: Snake) -> i32 {
        if self.get(snake) < INFINITY { self.get(snake) } else { -1 }
    }
}

/// The horizontal snake at each cell, in reading order.
pub fn cells(board: &Board) -> impl DoubleEndedIterator<Item = Snake> + use<> {
    let n = board.n;
    (0..n * n).map(move |index| Snake::horizontal(index / n, index % n))
}
