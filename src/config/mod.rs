//! The settings: flags, and the environment variables of the same names.

mod values;

use std::num::NonZero;
use std::time::Duration;
use std::{env, thread};

use axum::http::HeaderValue;
use clap::builder::RangedU64ValueParser as Count;
use clap::{Parser, Subcommand, ValueEnum};

use crate::decode::Limits;
use crate::puzzle::Grid;

/// Serves the fewest moves that take a two-cell snake across a grid.
#[derive(Debug, Parser)]
#[command(
    name = "snakepath",
    version,
    after_help = "RUST_LOG filters the log, as in RUST_LOG=warn."
)]
pub struct Config {
    /// What to do other than serve.
    #[command(subcommand)]
    pub command: Option<Command>,

    /// The address to listen on
    #[arg(long, global = true, env = "SNAKEPATH_HOST", default_value = "127.0.0.1")]
    pub host: String,

    /// The port to listen on, or 0 for any free one [env: SNAKEPATH_PORT, PORT] [default: 8080]
    #[arg(long, global = true)]
    port: Option<u16>,

    /// The most rows or columns in a grid
    #[arg(long, env = "SNAKEPATH_MAX_SIDE", value_name = "COUNT", default_value_t = Grid::MAX_SIDE)]
    #[arg(value_parser = Count::<usize>::from(Grid::MIN_SIDE as u64..=Grid::MAX_SIDE as u64))]
    pub max_side: usize,

    /// The largest body, after decompression
    #[arg(long, env = "SNAKEPATH_MAX_BODY", value_name = "SIZE", default_value = "64MiB")]
    #[arg(value_parser = values::size)]
    pub max_body: usize,

    /// Memory for all bodies, jobs and unsent replies together
    #[arg(long, env = "SNAKEPATH_MAX_INFLIGHT", value_name = "SIZE", default_value = "256MiB")]
    #[arg(value_parser = values::size)]
    pub max_inflight: usize,

    /// The most open connections; more wait to be accepted
    #[arg(long, env = "SNAKEPATH_MAX_CONNECTIONS", value_name = "COUNT", default_value_t = 4096)]
    #[arg(value_parser = Count::<usize>::from(1..=1_000_000))]
    pub max_connections: usize,

    /// Large jobs at once; one for each CPU unless set
    #[arg(long, env = "SNAKEPATH_WORKERS", value_name = "COUNT")]
    #[arg(default_value_t = thread::available_parallelism().map_or(1, NonZero::get))]
    #[arg(value_parser = Count::<usize>::from(1..=4096))]
    pub workers: usize,

    /// The longest wait for a worker
    #[arg(long, env = "SNAKEPATH_QUEUE_TIMEOUT", value_name = "TIME", default_value = "5s")]
    #[arg(value_parser = values::duration)]
    pub queue_timeout: Duration,

    /// The longest wait for a whole body, or for a client to read its reply
    #[arg(long, env = "SNAKEPATH_BODY_TIMEOUT", value_name = "TIME", default_value = "30s")]
    #[arg(value_parser = values::positive_duration)]
    pub body_timeout: Duration,

    /// The longest wait for a request's head; keep it above the gateway's own
    #[arg(long, env = "SNAKEPATH_IDLE_TIMEOUT", value_name = "TIME", default_value = "75s")]
    #[arg(value_parser = values::positive_duration)]
    pub idle_timeout: Duration,

    /// How long to serve on after SIGTERM, with /readyz failing
    #[arg(long, env = "SNAKEPATH_SHUTDOWN_DELAY", value_name = "TIME", default_value = "0s")]
    #[arg(value_parser = values::duration)]
    pub shutdown_delay: Duration,

    /// The longest wait after that for requests in flight
    #[arg(long, env = "SNAKEPATH_SHUTDOWN_TIMEOUT", value_name = "TIME", default_value = "20s")]
    #[arg(value_parser = values::duration)]
    pub shutdown_timeout: Duration,

    /// text or json [default: text on a terminal, else json]
    #[arg(long, env = "SNAKEPATH_LOG_FORMAT", value_name = "FORMAT", hide_possible_values = true)]
    pub log_format: Option<LogFormat>,

    /// An origin whose pages may call the service, or *; repeat it, or use commas
    #[arg(long, env = "SNAKEPATH_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    #[arg(value_parser = values::origin)]
    pub cors_origin: Vec<HeaderValue>,
}

/// What the program can do other than serve.
#[derive(Clone, Copy, Debug, Subcommand)]
pub enum Command {
    /// Exit with 0 if the server on the configured port is healthy
    Healthcheck,
}

/// The form of the log.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum LogFormat {
    /// Lines for people
    Text,
    /// One object a line
    Json,
}

impl Config {
    const DEFAULT_PORT: u16 = 8080;

    /// Reads the flags and the environment, or says in one line what is wrong.
    /// For `--help` and `--version` it prints the answer and exits.
    pub fn load() -> Result<Self, String> {
        let mut config = Self::try_parse().map_err(|error| {
            if !error.use_stderr() {
                error.exit();
            }
            let message = error.to_string();
            let cause =
                message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
            format!("{}; see --help", cause.split_whitespace().collect::<Vec<_>>().join(" "))
        })?;
        // An empty variable is how a template says "none".
        config.cors_origin.retain(|origin| !origin.is_empty());
        if config.port.is_none() {
            config.port = port_from_environment()?;
        }
        Ok(config)
    }

    /// The port to listen on.
    pub fn port(&self) -> u16 {
        self.port.unwrap_or(Self::DEFAULT_PORT)
    }

    /// How large a request may be.
    pub fn limits(&self) -> Limits {
        Limits { max_side: self.max_side, max_body: self.max_body }
    }
}

fn port_from_environment() -> Result<Option<u16>, String> {
    for name in ["SNAKEPATH_PORT", "PORT"] {
        let value = env::var_os(name).unwrap_or_default();
        let value = value.to_string_lossy();
        // Kubernetes sets SNAKEPATH_PORT=tcp://… for a Service named snakepath.
        if !value.is_empty() && !value.starts_with("tcp://") {
            let invalid = |_| format!("invalid value {value:?} for {name}: a port is 0 to 65535");
            return value.parse().map(Some).map_err(invalid);
        }
    }
    Ok(None)
}
