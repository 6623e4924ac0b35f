//! Both solvers against the oracle: moves, path and closest pose.

mod support;

use fastrand::Rng;
use serde_json::{Value, json};
use snakepath::solve::{Reach, fewest_moves};
use snakepath::{Algorithm, Grid, Move, Orientation, Outcome, Pose, Puzzle, Reason, solve};
use support::grids::{self, Rows};
use support::oracle::{self, State};

fn puzzle(rows: &Rows, start: State, goal: State) -> Puzzle {
    let pose = |(row, col, vertical): State| match vertical {
        true => Pose::vertical(row, col),
        false => Pose::horizontal(row, col),
    };
    Puzzle::with_poses(Grid::from_rows(rows).unwrap(), pose(start), pose(goal)).unwrap()
}

fn reason_name(reason: Reason) -> &'static str {
    if reason == Reason::NoPath { "no_path" } else { "goal_blocked" }
}

fn as_reply(outcome: &Outcome) -> Value {
    let names = |path: &[Move]| path.iter().map(Move::to_string).collect::<Vec<_>>();
    match outcome {
        Outcome::Solved { path, .. } => json!({"moves": path.len(), "path": names(path)}),
        Outcome::Unsolvable { reason, closest, .. } => {
            let mut reply = json!({"moves": -1, "reason": reason_name(*reason)});
            if let Some(closest) = closest {
                let Pose { row, col, orientation } = closest.pose;
                let walls =
                    closest.blocked_by.iter().map(|at| json!({"row": at.row, "col": at.col}));
                reply["closest"] = json!({
                    "pose": oracle::pose_json((row, col, orientation == Orientation::Vertical)),
                    "moves": closest.path.len(),
                    "path": names(&closest.path),
                    "blocked_by": walls.collect::<Vec<_>>(),
                });
            }
            reply
        }
        other => panic!("unexpected {other:?}"),
    }
}

/// Checks both solvers, with and without the path, and returns the right reply.
fn check(rows: &Rows, start: State, goal: State) -> Value {
    let expected = oracle::reply(rows, start, goal);
    let puzzle = puzzle(rows, start, goal);
    for algorithm in [Algorithm::Bfs, Algorithm::Dp] {
        assert_eq!(as_reply(&solve(&puzzle, algorithm)), expected, "{algorithm:?} on {puzzle:#?}");
        match fewest_moves(&puzzle, algorithm) {
            Ok(moves) => assert_eq!(expected["moves"], moves, "{algorithm:?} on {puzzle:#?}"),
            Err(reason) => {
                assert_eq!(expected["reason"], reason_name(reason), "{algorithm:?} on {puzzle:#?}")
            }
        }
    }
    expected
}

fn check_corners(rows: &Rows) -> Value {
    let (start, goal) = oracle::corners(rows);
    check(rows, start, goal)
}

fn rotations(reply: &Value) -> usize {
    let path = reply["path"].as_array().into_iter().flatten();
    path.filter(|step| step.as_str().unwrap().starts_with("rotate")).count()
}

fn all_grids(rows: usize, cols: usize) -> impl Iterator<Item = Rows> {
    (0..1u32 << (rows * cols)).map(move |bits| {
        let row =
            |row: usize| (0..cols).map(|col| (bits >> (row * cols + col) & 1) as u8).collect();
        (0..rows).map(row).collect()
    })
}

fn all_poses(rows: usize, cols: usize) -> Vec<State> {
    let tails = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let poses = tails.flat_map(|(row, col)| [(row, col, false), (row, col, true)]);
    poses
        .filter(|&pose| oracle::cells(pose).iter().all(|&(row, col)| row < rows && col < cols))
        .collect()
}

#[test]
fn every_grid_up_to_4_by_4() {
    let mut checked = 0;
    for (rows, cols) in (2..=4).flat_map(|rows| (2..=4).map(move |cols| (rows, cols))) {
        for grid in all_grids(rows, cols).filter(|grid| grid[0][..2] == [0, 0]) {
            check_corners(&grid);
            checked += 1;
        }
    }
    assert_eq!(checked, 18_724);
}

