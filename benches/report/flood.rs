//! 64 clients post the largest grids at once, again and again, to a server with
//! the default settings. Ordinary requests and probes go on beside them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::decoding::{body, digit_rows};
use crate::families::Family;
use crate::process::{Service, build};
use crate::report::{Report, Target, time};

const CLIENTS: usize = 64;
const LENGTH: Duration = Duration::from_secs(10);
const SOLVE: &str = "POST /solve?include_path=1";

/// Calls every 10 ms until the end. Each call must get the reply of a quiet server.
fn latencies(
    server: &Service,
    request: &str,
    body: &str,
    expected: &(u16, String),
    end: Instant,
) -> String {
    let mut seconds = Vec::new();
    while Instant::now() < end {
        let start = Instant::now();
        assert_eq!(&server.call(request, body), expected);
        seconds.push(start.elapsed().as_secs_f64());
        thread::sleep(Duration::from_millis(10));
    }
    seconds.sort_by(f64::total_cmp);
    format!("{} / {}", time(seconds[seconds.len() / 2]), time(seconds[seconds.len() * 99 / 100]))
}

pub fn measure(report: &mut Report) {
    let binary = build(false);
    let head = [
        "Flood of",
        "Peak memory",
        "Answers",
        "503s",
        "100 × 100: median / p99",
        "`/healthz`: median / p99",
    ];
    report.table("Under a flood", &head);
    let (maze, comb) = (&Family::Maze.grids(4096)[0], &Family::Comb.grids(4096)[0]);
    let ordinary = body(&Family::Maze.grids(100)[0], ",");
    let floods = [
        ("mazes, `0,1`", body(maze, ",")),
        ("mazes, `0, 1`", body(maze, ", ")),
        ("combs, digits", digit_rows(comb)),
    ];
    for (name, large) in floods {
        let server = Service::ours(&binary, "warn");
        let (answer, small_answer) = (server.call(SOLVE, &large), server.call(SOLVE, &ordinary));
        let healthy = server.call("GET /healthz", "");
        assert_eq!([answer.0, small_answer.0, healthy.0], [200; 3]);

        let (answers, refusals, end) =
            (AtomicUsize::new(0), AtomicUsize::new(0), Instant::now() + LENGTH);
        let client = || {
            while Instant::now() < end {
                let reply = server.call(SOLVE, &large);
                assert!(reply == answer || reply.0 == 503, "a reply of {}", reply.0);
                if reply.0 == 200 { &answers } else { &refusals }.fetch_add(1, Relaxed);
            }
        };
        let (small, probe) = thread::scope(|scope| {
            (0..CLIENTS).for_each(|_| drop(scope.spawn(client)));
            let probe = scope.spawn(|| latencies(&server, "GET /healthz", "", &healthy, end));
            (latencies(&server, SOLVE, &ordinary, &small_answer, end), probe.join().unwrap())
        });

        let (peak, answers) = (server.peak_bytes() / f64::from(1 << 20), answers.into_inner());
        assert!(answers > 0, "no large request was answered");
        report.row(&[
            name.into(),
            format!("{peak:.0} MiB"),
            answers.to_string(),
            refusals.into_inner().to_string(),
            small,
            probe,
        ]);
        report.check("Peak MiB under a flood", Target::AtMost(768.0), name, peak);
    }
}
