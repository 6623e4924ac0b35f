//! Grids as people send them: what is read, and what is refused with which cause.

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use snakepath::decode::{DecodeError, Decoder, Fault, Limits, Place, Query, Task};
use snakepath::{Algorithm, Cell, Grid, Outcome, Puzzle, solve};

fn decode(body: impl AsRef<[u8]>) -> Result<Puzzle, DecodeError> {
    let query = Query::of_one(Task::Solve, "").unwrap();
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
