//! The start and the goal, which every operation on a given grid takes.

use crate::api::{Error, Field, Kind};
use crate::puzzle::{Grid, Pose, Puzzle, PuzzleError};

/// The poses that a request gives. Each is `None` for its default corner.
#[derive(Clone, Copy, Default)]
pub(crate) struct Poses {
    start: Option<Pose>,
    goal: Option<Pose>,
}

impl<O: AsMut<Poses>> Field<O> {
    pub(super) const START: Self = Self {
        name: "start",
        kind: Kind::Setting("POSE"),
        help: "Where the snake starts, such as 0,0,horizontal",
        set: |operation, value| value.store(&mut operation.as_mut().start),
    };
    pub(super) const GOAL: Self = Self {
        name: "goal",
        kind: Kind::Setting("POSE"),
        help: "Where the snake must end, such as 4,4,vertical",
        set: |operation, value| value.store(&mut operation.as_mut().goal),
    };
}

impl Poses {
    /// The start and the goal, if both lie inside `grid`.
    pub fn within(self, grid: &Grid) -> Result<(Pose, Pose), Error> {
        let corners = grid.corners();
        let (start, goal) = (self.start.unwrap_or(corners.0), self.goal.unwrap_or(corners.1));
        let outside = match (grid.fits(start), grid.fits(goal)) {
            (true, true) => return Ok((start, goal)),
            (false, _) => PuzzleError::StartOutside(start),
            (_, false) => PuzzleError::GoalOutside(goal),
        };
        Err(Error::Options(format!(
            "{outside}, which has {} rows and {} columns; both count from 0, \
             and the head lies right of or below the tail",
            grid.rows(),
            grid.cols()
        )))
    }

    pub fn puzzle(self, grid: Grid) -> Result<Puzzle, Error> {
        let (start, goal) = self.within(&grid)?;
        Puzzle::with_poses(grid, start, goal).map_err(|error| match error {
            PuzzleError::StartBlocked(cell) => Error::StartBlocked(cell),
            outside => Error::Options(outside.to_string()),
        })
    }
}
