//! The examples in the docs and in the spec are true.

use std::fs;

use serde_json::Value;

use crate::harness::Server;
use crate::harness::spec::{self, SPEC};

/// Runs a curl command of the docs without curl, which plain `cargo test` may lack.
fn curl(server: &Server, command: &[String]) -> String {
    let (mut path, mut body, mut headers) = ("", String::new(), Vec::new());
    let mut args = command.iter().map(String::as_str);
    assert_eq!(args.next(), Some("curl"));
    while let Some(arg) = args.next() {
        match arg {
            "-d" | "--data-binary" => body = args.next().unwrap().into(),
            "-H" => headers.push(args.next().unwrap().split_once(": ").unwrap()),
            url => path = url.strip_prefix("localhost:8080").unwrap(),
        }
    }
    server.post_with(path, &headers, body).text().into()
}

/// Checks each `$ curl` in the `console` blocks of a page, and counts them.
fn check_page(server: &Server, page: &str) -> usize {
    let text = fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<&str> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        // The command ends at the first line end that is neither quoted nor escaped.
        let ends = example.match_indices('\n').map(|(end, _)| end);
        let (command, end) =
            ends.filter_map(|end| Some((shlex::split(&example[..end])?, end))).next().unwrap();
        assert_eq!(
            curl(server, &command).trim(),
            example[end..].trim(),
            "{page}: {}",
            &example[..end]
        );
    }
    examples.len()
}

#[test]
fn curl_examples_give_the_output_shown() {
    let server = Server::start("");
    assert!(check_page(&server, "README.md") >= 1);
    assert!(check_page(&server, "docs/api.md") >= 6);
    assert!(check_page(&server, "docs/pictures.md") >= 1);
}

#[test]
fn the_spec_has_a_valid_example_of_each_request_and_reply() {
    let server = Server::start("");
    assert_eq!(SPEC["info"]["version"], env!("CARGO_PKG_VERSION"));
    let entries = |node: &'static Value| node.as_object().into_iter().flatten();
    for (path, item) in entries(&SPEC["paths"]) {
        let bodies = entries(&item["post"]["requestBody"]["content"]);
        for (content_type, media) in
            bodies.filter(|(_, media)| media["schema"]["format"] != "binary")
        {
            let body = media["example"]
                .as_str()
                .map_or_else(|| media["example"].to_string(), str::to_owned);
            assert!(
                server.post(path, body).lines().iter().all(|line| line["error"].is_null()),
                "{path} {content_type}"
            );
        }
        let responses = entries(item).flat_map(|(_, operation)| entries(&operation["responses"]));
        for (_, media) in
            responses.flat_map(|(_, response)| entries(&spec::resolve(response)["content"]))
        {
            let named = entries(&media["examples"]).map(|(_, example)| &example["value"]);
            let examples: Vec<&Value> = named.chain(media.get("example")).collect();
            assert!(!examples.is_empty(), "{path} has a reply with no example");
            for example in examples {
                spec::schema_name(media)
                    .into_iter()
                    .for_each(|schema| spec::check(schema, example));
            }
        }
    }
}
