//! An operation as a command: its fields are flags, and its body is a file.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;

use super::advice;
use super::output::Output;
use crate::api::{Batch, Kind, Limits, Location, Operation, Reader, Source};

/// An operation with this field also gets `--count`, which counts it up.
const SEED: &str = "seed";

/// An operation, with its type erased so that all fit in one list.
pub(super) struct Subcommand {
    pub name: &'static str,
    pub describe: fn() -> Command,
    pub run: fn(&ArgMatches, Limits) -> Result<(), String>,
}

impl Subcommand {
    pub const fn of<O: Operation>() -> Self {
        Self { name: O::NAME, describe: describe::<O>, run: run::<O> }
    }
}

fn describe<O: Operation>() -> Command {
    let fields = O::FIELDS.iter().map(|field| {
        let flag = Arg::new(field.name).long(advice::flag(field.name)).help(field.help);
        match field.kind {
            Kind::Switch => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
            Kind::Setting(value) => flag.value_name(value).allow_negative_numbers(true),
            Kind::Content(value) => flag.value_name(value).allow_hyphen_values(true),
        }
    });
    let file = Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf)).help(
        if O::TAKES_GRID {
            "A grid in any form, or a JSON request [default: standard input]"
        } else {
            "Options as JSON, or - for standard input"
        },
    );
    let id = Arg::new("id").long("id").value_name("TEXT").help("A name that the reply repeats");
    let format = Arg::new("format").long("format").value_name("FORMAT").conflicts_with("batch");
    let batch = Arg::new("batch").long("batch").action(ArgAction::SetTrue);
    let count = O::FIELDS.iter().any(|field| field.name == SEED).then(|| {
        Arg::new("count")
            .long("count")
            .value_name("COUNT")
            .value_parser(value_parser!(u64))
            .conflicts_with_all(["batch", "file"])
            .help("Make this many, with the seeds from --seed up")
    });
    Command::new(O::NAME)
        .about(O::SUMMARY)
        .arg(file)
        .args(fields)
        .args(count)
        .arg(id)
        .arg(format.help("json, or text or svg for a picture"))
        .arg(batch.help("Read a request from each line, or from each element of a JSON array"))
}

fn run<O: Operation>(flags: &ArgMatches, limits: Limits) -> Result<(), String> {
    let is_batch = flags.get_flag("batch");
    let mut reader = Reader::<O>::new(limits, is_batch);
    let count = flags.try_get_one::<u64>("count").ok().flatten();
    let names = O::FIELDS.iter().map(|field| field.name).chain(["id", "format"]);
    for name in names.filter(|&name| count.is_none() || name != SEED) {
        if let Some(value) = flags.get_one::<String>(name) {
            reader
                .set(Source::Form, name, value)
                .map_err(|error| advice::for_flags::<O>(&error))?;
        }
    }
    let file = flags.get_one::<PathBuf>("file");
    let body = if O::TAKES_GRID || is_batch || file.is_some() {
        read(file.filter(|path| path.as_os_str() != "-"), limits.max_body)?
    } else {
        Vec::new()
    };

    match count {
        _ if is_batch => answer_batch(reader, body),
        Some(&count) => answer_seeds(&reader, flags.get_one(SEED), count),
        None => Output::new(1).write(&answer(&reader, &body)?, 1).map(drop),
    }
}

/// The bytes of a file, or else of standard input.
fn read(path: Option<&PathBuf>, limit: usize) -> Result<Vec<u8>, String> {
    let name = path.map_or("standard input".into(), |path| path.display().to_string());
    let source: io::Result<Box<dyn Read>> = match path {
        Some(path) => File::open(path).map(|file| Box::new(file) as _),
        None => {
            if io::stdin().is_terminal() {
                super::output::complain("reading standard input; end it with Ctrl-D");
            }
            Ok(Box::new(io::stdin()))
        }
    };
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("cannot read {name}: {error}"))?;
    if bytes.len() > limit {
        return Err(format!("{name} is over {limit} bytes, the limit set by --max-body"));
    }
    Ok(bytes)
}

fn answer<O: Operation>(reader: &Reader<O>, body: &[u8]) -> Result<Vec<u8>, String> {
    let reply = reader.read(body).and_then(|request| request.reply(reader.format));
    reply.map(|(reply, _)| reply).map_err(|error| advice::for_input::<O>(&error, false))
}

/// Answers for `count` seeds from `first` up, or for as many random ones.
fn answer_seeds<O: Operation>(
    reader: &Reader<O>,
    first: Option<&String>,
    count: u64,
) -> Result<(), String> {
    let first = first.map(|seed| seed.parse::<u64>()).transpose();
    let first = first.map_err(|_| "--seed must be a whole number from 0 up")?;
    let reader_at = |index: u64| {
        let mut reader = reader.clone();
        let seed = first.map(|first| first.saturating_add(index).to_string());
        let set = seed.map_or(Ok(()), |seed| reader.set(Source::Form, SEED, &seed));
        set.map(|()| reader).map_err(|error| advice::for_flags::<O>(&error))
    };
    // A last seed that is too large should fail the run before it prints anything.
    answer(&reader_at(count.saturating_sub(1))?, b"")?;

    let mut output = Output::new(count);
    for index in 0..count {
        if output.write(&answer(&reader_at(index)?, b"")?, 1)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// The error of a bad line, less the fields that only HTTP has.
#[derive(Serialize)]
struct Refusal {
    detail: String,
    code: &'static str,
    #[serde(flatten)]
    location: Location,
}

/// A bad line gets its error in the output as at the route, and fails the run at its end.
fn answer_batch<O: Operation>(reader: Reader<O>, body: Vec<u8>) -> Result<(), String> {
    let (mut batch, estimate) =
        Batch::new(reader, body).map_err(|error| advice::for_input::<O>(&error, true))?;
    let mut output = Output::new(estimate.requests as u64);
    let (mut bad_lines, mut first_fault) = (0, None);
    while !batch.is_done() {
        let mut answered = 0;
        let slice = batch.answer_slice(
            |_| answered += 1,
            |line, error| {
                let detail = advice::for_input::<O>(&error, true);
                bad_lines += 1;
                first_fault.get_or_insert_with(|| format!("line {line}: {detail}"));
                Refusal { detail, code: error.code(), location: error.location() }
            },
        );
        if output.write(&slice, answered)?.is_break() {
            return Ok(());
        }
    }
    first_fault.map_or(Ok(()), |fault| {
        Err(format!("{bad_lines} of {} requests failed, the first on {fault}", estimate.requests))
    })
}
