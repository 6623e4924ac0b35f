//! A server under measurement, on a loopback port, watched through Linux's `/proc`.

use std::io::{self, BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs, thread};

use serde_json::Value;

use crate::client::{Connection, Reply, Request};
use crate::peers::services::ALLOCATOR;

pub static BINARY: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("SNAKEPATH_BINARY").map_or_else(build, PathBuf::from));

/// A binary of an earlier version to compare with.
pub static EARLIER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("SNAKEPATH_EARLIER").map(PathBuf::from));

/// A log filter for warnings, and for the line that has the server's address.
const QUIET: &str = "warn,snakepath::server=info";

/// Builds the server as users do.
fn build() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "-p", "snakepath", "--message-format=json"]);
    let output = cargo.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let executable = |message: Value| message["executable"].as_str().map(PathBuf::from);
    messages.flatten().find_map(executable).unwrap()
}

pub struct Service {
    pub address: SocketAddr,
    child: Child,
}

impl Service {
    pub fn ours(flags: &[&str]) -> Self {
        Self::snakepath(&BINARY, flags, QUIET)
    }

    pub fn earlier() -> Self {
        Self::snakepath(EARLIER.as_ref().unwrap(), &[], QUIET)
    }

    pub fn ours_with_access_log() -> Self {
        Self::snakepath(&BINARY, &[], "info")
    }

    /// The routes of [`crate::peers::services`].
    pub fn peers() -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        Self::start(command.env_clear().envs(ALLOCATOR).arg("--serve"))
    }

    fn snakepath(binary: &Path, flags: &[&str], log: &str) -> Self {
        let mut command = Command::new(binary);
        command.env_clear().env("RUST_LOG", log).args(["--host", "127.0.0.1", "--port", "0"]);
        Self::start(command.args(flags))
    }

    /// Reads the address from the log, and throws the rest of the log away as it comes.
    fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the server can be run");
        let mut log = BufReader::new(child.stdout.take().unwrap());
        let address = (&mut log).lines().find_map(|line| {
            serde_json::from_str::<Value>(&line.unwrap()).ok()?["address"].as_str()?.parse().ok()
        });
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        Self { address: address.expect("the server logs its address"), child }
    }

    /// Sends a request on a new connection.
    pub fn try_call(&self, request: &Request) -> io::Result<Reply> {
        Connection::open(self.address).expect("the server is alive").send(request)
    }

    pub fn call(&self, request: &Request) -> Reply {
        self.try_call(request).unwrap()
    }

    /// User and system time so far. Linux reports it in hundredths of a second.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.proc("stat");
        let after_name = stat.rsplit(") ").next().unwrap();
        let ticks = after_name.split(' ').skip(11).take(2);
        ticks.map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
    }

    /// The most resident memory so far.
    pub fn peak_mib(&self) -> f64 {
        self.status_mib("VmHWM:")
    }

    pub fn resident_mib(&self) -> f64 {
        self.status_mib("VmRSS:")
    }

    fn status_mib(&self, label: &str) -> f64 {
        let status = self.proc("status");
        let kib = status.split_whitespace().skip_while(|&word| word != label).nth(1);
        kib.unwrap().parse::<f64>().unwrap() / 1024.0
    }

    fn proc(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
