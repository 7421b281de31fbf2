//! The one window, which shows Semel's own pages and nothing else.

use std::path::Path;

use tauri::{App, Url, WebviewUrl, WebviewWindowBuilder, webview::NewWindowResponse};

pub fn open(app: &App, data_dir: &Path) -> tauri::Result<()> {
    WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Semel")
        .inner_size(1360.0, 860.0)
        .min_inner_size(800.0, 520.0)
        .prevent_overflow()
        .center()
        // Text typed and not yet saved lives in the page's storage, which belongs with the data it refers to.
        .data_directory(data_dir.join("webview"))
        .on_navigation(is_own_page)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()
        .map(drop)
}

fn is_own_page(url: &Url) -> bool {
    let origin = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (url.scheme(), url.host_str()) == origin && url.port().is_none()
}
