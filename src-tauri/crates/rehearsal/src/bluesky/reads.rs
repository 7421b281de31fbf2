//! Reading records, which needs no token.

use axum::{
    Json,
    extract::{Query, State, rejection::QueryRejection},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{POSTS, bad_request, identifiers::record_cid, invalid, is_named};
use crate::simulator::{Answer, Service, Shared, ledger::Account};

const PROFILE: &str = "app.bsky.actor.profile";
const DEFAULT_PAGE: usize = 50;
const LARGEST_PAGE: usize = 100;

#[derive(Deserialize)]
pub(super) struct Params {
    repo: String,
    collection: String,
    rkey: Option<String>,
    limit: Option<usize>,
    cursor: Option<String>,
}

type Asked = Result<Query<Params>, QueryRejection>;

pub(super) async fn get(State(service): State<Shared>, asked: Asked) -> Answer {
    in_repo(&service, asked, |account, params| {
        let rkey = params.rkey.ok_or_else(|| invalid("Params must have the property \"rkey\""))?;
        let uri = format!("at://{}/{}/{rkey}", account.id, params.collection);
        match (params.collection.as_str(), account.posts.get(&rkey)) {
            (POSTS, Some(entry)) => Ok(to_json(&uri, &entry.post.record)),
            (PROFILE, _) if rkey == "self" => {
                Ok(to_json(&uri, &json!({"$type": PROFILE, "displayName": account.title})))
            }
            _ => Err(bad_request("RecordNotFound", &format!("Could not locate record: {uri}"))),
        }
    })
}

pub(super) async fn list(State(service): State<Shared>, asked: Asked) -> Answer {
    in_repo(&service, asked, |account, params| {
        let limit = params.limit.unwrap_or(DEFAULT_PAGE);
        if !(1..=LARGEST_PAGE).contains(&limit) {
            return Err(invalid(&format!("limit must be between 1 and {LARGEST_PAGE}")));
        }
        let entries: Vec<_> = account
            .listed(service.now())
            .take_while(|_| params.collection == POSTS)
            .skip_while(|(rkey, _)| params.cursor.as_ref().is_some_and(|cursor| *rkey >= cursor))
            .take(limit)
            .collect();
        let records = entries.iter().map(|(_, entry)| to_json(&entry.post.id, &entry.post.record));
        let mut page = json!({"records": records.collect::<Value>()});
        // Even the last page has a cursor: only an empty one marks the end.
        if let Some((rkey, _)) = entries.last() {
            page["cursor"] = json!(rkey);
        }
        Ok(page)
    })
}

fn in_repo(service: &Service, asked: Asked, read: impl FnOnce(&Account, Params) -> Answer<Value>) -> Answer {
    let Query(params) = asked.map_err(|cause| invalid(&cause.body_text()))?;
    service.ledger.read(|ledger| {
        let account = ledger.accounts.values().find(|account| is_named(account, &params.repo));
        read(account.ok_or_else(|| invalid(&format!("Could not find repo: {}", params.repo)))?, params).map(Json)
    })
}

fn to_json(uri: &str, record: &Value) -> Value {
    json!({"uri": uri, "cid": record_cid(record), "value": record})
}
