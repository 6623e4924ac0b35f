//! The command line: it serves, or runs one operation on a file.

mod advice;
mod command;
mod output;

use std::process::ExitCode;

use clap::{ArgMatches, Args, Command};

use crate::api::{Generate, Parse, Repair, Solve, Verify};
use crate::config::Config;
use crate::server;
use crate::telemetry::Log;
use command::Subcommand;

const OPERATIONS: &[Subcommand] = &[
    Subcommand::of::<Solve>(),
    Subcommand::of::<Verify>(),
    Subcommand::of::<Repair>(),
    Subcommand::of::<Generate>(),
    Subcommand::of::<Parse>(),
];

/// The whole program. What goes wrong is one line on standard error, and status 1.
pub fn main() -> ExitCode {
    match arguments().and_then(|arguments| run(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            output::complain(&message);
            ExitCode::FAILURE
        }
    }
}

/// For `--help` and `--version` it prints the answer and exits.
fn arguments() -> Result<ArgMatches, String> {
    let healthcheck = Command::new("healthcheck")
        .about("Exit with 0 if the server on the configured port is healthy")
        .args(Config::address_flags());
    let program = Config::augment_args(Command::new("snakepath"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves, checks, repairs and makes puzzles for a two-cell snake. With no command, it serves them over HTTP.")
        .long_about(None)
        .after_help("RUST_LOG filters the server's log, as in RUST_LOG=warn.")
        .subcommands(OPERATIONS.iter().map(|operation| (operation.describe)()))
        .subcommand(healthcheck);
    program.try_get_matches().map_err(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        format!("{}; see --help", cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })
}

fn run(arguments: &ArgMatches) -> Result<(), String> {
    let config = Config::from_arguments(arguments);
    let Some((name, flags)) = arguments.subcommand() else {
        let config = config.with_address(arguments)?;
        let log = Log::start(config.log_format)?;
        return server::run(config, &log);
    };
    match OPERATIONS.iter().find(|operation| operation.name == name) {
        Some(operation) => (operation.run)(flags, config.limits()),
        None => server::healthcheck(&config.with_address(flags)?),
    }
}
