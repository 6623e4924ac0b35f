//! Past its memory or its workers the service says 503, and goes on.

use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use crate::harness::{LEFT, Server, Socket, eventually, gzip, open_grid, snakepath};

const SMALL_LIMITS: &str = "--max-body 1MiB --max-inflight 8MiB";
const LARGE_BYTES: &str = "inflight_bytes{lane=\"large\"}";
const MIB: usize = 1 << 20;

/// Holds nearly all the large lane of [`SMALL_LIMITS`], with bodies that never end.
pub fn fill_memory(server: &Server) -> Vec<Socket> {
    let hold = |held: usize| {
        let mut client = server.connect();
        client.begin("/solve", MIB, "").send(&" ".repeat(MIB - 1));
        server.await_metric(LARGE_BYTES, |bytes| bytes == (held * MIB) as f64);
        client
    };
    (1..=5).map(hold).collect()
}

/// Gives a large worker a long job: a path of millions of moves.
fn send_long_job(server: &Server) -> Socket {
    let mut client = server.connect();
    client.post("/verify", &format!(r#"{{"grid":{LEFT},"path":"{}"}}"#, "r ".repeat(2_000_000)));
    client
}

#[test]
fn without_memory_large_requests_get_503_and_small_ones_an_answer() {
    let server = Server::start(SMALL_LIMITS);
    let (holders, large) = (fill_memory(&server), open_grid(720, 720));

    let refusal = server.connect().post("/solve", &large).reply();
    refusal.problem(503, "overloaded", "--max-inflight");
    assert_eq!(refusal.header("retry-after"), Some("1"));
    assert_eq!(server.metric("refusals_total{reason=\"no_memory\"}"), 1.0);
    assert_eq!(server.post("/solve?include_path=1", open_grid(100, 100)).json()["moves"], 197);
    assert_eq!((server.get("/healthz").status, server.get("/readyz").status), (200, 200));

    drop(holders);
    server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
    assert_eq!(server.post("/solve", large).json()["moves"], 1437);
}

#[test]
fn a_body_is_charged_as_it_arrives_not_as_it_is_declared() {
    let server = Server::start(SMALL_LIMITS);
    let mut idlers: Vec<Socket> = (0..50).map(|_| server.connect()).collect();
    for idler in &mut idlers {
        idler.begin("/solve", MIB, "").send("[[0,0,0,0,");
    }
    server.await_metric(LARGE_BYTES, |bytes| (500.0..=1000.0).contains(&bytes));
    assert_eq!(server.post("/solve", open_grid(720, 720)).json()["moves"], 1437);
}

#[test]
fn in_a_flood_each_client_gets_an_answer_or_a_503() {
    let server = Server::start(SMALL_LIMITS);
    let body = open_grid(720, 720);
    let all_sending = Barrier::new(65);
    let statuses: Vec<u16> = thread::scope(|scope| {
        let client = || {
            let (mut client, (front, back)) = (server.connect(), body.split_at(body.len() - 1));
            client.begin("/solve", body.len(), "").send(front);
            // All 64 bodies are now under way at once, which is eight times the limit.
            all_sending.wait();
            let reply = client.send(back).reply();
            match reply.status {
                200 => assert_eq!(reply.json()["moves"], 1437),
                _ => drop(reply.problem(503, "overloaded", "try again")),
            }
            reply.status
        };
        let clients: Vec<_> = (0..64).map(|_| scope.spawn(client)).collect();
        server.await_metric("refusals_total{reason=\"no_memory\"}", |count| count > 0.0);
        let held = server.metric(LARGE_BYTES);
        all_sending.wait();
        assert!(held <= (8 * MIB) as f64);
        (0..20).for_each(|_| server.assert_serves());
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    assert!(statuses.contains(&200) && statuses.contains(&503));
    server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
    server.await_metric("inflight_bytes{lane=\"small\"}", |bytes| bytes == 0.0);
}

#[test]
fn the_wait_for_a_worker_is_limited() {
    let server = Server::start("--workers 1 --queue-timeout 1ms");
    for path in ["/solve?format=text", "/solve/batch"] {
        // The long job may end before the request meets it, and then another is sent.
        let refusal = eventually("a refusal", || {
            let mut busy = send_long_job(&server);
            while busy.is_silent_for(Duration::from_millis(1)) {
                server.assert_serves();
                let reply = server.post(path, LEFT);
                if reply.status != 200 {
                    return Some(reply);
                }
            }
            None
        });
        refusal.problem(503, "overloaded", "--queue-timeout");
        assert_eq!(refusal.header("retry-after"), Some("1"));
    }
}

#[test]
fn work_that_nobody_waits_for_is_not_started() {
    let server = Server::start("--workers 1 --queue-timeout 60s");
    let mut busy = Vec::new();
    while server.metric("jobs_waiting{lane=\"large\"}") < 3.0 {
        busy.push(send_long_job(&server));
    }
    assert!(server.connect().post("/solve/batch", LEFT).is_silent_for(Duration::from_millis(20)));
    server.await_metric("requests_total{route=\"/solve/batch\",status=\"499\"}", |count| {
        count == 1.0
    });

    assert!(busy.iter_mut().all(|client| client.reply().status == 200));
    server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
    assert_eq!(server.metric("outcomes_total{outcome=\"solved\"}"), 0.0);
}

#[test]
fn the_least_memory_that_is_accepted_fits_every_kind_of_largest_request() {
    let refusal = snakepath("--max-body 1MiB --max-inflight 1").output().unwrap().stderr;
    let least = str::from_utf8(&refusal)
        .unwrap()
        .split([' ', ','])
        .find(|word| word.ends_with("MiB"))
        .unwrap();
    let server = Server::start(&format!("--max-body 1MiB --max-inflight {least}"));

    let rows = |rows: usize, cols: usize| format!("{}\\n", "0".repeat(cols)).repeat(rows);
    let request =
        |grid: String, more: &str| format!("{{\"id\":\"é\",\u{a0}\"grid\":\"{grid}\"{more}}}");
    let moves = format!(r#","path":"\t{}""#, "r ".repeat(380_000));
    for (path, body) in [
        ("/solve?include_path=1", request(rows(4096, 253), "")),
        ("/solve/batch?include_path=1", request(rows(255, 4096), "")),
        ("/solve?format=svg", request(rows(512, 512), "")),
        ("/verify?format=text", request(rows(512, 512), &moves)),
    ] {
        let body = gzip(body.as_bytes());
        let reply = server.post_with(path, &[("content-encoding", "gzip")], body);
        assert!(
            reply.status == 200 && !reply.text().contains("\"error\""),
            "{path}: {}",
            reply.text()
        );
        server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
    }
}
