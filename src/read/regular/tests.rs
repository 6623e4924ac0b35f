//! The bytes and the memory of the fast path. `api` tests it against the full parser.

use std::cell::RefCell;

use fastrand::Rng;

use super::*;
use crate::allocations::within;
use crate::support::grids;

/// Regular rows with a head and a tail, and now and then with one byte changed.
fn body(rng: &mut Rng) -> Vec<u8> {
    let (rows, cols) = (rng.usize(2..200), rng.usize(2..200));
    let rows = grids::scatter(rng, rows, cols, 50);
    let lines = |gap: &str| rows.iter().map(|row| grids::join(row, gap) + "\r\n").collect();
    let text: String = match rng.u8(..6) {
        0 => format!(r#"{{"id":"{}","grid":{}}}"#, "x".repeat(700), grids::to_json(&rows, ",")),
        1 => grids::to_json(&rows, ", "),
        2 => grids::to_json(&rows, ",\n      "),
        3 => lines(""),
        4 => lines("").replace('0', ".").replace('1', "#"),
        _ => format!("Title\n{}", lines(",")),
    };
    let mut body = text.into_bytes();
    if rng.bool() {
        let at = rng.usize(..body.len());
        body[at] ^= 1 << rng.u8(..8);
    }
    body
}

#[test]
fn the_bytes_come_back_however_they_are_split() {
    let (mut rng, mut packed) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        let body = body(&mut rng);
        let max_len = rng.choice([body.len(), 1 << 26, 100]).unwrap();
        let mut packer =
            Packer::new(rng.choice([None, Some(100), Some(4096), Some(4096)]).unwrap(), max_len);
        let (mut rest, longest) = (&body[..], 1 << rng.u8(..14));
        while !rest.is_empty() {
            let chunk = rest.split_off(..rng.usize(..=longest).min(rest.len())).unwrap();
            let bound = packer.memory_to_push(chunk.len());
            within(bound - packer.memory(), || packer.push(chunk));
            assert!(packer.memory() <= bound && bound <= 5 * packer.len() + 4096);
        }
        packed += usize::from(packer.memory() < body.len() / 2);
        assert_eq!(packer.len(), body.len());
        let max_stand_in = packer.max_stand_in();
        let read = packer.read(|stand_in| {
            assert!(stand_in.len() <= max_stand_in, "{}", body.escape_ascii());
            Ok((None, ()))
        });
        assert!(read.is_none());
        let more = packer.memory_to_unpack() - packer.memory();
        assert!(within(more, || packer.into_bytes()) == body, "{}", body.escape_ascii());
    }
    assert!((60..240).contains(&packed), "{packed} bodies were packed");
}

#[test]
fn the_largest_grid_is_held_in_a_few_mebibytes() {
    let row = format!("[{}], ", grids::join(&[1; 4096], ", "));
    let body = format!(r#"{{"id": 1, "grid": [{}]}}"#, row.repeat(4096).trim_end_matches(", "));
    for max_len in [body.len(), 1 << 26] {
        let mut packer = Packer::new(Some(4096), max_len);
        for chunk in body.as_bytes().chunks(128 << 10) {
            assert!(packer.memory_to_push(chunk.len()) < 4 << 20);
            packer.push(chunk);
        }
        assert!(packer.memory() < 5 << 19);
    }
}

#[test]
fn reading_allocates_no_more_than_its_bound() {
    let mut rng = Rng::with_seed(2);
    for (rows, cols) in [(4, 2000), (2000, 8), (500, 64), (300, 300), (600, 599)] {
        let rows = grids::scatter(&mut rng, rows, cols, 50);
        let lines: String = rows.iter().map(|row| grids::join(row, "") + "\n").collect();
        // Empty lines at the end look like room for more rows, so that grid must shrink.
        let bodies = [format!("Title\n{lines}"), lines.clone() + &"\n".repeat(5000), lines];
        for (body, max_side) in bodies.iter().flat_map(|body| [(body, 300), (body, 4096)]) {
            // A first run notes what the full parser says, so that the second can leave it out.
            let said = RefCell::new(Vec::new());
            let first = read(body.as_bytes(), max_side, |text| {
                let grid =
                    crate::read::grid::parse(str::from_utf8(text).unwrap(), max_side, &[], false);
                let found = grid.map(|grid| (Some(grid), ()));
                assert!(text.len() <= body.len());
                said.borrow_mut().push(found.clone());
                found
            });
            let second = within(memory_bound(body.len(), max_side), || {
                read(body.as_bytes(), max_side, |_| said.borrow_mut().remove(0))
            });
            assert_eq!(first, second);
            // Rows of over twice the limit are left to the full parser.
            assert_eq!(first.is_some(), cols <= 2 * max_side);
        }
    }
}
