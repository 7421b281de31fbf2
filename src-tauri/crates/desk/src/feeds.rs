//! Adding feeds and reading them.

use std::time::Duration;

use semel_domain::{AccountId, Event, FeedFault, FeedId, Permission};
use semel_sources::feed::{self, Read};
use semel_store::{Feed, FeedError, Note, Page, Paging, Subject, Tx};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::error::web_address;
use crate::intake::Drafting;
use crate::{Caller, Desk, Error, Result};

pub(crate) const READ_EVERY: Duration = Duration::from_secs(60);

/// A feed to add.
#[derive(Deserialize, ToSchema)]
pub struct NewFeed {
    pub url: String,
    pub account_ids: Vec<AccountId>,
    /// How many of the entries already there get drafts, newest first.
    #[serde(default)]
    pub backfill: usize,
}

fn feed_error(error: semel_sources::Error) -> FeedError {
    let code = if error.is_unreachable() { FeedFault::Unreachable } else { FeedFault::Unreadable };
    FeedError { code, message: semel_outbound::redact(&error.to_string(), &[]) }
}

/// A private feed's key is in its query, which is for admins only.
fn shown_to(caller: &Caller, mut feed: Feed) -> Feed {
    if !caller.may(Permission::Administer) {
        feed.url.truncate(feed.url.find('?').unwrap_or(feed.url.len()));
    }
    feed
}

async fn live_feed(tx: &mut Tx, id: FeedId) -> Result<Feed> {
    tx.feed(id).await?.ok_or(Error::NotFound("feed"))
}

impl Desk {
    pub async fn feeds(&self, caller: &Caller, paging: Paging) -> Result<Page<Feed>> {
        let page = self.store.read().await?.feeds(caller.organisation(), paging).await?;
        Ok(Page { items: page.items.into_iter().map(|feed| shown_to(caller, feed)).collect(), ..page })
    }

    pub async fn feed(&self, caller: &Caller, id: FeedId) -> Result<Feed> {
        Ok(shown_to(caller, self.own_feed(caller, id).await?))
    }

    async fn own_feed(&self, caller: &Caller, id: FeedId) -> Result<Feed> {
        let feed = self.store.read().await?.feed(id).await?;
        feed.filter(|feed| feed.organisation_id == caller.organisation()).ok_or(Error::NotFound("feed"))
    }

    /// Reads the feed first, so that a wrong address is refused and not stored. Adding it again adds accounts.
    pub async fn add_feed(&self, caller: &Caller, new: NewFeed) -> Result<Feed> {
        caller.require(Permission::Administer)?;
        let url = web_address("url", &new.url)?;
        // It would be stored in the clear, and relative links would carry it into posts.
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Error::Invalid("`url` must not hold a user name or a password".into()));
        }
        self.check_accounts(caller, &new.account_ids).await?;
        let read = feed::read(&self.http, &url, None, None).await.map_err(feed_error).map_err(Error::Feed)?;

        let mut tx = self.store.begin().await?;
        tx.lock_organisation(caller.organisation()).await?;
        let id = tx.add_feed(caller.organisation(), url.as_str(), self.now() + READ_EVERY).await?;
        let before = live_feed(&mut tx, id).await?;
        tx.route_feed(id, &[before.account_ids, new.account_ids].concat()).await?;
        let drafting = Drafting { newly_listed: before.read_at.is_some(), newest: new.backfill };
        let feed = self.take_in(&mut tx, id, read, drafting).await?;
        let event = if drafting.newly_listed { Event::FeedChanged } else { Event::FeedAdded };
        self.note_feed(tx, caller, &feed, event).await?;
        Ok(feed)
    }

    /// Chooses the accounts on which the feed's next articles get drafts.
    pub async fn route_feed(&self, caller: &Caller, id: FeedId, accounts: &[AccountId]) -> Result<Feed> {
        caller.require(Permission::Administer)?;
        let feed = self.feed(caller, id).await?;
        self.check_accounts(caller, accounts).await?;
        let mut tx = self.store.begin().await?;
        tx.lock_organisation(feed.organisation_id).await?;
        tx.route_feed(id, accounts).await?;
        self.note_feed(tx, caller, &feed, Event::FeedChanged).await?;
        self.feed(caller, id).await
    }

    /// Stops reading the feed. Its articles and their identifiers stay.
    pub async fn remove_feed(&self, caller: &Caller, id: FeedId) -> Result<()> {
        caller.require(Permission::Administer)?;
        let feed = self.feed(caller, id).await?;
        let mut tx = self.store.begin().await?;
        tx.lock_organisation(feed.organisation_id).await?;
        tx.remove_feed(id).await?;
        self.note_feed(tx, caller, &feed, Event::FeedRemoved).await
    }

    pub async fn refresh_feed(&self, caller: &Caller, id: FeedId) -> Result<Feed> {
        caller.require(Permission::Look)?;
        let feed = shown_to(caller, self.read_feed(self.own_feed(caller, id).await?).await?);
        feed.error.clone().map_or(Ok(feed), |error| Err(Error::Feed(error)))
    }

    /// Reads a feed if it has changed, and records what it lists or why it could not be read.
    pub(crate) async fn read_feed(&self, feed: Feed) -> Result<Feed> {
        let url = web_address("url", &feed.url)?;
        let read = feed::read(&self.http, &url, feed.etag.as_deref(), feed.last_modified.as_deref()).await;
        let mut tx = self.store.begin().await?;
        tx.lock_organisation(feed.organisation_id).await?;
        let feed = match read {
            Ok(read) => self.take_in(&mut tx, feed.id, read, Drafting { newly_listed: true, newest: 0 }).await?,
            Err(error) => {
                let feed = Feed { error: Some(feed_error(error)), ..live_feed(&mut tx, feed.id).await? };
                tx.save_feed(&feed).await?;
                feed
            }
        };
        tx.commit().await?;
        Ok(feed)
    }

    /// The entries, their drafts and the validators go in one transaction: a stored ETag never hides an entry.
    async fn take_in(&self, tx: &mut Tx, id: FeedId, read: Option<Read>, drafting: Drafting) -> Result<Feed> {
        let mut feed = Feed { read_at: Some(self.now()), error: None, ..live_feed(tx, id).await? };
        if let Some(read) = read {
            let host = || web_address("url", &feed.url).ok()?.host_str().map(String::from);
            feed.title = read.feed.title.or_else(host).unwrap_or_default();
            (feed.etag, feed.last_modified) = (read.etag, read.last_modified);
            crate::intake::record(tx, &feed, read.feed.entries, drafting, self.now()).await?;
        }
        tx.save_feed(&feed).await?;
        Ok(feed)
    }

    async fn check_accounts(&self, caller: &Caller, ids: &[AccountId]) -> Result<()> {
        let known = self.store.read().await?.accounts_among(caller.organisation(), ids).await?;
        match ids.iter().find(|id| known.binary_search_by_key(*id, |account| account.id).is_err()) {
            Some(id) => Err(Error::Invalid(format!("`account_ids`: there is no account {id}"))),
            None => Ok(()),
        }
    }

    async fn note_feed(&self, mut tx: Tx, caller: &Caller, feed: &Feed, event: Event) -> Result<()> {
        tx.note(Subject::feeds(feed.organisation_id), Note::new(self.now(), caller.name(), event).words(&feed.title))
            .await?;
        Ok(tx.commit().await?)
    }
}
