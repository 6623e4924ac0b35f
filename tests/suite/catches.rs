//! The suite passes right solvers, and its named cases catch wrong ones on small grids.

use std::sync::LazyLock;

use fastrand::Rng;
use snakepath::{Algorithm, GenerateOptions, Grid, Puzzle, fewest_moves, generate};

use crate::cases::{CASES, Case, named};
use crate::solvers::{Board, Solver, right, wrong};

/// Grids with their answers, smallest first: every one up to 4 × 4, and samples of each
/// larger side.
static PROBES: LazyLock<Vec<(Board, i32)>> = LazyLock::new(|| {
    let mut rng = Rng::with_seed(18);
    let grids =
        (2..=4).flat_map(every_grid).chain((5..100).flat_map(|side| samples(side, &mut rng)));
    let with_answer = |rows: Vec<Vec<u8>>| {
        let puzzle = Puzzle::new(Grid::from_rows(&rows).unwrap()).unwrap();
        let moves = fewest_moves(&puzzle, Algorithm::Dp).map_or(-1, |moves| moves as i32);
        (Board::new(rows), moves)
    };
    grids.map(with_answer).collect()
});

fn every_grid(side: usize) -> impl Iterator<Item = Vec<Vec<u8>>> {
    let masks = (0..1_u32 << (side * side)).step_by(4);
    masks.map(move |mask| square(side, |row, col| mask >> (row * side + col) & 1 == 1))
}

/// The open grid, a grid with a long answer, and random ones.
fn samples(side: usize, rng: &mut Rng) -> Vec<Vec<Vec<u8>>> {
    let mut options = GenerateOptions::new(side, side);
    options.rotations = Some((side - 2) / 3 * 2);
    let winding = generate(&options, 1).unwrap();
    let mut grids = vec![
        square(side, |_, _| false),
        square(side, |row, col| !winding.grid().is_free(row, col)),
    ];
    for _ in 0..if side <= 10 { 1000 } else { 1 } {
        let percent = rng.u8(5..30);
        grids.push(square(side, |row, col| (row > 0 || col > 1) && rng.u8(..100) < percent));
    }
    grids
}

fn square(side: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Vec<Vec<u8>> {
    (0..side).map(|row| (0..side).map(|col| u8::from(is_wall(row, col))).collect()).collect()
}

fn fails(solver: &Solver, case: &Case) -> bool {
    solver.answer(&case.board()) != Some(case.moves)
}

#[test]
fn right_solvers_pass_every_case() {
    for solver in right::SOLVERS {
        let failed = CASES.iter().find(|case| fails(solver, case));
        assert_eq!(failed.map(|case| case.id), None, "{}", solver.0);
    }
}

/// Up to 5 a side, this proves that no smaller grid would do. Above that it is a search, and it
/// allows the named case one more row, and a further one for every 20.
///
/// With `--nocapture`, it prints the sentence that each mistake earns.
#[test]
fn named_cases_catch_each_wrong_solver_at_or_near_the_smallest_size() {
    assert!(wrong::solvers().count() >= 40);
    for solver in wrong::solvers() {
        let mistake = solver.0;
        let case = named().find(|case| fails(solver, case));
        let case = case.unwrap_or_else(|| panic!("no named case catches this: {mistake}"));
        let side = case.grid.len() as i32;
        println!("{mistake}\n    {side} × {side}: {}", case.about.as_ref().unwrap());

        let slack = if side <= 5 { 0 } else { 1 + side / 20 };
        for (board, moves) in PROBES.iter().take_while(|(board, _)| board.n < side - slack) {
            let is_right = solver.answer(board) == Some(*moves);
            assert!(is_right, "{:?} is smaller than case {}: {mistake}", board.rows, case.id);
        }
    }
}
