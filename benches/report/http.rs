//! The CPU that whole servers take for a request.

use crate::bodies;
use crate::load::{Load, compare};
use crate::process::Service;
use crate::report::{Report, Target, figure, time, time_over};

const ROUNDS: usize = 5;

pub fn servers(report: &mut Report) {
    let head = ["Side", "snakepath", "Requests a second", "With the access log"];
    report.table(&[&head[..], &["Bare route", "Pooled", "Textbook"]].concat());
    for (side, most) in [(6, 1.6), (100, 1.6), (1000, 0.9), (4096, 0.6)] {
        let ours = Load::solving(side, bodies::compact);
        let loads = [
            ours.clone(),
            Load { start: Service::ours_with_access_log, ..ours.clone() },
            ours.without_solving("/bare"),
            ours.without_solving("/pooled"),
            Load { start: Service::peers, route: "/textbook", ..ours },
        ];
        let runs = compare(report.rounds(ROUNDS), &loads);
        let (ours, bare) = (runs[0], runs[2]);
        let mut row = vec![side.to_string(), time(ours.cpu), figure(ours.per_second)];
        row.extend(runs[1..].iter().map(|other| time_over(other.cpu, ours.cpu)));
        report.row(&row);
        let (what, case) = ("Server CPU over the bare route", format!("{side} a side"));
        report.check(what, Target::AtMost(most), &case, ours.cpu / bare.cpu);
    }
}
