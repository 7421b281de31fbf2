//! Posts seen on an account, ours or not.

use std::collections::HashMap;

use semel_domain::matching::Seen;
use semel_domain::text::{comparable, mark, marks};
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

    pub fn seen(&self) -> Seen {
        let Self { remote_id, url, text, created_at, counts, .. } = self.clone();
        let post = RemotePost { remote_id, url, text, links: self.links(), created_at, counts };
        Seen {
            id: self.id,
            claimed_by: self.intent_id,
            adopted: self.origin == Origin::Adopted,
            gone: self.gone_at.is_some(),
            post,
        }
    }
}

#[derive(Default)]
pub struct Recorded {
    /// Each post's place in the ledger.
    pub seen: Vec<Seen>,
    pub any_new: bool,
    /// Those whose text is no longer what the ledger held.
    pub edited: Vec<PostId>,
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
    ($rest:expr) => {
        concat!(
            "SELECT posts.*, intents.article_id,
               CASE WHEN posts.intent_id IS NULL THEN 'outside' WHEN adopted THEN 'adopted'
                    WHEN kind = 'correction' THEN 'correction'
                    WHEN campaign > 1 THEN 'campaign' ELSE 'semel' END AS origin
             FROM posts LEFT JOIN intents ON intents.id = posts.intent_id WHERE ",
            $rest
        )
    };
}

/// Whether a post can hold a send about this article: it is live, and is no intent's or was adopted for another article.
macro_rules! is_foreign_to {
    ($article:literal) => {
        concat!(
            " gone_at IS NULL AND (posts.intent_id IS NULL
              OR adopted AND (SELECT article_id FROM intents adopter WHERE adopter.id = posts.intent_id) <> ",
            $article,
            ") "
        )
    };
}
pub(crate) use is_foreign_to;

impl Db {
    /// The foreign posts on an intent's account that carry its link, newest in the ledger first. Its text
    /// counts too for those seen since its first attempt, since a network may put another address on the card.
    pub async fn same_link(&mut self, intent: &Intent) -> Result<Vec<Post>> {
        let sql = select!(concat!(
            "posts.id IN (SELECT post_id FROM post_marks WHERE account_id = $1 AND mark IN ($2, $3)
                          AND (mark = $2 OR post_id > (SELECT MIN(last_post_id) FROM attempts WHERE intent_id = $4)))
             AND",
            is_foreign_to!("$5"),
            "ORDER BY posts.id DESC LIMIT 100"
        ));
        let query = self.sql(sql).bind(intent.account_id).bind(&intent.wording.mark);
        query.bind(mark(&intent.wording.text, None)).bind(intent.id).bind(intent.article_id).all().await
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
        let sql = select!(
            "url = $2 AND posts.account_id + 0 IN (SELECT id FROM accounts WHERE organisation_id = $1) LIMIT 1"
        );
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