#[test]
fn every_start_and_goal_on_every_3_by_3_grid() {
    let poses = all_poses(3, 3);
    assert_eq!(poses.len(), 12);
    for grid in all_grids(3, 3) {
        for &start in poses.iter().filter(|&&start| oracle::is_free(&grid, start)) {
            for &goal in &poses {
                check(&grid, start, goal);
            }
        }
    }
}

#[test]
fn grids_that_catch_wrong_solvers() {
    let traps = include_str!("data/traps.jsonl");
    assert_eq!(traps.lines().count(), 31);
    for line in traps.lines() {
        let trap: Value = serde_json::from_str(line).unwrap();
        let grid: Rows = serde_json::from_value(trap["grid"].clone()).unwrap();
        assert_eq!(check_corners(&grid), trap["reply"], "{}", trap["catches"]);
    }
}

/// Scatter and mazes, with widths on both sides of a word's end.
fn random_grid(rng: &mut Rng) -> Rows {
    let cols = rng.choice([2, 15, 31, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130, 193]).unwrap();
    let rows = rng.choice([2, 3, 15, 40, cols, cols]).unwrap();
    let (sparse, dense) = (rng.u8(..25), rng.u8(20..=100));
    if rng.bool() {
        grids::scatter(rng, rows, cols, sparse)
    } else {
        grids::maze(rng, rows, cols, dense)
    }
}

#[test]
fn random_grids_and_mazes_with_random_poses() {
    let mut rng = Rng::with_seed(1210);
    let (mut winding, mut no_path, mut goal_blocked) = (0, 0, 0);
    for _ in 0..600 {
        let grid = random_grid(&mut rng);
        let poses = all_poses(grid.len(), grid[0].len());
        let (corner, far_corner) = oracle::corners(&grid);
        let start = rng.choice(oracle::Search::new(&grid, corner).reached).unwrap();
        let reachable = rng.choice(oracle::Search::new(&grid, start).reached).unwrap();
        let anywhere = *rng.choice(&poses).unwrap();
        for (start, goal) in
            [(corner, far_corner), (corner, anywhere), (start, reachable), (start, anywhere)]
        {
            let reply = check(&grid, start, goal);
            winding += usize::from(rotations(&reply) >= 6);
            no_path += usize::from(reply["reason"] == "no_path");
            goal_blocked += usize::from(reply["reason"] == "goal_blocked");
        }
    }
    // Scatter alone would leave the later layers and the dead ends untested.
    assert!(winding >= 150, "only {winding} paths with six rotations or more");
    assert!(no_path >= 300, "only {no_path} free goals out of reach");
    assert!(goal_blocked >= 300, "only {goal_blocked} blocked goals");
}

#[test]
fn combs() {
    for side in [70, 127, 128, 200] {
        for width in [1, 2] {
            assert!(rotations(&check_corners(&grids::comb(side, 22, width))) >= 44);
        }
    }
}

#[test]
fn the_largest_maze_with_thousands_of_rotations() {
    assert!(rotations(&check_corners(&grids::staircase(4096))) > 2700);
}

#[test]
fn reach_is_the_cells_under_every_reachable_pose() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let grid = random_grid(&mut rng);
        let (start, _) = oracle::corners(&grid);
        let mut expected = vec![vec![false; grid[0].len()]; grid.len()];
        for (row, col) in
            oracle::Search::new(&grid, start).reached.into_iter().flat_map(oracle::cells)
        {
            expected[row][col] = true;
        }
        let puzzle = puzzle(&grid, start, start);
        let reach = Reach::new(&puzzle);
        for (row, cells) in expected.iter().enumerate() {
            for (col, &covered) in cells.iter().enumerate() {
                assert_eq!(reach.covers(row, col), covered, "({row}, {col}) of {puzzle:#?}");
            }
        }
    }
}

#[test]
fn the_memory_bound_covers_the_costs_of_the_dp_on_a_flat_grid() {
    // 2 × 4096 cells make 65 strips of 4 words, and the DP keeps 4 bytes a column.
    assert!(snakepath::solve::memory_bound(65 * 4, false) >= 4 * 4096);
}
