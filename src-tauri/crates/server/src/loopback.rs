//! Keeps web pages away from the desktop's API, even through a DNS name that they point at loopback.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use tower_http::cors::{Any, CorsLayer};

use crate::problem::{ApiError, Code};

/// The window's origin on Linux and macOS, then on Windows.
const WINDOW_ORIGINS: [&str; 2] = ["tauri://localhost", "http://tauri.localhost"];

pub fn guard(router: Router, address: SocketAddr) -> Router {
    let cors = CorsLayer::new()
        .allow_origin(WINDOW_ORIGINS.map(HeaderValue::from_static))
        .allow_methods(Any)
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .max_age(Duration::from_hours(1));
    router.layer(cors).layer(from_fn_with_state(address.to_string(), check))
}

async fn check(State(own): State<String>, request: Request, next: Next) -> Result<Response, ApiError> {
    let headers = request.headers();
    if headers.get(header::HOST).is_none_or(|host| *host != own) {
        return Err(ApiError::new(Code::Forbidden, "the Host header does not name this server"));
    }
    if headers.get(header::ORIGIN).is_some_and(|origin| WINDOW_ORIGINS.iter().all(|known| origin != known)) {
        return Err(ApiError::new(Code::Forbidden, "only the Semel window may call this server"));
    }
    Ok(next.run(request).await)
}
