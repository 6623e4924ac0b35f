//! The generator's promises, checked by the oracle and by `stats` and `repair`.

mod support;

use std::collections::BTreeSet;

use snakepath::{Algorithm, GenerateOptions, Grid, Puzzle, fewest_moves, generate, repair, stats};
use support::grids::Rows;
use support::oracle;

const MAX_SEED: u64 = (1 << 53) - 1;

fn options(rows: usize, cols: usize, change: impl FnOnce(&mut GenerateOptions)) -> GenerateOptions {
    let mut options = GenerateOptions::new(rows, cols);
    change(&mut options);
    options
}

fn max_rotations(rows: usize, cols: usize) -> usize {
    2 * ((rows - 2) / 3).min((cols + 1) / 3)
}

fn rows_of(grid: &Grid) -> Rows {
    let row = |row: usize| (0..grid.cols()).map(|col| u8::from(!grid.is_free(row, col))).collect();
    (0..grid.rows()).map(row).collect()
}

/// Each accepted choice of `unique` and `solvable`, at one size and number of rotations.
fn kinds(rows: usize, cols: usize, rotations: usize, walls: f64) -> Vec<GenerateOptions> {
    let kind = |(unique, solvable): (bool, bool)| {
        options(rows, cols, |o| {
            (o.rotations, o.walls, o.unique, o.solvable) =
                (Some(rotations), walls, unique, solvable);
        })
    };
    let all = [(false, true), (true, true), (false, false), (true, false)];
    all.into_iter().filter(|&(_, solvable)| solvable || rows.min(cols) >= 5).map(kind).collect()
}

fn has_the_asked_solution(puzzle: &Puzzle, options: &GenerateOptions) -> bool {
    stats(puzzle).is_some_and(|stats| {
        Some(stats.rotations) == options.rotations && (stats.shortest_paths == 1 || !options.unique)
    })
}

fn check(options: &GenerateOptions, seed: u64) {
    let puzzle = generate(options, seed).unwrap();
    let context = || format!("seed {seed} of {options:?}:\n{}", puzzle.grid());
    let rows = rows_of(puzzle.grid());
    assert_eq!((rows.len(), rows[0].len()), (options.rows, options.cols));
    let (start, goal) = oracle::corners(&rows);
    let reached = oracle::Search::new(&rows, start).reached;
    assert_eq!(reached.contains(&goal), options.solvable, "{}", context());
    if options.solvable {
        return assert!(has_the_asked_solution(&puzzle, options), "{}", context());
    }

    assert!(oracle::is_free(&rows, goal), "{}", context());
    let before_goal = reached.iter().filter(|pose| pose.1 <= goal.1);
    let furthest = before_goal.map(|pose| pose.0 + pose.1).max().unwrap();
    assert!(2 * furthest >= goal.0 + goal.1, "{}", context());
    assert_eq!(repair(&puzzle).unwrap().clear.len(), 1, "{}", context());
    // A wall that mends the puzzle is at most two steps from where a tail can be.
    let steps = [(0, 1), (1, 0), (1, 1), (0, 2), (2, 0)];
    let near = reached.iter().rev().flat_map(|pose| steps.map(|by| (pose.0 + by.0, pose.1 + by.1)));
    let mut walls: Vec<(usize, usize)> = near.collect();
    walls.retain(|&(row, col)| row < options.rows && col < options.cols && rows[row][col] == 1);
    walls.sort_unstable_by_key(|&(row, col)| (row + col, row));
    walls.dedup();
    let mends = |&(row, col): &(usize, usize)| {
        let mut grid = puzzle.grid().clone();
        grid.set_free(row, col, true);
        let mended = Puzzle::new(grid).unwrap();
        fewest_moves(&mended, Algorithm::Bfs).is_ok() && has_the_asked_solution(&mended, options)
    };
    assert!(walls.iter().rev().any(mends), "{}", context());
}

