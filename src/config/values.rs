//! Sizes, times and origins as an operator writes them.

use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;

/// Parses a size. Its upper bound, like that of a time, keeps later sums from overflowing.
pub(super) fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = text.parse::<ByteSize>().map_err(|_| "write a size as bytes, or like 64MiB")?;
    let bytes = usize::try_from(bytes.as_u64()).ok();
    bytes
        .filter(|bytes| (1..=usize::MAX / 8).contains(bytes))
        .ok_or("the size is 0 or far too large")
}

pub(super) fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text)
        .map_err(|_| "write a time with its unit, like 500ms or 30s")?;
    (time <= Duration::from_hours(24 * 365))
        .then_some(time)
        .ok_or("the time must be at most a year")
}

pub(super) fn positive_duration(text: &str) -> Result<Duration, &'static str> {
    Some(duration(text)?).filter(|time| !time.is_zero()).ok_or("the time must be more than 0")
}

/// Parses an origin into the one form that browsers send, since no other would ever match:
/// in lower case, and without the scheme's default port.
pub(super) fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let origin = if text.is_empty() || text == "*" { Some(text) } else { as_browsers_send(&text) };
    origin
        .and_then(|origin| origin.parse().ok())
        .ok_or("write an origin like https://example.com, with no path or trailing slash")
}

fn as_browsers_send(origin: &str) -> Option<String> {
    let uri: Uri = origin.parse().ok()?;
    let (scheme, host) = (uri.scheme_str()?, uri.host()?);
    let site = format!("{scheme}://{host}");
    if host.is_empty() || host.contains('*') {
        return None;
    }
    match origin.strip_prefix(&site)? {
        "" => Some(site),
        rest => match (scheme, rest.strip_prefix(':')?.parse::<u16>().ok()?) {
            ("http", 80) | ("https", 443) => Some(site),
            (_, port) => Some(format!("{site}:{port}")),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::origin;

    #[test]
    fn an_origin_takes_the_form_that_browsers_send() {
        for (written, sent) in [
            ("https://b.example:443", "https://b.example"),
            (" HTTP://B.example:80", "http://b.example"),
            ("http://b.example:443", "http://b.example:443"),
            ("https://b.example:08443", "https://b.example:8443"),
            ("https://[::1]:443", "https://[::1]"),
            ("capacitor://localhost", "capacitor://localhost"),
        ] {
            assert_eq!(origin(written).unwrap(), sent);
        }
        for rest in ["b:", "b:x", "b:65536", "b:443/", "b/", "b?", "*.b", "me@b", "b:1@b", ":443"] {
            assert!(origin(&format!("https://{rest}")).is_err(), "{rest}");
        }
        assert!(origin("b.example").is_err());
    }
}
