//! Suspected pairs, the decisions on them, and the incidents that those make.

use std::collections::HashMap;

use semel_domain::pairing::{Ground, Suspicion};
use semel_domain::{
    AccountId, ArticleId, OrganisationId, PairCause, PairId, PairState, PostId, Recommendation, Timestamp, recommend,
};
use serde::Serialize;
use utoipa::ToSchema;

use crate::accounts::ProblemColumns;
use crate::{Account, Db, Page, Paging, Post, Problem, Result, Tx};

/// Two posts on one account that look like copies.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Pair {
    pub id: PairId,
    #[serde(skip)]
    pub organisation_id: OrganisationId,
    pub account_id: AccountId,
    #[serde(skip)]
    pub article_id: Option<ArticleId>,
    pub state: PairState,
    /// The earlier first.
    #[schema(value_type = Vec<Post>, min_items = 2, max_items = 2)]
    pub posts: [Post; 2],
    /// From 0 to 100.
    pub score: i64,
    pub grounds: Vec<Ground>,
    /// A remote id.
    pub recommended_delete: String,
    /// Why the other post is the one to keep.
    pub recommendation: Recommendation,
    pub detected_at: Timestamp,
    pub cause: PairCause,
    #[schema(required)]
    pub decision: Option<PairDecision>,
    /// Why its deletion has not gone through.
    #[schema(required)]
    pub problem: Option<Problem>,
    #[serde(skip)]
    pub tries: i64,
    #[serde(skip)]
    pub next_try_at: Option<Timestamp>,
    /// When a delete request last left.
    #[serde(skip)]
    pub delete_sent_at: Option<Timestamp>,
}

/// An editor's word on a pair.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct PairDecision {
    pub actor: String,
    pub at: Timestamp,
    /// The victim's remote id; null for "keep both".
    #[schema(required)]
    pub deleted: Option<String>,
}

impl Pair {
    /// The post with this remote id, then the other.
    pub fn split(&self, remote_id: &str) -> Option<(&Post, &Post)> {
        let [first, second] = &self.posts;
        [(first, second), (second, first)].into_iter().find(|(named, _)| named.remote_id == remote_id)
    }

    /// Whether a pending deletion is to remove this post.
    pub fn is_deleting(&self, post: PostId) -> bool {
        self.state == PairState::Deleting && self.chosen().is_some_and(|(victim, _)| victim.id == post)
    }

    /// The victim, then the keeper.
    pub fn chosen(&self) -> Option<(&Post, &Post)> {
        self.split(self.decision.as_ref()?.deleted.as_ref()?)
    }
}

#[derive(sqlx::FromRow)]
struct Row {
    id: PairId,
    organisation_id: OrganisationId,
    account_id: AccountId,
    article_id: Option<ArticleId>,
    state: PairState,
    first_post_id: PostId,
    second_post_id: PostId,
    score: i64,
    grounds: String,
    detected_at: Timestamp,
    likely_cause: PairCause,
    decided_by: Option<String>,
    decided_at: Option<Timestamp>,
    victim: Option<String>,
    #[sqlx(flatten, try_from = "ProblemColumns")]
    problem: Option<Problem>,
    tries: i64,
    next_try_at: Option<Timestamp>,
    delete_sent_at: Option<Timestamp>,
}

impl Row {
    fn with(self, posts: &HashMap<PostId, Post>) -> Option<Pair> {
        let mut posts = [posts.get(&self.first_post_id)?.clone(), posts.get(&self.second_post_id)?.clone()];
        posts.sort_by_key(|post| (post.created_at, post.id));
        let (victim, recommendation) = recommend(posts.each_ref().map(|post| post.counts));
        Some(Pair {
            id: self.id,
            organisation_id: self.organisation_id,
            account_id: self.account_id,
            article_id: self.article_id,
            state: self.state,
            recommended_delete: posts[victim].remote_id.clone(),
            recommendation,
            posts,
            score: self.score,
            grounds: self.grounds.split(' ').filter_map(|ground| ground.parse().ok()).collect(),
            detected_at: self.detected_at,
            cause: self.likely_cause,
            decision: self.decided_by.zip(self.decided_at).map(|(actor, at)| PairDecision {
                actor,
                at,
                deleted: self.victim,
            }),
            problem: self.problem,
            tries: self.tries,
            next_try_at: self.next_try_at,
            delete_sent_at: self.delete_sent_at,
        })
    }
}

/// The confirmed duplicates of one day, account and cause.
#[derive(Debug, Serialize, ToSchema)]
pub struct Incidents {
    /// The day of detection.
    #[schema(format = Date)]
    pub day: String,
    pub account_id: AccountId,
    pub cause: PairCause,
    pub count: i64,
}

pub struct IncidentFilter {
    pub account_id: Option<AccountId>,
    pub from: Option<Timestamp>,
    pub to: Option<Timestamp>,
    /// Minutes east of UTC at which days are cut.
    pub utc_offset: i16,
}

impl Db {
    async fn with_posts(&mut self, rows: Vec<Row>) -> Result<Vec<Pair>> {
        let ids: Vec<_> = rows.iter().flat_map(|row| [row.first_post_id, row.second_post_id]).collect();
        let posts = self.posts_among(ids).await?.into_iter().map(|post| (post.id, post)).collect();
        Ok(rows.into_iter().filter_map(|row| row.with(&posts)).collect())
    }

    pub async fn pair(&mut self, id: PairId) -> Result<Option<Pair>> {
        let rows = self.sql("SELECT * FROM pairs WHERE id = $1").bind(id).all().await?;
        Ok(self.with_posts(rows).await?.pop())
    }

