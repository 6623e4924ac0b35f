//! What a picture shows, whatever its format.

use super::caption::Caption;
use crate::puzzle::{Cell, IllegalMove, Move, Pose, Puzzle};
use crate::solve::{Failure, Outcome, Reach, Verification};

pub(super) struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub caption: Caption,
    /// Legal moves from the start.
    pub path: Vec<Move>,
    /// Where the path ends, if that is no success.
    pub stuck: Option<Pose>,
    /// The move that the snake tries from there, if it lies the right way for it.
    pub refused: Option<Move>,
    /// The walls that stop it.
    pub obstacles: Vec<Cell>,
    /// Everywhere that it can go, in a puzzle without a solution.
    pub reach: Option<Reach<'a>>,
    /// The first legal move that is on no shortest path, with the pose it is made from.
    pub mistake: Option<(Pose, Move)>,
    /// A move that would have stayed on a shortest path, likewise. Two would overlap, so
    /// only the caption names them all.
    pub better: Option<(Pose, Move)>,
    /// The walls to clear.
    pub clear: Vec<Cell>,
}

impl<'a> Scene<'a> {
    /// The scene of the puzzle alone.
    pub fn new(puzzle: &'a Puzzle, caption: Caption) -> Self {
        Self {
            puzzle,
            caption,
            path: Vec::new(),
            stuck: None,
            refused: None,
            obstacles: Vec::new(),
            reach: None,
            mistake: None,
            better: None,
            clear: Vec::new(),
        }
    }

    pub fn of_outcome(puzzle: &'a Puzzle, outcome: &Outcome, caption: Caption) -> Self {
        let mut scene = Self::new(puzzle, caption);
        match outcome {
            Outcome::Solved { path } => scene.path.clone_from(path),
            Outcome::Unsolvable { closest, .. } => {
                scene.reach = Some(Reach::new(puzzle));
                if let Some(closest) = closest {
                    scene.path.clone_from(&closest.path);
                    scene.stuck = Some(closest.pose);
                    scene.obstacles.clone_from(&closest.blocked_by);
                }
            }
        }
        scene
    }

    /// The scene of an attempt, whose legal moves are `path`.
    pub fn of_attempt(puzzle: &'a Puzzle, path: Vec<Move>, checked: &Verification) -> Self {
        let mut scene = Self::new(puzzle, Caption::of_attempt(&path, checked));
        scene.stuck = (!checked.is_valid()).then_some(checked.pose);
        if let Some(Failure::Illegal(step, why)) = checked.failure {
            scene.refused = (why != IllegalMove::WrongOrientation).then_some(step);
            if let IllegalMove::Blocked(cell) = why {
                scene.obstacles.push(cell);
            }
        }
        if let Some(hint) = &checked.hint {
            scene.mistake = path.get(hint.index).map(|&step| (hint.pose, step));
            scene.better = hint.better.first().map(|&step| (hint.pose, step));
        }
        Self { path, ..scene }
    }

    /// Each move of the path, with the pose that it is made from.
    pub fn steps(&self) -> impl Iterator<Item = (Pose, Move)> {
        self.path.iter().scan(self.puzzle.start(), |pose, &step| {
            Some((std::mem::replace(pose, pose.after(step)), step))
        })
    }

    /// Where the path ends.
    pub fn end(&self) -> Pose {
        self.path.iter().fold(self.puzzle.start(), |pose, &step| pose.after(step))
    }
}
