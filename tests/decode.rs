//! JSON requests, query strings and move lists; the fast scan against the careful
//! reader; and bodies that are built to waste time.

mod support;

use fastrand::Rng;
use serde_json::{Value, json};
use snakepath::decode::{
    DecodeError, Decoder, Fault, Format, Id, Limits, Place, Query, Request, Task, find_id,
};
use snakepath::puzzle::{Attempt, Step};
use snakepath::{Algorithm, Cell, Grid, Move, Pose};
use support::grids;

const MAX_BODY: usize = 64 << 20;

fn decoder(task: Task, query: &str, max_side: usize) -> Decoder {
    let limits = Limits { max_side, max_body: MAX_BODY };
    Decoder { query: Query::of_one(task, query).unwrap(), limits }
}

/// Decodes by the careful reader, and checks the scan against it.
#[track_caller]
fn decode_by(decoder: Decoder, body: &[u8]) -> Result<Request, DecodeError> {
    let careful = decoder.read(body);
    if let Some(fast) = decoder.scan(body) {
        assert_eq!(fast, careful, "{}", String::from_utf8_lossy(body));
    }
    careful
}

#[track_caller]
fn decode(body: &str) -> Result<Request, DecodeError> {
    decode_by(decoder(Task::Solve, "", 4096), body.as_bytes())
}

