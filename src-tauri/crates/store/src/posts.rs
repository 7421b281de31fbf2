//! Posts seen on an account, ours or not, and the pairs they form.

use std::collections::HashMap;

use semel_domain::matching::Seen;
use semel_domain::text::marks;
use semel_domain::{AccountId, IntentId, PostId, RemotePost, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Intent, Result, Tx};

/// Something seen on an account.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Post {
    pub id: PostId,
    pub remote_id: String,
    #[schema(required)]
    pub url: Option<String>,
    pub text: String,
    pub created_at: Timestamp,
}

impl From<&Seen> for Post {
    fn from(seen: &Seen) -> Self {
        let RemotePost { remote_id, url, text, created_at, .. } = seen.post.clone();
        Self { id: seen.id, remote_id, url, text, created_at }
    }
}

impl Db {
    /// The unclaimed posts on an intent's account that carry its link, newest in the ledger first.
    pub async fn same_link(&mut self, intent: &Intent) -> Result<Vec<Post>> {
        let sql = "SELECT posts.* FROM post_marks JOIN posts ON posts.id = post_id
                   WHERE post_marks.account_id = $1 AND mark = $2 AND intent_id IS NULL ORDER BY post_id DESC LIMIT 100";
        self.sql(sql).bind(intent.account_id).bind(&intent.wording.mark).all().await
    }

    pub async fn post(&mut self, account: AccountId, id: PostId) -> Result<Option<Post>> {
        self.sql("SELECT * FROM posts WHERE account_id = $1 AND id = $2").bind(account).bind(id).optional().await
    }
}

impl Tx {
    /// Adds to the ledger those of these posts that it lacks, and returns each one's place in it.
    pub async fn record_posts(&mut self, account: AccountId, posts: Vec<RemotePost>) -> Result<Vec<Seen>> {
        if posts.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "INSERT INTO posts (account_id, remote_id, url, text, created_at)
                   SELECT $1, value ->> 0, value ->> 1, value ->> 2, CAST(value ->> 3 AS BIGINT) FROM json_each($2)
                   WHERE true ON CONFLICT DO NOTHING";
        let rows = posts.iter().rev().map(|post| (&post.remote_id, &post.url, &post.text, post.created_at.0));
        self.sql(sql).bind(account).bind_rows(rows)?.run().await?;

        let sql = "SELECT remote_id, id, intent_id FROM posts
                   WHERE account_id = $1 AND remote_id IN (SELECT value ->> 0 FROM json_each($2))";
        let query = self.sql(sql).bind(account).bind_rows(posts.iter().map(|post| [&post.remote_id]))?;
        let places: Vec<(String, PostId, Option<IntentId>)> = query.all().await?;
        let mut places: HashMap<_, _> =
            places.into_iter().map(|(remote_id, id, intent)| (remote_id, (id, intent))).collect();
        let place =
            |post: RemotePost| places.remove(&post.remote_id).map(|(id, claimed_by)| Seen { id, claimed_by, post });
        let seen: Vec<_> = posts.into_iter().filter_map(place).collect();

        let unclaimed = seen.iter().filter(|seen| seen.claimed_by.is_none());
        let rows =
            unclaimed.flat_map(|seen| marks(&seen.post.text, &seen.post.links).into_iter().map(|mark| (mark, seen.id)));
        let sql = "INSERT INTO post_marks (account_id, mark, post_id)
                   SELECT $1, value ->> 0, CAST(value ->> 1 AS BIGINT) FROM json_each($2) WHERE true ON CONFLICT DO NOTHING";
        self.sql(sql).bind(account).bind_rows(rows)?.run().await?;
        Ok(seen)
    }

    /// Stops a post that is gone from standing in any send's way. Its row stays.
    pub async fn unmark_post(&mut self, intent: &Intent, post: PostId) -> Result<()> {
        self.touch(intent.organisation_id, crate::Topic::Intents);
        let sql = "DELETE FROM post_marks WHERE account_id = $1 AND post_id = $2";
        self.sql(sql).bind(intent.account_id).bind(post).run().await?;
        Ok(())
    }

    /// Gives a post to an intent, unless it belongs to another.
    pub async fn claim_post_if_free(&mut self, post: PostId, intent: IntentId) -> Result<bool> {
        let sql = "UPDATE posts SET intent_id = $2 WHERE id = $1 AND COALESCE(intent_id, $2) = $2";
        self.sql(sql).bind(post).bind(intent).run().await
    }

    /// Records that `other` doubles the post named `kept`, and says whether that is news.
    pub async fn pair_posts(&mut self, account: AccountId, kept: &str, other: PostId, now: Timestamp) -> Result<bool> {
        let sql = "INSERT INTO pairs (account_id, first_post_id, second_post_id, detected_at)
                   SELECT $1, id, $3, $4 FROM posts WHERE account_id = $1 AND remote_id = $2 AND id <> $3
                   ON CONFLICT DO NOTHING";
        self.sql(sql).bind(account).bind(kept).bind(other).bind(now).run().await
    }
}
