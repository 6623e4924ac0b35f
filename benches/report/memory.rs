//! The peak memory of one largest request with its path, on a new server.

use crate::decoding::{body, digit_rows};
use crate::families::Family;
use crate::process::{Service, build};
use crate::report::{Report, Target};

const SIDE: usize = 4096;

pub fn measure(report: &mut Report) {
    let binary = build(false);
    report.table(
        "Peak memory, in bytes a cell",
        &["Grid", "JSON, of which the body is 2", "Rows of digits, of which the body is 1"],
    );
    for family in Family::ALL {
        let grid = family.grids(SIDE).swap_remove(0);
        let mut row = vec![family.name().to_owned()];
        for (form, body) in [("JSON", body(&grid, ",")), ("digits", digit_rows(&grid))] {
            let server = Service::ours(&binary, "warn");
            assert_eq!(server.call("POST /solve?include_path=1", "[[0,0],[0,0]]").0, 200);
            let idle = server.peak_bytes();
            assert_eq!(server.call("POST /solve?include_path=1", &body).0, 200);
            let per_cell = |bytes: f64| bytes / (SIDE * SIDE) as f64;
            let peak = per_cell(server.peak_bytes() - idle);
            row.push(format!("{peak:.2}"));
            // The body is freed before the search, so taking it off could hide the search.
            // Rows of digits are therefore held to the target with their body counted.
            let beyond = if form == "JSON" { peak - per_cell(body.len() as f64) } else { peak };
            let case = format!("{} as {form}", family.name());
            report.check(
                "Bytes a cell beyond the body, 4096 a side",
                Target::AtMost(2.0),
                &case,
                beyond,
            );
        }
        report.row(&row);
    }
}
