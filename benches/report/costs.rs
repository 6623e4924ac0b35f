//! What each way of sending the same grids costs the server.

use crate::bodies;
use crate::families::Family;
use crate::load::{Load, compare};
use crate::peers::moves;
use crate::process::{EARLIER, Service};
use crate::report::{Report, Target, time, time_over};

/// These ratios are near 1, and one binary's CPU time varies by a quarter between rounds.
const ROUNDS: usize = 9;

pub fn forms(report: &mut Report) {
    report.table(&["Form", "Size", "CPU a request", "`serde_json` alone"]);
    let forms: [(&str, bodies::Form, Option<&str>); 7] = [
        ("compact JSON", bodies::compact, None),
        ("rows of digits", bodies::digits, None),
        ("CSV", bodies::csv, None),
        ("indented JSON", bodies::indented, None),
        ("CSV with a pandas index", bodies::pandas, None),
        ("JSON with one stray space", bodies::stray_space, Some("/serde/numbers")),
        ("JSON with `true` and `false`", bodies::booleans, Some("/serde/booleans")),
    ];
    let mut loads = Vec::new();
    for (_, form, peer) in forms {
        let ours = Load::solving(1000, form);
        loads.push(ours.clone());
        loads.extend(peer.map(|route| ours.without_solving(route)));
    }
    let mut runs = loads.iter().zip(compare(report.rounds(ROUNDS), &loads));
    for (name, _, peer) in forms {
        let (load, ours) = runs.next().unwrap();
        let size = format!("{:.1} MB", load.bodies[0].len() as f64 / 1e6);
        let mut row = [name.into(), size, time(ours.cpu), "–".into()];
        if peer.is_some() {
            let (_, serde) = runs.next().unwrap();
            row[3] = time_over(serde.cpu, ours.cpu);
            report.check("CPU over serde_json", Target::AtMost(1.6), name, ours.cpu / serde.cpu);
        }
        report.row(&row);
    }
}

pub fn batches(report: &mut Report) {
    report.table(&["Side", "Grids a batch", "One by one", "JSON Lines", "A JSON array"]);
    for (side, count) in [(6, 1000), (100, 64), (1000, 4)] {
        let grids: Vec<_> = Family::Scatter.grids(side).into_iter().cycle().take(count).collect();
        let requests: Vec<String> = grids.iter().map(bodies::compact).collect();
        let answers: Vec<i64> = grids.iter().map(moves).collect();
        let batch = |body| Load::new("/solve/batch", vec![body], vec![answers.clone()]);
        let loads = [
            Load::solving(side, bodies::compact),
            batch(requests.join("\n")),
            batch(format!("[{}]", requests.join(","))),
        ];
        let runs = compare(report.rounds(ROUNDS), &loads);
        let [single, lines, array] =
            [runs[0].cpu, runs[1].cpu / count as f64, runs[2].cpu / count as f64];
        let mut row = vec![side.to_string(), count.to_string(), time(single)];
        row.extend([lines, array].map(|cpu| time_over(cpu, single)));
        report.row(&row);
        if side >= 100 {
            let (what, case) = ("CPU of an array over JSON Lines", format!("{side} a side"));
            report.check(what, Target::AtMost(2.0), &case, array / lines);
        }
    }
}

/// Compares with the binary that `SNAKEPATH_EARLIER` names, if any. It makes no table, since
/// the docs describe one version. The targets are those over 0.2.0.
pub fn against_earlier(report: &mut Report) {
    if EARLIER.is_none() {
        return;
    }
    for (name, load, rounds, most) in [
        ("CSV with a pandas index", Load::solving(1000, bodies::pandas), ROUNDS, 0.33),
        ("a 6 × 6 request", Load::solving(6, bodies::compact), 3 * ROUNDS, 0.9),
    ] {
        let loads = [load.clone(), Load { start: Service::earlier, ..load }];
        let [now, earlier] = compare(report.rounds(rounds), &loads)[..] else { unreachable!() };
        let case = format!("{name}, {} over {}", time(now.cpu), time(earlier.cpu));
        let what = "CPU over the earlier binary";
        report.check(what, Target::AtMost(most), &case, now.cpu / earlier.cpu);
    }
}
