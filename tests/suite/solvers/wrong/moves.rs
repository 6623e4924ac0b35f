//! Mistakes about the moves: which there are, and which cells they need.

use crate::solvers::Solver;
use crate::solvers::bfs::{Bfs, bfs};
use crate::solvers::board::{
    Board, CLOCKWISE, COUNTERCLOCKWISE, HORIZONTAL_DOWN, HORIZONTAL_RIGHT, Move, Snake,
    VERTICAL_DOWN, VERTICAL_RIGHT,
};

pub const SOLVERS: &[Solver] = &[
    Solver("sliding down checks only under the head", |board| {
        bfs().checking(HORIZONTAL_DOWN, &[(1, 1)]).solve(board)
    }),
    Solver("sliding down checks only under the tail", |board| {
        bfs().checking(HORIZONTAL_DOWN, &[(1, 0)]).solve(board)
    }),
    Solver("sliding right checks only beside the head", |board| {
        bfs().checking(VERTICAL_RIGHT, &[(1, 1)]).solve(board)
    }),
    Solver("sliding right checks only beside the tail", |board| {
        bfs().checking(VERTICAL_RIGHT, &[(0, 1)]).solve(board)
    }),
    Solver("sliding right checks the cell after the tail, not after the head", |board| {
        bfs().checking(HORIZONTAL_RIGHT, &[(0, 1)]).solve(board)
    }),
    Solver("sliding down checks the cell after the tail, not after the head", |board| {
        bfs().checking(VERTICAL_DOWN, &[(1, 0)]).solve(board)
    }),
    Solver("rotating clockwise ignores the cell that the head sweeps", |board| {
        bfs().checking(CLOCKWISE, &[(1, 0)]).solve(board)
    }),
    Solver("rotating counterclockwise ignores the cell that the head sweeps", |board| {
        bfs().checking(COUNTERCLOCKWISE, &[(0, 1)]).solve(board)
    }),
    Solver("both rotations check only where the head lands", |board| {
        bfs().checking(CLOCKWISE, &[(1, 0)]).checking(COUNTERCLOCKWISE, &[(0, 1)]).solve(board)
    }),
    Solver("rotating clockwise ignores where the head lands", |board| {
        bfs().checking(CLOCKWISE, &[(1, 1)]).solve(board)
    }),
    Solver("rotating counterclockwise ignores where the head lands", |board| {
        bfs().checking(COUNTERCLOCKWISE, &[(1, 1)]).solve(board)
    }),
    Solver("rotating clockwise is nested under the check for sliding right", |board| {
        bfs().checking(CLOCKWISE, &[(0, 2), (1, 0), (1, 1)]).solve(board)
    }),
    Solver("rotating counterclockwise is nested under the check for sliding down", |board| {
        bfs().checking(COUNTERCLOCKWISE, &[(2, 0), (0, 1), (1, 1)]).solve(board)
    }),
    Solver("a horizontal snake cannot slide down", |board| {
        bfs().without(HORIZONTAL_DOWN).solve(board)
    }),
    Solver("a vertical snake cannot slide right", |board| {
        bfs().without(VERTICAL_RIGHT).solve(board)
    }),
    Solver("a vertical snake cannot slide down", |board| bfs().without(VERTICAL_DOWN).solve(board)),
    Solver("the snake cannot rotate back", |board| bfs().without(COUNTERCLOCKWISE).solve(board)),
    Solver("the snake can slide left", |board| {
        let horizontal = Move::of_horizontal(Snake::horizontal(0, -1), &[(0, -1)]);
        let vertical = Move::of_vertical(Snake::vertical(0, -1), &[(0, -1), (1, -1)]);
        bfs().with(horizontal).with(vertical).solve(board)
    }),
    Solver("a horizontal snake can slide left", |board| {
        bfs().with(Move::of_horizontal(Snake::horizontal(0, -1), &[(0, -1)])).solve(board)
    }),
    Solver("the snake can slide up", |board| {
        let horizontal = Move::of_horizontal(Snake::horizontal(-1, 0), &[(-1, 0), (-1, 1)]);
        let vertical = Move::of_vertical(Snake::vertical(-1, 0), &[(-1, 0)]);
        bfs().with(horizontal).with(vertical).solve(board)
    }),
    Solver("the snake rotates clockwise about its head", |board| {
        bfs().without(CLOCKWISE).with(Move { to: Snake::vertical(0, 1), ..CLOCKWISE }).solve(board)
    }),
    Solver("the snake rotates counterclockwise about its head", |board| {
        let about_head = Move { to: Snake::horizontal(1, 0), ..COUNTERCLOCKWISE };
        bfs().without(COUNTERCLOCKWISE).with(about_head).solve(board)
    }),
    Solver("a horizontal snake can also rotate upwards", |board| {
        bfs().with(Move::of_horizontal(Snake::vertical(-1, 0), &[(-1, 0), (-1, 1)])).solve(board)
    }),
    Solver("a vertical snake can also rotate to the left", |board| {
        bfs().with(Move::of_vertical(Snake::horizontal(0, -1), &[(0, -1), (1, -1)])).solve(board)
    }),
    Solver("the tail follows the head round a corner, as in the video game", |board| {
        let down = Move::of_horizontal(Snake::vertical(0, 1), &[(1, 1)]);
        let right = Move::of_vertical(Snake::horizontal(1, 0), &[(1, 1)]);
        bfs().with(down).with(right).solve(board)
    }),
    Solver("a rotation is free", |board| Bfs { rotation_cost: 0, ..bfs() }.solve(board)),
    Solver("`else if`: a horizontal snake slides down only when it cannot slide right", |board| {
        let allows = |board: &Board, snake, step| {
            unless(board, snake, step, [HORIZONTAL_DOWN, HORIZONTAL_RIGHT])
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("`else if`: the snake rotates clockwise only when it cannot slide right", |board| {
        let allows =
            |board: &Board, snake, step| unless(board, snake, step, [CLOCKWISE, HORIZONTAL_RIGHT]);
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("`else if`: the snake rotates back only when it cannot slide down", |board| {
        let allows = |board: &Board, snake, step| {
            unless(board, snake, step, [COUNTERCLOCKWISE, VERTICAL_DOWN])
        };
        Bfs { allows, ..bfs() }.solve(board)
    }),
    Solver("rows and columns are swapped", |board| {
        let column = |col: usize| board.rows.iter().map(|row| row[col]).collect();
        bfs().solve(&Board::new((0..board.rows.len()).map(column).collect()))
    }),
];

/// Whether `step` is legal, except that `skipped` is not made where `preferred` can be.
fn unless(board: &Board, snake: Snake, step: Move, [skipped, preferred]: [Move; 2]) -> bool {
    step.is_legal(board, snake) && !(step == skipped && preferred.is_legal(board, snake))
}
