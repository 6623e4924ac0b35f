//! The names that tie a request to its log line and to the caller's trace.

use axum::http::HeaderValue;

/// The caller's id if it is fit to repeat in a header and a log, or else a new one.
pub(crate) fn request_id(given: Option<&HeaderValue>) -> HeaderValue {
    let is_fit = |id: &&HeaderValue| {
        (1..=128).contains(&id.len()) && id.as_bytes().iter().all(u8::is_ascii_graphic)
    };
    // A copy, because a clone would keep the connection's whole read buffer alive.
    match given.filter(is_fit) {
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

/// This request's span in a W3C trace that the caller began.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub trace_id: String,
    pub parent_id: String,
    pub span_id: String,
    flags: String,
}

impl Trace {
    /// Continues a `traceparent`. The standard says to ignore a malformed one.
    pub fn continuing(traceparent: &HeaderValue) -> Option<Self> {
        let mut parts = traceparent.to_str().ok()?.split('-');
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
            parent_id: parent_id.into(),
            span_id: format!("{:016x}", fastrand::u64(1..)),
            flags: flags.into(),
        })
    }

    /// The `traceparent` that names this span.
    pub fn header(&self) -> HeaderValue {
        ascii(format!("00-{}-{}-{}", self.trace_id, self.span_id, self.flags).as_bytes())
    }
}
