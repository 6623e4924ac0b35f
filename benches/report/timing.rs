//! Times contenders with criterion, in interleaved rounds, so that a noisy minute
//! falls on all of them alike.

use std::fs;
use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::report;

const ROUNDS: usize = 3;

/// A name, and a function that does the work for the next of its inputs.
pub type Contender<'a> = (&'static str, Box<dyn FnMut() + 'a>);

pub fn contender<'a, In, Out>(
    name: &'static str,
    inputs: &'a [In],
    mut run: impl FnMut(&In) -> Out + 'a,
) -> Contender<'a> {
    let mut inputs = inputs.iter().cycle();
    (name, Box::new(move || drop(black_box(inputs.next().map(|input| run(black_box(input)))))))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The seconds that each contender takes for one input: the median of the rounds' means.
pub fn race(case: &str, mut contenders: Vec<Contender<'_>>) -> Vec<f64> {
    let directory = report::directory().join("criterion");
    let mut rounds = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for ((name, run), times) in contenders.iter_mut().zip(&mut rounds) {
            let mut criterion = Criterion::default()
                .output_directory(&directory)
                .warm_up_time(Duration::from_millis(20))
                .measurement_time(Duration::from_millis(100))
                .sample_size(10)
                .nresamples(1001);
            let mut group = criterion.benchmark_group(case);
            group
                .sampling_mode(SamplingMode::Flat)
                .bench_function(*name, |bencher| bencher.iter(&mut *run));
            group.finish();

            let estimates =
                fs::read(directory.join(case).join(&name).join("new/estimates.json")).unwrap();
            let estimates: serde_json::Value = serde_json::from_slice(&estimates).unwrap();
            times.push(estimates["mean"]["point_estimate"].as_f64().unwrap() / 1e9);
        }
    }
    rounds.into_iter().map(median).collect()
}