/// A request for an open 3 × 3 grid with more `fields`.
fn request(fields: &str) -> String {
    format!(r#"{{"grid":[[0,0,0],[0,0,0],[0,0,0]],{fields}}}"#)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, DecodeError>, fault: Fault, says: &str) {
    let error = result.expect_err(says);
    assert_eq!(error.fault, fault, "{error}");
    assert!(error.to_string().contains(says), "{error}");
    assert!(error.to_string().len() < 400, "{error}");
}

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

#[test]
fn options_have_defaults_and_the_body_overrides_the_query() {
    let options = |query: &str, fields: &str| {
        let request = decode_by(decoder(Task::Solve, query, 9), request(fields).as_bytes());
        let Request { puzzle, include_path, algorithm, .. } = request.unwrap();
        (include_path, algorithm, puzzle.start(), puzzle.goal())
    };
    let nulls = r#""include_path":null,"algorithm":null,"start":null,"goal":null,"id":null"#;
    let query = "include_path=TRUE&algorithm=dp&start=0,1,vertical&goal=1%2C+1,horizontal";
    let fields = r#""include_path":false,"algorithm":"bfs",
        "start":{"orientation":"horizontal","col":0,"row":1},
        "g\u006fal":{"row":1,"col":2,"orientation":"vertical"}"#;
    let (flat, upright) = (Pose::horizontal, Pose::vertical);
    assert_eq!(options("", nulls), (false, Algorithm::Bfs, flat(0, 0), flat(2, 1)));
    assert_eq!(options(query, nulls), (true, Algorithm::Dp, upright(0, 1), flat(1, 1)));
    assert_eq!(options(query, fields), (false, Algorithm::Bfs, flat(1, 0), upright(1, 2)));
    assert!(options("include_path=1", nulls).0 && !options("include_path=0", nulls).0);
}

#[test]
fn a_bad_field_is_refused() {
    let long = format!("\"{}\":1", "x".repeat(1000));
    for (fields, says) in [
        (r#""path":[]"#, "the known ones are grid, include_path, algorithm, start, goal, id"),
        (&long, "x…`"),
        (r#""grid":[[0,0],[0,0]]"#, "repeated field `grid`"),
        (r#""id":null,"id":1"#, "repeated field `id`"),
        (r#""include_path":"yes""#, "must be true or false"),
        (r#""algorithm":"dfs""#, r#"must be "bfs" or "dp""#),
        (r#""start":[0,0]"#, "a pose with all three fields"),
        (r#""goal":{"row":0,"col":0}"#, "a pose with all three fields"),
        (r#""goal":{"row":-1}"#, "`goal.row` must be a whole number"),
        (r#""goal":{"row":0,"row":0}"#, "repeated `goal` field `row`"),
        (r#""start":{"x":0}"#, "the known ones are row, col, orientation"),
        (r#""start":{"orientation":"up"}"#, r#""horizontal" or "vertical""#),
        (r#""start":{"row":0,"col":2,"orientation":"horizontal"}"#, "3 rows and 3 columns"),
        (r#""goal":{"row":18446744073709551615,"col":0,"orientation":"vertical"}"#, "not fit"),
    ] {
        assert_refused(decode(&request(fields)), Fault::InvalidOption, says);
    }
}

#[test]
fn an_id_is_a_short_string_or_a_64_bit_integer() {
    let id = |value: &str| decode(&request(&format!("\"id\":{value}"))).map(|request| request.id);
    assert_eq!(id("18446744073709551615"), Ok(Some(Id::Number(u64::MAX.into()))));
    assert_eq!(id("-9223372036854775808"), Ok(Some(Id::Number(i64::MIN.into()))));
    assert_eq!(id(&format!("\"{}\"", r"\u00e9".repeat(128))), Ok(Some(Id::Text("é".repeat(128)))));
    let long = format!("\"{}\"", "x".repeat(257));
    for bad in ["18446744073709551616", "-9223372036854775809", "1.5", "true", "[1]", &long] {
        assert_refused(id(bad), Fault::InvalidOption, "up to 256 bytes or a 64-bit integer");
    }
}

#[test]
fn an_id_is_found_in_a_request_that_is_refused() {
    assert_eq!(find_id(br#" {"grid":[[2]],"x":1,"id":"a"}"#), Some(Id::Text("a".into())));
    assert_eq!(find_id(b"{\"id\":7,\"grid\":[[\xff"), Some(Id::Number(7)));
    let pasted = "{\"grid\":[[0,0],[0,0]],\u{a0}\"id\":5,\"x\":1}";
    assert_eq!(find_id(pasted.as_bytes()), Some(Id::Number(5)));
    for body in [r#"{"grid":[[0,"id":7}"#, r#"{"start":{"id":7}}"#, r#"{"id":12"#, "[7]", ""] {
        assert_eq!(find_id(body.as_bytes()), None, "{body}");
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_place() {
    let cell = |row: usize, col: usize| Place::Cell(Cell { row, col });
    for (grid, place, says) in [
        ("null", Place::Nowhere, "`grid` is missing"),
        ("7", Place::Nowhere, "`grid` is the number 7"),
        ("{}", Place::Nowhere, "`grid` is an object"),
        ("[]", Place::Nowhere, "the smallest is 2 × 2"),
        ("[[0,0]]", Place::Nowhere, "the grid is 1 × 2"),
        ("[[0],[0]]", Place::Nowhere, "the grid is 2 × 1"),
        ("[[0,0],null]", Place::Row(1), "row 1 is `null`"),
        ("[[0,0],[0,0,0]]", Place::Row(1), "row 1 has 3 cells where row 0 has 2"),
        ("[[0,0],[0,null]]", cell(1, 1), "holds `null`"),
        ("[[0,0],[0.5,0]]", cell(1, 0), "holds `0.5`"),
        ("[[0,0],[1e-400,0]]", cell(1, 0), "holds `1e-400`"),
        ("[[0,[0]],[0,0]]", cell(0, 1), "holds `[0]`"),
        (r#"[[0,""],[0,0]]"#, cell(0, 1), "is empty"),
        (r#"["00","0é"]"#, cell(1, 1), "holds `é`"),
    ] {
        let result = decode(&format!("{{\"grid\":{grid}}}"));
        assert_eq!(result.as_ref().unwrap_err().place, place, "{grid}");
        assert_refused(result, Fault::InvalidGrid, says);
    }
    assert_refused(decode("{}"), Fault::InvalidGrid, "`grid` is missing");
    assert_eq!(decode("[[0,1],[0,0]]").unwrap_err().place, cell(0, 1));
    assert_refused(decode("[[0,1],[0,0]]"), Fault::StartBlocked, "1 means blocked");
}

#[test]
fn broken_json_is_refused_with_its_line_and_column() {
    for (body, says) in [
        ("{\"grid\":\r[[0,0],\r\n[0,0],]}", "trailing comma (line 3, column 7)"),
        ("{\"id\":\"é\" \"grid\":1}", "(line 1, column 11)"),
        ("{grid:[[0,0],[0,0]]}", "double quotes"),
        ("{“grid”:[[0,0],[0,0]]}", "double quotes"),
        ("{\"grid\":[[0,0],[0,0]]}\n{}", "to /solve/batch (line 2, column 1)"),
        ("{\"grid\":[[False,False],[0,0]]}", "not valid JSON"),
        ("{\"grid\":[[0,0],\n", "ends early"),
        ("{", "ends early"),
    ] {
        assert_refused(decode(body), Fault::Malformed, says);
    }
    let two = request(r#""path":[]"#).repeat(2);
    let refusal = decode_by(decoder(Task::Verify, "", 9), two.as_bytes());
    assert_refused(refusal, Fault::Malformed, "to /verify/batch");
}

#[test]
fn a_query_string_is_held_to_the_parameters_of_its_route() {
    let format = |query: &str| Query::of_one(Task::Verify, query).unwrap().format;
    assert_eq!(
        ["", "format=text&", "format=svg"].map(format),
        [Format::Json, Format::Text, Format::Svg]
    );
    for (query, says) in [
        ("includePath=1", "the known ones are include_path, algorithm, start, goal, format"),
        ("algorithm=dp&algorithm=dp", "repeated query parameter `algorithm`"),
        ("include_path", "true, false, 1 or 0"),
        ("algorithm=", "bfs or dp"),
        ("format=png", "json, text or svg"),
        ("start=0,0", "row,col,orientation"),
        ("goal=0,-1,vertical", "row,col,orientation"),
        ("goal=0,0,vertical,0", "row,col,orientation"),
    ] {
        assert_refused(Query::of_one(Task::Solve, query), Fault::InvalidOption, says);
    }
    let option = Fault::InvalidOption;
    assert_refused(Query::of_one(Task::Verify, "algorithm=dp"), option, "are start, goal, format");
    assert_refused(Query::of_batch(Task::Solve, "format=json"), option, "unknown query parameter");
}

fn attempt(path: &Value) -> Result<Attempt, DecodeError> {
    let body = request(&format!("\"path\":{path}"));
    decode_by(decoder(Task::Verify, "", 9), body.as_bytes()).map(|request| request.attempt.unwrap())
}

#[test]
fn moves_are_read_as_people_and_programs_print_them() {
    use Move::{Down, Right, RotateClockwise, RotateCounterclockwise};
    let steps = [Right, RotateClockwise, Down, RotateCounterclockwise].map(Step::Move);
    for path in [
        json!(["right", "rotate_clockwise", "down", "rotate_counterclockwise"]),
        json!([" R ", "Clockwise", "d", "Rotate Counter-Clockwise"]),
        json!("[right, rotate clockwise, down, rotate counterclockwise]."),
        json!("['RIGHT', 'ROTATE_CW', 'DOWN', 'anticlockwise']"),
        json!("R CW D CCW"),
        json!("right rotate clockwise down rotate counter clockwise"),
        json!("Right->RotateClockwise --> Down → anti-clockwise"),
        json!("1. right\n2. rotate clockwise\n3) down\n4: ccw\n"),
        json!("0 r 1 cw 2 d 3 ccw"),
        json!("right, rotate (clockwise), down, rotate(ccw)"),
        json!("right\nrotate: clockwise\ndown\nrotate - counter clockwise"),
        json!(["right", "rotate (clockwise)", "down", "rotate: ccw"]),
        json!("1. **Right**\n2. **Rotate** clockwise\n**3.** Down\n4. rotate **ccw**"),
        json!("right ➡️ cw—>down\n=> ccw"),
        json!("'right' -> 'cw' >> 'down' →\n'ccw'"),
        json!("Step 1: right\nStep 2: cw\nStep 3: down\nStep 4: ccw"),
        json!("#1 right #2 cw #3 down #4 ccw"),
        json!("1. right, cw\n2. down, ccw"),
        json!("[1] \"right\" \"cw\"\n[3] \"down\" \"ccw\""),
        json!("- right\n- cw\n- down\n- ccw"),
    ] {
        let attempt = attempt(&path).unwrap();
        assert_eq!((attempt.steps(), attempt.length()), (&steps[..], 4), "{path}");
    }
    let steps = [Step::Rotate, Step::Move(Right), Step::Rotate, Step::Move(RotateClockwise)];
    assert_eq!(attempt(&json!("rotate right rotate, clockwise")).unwrap().steps(), steps);
    assert_eq!(attempt(&json!("rotate -> right\n- rotate\n- cw")).unwrap().steps(), steps);
    assert_eq!(attempt(&json!([])), Ok(Attempt::default()));
    assert_eq!(attempt(&json!("[]")), Ok(Attempt::default()));
}

#[test]
fn an_unknown_move_is_kept_and_counted() {
    let long = "x".repeat(63) + "…";
    for (path, unknown) in [
        (json!(["right", "Left", "down"]), "Left"),
        (json!(["right", "down, down", "up"]), "down, down"),
        (json!(["right", "", "down"]), ""),
        (json!("right, left, down"), "left"),
        (json!("right 2 down"), "2"),
        (json!("right (2) down"), "2"),
        (json!("1. right\n3. down"), "3"),
        (json!("0 right 2 down"), "2"),
        (json!("right, →, down"), "→"),
        (json!("right → → "), "→"),
        (json!("right\n➡️\ndown"), "➡️"),
        (json!("'right' '→' 'down'"), "→"),
        (json!("1. right\n2. →\n3. down"), "→"),
        (json!("right counter down"), "counter"),
        (json!(format!("r {} d", "x".repeat(99))), &long),
    ] {
        let attempt = attempt(&path).unwrap();
        let found = (attempt.steps().len(), attempt.unknown(), attempt.length());
        assert_eq!(found, (1, Some(unknown), 3), "{path}");
    }
    let arrows = attempt(&json!("→, →, down")).unwrap();
    assert_eq!((arrows.steps().len(), arrows.unknown(), arrows.length()), (0, Some("→"), 3));
    let option = Fault::InvalidOption;
    assert_refused(attempt(&json!(["right", 3])), option, "`path[1]` must be a move");
    assert_refused(attempt(&json!({})), option, "a list of moves or one string");
    assert_refused(attempt(&json!(null)), option, "`path` is missing");
}

#[test]
fn the_largest_grid_is_read_from_rows_of_digits() {
    let rows = grids::staircase(4096);
    let body: String = rows.iter().map(|row| grids::join(row, "") + "\r\n").collect();
    assert!(decode(&body).unwrap().puzzle.grid() == &Grid::from_rows(rows).unwrap());
}

#[test]
fn the_largest_bodies_of_junk_are_refused_with_a_cause() {
    use Fault::{InvalidGrid, Malformed, TooLarge};
    let largest = [
        ("", "[", Malformed, "nested too deeply"),
        ("{\"grid\":", "[", Malformed, "nested too deeply"),
        ("", " ", Malformed, "the body is empty"),
        ("", "\n", Malformed, "the body is empty"),
        ("", "[]", Malformed, "no grid was found"),
        ("", "(a)", Malformed, "no grid was found"),
        ("", "0", TooLarge, "row 0 has more than 4096 cells"),
    ];
    // These need only pass the most text that is skipped.
    let large = [
        ("", "a", Malformed, "no grid was found"),
        ("", "a\n", Malformed, "no grid was found"),
        ("[0,0]", ",", Malformed, "more than 1 MiB"),
        ("", "0,", TooLarge, "row 0 has more than 4096 cells"),
        ("[[", "0,", TooLarge, "row 0 has more than 4096 cells"),
        ("", "00\n", TooLarge, "more than 4096 rows"),
        ("[", "[0,0],", TooLarge, "more than 4096 rows"),
        ("[[0,0],", "a ", Malformed, "more than 1 MiB"),
        ("[[0,0],[0,0]]", "a ", Malformed, "more than 1 MiB"),
        ("00\n00\n", "```\n", Malformed, "more than 1 MiB"),
        ("0,0\n0,", "2", InvalidGrid, "2…`"),
    ];
    for (len, cases) in [(MAX_BODY, &largest[..]), (3 << 20, &large[..])] {
        for &(start, junk, fault, says) in cases {
            let body = start.to_owned() + &junk.repeat((len - start.len()) / junk.len());
            assert_refused(decode(&body), fault, says);
        }
    }
}
