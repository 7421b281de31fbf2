//! What Semel needs from a network. Connectors keep no state and never repeat a write: the desk decides.

use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use secrecy::SecretString;
use semel_domain::{Counts, Failure, Outcome, RemotePost, Timestamp};
use semel_outbound::Http;
use serde::{Deserialize, Serialize};
use url::Url;

#[async_trait]
pub trait Connector: Send + Sync {
    /// Exchanges what an admin typed for an identity and credentials worth storing.
    async fn connect(&self, http: &Http, request: &ConnectRequest) -> Result<Connection, ConnectError>;

    /// Fresh credentials. A `Reconnect` failure means that only a person can get new ones.
    async fn refresh(&self, session: &Session) -> Result<SecretString, Failure>;

    /// Succeeds if the account is in good standing, so that a missing post is really gone.
    async fn verify(&self, session: &Session) -> Result<(), Failure>;

    /// The length of `text` as the network counts it, to be compared with [`Profile::text_limit`].
    fn length(&self, settings: &Settings, text: &str) -> u32;

    /// Present if Semel must supply the link card; the desk then calls [`Self::stage`] before [`Self::payload`].
    fn card_rules(&self) -> Option<CardRules>;

    /// Runs the steps that come before the create call. `previous` is the intent's last result,
    /// even if expired or made for another revision, so that a record key lasts as long as its intent.
    async fn stage(
        &self,
        session: &Session,
        card: Option<&Card>,
        previous: Option<&str>,
        now: Timestamp,
    ) -> Result<Staged, Failure>;

    /// The exact create request, or `None` if it needs a result of [`Self::stage`] that `draft` lacks.
    fn payload(&self, profile: &Profile, draft: &Draft<'_>, now: Timestamp) -> Option<Payload>;

    /// Sends one create request. `key` is the intent's key.
    async fn create(&self, session: &Session, key: &str, body: &str) -> Outcome;

    /// The account's own posts, newest first, back to `since` at least if that can be reached.
    async fn list(&self, session: &Session, since: Timestamp) -> Result<Listing, Failure>;

    /// One post, read directly. `None` only when the network says that it does not exist.
    async fn read(&self, session: &Session, remote_id: &str) -> Result<Option<RemotePost>, Failure>;

    /// Sends one delete request. A post that is already gone is a success. An unclear answer is a `Temporary`
    /// failure, after which only [`Self::read`] tells whether the post is there.
    async fn delete(&self, session: &Session, remote_id: &str) -> Result<(), Failure>;

    /// A post's reactions. `None` where the server gives none for it, which says nothing of whether it exists.
    async fn counts(&self, session: &Session, remote_id: &str) -> Result<Option<Counts>, Failure>;

    /// The remote id that a pasted permalink names, if it is shaped like a post of this account. Sends nothing.
    fn locate(&self, profile: &Profile, address: &Url) -> Option<String>;
}

/// A listing stops after this many posts, and is then incomplete.
pub const MOST_POSTS_LISTED: usize = 500;

pub struct ConnectRequest {
    /// The API's origin, typed by an admin and so trusted.
    pub server: Option<Url>,
    /// Where permalinks point, for a network whose web app is not its API server.
    pub web_app: Option<Url>,
    /// A JSON object whose fields depend on the network.
    pub credentials: SecretString,
}

#[derive(Debug)]
pub enum ConnectError {
    /// The request lacks something; says what.
    Invalid(String),
    Failed(Failure),
}

pub struct Connection {
    pub profile: Profile,
    /// Opaque to the desk, which encrypts it.
    pub credentials: SecretString,
}

/// Who an account is. Holds no secret.
#[derive(Debug, Clone)]
pub struct Profile {
    /// The scope in which `remote_id` is unique: the server's origin, or empty where ids are global.
    pub realm: String,
    pub remote_id: String,
    /// The origin that an admin typed, or the network's default.
    pub server: Url,
    pub handle: String,
    pub name: String,
    pub url: Option<String>,
    pub text_limit: u32,
    pub settings: Settings,
}

/// What a connector learnt about an account's server when it connected.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What an address counts for in a text, where the network counts them all alike.
    pub url_length: Option<u32>,
    pub web_app: Option<Url>,
    /// Where to call, if the server named another host. It was not typed, so it is guarded.
    pub endpoint: Option<Url>,
}

/// An account with its credentials in the clear, for as long as calls need them.
pub struct Session {
    pub http: Http,
    pub profile: Profile,
    pub credentials: SecretString,
}

#[derive(Debug, Clone, Copy)]
pub struct CardRules {
    pub max_thumbnail_bytes: usize,
}

#[derive(Debug, Clone)]
pub struct Card {
    pub link: String,
    pub title: String,
    pub description: String,
    /// A JPEG within [`CardRules::max_thumbnail_bytes`].
    pub thumbnail: Option<Bytes>,
}

/// The stored result of the steps before a create call.
#[derive(Debug, Clone)]
pub struct Staged {
    /// JSON that only the connector reads.
    pub result: String,
    pub lasts: Duration,
}

#[derive(Debug, Clone, Copy)]
pub struct Draft<'a> {
    pub text: &'a str,
    /// An unexpired [`Staged::result`] for this revision.
    pub staged: Option<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Payload {
    /// The request's JSON body, sent byte for byte.
    pub body: String,
    /// The id the post will have, where Semel chooses it. Sending `body` twice then cannot make two posts.
    pub chosen_id: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Listing {
    pub posts: Vec<RemotePost>,
    /// Whether every post made since the time asked for is here, as far as the network can tell.
    pub complete: bool,
    /// It is incomplete through the server's fault and not at a limit, so asking again may do better.
    pub flawed: bool,
}
