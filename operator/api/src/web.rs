//! The web page, which is part of the binary.

use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Response};

/// The Content Security Policy forbids other origins, inline code, framing, and turning text into
/// markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "actions.js" "api.js" "base.css" "diagnosis.js" "dialog.js" "dom.js" "drawings.css" "form.js"
    "format.js" "graph.js" "history.js" "icon.svg" "index.html" "keys.js" "layout.js" "live.js"
    "location.js" "logs.js" "main.js" "parts.css" "parts.js" "queues.js" "run.js" "runs.js"
    "schedules.js" "step.js" "templates.js" "timeline.js" "views.css"
];

/// Returns the file at `path`, if `path` is `/` or one of the page's files. The page calls the API
/// by the relative path `v1/…`.
pub fn page_file(path: &str) -> Option<Response> {
    let wanted = if path == "/" {
        "index.html"
    } else {
        path.strip_prefix("/web/")?
    };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "no-referrer"),
        (CACHE_CONTROL, "no-cache"),
    ];
    Some((headers, *text).into_response())
}
