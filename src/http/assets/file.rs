//! Serves a file that is built into the binary, with gzip and an `ETag`.

use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use crate::http::{App, gzip};

pub(in crate::http) const HTML: &str = "text/html; charset=utf-8";
pub(in crate::http) const SCRIPT: &str = "text/javascript; charset=utf-8";
pub(in crate::http) const STYLE: &str = "text/css; charset=utf-8";

pub(in crate::http) struct File {
    content_type: &'static str,
    /// The `Content-Security-Policy`.
    policy: &'static str,
    content: &'static [u8],
    /// Made at the first request, because most replicas never get one.
    prepared: OnceLock<Prepared>,
}

struct Prepared {
    /// A hash of the content in quotes, so that all replicas of a release agree.
    tag: String,
    packed: Option<Bytes>,
}

impl File {
    pub fn new(content_type: &'static str, policy: &'static str, content: &'static [u8]) -> Self {
        Self { content_type, policy, content, prepared: OnceLock::new() }
    }

    pub fn into_route(self) -> MethodRouter<Arc<App>> {
        let file = Arc::new(self);
        get(async move |request: HeaderMap| file.serve(&request))
    }

    pub fn serve(&self, request: &HeaderMap) -> Response {
        let Prepared { tag, packed } = self.prepared.get_or_init(|| prepare(self.content));
        // The tag is weak, because the plain and the gzip form share it.
        let etag = HeaderValue::try_from(format!("W/{tag}")).expect("a tag is ASCII");
        let headers = [
            (header::CONTENT_SECURITY_POLICY, self.policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // A page and its scripts must come from the same release.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let is_cached = is_cached(request, tag);
        let deflated = packed.clone().filter(|_| gzip::is_accepted(request) && !is_cached);
        let is_gzip = deflated.is_some();
        let mut response = if is_cached {
            StatusCode::NOT_MODIFIED.into_response()
        } else {
            let body = Body::from(deflated.unwrap_or(Bytes::from_static(self.content)));
            ([(header::CONTENT_TYPE, self.content_type)], body).into_response()
        };
        if packed.is_some() {
            gzip::label(&mut response, is_gzip);
        }
        (headers, [(header::ETAG, etag)], response).into_response()
    }
}

fn prepare(content: &[u8]) -> Prepared {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    let pack = || gzip::Deflater::new().piece(content, true).into_boxed_slice().into();
    Prepared {
        tag: format!("\"{:016x}\"", hasher.finish()),
        packed: (content.len() > gzip::MAX_UNCOMPRESSED).then(pack),
    }
}

/// Whether `If-None-Match` lists the tag, weak or not.
fn is_cached(request: &HeaderMap, tag: &str) -> bool {
    let lists = request.get_all(header::IF_NONE_MATCH).into_iter();
    let mut items = lists.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
    items.any(|item| ["*", tag].contains(&item.trim().trim_start_matches("W/")))
}