#[test]
fn every_small_size_with_every_number_of_rotations() {
    let mut seed = 0;
    for (rows, cols) in (2..=15).flat_map(|rows| (2..=15).map(move |cols| (rows, cols))) {
        for rotations in (0..=max_rotations(rows, cols)).step_by(2) {
            for walls in [0.0, 0.2, 0.5, 0.8] {
                for options in kinds(rows, cols, rotations, walls) {
                    (seed..seed + 8).for_each(|seed| check(&options, seed));
                    seed += 8;
                }
            }
        }
    }
}

#[test]
fn the_tightest_sizes_with_many_seeds() {
    for (rows, cols) in [(5, 2), (5, 5), (5, 6), (6, 5), (8, 5), (11, 8)] {
        for rotations in [0, max_rotations(rows, cols)] {
            for options in kinds(rows, cols, rotations, 0.1) {
                (0..300).for_each(|seed| check(&options, seed));
            }
        }
    }
}

#[test]
fn the_largest_and_the_most_oblong_sizes() {
    let mut seed = MAX_SEED;
    for (rows, cols) in [(128, 128), (128, 125), (64, 65), (128, 2), (2, 128), (128, 5), (5, 128)] {
        let most = max_rotations(rows, cols);
        for rotations in [0, most.min(2), most / 4 * 2, most] {
            for walls in [0.0, 0.2, 0.8] {
                for options in kinds(rows, cols, rotations, walls) {
                    check(&options, seed);
                    seed -= 1;
                }
            }
        }
    }
}

#[test]
fn the_seed_draws_any_number_of_rotations_from_two_up() {
    for (rows, cols, expected) in
        [(4, 9, &[0][..]), (5, 2, &[2]), (10, 10, &[2, 4]), (14, 20, &[2, 4, 6, 8])]
    {
        let mut drawn = BTreeSet::new();
        for seed in 0..60 {
            let puzzle = generate(&GenerateOptions::new(rows, cols), seed).unwrap();
            let rotations = stats(&puzzle).unwrap().rotations;
            let asked = options(rows, cols, |o| o.rotations = Some(rotations));
            assert_eq!(generate(&asked, seed).unwrap(), puzzle);
            drawn.insert(rotations);
        }
        assert_eq!(Vec::from_iter(drawn), expected);
    }
}

#[test]
fn the_share_of_walls_is_about_what_was_asked() {
    for (side, walls) in [(10, 0.2), (12, 0.5), (40, 0.1), (40, 0.2), (40, 0.8)] {
        for options in kinds(side, side, 4, walls) {
            let count = |seed: u64| {
                generate(&options, seed).unwrap().grid().to_string().matches('1').count()
            };
            let share = (0..40).map(count).sum::<usize>() as f64 / (40 * side * side) as f64;
            assert!((share - walls).abs() < 0.04, "{share} for {options:?}");
        }
    }
    let open = generate(&options(9, 9, |o| (o.rotations, o.walls) = (Some(0), 0.0)), 1).unwrap();
    assert!(!open.grid().to_string().contains('1'));
}

#[test]
fn levels_differ_and_have_dead_ends() {
    let options = options(12, 12, |o| (o.rotations, o.unique) = (Some(4), true));
    let (mut solutions, mut dead_ends) = (BTreeSet::new(), Vec::new());
    for seed in 0..100 {
        let rows = rows_of(generate(&options, seed).unwrap().grid());
        let (start, goal) = oracle::corners(&rows);
        solutions.insert(oracle::reply(&rows, start, goal)["path"].to_string());
        let mut lost = oracle::Search::new(&rows, start).reached;
        lost.retain(|&pose| !oracle::Search::new(&rows, pose).reached.contains(&goal));
        dead_ends.push(lost.len());
    }
    assert!(solutions.len() >= 95, "only {} different solutions", solutions.len());
    // The solution has 26 poses. These are the ones from which the goal is out of reach.
    dead_ends.sort_unstable();
    assert!(dead_ends[0] >= 13 && dead_ends[50] >= 52, "{dead_ends:?}");
}

