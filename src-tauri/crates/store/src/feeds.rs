//! Feeds, their accounts and their health.

use semel_domain::{AccountId, FeedId, OrganisationId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Page, Paging, Result, Topic, Tx};

/// A source of articles.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Feed {
    pub id: FeedId,
    #[serde(skip)]
    pub organisation_id: OrganisationId,
    pub url: String,
    pub title: String,
    /// Each new article gets a draft on these.
    #[sqlx(skip)]
    pub account_ids: Vec<AccountId>,
    #[serde(skip)]
    pub etag: Option<String>,
    #[serde(skip)]
    pub last_modified: Option<String>,
    /// When it was last read without error.
    #[schema(required)]
    pub read_at: Option<Timestamp>,
    #[sqlx(flatten, try_from = "ErrorColumns")]
    #[schema(required)]
    pub error: Option<FeedError>,
}

/// Why a feed's last read failed.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct FeedError {
    pub code: semel_domain::FeedFault,
    pub message: String,
}

#[derive(sqlx::FromRow)]
struct ErrorColumns {
    error_code: Option<semel_domain::FeedFault>,
    error_message: Option<String>,
}

impl From<ErrorColumns> for Option<FeedError> {
    fn from(columns: ErrorColumns) -> Self {
        Some(FeedError { code: columns.error_code?, message: columns.error_message? })
    }
}

impl Db {
    pub async fn feed(&mut self, id: FeedId) -> Result<Option<Feed>> {
        let feeds = self.sql("SELECT * FROM feeds WHERE id = $1 AND next_read_at IS NOT NULL").bind(id).all().await?;
        Ok(self.with_accounts(feeds).await?.pop())
    }

    pub async fn feeds(&mut self, organisation: OrganisationId, paging: Paging) -> Result<Page<Feed>> {
        let sql = "SELECT * FROM feeds WHERE organisation_id = $1 AND id > $2 AND next_read_at IS NOT NULL ORDER BY id LIMIT $3";
        let feeds = self.sql(sql).bind(organisation).bind(paging.after()).bind(paging.rows()).all().await?;
        Ok(paging.page(self.with_accounts(feeds).await?, |feed| feed.id.0))
    }

    async fn with_accounts(&mut self, mut feeds: Vec<Feed>) -> Result<Vec<Feed>> {
        let sql = "SELECT feed_id, account_id FROM feed_accounts
                   WHERE feed_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1)) ORDER BY account_id";
        let routes: Vec<(FeedId, AccountId)> =
            self.sql(sql).bind_rows(feeds.iter().map(|feed| [feed.id]))?.all().await?;
        for (feed, account) in routes {
            if let Ok(index) = feeds.binary_search_by_key(&feed, |feed| feed.id) {
                feeds[index].account_ids.push(account);
            }
        }
        Ok(feeds)
    }

    pub async fn due_feeds(&mut self, now: Timestamp) -> Result<Vec<FeedId>> {
        self.sql("SELECT id FROM feeds WHERE next_read_at <= $1").bind(now).column().await
    }
}

impl Tx {
    /// Makes the organisation's other intakes and pauses wait, so that each is recorded once.
    pub async fn lock_organisation(&mut self, organisation: OrganisationId) -> Result<()> {
        self.sql("UPDATE organisations SET name = name WHERE id = $1").bind(organisation).run().await?;
        Ok(())
    }

    /// Inserts the feed or brings a removed one back. Either has no `read_at`; one that was in use keeps its own.
    pub async fn add_feed(
        &mut self,
        organisation: OrganisationId,
        url: &str,
        next_read_at: Timestamp,
    ) -> Result<FeedId> {
        let sql = "INSERT INTO feeds (organisation_id, url, title, next_read_at) VALUES ($1, $2, '', $3)
                   ON CONFLICT (organisation_id, url) DO UPDATE SET next_read_at = $3 RETURNING id";
        Ok(self.sql(sql).bind(organisation).bind(url).bind(next_read_at).one::<(FeedId,)>().await?.0)
    }

    pub async fn remove_feed(&mut self, id: FeedId) -> Result<()> {
        self.sql("UPDATE feeds SET next_read_at = NULL, read_at = NULL WHERE id = $1").bind(id).run().await?;
        self.route_feed(id, &[]).await
    }

    pub async fn route_feed(&mut self, id: FeedId, accounts: &[AccountId]) -> Result<()> {
        self.sql("DELETE FROM feed_accounts WHERE feed_id = $1").bind(id).run().await?;
        let sql = "INSERT INTO feed_accounts (feed_id, account_id)
                   SELECT DISTINCT $1, CAST(value ->> 0 AS BIGINT) FROM json_each($2)";
        self.sql(sql).bind(id).bind_rows(accounts.iter().map(|id| [id]))?.run().await?;
        Ok(())
    }

    /// Takes the turn to read these feeds, and returns those that no other worker took first.
    pub async fn claim_feeds(&mut self, ids: &[FeedId], now: Timestamp, next: Timestamp) -> Result<Vec<FeedId>> {
        let sql = "UPDATE feeds SET next_read_at = $3
                   WHERE next_read_at <= $2 AND id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1)) RETURNING id";
        self.sql(sql).bind_rows(ids.iter().map(|id| [id]))?.bind(now).bind(next).column().await
    }

    pub async fn save_feed(&mut self, feed: &Feed) -> Result<()> {
        self.touch(feed.organisation_id, Topic::Feeds);
        let sql = "UPDATE feeds SET title = $2, etag = $3, last_modified = $4, read_at = $5, error_code = $6, error_message = $7
                   WHERE id = $1";
        let error = feed.error.as_ref();
        let query =
            self.sql(sql).bind(feed.id).bind(&feed.title).bind(&feed.etag).bind(&feed.last_modified).bind(feed.read_at);
        query.bind(error.map(|error| error.code)).bind(error.map(|error| &error.message)).run().await?;
        Ok(())
    }
}
