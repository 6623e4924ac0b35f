//! SIGTERM and SIGINT.

use std::net::TcpStream;

use crate::batch::long_replies;
use crate::harness::{LEFT, Server, eventually};

const NO_DEADLINES: &str = "--shutdown-timeout 1h --idle-timeout 1h --body-timeout 1h";

#[test]
fn idle_connections_do_not_hold_up_the_exit() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(NO_DEADLINES);
        let _silent = server.connect();
        server.assert_serves();
        server.signal(signal);
        assert_eq!(server.await_exit().code(), Some(0));
        server.await_line("message", "stopped");
    }
}

#[test]
fn serving_goes_on_for_the_delay_with_readiness_failing() {
    let server = Server::start("--shutdown-delay 1h");
    assert_eq!(server.get("/readyz").status, 200);
    server.signal("TERM");
    server.await_line("message", "shutting down");

    server.get("/readyz").problem(503, "shutting_down", "shutting down");
    assert_eq!(server.get("/healthz").status, 200);
    let reply = server.connect().post("/solve", LEFT).reply();
    assert_eq!((reply.status, reply.header("connection")), (200, Some("close")));
}

#[test]
fn a_request_in_flight_is_finished() {
    let mut server = Server::start(&format!("{NO_DEADLINES} --shutdown-delay 100ms"));
    let mut client = server.connect();
    assert_eq!(client.begin("/solve", LEFT.len(), "Expect: 100-continue\r\n").reply().status, 100);
    server.signal("TERM");
    eventually("the listener's end", || TcpStream::connect(&server.address).err());

    assert_eq!(client.send(LEFT).reply().json()["moves"], 11);
    assert_eq!(server.await_exit().code(), Some(0));
}

#[test]
fn stragglers_are_cut_off_at_the_deadline() {
    let mut server = Server::start("--shutdown-timeout 200ms --idle-timeout 1h --body-timeout 1h");
    let (mut half_a_head, mut not_reading) = (server.connect(), server.connect());
    half_a_head.send("POST /solve HT");
    assert_eq!(not_reading.post("/solve/batch", &long_replies()).reply().status, 200);
    server.signal("TERM");

    assert_eq!(server.await_exit().code(), Some(0));
    server.await_line("message", "stopped at the deadline");
    assert!(!not_reading.rest().ends_with(b"\r\n0\r\n\r\n"));
}

#[test]
fn requests_sent_before_the_signal_are_answered_even_if_not_yet_accepted() {
    let mut server = Server::start(NO_DEADLINES);
    server.signal("STOP");
    let mut clients: Vec<_> = (0..20).map(|_| server.connect()).collect();
    for client in &mut clients {
        client.post("/solve", LEFT);
    }
    server.signal("TERM");
    server.signal("CONT");
    assert!(clients.iter_mut().all(|client| client.reply().status == 200));
    assert_eq!(server.await_exit().code(), Some(0));
}
