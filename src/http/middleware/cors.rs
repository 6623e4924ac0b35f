//! Middleware that lets the pages of the origins in `--cors-origin` call the service.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;
use tower::{Layer, ServiceExt};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use crate::http::identity::{REQUEST_ID, TRACEPARENT};

/// What the origins may do, if there are any.
pub(in crate::http) fn policy(origins: &[HeaderValue]) -> Option<CorsLayer> {
    let any = origins.iter().any(|origin| origin == "*");
    let policy = CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([REQUEST_ID, TRACEPARENT, header::RETRY_AFTER])
        .max_age(Duration::from_hours(1));
    (!origins.is_empty()).then_some(policy)
}

/// Applies the policy, except to an OPTIONS that is no preflight. tower-http would take it for
/// one, and so give 200 to a failing health check.
pub(in crate::http) async fn apply(
    State(policy): State<CorsLayer>,
    request: Request,
    next: Next,
) -> Response {
    if request.method() == Method::OPTIONS && !is_preflight(request.headers()) {
        return next.run(request).await;
    }
    let Ok(response) = policy.layer(next).oneshot(request).await;
    response
}

fn is_preflight(headers: &HeaderMap) -> bool {
    headers.contains_key(header::ORIGIN)
        && headers.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD)
}
