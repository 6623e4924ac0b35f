//! What is drawn on the board and stays still. Whole numbers are the centres of cells.

use std::fmt::{self, Formatter};

use super::{SMALL_CELL, path};
use crate::picture::scene::Scene;
use crate::puzzle::{Cell, Move, Orientation, Pose};

/// The radius in pixels of the ring that helps to find a pose among small cells.
const RING: f64 = 16.0;

/// More walls to clear than this get no rings, which would hide the path.
const MAX_RINGS: usize = 8;

/// What lies under the snake: marked walls and poses, and the way of its tail with
/// the rotations.
pub(super) fn draw_route(f: &mut Formatter<'_>, scene: &Scene<'_>, cell: usize) -> fmt::Result {
    for &Cell { row, col } in &scene.obstacles {
        path(f, "obstacle", |f| write!(f, "M{col} {row}m-.5-.5h1v1h-1z"))?;
        path(f, "cross", |f| write!(f, "M{col} {row}m-.16-.16l.32 .32m0-.32l-.32 .32"))?;
    }
    let (start, goal) = (scene.puzzle.start(), scene.puzzle.goal());
    let small = cell < SMALL_CELL;
    if !scene.clear.is_empty() {
        path(f, "clear", |f| {
            let mut walls = scene.clear.iter();
            walls.try_for_each(|Cell { row, col }| write!(f, "M{col} {row}m-.4-.4h.8v.8h-.8z"))
        })?;
    }
    if small && scene.clear.len() <= MAX_RINGS {
        scene.clear.iter().try_for_each(|&wall| ring(f, "clear", [wall; 2], cell))?;
    }
    if let Some((pose, step)) = scene.better {
        path(f, "pose option", |f| capsule(f, pose.after(step)))?;
    }
    let mistake = scene.mistake.map(|(pose, _)| pose);
    for (class, pose) in
        [("start", Some(start)), ("goal", Some(goal)), ("stop", scene.stuck), ("astray", mistake)]
    {
        let Some(pose) = pose else { continue };
        path(f, &format!("pose {class}"), |f| capsule(f, pose))?;
        if small {
            ring(f, class, pose.cells(), cell)?;
        }
    }

    path(f, "sweep", |f| {
        rotations(scene).try_for_each(|(Pose { row, col, .. }, _)| {
            write!(f, "M{col} {row}h1.3a1.3 1.3 0 0 1-1.3 1.3z")
        })
    })?;
    if !small {
        path(f, "turn", |f| {
            rotations(scene).try_for_each(|(pose, step)| arrow(f, pose.cells()[0], step))
        })?;
    }
    path(f, "trail", |f| {
        write!(f, "M{} {}", start.col, start.row)?;
        scene.path.chunk_by(Move::eq).try_for_each(|run| match run[0] {
            Move::Right => write!(f, "h{}", run.len()),
            Move::Down => write!(f, "v{}", run.len()),
            Move::RotateClockwise | Move::RotateCounterclockwise => Ok(()),
        })
    })
}

/// What lies over the snake: the move that fails, the first mistake and the better move.
pub(super) fn draw_arrows(f: &mut Formatter<'_>, scene: &Scene<'_>) -> fmt::Result {
    let refused = scene.stuck.zip(scene.refused).map(|at| ("refused", at));
    let mistake = scene.mistake.map(|at| ("mistake", at));
    let better = scene.better.map(|at| ("better", at));
    for (class, (pose, step)) in refused.into_iter().chain(mistake).chain(better) {
        let cells = pose.cells();
        let leading = match (step, pose.orientation) {
            (Move::Right, Orientation::Horizontal) | (Move::Down, Orientation::Vertical) => {
                &cells[1..]
            }
            (Move::Right | Move::Down, _) => &cells[..],
            (Move::RotateClockwise | Move::RotateCounterclockwise, _) => &cells[..1],
        };
        // The wider stroke keeps the arrow apart from whatever lies under it.
        for class in ["halo", class] {
            path(f, class, |f| leading.iter().try_for_each(|&cell| arrow(f, cell, step)))?;
        }
    }
    Ok(())
}

/// The rotations to mark. A third in one place would only repeat the first.
fn rotations(scene: &Scene<'_>) -> impl Iterator<Item = (Pose, Move)> {
    let mut in_place = 0;
    scene.steps().filter(move |(_, step)| {
        in_place = if step.is_rotation() { in_place + 1 } else { 0 };
        matches!(in_place, 1 | 2)
    })
}

/// A slide out of a cell, or the arc of the head about a tail there.
fn arrow(f: &mut Formatter<'_>, Cell { row, col }: Cell, step: Move) -> fmt::Result {
    let shape = match step {
        Move::Right => "m.36 0h.36m-.13-.13l.13 .13-.13 .13",
        Move::Down => "m0 .36v.36m-.13-.13l.13 .13 .13-.13",
        Move::RotateClockwise => "m.9 .42a1 1 0 0 1-.48 .48m.06-.18l-.06 .18 .18 .04",
        Move::RotateCounterclockwise => "m.42 .9a1 1 0 0 0 .48-.48m-.18 .06l.18-.06 .04 .18",
    };
    write!(f, "M{col} {row}{shape}")
}

/// An outline a little larger than the snake, so that it shows with the snake on it.
fn capsule(f: &mut Formatter<'_>, Pose { row, col, orientation }: Pose) -> fmt::Result {
    let shape = match orientation {
        Orientation::Horizontal => "m0-.4h1a.4 .4 0 0 1 0 .8h-1a.4 .4 0 0 1 0-.8z",
        Orientation::Vertical => "m.4 0v1a.4 .4 0 0 1-.8 0v-1a.4 .4 0 0 1 .8 0z",
    };
    write!(f, "M{col} {row}{shape}")
}

fn ring(f: &mut Formatter<'_>, class: &str, [tail, head]: [Cell; 2], cell: usize) -> fmt::Result {
    let (x, y) = ((tail.col + head.col) as f64 / 2.0, (tail.row + head.row) as f64 / 2.0);
    let (radius, stroke) = (RING / cell as f64, 2.0 / cell as f64);
    write!(f, r#"<circle class="ring {class}" cx="{x}" cy="{y}" "#)?;
    writeln!(f, r#"r="{radius:.2}" stroke-width="{stroke:.2}"/>"#)
}
