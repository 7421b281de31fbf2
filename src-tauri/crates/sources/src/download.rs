//! Fetching a file, and reading it without holding up the async threads.

use semel_outbound::{Body, Fetch, Fetched, Http, Trust};
use url::Url;

use crate::Error;

pub(crate) async fn get(http: &Http, url: &Url, trust: &Trust, accept: &str, max_bytes: usize) -> Result<Body, Error> {
    match http.fetch(Fetch { url, trust, accept, max_bytes, etag: None, last_modified: None }).await? {
        Fetched::Body(body) => Ok(body),
        Fetched::NotModified => unreachable!("only a conditional fetch is answered so"),
    }
}

pub(crate) async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Error::Interrupted)
}
