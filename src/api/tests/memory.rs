//! Each stage allocates no more than it is charged. The allocator counts a buffer that
//! grows as its old and its new size together.

use fastrand::Rng;

use super::*;
use crate::allocations::within;
use crate::puzzle::{Answer, Attempt};
use crate::read::regular::Packer;
use crate::support::grids::Rows;

/// Of every shape, and of the kinds that cost the solvers most.
fn hard_grids() -> Vec<Rows> {
    let rng = &mut Rng::with_seed(1);
    let mut solid = vec![vec![1; 130]; 130];
    solid[0][..2].fill(0);
    let mut all =
        vec![grids::comb(200, 22, 1), grids::flights(200, 12), grids::staircase(260), solid];
    for (rows, cols) in [(2, 2), (6, 6), (2, 4096), (4096, 2), (3, 512), (512, 3), (63, 65)] {
        all.extend([grids::maze(rng, rows, cols, 25), grids::scatter(rng, rows, cols, 50)]);
    }
    all
}

fn digits(rows: &Rows, line_end: &str) -> String {
    rows.iter().map(|row| grids::join(row, "") + line_end).collect()
}

/// Bodies that take each way through the readers.
fn bodies(rows: &Rows) -> Vec<Vec<u8>> {
    let (json, string) = (grids::to_json(rows, ","), digits(rows, "\\n"));
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        digits(rows, "\n"),
        format!(r#"{{"id":"a","grid":{json},"path":"{}"}}"#, "RD cw ccw ".repeat(rows.len() * 8)),
        format!(r#"{{"grid":"{string}","answer":"\n{}"}}"#, "r ".repeat(rows.len() * 8)),
        format!("```json\n{{\u{a0}\"grid\":\" {string}\"}}\n```"),
        format!("{}{}", "title\n".repeat(rows.len()), json.replacen("],", "], ", 1)),
        format!("{{\"grid\":{json},\"{}\":1}}", "\\t".repeat(rows.len() * 8)),
    ];
    let damaged = [vec![0xe9; 8 * rows.len()], b"\n".into(), digits(rows, "\n").into()].concat();
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([damaged, utf16(format!("\u{feff}{json}"))])
        .collect()
}

fn check_reading<O: Operation>(body: &[u8]) {
    let reader = reader::<O>("").unwrap();
    within(reader.regular_memory(body.len()) + reader.parse_memory(body), || {
        reader.read(body).is_ok()
    });
    let mut packed = Packer::from_bytes(Some(LIMITS.max_side), body.to_vec());
    within(reader.packed_memory(&packed) - packed.memory(), || {
        reader.read_packed(&mut packed).is_some()
    });
    within(reader.parse_memory(body), || reader.parse_full(body).is_ok());
}

#[test]
fn reading() {
    for body in hard_grids().iter().flat_map(bodies) {
        check_reading::<Solve>(&body);
        check_reading::<Verify>(&body);
    }
}

#[test]
fn reading_an_answer() {
    let path = "rotate cw r ".repeat(9000);
    for answer in [
        format!("Answer: {path}\n<answer>\\boxed{{{path}}} ```{path}```</answer>"),
        "Answer: r\n".repeat(9000),
        "no ".repeat(9000),
    ] {
        within(Attempt::memory_bound(answer.len()), || Answer::from(answer.as_str()));
    }
}

fn check_answering<O: Operation>(query: &str, body: &str) {
    let request = reader::<O>(query).unwrap().read(body.as_bytes()).unwrap();
    let (rows, cols) = request.sides();
    let grid = if O::TAKES_GRID { Size::of(rows, cols).grid_memory() } else { 0 };
    for format in [Format::Json, Format::Text, Format::Svg] {
        within(request.memory(format) - grid, || request.reply(format).is_ok());
    }
}

#[test]
fn answering() {
    let largest_picture = grids::scatter(&mut Rng::with_seed(2), 512, 512, 50);
    for rows in hard_grids().into_iter().chain([largest_picture]) {
        let grid = grids::to_json(&rows, ",");
        check_answering::<Solve>("include_path=1&include_stats=1", &grid);
        check_answering::<Solve>("include_path=1&algorithm=dp", &grid);
        check_answering::<Repair>("include_path=1", &grid);
        check_answering::<Parse>("", &grid);
        for answer in ["", "7", "rotate x4000", "right x2, down x9999"] {
            check_answering::<Verify>("", &format!(r#"{{"grid":{grid},"answer":"{answer}"}}"#));
        }
    }
    for options in ["rows=2", "rows=128&unique=1&rotations=84", "rows=128&walls=0&solvable=0"] {
        check_answering::<Generate>(
            &format!("{options}&seed=1&include_path=1&include_prompt=1"),
            "",
        );
    }
}

fn check_batch<O: Operation>(query: &str, body: impl Into<Vec<u8>>) {
    let (reader, body) = (Reader::<O>::new(LIMITS, true).with_query(query).unwrap(), body.into());
    let opened = within(Batch::memory_to_open(&reader, &body), || Batch::new(reader, body));
    let (mut batch, survey) = opened.unwrap();
    while !batch.is_done() {
        let describe = |_, error: Error| error.to_string();
        let slice = within(survey.memory + survey.slice, || batch.answer_slice(drop, describe));
        assert_eq!(slice.capacity(), survey.slice);
    }
}

#[test]
fn batches() {
    for rows in hard_grids() {
        let request = format!(r#"{{"grid":"{}"}}"#, digits(&rows, "\\n"));
        let lines = format!("{request}\n{}{request}", "{\"x\":1}\n".repeat(400));
        check_batch::<Solve>("include_path=1&include_stats=1", format!("[{request},{request}]"));
        check_batch::<Repair>("include_path=1", lines);
        check_batch::<Verify>("", request.replace('}', r#","path":"RDRD"}"#));
    }
    check_batch::<Generate>("rows=128&include_path=1&include_prompt=1", "{}\n".repeat(5));
    check_batch::<Solve>("", format!("[{{\"x\":{}{}}}]", "[".repeat(70_000), "]".repeat(70_000)));
    check_batch::<Solve>("", format!("{{\"id\":1,\"x\":{}", "[".repeat(70_000)));
    let utf16 = format!("\u{feff}{}", "[[0,0],[0,0]] 迷路\n".repeat(5000));
    check_batch::<Solve>("", utf16.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
}
