//! The solver alone, on grids that are already in memory.

use snakepath::solve::fewest_moves;
use snakepath::{Algorithm, Grid, Puzzle};

use crate::chart;
use crate::families::Family;
use crate::grids::Rows;
use crate::peers::array_bfs::ArrayBfs;
use crate::peers::row_dp::RowDp;
use crate::peers::{Flat, generic_bfs};
use crate::report::{Report, Target, ratio, time};
use crate::timing::{contender, race};

/// Above this side `pathfinding` takes too long to repeat.
const LARGEST_GENERIC: usize = 1000;

pub fn puzzle(grid: &Rows) -> Puzzle {
    Puzzle::new(Grid::from_rows(grid).unwrap()).unwrap()
}

pub fn ours(puzzle: &Puzzle) -> Option<usize> {
    fewest_moves(puzzle, Algorithm::Bfs).ok()
}

/// The seconds of snakepath, the array BFS, the row DP and perhaps `pathfinding`.
/// At 400 a side, which is there to show the scaling, of snakepath alone.
fn times(family: Family, side: usize) -> Option<Vec<f64>> {
    let grids = family.grids(side);
    let puzzles: Vec<Puzzle> = grids.iter().map(puzzle).collect();
    let flats: Vec<Flat> = grids.iter().map(Flat::new).collect();
    let (mut array_bfs, mut row_dp) = (ArrayBfs::default(), RowDp::default());
    for (puzzle, flat) in puzzles.iter().zip(&flats) {
        assert_eq!([array_bfs.solve(flat), row_dp.solve(flat)], [ours(puzzle); 2]);
    }
    let mut contenders = vec![contender("snakepath", &puzzles, ours)];
    if side != 400 {
        contenders.push(contender("array-bfs", &flats, |flat| array_bfs.solve(flat)));
        contenders.push(contender("row-dp", &flats, |flat| row_dp.solve(flat)));
        contenders.extend(
            (side <= LARGEST_GENERIC).then(|| contender("pathfinding", &flats, generic_bfs::solve)),
        );
    }
    (!grids.is_empty()).then(|| race(&format!("{}-{side}", family.name()), contenders))
}

pub fn measure(report: &mut Report) {
    report.table("Solving", &["Grid", "Side", "snakepath", "Array BFS", "Row DP", "`pathfinding`"]);
    let mut bars = Vec::new();
    for family in Family::ALL {
        let mut at_400 = 0.0;
        for side in [6, 100, 400, 1000, 4096] {
            let Some(times) = times(family, side) else { continue };
            let (ours, per_cell) = (times[0], times[0] / (side * side) as f64);
            if side == 400 {
                at_400 = per_cell;
                continue;
            }
            let peer = |at: usize| {
                times.get(at).map_or("–".into(), |&peer| {
                    format!("{} ({})", time(peer), ratio(peer / ours))
                })
            };
            report.row(&[
                family.name().into(),
                side.to_string(),
                time(ours),
                peer(1),
                peer(2),
                peer(3),
            ]);

            let case = format!("{} {side}", family.name());
            let mut check = |what: &'static str, target: Target, value: f64| {
                report.check(what, target, &case, value)
            };
            let (over_bfs, over_dp) = (times[1] / ours, times[2] / ours);
            match family {
                _ if side < 100 => {}
                Family::Comb | Family::ThinComb => {
                    check("Array BFS over solver: combs", Target::AtLeast(1.0), over_bfs)
                }
                Family::Staircase | Family::Flights | Family::Stuck => {
                    check(
                        "Array BFS over solver: other hard grids",
                        Target::AtLeast(1.0),
                        over_bfs,
                    );
                }
                _ => {
                    check(
                        "Array BFS over solver: open, scatter, sealed, maze",
                        Target::AtLeast(20.0),
                        over_bfs,
                    );
                    match family {
                        Family::Sealed => {
                            check("Row DP over solver: sealed", Target::AtLeast(5.0), over_dp)
                        }
                        _ => check(
                            "Row DP over solver: open, scatter, maze",
                            Target::AtLeast(10.0),
                            over_dp,
                        ),
                    }
                }
            }
            match side {
                1000 if family != Family::Stuck => bars.push((family.name(), times)),
                4096 => {
                    check("Time per cell, 4096 over 400", Target::AtMost(2.0), per_cell / at_400)
                }
                _ => {}
            }
        }
    }
    chart::write(&bars);
}
