//! Bluesky, through an app password. Semel chooses each post's record key, so a repeated write makes no second post.

mod account;
mod facets;
mod permalink;
mod reactions;
mod record;
mod repository;
mod tid;

use async_trait::async_trait;
use secrecy::SecretString;
use semel_domain::{Category, Counts, Failure, Outcome, RemotePost, Timestamp};
use semel_outbound::{Http, Trust};
use unicode_segmentation::UnicodeSegmentation;
use url::Url;

use self::account::Tokens;
use crate::api::{Api, Complaint};
use crate::{
    Card, CardRules, ConnectError, ConnectRequest, Connection, Connector, Draft, Listing, Payload, Profile, Session,
    Settings, Staged,
};

pub const TEXT_LIMIT: u32 = 300;
/// A post may hold 3,000 bytes: ten for each of its 300 graphemes.
const BYTES_PER_GRAPHEME: usize = 10;
const POSTS: &str = "app.bsky.feed.post";

pub struct Bluesky;

/// The server that an admin typed, which issues and renews sessions.
fn entryway<'a>(http: &'a Http, server: &'a Url) -> Api<'a> {
    Api { http, server, trust: Trust::typed(server), bearer: None, secrets: ["", ""], refusals }
}

/// The server that holds the account's records. Reading them takes no token, so a look works while a session is expired.
fn host<'a>(http: &'a Http, profile: &'a Profile) -> Api<'a> {
    match &profile.settings.endpoint {
        Some(named) => Api { trust: Trust::none(), ..entryway(http, named) },
        None => entryway(http, &profile.server),
    }
}

fn signed_in<'a>(session: &'a Session, tokens: &'a Tokens) -> Api<'a> {
    Api { bearer: Some(&tokens.access_jwt), secrets: tokens.both(), ..host(&session.http, &session.profile) }
}

/// `InvalidSwap` is not listed: it means that the key is taken, most likely by this very post.
fn refusals(status: u16, complaint: &Complaint) -> Option<Category> {
    let about_blob = || ["blob", "thumb"].iter().any(|word| complaint.message.to_lowercase().contains(word));
    match (status, complaint.error.as_str()) {
        (400 | 401, "ExpiredToken" | "InvalidToken") | (401, "AuthMissing") => Some(Category::Reconnect),
        (400 | 401, "AccountTakedown" | "AccountDeactivated") | (403, "ScopeMissingError") => {
            Some(Category::Permission)
        }
        (400, "BlobNotFound") => Some(Category::Temporary),
        (400, "InvalidMimeType" | "InvalidSize" | "BlobTooLarge") => Some(Category::Media),
        (400, "InvalidRequest") if about_blob() => Some(Category::Media),
        (400, "InvalidRequest") => Some(Category::Content),
        (429, _) => Some(Category::RateLimit),
        _ => None,
    }
}

#[async_trait]
impl Connector for Bluesky {
    async fn connect(&self, http: &Http, request: &ConnectRequest) -> Result<Connection, ConnectError> {
        account::connect(http, request).await
    }

    async fn refresh(&self, session: &Session) -> Result<SecretString, Failure> {
        account::refresh(session).await
    }

    async fn verify(&self, session: &Session) -> Result<(), Failure> {
        account::verify(session).await
    }

    fn length(&self, _: &Settings, text: &str) -> u32 {
        text.graphemes(true).count().max(text.len().div_ceil(BYTES_PER_GRAPHEME)).try_into().unwrap_or(u32::MAX)
    }

    fn card_rules(&self) -> Option<CardRules> {
        Some(CardRules { max_thumbnail_bytes: record::MOST_THUMBNAIL_BYTES })
    }

    async fn stage(
        &self,
        session: &Session,
        card: Option<&Card>,
        previous: Option<&str>,
        now: Timestamp,
    ) -> Result<Staged, Failure> {
        record::stage(session, card, previous, now).await
    }

    fn payload(&self, profile: &Profile, draft: &Draft<'_>, now: Timestamp) -> Option<Payload> {
        record::payload(profile, draft, now)
    }

    async fn create(&self, session: &Session, _: &str, body: &str) -> Outcome {
        let receipt = |written| repository::receipt(&session.profile, &written);
        match Tokens::of(session) {
            Ok(tokens) => {
                signed_in(session, &tokens).create(&["xrpc", "com.atproto.repo.putRecord"], None, body, receipt).await
            }
            Err(failure) => Outcome::NotCreated(failure),
        }
    }

    async fn list(&self, session: &Session, since: Timestamp) -> Result<Listing, Failure> {
        repository::list(session, since).await
    }

    async fn read(&self, session: &Session, remote_id: &str) -> Result<Option<RemotePost>, Failure> {
        repository::read(session, remote_id).await
    }

    async fn delete(&self, session: &Session, remote_id: &str) -> Result<(), Failure> {
        repository::delete(session, remote_id).await
    }

    async fn counts(&self, session: &Session, remote_id: &str) -> Result<Option<Counts>, Failure> {
        reactions::counts(session, remote_id).await
    }

    fn locate(&self, profile: &Profile, address: &Url) -> Option<String> {
        permalink::locate(profile, address)
    }
}
