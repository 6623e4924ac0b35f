//! The board, the snake and its moves.

/// A row and a column, or an offset from the snake's tail.
pub type Cell = (i32, i32);

/// A square grid with `n` rows, in which 1 is a wall.
pub struct Board {
    pub n: i32,
    pub rows: Vec<Vec<u8>>,
}

impl Board {
    pub fn new(rows: Vec<Vec<u8>>) -> Self {
        Self { n: rows.len() as i32, rows }
    }

    pub fn contains(&self, (row, col): Cell) -> bool {
        0 <= row && row < self.n && 0 <= col && col < self.n
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.rows[cell.0 as usize][cell.1 as usize] == 0
    }

    /// Whether the snake lies on free cells.
    pub fn holds(&self, snake: Snake) -> bool {
        self.is_free(snake.tail()) && self.is_free(snake.head())
    }

    /// Whether the 2 × 2 block in which the snake would rotate is free.
    pub fn has_room(&self, snake: Snake) -> bool {
        [(0, 0), (0, 1), (1, 0), (1, 1)].iter().all(|&offset| self.is_free(snake.at(offset)))
    }

    pub fn goal(&self) -> Snake {
        Snake::horizontal(self.n - 1, self.n - 2)
    }

    /// The snakes that are one legal move away.
    pub fn neighbours(&self, snake: Snake) -> impl Iterator<Item = Snake> {
        let is_legal = move |step: &&Move| step.is_legal(self, snake);
        MOVES.iter().filter(is_legal).map(move |step| step.apply(snake))
    }
}

/// Where the tail is, and which way the snake lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Snake {
    pub row: i32,
    pub col: i32,
    pub is_vertical: bool,
}

impl Snake {
    pub const START: Self = Self::horizontal(0, 0);

    pub const fn horizontal(row: i32, col: i32) -> Self {
        Self { row, col, is_vertical: false }
    }

    pub const fn vertical(row: i32, col: i32) -> Self {
        Self { row, col, is_vertical: true }
    }

    pub fn at(self, (down, right): Cell) -> Cell {
        (self.row + down, self.col + right)
    }

    pub fn tail(self) -> Cell {
        self.at((0, 0))
    }

    pub fn head(self) -> Cell {
        self.at(if self.is_vertical { (1, 0) } else { (0, 1) })
    }

    pub fn shifted(self, down: i32, right: i32) -> Self {
        Self { row: self.row + down, col: self.col + right, ..self }
    }

    pub fn rotated(self) -> Self {
        Self { is_vertical: !self.is_vertical, ..self }
    }

    /// A distinct number for each snake on a board of `n` columns.
    pub fn index(self, n: i32) -> usize {
        (self.row * n + self.col) as usize * 2 + usize::from(self.is_vertical)
    }
}

/// A move, described for a snake whose tail is at row 0, column 0.
#[derive(Clone, Copy, PartialEq)]
pub struct Move {
    pub from_vertical: bool,
    pub to: Snake,
    /// The cells that must be free.
    pub needs: &'static [Cell],
}

impl Move {
    pub const fn of_horizontal(to: Snake, needs: &'static [Cell]) -> Self {
        Self { from_vertical: false, to, needs }
    }

    pub const fn of_vertical(to: Snake, needs: &'static [Cell]) -> Self {
        Self { from_vertical: true, to, needs }
    }

    pub fn is_legal(self, board: &Board, snake: Snake) -> bool {
        self.from_vertical == snake.is_vertical
            && self.needs.iter().all(|&offset| board.is_free(snake.at(offset)))
    }

    pub fn apply(self, snake: Snake) -> Snake {
        self.to.shifted(snake.row, snake.col)
    }
}

pub const HORIZONTAL_RIGHT: Move = Move::of_horizontal(Snake::horizontal(0, 1), &[(0, 2)]);
pub const HORIZONTAL_DOWN: Move = Move::of_horizontal(Snake::horizontal(1, 0), &[(1, 0), (1, 1)]);
pub const CLOCKWISE: Move = Move::of_horizontal(Snake::vertical(0, 0), &[(1, 0), (1, 1)]);
pub const VERTICAL_RIGHT: Move = Move::of_vertical(Snake::vertical(0, 1), &[(0, 1), (1, 1)]);
pub const VERTICAL_DOWN: Move = Move::of_vertical(Snake::vertical(1, 0), &[(2, 0)]);
pub const COUNTERCLOCKWISE: Move = Move::of_vertical(Snake::horizontal(0, 0), &[(0, 1), (1, 1)]);

pub const MOVES: [Move; 6] =
    [HORIZONTAL_RIGHT, HORIZONTAL_DOWN, CLOCKWISE, VERTICAL_RIGHT, VERTICAL_DOWN, COUNTERCLOCKWISE];

/// Stands for an exception or a judge's time limit. Unlike `panic!`, it prints nothing.
pub fn crash() -> ! {
    std::panic::resume_unwind(Box::new(()))
}
