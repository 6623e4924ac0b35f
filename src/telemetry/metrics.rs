//! The Prometheus metrics. Every label value is a constant of this program.

use std::sync::Mutex;
use std::time::Duration;

use axum::http::StatusCode;
use prometheus::core::Collector;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    TextEncoder,
};

use super::DroppedLines;
use crate::admission::{Admission, Lane};

const SECONDS: [f64; 20] = [
    1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5,
    1.0, 2.5, 5.0, 10.0, 30.0,
];

/// What became of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Solved,
    NoPath,
    GoalBlocked,
    PathOptimal,
    PathLonger,
    PathInvalid,
    BadLine,
}

/// In the order of [`Verdict`].
const VERDICTS: [&str; 7] = [
    "solved",
    "no_path",
    "goal_blocked",
    "path_optimal",
    "path_longer",
    "path_invalid",
    "bad_line",
];

pub(crate) struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    durations: HistogramVec,
    outcomes: [IntCounter; VERDICTS.len()],
    refusals: IntCounterVec,
    bytes: IntGaugeVec,
    running: IntGaugeVec,
    waiting: IntGaugeVec,
    /// Locked, because two scrapes at once would both add the same new lines.
    dropped: Mutex<(DroppedLines, IntCounter)>,
    pub connections: IntGauge,
}

fn register<M: Collector + Clone + 'static>(
    registry: &Registry,
    metric: prometheus::Result<M>,
) -> M {
    let metric = metric.expect("the metric is well formed");
    registry.register(Box::new(metric.clone())).expect("the metric's name is new");
    metric
}

impl Metrics {
    pub fn new(dropped_lines: DroppedLines) -> Self {
        let registry = Registry::new();
        let opts = |name: &str, help: &str| Opts::new(name, help).namespace("snakepath");
        let counters = |name: &str, help: &str, labels: &[&str]| {
            register(&registry, IntCounterVec::new(opts(name, help), labels))
        };
        let gauges = |name: &str, help: &str, label: &str| {
            register(&registry, IntGaugeVec::new(opts(name, help), &[label]))
        };

        let build = gauges("build_info", "Always 1; the label holds the version.", "version");
        build.with_label_values(&[env!("CARGO_PKG_VERSION")]).set(1);
        let durations =
            opts("request_duration_seconds", "Time from a request's head to its reply's.");
        let durations = HistogramOpts::from(durations).buckets(SECONDS.into());
        let outcomes =
            counters("outcomes_total", "Puzzles answered, alone or in a batch.", &["outcome"]);
        let dropped = opts("log_lines_dropped_total", "Log lines lost to a slow reader.");
        let connections = opts("connections", "Open connections.");
        Self {
            requests: counters(
                "requests_total",
                "Requests ended; 499 is a hang-up.",
                &["route", "status"],
            ),
            durations: register(&registry, HistogramVec::new(durations, &["route"])),
            outcomes: VERDICTS.map(|name| outcomes.with_label_values(&[name])),
            refusals: counters("refusals_total", "Requests answered with a problem.", &["reason"]),
            bytes: gauges("inflight_bytes", "Memory charged against --max-inflight.", "lane"),
            running: gauges("jobs_running", "Jobs that hold a worker.", "lane"),
            waiting: gauges("jobs_waiting", "Jobs that wait for a worker.", "lane"),
            dropped: Mutex::new((
                dropped_lines,
                register(&registry, IntCounter::with_opts(dropped)),
            )),
            connections: register(&registry, IntGauge::with_opts(connections)),
            registry,
        }
    }

    pub fn count_request(&self, route: &'static str, status: StatusCode, taken: Duration) {
        self.requests.with_label_values(&[route, status.as_str()]).inc();
        self.durations.with_label_values(&[route]).observe(taken.as_secs_f64());
    }

    pub fn count_verdict(&self, verdict: Verdict) {
        self.outcomes[verdict as usize].inc();
    }

    /// The counter of one kind of refusal. It is listed from the first call on.
    pub fn refusals(&self, reason: &'static str) -> IntCounter {
        self.refusals.with_label_values(&[reason])
    }

    /// Everything, in Prometheus's text format.
    pub fn render(&self, admission: &Admission) -> String {
        for (lane, label) in [(Lane::Small, ["small"]), (Lane::Large, ["large"])] {
            let load = admission.load(lane);
            self.bytes.with_label_values(&label).set(load.bytes as i64);
            self.running.with_label_values(&label).set(load.running as i64);
            self.waiting.with_label_values(&label).set(load.waiting as i64);
        }
        if let Ok((lines, counter)) = self.dropped.lock().as_deref() {
            counter.inc_by(lines.dropped_lines() as u64 - counter.get());
        }
        TextEncoder::new()
            .encode_to_string(&self.registry.gather())
            .expect("a string takes any text")
    }
}
