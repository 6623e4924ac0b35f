//! A small HTTP client. Requests are encoded beforehand, so that sending them takes as
//! little as it can of the cores that it shares with the server.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Deserializer, Value};

const CHUNK: usize = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(60);

/// The bytes on the wire.
pub struct Request(Vec<u8>);

impl Request {
    pub fn get(target: &str) -> Self {
        Self(format!("GET {target} HTTP/1.1\r\nHost: bench\r\n\r\n").into())
    }

    pub fn post(target: &str, body: &str) -> Self {
        Self::with(target, &format!("Content-Length: {}", body.len()), body.as_bytes())
    }

    pub fn chunked(target: &str, body: &str) -> Self {
        let mut request = Self::with(target, "Transfer-Encoding: chunked", &[]);
        for chunk in body.as_bytes().chunks(CHUNK).chain([&[][..]]) {
            write!(request.0, "{:x}\r\n", chunk.len()).unwrap();
            request.0.extend_from_slice(chunk);
            request.0.extend_from_slice(b"\r\n");
        }
        request
    }

    pub fn gzip(target: &str, body: &str) -> Self {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
        encoder.write_all(body.as_bytes()).unwrap();
        let body = encoder.finish().unwrap();
        let headers = format!("Content-Encoding: gzip\r\nContent-Length: {}", body.len());
        Self::with(target, &headers, &body)
    }

    fn with(target: &str, headers: &str, body: &[u8]) -> Self {
        let common = "Host: bench\r\nContent-Type: application/json";
        let head = format!("POST {target} HTTP/1.1\r\n{common}\r\n{headers}\r\n\r\n");
        Self([head.as_bytes(), body].concat())
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn assert_moves(&self, moves: i64) {
        assert_eq!((self.status, moves_in(&self.body)), (200, vec![moves]));
    }
}

/// The `moves` of each answer in one reply, in JSON Lines or in an array. An error panics.
pub fn moves_in(replies: &str) -> Vec<i64> {
    let answers =
        Deserializer::from_str(replies).into_iter().flat_map(|value| match value.unwrap() {
            Value::Array(answers) => answers,
            answer => vec![answer],
        });
    answers.map(|answer| answer["moves"].as_i64().unwrap_or_else(|| panic!("{answer}"))).collect()
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(TIMEOUT))?;
        stream.set_write_timeout(Some(TIMEOUT))?;
        Ok(Self(BufReader::new(stream)))
    }

    /// Sends a request, and reads no more than the status of its reply.
    pub fn begin(&mut self, request: &Request) -> io::Result<u16> {
        // A server may refuse a body before its end. Whether it replied shows in the read.
        let _ = self.0.get_mut().write_all(&request.0);
        Ok(self.line()?[9..12].parse().unwrap())
    }

    pub fn send(&mut self, request: &Request) -> io::Result<Reply> {
        let status = self.begin(request)?;
        let mut length = None;
        while let Some((name, value)) = self.line()?.split_once(": ") {
            if name.eq_ignore_ascii_case("content-length") {
                length = Some(value.parse().unwrap());
            }
        }
        let body = match length {
            Some(length) => self.bytes(length)?,
            None => self.chunks()?,
        };
        Ok(Reply { status, body: String::from_utf8(body).unwrap() })
    }

    fn line(&mut self) -> io::Result<String> {
        self.0.by_ref().lines().next().ok_or(io::ErrorKind::UnexpectedEof)?
    }

    pub fn bytes(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        self.0.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn chunks(&mut self) -> io::Result<Vec<u8>> {
        let mut body = Vec::new();
        loop {
            let length = usize::from_str_radix(&self.line()?, 16).unwrap();
            body.extend(self.bytes(length)?);
            self.line()?;
            if length == 0 {
                return Ok(body);
            }
        }
    }
}
