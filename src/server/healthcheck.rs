//! The probe for images that have no curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::time::Duration;

use super::listener;
use crate::config::Config;

const TIMEOUT: Duration = Duration::from_secs(2);

/// Asks the server at the configured address for `/healthz`.
pub fn healthcheck(config: &Config) -> Result<(), String> {
    get_healthz(config)
        .map_err(|error| format!("no healthy server on port {}: {error}", config.port()))
}

/// Connects to the server. A wildcard address is reached on loopback, and for `::` both IPv6
/// and IPv4 are tried, since the system may have only one.
fn connect(address: SocketAddr) -> io::Result<TcpStream> {
    let to = |ip: IpAddr| TcpStream::connect_timeout(&(ip, address.port()).into(), TIMEOUT);
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => to(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => {
            to(Ipv6Addr::LOCALHOST.into()).or_else(|_| to(Ipv4Addr::LOCALHOST.into()))
        }
        _ => TcpStream::connect_timeout(&address, TIMEOUT),
    }
}

fn get_healthz(config: &Config) -> io::Result<()> {
    let mut stream = connect(listener::address(config)?)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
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
