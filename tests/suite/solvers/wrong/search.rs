//! Mistakes in a search: what is marked as seen and when, and which path is taken for the best.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

use crate::solvers::Solver;
use crate::solvers::bfs::{Bfs, bfs};
use crate::solvers::board::{Board, Snake, crash};
use crate::solvers::dp::INFINITY;

/// The number of steps that stands for a judge's time limit. A right search takes at most
/// 20,000.
const MAX_STEPS: usize = 1_000_000;

pub const SOLVERS: &[Solver] = &[
    Solver("only the tail's cell is marked as seen", |board| {
        Bfs { key: |board, snake| (snake.row * board.n + snake.col) as usize, ..bfs() }.solve(board)
    }),
    Solver("only the head's cell is marked as seen", |board| {
        let key =
            |board: &Board, snake: Snake| (snake.head().0 * board.n + snake.head().1) as usize;
        Bfs { key, ..bfs() }.solve(board)
    }),
    Solver("the key of a state multiplies the row by 10", |board| {
        Bfs { key: |_, snake| snake.index(10), ..bfs() }.solve(board)
    }),
    Solver("the key of a state is its digits, joined without a separator", |board| {
        let key = |_: &Board, snake: Snake| {
            // The 1 keeps leading zeros apart, as they are in a string.
            let digits: usize = format!("1{}{}", snake.row, snake.col).parse().unwrap();
            2 * digits + usize::from(snake.is_vertical)
        };
        Bfs { key, ..bfs() }.solve(board)
    }),
    Solver("the count goes up with each state, not with each level", counts_states),
    Solver("nothing is marked as seen", |board| marks_late(board, false)),
    Solver("a state is marked when it leaves the queue, but checked when it enters", |board| {
        marks_late(board, true)
    }),
    Solver("a rotation goes to the front of the queue", rotations_first),
    Solver("the queue is a stack", |board| first_path(board, |_, moves| moves)),
    Solver("the state nearest the goal always goes first", |board| {
        first_path(board, |snake, _| snake.row + snake.col)
    }),
    Solver("a depth-first search never revisits a state by a shorter path", |board| {
        finite(depth_first(board, Snake::START, &mut BTreeSet::new()))
    }),
    Solver("a memo keeps what was found while the state's rotation was in progress", |board| {
        finite(memoised(board, Snake::START, |next| next.row, &mut BTreeMap::new()))
    }),
    Solver("a memo keeps such a result, in a search that tries down before right", |board| {
        finite(memoised(board, Snake::START, |next| next.col, &mut BTreeMap::new()))
    }),
    Solver("backtracking tries every path", |board| {
        finite(backtrack(board, &mut vec![Snake::START], &mut 0))
    }),
];

fn finite(moves: i32) -> i32 {
    if moves < INFINITY { moves } else { -1 }
}

fn rotations_first(board: &Board) -> i32 {
    let mut queue = VecDeque::from([(Snake::START, 0)]);
    let mut seen = BTreeSet::from([Snake::START]);
    while let Some((snake, moves)) = queue.pop_front() {
        if snake == board.goal() {
            return moves;
        }
        for next in board.neighbours(snake).filter(|&next| seen.insert(next)) {
            if next.is_vertical == snake.is_vertical {
                queue.push_back((next, moves + 1));
            } else {
                queue.push_front((next, moves + 1));
            }
        }
    }
    -1
}

fn counts_states(board: &Board) -> i32 {
    let (mut queue, mut seen) = (VecDeque::from([Snake::START]), BTreeSet::from([Snake::START]));
    let mut moves = 0;
    while let Some(snake) = queue.pop_front() {
        if snake == board.goal() {
            return moves;
        }
        queue.extend(board.neighbours(snake).filter(|&next| seen.insert(next)));
        moves += 1;
    }
    -1
}

/// A search in which a state can be in the queue many times.
fn marks_late(board: &Board, marks: bool) -> i32 {
    let mut queue = VecDeque::from([(Snake::START, 0)]);
    let mut seen = vec![false; (2 * board.n * board.n) as usize];
    for _ in 0..MAX_STEPS {
        let Some((snake, moves)) = queue.pop_front() else { return -1 };
        if snake == board.goal() {
            return moves;
        }
        seen[snake.index(board.n)] = marks;
        let unseen = board.neighbours(snake).filter(|next| !seen[next.index(board.n)]);
        queue.extend(unseen.map(|next| (next, moves + 1)));
    }
    crash()
}

/// The length of the first path found when the state of the highest priority goes first.
fn first_path(board: &Board, priority: fn(Snake, i32) -> i32) -> i32 {
    let mut heap = BinaryHeap::from([(0, Reverse(Snake::START), 0)]);
    let mut seen = BTreeSet::from([Snake::START]);
    while let Some((_, Reverse(snake), moves)) = heap.pop() {
        if snake == board.goal() {
            return moves;
        }
        let unseen = board.neighbours(snake).filter(|&next| seen.insert(next));
        heap.extend(unseen.map(|next| (priority(next, moves + 1), Reverse(next), moves + 1)));
    }
    -1
}

fn depth_first(board: &Board, snake: Snake, seen: &mut BTreeSet<Snake>) -> i32 {
    if snake == board.goal() {
        return 0;
    }
    if !seen.insert(snake) {
        return INFINITY;
    }
    board.neighbours(snake).map(|next| 1 + depth_first(board, next, seen)).min().unwrap_or(INFINITY)
}

/// Tries the moves in ascending `order`.
fn memoised(
    board: &Board,
    snake: Snake,
    order: fn(&Snake) -> i32,
    memo: &mut BTreeMap<Snake, i32>,
) -> i32 {
    if snake == board.goal() {
        return 0;
    }
    if let Some(&moves) = memo.get(&snake) {
        return moves;
    }
    memo.insert(snake, INFINITY);
    let mut nexts: Vec<Snake> = board.neighbours(snake).collect();
    nexts.sort_by_key(|next| (*next == snake.rotated(), order(next)));
    let best = nexts.into_iter().map(|next| 1 + memoised(board, next, order, memo)).min();
    memo.insert(snake, best.unwrap_or(INFINITY));
    memo[&snake]
}

fn backtrack(board: &Board, path: &mut Vec<Snake>, steps: &mut usize) -> i32 {
    let snake = path[path.len() - 1];
    *steps += 1;
    if *steps > MAX_STEPS {
        crash();
    }
    let mut best = if snake == board.goal() { 0 } else { INFINITY };
    for next in board.neighbours(snake) {
        if !path.contains(&next) {
            path.push(next);
            best = best.min(1 + backtrack(board, path, steps));
            path.pop();
        }
    }
    best
}
