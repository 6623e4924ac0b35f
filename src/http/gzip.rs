//! Gzip for bodies and replies. It runs inside jobs, because it is too slow for the async threads.

use std::io::{Read, Write};
use std::mem;

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::response::Response;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::problem::Problem;
use crate::admission::{Need, Reservation};
use crate::read::excerpt;
use crate::read::regular::Packer;

/// A reply up to this size fits one packet as it is.
pub(super) const MAX_UNCOMPRESSED: usize = 1024;
/// The tables and windows of an encoder. A decoder needs less.
const STATE_MEMORY: usize = 448 << 10;

fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &[u8]> {
    let items = headers
        .get_all(name)
        .into_iter()
        .flat_map(|list| list.as_bytes().split(|&byte| byte == b','));
    items.map(<[u8]>::trim_ascii).filter(|item| !item.is_empty())
}

fn is_gzip(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"gzip") || name.eq_ignore_ascii_case(b"x-gzip")
}

/// Whether the request's body is gzip.
pub(super) fn is_sent(headers: &HeaderMap) -> Result<bool, Problem> {
    let names = || {
        items(headers, header::CONTENT_ENCODING)
            .filter(|name| !name.eq_ignore_ascii_case(b"identity"))
    };
    match (names().next(), names().nth(1)) {
        (None, _) => Ok(false),
        (Some(name), None) if is_gzip(name) => Ok(true),
        _ => {
            let list = names().collect::<Vec<_>>().join(&b", "[..]);
            Err(Problem::UnsupportedEncoding(excerpt(&String::from_utf8_lossy(&list))))
        }
    }
}

/// Whether the client takes a gzip reply.
pub(super) fn is_accepted(headers: &HeaderMap) -> bool {
    let verdict_on = |wanted: fn(&[u8]) -> bool| {
        items(headers, header::ACCEPT_ENCODING).find_map(|item| {
            let mut parts = item.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
            parts.next().filter(|name| wanted(name))?;
            // A weight such as `q=0.0` refuses.
            Some(
                parts
                    .next()
                    .is_none_or(|weight| weight.iter().any(|byte| (b'1'..=b'9').contains(byte))),
            )
        })
    };
    verdict_on(is_gzip).or_else(|| verdict_on(|name| name == b"*")).unwrap_or(false)
}

/// Inflates `gzip` to at most `limit` bytes, and grows `reservation` with them. Rows are packed
/// if there is a `max_side`.
pub(super) fn inflate(
    gzip: &[u8],
    limit: usize,
    max_side: Option<usize>,
    reservation: &mut Reservation,
) -> Result<Packer, Problem> {
    let beside = reservation.bytes() + STATE_MEMORY;
    reservation.try_resize(Need::Job(beside))?;
    let (mut gzip, mut chunk) = (MultiGzDecoder::new(gzip), [0; 32 << 10]);
    let mut body = Packer::new(max_side, limit);
    loop {
        let len = gzip.read(&mut chunk).map_err(|_| Problem::BrokenGzip)?;
        if len == 0 {
            return Ok(body);
        }
        if body.len() + len > limit {
            return Err(Problem::BodyTooLarge { limit });
        }
        let peak = reservation.bytes().max(beside + body.memory_to_push(len));
        reservation.try_resize(Need::Job(peak))?;
        body.push(&chunk[..len]);
    }
}

/// The most bytes that a [`Deflater`] takes for a piece of `len` bytes.
pub(super) fn memory_to_deflate(len: usize) -> usize {
    STATE_MEMORY + max_deflated(len)
}

/// Text that does not shrink takes nine bits a byte.
fn max_deflated(len: usize) -> usize {
    len + len / 8 + 1024
}

/// One gzip stream, made a piece at a time.
pub(super) struct Deflater(GzEncoder<Vec<u8>>);

impl Deflater {
    pub fn new() -> Self {
        Self(GzEncoder::new(Vec::new(), Compression::new(2)))
    }

    /// The next piece, which a client can inflate as soon as it has it.
    pub fn piece(&mut self, plain: &[u8], is_last: bool) -> Vec<u8> {
        let gzip = &mut self.0;
        gzip.get_mut().reserve_exact(max_deflated(plain.len()));
        let written = gzip
            .write_all(plain)
            .and_then(|()| if is_last { gzip.try_finish() } else { gzip.flush() });
        written.expect("a Vec takes any bytes");
        mem::take(gzip.get_mut())
    }
}

/// Marks a reply that is large enough to compress, and whether it was.
pub(super) fn label(response: &mut Response, is_gzip: bool) {
    let headers = response.headers_mut();
    headers.append(header::VARY, HeaderValue::from_static("accept-encoding"));
    if is_gzip {
        headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
}
