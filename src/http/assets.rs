//! The files that are built into the binary: the spec and the playground.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use super::{App, gzip};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The route, the content type and the content of each file.
const FILES: &[(&str, &str, &str)] =
    &[("/openapi.yaml", "application/yaml", include_str!("../../openapi.yaml"))];

/// A route for each file, which is compressed once, now.
pub(super) fn routes() -> impl Iterator<Item = (&'static str, MethodRouter<Arc<App>>)> {
    FILES.iter().map(|&(path, content_type, text)| {
        let is_large = text.len() > gzip::PLAIN_UP_TO;
        let packed =
            is_large.then(|| Bytes::from(gzip::Deflater::new().piece(text.as_bytes(), true)));
        (path, get(async move |request: HeaderMap| serve(content_type, text, packed, &request)))
    })
}

fn serve(
    content_type: &'static str,
    text: &'static str,
    packed: Option<Bytes>,
    request: &HeaderMap,
) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A page and its scripts must come from the same release.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    let mut response = (headers, Body::from(text)).into_response();
    if let Some(packed) = packed {
        let deflate = gzip::is_accepted(request);
        gzip::label(&mut response, deflate);
        if deflate {
            *response.body_mut() = packed.into();
        }
    }
    response
}
