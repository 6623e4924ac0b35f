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

fn entries(node: &Value) -> impl Iterator<Item = (&String, &Value)> {
    node.as_object().into_iter().flatten()
}

/// The example of a request body. A form has one for each text field, as the viewer needs.
fn example_of(media: &Value) -> Value {
    media.get("example").cloned().unwrap_or_else(|| {
        let fields = entries(&media["schema"]["properties"]).filter_map(|(name, schema)| {
            let schema = spec::resolve(schema);
            let is_text = schema["type"] == "string" && schema["enum"].is_null();
            let example = match schema["format"].as_str() {
                Some("binary") => Some(""),
                _ => schema["examples"][0].as_str(),
            };
            is_text.then(|| (name.clone(), example.expect("a text field has `examples`").into()))
        });
        Value::Object(fields.collect())
    })
}

/// The bodies that an example stands for, each with its `Content-Type`.
fn bodies(content_type: &str, example: &Value) -> Vec<(String, String)> {
    let fields = entries(example).filter_map(|(name, value)| Some((name, value.as_str()?)));
    match (content_type, example) {
        ("application/x-www-form-urlencoded", _) => {
            let form =
                form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
            vec![(content_type.into(), form)]
        }
        ("multipart/form-data", _) => {
            let parts = fields.map(|(name, value)| {
                format!("--X\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n")
            });
            vec![(format!("{content_type}; boundary=X"), parts.collect::<String>() + "--X--\r\n")]
        }
        (_, Value::Array(requests)) => {
            let lines: Vec<String> = requests.iter().map(Value::to_string).collect();
            vec![
                (content_type.into(), example.to_string()),
                ("application/x-ndjson".into(), lines.join("\n")),
            ]
        }
        (_, Value::String(text)) => vec![(content_type.into(), text.clone())],
        _ => vec![(content_type.into(), example.to_string())],
    }
}

#[test]
fn each_request_in_the_spec_has_an_example_that_is_answered() {
    let server = Server::start("");
    for (path, item) in entries(&SPEC["paths"]) {
        for (content_type, media) in entries(&item["post"]["requestBody"]["content"]) {
            for (content_type, body) in bodies(content_type, &example_of(media)) {
                let reply = server.post_with(path, &[("content-type", &content_type)], body);
                let answered = reply.status == 200 && !reply.text().contains("\"error\"");
                assert!(answered, "{path} {content_type}: {}", reply.text());
            }
        }
    }
}

#[test]
fn each_reply_in_the_spec_has_a_valid_example() {
    assert_eq!(SPEC["info"]["version"], env!("CARGO_PKG_VERSION"));
    for (path, item) in entries(&SPEC["paths"]) {
        let responses = entries(item).flat_map(|(_, operation)| entries(&operation["responses"]));
        for (_, media) in
            responses.flat_map(|(_, response)| entries(&spec::resolve(response)["content"]))
        {
            let named = entries(&media["examples"]).map(|(_, example)| &example["value"]);
            let examples: Vec<&Value> = named.chain(media.get("example")).collect();
            assert!(!examples.is_empty(), "{path} has a reply with no example");
            examples.iter().for_each(|example| spec::check_schema(&media["schema"], example));
        }
    }
}
