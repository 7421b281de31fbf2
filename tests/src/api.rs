//! One person's hands on the public API.

use reqwest::Method;
use serde_json::{Value, json};

use crate::eventually;

#[derive(Clone)]
pub struct Api {
    pub origin: String,
    pub token: String,
    pub client: reqwest::Client,
}

pub struct Reply {
    pub status: u16,
    pub body: Value,
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!(self.status < 300, "{} {}", self.status, self.body);
        self.body
    }

    /// The status and the problem's code.
    pub fn refusal(&self) -> (u16, &str) {
        (self.status, self.body["code"].as_str().unwrap_or("none"))
    }
}

fn path(intent: &Value, rest: &str) -> String {
    format!("/intents/{}{rest}", intent["id"].as_str().unwrap())
}

impl Api {
    pub fn new(origin: String, token: String) -> Self {
        Self { origin, token, client: reqwest::Client::builder().tls_certs_only([]).no_proxy().build().unwrap() }
    }

    pub async fn call(&self, method: Method, path: &str, body: Value) -> Reply {
        let request = self.client.request(method, format!("{}/api/v1{path}", self.origin)).bearer_auth(&self.token);
        let response = if body.is_null() { request } else { request.json(&body) }.send().await.unwrap();
        Reply { status: response.status().as_u16(), body: response.json().await.unwrap_or_default() }
    }

    pub async fn get(&self, path: &str) -> Value {
        self.call(Method::GET, path, Value::Null).await.ok()
    }

    pub async fn list(&self, path: &str) -> Vec<Value> {
        self.get(path).await["items"].as_array().unwrap().clone()
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.call(Method::POST, path, body).await
    }

    /// Posts to an action of a feed, an account or an article.
    pub async fn act(&self, kind: &str, thing: &Value, action: &str, body: Value) -> Reply {
        self.post(&format!("/{kind}/{}/{action}", thing["id"].as_str().unwrap()), body).await
    }

    /// Every intent, oldest first.
    pub async fn intents(&self) -> Vec<Value> {
        self.list("/intents?limit=500").await.into_iter().rev().collect()
    }

    pub async fn reload(&self, intent: &Value) -> Value {
        self.get(&path(intent, "")).await
    }

    /// The items of one of an intent's own lists.
    pub async fn list_of(&self, intent: &Value, name: &str) -> Vec<Value> {
        self.list(&path(intent, &format!("/{name}"))).await
    }

    pub async fn events(&self, intent: &Value) -> Vec<String> {
        self.list_of(intent, "trail").await.iter().map(|entry| entry["event"].as_str().unwrap().into()).collect()
    }

    pub async fn edit(&self, intent: &Value, text: &str) -> Reply {
        self.call(Method::PATCH, &path(intent, ""), json!({ "revision": intent["revision"], "text": text })).await
    }

    pub async fn validate(&self, intent: &Value) -> Reply {
        self.act("intents", intent, "validate", json!({ "revision": intent["revision"] })).await
    }

    pub async fn check(&self, intent: &Value) -> Value {
        self.act("intents", intent, "check", Value::Null).await.ok()
    }

    /// Makes a decision on the intent as it was in `intent`.
    pub async fn decide(&self, intent: &Value, decision: &str) -> Reply {
        self.act("intents", intent, decision, json!({ "version": intent["version"] })).await
    }

    /// Retries the intent as it was in `held`, although this post carries its link.
    pub async fn send_anyway(&self, held: &Value, post: &Value) -> Reply {
        self.act("intents", held, "retry", json!({ "version": held["version"], "acknowledged_post_id": post["id"] }))
            .await
    }

    pub async fn until(&self, intent: &Value, state: &str) -> Value {
        self.until_that(intent, state, |intent| intent["state"] == state).await
    }

    pub async fn until_that(&self, intent: &Value, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || {
            let intent = self.reload(intent).await;
            if holds(&intent) { Ok(intent) } else { Err(intent.to_string()) }
        })
        .await
    }

    /// Validates, and waits for the state that follows.
    pub async fn send(&self, intent: &Value, state: &str) -> Value {
        self.validate(intent).await.ok();
        self.until(intent, state).await
    }
}
