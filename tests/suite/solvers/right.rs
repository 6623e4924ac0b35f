//! Right solvers, in different styles.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::Solver;
use super::bfs::bfs;
use super::board::{Board, Cell, Snake};
use super::dp::{INFINITY, Table};

pub const SOLVERS: &[Solver] = &[
    Solver("breadth-first search", |board| bfs().solve(board)),
    Solver("level by level, with a pair of cells as the state", by_levels),
    Solver("a table from the start", |board| Table::new(board, Snake::START).forwards()),
    Solver("a table from the goal", |board| {
        if board.holds(board.goal()) { Table::new(board, board.goal()).backwards() } else { -1 }
    }),
    Solver("A*", a_star),
    Solver("recursion with a memo", |board| {
        let mut memo = vec![[None; 2]; (2 * board.n * board.n) as usize];
        let moves = recurse(board, Snake::START, false, &mut memo);
        if moves < INFINITY { moves } else { -1 }
    }),
];

fn by_levels(board: &Board) -> i32 {
    let n = board.n;
    let mut level: Vec<[Cell; 2]> = vec![[(0, 0), (0, 1)]];
    let mut seen = BTreeSet::from_iter(level.clone());
    let mut moves = 0;
    while !level.is_empty() {
        if level.contains(&[(n - 1, n - 2), (n - 1, n - 1)]) {
            return moves;
        }
        for body @ [(row, col), head] in std::mem::take(&mut level) {
            let right = body.map(|(row, col)| (row, col + 1));
            let down = body.map(|(row, col)| (row + 1, col));
            let beside = if head.0 == row { down } else { right };
            for (next, needs) in [(right, right), (down, down), ([(row, col), beside[0]], beside)] {
                if needs.iter().all(|&cell| board.is_free(cell)) && seen.insert(next) {
                    level.push(next);
                }
            }
        }
        moves += 1;
    }
    -1
}

fn a_star(board: &Board) -> i32 {
    let goal = board.goal();
    let estimate = |snake: Snake| (goal.row - snake.row) + (goal.col - snake.col).abs();
    let mut heap = BinaryHeap::from([(Reverse(0), 0, Snake::START)]);
    let mut is_done = vec![false; (2 * board.n * board.n) as usize];
    while let Some((_, moves, snake)) = heap.pop() {
        if snake == goal {
            return moves;
        }
        if !std::mem::replace(&mut is_done[snake.index(board.n)], true) {
            let entry = |next| (Reverse(moves + 1 + estimate(next)), moves + 1, next);
            heap.extend(board.neighbours(snake).map(entry));
        }
    }
    -1
}

/// The fewest moves from `snake`. It never rotates twice in a row, so it has no cycle.
fn recurse(board: &Board, snake: Snake, has_rotated: bool, memo: &mut [[Option<i32>; 2]]) -> i32 {
    if snake == board.goal() {
        return 0;
    }
    let (index, flag) = (snake.index(board.n), usize::from(has_rotated));
    if let Some(moves) = memo[index][flag] {
        return moves;
    }
    let nexts = board.neighbours(snake).filter(|&next| !has_rotated || next != snake.rotated());
    let best = nexts.map(|next| 1 + recurse(board, next, next == snake.rotated(), memo)).min();
    *memo[index][flag].insert(best.unwrap_or(INFINITY))
}
