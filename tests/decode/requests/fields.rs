//! Fields and query parameters.

use super::*;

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
