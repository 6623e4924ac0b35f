//! The files that are built into the binary: the spec and the playground.

pub(super) mod docs;
mod file;

use std::sync::Arc;

use axum::Router;
use include_dir::{Dir, DirEntry, include_dir};

use crate::http::App;
use file::{File, HTML, SCRIPT, STYLE};

/// The `Content-Security-Policy`: a page may load only from the service itself.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const SPEC: &[u8] = include_bytes!("../../../openapi.yaml");

/// The playground. Cargo rebuilds it when one of its files changes, but does not notice a new
/// file until another has changed.
static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(in crate::http) fn routes() -> Router<Arc<App>> {
    let spec = File::new("application/yaml", POLICY, SPEC);
    add_folder(Router::new().route("/openapi.yaml", spec.into_route()), &WEB)
}

/// Serves each file under `folder` at its path in `web/`, and `index.html` at `/`. A file of
/// an unknown type, such as an editor's backup, is left out.
fn add_folder(router: Router<Arc<App>>, folder: &Dir<'static>) -> Router<Arc<App>> {
    folder.entries().iter().fold(router, |router, entry| match entry {
        DirEntry::Dir(folder) => add_folder(router, folder),
        DirEntry::File(file) => {
            let path = format!("/{}", file.path().display());
            let content_type = match path.rsplit('.').next() {
                Some("html") => HTML,
                Some("css") => STYLE,
                Some("js") => SCRIPT,
                Some("svg") => "image/svg+xml",
                _ => return router,
            };
            let route = File::new(content_type, POLICY, file.contents()).into_route();
            router.route(path.trim_end_matches("index.html"), route)
        }
    })
}
