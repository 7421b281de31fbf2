//! The frame of every page that the rehearsal shows to a browser, and the escaping of text inside markup.

use axum::{
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};

const STYLE: &str = include_str!("page.css");

/// Makes text safe between tags and in quoted attributes, in HTML and in XML.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// `title` and `masthead` are text; `head` and `body` are markup.
pub(crate) fn page(title: &str, masthead: &str, head: &str, body: &str) -> Response {
    let (title, masthead) = (escape(title), escape(masthead));
    let document = format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title>{head}<style>{STYLE}</style></head>\
         <body><header>{masthead}</header><main>{body}</main>\
         <footer>Part of Semel's rehearsal. It is invented, and exists only on this computer.</footer></body></html>"
    );
    let policy = "default-src 'none'; img-src 'self'; style-src 'unsafe-inline'";
    ([(header::CONTENT_SECURITY_POLICY, policy)], Html(document)).into_response()
}

pub(crate) fn not_found(masthead: &str) -> Response {
    (StatusCode::NOT_FOUND, page("Not found", masthead, "", "<h1>There is nothing at this address</h1>"))
        .into_response()
}
