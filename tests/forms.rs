//! Grids as people send them: what is read, and what is refused with which cause.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use snakepath::decode::{DecodeError, Decoder, Fault, Limits, Place, Query, Task};
use snakepath::{Algorithm, Cell, Grid, Outcome, Puzzle, solve};
use support::grids::Rows;

fn decode(body: impl AsRef<[u8]>) -> Result<Puzzle, DecodeError> {
    decode_with(body, "")
}

fn decode_with(body: impl AsRef<[u8]>, query: &str) -> Result<Puzzle, DecodeError> {
    let query = Query::of_one(Task::Solve, query).unwrap();
    let limits = Limits { max_side: 4096, max_body: 64 << 20 };
    Decoder { query, limits }.decode(body.as_ref()).map(|request| request.puzzle)
}

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/forms").join(name)
}

fn samples(folder: &str) -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir(sample(folder)).unwrap().map(Result::unwrap);
    files
        .map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap()))
        .collect()
}

fn cell(row: usize, col: usize) -> Place {
    Place::Cell(Cell { row, col })
}

fn text(line: usize, column: usize) -> Place {
    Place::Text { line, column }
}

#[track_caller]
fn assert_refused(body: impl AsRef<[u8]>, fault: Fault, place: Place, says: &str) {
    let shown = String::from_utf8_lossy(body.as_ref());
    let error = decode(&body).expect_err(&shown);
    assert_eq!((error.fault, error.place), (fault, place), "{shown}\n{error}");
    assert!(error.to_string().contains(says), "{shown}\n{error}");
}

#[test]
fn every_sample_of_the_same_grid_gives_the_same_reply() {
    let rows: Vec<Vec<u8>> =
        serde_json::from_slice(&fs::read(sample("same/bare-array.json")).unwrap()).unwrap();
    let puzzle = Puzzle::new(Grid::from_rows(rows).unwrap()).unwrap();
    let samples = samples("same");
    assert!(samples.len() >= 28);
    for (name, body) in samples {
        assert_eq!(decode(body).as_ref(), Ok(&puzzle), "{name}");
    }

    let Outcome::Solved { path, .. } = solve(&puzzle, Algorithm::Bfs) else { panic!("no path") };
    let names: Vec<String> = path.iter().map(ToString::to_string).collect();
    let reply: serde_json::Value =
        serde_json::from_slice(&fs::read(sample("reply.json")).unwrap()).unwrap();
    assert_eq!(serde_json::json!({"moves": names.len(), "path": names}), reply);
}

#[test]
fn every_refused_sample_names_its_cause() {
    use Fault::{InvalidGrid, InvalidOption, Malformed};
    let samples = samples("refused");
    assert!(samples.len() >= 17);
    for (name, body) in samples {
        let (fault, place, says) = match name.as_str() {
            "cell-is-2.json" => (InvalidGrid, cell(1, 0), "row 1, column 0 holds `2`"),
            "coordinates-above.txt" => (Malformed, text(2, 1), "rows outside the grid"),
            "cut-short.json" => (Malformed, text(1, 141), "ends early"),
            "empty-cell.csv" => (InvalidGrid, cell(0, 1), "row 0, column 1 is empty"),
            "flat-list.json" => (InvalidGrid, Place::Row(0), "a grid is a list of rows"),
            "letter-in-first-row.csv" => (InvalidGrid, cell(0, 0), "holds `O`"),
            "letter-in-first-row.txt" => (InvalidGrid, cell(0, 3), "holds `l`"),
            "marked-first-row.txt" => (InvalidGrid, cell(0, 0), "holds `S`"),
            "misspelt-field.json" => {
                (InvalidOption, Place::Nowhere, "`includePath`; the known ones are grid, include_p")
            }
            "newlines-stripped.txt" => {
                (InvalidGrid, Place::Nowhere, "one row only, and `curl -d @file` strips line ends")
            }
            "numpy-elided.txt" => (InvalidGrid, cell(0, 3), "the print-out left cells out"),
            "option-in-text.txt" => (InvalidOption, text(1, 148), "belongs in the query string"),
            "row-outside-brackets.txt" => (Malformed, text(1, 124), "rows outside the grid"),
            "short-row.txt" => (InvalidGrid, Place::Row(2), "row 2 has 8 cells where row 0 has 9"),
            "single-quotes.json" => (Malformed, text(1, 2), "JSON needs double quotes"),
            "two-grids.txt" => (Malformed, text(2, 3), "more than one grid"),
            "wrong-size-line.txt" => (InvalidGrid, text(1, 1), "says 8 rows, and there are 7"),
            _ => panic!("no cause is listed for {name}"),
        };
        assert_refused(body, fault, place, says);
    }
}

