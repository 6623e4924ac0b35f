//! Measures snakepath beside its peers, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench -p snakepath-benches` runs it all, and names of [`PARTS`] after
//! `--` pick some. Run as a test, it times nothing and checks that the peers agree.

mod agreement;
mod chart;
mod decoding;
mod families;
mod flood;
#[allow(dead_code)]
#[path = "../../tests/support/grids.rs"]
mod grids;
mod http;
mod memory;
mod peers;
mod process;
mod report;
mod solving;
mod timing;

use report::Report;

type Part = (&'static str, fn(&mut Report));

const PARTS: [Part; 5] = [
    ("solving", solving::measure),
    ("decoding", decoding::measure),
    ("http", http::measure),
    ("memory", memory::measure),
    ("flood", flood::measure),
];

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| args.iter().any(|arg| arg == word);
    if has("serve") {
        return peers::services::serve();
    }
    agreement::check();
    if has("--bench") {
        let none_picked = !PARTS.iter().any(|(name, _)| has(name));
        let mut report = Report::default();
        for (_, measure) in PARTS.iter().filter(|(name, _)| none_picked || has(name)) {
            measure(&mut report);
        }
        report.finish();
    }
}
