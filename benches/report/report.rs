//! Collects the figures as Markdown, and holds them to their targets.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

/// Where the report, the chart and scratch files go.
pub fn directory() -> PathBuf {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("report");
    fs::create_dir_all(&directory).unwrap();
    directory
}

/// Two or three significant digits.
fn figure(value: f64) -> String {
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

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
}

struct Check {
    what: &'static str,
    target: Target,
    cases: Vec<(String, f64)>,
}

#[derive(Default)]
pub struct Report {
    tables: String,
    checks: Vec<Check>,
}

impl Report {
    pub fn table(&mut self, title: &str, head: &[&str]) {
        let (head, rule) = (head.join(" | "), "|---".repeat(head.len()));
        write!(self.tables, "\n## {title}\n\n| {head} |\n{rule}|\n").unwrap();
    }

    pub fn row(&mut self, cells: &[String]) {
        writeln!(self.tables, "| {} |", cells.join(" | ")).unwrap();
    }

    /// Adds one case to the target named `what`.
    pub fn check(&mut self, what: &'static str, target: Target, case: &str, value: f64) {
        let case = (case.to_owned(), value);
        match self.checks.iter_mut().find(|check| check.what == what) {
            Some(check) => check.cases.push(case),
            None => self.checks.push(Check { what, target, cases: vec![case] }),
        }
    }

    /// Prints the targets and then the tables, and saves the same.
    pub fn finish(self) {
        let mut summary = Self::default();
        summary.table("Targets", &["Figure", "Target", "Measured", "Verdict"]);
        for check in &self.checks {
            summary.row(&check.cells());
        }
        let (text, file) = (summary.tables + &self.tables, directory().join("report.md"));
        fs::write(&file, &text).unwrap();
        println!("{text}\nSaved as {}", file.display());
    }
}

impl Check {
    fn cells(&self) -> [String; 4] {
        let (target, allowed) = match self.target {
            Target::AtLeast(least) => (format!("{least} or more"), least..=f64::INFINITY),
            Target::AtMost(most) => (format!("{most} at most"), f64::NEG_INFINITY..=most),
        };
        let mut values: Vec<f64> = self.cases.iter().map(|&(_, value)| value).collect();
        values.sort_by(f64::total_cmp);
        let mut range = vec![figure(values[0]), figure(values[values.len() - 1])];
        range.dedup();
        let missed = self.cases.iter().filter(|(_, value)| !allowed.contains(value));
        let missed: Vec<String> =
            missed.map(|(case, value)| format!("{case} ({})", figure(*value))).collect();
        let verdict = if missed.is_empty() {
            "met".into()
        } else {
            format!("**missed**: {}", missed.join(", "))
        };
        [self.what.into(), target, range.join(" to "), verdict]
    }
}
