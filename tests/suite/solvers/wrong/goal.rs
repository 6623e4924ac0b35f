//! Mistakes about the start, the goal and the answer.

use crate::solvers::Solver;
use crate::solvers::bfs::{Bfs, bfs};
use crate::solvers::board::{Board, Move, Snake};

pub const SOLVERS: &[Solver] = &[
    Solver("the head in the corner is enough", |board| {
        let is_goal = |board: &Board, snake: Snake| snake.head() == board.goal().head();
        Bfs { is_goal, ..bfs() }.solve(board)
    }),
    Solver("a vertical snake in the corner is taken to be one move from the goal", |board| {
        let is_goal = |board: &Board, snake| snake == Snake::vertical(board.n - 2, board.n - 1);
        match bfs().solve(board) {
            -1 if board.holds(board.goal()) => match (Bfs { is_goal, ..bfs() }).solve(board) {
                -1 => -1,
                moves => moves + 1,
            },
            moves => moves,
        }
    }),
    Solver("the last row is enough", |board| {
        Bfs { is_goal: |board, snake| snake.row == board.n - 1, ..bfs() }.solve(board)
    }),
    Solver("the goal is tested before the walls are", |board| {
        let allows = |board: &Board, snake, step: Move| {
            step.apply(snake) == board.goal() || step.is_legal(board, snake)
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("the snake may also start vertical", |board| {
        const BOTH: &[Snake] = &[Snake::START, Snake::vertical(0, 0)];
        let starts = if board.is_free((1, 0)) { BOTH } else { &BOTH[..1] };
        Bfs { starts, ..bfs() }.solve(board)
    }),
    Solver("the start counts as a move", |board| match bfs().solve(board) {
        -1 => -1,
        moves => moves + 1,
    }),
    Solver("no solution is 0", |board| bfs().solve(board).max(0)),
    Solver("a 2 × 2 grid always takes one move", |board| {
        if board.n == 2 { 1 } else { bfs().solve(board) }
    }),
    Solver("a wall under the start is taken to trap the snake", |board| {
        if board.has_room(Snake::START) { bfs().solve(board) } else { -1 }
    }),
    Solver("walls above both of the goal's cells are taken to shut it", |board| {
        let is_open = |offset| board.is_free(board.goal().at(offset));
        if is_open((-1, 0)) || is_open((-1, 1)) { bfs().solve(board) } else { -1 }
    }),
    Solver("a row with one free cell is taken to be too narrow", |board| {
        let is_wide = |row: &Vec<u8>| row.iter().filter(|&&cell| cell == 0).count() > 1;
        if board.rows.iter().all(is_wide) { bfs().solve(board) } else { -1 }
    }),
    Solver("a wall above the goal is taken to shut it", |board| {
        if board.has_room(board.goal().shifted(-1, 0)) { bfs().solve(board) } else { -1 }
    }),
];
