//! The routes for operators. They need no worker and no reserved memory, so they answer
//! under any load.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::{get, options};
use axum::{Extension, Router};

use super::App;
use super::middleware::access::Quiet;
use super::paths::{HEALTH, METRICS, READINESS};
use super::problem::Problem;

/// HAProxy's checks send OPTIONS, and to `/`, unless they are told otherwise.
pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route(HEALTH, get(health).options(health))
        .route(READINESS, get(readiness).options(readiness))
        .route("/", options(readiness))
        .route(METRICS, get(metrics))
}

async fn health() -> impl IntoResponse {
    (Extension(Quiet), [(header::CONTENT_TYPE, "application/json")], "{\"status\":\"ok\"}\n")
}

async fn readiness(State(app): State<Arc<App>>) -> impl IntoResponse {
    if app.is_shutting_down() {
        Err((Extension(Quiet), Problem::ShuttingDown))
    } else {
        Ok(health().await)
    }
}

async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let text = app.metrics.render(&app.memory, &app.workers, app.connections.get());
    (Extension(Quiet), [(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text)
}
