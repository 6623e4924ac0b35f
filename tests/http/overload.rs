//! Past its memory or its workers the service waits, then says 503, and goes on.

use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use crate::harness::{LEFT, Server, Socket, eventually, gzip, open_grid, snakepath};

/// The largest request fills the large lane, so there is no fallback pool.
pub const SMALL_LIMITS: &str = "--max-body 2MiB --max-inflight 8MiB";
const LARGE_BYTES: &str = "inflight_bytes{lane=\"large\"}";
const MIB: usize = 1 << 20;

/// Leaves no room for a large upload under [`SMALL_LIMITS`], by replies that nobody reads.
pub fn fill_memory(server: &Server) -> Vec<Socket> {
    let (mut holders, batch) = (Vec::new(), "{\"x\":1}\n".repeat(20_000));
    eventually("a full lane", || {
        let mut client = server.connect();
        assert_eq!(client.post("/solve/batch", &batch).reply().status, 200);
        holders.push(client);
        (server.metric(LARGE_BYTES) > 4.85 * MIB as f64).then_some(())
    });
    holders
}

/// Gives a large worker a long job: four million cells to repair.
fn send_long_job(server: &Server) -> Socket {
    let mut client = server.connect();
    let rows = format!("{}1\n", "0".repeat(2000)).repeat(2000);
    client.post("/repair", &rows);
    client
}

