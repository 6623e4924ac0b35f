//! Whatever the fast scan takes, the careful reader reads the same way.

#![no_main]

use libfuzzer_sys::fuzz_target;
use snakepath::decode::{Decoder, Limits, Query, Task};

const LIMITS: Limits = Limits { max_side: 200, max_body: 1 << 20 };

fn compare(body: &[u8]) {
    for task in [Task::Solve, Task::Verify] {
        let decoder = Decoder { query: Query::of_one(task, "").unwrap(), limits: LIMITS };
        if let Some(fast) = decoder.scan(body) {
            assert_eq!(fast, decoder.read(body), "{}", body.escape_ascii());
        }
    }
}

/// Random edits seldom keep wide rows equally long, so the input is also taken as
/// the recipe for a grid with one byte changed.
fn from_recipe(input: &[u8]) -> Option<Vec<u8>> {
    let (&[cols, spacing, low, high, damage], cells) = input.split_first_chunk()?;
    let comma = if spacing % 2 == 0 { "," } else { ", " };
    let row = |cells: &[u8]| {
        let cells: Vec<_> = cells.iter().map(|cell| ["0", "1"][usize::from(cell % 2)]).collect();
        format!("[{}]", cells.join(comma))
    };
    let rows: Vec<_> = cells.chunks_exact(usize::from(cols).max(1)).take(3).map(row).collect();
    let mut body = format!("{{\"grid\":[{}]}}", rows.join(comma)).into_bytes();
    let at = usize::from(u16::from_le_bytes([low, high])) % body.len();
    body[at] ^= damage;
    Some(body)
}

fuzz_target!(|input: &[u8]| {
    compare(input);
    if let Some(body) = from_recipe(input) {
        compare(&body);
    }
});
