//! Prepares a post: its record key and card first, then the exact write.

use std::time::Duration;

use bytes::Bytes;
use semel_domain::{Category, Failure, Timestamp};
use semel_outbound::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::account::Tokens;
use super::{POSTS, facets, repository, signed_in, tid};
use crate::{Card, Draft, Payload, Profile, Session, Staged};

pub const MOST_THUMBNAIL_BYTES: usize = 1_000_000;
/// A server may purge, after an hour, an upload that no record uses.
const UPLOAD_LASTS: Duration = Duration::from_secs(50 * 60);

/// What [`Staged::result`] holds.
#[derive(Serialize, Deserialize)]
struct Prepared {
    rkey: String,
    embed: Option<Value>,
}

pub async fn stage(
    session: &Session,
    card: Option<&Card>,
    previous: Option<&str>,
    now: Timestamp,
) -> Result<Staged, Failure> {
    let rkey = match previous.map(serde_json::from_str::<Prepared>) {
        None => tid::new(now),
        Some(Ok(previous)) => previous.rkey,
        // A new key could make a second post.
        Some(Err(_)) => return Err(Failure::new(Category::Content, "the post's stored record key is unreadable")),
    };
    let embed = match card {
        Some(card) => Some(embed(session, card).await?),
        None => None,
    };
    Ok(Staged { result: json!(Prepared { rkey, embed }).to_string(), lasts: UPLOAD_LASTS })
}

async fn embed(session: &Session, card: &Card) -> Result<Value, Failure> {
    let mut external = json!({ "uri": card.link, "title": card.title, "description": card.description });
    // The server would accept a larger upload, then refuse the post.
    if let Some(jpeg) = card.thumbnail.clone().filter(|jpeg| jpeg.len() <= MOST_THUMBNAIL_BYTES)
        && let Some(blob) = upload(session, jpeg).await?
    {
        external["thumb"] = blob;
    }
    Ok(json!({ "$type": "app.bsky.embed.external", "external": external }))
}

/// The uploaded image's reference, or `None` if the server refuses the image: the post matters more.
async fn upload(session: &Session, jpeg: Bytes) -> Result<Option<Value>, Failure> {
    let tokens = Tokens::of(session)?;
    let api = signed_in(session, &tokens);
    let answer = api.post(&["xrpc", "com.atproto.repo.uploadBlob"], Some(("image/jpeg", jpeg))).await?;
    if answer.status() == StatusCode::PAYLOAD_TOO_LARGE
        || matches!(answer.refusal(), Some(Category::Media | Category::Content))
    {
        return Ok(None);
    }
    let uploaded: Value = answer.parse()?;
    uploaded.get("blob").filter(|blob| blob.is_object()).cloned().map(Some).ok_or_else(|| answer.unreadable())
}

pub fn payload(profile: &Profile, draft: &Draft<'_>, now: Timestamp) -> Option<Payload> {
    let Prepared { rkey, embed } = serde_json::from_str(draft.staged?).ok()?;
    let mut record = json!({ "$type": POSTS, "text": draft.text, "createdAt": now });
    let facets = facets::facets(draft.text);
    if !facets.is_empty() {
        record["facets"] = facets.into();
    }
    if let Some(embed) = embed {
        record["embed"] = embed;
    }
    // A null `swapRecord` means "only if absent". Left out, the write would replace a live post.
    let write =
        json!({ "repo": profile.remote_id, "collection": POSTS, "rkey": rkey, "record": record, "swapRecord": null });
    Some(Payload { body: write.to_string(), chosen_id: Some(repository::uri(profile, &rkey)) })
}
