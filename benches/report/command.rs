//! The throughput of `snakepath solve --batch` on a file of JSON Lines.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::bodies;
use crate::client::moves_in;
use crate::families::Family;
use crate::peers::moves;
use crate::process::{BINARY, EARLIER};
use crate::report::{self, Report, Target, figure, time};
use crate::timing::{Contender, race};

const ROUNDS: usize = 15;

pub fn batch(report: &mut Report) {
    report.table(&["Side", "Lines", "Time", "Lines a second", "MB a second"]);
    let file = report::directory().join("batch.jsonl");
    for (side, count) in [(6, 200_000), (100, 3000), (1000, 30)] {
        let grids = Family::Scatter.grids(side);
        let cases: Vec<_> =
            grids.iter().map(|it| (bodies::compact(it) + "\n", moves(it))).collect();
        let (text, answers): (String, Vec<i64>) =
            cases.iter().map(|(line, moves)| (line.as_str(), moves)).cycle().take(count).unzip();
        fs::write(&file, &text).unwrap();

        let binaries = [&*BINARY].into_iter().chain(&*EARLIER);
        let contenders = binaries.map(|binary| contender(binary, &file, &answers)).collect();
        let seconds = race(report.rounds(ROUNDS), contenders);
        let mut row = vec![side.to_string(), count.to_string(), time(seconds[0])];
        row.extend([count as f64, text.len() as f64 / 1e6].map(|sum| figure(sum / seconds[0])));
        report.row(&row);
        if let [now, earlier] = seconds[..] {
            let case = format!("{side} a side, {} over {}", time(now), time(earlier));
            let what = "Time of `--batch` over the earlier binary";
            report.check(what, Target::AtMost(1.0), &case, now / earlier);
        }
    }
}

/// Runs the command once in each turn, and checks its answers off the clock.
fn contender<'a>(binary: &'a Path, file: &'a Path, answers: &'a [i64]) -> Contender<'a> {
    Box::new(move || {
        let start = Instant::now();
        let output = Command::new(binary).env_clear().args(["solve", "--batch"]).arg(file).output();
        let seconds = start.elapsed().as_secs_f64();
        let replies = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(moves_in(&replies) == answers, "{} gave wrong answers", binary.display());
        seconds
    })
}