/// The grid of the hand-written bodies below.
fn small() -> Puzzle {
    Puzzle::new(Grid::from_rows([[0, 0, 1, 0], [1, 0, 0, 1], [0, 1, 0, 0]]).unwrap()).unwrap()
}

const JSON: &str = "[[0,0,1,0],[1,0,0,1],[0,1,0,0]]";
const CSV: &str = "0,0,1,0\n1,0,0,1\n0,1,0,0\n";
const DIGITS: &str = "0010\n1001\n0100\n";

#[track_caller]
fn assert_small(body: impl AsRef<[u8]>) {
    assert_eq!(decode(&body), Ok(small()), "{}", String::from_utf8_lossy(body.as_ref()));
}

#[test]
fn source_code_and_print_outs_are_read() {
    for body in [
        "int[][] grid = new int[][]{{0,0,1,0},{1,0,0,1},{0,1,0,0}};",
        "List.of(List.of(0,0,1,0), List.of(1,0,0,1), List.of(0,1,0,0))",
        "List.of(new ArrayList<>(asList(0,0,1,0)), asList(1,0,0,1), asList(0,1,0,0))",
        "new int[3][] { new int[4] {0,0,1,0}, new[] {1,0,0,1}, new int[]{0,1,0,0} }",
        "grid := [][]int{\n\t[]int{0, 0, 1, 0},\n\t[4]int{1, 0, 0, 1},\n\t{0, 1, 0, 0},\n}",
        "[[0 0 1 0] [1 0 0 1] [0 1 0 0]]",
        "const grid = [\n  [ 0, 0, 1, 0 ], // top\n  /* 2 */ [ 1, 0, 0, 1 ],\n  [ 0, 1, 0, 0, ],\n];",
        "vector<vector<int>> g{vector<int>{0,0,1,0},{1,0,0,1},{0,1,0,0}};",
        "{{0,0,1,0},{1,0,0,1},{0,1,0,0}}",
        "let g: [[u8; 4]; 3] = [[0,0,1,0],[1,0,0,1],[0,1,0,0]];",
        "&[&[0,0,1,0], &[1,0,0,1], &[0,1,0,0]]",
        "arrayOf(intArrayOf(0,0,1,0), intArrayOf(1,0,0,1), intArrayOf(0,1,0,0))",
        "[[0;0;1;0];[1;0;0;1];[0;1;0;0]]",
        "A = [0 0 1 0; 1 0 0 1; 0 1 0 0];",
        "[0, 0, 1, 0;\n 1, 0, 0, 1;\n 0, 1, 0, 0;\n]",
        "A = [0 0 1 0\n1 0 0 1\n0 1 0 0];",
        "[0 0 1 0\r\n1 0 0 1; 0 1 0 0]",
        "sparse([\n  0 0 1 0\n  1 0 0 1\n  0 1 0 0\n])",
        "[[0 0\n  1 0]\n [1 0\n  0 1]\n [0 1\n  0 0]]",
        "[0 0\n 1 0]\n[1 0\n 0 1]\n[0 1\n 0 0]",
        "m <- rbind(c(0,0,1,0), c(1,0,0,1), c(0,1,0,0))",
        "((0, 0, 1, 0), (1, 0, 0, 1), (0, 1, 0, 0),)",
        "[\n  # the top row\n  [0, 0, 1, 0],  # row 0\n  [1, 0, 0, 1],\n  [0, 1, 0, 0]\n]",
        "np.array([[0, 0, 1, 0],\n [1, 0, 0, 1],\n [0, 1, 0, 0]], shape=(3, 4), dtype=int8)",
        "tensor([[0., 0., 1., 0.], [1., 0., 0., 1.], [0., 1., 0., 0.]], device='cuda:0')",
        "[array([0, 0, 1, 0]), array([1, 0, 0, 1]), array([0, 1, 0, 0])]",
        "[[False False  True False]\n [ True False False  True]\n [False  True False False]]",
        "[['.', '.', '#', '.'], ['#', '.', '.', '#'], ['.', '#', '.', '.']]",
        "['0010', '1001', '0100']",
        r#"{"0010", "1001", "0100"}"#,
        r#"[["0010"], ["1001"], ["0100"]]"#,
        "[“0010”, “1001”, “0100”]",
        "[0, 0, 1, 0]\n[1, 0, 0, 1]\n[0, 1, 0, 0]\n",
        "[[[0,0,1,0],[1,0,0,1],[0,1,0,0]]]",
    ] {
        assert_small(body);
    }
}