#[test]
fn options_that_cannot_be_met_are_refused_with_what_can() {
    let refusal = |options: GenerateOptions| generate(&options, 0).unwrap_err().to_string();
    let new = GenerateOptions::new;
    assert_eq!(refusal(new(1, 5)), "`rows` is 1, and it must be from 2 to 128");
    assert_eq!(refusal(new(5, 129)), "`cols` is 129, and it must be from 2 to 128");
    assert_eq!(
        refusal(options(12, 5, |o| o.rotations = Some(3))),
        "`rotations` is 3, and on a 12 × 5 grid the generator makes an even number from 0 to 4"
    );
    assert_eq!(
        refusal(options(4, 9, |o| o.rotations = Some(2))),
        "`rotations` is 2, and on a 4 × 9 grid the generator makes only 0"
    );
    for (walls, shown) in [(0.81, "0.81"), (-0.1, "-0.1"), (1e300, "1e300"), (f64::NAN, "NaN")] {
        let expected = format!("`walls` is {shown}, and it must be a share from 0 to 0.8");
        assert_eq!(refusal(options(9, 9, |o| o.walls = walls)), expected);
    }
    assert_eq!(
        refusal(options(9, 4, |o| o.solvable = false)),
        "`solvable` can be false only from 5 × 5 up, and the grid is 9 × 4"
    );
    assert_eq!(
        generate(&new(9, 9), MAX_SEED + 1).unwrap_err().to_string(),
        "`seed` is 9007199254740992, and it must be from 0 to 9007199254740991"
    );
}

/// People publish seeds in place of puzzles. If this test fails, mend the generator.
#[test]
fn pinned_puzzles_never_change() {
    let drawn = |options: GenerateOptions, seed: u64| {
        let digits = generate(&options, seed).unwrap().grid().to_string();
        Vec::from_iter(digits.lines().map(|row| row.replace('0', ".").replace('1', "#")))
    };
    #[rustfmt::skip]
    assert_eq!(drawn(GenerateOptions::default(), 0), [
        "........#.",
        ".....#..#.",
        "..##..##..",
        "...#......",
        "......#...",
        "......#...",
        "#....##..#",
        "........#.",
        "#..#..#...",
        "#.....#...",
    ]);
    #[rustfmt::skip]
    assert_eq!(drawn(options(12, 12, |o| (o.rotations, o.unique) = (Some(4), true)), 7), [
        "............",
        ".#..#.##....",
        ".##..#.....#",
        ".#..........",
        "#.#.#.#.....",
        "........####",
        "..#.#.......",
        "......#.....",
        "#...##.#....",
        "......#..#..",
        "......#...##",
        ".......#....",
    ]);
    #[rustfmt::skip]
    assert_eq!(drawn(options(6, 14, |o| (o.walls, o.solvable) = (0.35, false)), MAX_SEED), [
        "....#.#..#.##.",
        ".#..........#.",
        "...#....##....",
        "#####...#.#...",
        "#####.#....##.",
        "..###..#......",
    ]);
}

/// The same promise, for thousands of puzzles at once.
#[test]
fn the_checksum_of_many_puzzles_never_changes() {
    let sides = [2, 3, 5, 6, 8, 10, 13, 33, 128];
    let (mut checksum, mut seed) = (0xcbf2_9ce4_8422_2325_u64, 0);
    for (rows, cols) in sides.into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
        for walls in [0.0, 0.125, 0.2, 0.55, 0.8] {
            for rotations in [None, Some(0), Some(max_rotations(rows, cols))] {
                for mut options in kinds(rows, cols, 0, walls) {
                    options.rotations = rotations;
                    seed = (seed * 31 + 17) % MAX_SEED;
                    // FNV-1a, as the standard library's hashes may change.
                    for byte in generate(&options, seed).unwrap().grid().to_string().bytes() {
                        checksum = (checksum ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
                    }
                }
            }
        }
    }
    assert_eq!(checksum, 0xc840_d839_6a5d_5f07);
}
