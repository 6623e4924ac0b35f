//! The `OTEL_*` variables that this program reads itself. The SDK reads the rest.

use std::env;

/// The URL that spans are posted to, unless the environment asks for no export.
pub(super) fn endpoint() -> Option<String> {
    let is =
        |name, wanted: &str| variable(name).is_some_and(|set| set.eq_ignore_ascii_case(wanted));
    if is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none") {
        return None;
    }
    variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT").or_else(|| {
        let base = variable("OTEL_EXPORTER_OTLP_ENDPOINT")?;
        Some(format!("{}/v1/traces", base.strip_suffix('/').unwrap_or(&base)))
    })
}

/// A variable's value. OpenTelemetry treats an empty one as not set.
pub(super) fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
