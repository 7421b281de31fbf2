//! Posts seen on an account, ours or not.

use std::collections::{HashMap, HashSet};

use semel_domain::matching::Seen;
use semel_domain::text::marks;
use semel_domain::{AccountId, ArticleId, Counts, IntentId, OrganisationId, Origin, PostId, RemotePost, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Intent, Result, Tx};

/// Something seen on an account.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Post {
    pub id: PostId,
    pub account_id: AccountId,
    pub remote_id: String,
    #[schema(required)]
    pub url: Option<String>,
    pub text: String,
    /// One address a line.
    #[serde(skip)]
    links: String,
    pub created_at: Timestamp,
    #[schema(required)]
    pub intent_id: Option<IntentId>,
    /// Its intent's.
    #[serde(skip)]
    pub article_id: Option<ArticleId>,
    pub origin: Origin,
    #[sqlx(flatten, try_from = "CountColumns")]
    #[schema(required)]
    pub counts: Option<Counts>,
    #[schema(required)]
    pub counted_at: Option<Timestamp>,
    /// When a direct read showed that it no longer exists.
    #[schema(required)]
    pub gone_at: Option<Timestamp>,
}

impl Post {
    pub fn links(&self) -> Vec<String> {
        self.links.lines().map(String::from).collect()
    }
}

#[derive(sqlx::FromRow)]
struct CountColumns {
    replies: Option<i64>,
    shares: Option<i64>,
    likes: Option<i64>,
}

impl From<CountColumns> for Option<Counts> {
    fn from(CountColumns { replies, shares, likes }: CountColumns) -> Self {
        let [replies, shares, likes] = [replies?, shares?, likes?].map(|count| count.try_into().unwrap_or_default());
        Some(Counts { replies, shares, likes })
    }
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT posts.*, intents.article_id,
               CASE WHEN posts.intent_id IS NULL THEN 'outside' WHEN adopted THEN 'adopted'
                    WHEN campaign > 1 THEN 'campaign' ELSE 'semel' END AS origin
             FROM posts LEFT JOIN intents ON intents.id = posts.intent_id WHERE ",
            $rest
        )
    };
}

impl Db {
    /// The live, unclaimed posts on an intent's account that carry its link, newest in the ledger first.
    pub async fn same_link(&mut self, intent: &Intent) -> Result<Vec<Post>> {
        let sql = select!(
            "posts.id IN (SELECT post_id FROM post_marks WHERE account_id = $1 AND mark = $2)
             AND intent_id IS NULL AND gone_at IS NULL ORDER BY posts.id DESC LIMIT 100"
        );
        self.sql(sql).bind(intent.account_id).bind(&intent.wording.mark).all().await
    }

    pub async fn post(&mut self, account: AccountId, id: PostId) -> Result<Option<Post>> {
        self.sql(select!("posts.account_id = $1 AND posts.id = $2")).bind(account).bind(id).optional().await
    }

    pub async fn post_named(&mut self, account: AccountId, remote_id: &str) -> Result<Option<Post>> {
        self.sql(select!("posts.account_id = $1 AND posts.remote_id = $2"))
            .bind(account)
            .bind(remote_id)
            .optional()
            .await
    }

    pub async fn post_at(&mut self, organisation: OrganisationId, url: &str) -> Result<Option<Post>> {
        let sql =
            select!("url = $2 AND posts.account_id IN (SELECT id FROM accounts WHERE organisation_id = $1) LIMIT 1");
        self.sql(sql).bind(organisation).bind(url).optional().await
    }

    /// Oldest first.
    pub async fn posts_among(&mut self, ids: impl IntoIterator<Item = PostId>) -> Result<Vec<Post>> {
        let sql = select!(
            "posts.id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1)) ORDER BY created_at, posts.id"
        );
        self.sql(sql).bind_rows(ids.into_iter().map(|id| [id]))?.all().await
    }

