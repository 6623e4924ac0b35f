//! Sizes, times and origins as an operator writes them.

use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use bytesize::ByteSize;

/// The upper bounds here and below keep all later sums from overflowing.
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

/// Browsers send an origin in one exact form, and any other would never match.
pub(super) fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let is_origin = text.is_empty()
        || text.parse::<Uri>().is_ok_and(|uri| match (uri.scheme(), uri.authority()) {
            (Some(scheme), Some(host)) => {
                text == format!("{scheme}://{host}") && !text.contains(['*', '@'])
            }
            _ => text == "*",
        });
    let origin = is_origin.then(|| text.parse().ok()).flatten();
    origin.ok_or("write an origin like https://example.com, with no path or trailing slash")
}