#[test]
fn tables_are_read() {
    for body in [
        "\"0\",\"0\",\"1\",\"0\"\n\"1\",\"0\",\"0\",\"1\"\n\"0\",\"1\",\"0\",\"0\"",
        "\"0,0,1,0\"\n\"1,0,0,1\"\n\"0,1,0,0\"",
        "\"0010\",\n\"1001\",\n\"0100\"",
        "0, 0, 1, 0,\n1, 0, 0, 1,\n0, 1, 0, 0,",
        "0,\t0,\t1,\t0;\n1,\t0,\t0,\t1;\n0,\t1,\t0,\t0;",
        "0\t0\t1\t0\t\n1\t0 0\t1\t\n0 1 0 0\n",
        "\t0 0  1 0\n\t1 0\u{a0}0 1\n\t0\u{3000}1 0 0\u{200b}",
        "0,0;0,0;1,0;0,0\n1,00;0;0;1\n0;1;0;0",
        "0,0\t0,0\t1,0\t0,0\n1,0\t0,0\t0,0\t1,0\n0,0\t1,0\t0,0\t0,0",
        "FALSE;FALSE;TRUE;FALSE\nTRUE;FALSE;FALSE;TRUE\nFALSE;TRUE;FALSE;FALSE",
        "-0 +0.0 10e-1 .0\n0.1E1 0 0 1.\n0 1 0 0",
        ". . # .\n# . . #\n. # . .",
        "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  1\n2  0  1  0  0",
        "   a  b  c  d\nx  0  0  1  0\ny  1  0  0  1\nz  0  1  0  0",
        "\t0\t1\t2\t3\n0\t0\t0\t1\t0\n1\t1\t0\t0\t1\n2\t0\t1\t0\t0",
        "     [,1] [,2] [,3] [,4]\n[1,]    0    0    1    0\n[2,] 1 0 0 1\n[3,] 0 1 0 0",
        "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,1,0\n\"2\",1,0,0,1\n\"3\",0,1,0,0",
        "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 0 1 0\n\"2\" 1 0 0 1\n\"3\" 0 1 0 0",
        ",0E+00,1.0,2.0,3.0\n0.0,0,0,1,0\n1.0,1,0,0,1\n2.0,0,1,0,0",
        ",A,B,C,D\n1,0,0,1,0\n2,1,0,0,1\n3,0,1,0,0",
    ] {
        assert_small(body);
    }
}

#[test]
fn any_line_end_and_encoding_is_read() {
    let request = format!("{{\"grid\":\n{JSON}}}\n");
    for body in [CSV, DIGITS, &JSON.replace("],", "],\n"), &request] {
        for end in ["\r", "\r\n", "\r\r\n", "\n\n", " \n", "\u{85}", "\u{2028}"] {
            assert_small(body.replace('\n', end));
        }
        for padding in ["\x1a", "\0\0\0", "\x1a\r\n", "\n\n \u{a0}\n"] {
            assert_small(format!("\u{feff}\n{body}{padding}"));
        }
        let units = format!("\u{feff}{body}\0").encode_utf16().collect::<Vec<_>>();
        let little: Vec<u8> = units.iter().flat_map(|unit| unit.to_le_bytes()).collect();
        assert_small(units.iter().flat_map(|unit| unit.to_be_bytes()).collect::<Vec<_>>());
        assert_small(&little);
        assert_refused(&little[2..], Fault::Malformed, Place::Nowhere, "no byte-order mark");
    }
    assert_refused(b"\xff\xfe0\x001", Fault::Malformed, text(1, 2), "damaged or cut short");
    assert_refused(b"Gr\xf6\xdfe\n00\n00", Fault::Malformed, text(1, 3), "save it as UTF-8");
    assert_refused(b"\x1f\x8b\x08", Fault::Malformed, Place::Nowhere, "Content-Encoding: gzip");
}

