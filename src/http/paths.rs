//! The paths that machines poll all day.

pub(super) const HEALTH: &str = "/healthz";
pub(super) const READINESS: &str = "/readyz";
pub(super) const METRICS: &str = "/metrics";

pub(super) fn is_probe(route: &str) -> bool {
    [HEALTH, READINESS, METRICS].contains(&route)
}