    /// The organisation's live posts in this period, oldest first.
    pub async fn posts_between(
        &mut self,
        organisation: OrganisationId,
        from: Timestamp,
        to: Timestamp,
        limit: i64,
    ) -> Result<Vec<Post>> {
        let sql = select!(
            "posts.account_id IN (SELECT id FROM accounts WHERE organisation_id = $1)
             AND created_at >= $2 AND created_at < $3 AND gone_at IS NULL ORDER BY created_at LIMIT $4"
        );
        self.sql(sql).bind(organisation).bind(from).bind(to).bind(limit).all().await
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
    /// Adds to the ledger those of these posts that it lacks. If they were read from the network at `read_at`,
    /// and not merely vouched for, those that it has take what the network shows now.
    pub async fn record_posts(
        &mut self,
        account: AccountId,
        posts: Vec<RemotePost>,
        read_at: Option<Timestamp>,
    ) -> Result<Recorded> {
        if posts.is_empty() {
            return Ok(Recorded::default());
        }
        let sql = "INSERT INTO posts (account_id, remote_id, url, text, links, created_at)
                   SELECT $1, value ->> 0, value ->> 1, value ->> 2, value ->> 3, CAST(value ->> 4 AS BIGINT)
                   FROM json_each($2) WHERE true ON CONFLICT DO NOTHING";
        let rows = posts
            .iter()
            .rev()
            .map(|post| (&post.remote_id, &post.url, &post.text, post.links.join("\n"), post.created_at.0));
        let any_new = self.sql(sql).bind(account).bind_rows(rows)?.run().await?;

        let sql = select!("posts.account_id = $1 AND posts.remote_id IN (SELECT value ->> 0 FROM json_each($2))");
        let stored: Vec<Post> =
            self.sql(sql).bind(account).bind_rows(posts.iter().map(|post| [&post.remote_id]))?.all().await?;
        let mut stored: HashMap<_, _> = stored.into_iter().map(|post| (post.remote_id.clone(), post)).collect();
        let (mut seen, mut edited) = (Vec::new(), Vec::new());
        for post in posts {
            let Some(before) = stored.remove(&post.remote_id) else { continue };
            if read_at.is_some() && comparable(&before.text) != comparable(&post.text) {
                edited.push(before.id);
            }
            seen.push(Seen { post, ..before.seen() });
        }
        if let Some(at) = read_at {
            // A text that was erased stays so.
            let sql = "UPDATE posts SET text = CASE WHEN text = '' AND (SELECT barred FROM intents WHERE intents.id = intent_id)
                                               THEN '' ELSE value ->> 1 END,
                                        links = value ->> 2, url = COALESCE(value ->> 3, url),
                                        created_at = CAST(value ->> 4 AS BIGINT)
                       FROM json_each($1) WHERE posts.id = CAST(value ->> 0 AS BIGINT)";
            let rows = seen
                .iter()
                .map(|Seen { id, post, .. }| (id, &post.text, post.links.join("\n"), &post.url, post.created_at.0));
            self.sql(sql).bind_rows(rows)?.run().await?;
            let counts: Vec<_> = seen.iter().filter_map(|seen| Some((seen.id, seen.post.counts?))).collect();
            self.save_counts(&counts, at).await?;
        }

        // Of every unclaimed post, new or not: an edit can give one another link.
        let unclaimed = seen.iter().filter(|seen| seen.claimed_by.is_none());
        let rows =
            unclaimed.flat_map(|seen| marks(&seen.post.text, &seen.post.links).into_iter().map(|mark| (mark, seen.id)));
        let sql = "INSERT INTO post_marks (account_id, mark, post_id)
                   SELECT $1, value ->> 0, CAST(value ->> 1 AS BIGINT) FROM json_each($2) WHERE true ON CONFLICT DO NOTHING";
        self.sql(sql).bind(account).bind_rows(rows)?.run().await?;
        Ok(Recorded { seen, any_new, edited })
    }

    /// Gives a post that was just seen live to an intent, unless it belongs to another.
    pub async fn claim_post_if_free(&mut self, post: PostId, intent: IntentId, adopted: bool) -> Result<bool> {
        let sql = "UPDATE posts SET intent_id = $2, adopted = $3, gone_at = NULL WHERE id = $1 AND COALESCE(intent_id, $2) = $2";
        self.sql(sql).bind(post).bind(intent).bind(adopted).run().await
    }

    pub async fn mark_gone_if_live(&mut self, post: PostId, now: Timestamp) -> Result<bool> {
        self.sql("UPDATE posts SET gone_at = $2 WHERE id = $1 AND gone_at IS NULL").bind(post).bind(now).run().await
    }

    pub async fn mark_live(&mut self, post: PostId) -> Result<()> {
        self.sql("UPDATE posts SET gone_at = NULL WHERE id = $1").bind(post).run().await?;
        Ok(())
    }

    pub async fn release_post(&mut self, post: PostId) -> Result<()> {
        self.sql("UPDATE posts SET intent_id = NULL, adopted = FALSE WHERE id = $1").bind(post).run().await?;
        Ok(())
    }

    pub async fn save_counts(&mut self, counts: &[(PostId, Counts)], now: Timestamp) -> Result<()> {
        let sql = "UPDATE posts SET replies = CAST(value ->> 1 AS BIGINT), shares = CAST(value ->> 2 AS BIGINT),
                                    likes = CAST(value ->> 3 AS BIGINT), counted_at = $2
                   FROM json_each($1) WHERE posts.id = CAST(value ->> 0 AS BIGINT)";
        let rows = counts.iter().map(|(id, counts)| (id, counts.replies, counts.shares, counts.likes));
        self.sql(sql).bind_rows(rows)?.bind(now).run().await?;
        Ok(())
    }
}
