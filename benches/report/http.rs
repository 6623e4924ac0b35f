//! Whole servers under wrk.

use std::fs;
use std::process::Command;

use serde::Deserialize;

use crate::decoding::body;
use crate::families::Family;
use crate::process::{Service, build};
use crate::report::{self, Report, Target, ratio, time};
use crate::timing::median;

const ROUNDS: usize = 5;
const BATCH_LINES: usize = 1000;

/// The last line that `post.lua` prints.
#[derive(Deserialize)]
struct Summary {
    requests: f64,
    microseconds: f64,
    p99: f64,
    errors: u64,
}

#[derive(Clone, Copy)]
struct Figures {
    cpu: f64,
    per_second: f64,
    p99: f64,
}

/// A server to start, and what to post to it.
struct Load<'a> {
    name: &'a str,
    start: &'a dyn Fn() -> Service,
    route: &'a str,
    bodies: &'a [String],
    /// The `moves` in the replies to `bodies`.
    answers: Vec<i64>,
    seconds: u32,
}

fn moves(service: &Service, route: &str, bodies: &[String]) -> Vec<i64> {
    let replies: String =
        bodies.iter().map(|body| service.call(&format!("POST {route}"), body).1).collect();
    let replies = serde_json::Deserializer::from_str(&replies).into_iter::<serde_json::Value>();
    replies.map(|reply| reply.unwrap()["moves"].as_i64().unwrap()).collect()
}

/// Each run has a new server, so that no state of the allocator lasts for all rounds.
fn wrk(&Load { start, route, bodies, ref answers, seconds, .. }: &Load<'_>) -> Figures {
    let service = start();
    assert_eq!(&moves(&service, route, bodies), answers);
    let file = report::directory().join("bodies");
    fs::write(&file, bodies.join("\0")).unwrap();
    let before = service.cpu_seconds();
    let output = Command::new("wrk")
        .args([
            "--threads=1",
            "--connections=16",
            &format!("--duration={seconds}s"),
            "--timeout=10s",
            "--script",
        ])
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/report/post.lua"))
        .args([&format!("http://{}{route}", service.address), "--"])
        .arg(file)
        .output()
        .expect("wrk is installed");
    let cpu = service.cpu_seconds() - before;
    let run: Summary =
        serde_json::from_str(str::from_utf8(&output.stdout).unwrap().lines().last().unwrap())
            .unwrap();
    assert_eq!(run.errors, 0, "requests to {route} failed");
    Figures {
        cpu: cpu / run.requests,
        per_second: run.requests / run.microseconds * 1e6,
        p99: run.p99 / 1e6,
    }
}

fn medians(loads: &[Load<'_>]) -> Vec<Figures> {
    let rounds: Vec<Vec<Figures>> = (0..ROUNDS).map(|_| loads.iter().map(wrk).collect()).collect();
    let of_load = |at: usize| {
        let of =
            |figure: fn(&Figures) -> f64| median(rounds.iter().map(|round| figure(&round[at])));
        Figures {
            cpu: of(|run| run.cpu),
            per_second: of(|run| run.per_second),
            p99: of(|run| run.p99),
        }
    };
    (0..loads.len()).map(of_load).collect()
}

pub fn measure(report: &mut Report) {
    let (binary, static_binary) = (build(false), build(true));
    let (quiet, logging) = (|| Service::ours(&binary, "warn"), || Service::ours(&binary, "info"));
    let as_in_image = || Service::ours(&static_binary, "warn");
    report.table(
        "Over HTTP",
        &["Side", "Server", "CPU a request", "Over the limit", "Requests a second", "p99"],
    );
    for side in [6, 100, 1000] {
        let bodies: Vec<String> =
            Family::Scatter.grids(side).iter().map(|grid| body(grid, ",")).collect();
        let answers = moves(&Service::peers(), "/textbook", &bodies);
        let load = |name, start, route| Load {
            name,
            start,
            route,
            bodies: &bodies,
            answers: answers.clone(),
            seconds: 2,
        };
        let mut loads = vec![
            Load {
                answers: vec![0; bodies.len()],
                ..load("limit", &Service::peers as &dyn Fn() -> Service, "/limit")
            },
            load("snakepath", &quiet, "/solve"),
            load("snakepath, static", &as_in_image, "/solve"),
            load("snakepath, access log on", &logging, "/solve"),
            // Requests in flight at the end cost CPU and are not counted, so they must be few.
            Load {
                seconds: if side == 1000 { 10 } else { 2 },
                ..load("textbook", &Service::peers, "/textbook")
            },
        ];
        let batch = (side == 6).then(|| {
            bodies.iter().cycle().take(BATCH_LINES).flat_map(|body| [body, "\n"]).collect()
        });
        loads.extend(batch.is_some().then(|| Load {
            bodies: batch.as_slice(),
            answers: answers.iter().copied().cycle().take(BATCH_LINES).collect(),
            ..load("snakepath, batches of 1000", &quiet, "/solve/batch")
        }));

        let figures = medians(&loads);
        for (Load { name, .. }, run) in loads.iter().zip(&figures) {
            let (over, per_second) =
                (ratio(run.cpu / figures[0].cpu), format!("{:.0}", run.per_second));
            report.row(&[
                side.to_string(),
                (*name).into(),
                time(run.cpu),
                over,
                per_second,
                time(run.p99),
            ]);
        }
        let (case, ours) = (side.to_string(), figures[1]);
        report.check(
            "Server CPU, ours over the limit",
            Target::AtMost(1.5),
            &case,
            ours.cpu / figures[0].cpu,
        );
        let (what, target, value) = match side {
            6 => (
                "Grids a second, batch over single",
                20.0,
                figures[5].per_second * BATCH_LINES as f64 / ours.per_second,
            ),
            100 => ("Server CPU, textbook over ours, 100 a side", 7.0, figures[4].cpu / ours.cpu),
            _ => ("Server CPU, textbook over ours, 1000 a side", 20.0, figures[4].cpu / ours.cpu),
        };
        report.check(what, Target::AtLeast(target), &case, value);
    }
}
