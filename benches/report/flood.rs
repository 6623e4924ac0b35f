//! Crowds of large requests, each against a new server.

use std::thread;
use std::time::Duration;

use crate::bodies;
use crate::client::Request;
use crate::crowd::{self, Call};
use crate::families::Family;
use crate::peers::moves;
use crate::process::Service;
use crate::report::{Report, Target, mib, time};

const CLIENTS: usize = 64;

struct Settings {
    flags: &'static [&'static str],
    max_body: usize,
}

const DEFAULTS: Settings = Settings { flags: &[], max_body: 64 << 20 };
const SMALL: Settings =
    Settings { flags: &["--max-body", "16MiB", "--max-inflight", "70MiB"], max_body: 16 << 20 };

/// Each client sends one 4096 × 4096 grid, at the same moment, and does not retry.
pub fn burst(report: &mut Report) {
    report.table(&["Burst", "Answered", "Last reply after", "Peak memory", "Tiny request"]);
    let grid = Family::Maze.one(4096);
    let request = Request::post("/solve", &bodies::compact(&grid));
    let (server, calls) = (Service::ours(&[]), [Call { request, expected: Ok(moves(&grid)) }]);
    let tally = crowd::run(&server, CLIENTS, &calls, Duration::ZERO);

    let (case, answered) = (format!("{CLIENTS} grids"), tally.count(200));
    tally.check(report, &case);
    report.check("Grids of a burst not answered", Target::Zero, &case, (CLIENTS - answered) as f64);
    let peak = mib(server.peak_mib());
    report.row(&[case, answered.to_string(), time(tally.seconds), peak, tally.waits()]);
}

/// Grids from 700 to 3500 a side: plain, chunked, gzip and as a string. Bodies of many
/// sizes leave an allocator with holes that one size would fill again.
fn mix(max_body: usize, is_irregular: bool) -> Vec<Call> {
    let mut calls = Vec::new();
    for side in (700..=3500).step_by(200) {
        let grid = Family::Maze.one(side);
        let (mut json, mut string) = (bodies::compact(&grid), bodies::string(&grid));
        if is_irregular {
            (json, string) = (bodies::irregular(json, "]"), bodies::irregular(string, "\\n"));
        }
        let moves = moves(&grid);
        let call = |encode: fn(&str, &str) -> Request, body: &str| Call {
            request: encode("/solve", body),
            expected: if body.len() > max_body { Err(413) } else { Ok(moves) },
        };
        calls.extend([Request::post, Request::chunked, Request::gzip].map(|way| call(way, &json)));
        calls.push(call(Request::post, &string));
    }
    calls
}

pub fn mixed(report: &mut Report) {
    let memory = ["Bodies", "Settings", "Peak memory", "After 15 s idle"];
    let replies = ["Answers", "503s", "413s", "Tiny request"];
    report.table(&[memory, replies].concat());
    for (settings, is_irregular) in [(DEFAULTS, false), (DEFAULTS, true), (SMALL, true)] {
        mixed_row(report, settings, is_irregular);
    }
}

fn mixed_row(report: &mut Report, Settings { flags, max_body }: Settings, is_irregular: bool) {
    let (calls, server) = (mix(max_body, is_irregular), Service::ours(flags));
    let tally = crowd::run(&server, CLIENTS, &calls, report.lasting(40));
    thread::sleep(report.lasting(15));
    let (peak, idle) = (server.peak_mib(), server.resident_mib());

    let bodies = if is_irregular { "irregular" } else { "regular" };
    let settings =
        if flags.is_empty() { "default".into() } else { format!("`{}`", flags.join(" ")) };
    let case = format!("{bodies}, {settings}");
    let [answers, busy, too_large] = [200, 503, 413].map(|status| tally.count(status).to_string());
    let (name, waits) = (bodies.into(), tally.waits());
    report.row(&[name, settings, mib(peak), mib(idle), answers, busy, too_large, waits]);
    tally.check(report, &case);
    assert!(tally.count(200) > 0, "a server that answers nothing needs no memory");
    if flags.is_empty() {
        report.check("MiB at the peak of the mixed flood", Target::AtMost(480.0), &case, peak);
        report.check("MiB when idle after it", Target::AtMost(200.0), &case, idle);
    }
}
