//! Many clients at once, with a tiny request and a probe sent again and again beside them.

use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::client::{Reply, Request};
use crate::process::Service;
use crate::report::{Report, Target};
use crate::watch::{Waits, Watcher, beside};

pub const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// A request, and the one reply to it that is right, unless the server is overloaded.
pub struct Call {
    pub request: Request,
    /// The `moves` of a 200, or the status of a refusal.
    pub expected: Result<i64, u16>,
}

impl Call {
    fn check(&self, reply: &Reply) {
        match self.expected {
            Ok(moves) => reply.assert_moves(moves),
            Err(status) => assert_eq!(reply.status, status, "{reply:?}"),
        }
    }
}

/// What a crowd got.
pub struct Tally {
    /// One for each call: its status, or `None` if the connection ended without a reply.
    statuses: Vec<Option<u16>>,
    /// Until the last reply.
    pub seconds: f64,
    /// Those of the tiny request, and of the probe.
    waits: Vec<Waits>,
}

impl Tally {
    pub fn count(&self, status: u16) -> usize {
        self.statuses.iter().filter(|&&got| got == Some(status)).count()
    }

    /// How long the tiny request waited.
    pub fn waits(&self) -> String {
        self.waits[0].cell()
    }

    /// Holds the crowd to what must be true under any load.
    pub fn check(&self, report: &mut Report, case: &str) {
        let lost = self.statuses.iter().filter(|status| matches!(status, None | Some(408))).count();
        report.check("Calls that timed out or got no reply", Target::Zero, case, lost as f64);
        self.waits.iter().for_each(|waits| waits.check(report, case));
    }
}

/// Each client sends calls picked at random, one after another, and retries after a 503 or a
/// timeout. It makes one call at least, and begins none after `length`. A wrong reply panics.
pub fn run(server: &Service, clients: usize, calls: &[Call], length: Duration) -> Tally {
    let (start, together) = (Instant::now(), Barrier::new(clients));
    let client = |seed: usize| {
        let (mut rng, mut statuses) = (Rng::with_seed(seed as u64), Vec::new());
        let mut call = rng.choice(calls).unwrap();
        together.wait();
        while statuses.is_empty() || start.elapsed() < length {
            let reply = server.try_call(&call.request).ok();
            statuses.push(reply.as_ref().map(|reply| reply.status));
            match reply.filter(|reply| !matches!(reply.status, 408 | 503)) {
                Some(reply) => {
                    call.check(&reply);
                    call = rng.choice(calls).unwrap();
                }
                None => thread::sleep(RETRY_PAUSE),
            }
        }
        statuses
    };

    let tiny = Request::post("/solve", "[[0,0],[0,0]]");
    let watchers = [
        Watcher::new("Tiny requests not answered", tiny, |reply| reply.assert_moves(1)),
        Watcher::new("Probes not answered", Request::get("/healthz"), |_| ()),
    ];
    let (statuses, waits) = beside(server, &watchers, clients, client);
    Tally { statuses: statuses.concat(), seconds: start.elapsed().as_secs_f64(), waits }
}
