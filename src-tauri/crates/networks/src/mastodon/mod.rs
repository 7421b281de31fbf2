//! Mastodon, and the servers that speak its API, through a pasted access token.

mod account;
mod html;
mod length;
mod permalink;
mod snac;
mod statuses;

use std::time::Duration;

use async_trait::async_trait;
use secrecy::{ExposeSecret, SecretString};
use semel_domain::{Category, Counts, Failure, Outcome, RemotePost, Timestamp};
use semel_outbound::{Http, Trust};
use serde_json::json;
use url::Url;

use crate::api::{Api, Complaint};
use crate::{
    Card, CardRules, ConnectError, ConnectRequest, Connection, Connector, Draft, Listing, Payload, Profile, Session,
    Settings, Staged,
};

pub const TEXT_LIMIT: u32 = 500;

pub struct Mastodon;

fn api<'a>(http: &'a Http, server: &'a Url, token: &'a str) -> Api<'a> {
    Api { http, server, trust: Trust::typed(server), bearer: Some(token), secrets: [token, ""], refusals }
}

fn signed_in(session: &Session) -> Api<'_> {
    api(&session.http, &session.profile.server, session.credentials.expose_secret())
}

/// Mastodon has no error names, only sentences. A 404 is not listed: it answers the replay of a key
/// whose post was created, then deleted.
fn refusals(status: u16, complaint: &Complaint) -> Option<Category> {
    let sentence = complaint.error.to_lowercase();
    let says = |words| sentence.contains(words);
    match status {
        401 => Some(Category::Reconnect),
        403 => Some(Category::Permission),
        429 => Some(Category::RateLimit),
        400 | 422 if says("duplicate") || says("already") => None,
        422 if says("requires an authenticated user") => Some(Category::Reconnect),
        422 if says("not finished processing") => Some(Category::Temporary),
        400 | 422 => Some(Category::Content),
        _ => None,
    }
}

#[async_trait]
impl Connector for Mastodon {
    async fn connect(&self, http: &Http, request: &ConnectRequest) -> Result<Connection, ConnectError> {
        account::connect(http, request).await
    }

    async fn refresh(&self, _: &Session) -> Result<SecretString, Failure> {
        Err(Failure::new(Category::Reconnect, "a Mastodon access token cannot be renewed"))
    }

    async fn verify(&self, session: &Session) -> Result<(), Failure> {
        account::whoami(&signed_in(session)).await.map(drop)
    }

    fn length(&self, settings: &Settings, text: &str) -> u32 {
        length::length(text, settings.url_length)
    }

    /// The server makes the card, from the page.
    fn card_rules(&self) -> Option<CardRules> {
        None
    }

    /// Nothing comes before the create call.
    async fn stage(&self, _: &Session, _: Option<&Card>, _: Option<&str>, _: Timestamp) -> Result<Staged, Failure> {
        Ok(Staged { result: "{}".into(), lasts: Duration::MAX })
    }

    /// Visibility and language are left to the account's own defaults.
    fn payload(&self, _: &Profile, draft: &Draft<'_>, _: Timestamp) -> Option<Payload> {
        Some(Payload { body: json!({ "status": draft.text }).to_string(), chosen_id: None })
    }

    async fn create(&self, session: &Session, key: &str, body: &str) -> Outcome {
        signed_in(session).create(&["api", "v1", "statuses"], Some(key), body, statuses::receipt).await
    }

    async fn list(&self, session: &Session, since: Timestamp) -> Result<Listing, Failure> {
        statuses::list(&signed_in(session), &session.profile.remote_id, since).await
    }

    async fn read(&self, session: &Session, remote_id: &str) -> Result<Option<RemotePost>, Failure> {
        statuses::read(&signed_in(session), &session.profile.remote_id, remote_id).await
    }

    async fn delete(&self, session: &Session, remote_id: &str) -> Result<(), Failure> {
        statuses::delete(&signed_in(session), remote_id).await
    }

    async fn counts(&self, session: &Session, remote_id: &str) -> Result<Option<Counts>, Failure> {
        statuses::counts(&signed_in(session), remote_id).await
    }

    fn locate(&self, profile: &Profile, address: &Url) -> Option<String> {
        permalink::locate(profile, address)
    }
}
