//! A breadth-first search that is right until one of its parts is replaced.

use std::collections::VecDeque;

use super::board::{Board, Cell, MOVES, Move, Snake};

pub struct Bfs {
    pub starts: &'static [Snake],
    pub moves: Vec<Move>,
    /// Whether a move is made.
    pub allows: fn(&Board, Snake, Move) -> bool,
    pub is_goal: fn(&Board, Snake) -> bool,
    /// What is marked as seen.
    pub key: fn(&Board, Snake) -> usize,
    /// The number of moves that a rotation counts for.
    pub rotation_cost: i32,
}

/// The right search.
pub fn bfs() -> Bfs {
    Bfs {
        starts: &[Snake::START],
        moves: MOVES.to_vec(),
        allows: |board, snake, step| step.is_legal(board, snake),
        is_goal: |board, snake| snake == board.goal(),
        key: |board, snake| snake.index(board.n),
        rotation_cost: 1,
    }
}

impl Bfs {
    pub fn with(mut self, step: Move) -> Self {
        self.moves.push(step);
        self
    }

    pub fn without(mut self, step: Move) -> Self {
        self.moves.retain(|&other| other != step);
        self
    }

    /// Has a move check other cells than it should.
    pub fn checking(self, step: Move, needs: &'static [Cell]) -> Self {
        self.without(step).with(Move { needs, ..step })
    }

    pub fn solve(self, board: &Board) -> i32 {
        let mut queue: VecDeque<_> = self.starts.iter().map(|&start| (start, 0)).collect();
        let mut seen = Vec::new();
        while let Some((snake, moves)) = queue.pop_front() {
            let key = (self.key)(board, snake);
            seen.resize(seen.len().max(key + 1), false);
            if std::mem::replace(&mut seen[key], true) {
                continue;
            }
            if (self.is_goal)(board, snake) {
                return moves;
            }
            for &step in self.moves.iter().filter(|step| step.from_vertical == snake.is_vertical) {
                let next = step.apply(snake);
                if (self.allows)(board, snake, step) && board.contains(next.tail()) {
                    let is_rotation = next.is_vertical != snake.is_vertical;
                    queue.push_back((
                        next,
                        moves + if is_rotation { self.rotation_cost } else { 1 },
                    ));
                }
            }
        }
        -1
    }
}
