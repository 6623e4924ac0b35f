//! The two services that bracket ours, with no middleware.

use axum::body::Bytes;
use axum::extract::DefaultBodyLimit;
use axum::routing::post;
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use tokio::net::TcpListener;
use tokio::task::spawn_blocking;

use super::Flat;
use super::array_bfs::ArrayBfs;
use crate::grids::Rows;

#[derive(Deserialize)]
pub struct Request {
    pub grid: Rows,
}

#[derive(Serialize)]
struct Reply {
    moves: i64,
}

/// What most people would write.
async fn textbook(Json(request): Json<Request>) -> Json<Reply> {
    let moves = spawn_blocking(move || ArrayBfs::default().solve(&Flat::new(&request.grid)));
    Json(Reply { moves: moves.await.unwrap().map_or(-1, |moves| moves as i64) })
}

/// What is left if decoding and solving cost nothing.
async fn limit(_body: Bytes) -> &'static str {
    spawn_blocking(|| ()).await.unwrap();
    "{\"moves\":0}"
}

/// Serves both on the loopback port in `PORT`.
pub fn serve() {
    let router = Router::new().route("/textbook", post(textbook)).route("/limit", post(limit));
    let address = format!("127.0.0.1:{}", std::env::var("PORT").unwrap());
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let listener = TcpListener::bind(address).await.unwrap();
        let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
        axum::serve(listener, router.layer(DefaultBodyLimit::disable())).await.unwrap();
    });
}
