//! Clients that read large replies as slowly as the server allows, and so hold its memory,
//! while modest requests must still be answered.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use crate::bodies;
use crate::client::{Connection, Request, moves_in};
use crate::crowd::RETRY_PAUSE;
use crate::families::Family;
use crate::peers::moves;
use crate::process::Service;
use crate::report::{Report, Target, mib};
use crate::watch::{Watcher, beside};

/// The bytes a second at which a reader is promised never to be cut off.
const RATE: u32 = 64 << 10;
const READS_A_SECOND: u32 = 4;
/// A reader's allowance must be shorter than the run, or nobody could be cut off in it.
const FLAGS: [&str; 2] = ["--body-timeout", "12s"];
const SECONDS: u64 = 20;

#[derive(PartialEq)]
enum Fate {
    Refused,
    StillReading,
    CutOff,
}

pub fn measure(report: &mut Report) {
    let memory = ["Slow readers", "Admitted", "Peak memory"];
    report.table(&[memory, ["Two-line batch", "2 × 2 picture", "300 × 300 solve"]].concat());
    let grid = bodies::compact(&Family::Open.one(4096));
    let line = bodies::compact(&Family::Open.one(6)) + "\n";
    let batch = line.repeat(62_000_000 / line.len());
    for (clients, name, request) in [
        (64, "of a 4096 × 4096 `/parse`", Request::gzip("/parse", &grid)),
        (8, "of a 62 MB batch", Request::post("/solve/batch?include_path=1", &batch)),
    ] {
        let (server, case) = (Service::ours(&FLAGS), format!("{clients} {name}"));
        let end = Instant::now() + report.lasting(SECONDS);
        let (fates, waits) = beside(&server, &modest_requests(), clients, |_| {
            read_slowly(&server, &request, end).unwrap_or(Fate::CutOff)
        });
        let count = |wanted| fates.iter().filter(|&fate| *fate == wanted).count();
        let admitted = clients - count(Fate::Refused);
        assert!(admitted > 0, "a server that refuses every reader proves nothing");

        let mut row = vec![case.clone(), admitted.to_string(), mib(server.peak_mib())];
        for waits in &waits {
            row.push(waits.cell());
            waits.check(report, &case);
        }
        report.row(&row);
        report.check("Slow readers cut off", Target::Zero, &case, count(Fate::CutOff) as f64);
    }
}

fn modest_requests() -> [Watcher; 3] {
    let (tiny, grid) = ("[[0,0],[0,0]]", Family::Maze.one(300));
    let (body, moves) = (bodies::compact(&grid), moves(&grid));
    [
        Watcher::new(
            "Two-line batches not answered",
            Request::post("/solve/batch", &format!("{tiny}\n{tiny}\n")),
            |reply| assert_eq!(moves_in(&reply.body), [1, 1]),
        ),
        Watcher::new("Pictures not answered", Request::post("/solve?format=svg", tiny), |reply| {
            assert!(reply.body.contains("</svg>"), "{reply:?}");
        }),
        Watcher::new(
            "300 × 300 solves not answered",
            Request::post("/solve", &body),
            move |reply| {
                reply.assert_moves(moves);
            },
        ),
    ]
}

/// Retries a 503, and then reads the reply at [`RATE`]. No reply is over before `end`.
fn read_slowly(server: &Service, request: &Request, end: Instant) -> io::Result<Fate> {
    while Instant::now() < end {
        let mut connection = Connection::open(server.address)?;
        let status = connection.begin(request)?;
        if status == 503 {
            thread::sleep(RETRY_PAUSE);
            continue;
        }
        assert_eq!(status, 200);
        let mut next = Instant::now();
        while next < end {
            connection.bytes((RATE / READS_A_SECOND) as usize)?;
            next += Duration::from_secs(1) / READS_A_SECOND;
            thread::sleep(next.saturating_duration_since(Instant::now()));
        }
        return Ok(Fate::StillReading);
    }
    Ok(Fate::Refused)
}
