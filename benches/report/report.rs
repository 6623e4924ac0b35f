//! Prints the figures as Markdown, a row at a time, and at the end holds them to their targets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

/// Where scratch files go.
pub fn directory() -> PathBuf {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("report");
    fs::create_dir_all(&directory).unwrap();
    directory
}

/// Two or three significant digits.
pub fn figure(value: f64) -> String {
    let decimals = usize::from(value < 20.0) + usize::from(value < 2.0);
    format!("{value:.decimals$}")
}

pub fn ratio(value: f64) -> String {
    figure(value) + "×"
}

pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}

/// A time, and in brackets its ratio to `base`.
pub fn time_over(seconds: f64, base: f64) -> String {
    format!("{} ({})", time(seconds), ratio(seconds / base))
}

pub fn mib(value: f64) -> String {
    format!("{value:.0} MiB")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// A count of faults, such as lost calls. Any at all fails the run.
    Zero,
}

struct Check {
    what: &'static str,
    target: Target,
    cases: Vec<(String, f64)>,
}

#[derive(Default)]
pub struct Report {
    is_quick: bool,
    /// The lines of each table, of which the first is its header.
    tables: Vec<Vec<String>>,
    pub chart: Option<String>,
    checks: Vec<Check>,
}

impl Report {
    pub fn new(is_quick: bool) -> Self {
        if is_quick {
            println!("A quick trial: these figures are not to be quoted.");
        }
        if cfg!(debug_assertions) {
            println!("A debug build: the library and the peers are slower than they should be.");
        }
        Self { is_quick, ..Self::default() }
    }

    /// How often to repeat a measurement that has `rounds` in a full run.
    pub fn rounds(&self, rounds: usize) -> usize {
        if self.is_quick { 1 } else { rounds }
    }

    /// How long to keep up a load that lasts `seconds` in a full run.
    pub fn lasting(&self, seconds: u64) -> Duration {
        Duration::from_secs(seconds) / if self.is_quick { 8 } else { 1 }
    }

    pub fn table(&mut self, head: &[&str]) {
        println!();
        self.tables.push(Vec::new());
        self.line(format!("| {} |", head.join(" | ")));
        self.line("|---".repeat(head.len()) + "|");
    }

    pub fn row(&mut self, cells: &[String]) {
        self.line(format!("| {} |", cells.join(" | ")));
    }

    fn line(&mut self, line: String) {
        println!("{line}");
        self.tables.last_mut().unwrap().push(line);
    }

    /// Replaces the chart, and each table of `docs/performance.md` that has the same header.
    pub fn write_docs(&self) {
        let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
        let page = fs::read_to_string(docs.join("performance.md")).unwrap();
        let mut blocks: Vec<String> = page.trim_end().split("\n\n").map(String::from).collect();
        for table in &self.tables {
            match blocks.iter_mut().find(|block| block.lines().next() == Some(&table[0])) {
                Some(block) => *block = table.join("\n"),
                None => eprintln!("docs/performance.md has no table {}", table[0]),
            }
        }
        fs::write(docs.join("performance.md"), blocks.join("\n\n") + "\n").unwrap();
        if let Some(chart) = &self.chart {
            fs::write(docs.join("performance.svg"), chart).unwrap();
        }
    }

    /// Adds one case to a target.
    pub fn check(&mut self, what: &'static str, target: Target, case: &str, value: f64) {
        let case = (case.to_owned(), value);
        match self.checks.iter_mut().find(|check| (check.what, check.target) == (what, target)) {
            Some(check) => check.cases.push(case),
            None => self.checks.push(Check { what, target, cases: vec![case] }),
        }
    }

    /// Prints the targets, and fails if there was any fault.
    pub fn finish(self) -> ExitCode {
        println!("\nTargets:");
        self.checks.iter().for_each(Check::print);
        let counts = self.checks.iter().filter(|check| check.target == Target::Zero);
        let has_faults = counts.flat_map(|check| &check.cases).any(|&(_, count)| count > 0.0);
        if has_faults { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

impl Check {
    fn print(&self) {
        let (target, allowed) = match self.target {
            Target::AtLeast(least) => (format!("{least} or more"), least..=f64::INFINITY),
            Target::AtMost(most) => (format!("{most} at most"), f64::NEG_INFINITY..=most),
            Target::Zero => ("none".into(), 0.0..=0.0),
        };
        println!("{} ({target})", self.what);
        for (case, value) in &self.cases {
            let verdict = if allowed.contains(value) { "met" } else { "MISSED" };
            println!("  {verdict:6} {case}: {}", figure(*value));
        }
    }
}
