//! The routes for operators. They need no worker and no charge, so they answer
//! under any load.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;

use super::App;
use super::problem::Problem;

pub(super) async fn health() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "application/json")], "{\"status\":\"ok\"}\n")
}

pub(super) async fn readiness(State(app): State<Arc<App>>) -> Result<impl IntoResponse, Problem> {
    if app.is_shutting_down() { Err(Problem::ShuttingDown) } else { Ok(health().await) }
}

pub(super) async fn metrics(State(app): State<Arc<App>>) -> impl IntoResponse {
    let content_type = "text/plain; version=0.0.4; charset=utf-8";
    ([(header::CONTENT_TYPE, content_type)], app.metrics.render(&app.admission))
}