#[test]
fn titles_sizes_and_headers_are_skipped() {
    for above in [
        "Level 1",
        "# Level 1",
        "Floor 10 (draft), saved 25 December",
        "Map (0 = free, 1 = blocked)\n\nby Zoë",
        "Here is my grid:\n```text",
        "3 4",
        "3x4",
        "3\n4",
        "3",
        "Big title,,,\n,,,\n3,4,,",
        "a,b,c,d",
        "col 0,col 1,col 2,col 3",
    ] {
        for grid in [CSV, DIGITS] {
            assert_small(format!("{above}\n{grid}"));
        }
    }
    for above in ["0,1,2,3", "1,2,3,4", "Maze", "3 4\n\"c0\",\"c1\",\"c2\",\"c3\""] {
        assert_small(format!("{above}\n{CSV}```\n"));
    }
    assert_small("0010\n\n1001\n0100");
}

#[test]
fn prose_around_brackets_is_skipped() {
    for (before, after) in [
        ("Input: grid = ", "\nOutput: 1"),
        ("Input\ngrid =\n", "\nOutput\n11\nExpected\n11"),
        ("Example 1:\n", "\nExplanation:\nOne possible solution is [right, rotate clockwise]."),
        ("Constraints: 0 <= grid[i][j] <= 1\n", " // it's the start of a path"),
        ("```python\ngrid = ", "\n```"),
        ("```json\n{\"grid\": ", "}\n```"),
        ("assert minimum_moves(", ") == 1"),
        ("'", "'"),
        ("g1 = ", ""),
        ("g10=", ""),
        ("np.a(", ").abc"),
        ("start_grid = ", "\nThe goal is to reach the far corner in 11 moves."),
        ("From start to goal in ", "\nIt starts with 2 moves."),
    ] {
        assert_small(format!("{before}{JSON}{after}"));
    }
}

#[test]
fn a_line_that_is_a_row_or_a_size_is_told_by_the_rest() {
    let size = |body: &str| decode(body).map(|puzzle| (puzzle.grid().rows(), puzzle.grid().cols()));
    assert_eq!(size(&format!("10\n{}", "0000000000\n".repeat(10))), Ok((10, 10)));
    assert_eq!(size(&format!("11 10\n{}", "0000000000\n".repeat(11))), Ok((11, 10)));
    assert_eq!(size("0 = free, 1 = wall\n0,0,0\n1,0,0"), Ok((2, 3)));
    assert_eq!(size("Level 1, take 2\n0,0,0\n1,0,0"), Ok((2, 3)));
    assert_eq!(size("V1 V2\n1 0 0\n2 0 0"), Ok((2, 2)));
    assert_eq!(size("[0 0 0\n0 0 1; 0 0 0\n0 0 0]"), Ok((4, 3)));
    assert_eq!(size(&format!("[{}]", ("0 ".repeat(100) + "\n").repeat(100))), Ok((100, 100)));
    assert_eq!(size("2 2\n0 0\n1 0"), Ok((2, 2)));
    assert_eq!(size("2\n00\n10"), Ok((2, 2)));
    assert_eq!(size("00\n10\n11"), Ok((3, 2)));
    assert_eq!(size(",0,1\n0,0,0\n1,1,0\n2,0,0"), Ok((3, 2)));
    assert_eq!(size("0000\n0000\n\n0000\n0000"), Ok((4, 4)));
    // A run that reads as the number of rows under it is still a row.
    let start = decode(format!("10\n{}", "00\n".repeat(10))).unwrap_err();
    assert_eq!(start.fault, Fault::StartBlocked);
}