    pub async fn pairs(
        &mut self,
        organisation: OrganisationId,
        state: PairState,
        account: Option<AccountId>,
        paging: Paging,
    ) -> Result<Page<Pair>> {
        let sql =
            "SELECT * FROM pairs WHERE organisation_id = $1 AND state = $2 AND account_id = COALESCE($3, account_id)
                   AND id < $4 ORDER BY id DESC LIMIT $5";
        let rows = self
            .sql(sql)
            .bind(organisation)
            .bind(state)
            .bind(account)
            .bind(paging.before())
            .bind(paging.rows())
            .all()
            .await?;
        Ok(paging.page(self.with_posts(rows).await?, |pair| pair.id.0))
    }

    /// Every pair, whatever its state, that has one of these posts.
    pub async fn pairs_with(&mut self, posts: &[PostId]) -> Result<Vec<Pair>> {
        let sql = "SELECT * FROM pairs WHERE first_post_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1))
                   UNION SELECT * FROM pairs WHERE second_post_id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($1))
                   ORDER BY id";
        let rows = self.sql(sql).bind_rows(posts.iter().map(|id| [id]))?.all().await?;
        self.with_posts(rows).await
    }

    /// The posts of each of the account's open pairs.
    pub async fn open_pairs(&mut self, account: &Account) -> Result<Vec<(PostId, PostId)>> {
        let sql = "SELECT first_post_id, second_post_id FROM pairs WHERE organisation_id = $1 AND state = 'open' AND account_id = $2";
        self.sql(sql).bind(account.organisation_id).bind(account.id).all().await
    }

    pub async fn due_deletions(&mut self, now: Timestamp) -> Result<Vec<PairId>> {
        self.sql("SELECT id FROM pairs WHERE next_try_at <= $1").bind(now).column().await
    }

    pub async fn incidents(&mut self, organisation: OrganisationId, filter: &IncidentFilter) -> Result<Vec<Incidents>> {
        const DAY: i64 = 86_400_000;
        let sql = "SELECT (detected_at + $2) / $3, account_id, likely_cause, COUNT(DISTINCT victim) FROM pairs
                   WHERE organisation_id = $1 AND state IN ('deleting', 'deleted', 'called_off')
                     AND account_id = COALESCE($4, account_id) AND detected_at >= $5 AND detected_at < $6
                   GROUP BY 1, 2, 3 ORDER BY 1, 2, 3";
        let query = self
            .sql(sql)
            .bind(organisation)
            .bind(i64::from(filter.utc_offset) * 60_000)
            .bind(DAY)
            .bind(filter.account_id);
        let query = query.bind(filter.from.unwrap_or(Timestamp(0))).bind(filter.to.unwrap_or(Timestamp(i64::MAX)));
        let group = |(day, account_id, cause, count): (i64, _, _, _)| Incidents {
            day: Timestamp(day * DAY).to_utc().date_naive().to_string(),
            account_id,
            cause,
            count,
        };
        Ok(query.all().await?.into_iter().map(group).collect())
    }
}

impl Tx {
    pub async fn insert_pair(
        &mut self,
        suspicion: &Suspicion,
        article: Option<ArticleId>,
        cause: PairCause,
        now: Timestamp,
    ) -> Result<Option<Pair>> {
        let sql =
            "INSERT INTO pairs (organisation_id, account_id, first_post_id, second_post_id, article_id, score, grounds,
                                      likely_cause, detected_at, state)
                   SELECT organisation_id, account_id, $1, $2, $3, $4, $5, $6, $7, 'open'
                   FROM posts JOIN accounts ON accounts.id = account_id WHERE posts.id = $1
                   RETURNING *";
        let grounds: Vec<_> = suspicion.grounds.iter().map(|ground| ground.as_str()).collect();
        let query =
            self.sql(sql).bind(suspicion.first).bind(suspicion.second).bind(article).bind(i64::from(suspicion.score));
        let rows = query.bind(grounds.join(" ")).bind(cause).bind(now).all().await?;
        Ok(self.with_posts(rows).await?.pop())
    }

    /// Writes back a pair whose account's lane this transaction has locked.
    pub async fn save_pair(&mut self, pair: &Pair) -> Result<()> {
        self.touch(pair.organisation_id, crate::Topic::Pairs);
        let sql =
            "UPDATE pairs SET state = $2, decided_by = $3, decided_at = $4, victim = $5, cause = $6, message = $7,
                                    tries = $8, next_try_at = $9, delete_sent_at = $10
                   WHERE id = $1";
        let (decision, problem) = (pair.decision.as_ref(), pair.problem.as_ref());
        let query = self.sql(sql).bind(pair.id).bind(pair.state).bind(decision.map(|decision| &decision.actor));
        let query = query
            .bind(decision.map(|decision| decision.at))
            .bind(decision.and_then(|decision| decision.deleted.as_ref()));
        let query =
            query.bind(problem.map(|problem| problem.cause)).bind(problem.and_then(|problem| problem.message.as_ref()));
        query.bind(pair.tries).bind(pair.next_try_at).bind(pair.delete_sent_at).run().await?;
        Ok(())
    }

    /// Takes the turn to try a deletion, until `until`.
    pub async fn lease_deletion(&mut self, id: PairId, now: Timestamp, until: Timestamp) -> Result<bool> {
        self.sql("UPDATE pairs SET next_try_at = $3 WHERE id = $1 AND next_try_at <= $2")
            .bind(id)
            .bind(now)
            .bind(until)
            .run()
            .await
    }
}
