//! From the bytes of a request to a grid.

use snakepath::decode::{Decoder, Limits, Query, Request, Task};

use crate::families::Family;
use crate::grids::{self, Rows};
use crate::peers::services;
use crate::report::{Report, Target, ratio, time};
use crate::timing::{contender, race};

pub const SPACINGS: [(&str, &str); 2] = [("compact", ","), ("spaced", ", ")];

pub fn body(grid: &Rows, comma: &str) -> String {
    format!("{{\"grid\":{}}}", grids::to_json(grid, comma))
}

pub fn digit_rows(grid: &Rows) -> String {
    grid.iter().map(|row| grids::join(row, "") + "\n").collect()
}

pub fn ours(body: &str) -> Request {
    let query = Query::of_one(Task::Solve, "").unwrap();
    Decoder { query, limits: Limits { max_side: 4096, max_body: 64 << 20 } }
        .decode(body.as_bytes())
        .unwrap()
}

pub fn measure(report: &mut Report) {
    report.table(
        "Decoding",
        &["Side", "Form", "snakepath", "serde_json", "One `memchr` over the body"],
    );
    for side in [6, 100, 1000, 4096] {
        let grids = Family::Scatter.grids(side);
        let targets =
            [("serde_json over decoder: `0,1`", 70.0), ("serde_json over decoder: `0, 1`", 50.0)];
        for ((spacing, comma), (what, target)) in SPACINGS.into_iter().zip(targets) {
            let bodies: Vec<String> = grids.iter().map(|grid| body(grid, comma)).collect();
            let serde = |body: &String| {
                serde_json::from_slice::<services::Request>(body.as_bytes()).unwrap()
            };
            let contenders = vec![
                contender("snakepath", &bodies, |body| ours(body)),
                contender("serde", &bodies, serde),
                contender("memchr", &bodies, |body| memchr::memchr(0, body.as_bytes())),
            ];
            let times = race(&format!("{spacing}-{side}"), contenders);
            let serde = format!("{} ({})", time(times[1]), ratio(times[1] / times[0]));
            report.row(&[
                side.to_string(),
                format!("`0{comma}1`"),
                time(times[0]),
                serde,
                time(times[2]),
            ]);
            if side >= 100 {
                report.check(what, Target::AtLeast(target), &side.to_string(), times[1] / times[0]);
            }
        }
        let bodies: Vec<String> = grids.iter().map(digit_rows).collect();
        let contenders = vec![contender("snakepath", &bodies, |body| ours(body))];
        let times = race(&format!("digits-{side}"), contenders);
        report.row(&[side.to_string(), "digits".into(), time(times[0]), "–".into(), "–".into()]);
    }
}
