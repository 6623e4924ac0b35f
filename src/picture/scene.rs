//! What a picture shows, whatever its format.

use super::caption::Caption;
use crate::puzzle::{Cell, IllegalMove, Move, Pose, Puzzle};
use crate::solve::{Failure, Outcome, Reach, Replay};

pub(super) struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub caption: Caption,
    /// Legal moves from the start.
    pub path: &'a [Move],
    /// Where the path ends, if that is no success.
    pub stuck: Option<Pose>,
    /// The move that the snake tries from there, if it lies the right way for it.
    pub refused: Option<Move>,
    /// The walls that stop it.
    pub obstacles: Vec<Cell>,
    /// Everywhere that it can go, in a puzzle without a solution.
    pub reach: Option<Reach<'a>>,
}

impl<'a> Scene<'a> {
    pub fn of_outcome(puzzle: &'a Puzzle, outcome: &'a Outcome) -> Self {
        let mut scene = Self::new(puzzle, Caption::of_outcome(outcome), &[]);
        match outcome {
            Outcome::Solved { path } => scene.path = path,
            Outcome::Unsolvable { closest, .. } => {
                scene.reach = Some(Reach::new(puzzle));
                if let Some(closest) = closest {
                    scene.path = &closest.path;
                    scene.stuck = Some(closest.pose);
                    scene.obstacles.clone_from(&closest.blocked_by);
                }
            }
        }
        scene
    }

    pub fn of_replay(puzzle: &'a Puzzle, played: &'a [Move], replay: &Replay<'_>) -> Self {
        let mut scene = Self::new(puzzle, Caption::of_replay(replay), played);
        scene.stuck = replay.failure.map(|_| replay.pose);
        if let Some(Failure::Illegal(step, why)) = replay.failure {
            scene.refused = (why != IllegalMove::WrongOrientation).then_some(step);
            if let IllegalMove::Blocked(cell) = why {
                scene.obstacles.push(cell);
            }
        }
        scene
    }

    fn new(puzzle: &'a Puzzle, caption: Caption, path: &'a [Move]) -> Self {
        let obstacles = Vec::new();
        Self { puzzle, caption, path, stuck: None, refused: None, obstacles, reach: None }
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
