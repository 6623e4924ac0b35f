//! The Prometheus metrics. Every label value is a constant of this program.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::StatusCode;
use prometheus::core::Collector;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry,
    TextEncoder,
};
use strum::VariantArray;

use super::log::{DroppedLines, UNWRITTEN_LINES};
use crate::admission::{Lane, Memory, Workers};
use crate::api::Verdict;

const DURATION_BUCKETS: [f64; 20] = [
    1e-5, 2.5e-5, 5e-5, 1e-4, 2.5e-4, 5e-4, 1e-3, 2.5e-3, 5e-3, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5,
    1.0, 2.5, 5.0, 10.0, 30.0,
];

pub(crate) struct Metrics {
    registry: Registry,
    requests: IntCounterVec,
    durations: HistogramVec,
    outcomes: Vec<IntCounter>,
    refusals: IntCounterVec,
    cut_replies: IntCounterVec,
    malformed_heads: IntCounter,
    oversized_heads: IntCounter,
    bytes: IntGaugeVec,
    running: IntGaugeVec,
    waiting: IntGaugeVec,
    waiting_for_memory: IntGaugeVec,
    /// The log's count, and the metric that follows it. The lock keeps two scrapes at once
    /// from both adding the same new lines.
    dropped: Mutex<(DroppedLines, IntCounter)>,
    connections: IntGauge,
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
        #[cfg(target_os = "linux")]
        registry
            .register(Box::new(prometheus::process_collector::ProcessCollector::for_self()))
            .expect("the metrics' names are new");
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
        let durations = HistogramOpts::from(durations).buckets(DURATION_BUCKETS.into());
        let outcomes =
            counters("outcomes_total", "Puzzles answered, alone or in a batch.", &["outcome"]);
        let dropped =
            opts("log_lines_dropped_total", "Log lines lost to a slow reader or an error.");
        let bad_heads =
            counters("bad_heads_total", "Requests refused before they had a route.", &["reason"]);
        let connections = opts("connections", "Open connections.");
        Self {
            requests: counters(
                "requests_total",
                "Requests ended; 499 is a hang-up.",
                &["route", "status"],
            ),
            durations: register(&registry, HistogramVec::new(durations, &["route"])),
            outcomes: Verdict::VARIANTS
                .iter()
                .map(|verdict| outcomes.with_label_values::<&str>(&[verdict.into()]))
                .collect(),
            refusals: counters("refusals_total", "Requests answered with a problem.", &["reason"]),
            cut_replies: counters(
                "replies_cut_total",
                "Replies that were not sent to their end.",
                &["route"],
            ),
            malformed_heads: bad_heads.with_label_values(&["malformed"]),
            oversized_heads: bad_heads.with_label_values(&["too_large"]),
            waiting_for_memory: gauges("memory_waiting", "Requests that wait for memory.", "lane"),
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

    pub fn count_request(&self, route: &str, status: StatusCode, duration: Duration) {
        self.requests.with_label_values(&[route, status.as_str()]).inc();
        self.durations.with_label_values(&[route]).observe(duration.as_secs_f64());
    }

    pub fn count_cut_reply(&self, route: &str) {
        self.cut_replies.with_label_values(&[route]).inc();
    }

    /// Counts a request whose head hyper could not parse, and has refused by itself.
    pub fn count_bad_head(&self, is_too_large: bool) {
        if is_too_large { &self.oversized_heads } else { &self.malformed_heads }.inc();
    }

    pub fn count_verdict(&self, verdict: Verdict) {
        self.outcomes[verdict as usize].inc();
    }

    /// The counter of one kind of refusal. `/metrics` lists it from the first call on.
    pub fn refusals(&self, reason: &'static str) -> IntCounter {
        self.refusals.with_label_values(&[reason])
    }

    /// Renders all metrics in Prometheus's text format.
    pub fn render(&self, memory: &Memory, workers: &Workers, connections: usize) -> String {
        for &lane in Lane::VARIANTS {
            for (gauges, value) in [
                (&self.bytes, memory.held(lane)),
                (&self.waiting_for_memory, memory.waiting(lane)),
                (&self.running, workers.running(lane)),
                (&self.waiting, workers.waiting(lane)),
            ] {
                gauges.with_label_values::<&str>(&[lane.into()]).set(value as i64);
            }
        }
        self.connections.set(connections as i64);
        if let Ok((lines, counter)) = self.dropped.lock().as_deref() {
            counter.inc_by(
                lines.dropped_lines() as u64 + UNWRITTEN_LINES.load(Relaxed) - counter.get(),
            );
        }
        TextEncoder::new()
            .encode_to_string(&self.registry.gather())
            .expect("a string takes any text")
    }
}
