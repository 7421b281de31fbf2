//! Who a token belongs to, and the paged listing of an account's statuses.

use axum::{
    Json,
    extract::{Path, Query, State},
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{caller, not_found, statuses};
use crate::simulator::{Answer, Quirk, Shared, ledger::Account};

const DEFAULT_PAGE: usize = 20;
const LARGEST_PAGE: usize = 40;

pub(super) fn to_json(account: &Account, origin: &str) -> Value {
    let Account { id, name, title, .. } = account;
    json!({"id": id, "username": name, "acct": name, "display_name": title, "url": format!("{origin}/@{name}")})
}

pub(super) async fn verify_credentials(State(service): State<Shared>, headers: HeaderMap) -> Answer {
    let name = caller(&service, &headers, &["profile", "read:accounts"])?;
    let account = service.ledger.read(|ledger| Some(to_json(ledger.accounts.get(&name)?, &service.origin)));
    account.map(Json).ok_or_else(not_found)
}

#[derive(Deserialize)]
pub(super) struct Page {
    limit: Option<usize>,
    max_id: Option<u64>,
    /// The newest statuses after this one.
    since_id: Option<u64>,
    /// The statuses right after this one.
    min_id: Option<u64>,
}

pub(super) async fn list_statuses(
    State(service): State<Shared>,
    Path(id): Path<String>,
    Query(page): Query<Page>,
    headers: HeaderMap,
) -> Answer<Response> {
    caller(&service, &headers, &["read:statuses"])?;
    let limit = page.limit.unwrap_or(DEFAULT_PAGE).min(LARGEST_PAGE);
    service.ledger.read(|ledger| {
        let account = ledger.accounts.values().find(|account| account.id == id).ok_or_else(not_found)?;
        let mut entries: Vec<_> = account
            .listed(service.now())
            .filter_map(|(key, entry)| Some((key.parse::<u64>().ok()?, entry)))
            .skip_while(|(id, _)| page.max_id.is_some_and(|max| *id >= max) && !ledger.has(Quirk::CursorIgnored))
            .take_while(|(id, _)| page.min_id.or(page.since_id).is_none_or(|min| *id > min))
            .take(if page.min_id.is_some() { usize::MAX } else { limit })
            .collect();
        entries.drain(..entries.len().saturating_sub(limit));

        let address = format!("{}/api/v1/accounts/{id}/statuses?limit={limit}", service.origin);
        let next = entries.last().filter(|_| entries.len() == limit);
        let links: Vec<_> = [
            next.map(|(id, _)| format!("<{address}&max_id={id}>; rel=\"next\"")),
            entries.first().map(|(id, _)| format!("<{address}&min_id={id}>; rel=\"prev\"")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let link = (!links.is_empty()).then(|| [(header::LINK, links.join(", "))]);
        let statuses = entries.iter().map(|(_, entry)| statuses::to_json(account, entry, &service.origin));
        Ok((link, Json(statuses.collect::<Value>())).into_response())
    })
}
