//! Attempts once they are committed, and the stored steps that come before them.

use semel_domain::matching::Sent;
use semel_domain::{AccountId, AttemptOutcome, IntentId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Page, Paging, Result, Tx};

/// One create request.
#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
pub struct Attempt {
    pub number: i64,
    pub started_at: Timestamp,
    /// Null while it is in flight.
    #[schema(required)]
    pub outcome: Option<AttemptOutcome>,
    pub text: String,
    #[schema(required)]
    pub next_look_at: Option<Timestamp>,
    /// The request's body. Null for roles that may not read replies.
    #[schema(required)]
    pub payload: Option<String>,
    /// What came back, if it was not a post. Null for roles that may not read replies.
    #[schema(required)]
    pub reply: Option<String>,
}

/// An attempt that may have made a post which Semel has not found.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Unresolved {
    #[sqlx(flatten)]
    pub sent: Sent,
    pub number: i64,
    pub payload: String,
    /// What the network can be asked about directly.
    pub lead: Option<String>,
    /// When its outcome became unknown; `None` while it is in flight.
    pub ended_at: Option<Timestamp>,
    pub next_look_at: Option<Timestamp>,
}

pub struct Ending<'a> {
    pub outcome: AttemptOutcome,
    pub reply: Option<&'a str>,
    pub at: Timestamp,
    pub next_look_at: Option<Timestamp>,
}

impl Db {
    pub async fn attempts(&mut self, intent: IntentId, paging: Paging) -> Result<Page<Attempt>> {
        let sql = "SELECT * FROM attempts WHERE intent_id = $1 AND number > $2 ORDER BY number LIMIT $3";
        let attempts = self.sql(sql).bind(intent).bind(paging.after()).bind(paging.rows()).all().await?;
        Ok(paging.page(attempts, |attempt: &Attempt| attempt.number))
    }

    pub async fn unresolved_of(&mut self, intent: IntentId) -> Result<Vec<Unresolved>> {
        let sql =
            "SELECT * FROM attempts WHERE intent_id = $1 AND COALESCE(outcome, 'unknown') = 'unknown' ORDER BY number";
        self.sql(sql).bind(intent).all().await
    }

    /// Oldest first.
    pub async fn unresolved(&mut self, account: AccountId) -> Result<Vec<Unresolved>> {
        let sql = "SELECT * FROM attempts WHERE account_id = $1 AND outcome = 'unknown'
                   UNION ALL SELECT * FROM attempts WHERE account_id = $1 AND outcome IS NULL
                   ORDER BY started_at, number";
        self.sql(sql).bind(account).all().await
    }

    /// The refused attempts that are still watched, and the last attempt of `asked` if it was refused.
    pub async fn watched(&mut self, account: AccountId, asked: Option<IntentId>) -> Result<Vec<Unresolved>> {
        let sql = "SELECT * FROM attempts WHERE account_id = $1 AND next_look_at IS NOT NULL AND outcome = 'not_created'
                   UNION SELECT attempts.* FROM intents JOIN attempts ON intent_id = intents.id AND number = intents.attempts
                   WHERE intents.id = $2 AND outcome = 'not_created'
                   ORDER BY intent_id, number";
        self.sql(sql).bind(account).bind(asked).all().await
    }
}

impl Tx {
    /// Records how an attempt ended. Unknown only replaces "in flight"; any clear answer replaces unknown.
    pub async fn end_attempt_if_open(&mut self, intent: IntentId, number: i64, ending: Ending<'_>) -> Result<bool> {
        let sql = "UPDATE attempts SET outcome = $3, reply = COALESCE($4, reply), ended_at = $5, next_look_at = $6
                   WHERE intent_id = $1 AND number = $2 AND (outcome IS NULL OR (outcome = 'unknown' AND $3 <> 'unknown'))";
        let query = self.sql(sql).bind(intent).bind(number).bind(ending.outcome).bind(ending.reply);
        query.bind(ending.at).bind(ending.next_look_at).run().await
    }

    pub async fn note_lead(&mut self, intent: IntentId, number: i64, lead: &str) -> Result<()> {
        let sql = "UPDATE attempts SET lead = $3 WHERE intent_id = $1 AND number = $2";
        self.sql(sql).bind(intent).bind(number).bind(lead).run().await?;
        Ok(())
    }

    /// Takes back a refusal that the network has since contradicted, so that looks search for the attempt's post.
    pub async fn doubt_attempt(&mut self, intent: IntentId, number: i64, now: Timestamp) -> Result<()> {
        let sql = "UPDATE attempts SET outcome = 'unknown', ended_at = $3, next_look_at = $3
                   WHERE intent_id = $1 AND number = $2 AND outcome IN ('not_created', 'unknown')";
        self.sql(sql).bind(intent).bind(number).bind(now).run().await?;
        Ok(())
    }

    /// Records a first attempt that the network shows was made, as far as its intent tells what it sent.
    pub async fn recall_attempt(&mut self, intent: IntentId, started_at: Timestamp) -> Result<()> {
        let sql = "INSERT INTO attempts (intent_id, number, account_id, text, link, payload, last_post_id, started_at, outcome)
                   SELECT id, 1, account_id, text, link, '', 0, $2, 'unknown' FROM intents WHERE id = $1";
        self.sql(sql).bind(intent).bind(started_at).run().await?;
        self.sql("UPDATE intents SET attempts = 1 WHERE id = $1").bind(intent).run().await?;
        Ok(())
    }

    pub async fn schedule_look(&mut self, intent: IntentId, number: i64, at: Option<Timestamp>) -> Result<()> {
        let sql = "UPDATE attempts SET next_look_at = $3
                   WHERE intent_id = $1 AND number = $2 AND outcome IN ('not_created', 'unknown')";
        self.sql(sql).bind(intent).bind(number).bind(at).run().await?;
        Ok(())
    }

    /// Plans no more looks for an attempt, unless its refusal has been taken back.
    pub async fn end_watch(&mut self, intent: IntentId, number: i64) -> Result<()> {
        let sql =
            "UPDATE attempts SET next_look_at = NULL WHERE intent_id = $1 AND number = $2 AND outcome = 'not_created'";
        self.sql(sql).bind(intent).bind(number).run().await?;
        Ok(())
    }

    pub async fn save_stage(
        &mut self,
        intent: IntentId,
        revision: i64,
        result: &str,
        expires_at: Timestamp,
    ) -> Result<()> {
        let sql = "INSERT INTO stages (intent_id, revision, result, expires_at) VALUES ($1, $2, $3, $4)
                   ON CONFLICT (intent_id) DO UPDATE SET revision = $2, result = $3, expires_at = $4";
        self.sql(sql).bind(intent).bind(revision).bind(result).bind(expires_at).run().await?;
        Ok(())
    }

    pub async fn expire_stage(&mut self, intent: IntentId) -> Result<()> {
        self.sql("UPDATE stages SET expires_at = 0 WHERE intent_id = $1").bind(intent).run().await?;
        Ok(())
    }
}
