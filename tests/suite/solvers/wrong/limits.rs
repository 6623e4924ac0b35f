//! Mistakes about limits: the edges of the grid, and numbers, arrays and stacks that are too small.

use crate::solvers::Solver;
use crate::solvers::bfs::{Bfs, bfs};
use crate::solvers::board::{Board, Cell, Move, Snake, VERTICAL_DOWN, crash};

/// Python's default limit on the depth of recursion.
const MAX_DEPTH: usize = 1000;

pub const SOLVERS: &[Solver] = &[
    Solver("a vertical snake looks below the last row", |board| {
        let allows = |board: &Board, snake: Snake, step: Move| {
            if step == VERTICAL_DOWN && !board.contains(snake.at((2, 0))) {
                crash();
            }
            step.is_legal(board, snake)
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("a vertical snake stops one row short of the bottom", |board| {
        let allows = |board: &Board, snake: Snake, step: Move| {
            step.is_legal(board, snake) && (step != VERTICAL_DOWN || snake.row + 3 < board.n)
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("the grid is padded with free cells, not with walls", |board| {
        let allows = |board: &Board, snake: Snake, step: Move| {
            let mut cells = step.needs.iter().map(|&offset| snake.at(offset));
            cells.all(|cell| board.is_free(cell) || !board.contains(cell))
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("in a flattened grid, the right edge leads to the next row", |board| {
        let wrap = |(row, col): Cell| (row + col / board.n, col % board.n);
        let is_free = |snake: Snake, offset| board.is_free(wrap(snake.at(offset)));
        let mut level = vec![Snake::START];
        for moves in 0..3 * board.n {
            if level.contains(&board.goal()) {
                return moves;
            }
            for snake in std::mem::take(&mut level) {
                let steps = bfs().moves.into_iter().filter(|step| {
                    step.from_vertical == snake.is_vertical
                        && step.needs.iter().all(|&offset| is_free(snake, offset))
                });
                let wrapped =
                    |next: Snake| next.shifted(next.col / board.n, next.col % board.n - next.col);
                level.extend(steps.map(|step| wrapped(step.apply(snake))));
            }
            level.sort_unstable();
            level.dedup();
        }
        -1
    }),
    Solver("the search gives up after 2n moves", |board| below(board, 2 * board.n + 1)),
    Solver("infinity is 100", |board| below(board, 100)),
    Solver("infinity is 200", |board| below(board, 200)),
    Solver("moves are counted in a signed byte", |board| (bfs().solve(board) as i8).into()),
    Solver("moves are counted in an unsigned byte", |board| match bfs().solve(board) {
        -1 => -1,
        moves => moves % 256,
    }),
    Solver("a row is a mask of 32 bits", |board| in_masks(board, 32)),
    Solver("a row is a mask of 64 bits", |board| in_masks(board, 64)),
    Solver("arrays of 100 are indexed from 1", |board| {
        if board.n >= 100 { crash() } else { bfs().solve(board) }
    }),
    Solver("the queue has room for n × n states", |board| {
        let mut queue = vec![Snake::START];
        let mut seen = vec![false; (2 * board.n * board.n) as usize];
        seen[0] = true;
        for index in 0.. {
            let Some(&snake) = queue.get(index).filter(|&&snake| snake != board.goal()) else {
                break;
            };
            let is_new = |next: &Snake| !std::mem::replace(&mut seen[next.index(board.n)], true);
            queue.extend(board.neighbours(snake).filter(is_new));
        }
        if queue.len() as i32 > board.n * board.n { crash() } else { bfs().solve(board) }
    }),
    Solver("a recursive flood fill first checks that the corners are connected", |board| {
        flood(board, (0, 0), 1, &mut vec![false; (board.n * board.n) as usize]);
        bfs().solve(board)
    }),
];

/// Finds only paths of fewer moves than `limit`.
fn below(board: &Board, limit: i32) -> i32 {
    Some(bfs().solve(board)).filter(|&moves| moves < limit).unwrap_or(-1)
}

/// Keeps each row's walls in an integer of `bits` bits, on which a longer shift wraps round.
fn in_masks(board: &Board, bits: usize) -> i32 {
    let masked = |row: &Vec<u8>| {
        let bit = |col: usize| row.iter().skip(col % bits).step_by(bits).fold(0, |a, b| a | b);
        (0..row.len()).map(bit).collect()
    };
    bfs().solve(&Board::new(board.rows.iter().map(masked).collect()))
}

fn flood(board: &Board, (row, col): Cell, depth: usize, seen: &mut [bool]) {
    if depth > MAX_DEPTH {
        crash();
    }
    seen[(row * board.n + col) as usize] = true;
    for next in [(row, col + 1), (row, col - 1), (row + 1, col), (row - 1, col)] {
        if board.is_free(next) && !seen[(next.0 * board.n + next.1) as usize] {
            flood(board, next, depth + 1, seen);
        }
    }
}
