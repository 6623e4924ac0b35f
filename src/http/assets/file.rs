//! Serves a file that never changes while the server runs, with gzip and an `ETag`.

use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, OnceLock};

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};

use crate::http::{App, gzip};

pub(super) const HTML: &str = "text/html; charset=utf-8";
pub(super) const SCRIPT: &str = "text/javascript; charset=utf-8";
pub(super) const STYLE: &str = "text/css; charset=utf-8";

/// A static file and the headers that it is served with.
pub(super) struct File {
    content_type: &'static str,
    /// The `Content-Security-Policy`.
    policy: &'static str,
    content: &'static [u8],
    /// The `ETag` and the gzip form. They are computed on the first request, because most
    /// replicas never get one.
    prepared: OnceLock<Prepared>,
}

struct Prepared {
    /// A hash of the content in quotes, so that all replicas of a release agree.
    tag: String,
    gzipped: Option<Bytes>,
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
        let Prepared { tag, gzipped } = self.prepared.get_or_init(|| prepare(self.content));
        // The tag is weak, because the plain and the gzip form share it.
        let etag = HeaderValue::try_from(format!("W/{tag}")).expect("a tag is ASCII");
        let headers = [
            (header::CONTENT_SECURITY_POLICY, self.policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            // Browsers must revalidate, because a page and its scripts must come
            // from the same release.
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let is_cached = is_cached(request, tag);
        let gzip_body = gzipped.clone().filter(|_| gzip::is_accepted(request) && !is_cached);
        let is_gzip = gzip_body.is_some();
        let mut response = if is_cached {
            StatusCode::NOT_MODIFIED.into_response()
        } else {
            let body = Body::from(gzip_body.unwrap_or(Bytes::from_static(self.content)));
            ([(header::CONTENT_TYPE, self.content_type)], body).into_response()
        };
        if gzipped.is_some() {
            gzip::label(&mut response, is_gzip);
        }
        (headers, [(header::ETAG, etag)], response).into_response()
    }
}

fn prepare(content: &[u8]) -> Prepared {
    let mut hasher = DefaultHasher::new();
    hasher.write(content);
    let compress = || gzip::Deflater::new().piece(content, true).into_boxed_slice().into();
    Prepared {
        tag: format!("\"{:016x}\"", hasher.finish()),
        gzipped: (content.len() > gzip::MAX_UNCOMPRESSED).then(compress),
    }
}

/// Whether `If-None-Match` lists the tag, weak or not.
fn is_cached(request: &HeaderMap, tag: &str) -> bool {
    let lists = request.get_all(header::IF_NONE_MATCH).into_iter();
    let mut items = lists.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(','));
    items.any(|item| ["*", tag].contains(&item.trim().trim_start_matches("W/")))
}
