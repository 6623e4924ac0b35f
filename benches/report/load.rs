//! Keeps a server busy for a moment, and reads what that cost it.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde::Deserialize;

use crate::bodies::Form;
use crate::client::{Connection, Reply, Request, moves_in};
use crate::families::Family;
use crate::peers::moves;
use crate::process::Service;
use crate::report;
use crate::timing::median;

const LENGTH: Duration = Duration::from_secs(1);
/// From this size on, threads send the bodies and wrk does not.
const LARGE_BODY: usize = 128 << 10;

/// A server to start, and what to post to it.
#[derive(Clone)]
pub struct Load {
    pub start: fn() -> Service,
    pub route: &'static str,
    pub bodies: Vec<String>,
    /// For each body, the `moves` in its reply.
    pub answers: Vec<Vec<i64>>,
}

#[derive(Clone, Copy)]
pub struct Figures {
    /// The server's seconds for one request.
    pub cpu: f64,
    pub per_second: f64,
}

/// The medians of interleaved rounds. Each run has a new server, so that no state of the
/// allocator lasts for all rounds.
pub fn compare(rounds: usize, loads: &[Load]) -> Vec<Figures> {
    let rounds: Vec<Vec<Figures>> =
        (0..rounds).map(|_| loads.iter().map(Load::run).collect()).collect();
    let of_load = |at: usize| Figures {
        cpu: median(rounds.iter().map(|round| round[at].cpu)),
        per_second: median(rounds.iter().map(|round| round[at].per_second)),
    };
    (0..loads.len()).map(of_load).collect()
}

impl Load {
    /// A load on snakepath.
    pub fn new(route: &'static str, bodies: Vec<String>, answers: Vec<Vec<i64>>) -> Self {
        Self { start: || Service::ours(&[]), route, bodies, answers }
    }

    /// Posts grids of scattered walls to `/solve`.
    pub fn solving(side: usize, form: Form) -> Self {
        let grids = Family::Scatter.grids(side);
        let answers = grids.iter().map(|grid| vec![moves(grid)]).collect();
        Self::new("/solve", grids.iter().map(form).collect(), answers)
    }

    /// The same bodies, for a peer's route that always answers 0.
    pub fn without_solving(&self, route: &'static str) -> Self {
        let (bodies, answers) = (self.bodies.clone(), vec![vec![0]; self.bodies.len()]);
        Self { start: Service::peers, route, bodies, answers }
    }

    /// Large bodies get few connections, so that none waits out `--queue-timeout`, and a
    /// slow peer's round does not run far over its time.
    fn connections(&self) -> usize {
        if self.bodies[0].len() >= LARGE_BODY { 4 } else { 16 }
    }

    fn run(&self) -> Figures {
        let server = (self.start)();
        let requests: Vec<Request> =
            self.bodies.iter().map(|body| Request::post(self.route, body)).collect();
        for (at, request) in requests.iter().enumerate() {
            self.check(at, &server.call(request));
        }
        let before = server.cpu_seconds();
        let is_large = self.bodies[0].len() >= LARGE_BODY;
        let (count, seconds) =
            if is_large { self.threads(&server, &requests) } else { self.wrk(&server) };
        Figures { cpu: (server.cpu_seconds() - before) / count, per_second: count / seconds }
    }

    fn check(&self, at: usize, reply: &Reply) {
        assert_eq!(moves_in(&reply.body), self.answers[at], "{}", self.route);
    }

    /// The requests answered, and the seconds taken. wrk would drop those in flight at the
    /// end, whose CPU counts, and with large bodies they are a good share of all.
    fn threads(&self, server: &Service, requests: &[Request]) -> (f64, f64) {
        let start = Instant::now();
        let client = |first: usize| {
            let mut connection = Connection::open(server.address).unwrap();
            let turns = (first..).take_while(|_| start.elapsed() < LENGTH);
            let mut count = 0.0;
            for at in turns.map(|turn| turn % requests.len()) {
                self.check(at, &connection.send(&requests[at]).unwrap());
                count += 1.0;
            }
            count
        };
        let count = thread::scope(|scope| {
            let clients: Vec<_> =
                (0..self.connections()).map(|first| scope.spawn(move || client(first))).collect();
            clients.into_iter().map(|client| client.join().unwrap()).sum()
        });
        (count, start.elapsed().as_secs_f64())
    }

    /// The same for small bodies, where threads could not keep the server busy.
    fn wrk(&self, server: &Service) -> (f64, f64) {
        /// The last line that `post.lua` prints.
        #[derive(Deserialize)]
        struct Summary {
            requests: f64,
            microseconds: f64,
            errors: u64,
        }

        let file = report::directory().join("bodies");
        fs::write(&file, self.bodies.join("\0")).unwrap();
        let output = Command::new("wrk")
            .args([
                "--threads=1",
                "--timeout=10s",
                &format!("--connections={}", self.connections()),
            ])
            .arg(format!("--duration={}s", LENGTH.as_secs()))
            .arg(concat!("--script=", env!("CARGO_MANIFEST_DIR"), "/report/post.lua"))
            .args([&format!("http://{}{}", server.address, self.route), "--"])
            .arg(file)
            .output()
            .expect("wrk is installed");
        let last_line = str::from_utf8(&output.stdout).unwrap().lines().last().unwrap();
        let run: Summary = serde_json::from_str(last_line).unwrap();
        assert_eq!(run.errors, 0, "requests to {} failed", self.route);
        (run.requests, run.microseconds / 1e6)
    }
}
