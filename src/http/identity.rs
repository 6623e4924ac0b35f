//! Middleware that names each request, and the span that carries the name.

use std::sync::Arc;

use axum::extract::{MatchedPath, Request};
use axum::http::{Extensions, HeaderName, HeaderValue, Method};
use axum::middleware::Next;
use axum::response::Response;
use tracing::{Span, error_span};

use super::paths::is_probe;
use crate::telemetry::{Trace, export, request_id};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub(super) const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// What a request is called in its reply, the log and the metrics.
pub(super) struct Identity {
    id: HeaderValue,
    pub trace: Option<Trace>,
    pub method: Method,
    path: Option<MatchedPath>,
    /// The request's span, if it goes to a collector. `trace` then names it.
    pub exported: Option<Span>,
}

impl Identity {
    fn new(request: &Request) -> Self {
        let mut identity = Self {
            id: request_id(request.headers().get(REQUEST_ID)),
            trace: Trace::continuing(request.headers().get_all(TRACEPARENT)),
            method: request.method().clone(),
            path: request.extensions().get().cloned(),
            exported: None,
        };
        // Probes come all day, so they join a caller's trace but never begin one.
        let continued = identity.trace.as_ref();
        if (continued.is_some() || !is_probe(identity.route()))
            && let Some((span, trace)) = export::request_span(request, identity.id(), continued)
        {
            (identity.exported, identity.trace) = (Some(span), Some(trace));
        }
        identity
    }

    /// The identity that [`identify`] has given to a request and to its reply.
    pub fn of(extensions: &Extensions) -> &Arc<Self> {
        extensions.get().expect("`identify` is the outermost middleware")
    }

    pub fn id(&self) -> &str {
        self.id.to_str().expect("a request id is visible ASCII")
    }

    /// All unknown paths are one route, so that no client can add a label.
    pub fn route(&self) -> &str {
        self.path.as_ref().map_or("other", MatchedPath::as_str)
    }
}

pub(super) async fn identify(mut request: Request, next: Next) -> Response {
    let identity = Arc::new(Identity::new(&request));
    request.extensions_mut().insert(identity.clone());

    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, identity.id.clone());
    if let Some(trace) = &identity.trace {
        headers.insert(TRACEPARENT, trace.header());
    }
    response.extensions_mut().insert(identity);
    response
}

/// The span has the highest level, so that no filter hides it from an event inside.
pub(super) fn span(request: &Request) -> Span {
    let identity = Identity::of(request.extensions());
    identity.exported.clone().unwrap_or_else(|| error_span!("request", request_id = identity.id()))
}
