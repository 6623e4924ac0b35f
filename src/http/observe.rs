//! What happens to every request, whatever its route: it is named, counted and
//! logged, and a problem is written out with that name in it.

use std::time::Instant;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderName, HeaderValue, Request, StatusCode, header};
use axum::response::Response;
use tower::ServiceExt;
use tracing::Level;

use super::App;
use super::problem::Problem;
use crate::telemetry::{Access, Trace, Work, request_id};

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub(super) const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// A route as logs and metrics know it.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub path: &'static str,
    level: Level,
}

impl Route {
    /// All unknown paths are one route, so that no client can add a label.
    pub const OTHER: Self = Self::new("other");

    pub const fn new(path: &'static str) -> Self {
        Self { path, level: Level::INFO }
    }

    /// A route that machines call all day, whose lines would drown the others.
    pub const fn probe(path: &'static str) -> Self {
        Self { path, level: Level::DEBUG }
    }
}

/// Passes `request` to `router`, and leaves an [`Access`] in the reply's extensions.
pub(super) async fn observe(
    app: &App,
    route: Route,
    mut request: Request<Body>,
    router: &Router,
) -> Response {
    let id = request_id(request.headers().get(REQUEST_ID));
    request.headers_mut().insert(REQUEST_ID, id.clone());
    let expects = request.headers().contains_key(header::EXPECT);
    let access = Access {
        level: route.level,
        request_id: id.clone(),
        trace: request.headers().get(TRACEPARENT).and_then(Trace::continuing),
        method: request.method().clone(),
        route: route.path,
        work: Work::default(),
        code: None,
    };
    let mut pending = Pending { app, start: Instant::now(), access: Some(access) };

    let Ok(mut response) = router.clone().oneshot(request).await;
    let mut access = pending.access.take().expect("only this takes it");

    if let Some(problem) = response.extensions_mut().remove::<Problem>() {
        app.note(&problem, &id);
        access.level = problem.level().unwrap_or(route.level);
        access.code = Some(problem.code());
        problem.write_into(&mut response, &id);
    }
    access.work = response.extensions_mut().remove().unwrap_or_default();
    app.metrics.count_request(route.path, response.status(), pending.start.elapsed());

    let headers = response.headers_mut();
    headers.insert(REQUEST_ID, id);
    if let Some(trace) = &access.trace {
        headers.insert(TRACEPARENT, trace.header());
    }
    // A client that was refused before `100 Continue` may or may not send its body.
    if !app.keeps_connections() || (expects && access.code.is_some()) {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response.extensions_mut().insert(access);
    response
}

/// A request with no reply yet. hyper drops it if the client hangs up.
struct Pending<'a> {
    app: &'a App,
    start: Instant,
    access: Option<Access>,
}

impl Drop for Pending<'_> {
    fn drop(&mut self) {
        if let Some(access) = &self.access {
            let hung_up = StatusCode::from_u16(499).expect("nginx's status for this is valid");
            self.app.metrics.count_request(access.route, hung_up, self.start.elapsed());
            access.log(hung_up.as_u16(), self.start.elapsed());
        }
    }
}
