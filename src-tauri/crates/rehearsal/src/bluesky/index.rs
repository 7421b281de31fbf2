//! The AppView's picture of posts, with their counts. Like a listing, it leaves out what read lag hides.

use axum::{
    Json,
    extract::{Query, State},
    http::HeaderMap,
};
use serde_json::json;

use super::{handle, identifiers::record_cid, invalid, sessions::caller};
use crate::{
    clock::iso,
    simulator::{Answer, Shared},
};

const MOST_URIS: usize = 25;

pub(super) async fn get_posts(
    State(service): State<Shared>,
    Query(params): Query<Vec<(String, String)>>,
    headers: HeaderMap,
) -> Answer {
    caller(&service, &headers)?;
    let uris: Vec<_> = params.into_iter().filter(|(name, _)| name == "uris").map(|(_, uri)| uri).collect();
    if !(1..=MOST_URIS).contains(&uris.len()) {
        return Err(invalid(&format!("uris must have between 1 and {MOST_URIS} elements")));
    }
    let mut posts = Vec::new();
    service.ledger.read(|ledger| {
        for account in ledger.accounts.values() {
            for (_, entry) in account.listed(service.now()).filter(|(_, entry)| uris.contains(&entry.post.id)) {
                posts.push(json!({
                    "uri": entry.post.id,
                    "cid": record_cid(&entry.post.record),
                    "author": {"did": account.id, "handle": handle(&account.name)},
                    "record": entry.post.record,
                    "indexedAt": iso(entry.created_at),
                    "replyCount": entry.reactions.replies,
                    "repostCount": entry.reactions.shares,
                    "quoteCount": 0,
                    "likeCount": entry.reactions.likes,
                }));
            }
        }
    });
    Ok(Json(json!({"posts": posts})))
}