#[test]
fn a_line_that_could_be_a_row_is_never_skipped() {
    for (above, grid, col, holds) in [
        ("S,S,X,X", CSV, 0, "S"),
        ("S,T,0,X", CSV, 0, "S"),
        ("2,5,3,7", CSV, 0, "2"),
        ("0,1,2,3,4,5", CSV, 2, "2"),
        ("0,1,2", "0,0,0\n0,0,0", 2, "2"),
        ("My long title here0,0,1,0", CSV, 0, "My long title here0"),
        ("SSXX", CSV, 0, "S"),
        ("ss.#", CSV, 0, "s"),
        ("oo1o", CSV, 0, "o"),
        ("\"0\n1\",", "\"000\",\n\"100\"", 0, "\""),
        ("Room 1, Room 2", "0,0,0\n1,0,0", 0, "Room 1"),
        ("Maze", DIGITS, 0, "M"),
        ("0x010", DIGITS, 1, "x"),
        ("1200", DIGITS, 1, "2"),
        ("```text0010", DIGITS, 0, "`"),
        ("SS.#", "S..#", 0, "S"),
    ] {
        let says = format!("holds `{holds}`");
        assert_refused(format!("{above}\n{grid}"), Fault::InvalidGrid, cell(0, col), &says);
    }
    assert_refused(",0,1\n0,0,0\n1,0,0", Fault::InvalidGrid, cell(0, 0), "is empty");
    assert_refused(format!(",a,b,c\n{CSV}"), Fault::InvalidGrid, Place::Row(2), "repeats a label");
    assert_refused(format!("3 5\n{CSV}"), Fault::InvalidGrid, text(1, 1), "says 5 columns");
    assert_refused(format!("4\n{CSV}"), Fault::InvalidGrid, text(1, 1), "says 4 rows");
    assert_refused(format!("{CSV}The end"), Fault::InvalidGrid, cell(3, 0), "holds `The`");
}

