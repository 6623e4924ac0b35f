//! Holds replies to `openapi.yaml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use jsonschema::Validator;
use serde_json::{Value, json};

use super::Reply;

pub const TEXT: &str = include_str!("../../../openapi.yaml");

pub static SPEC: LazyLock<Value> = LazyLock::new(|| serde_saphyr::from_str(TEXT).unwrap());

/// The spec lets replies gain fields, but today's must all be in it.
static SCHEMAS: LazyLock<HashMap<String, Validator>> = LazyLock::new(|| {
    let mut schemas = SPEC["components"]["schemas"].as_object().unwrap().clone();
    for schema in schemas.values_mut().filter(|schema| schema["type"] == "object") {
        schema["additionalProperties"] = false.into();
    }
    let validator = |name: &String| {
        let root = json!({"$ref": format!("#/components/schemas/{name}"), "components": {"schemas": schemas}});
        (name.clone(), jsonschema::validator_for(&root).unwrap())
    };
    schemas.keys().map(validator).collect()
});

#[track_caller]
pub fn check(schema: &str, value: &Value) {
    if let Err(error) = SCHEMAS[schema].validate(value) {
        panic!("no {schema}: {error} in {value}");
    }
}

/// What `node` refers to, or else itself.
pub fn resolve(node: &Value) -> &Value {
    node["$ref"].as_str().map_or(node, |target| SPEC.pointer(&target[1..]).unwrap())
}

/// The name of the schema of a media type, if it has a named one.
pub fn schema_name(media: &Value) -> Option<&str> {
    media["schema"]["$ref"].as_str()?.rsplit('/').next()
}

/// Checks the status, the content type and the body, for a route that the spec has.
pub fn check_reply(method: &str, path: &str, reply: &Reply) {
    let Some(operation) = SPEC["paths"][path].get(method.to_lowercase()) else { return };
    let content_type = reply.header("content-type").unwrap().split(';').next().unwrap();
    let media =
        &resolve(&operation["responses"][reply.status.to_string()])["content"][content_type];
    assert!(media.is_object(), "the spec has no {} {content_type} for {path}", reply.status);
    if reply.header("content-encoding").is_some() || !content_type.ends_with("json") {
        return;
    }
    assert!(reply.text().ends_with('\n'));
    for line in reply.text().lines().take(100) {
        let line: Value = serde_json::from_str(line).unwrap();
        let schema = schema_name(media).unwrap_or(match path {
            _ if line["error"].is_object() => "BadLine",
            "/solve/batch" => "SolveReply",
            _ => "VerifyReply",
        });
        check(schema, &line);
    }
}
