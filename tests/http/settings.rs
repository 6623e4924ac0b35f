//! Flags, the environment, and `snakepath healthcheck`.

use std::net::TcpListener;
use std::process::Command;

use crate::harness::{Server, open_grid, snakepath};

/// Runs a command that must fail with one line, and returns the line.
#[track_caller]
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), text.lines().count()), (Some(1), 1), "{text}");
    text
}

#[test]
fn a_bad_setting_ends_the_program_with_one_line() {
    for (args, cause) in [
        ("--max-side 4097", "--max-side"),
        ("--max-body lots", "64MiB"),
        ("--max-inflight 64MiB", "must fit one largest request"),
        ("--workers 0", "--workers"),
        ("--queue-timeout 5", "30s"),
        ("--body-timeout 0s", "more than 0"),
        ("--idle-timeout 1000years", "at most"),
        ("--cors-origin https://a.example/", "trailing slash"),
        ("--log-format xml", "--log-format"),
        ("--prot 1", "--prot"),
    ] {
        assert!(complaint(snakepath(args).arg("--port=0")).contains(cause), "{args}");
    }
    assert!(complaint(snakepath("").env("PORT", "http")).contains("PORT"));
    assert!(
        complaint(snakepath("--port 0").env("RUST_LOG", "snakepath=loud")).contains("RUST_LOG")
    );
}

#[test]
fn a_busy_port_does_too() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert!(complaint(&mut snakepath(&format!("--port {port}"))).contains(&format!("port {port}")));
}

#[test]
fn a_flag_is_also_a_variable_and_overrides_it() {
    let status = |args: &str| {
        let server = Server::run(
            snakepath(args).envs([("SNAKEPATH_MAX_SIDE", "3"), ("SNAKEPATH_PORT", "0")]),
        );
        server.post("/solve", open_grid(4, 4)).status
    };
    assert_eq!((status(""), status("--max-side 4")), (413, 200));
}

#[test]
fn the_healthcheck_finds_the_port_as_the_server_does() {
    let server = Server::start("");
    let ours = server.address.rsplit(':').next().unwrap();
    // This one accepts, and never answers.
    let mute = TcpListener::bind("127.0.0.1:0").unwrap();
    let other = &mute.local_addr().unwrap().port().to_string();
    let check = |args: &str, specific: &str, general: &str| {
        let mut command = snakepath(args);
        command.envs([
            ("SNAKEPATH_PORT", specific),
            ("PORT", general),
            ("SNAKEPATH_HOST", "0.0.0.0"),
        ]);
        command
    };

    assert!(check(&format!("healthcheck --port {ours}"), other, other).status().unwrap().success());
    assert!(check("healthcheck", ours, other).status().unwrap().success());
    assert!(
        check("healthcheck", &format!("tcp://127.0.0.1:{other}"), ours).status().unwrap().success()
    );
    assert!(complaint(&mut check("healthcheck", other, ours)).contains("no healthy server"));
}
