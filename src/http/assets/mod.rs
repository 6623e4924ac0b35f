//! The files that are built into the binary: the spec and the playground.

pub(super) mod docs;
mod file;

use std::sync::Arc;

use axum::Router;

use crate::http::App;
use file::{File, HTML, SCRIPT, STYLE};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The route, the content type and the content of each file.
const FILES: &[(&str, &str, &str)] = &[
    ("/openapi.yaml", "application/yaml", include_str!("../../../openapi.yaml")),
    ("/", HTML, include_str!("../../../web/index.html")),
    ("/style.css", STYLE, include_str!("../../../web/style.css")),
    ("/board.css", STYLE, include_str!("../../../web/board.css")),
    ("/icon.svg", "image/svg+xml", include_str!("../../../web/icon.svg")),
    ("/address.js", SCRIPT, include_str!("../../../web/address.js")),
    ("/answer.js", SCRIPT, include_str!("../../../web/answer.js")),
    ("/api.js", SCRIPT, include_str!("../../../web/api.js")),
    ("/board.js", SCRIPT, include_str!("../../../web/board.js")),
    ("/controls.js", SCRIPT, include_str!("../../../web/controls.js")),
    ("/dom.js", SCRIPT, include_str!("../../../web/dom.js")),
    ("/examples.js", SCRIPT, include_str!("../../../web/examples.js")),
    ("/game.js", SCRIPT, include_str!("../../../web/game.js")),
    ("/generate.js", SCRIPT, include_str!("../../../web/generate.js")),
    ("/inquiry.js", SCRIPT, include_str!("../../../web/inquiry.js")),
    ("/keyboard.js", SCRIPT, include_str!("../../../web/keyboard.js")),
    ("/link.js", SCRIPT, include_str!("../../../web/link.js")),
    ("/load.js", SCRIPT, include_str!("../../../web/load.js")),
    ("/main.js", SCRIPT, include_str!("../../../web/main.js")),
    ("/messages.js", SCRIPT, include_str!("../../../web/messages.js")),
    ("/panel.js", SCRIPT, include_str!("../../../web/panel.js")),
    ("/paste.js", SCRIPT, include_str!("../../../web/paste.js")),
    ("/player.js", SCRIPT, include_str!("../../../web/player.js")),
    ("/pointer.js", SCRIPT, include_str!("../../../web/pointer.js")),
    ("/puzzle.js", SCRIPT, include_str!("../../../web/puzzle.js")),
    ("/route.js", SCRIPT, include_str!("../../../web/route.js")),
    ("/rulers.js", SCRIPT, include_str!("../../../web/rulers.js")),
    ("/share.js", SCRIPT, include_str!("../../../web/share.js")),
    ("/store.js", SCRIPT, include_str!("../../../web/store.js")),
    ("/touch.js", SCRIPT, include_str!("../../../web/touch.js")),
    ("/view.js", SCRIPT, include_str!("../../../web/view.js")),
];

pub(in crate::http) fn routes() -> Router<Arc<App>> {
    FILES.iter().fold(Router::new(), |router, &(path, content_type, text)| {
        router.route(path, File::new(content_type, POLICY, text.as_bytes()).into_route())
    })
}