    /// The posts of these intents, and the organisation's other posts that answer to these marks. Oldest first.
    pub async fn posts_about(
        &mut self,
        organisation: OrganisationId,
        intents: &[IntentId],
        marks: &[String],
    ) -> Result<Vec<Post>> {
        let sql = select!(
            "posts.id IN (
               SELECT id FROM posts WHERE intent_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($2))
               UNION SELECT post_id FROM post_marks
               WHERE account_id IN (SELECT id FROM accounts WHERE organisation_id = $1)
                 AND mark IN (SELECT value ->> 0 FROM json_each($3))
             ) ORDER BY created_at, posts.id"
        );
        let query = self.sql(sql).bind(organisation).bind_rows(intents.iter().map(|id| [id]))?;
        query.bind_rows(marks.iter().map(|mark| [mark]))?.all().await
    }

    /// The first `limit` live posts from this moment on.
    pub async fn posts_from(&mut self, account: AccountId, at: Timestamp, limit: i64) -> Result<Vec<Post>> {
        let sql =
            select!("posts.account_id = $1 AND created_at >= $2 AND gone_at IS NULL ORDER BY created_at LIMIT $3");
        self.sql(sql).bind(account).bind(at).bind(limit).all().await
    }

    /// The last `limit` live posts before this moment.
    pub async fn posts_before(&mut self, account: AccountId, at: Timestamp, limit: i64) -> Result<Vec<Post>> {
        let sql =
            select!("posts.account_id = $1 AND created_at < $2 AND gone_at IS NULL ORDER BY created_at DESC LIMIT $3");
        self.sql(sql).bind(account).bind(at).bind(limit).all().await
    }
}

impl Tx {
    /// Adds to the ledger those of these posts that it lacks. Answers each one's place in it, and whether any was new.
    pub async fn record_posts(&mut self, account: AccountId, posts: Vec<RemotePost>) -> Result<(Vec<Seen>, bool)> {
        if posts.is_empty() {
            return Ok((Vec::new(), false));
        }
        let sql = "INSERT INTO posts (account_id, remote_id, url, text, links, created_at)
                   SELECT $1, value ->> 0, value ->> 1, value ->> 2, value ->> 3, CAST(value ->> 4 AS BIGINT)
                   FROM json_each($2) WHERE true ON CONFLICT DO NOTHING RETURNING id";
        let rows = posts
            .iter()
            .rev()
            .map(|post| (&post.remote_id, &post.url, &post.text, post.links.join("\n"), post.created_at.0));
        let new: HashSet<PostId> = self.sql(sql).bind(account).bind_rows(rows)?.column().await?.into_iter().collect();

        let sql = "SELECT remote_id, id, intent_id, adopted, gone_at IS NOT NULL FROM posts
                   WHERE account_id = $1 AND remote_id IN (SELECT value ->> 0 FROM json_each($2))";
        let query = self.sql(sql).bind(account).bind_rows(posts.iter().map(|post| [&post.remote_id]))?;
        let places: Vec<(String, PostId, Option<IntentId>, bool, bool)> = query.all().await?;
        let mut places: HashMap<_, _> = places.into_iter().map(|place| (place.0.clone(), place)).collect();
        let place = |post: RemotePost| {
            let (_, id, claimed_by, adopted, gone) = places.remove(&post.remote_id)?;
            Some(Seen { id, claimed_by, adopted, gone, post })
        };
        let seen: Vec<_> = posts.into_iter().filter_map(place).collect();

        // Of every unclaimed post, new or not: an edit can give one another link.
        let unclaimed = seen.iter().filter(|seen| seen.claimed_by.is_none());
        let rows =
            unclaimed.flat_map(|seen| marks(&seen.post.text, &seen.post.links).into_iter().map(|mark| (mark, seen.id)));
        let sql = "INSERT INTO post_marks (account_id, mark, post_id)
                   SELECT $1, value ->> 0, CAST(value ->> 1 AS BIGINT) FROM json_each($2) WHERE true ON CONFLICT DO NOTHING";
        self.sql(sql).bind(account).bind_rows(rows)?.run().await?;
        Ok((seen, !new.is_empty()))
    }

    /// Gives a post that was just seen live to an intent, unless it belongs to another.
    pub async fn claim_post_if_free(&mut self, post: PostId, intent: IntentId, adopted: bool) -> Result<bool> {
        let sql = "UPDATE posts SET intent_id = $2, adopted = $3, gone_at = NULL WHERE id = $1 AND COALESCE(intent_id, $2) = $2";
        self.sql(sql).bind(post).bind(intent).bind(adopted).run().await
    }

    pub async fn mark_gone_if_live(&mut self, post: PostId, now: Timestamp) -> Result<bool> {
        self.sql("UPDATE posts SET gone_at = $2 WHERE id = $1 AND gone_at IS NULL").bind(post).bind(now).run().await
    }

    pub async fn save_counts(&mut self, post: PostId, counts: Option<Counts>, now: Timestamp) -> Result<()> {
        let sql = "UPDATE posts SET replies = $2, shares = $3, likes = $4, counted_at = $5 WHERE id = $1";
        let count = |pick: fn(Counts) -> u32| counts.map(pick).map(i64::from);
        let query = self.sql(sql).bind(post).bind(count(|counts| counts.replies)).bind(count(|counts| counts.shares));
        query.bind(count(|counts| counts.likes)).bind(now).run().await?;
        Ok(())
    }
}
