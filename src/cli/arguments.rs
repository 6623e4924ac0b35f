//! Parses the arguments, and those environment variables that the command uses.

use std::env;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::config::Config;

/// Parses the arguments of a program with these `commands`, beside `serve`, `suite` and
/// `healthcheck`. `serve` gives the same result as no command.
/// For `--help` and `--version` it prints the answer and exits.
pub(super) fn parse(commands: &[Command]) -> Result<ArgMatches, String> {
    // The first pass reads no variable. It finds the command, and any mistake in the flags.
    let mut words: Vec<_> = env::args_os().collect();
    let flags = program(commands, |_| false).try_get_matches_from(&words).map_err(explain)?;
    let command = flags.subcommand_name();
    if command == Some("serve") {
        words.remove(1 + words[1..].iter().take_while(|word| *word != "serve").count());
    }
    let is_used = |setting: &str| match command {
        None | Some("serve") => true,
        Some("healthcheck") => setting == "host",
        Some("suite") => false,
        Some(_) => matches!(setting, "max_side" | "max_body"),
    };
    let is_flag = |setting: &str| flags.value_source(setting) == Some(ValueSource::CommandLine);
    let program = program(commands, |setting| is_used(setting) && !is_flag(setting));
    program.try_get_matches_from(words).map_err(|error| explain(name_variable(error)))
}

fn program(commands: &[Command], reads_variable: impl Fn(&str) -> bool) -> Command {
    let with_settings = |name: &'static str, about: &'static str| {
        Config::add_flags(Command::new(name), &reads_variable)
            .about(about)
            .long_about(None)
            .after_help("RUST_LOG filters the server's log, as in RUST_LOG=warn.")
    };
    let suite = Command::new("suite")
        .about("Print test cases for your own solution of LeetCode 1210, smallest first");
    let healthcheck = Command::new("healthcheck")
        .about("Exit with 0 if the server on the configured port is healthy")
        .args(Config::address_flags());
    let about = "Solves, checks, repairs and makes puzzles for a two-cell snake. With no command, it serves them over HTTP.";
    with_settings("snakepath", about)
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand(with_settings("serve", "Serve over HTTP, as with no command"))
        .subcommands(commands)
        .subcommand(suite)
        .subcommand(healthcheck)
}

/// Makes the `error` for a bad value name the variable, where clap names its flag.
fn name_variable(mut error: clap::Error) -> clap::Error {
    if matches!(error.kind(), ErrorKind::InvalidValue | ErrorKind::ValueValidation)
        && let Some(ContextValue::String(usage)) = error.get(ContextKind::InvalidArg)
    {
        let flag = usage.trim_start_matches('-').split(' ').next().unwrap_or_default();
        let variable = format!("SNAKEPATH_{}", flag.replace('-', "_").to_uppercase());
        error.insert(ContextKind::InvalidArg, ContextValue::String(variable));
    }
    error
}

/// Puts clap's `error` on one line: its first paragraph, and any suggestion.
fn explain(error: clap::Error) -> String {
    if !error.use_stderr() {
        error.exit();
    }
    let message = error.to_string();
    let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    let kinds =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    // Of several suggestions, clap puts the closest last.
    let suggestion = kinds.into_iter().find_map(|kind| match error.get(kind)? {
        ContextValue::Strings(names) => names.last().cloned(),
        name => Some(name.to_string()),
    });
    match suggestion {
        Some(name) => format!("{cause}; did you mean '{name}'?"),
        None => format!("{cause}; see --help"),
    }
}
