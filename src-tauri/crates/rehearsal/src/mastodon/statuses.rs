//! Creating, reading and deleting a status.

use axum::{
    Json,
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::Response,
};
use bytes::Bytes;
use chrono::TimeDelta;
use serde::Deserialize;
use serde_json::{Value, json};
use url::form_urlencoded;

use super::{accounts, caller, media, not_found, refusal, snowflake, text, unprocessable};
use crate::{
    clock::iso,
    simulator::{
        Answer, Post, Shared,
        ledger::{Account, Entry, Ledger, Replay, Stamp},
    },
};

const KEY_LIFETIME: TimeDelta = TimeDelta::hours(1);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    status: String,
    spoiler_text: String,
    media_ids: Vec<String>,
    visibility: Option<String>,
    language: Option<String>,
}

impl Fields {
    fn of(entry: &Entry) -> Self {
        Self::deserialize(&entry.post.record).unwrap_or_default()
    }

    fn check(&self, account: &Account) -> Answer<()> {
        if self.status.trim().is_empty() && self.media_ids.is_empty() {
            return Err(unprocessable("Validation failed: Text can't be blank"));
        }
        if text::length(&format!("{}{}", self.spoiler_text, self.status.trim())) > text::LIMIT {
            return Err(unprocessable(&format!("Validation failed: Text character limit of {} exceeded", text::LIMIT)));
        }
        if !matches!(self.visibility.as_deref(), None | Some("public" | "unlisted" | "private" | "direct")) {
            return Err(unprocessable("Validation failed: Visibility is not included in the list"));
        }
        if self.media_ids.len() > media::PER_STATUS {
            return Err(unprocessable(&format!("Cannot attach more than {} files", media::PER_STATUS)));
        }
        let is_attached = |id: &String| account.posts.values().any(|entry| Self::of(entry).media_ids.contains(id));
        match self.media_ids.iter().find(|id| !account.uploads.contains_key(*id) || is_attached(id)) {
            Some(id) => Err(unprocessable(&format!("Media {id} not found or already attached to another post"))),
            None => Ok(()),
        }
    }
}

pub(super) async fn create(State(service): State<Shared>, headers: HeaderMap, body: Bytes) -> Answer<Response> {
    let name = caller(&service, &headers)?;
    let malformed = |cause: serde_json::Error| refusal(StatusCode::BAD_REQUEST, &cause.to_string());
    let record = read_body(&headers, &body).map_err(malformed)?;
    let fields = Fields::deserialize(&record).map_err(malformed)?;
    let key = headers.get("idempotency-key").map(|key| format!("{name} {key:?}"));
    let author = name.clone();
    let write = move |ledger: &mut Ledger, stamp: &Stamp| {
        let replay = key.as_ref().and_then(|key| ledger.replays.as_ref()?.get(key));
        if let Some(replay) = replay.filter(|replay| stamp.at < replay.until) {
            return find(ledger, &replay.status_id).map(|(account, entry)| to_json(account, entry, &stamp.origin));
        }
        fields.check(ledger.account(&author))?;
        let id = insert(ledger, stamp, &author, record).id;
        if let (Some(key), Some(replays)) = (key, &mut ledger.replays) {
            replays.insert(key, Replay { status_id: id.clone(), until: stamp.at + KEY_LIFETIME });
        }
        find(ledger, &id).map(|(account, entry)| to_json(account, entry, &stamp.origin))
    };
    service.create(&name, write).await
}

/// A JSON or form body as one object; the form's `name[]` fields become arrays.
fn read_body(headers: &HeaderMap, body: &[u8]) -> serde_json::Result<Value> {
    if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        return serde_json::from_slice(body);
    }
    let mut fields = json!({});
    for (name, value) in form_urlencoded::parse(body) {
        match name.strip_suffix("[]").map(|name| &mut fields[name]) {
            Some(Value::Array(list)) => list.push(value.into()),
            Some(slot) => *slot = json!([value]),
            None => fields[&*name] = value.into(),
        }
    }
    Ok(fields)
}

pub(super) fn insert(ledger: &mut Ledger, stamp: &Stamp, name: &str, record: Value) -> Post {
    let id = snowflake(ledger, stamp.at);
    let text = record["status"].as_str().unwrap_or_default().trim().to_owned();
    let url = format!("{}/@{name}/{id}", stamp.origin);
    let post = Post { id, account: name.to_owned(), text, url, record };
    ledger.insert_post(&post.id, post.clone(), stamp);
    post
}

pub(super) async fn read(State(service): State<Shared>, Path(id): Path<String>, headers: HeaderMap) -> Answer {
    if headers.contains_key(header::AUTHORIZATION) {
        caller(&service, &headers)?;
    }
    service
        .ledger
        .read(|ledger| find(ledger, &id).map(|(account, entry)| Json(to_json(account, entry, &service.origin))))
}

pub(super) async fn read_source(State(service): State<Shared>, Path(id): Path<String>, headers: HeaderMap) -> Answer {
    caller(&service, &headers)?;
    service.ledger.read(|ledger| {
        let (_, entry) = find(ledger, &id)?;
        Ok(Json(json!({"id": id, "text": entry.post.text, "spoiler_text": Fields::of(entry).spoiler_text})))
    })
}

pub(super) async fn delete(
    State(service): State<Shared>,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Answer<Response> {
    let name = caller(&service, &headers)?;
    let remove = |ledger: &mut Ledger| {
        let account = ledger.account(&name);
        let entry = account.posts.remove(&id).ok_or_else(not_found)?;
        let mut status = to_json(account, &entry, &service.origin);
        status["text"] = entry.post.text.into();
        Ok(status)
    };
    Ok(service.delete(remove).await)
}

fn find<'a>(ledger: &'a Ledger, id: &str) -> Answer<(&'a Account, &'a Entry)> {
    ledger.accounts.values().find_map(|account| Some((account, account.posts.get(id)?))).ok_or_else(not_found)
}

pub(super) fn to_json(account: &Account, entry: &Entry, origin: &str) -> Value {
    let (post, fields) = (&entry.post, Fields::of(entry));
    let attachments = fields.media_ids.iter().filter_map(|id| media::to_json(account, id, origin));
    json!({
        "id": post.id,
        "uri": format!("{origin}/users/{}/statuses/{}", account.name, post.id),
        "url": post.url,
        "created_at": iso(entry.created_at),
        "edited_at": null,
        "account": accounts::to_json(account, origin),
        "content": text::to_html(&post.text, origin),
        "spoiler_text": fields.spoiler_text,
        "visibility": fields.visibility.as_deref().unwrap_or("public"),
        "language": fields.language,
        "media_attachments": attachments.collect::<Value>(),
        "mentions": [],
        "in_reply_to_id": null,
        "reblog": null,
        "card": null,
        "favourites_count": entry.reactions.likes,
        "reblogs_count": entry.reactions.shares,
        "quotes_count": 0,
        "replies_count": entry.reactions.replies,
    })
}
