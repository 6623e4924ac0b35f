//! The fast scan against the careful reader.

use super::*;

/// A grid on its own, and in a request with its fields in a random order.
fn bodies(rng: &mut Rng, rows: &grids::Rows, comma: &str) -> [String; 2] {
    let (grid, colon) = (grids::to_json(rows, comma), comma.replace(',', ":"));
    let goal = r#"{"row":0,"col":1,"orientation":"vertical"}"#;
    let mut fields = [
        ("grid", grid.as_str()),
        ("include_path", "true"),
        ("algorithm", r#""dp""#),
        ("goal", goal),
        ("id", r#""a]\"é""#),
    ]
    .map(|(name, value)| format!("\"{name}\"{colon}{value}"));
    rng.shuffle(&mut fields);
    [format!("{{{}}}\n", fields.join(comma)), grid]
}

#[test]
fn the_scan_takes_plain_json_of_every_width() {
    let (mut rng, decoder) = (Rng::with_seed(1), decoder(Task::Solve, "", 4096));
    for cols in (2..=200).chain([4095, 4096]) {
        let height = rng.usize(2..5);
        let rows = grids::scatter(&mut rng, height, cols, 50);
        for body in [",", ", "].map(|comma| bodies(&mut rng, &rows, comma)).as_flattened() {
            let request = decoder.scan(body.as_bytes()).expect(body).unwrap();
            assert_eq!(request.puzzle.grid(), &Grid::from_rows(&rows).unwrap(), "{body}");
            assert_eq!(decoder.read(body.as_bytes()), Ok(request), "{body}");
        }
    }
}

#[test]
fn the_scan_agrees_with_the_careful_reader_on_damage_at_every_offset() {
    const DAMAGE: &[u8] = b"012 ,-.[]{}\":\\\n\0\xb0\xff!$(";
    let (mut rng, decoder) = (Rng::with_seed(2), decoder(Task::Solve, "", 4096));
    let (mut taken, mut left) = (0, 0);
    let mut check = |parts: &[&[u8]]| {
        let body = parts.concat();
        match decoder.scan(&body) {
            Some(fast) => {
                assert_eq!(fast, decoder.read(&body), "{}", String::from_utf8_lossy(&body));
                taken += 1;
            }
            None => left += 1,
        }
    };
    for cols in [2, 3, 15, 16, 17, 32, 33, 63, 64, 65, 127, 128, 129] {
        let rows = grids::scatter(&mut rng, 2, cols, 50);
        for body in [",", ", "].map(|comma| bodies(&mut rng, &rows, comma)).as_flattened() {
            for (at, &byte) in body.as_bytes().iter().enumerate() {
                let (before, after) = body.as_bytes().split_at(at);
                let stray = DAMAGE[rng.usize(..DAMAGE.len())];
                check(&[before]);
                check(&[before, &after[1..]]);
                check(&[before, &[stray], after]);
                // The scan works by XOR, so a byte that is one bit off is its hard case.
                for other in [stray, byte ^ 1, byte ^ 1 << rng.u8(1..8)] {
                    check(&[before, &[other], &after[1..]]);
                }
            }
        }
    }
    assert!(taken > 5_000 && left > 50_000, "{taken} taken, {left} left");
}

#[test]
fn the_scan_and_the_careful_reader_take_the_same_spaces() {
    let wide = " ".repeat(2 << 20);
    for space in ["", " ", "\r\n\t", &wide] {
        let grid = ["", "[", "[0,0]", ",", "[1,0]", "]", ""].join(space);
        for body in [format!("\u{feff}{grid}"), ["{", "\"grid\"", ":", &grid, "}"].join(space)] {
            assert!(decoder(Task::Solve, "", 2).scan(body.as_bytes()).is_some());
            assert!(decode(&body).is_ok());
        }
    }
    assert!(decode("{\u{a0}\"grid\":\u{2003}[[0,0],\u{a0}[0,0]]}").is_ok());
    let pasted = decode("\u{200b}{\u{200b}\"grid\":\u{200b}[[0,0],[0,0]],\u{feff}\"id\":5}");
    assert_eq!(pasted.unwrap().id, Some(Id::Number(5)));
}

#[test]
fn a_grid_may_reach_the_limit_but_not_pass_it() {
    let decoder = decoder(Task::Solve, "", 20);
    for (rows, cols, past) in [(20, 20, None), (21, 20, Some(20)), (20, 21, Some(0))] {
        let rows = vec![vec![0; cols]; rows];
        let lines = |gap: &str| rows.iter().map(|row| grids::join(row, gap) + "\n").collect();
        let json = |comma: &str| format!("{{\"grid\":{}}}", grids::to_json(&rows, comma));
        for body in [json(","), json(", "), grids::to_json(&rows, ","), lines(""), lines(",")] {
            let refusal = decode_by(decoder, body.as_bytes()).err();
            let expected = past.map(|row| (Fault::TooLarge, Place::Row(row)));
            assert_eq!(refusal.map(|error| (error.fault, error.place)), expected, "{body}");
        }
    }
}
