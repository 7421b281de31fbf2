//! The pages that a person reaches through a permalink: one post, or an account's latest.

use axum::response::Response;

use super::{
    Service,
    ledger::{Account, Entry, Reactions},
};
use crate::html::{self, escape};

const LATEST: usize = 100;

/// The post under `key`, or with no key the account's latest posts.
pub(crate) fn show(service: &Service, owner: impl Fn(&Account) -> bool, key: Option<&str>) -> Response {
    let masthead = service.dialect.masthead();
    let page = service.ledger.read(|ledger| {
        let account = ledger.accounts.values().find(|account| owner(account))?;
        let body = match key {
            Some(key) => post(account, account.posts.get(key)?),
            None if account.posts.is_empty() => "<p>No posts yet.</p>".to_owned(),
            None => account.posts.values().rev().take(LATEST).map(|entry| post(account, entry)).collect(),
        };
        Some(html::page(&account.title, masthead, "", &body))
    });
    page.unwrap_or_else(|| html::not_found(masthead))
}

fn post(account: &Account, entry: &Entry) -> String {
    let external = &entry.post.record["embed"]["external"];
    let card = match ["title", "description", "uri"].map(|field| external[field].as_str().map(escape)) {
        [Some(title), Some(description), Some(uri)] => {
            format!("<div class=\"card\"><strong>{title}</strong>{description}<small>{uri}</small></div>")
        }
        _ => String::new(),
    };
    let Reactions { replies, shares, likes } = entry.reactions;
    format!(
        "<article class=\"post\"><strong>{}</strong> <small>@{}</small><p>{}</p>{card}\
         <time>{}</time> <small>· Replies {replies} · Shares {shares} · Likes {likes}</small></article>",
        escape(&account.title),
        escape(&account.name),
        escape(&entry.post.text),
        entry.created_at.format("%-d %B %Y, %T UTC"),
    )
}