#[test]
fn without_memory_large_requests_get_503_and_small_ones_an_answer() {
    let server = Server::start(&format!("{SMALL_LIMITS} --queue-timeout 1s"));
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

/// Posts again and again and reads no reply, until the server refuses.
fn hold_replies(server: &Server, path: &str, body: &str) -> Vec<Socket> {
    let post = || {
        let mut client = server.connect();
        (client.post(path, body).sip(12) == b"HTTP/1.1 200").then_some(client)
    };
    let holders: Vec<Socket> = std::iter::from_fn(post).take(200).collect();
    assert!((1..200).contains(&holders.len()), "{path}: {}", holders.len());
    holders
}

#[test]
fn slow_readers_never_lock_out_a_request_that_needs_little() {
    let server = Server::start(
        "--max-body 4MiB --max-inflight 32MiB --queue-timeout 200ms --body-timeout 1h",
    );
    let digits = |side: usize| format!("{}\n", "0".repeat(side)).repeat(side);
    let assert_answers = || {
        assert_eq!(server.post("/solve/batch", "[[0,0],[0,0]]\n[[0,0],[0,1]]").status, 200);
        assert_eq!(server.post("/solve?format=svg", "00\n00").status, 200);
        assert_eq!(server.post("/solve", open_grid(300, 300)).json()["moves"], 597);
        let (head, grid) =
            ("POST /solve HTTP/1.1\r\nTransfer-Encoding: chunked", open_grid(300, 300));
        let chunked = format!("{head}\r\n\r\n{:x}\r\n{grid}\r\n0\r\n\r\n", grid.len());
        assert_eq!(server.connect().send(&chunked).reply().json()["moves"], 597);
        let packed = gzip(LEFT.as_bytes());
        assert_eq!(
            server.post_with("/repair", &[("content-encoding", "gzip")], packed).status,
            200
        );
    };

    // Large replies take the large lane, and leave room even for a long reply.
    let mut large = Vec::new();
    for _ in 0..4 {
        let mut client = server.connect();
        assert_eq!(client.post("/parse", &digits(1500)).sip(12), b"HTTP/1.1 200");
        large.push(client);
    }
    assert_eq!(server.post("/parse", digits(1500)).status, 503);
    assert_answers();
    assert_eq!(server.post("/parse", digits(500)).status, 200);

    // So do as many readers of endless batches as are let in.
    let _batches = hold_replies(&server, "/solve/batch", &"{\"x\":1}\n".repeat(20_000));
    assert_answers();
    assert_eq!(server.post("/parse", digits(500)).status, 200);
    let puzzles = server.post("/generate/batch?rows=100", "{}\n".repeat(8));
    assert_eq!((puzzles.status, puzzles.text().lines().count()), (200, 8));

    // Readers of lesser replies can leave room for short replies only.
    let _lesser = hold_replies(&server, "/parse", &digits(500));
    assert_answers();
    assert_eq!(server.metric("replies_cut_total{route=\"/parse\"}"), 0.0);
}

#[test]
fn a_request_waits_for_memory() {
    let server = Server::start(&format!("{SMALL_LIMITS} --queue-timeout 60s"));
    let holders = fill_memory(&server);
    thread::scope(|scope| {
        let waiter = scope.spawn(|| server.post("/solve", open_grid(720, 720)));
        server.await_metric("memory_waiting{lane=\"large\"}", |count| count == 1.0);
        drop(holders);
        assert_eq!(waiter.join().unwrap().json()["moves"], 1437);
    });
}

#[test]
fn stalled_uploads_give_way_but_only_to_a_request_that_lacks_memory() {
    let server = Server::start(&format!("{SMALL_LIMITS} --queue-timeout 60s --body-timeout 1h"));
    let stall = || {
        let mut client = server.connect();
        client.begin("/solve", MIB, "").send(&" ".repeat(200_000));
        client
    };
    let mut alone = stall();
    assert!(alone.is_silent_for(Duration::from_millis(4500)));

    let _others: Vec<Socket> = (0..8).map(|_| stall()).collect();
    server.await_metric("memory_waiting{lane=\"large\"}", |count| count > 0.0);
    assert_eq!(server.post("/solve", open_grid(720, 720)).json()["moves"], 1437);
    alone.reply().problem(408, "body_timeout", "while other requests lacked memory");
}

#[test]
fn a_body_is_charged_as_it_arrives_not_as_it_is_declared() {
    let server = Server::start(SMALL_LIMITS);
    let mut idlers: Vec<Socket> = (0..50).map(|_| server.connect()).collect();
    for idler in &mut idlers {
        idler.begin("/solve", MIB, "").send("[[0,0,0,0,");
    }
    server.await_metric(LARGE_BYTES, |bytes| (500.0..=2000.0).contains(&bytes));
    assert_eq!(server.post("/solve", open_grid(720, 720)).json()["moves"], 1437);
}

/// Posts `body` from 64 clients at once, which is eight times the memory. Returns the statuses.
fn burst(server: &Server, path: &str, body: &str, moves: usize) -> Vec<u16> {
    let all_ready = Barrier::new(65);
    let statuses = thread::scope(|scope| {
        let client = || {
            let mut client = server.connect();
            all_ready.wait();
            let reply = client.post(path, body).reply();
            match reply.status {
                200 => assert_eq!(reply.json()["moves"], moves),
                _ => drop(reply.problem(503, "overloaded", "try again")),
            }
            reply.status
        };
        let clients: Vec<_> = (0..64).map(|_| scope.spawn(client)).collect();
        all_ready.wait();
        for _ in 0..20 {
            server.assert_serves();
            assert!(server.metric(LARGE_BYTES) <= (8 * MIB) as f64);
        }
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });
    server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
    server.await_metric("inflight_bytes{lane=\"small\"}", |bytes| bytes == 0.0);
    statuses
}

#[test]
fn a_burst_of_regular_grids_is_answered_whole() {
    let server = Server::start(&format!("{SMALL_LIMITS} --queue-timeout 50s"));
    assert_eq!(burst(&server, "/solve", &open_grid(720, 720), 1437), [200; 64]);
}

#[test]
fn a_burst_of_batches_is_answered_whole() {
    let server = Server::start(&format!("{SMALL_LIMITS} --queue-timeout 50s"));
    let batch = format!("{}{LEFT}", format!("{:999}\n", "").repeat(900));
    assert_eq!(burst(&server, "/solve/batch", &batch, 11), [200; 64]);
}

#[test]
fn in_a_burst_of_irregular_grids_each_client_gets_an_answer_or_a_503() {
    let server = Server::start(SMALL_LIMITS);
    let irregular = open_grid(720, 720).replacen("0],[0", "0 ],[0", 1);
    assert!(burst(&server, "/solve", &irregular, 1437).contains(&200));
}

#[test]
fn slow_work_queues_in_the_large_lane_for_a_limited_time() {
    let server = Server::start("--workers 1 --queue-timeout 1ms");
    let titled = format!("{}{LEFT}", "a\n".repeat(20_000));
    let to_repair = format!("{}\n", "0".repeat(300)).repeat(300);
    for (path, body) in [
        ("/solve?format=text", LEFT),
        ("/solve/batch", LEFT),
        ("/solve", &titled),
        ("/repair", &to_repair),
        ("/generate?rows=128", ""),
    ] {
        // The long job may end before the request meets it, and then another is sent.
        let mut busy = send_long_job(&server);
        let refusal = eventually(path, || {
            if !busy.is_silent_for(Duration::from_millis(1)) {
                busy = send_long_job(&server);
            }
            server.assert_serves();
            Some(server.post(path, body.to_owned())).filter(|reply| reply.status != 200)
        });
        refusal.problem(503, "overloaded", "--queue-timeout");
        assert_eq!(refusal.header("retry-after"), Some("1"));
    }
}

#[test]
fn work_that_nobody_waits_for_is_not_started() {
    // A round counts only if the long job outlasts the hang-up.
    let (server, mut busy) = eventually("a hang-up behind a long job", || {
        let server = Server::start("--workers 1 --queue-timeout 60s");
        let (mut busy, mut leaver) = (send_long_job(&server), server.connect());
        let mut while_busy = |name: &str| {
            eventually(name, || {
                let happened = server.metric(name) == 1.0;
                let is_busy = busy.is_silent_for(Duration::from_millis(1));
                (happened || !is_busy).then_some(is_busy.then_some(()))
            })
        };
        while_busy("jobs_running{lane=\"large\"}")?;
        leaver.post("/solve?format=text", LEFT);
        while_busy("jobs_waiting{lane=\"large\"}")?;
        drop(leaver);
        while_busy("requests_total{route=\"/solve\",status=\"499\"}")?;
        // Its job has left the queue, though the only worker never came free.
        assert_eq!(server.metric("jobs_waiting{lane=\"large\"}"), 0.0);
        Some((server, busy))
    });
    assert_eq!(busy.reply().status, 200);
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
        ("/solve?include_path=1&include_stats=1", request(rows(4096, 253), "")),
        ("/solve/batch?include_path=1", request(rows(255, 4096), "")),
        ("/solve?format=svg", request(rows(512, 512), "")),
        ("/verify?format=text", request(rows(512, 512), &moves)),
        ("/repair/batch?include_path=1", request(rows(255, 4096), "")),
        ("/parse", request(rows(255, 4096), "")),
        ("/generate/batch?rows=128", "{}".into()),
    ] {
        for (encoding, body) in [("gzip", gzip(body.as_bytes())), ("identity", body.into())] {
            let reply = server.post_with(path, &[("content-encoding", encoding)], body);
            let is_answered = reply.status == 200 && !reply.text().contains("\"error\"");
            assert!(is_answered, "{path}, {encoding}: {}", reply.text());
            server.await_metric(LARGE_BYTES, |bytes| bytes == 0.0);
        }
    }
}
