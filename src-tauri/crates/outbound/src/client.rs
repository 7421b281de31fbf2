//! The clients behind every request. None follows a redirect or retries by itself.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use parking_lot::RwLock;
use reqwest::header::CONNECTION;
use reqwest::{Client, ClientBuilder, Response, redirect, retry};
use tokio::sync::OnceCell;
use url::{Origin, Url};

use crate::guard::{PublicResolver, Route};
use crate::{Error, Trust};

/// Covers DNS, TCP and TLS. Well under [`TOTAL_TIMEOUT`], so that a host that is down reads as "never sent".
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
/// From the first look-up to the last byte of the answer.
pub(crate) const TOTAL_TIMEOUT: Duration = Duration::from_secs(30);
/// Shorter than servers keep an idle connection: one that closed as a create left would make it uncertain.
const IDLE_TIMEOUT: Duration = Duration::from_secs(1);

/// Semel's way out to the network. Clones share their connections.
#[derive(Clone)]
pub struct Http(Arc<Shared>);

struct Shared {
    plain: Clients,
    /// Reading the system's root certificates is slow, so it waits for the first https request.
    secure: OnceCell<Clients>,
    /// The servers whose last answer promised to keep its connection open. Others (snac is one) close
    /// without notice, and a create written to a closing connection would be uncertain for nothing.
    keeping_alive: RwLock<HashSet<Origin>>,
}

struct Clients {
    guarded: Client,
    trusted: Client,
    /// Trusted too, and the only one that uses a connection twice.
    pooled: Client,
}

impl Clients {
    fn new(builder: fn() -> ClientBuilder) -> Result<Self, Error> {
        Ok(Self {
            guarded: builder().pool_max_idle_per_host(0).dns_resolver(PublicResolver).build()?,
            trusted: builder().pool_max_idle_per_host(0).build()?,
            pooled: builder().pool_idle_timeout(IDLE_TIMEOUT).build()?,
        })
    }
}

fn builder() -> ClientBuilder {
    Client::builder()
        .user_agent(concat!("Semel/", env!("CARGO_PKG_VERSION")))
        .redirect(redirect::Policy::none())
        // Below this, hyper leaves a stale connection for a new one only while it has written nothing.
        .retry(retry::never())
        // A proxy would resolve names itself, out of the guard's sight.
        .no_proxy()
        // One request per connection at a time, so that one cut puts one attempt in doubt.
        .http1_only()
        .connect_timeout(CONNECT_TIMEOUT)
}

impl Http {
    pub fn new() -> Result<Self, Error> {
        let plain = Clients::new(|| builder().tls_certs_only([]))?;
        Ok(Self(Arc::new(Shared { plain, secure: OnceCell::new(), keeping_alive: RwLock::default() })))
    }

    /// The client that may carry a request to `url`, or the guard's refusal.
    pub(crate) async fn client(&self, url: &Url, trust: &Trust) -> Result<&Client, Error> {
        let route = trust.route(url)?;
        let clients = match url.scheme() {
            "https" => self.0.secure.get_or_try_init(load_secure).await?,
            _ => &self.0.plain,
        };
        Ok(match route {
            Route::Guarded => &clients.guarded,
            Route::Trusted if self.0.keeping_alive.read().contains(&url.origin()) => &clients.pooled,
            Route::Trusted => &clients.trusted,
        })
    }

    /// Notes whether the next request to the server that gave `response` may share a connection.
    pub(crate) fn note_keep_alive(&self, response: &Response) {
        let origin = response.url().origin();
        let promised = response
            .headers()
            .get(CONNECTION)
            .is_some_and(|value| value.as_bytes().eq_ignore_ascii_case(b"keep-alive"));
        let known = self.0.keeping_alive.read().contains(&origin);
        if promised && !known {
            self.0.keeping_alive.write().insert(origin);
        } else if known && !promised {
            self.0.keeping_alive.write().remove(&origin);
        }
    }
}

async fn load_secure() -> Result<Clients, Error> {
    tokio::task::spawn_blocking(|| Clients::new(builder)).await.map_err(|error| Error::Unprepared(error.to_string()))?
}

/// Reads a body, and stops as soon as it is known to pass `limit` once decompressed.
pub(crate) async fn read_body(response: &mut Response, limit: usize) -> Result<Bytes, Error> {
    if response.content_length().is_some_and(|length| length > limit as u64) {
        return Err(Error::TooLarge(limit));
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if chunk.len() > limit - body.len() {
            return Err(Error::TooLarge(limit));
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body.into())
}
