//! A bucket that keeps what one key puts in it, and serves it at signed addresses. It verifies no signature.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use tokio::net::TcpListener;

pub const KEY_ID: &str = "AKIAPLANTEDKEYID";
pub const SECRET_KEY: &str = "planted/secret+key";

pub struct Bucket {
    pub endpoint: String,
    files: Arc<Mutex<HashMap<String, Bytes>>>,
    revoked: Arc<AtomicBool>,
}

impl Bucket {
    pub async fn start() -> Self {
        let (listener, files) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::default());
        let bucket =
            Self { endpoint: format!("http://{}", listener.local_addr().unwrap()), files, revoked: Arc::default() };
        let (files, revoked) = (Arc::clone(&bucket.files), Arc::clone(&bucket.revoked));
        let serve = async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let signature = headers.get(header::AUTHORIZATION).map(|value| value.to_str().unwrap());
            let (signature, mut files) = (signature.or(uri.query()).unwrap_or_default(), files.lock().unwrap());
            if revoked.load(Ordering::SeqCst) || !signature.contains(KEY_ID) || !uri.path().starts_with("/pictures/") {
                // As S3 does, it quotes what it was given.
                return (StatusCode::FORBIDDEN, format!("<Error><Code>AccessDenied</Code>{signature}</Error>"))
                    .into_response();
            } else if method == Method::PUT {
                files.insert(uri.path().to_owned(), body);
                return [(header::ETAG, "\"1\"")].into_response();
            }
            files.get(uri.path()).cloned().ok_or(StatusCode::NOT_FOUND).into_response()
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(serve)).into_future());
        bucket
    }

    /// The body of `PUT /image-hosting/bucket`. Only the bucket named `pictures` exists.
    pub fn settings(&self, name: &str) -> Value {
        json!({ "endpoint": self.endpoint, "region": "here", "name": name, "access_key_id": KEY_ID, "secret_access_key": SECRET_KEY })
    }

    pub fn revoke_key(&self) {
        self.revoked.store(true, Ordering::SeqCst);
    }

    pub fn images(&self) -> usize {
        self.files.lock().unwrap().keys().filter(|path| path.ends_with(".jpg")).count()
    }
}
