//! The routes, and the middleware around them.

mod app;
mod assets;
mod batch;
mod buffer;
mod gzip;
mod memory;
mod observe;
mod probes;
mod problem;
mod single;
mod solve;
#[cfg(test)]
mod tests;
mod upload;
mod verify;
mod wire;

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, Response, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use hyper::body::Incoming;
use tower::{Service, ServiceBuilder};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};
use tower_http::trace::TraceLayer;
use tracing::Span;

use crate::decode::Task;
use crate::telemetry::Access;
pub(crate) use app::App;
use observe::{Route, observe};
use problem::Problem;
use upload::Upload;

/// The whole service, ready for a connection.
pub(crate) fn service(
    app: &Arc<App>,
) -> impl Service<
    Request<Incoming>,
    Response = Response<impl HttpBody<Data = Bytes, Error = axum::Error> + use<>>,
    Error = Infallible,
    Future: Send,
> + Clone
+ use<> {
    let (router, routes) = router(app);
    let shared = Arc::new((app.clone(), router, routes));
    // The line is one flat event, which a log search reads more easily than a span.
    let access_log = TraceLayer::new_for_http()
        .make_span_with(Span::none())
        .on_request(())
        .on_response(|response: &Response<_>, taken: Duration, _: &Span| {
            if let Some(access) = response.extensions().get::<Access>() {
                access.log(response.status().as_u16(), taken);
            }
        })
        .on_body_chunk(())
        .on_eos(())
        .on_failure(());
    ServiceBuilder::new().layer(access_log).service_fn(move |request: Request<Incoming>| {
        let shared = shared.clone();
        async move {
            let (app, router, routes) = &*shared;
            let route = routes.iter().find(|route| route.path == request.uri().path());
            Ok(observe(app, *route.unwrap_or(&Route::OTHER), request.map(Body::new), router).await)
        }
    })
}

/// The router, and the list of what it serves.
fn router(app: &Arc<App>) -> (Router, Vec<Route>) {
    let one = |task: Task| post(move |State(app), request| single::answer(app, task, request));
    let batch = |task: Task| post(move |State(app), request| batch::answer(app, task, request));
    let api = [
        (Route::new("/solve"), one(Task::Solve)),
        (Route::new("/verify"), one(Task::Verify)),
        (Route::new("/solve/batch"), batch(Task::Solve)),
        (Route::new("/verify/batch"), batch(Task::Verify)),
        (Route::probe("/healthz"), get(probes::health)),
        (Route::probe("/readyz"), get(probes::readiness)),
        (Route::probe("/metrics"), get(probes::metrics)),
    ];
    let files = assets::routes().map(|(path, handler)| (Route::new(path), handler));

    let (mut router, mut routes) = (Router::new(), Vec::new());
    for (route, handler) in api.into_iter().chain(files) {
        router = router.route(route.path, handler);
        routes.push(route);
    }
    let refuse = |problem: Problem| {
        move |State(app): State<Arc<App>>, request: Request| async move {
            drop(Upload::split(request, &app));
            problem
        }
    };
    router = router
        .fallback(refuse(Problem::NotFound))
        .method_not_allowed_fallback(refuse(Problem::MethodNotAllowed))
        .layer(CatchPanicLayer::custom(|_| {
            Problem::Internal("a handler panicked".into()).into_response()
        }));
    if !app.config.cors_origin.is_empty() {
        router = router.layer(cors(&app.config.cors_origin));
    }
    (router.with_state(app.clone()), routes)
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let any = origins.iter().any(|origin| origin == "*");
    CorsLayer::new()
        .allow_origin(if any { AllowOrigin::any() } else { AllowOrigin::list(origins.to_vec()) })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([observe::REQUEST_ID, observe::TRACEPARENT, header::RETRY_AFTER])
        .max_age(Duration::from_hours(1))
}
