use super::*;
use crate::puzzle::Grid;
use crate::solve::{repair, solve, verify};
use crate::support::grids::{self, Rows};

#[test]
fn the_worst_pictures_fit_their_memory_bound() {
    let fill = |rows: usize, cols: usize, wall: fn(usize, usize) -> bool| -> Rows {
        let cell = |row: usize, col: usize| u8::from(row > 1 && wall(row, col));
        (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect()
    };
    let mut cases = vec![grids::staircase(MAX_SIDE)];
    for (rows, cols) in [(2, 2), (2, MAX_SIDE), (MAX_SIDE, 2), (50, 50), (MAX_SIDE, MAX_SIDE)] {
        cases.push(fill(rows, cols, |_, _| false));
        cases.push(fill(rows, cols, |_, _| true));
        cases.push(fill(rows, cols, |row, col| (row + col) % 2 == 0));
        // Every cell is a run of its own, of wall or of reachable shaft.
        cases.push(fill(rows, cols, |_, col| col % 2 == 1));
    }

    let mut tightest: f64 = 0.0;
    for case in cases {
        let (rows, cols) = (case.len(), case[0].len());
        let puzzle = Puzzle::new(Grid::from_rows(case).unwrap()).unwrap();
        let slides = "rotate x2 r ".repeat(cols - 2) + &"rotate x2 d ".repeat(rows - 2);
        let attempted = [(0, ""), (3 * (rows + cols - 4), &slides)].map(|(moves, path)| {
            let path = format!("{path} rotate x{} {}", MAX_MOVES - moves, "&".repeat(99));
            let attempt = Attempt::from(path.as_str());
            Picture::of_attempt(&puzzle, &attempt, &verify(&puzzle, &attempt))
        });
        let others = [
            Picture::of_outcome(&puzzle, &solve(&puzzle, Algorithm::Bfs)),
            Picture::of_claim(&puzzle, i64::MIN),
            Picture::of_repair(&puzzle, repair(&puzzle).as_ref()),
            Picture::of_exercise(&puzzle),
        ];
        let search = solve::memory_bound(Grid::words_for(rows, cols), true);
        for picture in attempted.into_iter().chain(others).map(Result::unwrap) {
            let scene = picture.0.path.capacity() + size_of_val(picture.0.clear.as_slice());
            for (drawn, canvas) in [(picture.to_text(), rows * cols), (picture.to_svg(), 0)] {
                assert_eq!(drawn.capacity(), drawn.len());
                let held = drawn.len() + canvas + scene + search;
                let bound = memory_bound(rows, cols);
                assert!(held <= bound, "{picture:?}, {rows} × {cols}: {held} > {bound}");
                tightest = tightest.max(held as f64 / bound as f64);
            }
        }
    }
    assert!(tightest > 0.8, "the bound is loose: {tightest}");
}
