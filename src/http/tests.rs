//! What no client can bring about or see, and so no integration test can show.

use std::io;
use std::sync::{Arc, Mutex};

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::Request;
use axum::routing::post;
use clap::{Args, Command};
use fastrand::Rng;
use serde_json::{Value, json};
use tower::ServiceExt;

use super::body::form::Form;
use super::{App, Problem, gzip, routes, with_middleware};
use crate::admission::{Lane, Need};
use crate::allocations::within;
use crate::api::{Reader, Verify};
use crate::config::Config;

pub(super) fn app() -> Arc<App> {
    let arguments = ["snakepath", "--workers=1", "--queue-timeout=0s"];
    let arguments = Config::augment_args(Command::new("snakepath")).get_matches_from(arguments);
    let (log, _writer) = tracing_appender::non_blocking(io::sink());
    Arc::new(App::new(Config::from_arguments(&arguments), log.error_counter()).unwrap())
}

#[derive(Default)]
struct Captured(Mutex<Vec<u8>>);

impl io::Write for &Captured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn a_panic_in_a_job_is_one_500_with_its_request_id_and_frees_what_the_job_held() {
    // The job runs on another thread, so this must be the subscriber of the whole process.
    let log = Arc::new(Captured::default());
    let subscriber = tracing_subscriber::fmt().json().with_max_level(tracing::Level::ERROR);
    subscriber.with_writer(log.clone()).init();
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        crate::telemetry::log_panic(panic);
        usual_hook(panic);
    }));

    let panic = post(async |State(app): State<Arc<App>>| -> Result<(), Problem> {
        let mut reservation = app.memory.reservation(Lane::Large);
        let job = move || reservation.try_resize(Need::Job(1 << 20)).map(|()| panic!("a secret"));
        Ok(app.workers.run(Lane::Large, job).await??)
    });
    let app = app();
    let router = with_middleware(routes().route("/panic", panic), &app);
    let call = async |uri: &str| {
        let request =
            Request::post(uri).header("x-request-id", "r1").body(Body::from("[[0,0],[0,0]]"));
        let (head, body) = router.clone().oneshot(request.unwrap()).await.unwrap().into_parts();
        (
            head.status.as_u16(),
            String::from_utf8(to_bytes(body, 4096).await.unwrap().into()).unwrap(),
        )
    };

    let (status, body) = call("/panic").await;
    assert_eq!(status, 500);
    assert!(body.contains(r#""code":"internal","request_id":"r1""#), "{body}");
    assert!(!body.contains("secret"));
    assert_eq!(app.memory.held(Lane::Large), 0);

    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    let line: Value =
        serde_json::from_str(log.lines().find(|line| line.contains("secret")).unwrap()).unwrap();
    assert_eq!(line["fields"]["message"], "bug");
    assert_eq!(line["spans"], json!([{"name": "request", "request_id": "r1"}]));

    // A batch needs the only large worker, and may not wait for it.
    assert_eq!(call("/solve/batch").await, (200, "{\"moves\":1}\n".into()));
}

#[test]
fn gzip_allocates_no_more_than_it_reserves() {
    let (app, rng) = (app(), &mut Rng::with_seed(2));
    let noise: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(300_000).collect();
    let packed =
        within(gzip::memory_to_deflate(noise.len()), || gzip::Deflater::new().piece(&noise, true));

    let mut reservation = app.memory.reservation(Lane::Large);
    let peak = allocation_counter::measure(|| {
        assert!(
            gzip::inflate(&packed, 1 << 20, None, &mut reservation).unwrap().into_bytes() == noise
        );
    });
    assert!(peak.bytes_max <= reservation.bytes() as u64);
}

#[test]
fn a_form_allocates_no_more_than_it_reserves() {
    let limits = app().config.limits();
    let part = |name: &str, value: &[u8]| {
        [
            format!("--b\r\nContent-Disposition: form-data; name={name}\r\n\r\n").as_bytes(),
            value,
            b"\r\n--b--",
        ]
        .concat()
    };
    let multipart = || Form::Multipart { boundary: "b".into() };
    for (form, body) in [
        (Form::UrlEncoded, format!("grid={}", "0%2C".repeat(100_000)).into_bytes()),
        (Form::UrlEncoded, format!("path={}", "RD+".repeat(100_000)).into_bytes()),
        (Form::UrlEncoded, format!("answer={}", "%E9".repeat(100_000)).into_bytes()),
        (Form::UrlEncoded, [&b"id=1&answer=+"[..], &[0xe9; 300_000]].concat()),
        (multipart(), part("grid", &[b'0'; 300_000])),
        (multipart(), part("answer", &[0xe9; 300_000])),
    ] {
        let mut reader = Reader::<Verify>::new(limits, false);
        within(form.memory(&body, &reader), || form.open(body, &mut reader)).unwrap();
    }
}