#[test]
fn a_bad_cell_or_row_is_named() {
    for (body, place, says) in [
        ("[[2,3],[4,5]]", cell(0, 0), "holds `2`"),
        ("grid = [[0,x],[y,0]]", cell(0, 1), "holds `x`"),
        ("[[7,8],[0,0]]", cell(0, 0), "holds `7`"),
        ("[[0,0],[0,,0]]", cell(1, 1), "is empty"),
        ("[[0,0],[0,[0]]]", cell(1, 1), "holds `[`"),
        ("[[0,0],[0,1.00000000000000001]]", cell(1, 1), "must be 0 (free) or 1"),
        ("[[0,0],[0,-1]]", cell(1, 1), "holds `-1`"),
        (r#"["00","0x"]"#, cell(1, 1), "holds `x`"),
        ("[[0,0],null,[0,0]]", Place::Row(1), "row 1 is `null`"),
        ("[[0,0],,[0,0]]", Place::Row(1), "row 1 is missing"),
        ("[[0,0],[],[0,0]]", Place::Row(1), "row 1 has 0 cells"),
        ("[[0,0],1,[0,0]]", Place::Row(1), "a grid is a list of rows"),
        ("[[0 0]\n ...\n [0 0]]", cell(1, 0), "left cells out"),
        ("0 0 0\n...\n0 0 0", cell(1, 0), "left cells out"),
        ("[0,0,0,0]", Place::Nowhere, "a grid is a list of rows"),
        ("[0,0,0,\n0,0,0]", Place::Nowhere, "a grid is a list of rows"),
        ("0,0,0,0\n0,0,0,0\n,,,\n0,0,0,0", cell(2, 0), "is empty"),
        ("0\t0\r\n\t\r\n0\t0", cell(1, 0), "is empty"),
        ("[]", Place::Nowhere, "the smallest is 2 × 2"),
        ("[[0],[0]]", Place::Nowhere, "the grid is 2 × 1"),
        ("0\t0\t0\n0\t\t0", cell(1, 1), "is empty"),
        ("\t1\t1\n1\t1\t", cell(0, 0), "is empty"),
        ("0,0 1,0\n0,0 0,0", cell(0, 1), "holds `0 1`"),
        ("0;0\n0,5;0", cell(1, 0), "holds `0,5`"),
        ("00\n0#", cell(1, 1), "not in both"),
        ("0,0,10,0,0", cell(0, 2), "--data-binary"),
    ] {
        assert_refused(body, Fault::InvalidGrid, place, says);
    }
}

#[test]
fn rows_and_brackets_outside_the_grid_are_refused() {
    for (body, place, says) in [
        (format!("{JSON}\r\n0,0,1,0"), text(2, 1), "rows outside"),
        (format!("{JSON} + ['0010']"), text(1, 33), "rows outside"),
        (format!("{JSON} + [2,5,0,7]"), text(1, 36), "rows outside"),
        (format!("S010\n{JSON}"), text(1, 1), "rows outside"),
        ("S..G\n['....','....']".into(), text(1, 1), "rows outside"),
        ("'S010',\n['0000','0000']".into(), text(1, 1), "rows outside"),
        ("['0000','0000']\n'00x0'".into(), text(2, 1), "rows outside"),
        (format!("0010\r{JSON}"), text(1, 1), "rows outside"),
        (format!("The snake is at (0,0)\n{DIGITS}"), text(2, 1), "rows outside"),
        ("[[0,0],\n// [0,1],\n[0,0]]".into(), text(2, 5), "rows outside"),
        ("['00',\n# '01', old\n'00']".into(), text(2, 3), "rows outside"),
        (format!("[{JSON},{JSON}]"), text(1, 36), "more than one grid"),
        (format!("{DIGITS}\n{DIGITS}"), text(5, 1), "more than one grid"),
        (format!("```\n{CSV}```\n```\n{CSV}```"), text(7, 1), "more than one grid"),
        (format!("{JSON}]"), text(1, 32), "`]` has no opening bracket"),
        (format!("np.array({JSON}"), text(1, 41), "ends early"),
        (format!("é) title\n{CSV}"), text(1, 2), "`)` has no opening bracket"),
        ("[[0,0],[0,0)]".into(), text(1, 12), "`)` does not match the `[`"),
        ("[[0,0],[0,".into(), text(1, 11), "ends early"),
        ("hello, world".into(), Place::Nowhere, "no grid was found"),
        (" \n".into(), Place::Nowhere, "the body is empty"),
    ] {
        assert_refused(body, Fault::Malformed, place, says);
    }
}

#[test]
fn an_option_in_text_is_never_ignored() {
    for option in [
        "start=(0,0)",
        "Goal: 2,2,horizontal",
        "goal,2,2",
        "start at (2, 3)",
        "includePath = true",
        "--algorithm dp",
        "start <- c(2,3)",
        "**goal**: 1,2,vertical",
        "goal -> 1,2,vertical",
        "The goal is 1,2,vertical",
        "Goal (row, col): 2,0",
        "goal row 1 col 2 vertical",
        "goal：2,0,vertical",
        "start_row=1",
        "start_pos = (2,3)",
        "goal_row: 1",
        "goalOrientation = Vertical",
        "include_path True",
        "algorithm,DP",
        "id=7",
        "path: [right]",
        "&format=svg",
        r#"Send {"strat": 3}"#,
    ] {
        for body in
            [format!("{option}\n{CSV}"), format!("{option} {JSON}"), format!("{JSON} {option}")]
        {
            let error = decode(&body).expect_err(&body);
            assert_eq!(error.fault, Fault::InvalidOption, "{body}\n{error}");
        }
    }
    let between = "[[0,0], goal=[0,1]]";
    assert_refused(between, Fault::InvalidOption, text(1, 9), "`goal` is given a value");
}

#[test]
fn a_request_that_is_encoded_twice_is_refused() {
    let twice =
        serde_json::json!(format!(r#"{{"grid": {JSON}, "include_path": true}}"#)).to_string();
    assert_refused(&twice, Fault::Malformed, text(1, 9), "encoded twice");
    assert_refused(twice.trim_matches('"'), Fault::Malformed, text(1, 8), "quotes are escaped");
    assert_refused(
        twice.replace("\\\"", "\\u0022"),
        Fault::Malformed,
        text(1, 13),
        "encoded twice",
    );
}

#[test]
fn a_size_line_of_zeros_and_ones_is_told_by_the_rows_below() {
    for rows in [10, 11, 100, 101] {
        for (between, row) in [("", "00000\n"), ("", "0,0,0\n"), ("3\na,b,c\n", "0,0,0\n")] {
            let grid = row.repeat(rows);
            assert_eq!(decode(format!("{rows}\n{between}{grid}")), Ok(decode(grid).unwrap()));
        }
    }
    let grid = "000\n".repeat(10);
    assert_eq!(decode(format!("10\n{grid}")), Ok(decode(&grid).unwrap()));
    // With the snake elsewhere, this may be the row `100` cut short.
    let doubt = decode_with(format!("10\n{grid}"), "start=1,1,horizontal").unwrap_err();
    assert_eq!(doubt.fault, Fault::InvalidGrid);
}

#[test]
fn a_grid_in_a_string_may_have_any_form() {
    for form in [JSON, CSV, DIGITS] {
        assert_small(serde_json::json!({"grid": form}).to_string());
    }
    assert_refused(r#"{"grid":"hello"}"#, Fault::InvalidGrid, Place::Nowhere, "in the string");
    assert_refused(r#"{"grid":"00\n02"}"#, Fault::InvalidGrid, cell(1, 1), "holds `2`");
    let option = r#"{"grid":"goal=1\n00\n00"}"#;
    assert_refused(option, Fault::InvalidOption, Place::Nowhere, "in the string");
}

/// The grid in each kind of form.
fn forms(rows: &Rows) -> Vec<String> {
    let write = |cells: [&str; 2], gap: &str, row: &str, between: &str| {
        let lines = rows.iter().enumerate().map(|(at, line)| {
            let line: Vec<&str> = line.iter().map(|&cell| cells[usize::from(cell)]).collect();
            row.replace('N', &at.to_string()).replace('R', &line.join(gap))
        });
        lines.collect::<Vec<_>>().join(between)
    };
    let (digits, map, floats) = (["0", "1"], [".", "#"], ["0.0e+00", "1.0e+00"]);
    let (height, width) = (rows.len(), rows[0].len());
    let header = |name: &str, gap: &str| {
        (0..width).map(|col| format!("{name}{col}")).collect::<Vec<_>>().join(gap)
    };
    let lines = |cells: [&str; 2], gap: &str| write(cells, gap, "R", "\n");
    let json = write(digits, ",", "[R]", ",");
    let mut forms = vec![
        format!("[{json}]"),
        format!("{{\"grid\":[{json}]}}"),
        format!("{{\"grid\":\"[{json}]\"}}"),
        format!("{{\"grid\":\"{}\"}}", write(digits, "", "R", "\\n")),
        format!("{{\"grid\": [{}]}}", write(["false", "true"], ", ", "[R]", ", ")),
        format!("{{\"grid\":[{}]}}", write(map, "", "\"R\"", ",")),
        format!("{{\"grid\":[{}]}}", write(["\"0\"", "\"1\""], ",", "[R]", ",")),
        format!("[{}]", write(digits, "", "\"R\"", ", ")),
        format!("[\n{}\n]", write(map, "", "  'R',", "\n")),
        format!("[{}]", write(["0.", "1."], " ", "[R]", "\n ")),
        format!("[{}]", write(digits, " ", "R", "; ")),
        format!("[{}]", write(digits, ", ", "array([R])", ", ")),
        format!("[\n{}\n]", write(digits, ",", "[R], # row N", "\n")),
        format!("int g[{height}][{width}] = {{{}}};", write(digits, ", ", "{R}", ", ")),
        format!("new int[][] {{ {} }}", write(digits, ", ", "new int[] { R }", ", ")),
        format!("vec![\n{}\n]", write(digits, ", ", "    vec![R],", "\n")),
        format!("Input: grid = [{}]\nOutput: 11\n[right, down].", write(digits, ",", "[R]", ",\n")),
        format!("rows: {}", write(digits, ",", "[R]", "\n")),
        format!("[{}]", write(digits, ", ", "array([R], dtype=int8)", ", ")),
        format!("grid:\n{}", write(digits, ", ", "  - [R]", "\n")),
        format!("A = [{}];", lines(digits, " ")),
        write(digits, "", "\"R\"", ",\n"),
        lines(digits, ""),
        lines(map, ""),
        lines(map, " "),
        lines(digits, ","),
        lines(digits, "\t"),
        lines(floats, " "),
        lines(["False", "True"], ","),
        lines(["\"0\"", "\"1\""], ","),
        lines(["0,0", "1,0"], ";"),
        format!("sep=;\r\n{}\r\n;;\r\n", write(digits, ";", "R;", "\r\n")),
        format!("```text\n{}\n```\n", lines(digits, "")),
        format!("```\n{}\n```\n", lines(map, "")),
        format!("{height} {width}\n{}", lines(digits, " ")),
        format!("{height}\n{}", lines(digits, "")),
        format!("Warehouse floor two\n{}", lines(digits, "")),
        format!("The warehouse, floor 2\n{}", lines(["False", "True"], ",")),
        format!("{}\n{}", header("c", ","), lines(digits, ",")),
        format!(",{}\n{}", header("", ","), write(digits, ",", "N,R", "\n")),
        format!("  {}\n{}", header("", " "), write(digits, " ", "N R", "\n")),
    ];
    if width > 3 {
        forms.push(format!("{}\n{}", header("", ","), lines(digits, ",")));
    }
    forms
}

/// Fails if `body` is read as a grid that is more than one cell from `grid`.
fn assert_no_misread(body: &[u8], grid: &Grid) {
    let Some(read) = read_grid(body) else { return };
    let shown = String::from_utf8_lossy(body);
    assert_eq!((read.rows(), read.cols()), (grid.rows(), grid.cols()), "{shown}");
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
    let changed = cells.filter(|&(row, col)| read.is_free(row, col) != grid.is_free(row, col));
    assert!(changed.count() <= 1, "{shown}");
}

/// At each offset of `body`, tries a deletion, and `tries` changes and insertions.
fn assert_no_slip_misleads(rng: &mut Rng, body: &[u8], grid: &Grid, tries: usize) {
    for at in 0..=body.len() {
        let (before, after, past) = (&body[..at], &body[at..], body.get(at + 1..).unwrap_or(&[]));
        assert_no_misread(&[before, past].concat(), grid);
        for &byte in rng.choose_multiple(SLIPS, tries) {
            assert_no_misread(&[before, &[byte], past].concat(), grid);
            assert_no_misread(&[before, &[byte], after].concat(), grid);
        }
    }
}

const SLIPS: &[u8] = b"0123.#xe-%,; \t\n\r[]{}()\"'`/:=|\0";

#[test]
fn one_slip_in_any_form_is_refused_or_changes_one_cell() {
    let mut rng = Rng::with_seed(1210);
    // Small grids are the hard ones, since their rows look like sizes and headers.
    let mut grids: Vec<Rows> = vec![
        vec![vec![0, 1, 0], vec![1, 0, 0], vec![0, 0, 0]],
        vec![vec![0, 0, 1], vec![0, 0, 0], vec![1, 1, 0]],
        [vec![vec![1, 1, 0]], vec![vec![0; 3]; 11]].concat(),
    ];
    for (rows, cols) in [(3, 3), (4, 3), (3, 4), (4, 5)] {
        let mut grid: Rows = (0..rows).map(|_| (0..cols).map(|_| rng.u8(..2)).collect()).collect();
        // The snake needs room to start, but the first row is to be random.
        grid[1][1..3].fill(0);
        grids.push(grid);
    }
    for rows in grids {
        let grid = Grid::from_rows(&rows).unwrap();
        for form in forms(&rows) {
            assert_eq!(read_grid(form.as_bytes()).as_ref(), Some(&grid), "{form}");
            assert_no_slip_misleads(&mut rng, form.as_bytes(), &grid, 3);
        }
    }
}

#[test]
fn one_slip_in_a_sample_is_refused_or_changes_one_cell() {
    let mut rng = Rng::with_seed(1210);
    for (_, body) in samples("same") {
        assert_no_slip_misleads(&mut rng, &body, &read_grid(&body).unwrap(), 1);
    }
}

#[test]
fn every_form_is_read_at_widths_around_a_word() {
    let mut rng = Rng::with_seed(4);
    for cols in [15, 16, 17, 63, 64, 65, 129, 4096] {
        let rows = support::grids::scatter(&mut rng, 3, cols, 50);
        let grid = Grid::from_rows(&rows).unwrap();
        for form in forms(&rows) {
            assert_eq!(read_grid(form.as_bytes()).as_ref(), Some(&grid), "{form}");
        }
    }
}

/// The grid of `body`, with the snake wherever there is room for it.
fn read_grid(body: &[u8]) -> Option<Grid> {
    for start in ["1,1", "0,0", "0,1", "1,0"] {
        match decode_with(body, &format!("start={start},horizontal")) {
            Ok(puzzle) => return Some(puzzle.grid().clone()),
            Err(error) if matches!(error.fault, Fault::StartBlocked | Fault::InvalidOption) => {}
            Err(_) => break,
        }
    }
    None
}
