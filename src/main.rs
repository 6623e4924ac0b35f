//! The `snakepath` program: reads its settings, starts its log, and serves.

use std::error::Error;
use std::process::ExitCode;

use snakepath::config::{Command, Config};
use snakepath::server;
use snakepath::telemetry::Log;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snakepath: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let config = Config::load()?;
    match config.command {
        Some(Command::Healthcheck) => server::healthcheck(&config)?,
        None => {
            let log = Log::start(config.log_format)?;
            server::run(config, log.dropped_lines())?;
        }
    }
    Ok(())
}
