//! A server under measurement, on a loopback port, watched through Linux's `/proc`.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

/// Builds the server as users do, or with the C library linked in as the image does.
pub fn build(is_static: bool) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "-p", "snakepath", "--message-format=json"]);
    if is_static {
        cargo.args(["--target", "host-tuple"]).env("RUSTFLAGS", "-C target-feature=+crt-static");
    }
    let output = cargo.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    messages
        .flatten()
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .unwrap()
}

pub struct Service {
    pub address: String,
    child: Child,
}

impl Service {
    pub fn ours(binary: &Path, log_level: &str) -> Self {
        Self::start(Command::new(binary).env_clear().env("RUST_LOG", log_level))
    }

    /// `/textbook` and `/limit`.
    pub fn peers() -> Self {
        Self::start(Command::new(env::current_exe().unwrap()).arg("serve"))
    }

    fn start(command: &mut Command) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let child =
            command.env("PORT", address.port().to_string()).stdout(Stdio::null()).spawn().unwrap();
        let service = Self { address: address.to_string(), child };
        let listens = (0..1000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            TcpStream::connect(address).is_ok()
        });
        assert!(listens, "{command:?} did not start");
        service
    }

    /// Sends a request such as `POST /solve` on a new connection. Returns the status and the body.
    pub fn call(&self, request: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let headers = "Host: bench\r\nConnection: close\r\nContent-Type: application/json";
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(head.as_bytes()).unwrap();
        stream.write_all(body.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn proc(&self, file: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{file}", self.child.id())).unwrap()
    }

    /// User and system time so far. Linux reports it in hundredths of a second.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.proc("stat");
        let after_name = stat.rsplit(") ").next().unwrap();
        after_name
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
            .sum()
    }

    /// The most resident memory so far.
    pub fn peak_bytes(&self) -> f64 {
        let status = self.proc("status");
        let kib = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
        kib.unwrap().parse::<f64>().unwrap() * 1024.0
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
