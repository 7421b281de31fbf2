//! Turning an article, or what a person typed, into a draft for one account.

use semel_domain::text::{carried_link, default_draft, fold, mark};
use semel_domain::{ArticleId, Kind, intent_key};
use semel_networks::connector;
use semel_store::{Account, Content, NewDraft, Wording};

use crate::access::settings;
use crate::{Error, Result};

/// Far above any network's limit. A draft may be too long to send, but not without bound.
const MOST_BYTES: usize = 100_000;

pub(crate) fn checked(text: &str) -> Result<&str> {
    if text.len() > MOST_BYTES {
        Err(Error::Invalid(format!("`text` is over {MOST_BYTES} bytes")))
    } else if text.contains('\0') {
        Err(Error::Invalid("`text` holds a NUL character".into()))
    } else {
        Ok(text)
    }
}

pub(crate) fn length(account: &Account, text: &str) -> i64 {
    if text.trim().is_empty() { 0 } else { connector(account.profile.network).length(&settings(account), text).into() }
}

fn wording(account: &Account, article: &Content, text: String) -> Wording {
    let link = carried_link(&text, article.url.as_deref(), account.profile.supplies_card).map(String::from);
    Wording { length: length(account, &text), mark: mark(&text, link.as_deref()), link, text, edited: None }
}

/// The draft that follows its article.
pub(crate) fn suggested(account: &Account, article: &Content) -> Wording {
    let fits = |text: &str| length(account, text) <= account.profile.text_limit;
    wording(
        account,
        article,
        default_draft(&article.title, article.url.as_deref(), account.profile.supplies_card, fits),
    )
}

/// A person's own text, which no correction of the article replaces.
pub(crate) fn written(account: &Account, article: &Content, text: &str) -> Wording {
    Wording { edited: Some(fold(text)), ..wording(account, article, text.into()) }
}

pub(crate) fn share(article: ArticleId, uid: &str, account: &Account, campaign: i64, wording: Wording) -> NewDraft {
    let key = intent_key(account.organisation_id, uid, account.id, Kind::Share, campaign);
    NewDraft { article, account: account.id, kind: Kind::Share, campaign, key, wording }
}
