//! The ids that tie a request to its log line and to the caller's trace.

use axum::http::HeaderValue;
use axum::http::header::GetAll;

/// The caller's id if it is safe to repeat in a header and a log, or else a new one.
pub(crate) fn request_id(given: Option<&HeaderValue>) -> HeaderValue {
    let is_safe = |id: &&HeaderValue| {
        (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    // A copy, because a clone would keep the connection's whole read buffer alive.
    match given.filter(is_safe) {
        Some(id) => ascii(id.as_bytes()),
        None => ascii(&random_hex::<32>()),
    }
}

fn ascii(text: &[u8]) -> HeaderValue {
    HeaderValue::from_bytes(text).expect("visible ASCII is a valid header")
}

fn random_hex<const N: usize>() -> [u8; N] {
    let bits = fastrand::u128(..);
    std::array::from_fn(|at| b"0123456789abcdef"[(bits >> (4 * at)) as usize & 0xf])
}

/// This request's span in a W3C trace.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub trace_id: String,
    /// The caller's span, unless the trace begins here.
    pub parent_id: Option<String>,
    pub span_id: String,
    /// The `sampled` flag. No other is passed on, as the standard says to zero unknown flags.
    pub is_sampled: bool,
}

impl Trace {
    /// Continues a `traceparent`. The standard says to ignore one that is malformed, or
    /// doubled: on two lines, or joined by a comma.
    pub fn continuing(traceparents: GetAll<'_, HeaderValue>) -> Option<Self> {
        let mut lines = traceparents.iter();
        let line = lines.next()?.to_str().ok()?;
        if lines.next().is_some() || line.contains(',') {
            return None;
        }
        let mut parts = line.split('-');
        let mut hex = |len: usize| {
            let is_hex =
                |part: &&str| part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
            parts.next().filter(|part| part.len() == len).filter(is_hex)
        };
        let (version, trace_id, parent_id, flags) = (hex(2)?, hex(32)?, hex(16)?, hex(2)?);
        let is_zero = |id: &str| id.bytes().all(|byte| byte == b'0');
        // Only later versions may have more parts.
        let is_malformed = version == "ff" || (version == "00" && parts.next().is_some());
        (!is_malformed && !is_zero(trace_id) && !is_zero(parent_id)).then(|| Self {
            trace_id: trace_id.into(),
            parent_id: Some(parent_id.into()),
            span_id: format!("{:016x}", fastrand::u64(1..)),
            is_sampled: u8::from_str_radix(flags, 16).is_ok_and(|flags| flags & 1 == 1),
        })
    }

    /// The `traceparent` that names this span.
    pub fn header(&self) -> HeaderValue {
        let flags = u8::from(self.is_sampled);
        ascii(format!("00-{}-{}-{flags:02x}", self.trace_id, self.span_id).as_bytes())
    }
}
