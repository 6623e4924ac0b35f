//! What no client can bring about, and so no integration test can show.

use std::io;
use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::http::Request;
use axum::routing::post;
use clap::Parser;

use super::{App, Problem, Route, observe, router};
use crate::admission::Lane;
use crate::config::Config;

#[tokio::test]
async fn a_panic_in_a_job_is_one_500_and_frees_what_the_job_held() {
    let config = Config::parse_from(["snakepath", "--workers=1", "--queue-timeout=0s"]);
    let (log, _writer) = tracing_appender::non_blocking(io::sink());
    let app = Arc::new(App::new(config, log.error_counter()).unwrap());
    let admission = app.admission.clone();
    let router = router(&app).0.route(
        "/panic",
        post(async move || -> Result<(), Problem> {
            let mut charge = admission.open_charge(Lane::Large);
            let job = move || charge.hold(1 << 20).map(|()| panic!("a secret"));
            Ok(admission.run(Lane::Large, job).await??)
        }),
    );
    let call = async |uri: &str| {
        let request =
            Request::post(uri).header("x-request-id", "r1").body(Body::from("[[0,0],[0,0]]"));
        let response = observe(&app, Route::OTHER, request.unwrap(), &router).await;
        let status = response.status().as_u16();
        (
            status,
            String::from_utf8(to_bytes(response.into_body(), 4096).await.unwrap().into()).unwrap(),
        )
    };

    let (status, body) = call("/panic").await;
    assert_eq!(status, 500);
    assert!(body.contains(r#""code":"internal","request_id":"r1""#), "{body}");
    assert!(!body.contains("secret"));
    assert_eq!(app.admission.load(Lane::Large).bytes, 0);

    // A batch needs the only large worker, and may not wait for it.
    assert_eq!(call("/solve/batch").await, (200, "{\"moves\":1}\n".into()));
}
