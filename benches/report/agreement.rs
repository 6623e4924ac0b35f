//! A ratio means nothing unless both sides give the same answers.

use snakepath::Grid;

use crate::families::Family;
use crate::peers::array_bfs::ArrayBfs;
use crate::peers::row_dp::RowDp;
use crate::peers::{Flat, generic_bfs, services};
use crate::process::Service;
use crate::{decoding, solving};

pub fn check() {
    let (mut array_bfs, mut row_dp, textbook) =
        (ArrayBfs::default(), RowDp::default(), Service::peers());
    let mut checked = 0;
    for family in Family::ALL {
        for grid in [6, 100, 257].into_iter().flat_map(|side| family.grids(side)) {
            let (ours, flat) = (solving::ours(&solving::puzzle(&grid)), Flat::new(&grid));
            let peers = [array_bfs.solve(&flat), row_dp.solve(&flat), generic_bfs::solve(&flat)];
            assert_eq!(peers, [ours; 3], "{} at {}", family.name(), grid.len());
            match family {
                Family::Scatter => {}
                Family::Sealed | Family::Flights | Family::Stuck => assert_eq!(ours, None),
                _ => assert!(ours.is_some()),
            }

            let bodies = decoding::SPACINGS.map(|(_, comma)| decoding::body(&grid, comma));
            for body in &bodies {
                let theirs: services::Request = serde_json::from_str(body).unwrap();
                assert_eq!(
                    decoding::ours(body).puzzle.grid(),
                    &Grid::from_rows(theirs.grid).unwrap()
                );
            }
            let reply = textbook.call("POST /textbook", &bodies[0]).1;
            assert_eq!(reply, format!("{{\"moves\":{}}}", ours.map_or(-1, |moves| moves as i64)));
            checked += 1;
        }
    }
    println!("The peers agree with snakepath on {checked} grids.");
}
