//! The probe for images that have no curl.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use crate::config::Config;

const PATIENCE: Duration = Duration::from_secs(2);

/// Asks the server of these settings for `/healthz`.
pub fn healthcheck(config: &Config) -> Result<(), String> {
    ask(config).map_err(|error| format!("no healthy server on port {}: {error}", config.port()))
}

fn ask(config: &Config) -> io::Result<()> {
    let mut address = super::address(config)?;
    if address.ip().is_unspecified() {
        address.set_ip(match address {
            SocketAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
            SocketAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
        });
    }
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
    let mut reply = Vec::new();
    stream.take(4096).read_to_end(&mut reply).map_err(|error| match error.kind() {
        io::ErrorKind::WouldBlock => io::ErrorKind::TimedOut.into(),
        _ => error,
    })?;
    reply
        .starts_with(b"HTTP/1.1 200 ")
        .then_some(())
        .ok_or_else(|| io::Error::other("the reply is not a 200"))
}
