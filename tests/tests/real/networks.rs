//! An account on each real network: Semel reaches it through a proxy, and the test reads it directly.

use serde_json::{Value, json};

use crate::proxy::Proxy;
use crate::{answer, client, setting, text};

const HANDLE: &str = "desk.test";

pub struct Network {
    pub name: &'static str,
    pub proxy: Proxy,
    /// What `POST /accounts` takes, but for the server.
    account: Value,
    listing: reqwest::RequestBuilder,
    read_listing: fn(&Value) -> Vec<Post>,
}

#[derive(Debug)]
pub struct Post {
    pub id: String,
    pub text: String,
    pub link: String,
    pub has_thumbnail: bool,
}

impl Network {
    pub async fn snac() -> Self {
        let server = setting("REAL_SNAC");
        let login = [("login", "desk"), ("passwd", &setting("REAL_SNAC_PASSWORD"))];
        let token = client().post(format!("{server}/oauth/x-snac-get-token")).form(&login).send().await.unwrap();
        let token = token.text().await.unwrap().trim().to_owned();
        let get = |path: &str| client().get(format!("{server}/api/v1/accounts/{path}")).bearer_auth(&token);
        let me = answer(get("verify_credentials")).await;
        Self {
            name: "snac",
            proxy: Proxy::start(&server, "POST /api/v1/statuses ").await,
            account: json!({"network": "mastodon", "credentials": {"access_token": token}}),
            listing: get(&format!("{}/statuses?limit=80", text(&me["id"]))),
            read_listing: |statuses| statuses.as_array().unwrap().iter().map(status).collect(),
        }
    }

    pub async fn pds() -> Self {
        let server = setting("REAL_PDS");
        let xrpc = format!("{server}/xrpc/com.atproto");
        let user = json!({"handle": HANDLE, "email": "desk@news.test", "password": "the account's own"});
        let session = answer(client().post(format!("{xrpc}.server.createAccount")).json(&user)).await;
        let request = client().post(format!("{xrpc}.server.createAppPassword")).json(&json!({"name": "semel"}));
        let app = answer(request.bearer_auth(text(&session["accessJwt"]))).await;
        Self {
            name: "Bluesky PDS",
            proxy: Proxy::start(&server, "POST /xrpc/com.atproto.repo.putRecord ").await,
            account: json!({"network": "bluesky", "credentials": {"identifier": HANDLE, "password": app["password"]}}),
            listing: client().get(format!("{xrpc}.repo.listRecords?repo={HANDLE}&collection=app.bsky.feed.post")),
            read_listing: |listing| listing["records"].as_array().unwrap().iter().map(record).collect(),
        }
    }

    pub fn connection(&self) -> Value {
        let mut connection = self.account.clone();
        connection["server"] = json!(self.proxy.url);
        connection
    }

    pub async fn posts(&self) -> Vec<Post> {
        (self.read_listing)(&answer(self.listing.try_clone().unwrap()).await)
    }
}

fn status(status: &Value) -> Post {
    let source = text(&status["text"]);
    let link = source.lines().last().unwrap_or_default();
    Post { id: text(&status["id"]).into(), text: source.into(), link: link.into(), has_thumbnail: false }
}

fn record(record: &Value) -> Post {
    let card = &record["value"]["embed"]["external"];
    Post {
        id: text(&record["uri"]).into(),
        text: text(&record["value"]["text"]).into(),
        link: text(&card["uri"]).into(),
        has_thumbnail: card["thumb"]["mimeType"] == "image/jpeg",
    }
}
