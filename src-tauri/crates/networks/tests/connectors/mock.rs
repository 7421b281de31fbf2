//! A server that answers as a test tells it to and remembers what it was asked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use semel_domain::{Failure, Network, Timestamp};
use semel_networks::{ConnectError, ConnectRequest, Connection, Profile, Session, Settings, connector};
use semel_outbound::Http;
use serde_json::{Value, json};
use url::Url;

/// 2027-01-01 at midnight.
pub const NOW: Timestamp = Timestamp(1_798_761_600_000);
pub const TOKEN: &str = "access-secret";
pub const REFRESH_TOKEN: &str = "refresh-secret";
pub const DID: &str = "did:plc:desk";

#[derive(Clone)]
pub struct Asked {
    pub method: Method,
    pub path: String,
    pub query: HashMap<String, String>,
    pub headers: HeaderMap,
    pub body: Bytes,
}

pub struct Mock {
    pub url: Url,
    asked: Arc<Mutex<Vec<Asked>>>,
}

pub fn reply(status: u16, body: impl ToString) -> Response {
    (StatusCode::from_u16(status).unwrap(), body.to_string()).into_response()
}

pub fn refusal(status: u16, error: &str) -> Response {
    reply(status, json!({ "error": error }))
}

impl Mock {
    pub async fn start(answer: impl Fn(&Asked) -> Response + Clone + Send + Sync + 'static) -> Self {
        let asked = Arc::<Mutex<Vec<Asked>>>::default();
        let log = asked.clone();
        let routes = Router::new().fallback(async move |method: Method, uri: Uri, headers: HeaderMap, body: Bytes| {
            let query = url::form_urlencoded::parse(uri.query().unwrap_or("").as_bytes()).into_owned().collect();
            let asked = Asked { method, path: uri.path().to_owned(), query, headers, body };
            log.lock().unwrap().push(asked.clone());
            answer(&asked)
        });
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap()).parse().unwrap();
        tokio::spawn(async { axum::serve(listener, routes).await });
        Self { url, asked }
    }

    pub async fn always(status: u16, body: impl ToString) -> Self {
        let body = body.to_string();
        Self::start(move |_| reply(status, &body)).await
    }

    pub fn asked(&self) -> Vec<Asked> {
        self.asked.lock().unwrap().clone()
    }

    pub fn session(&self, network: Network) -> Session {
        session(&self.url, network)
    }

    pub async fn connect(&self, network: Network, credentials: Value) -> Result<Connection, ConnectError> {
        let (server, credentials) = (self.url.join("@desk").ok(), credentials.to_string().into());
        connector(network).connect(&Http::new().unwrap(), &ConnectRequest { server, web_app: None, credentials }).await
    }

    pub async fn refused_connection(&self, network: Network, credentials: Value) -> Failure {
        match self.connect(network, credentials).await.err() {
            Some(ConnectError::Failed(failure)) => failure,
            other => panic!("{other:?}"),
        }
    }
}

/// The id of one of the account's posts.
pub fn post_id(network: Network) -> &'static str {
    match network {
        Network::Mastodon => "110",
        Network::Bluesky => "at://did:plc:desk/app.bsky.feed.post/3jzfcijpj2z2a",
    }
}

pub fn session(server: &Url, network: Network) -> Session {
    let (remote_id, credentials) = match network {
        Network::Mastodon => ("7", TOKEN.to_owned()),
        Network::Bluesky => (DID, json!({ "accessJwt": TOKEN, "refreshJwt": REFRESH_TOKEN }).to_string()),
    };
    let profile = Profile {
        realm: String::new(),
        remote_id: remote_id.into(),
        server: server.clone(),
        handle: "desk".into(),
        name: "Desk".into(),
        url: None,
        text_limit: 300,
        settings: Settings::default(),
    };
    Session { http: Http::new().unwrap(), profile, credentials: credentials.into() }
}
