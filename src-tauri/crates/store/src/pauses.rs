//! Pauses of one account, one network or everything.

use semel_domain::{AccountId, Network, OrganisationId, PauseId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Result, Tx};

/// A person's decision that nothing goes out. With neither an account nor a network, it covers everything.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Pause {
    pub id: PauseId,
    #[schema(required)]
    pub account_id: Option<AccountId>,
    #[schema(required)]
    pub network: Option<Network>,
    pub reason: String,
    pub actor: String,
    pub at: Timestamp,
}

/// Whether a pause covers the row of `accounts` in the statement around it.
macro_rules! paused {
    () => {
        " (SELECT pauses.id FROM pauses WHERE pauses.organisation_id = accounts.organisation_id AND ended_at IS NULL
           AND COALESCE(pauses.account_id, accounts.id) = accounts.id
           AND COALESCE(pauses.network, accounts.network) = accounts.network LIMIT 1) IS NOT NULL "
    };
}
pub(crate) use paused;

impl Db {
    pub async fn pauses(&mut self, organisation: OrganisationId) -> Result<Vec<Pause>> {
        let sql = "SELECT * FROM pauses WHERE organisation_id = $1 AND ended_at IS NULL ORDER BY id";
        self.sql(sql).bind(organisation).all().await
    }
}

impl Tx {
    /// Ignores the pause's id, and answers the one it gets.
    pub async fn insert_pause(&mut self, organisation: OrganisationId, pause: &Pause) -> Result<Pause> {
        let sql = "INSERT INTO pauses (organisation_id, account_id, network, reason, actor, at)
                   VALUES ($1, $2, $3, $4, $5, $6) RETURNING *";
        let query = self.sql(sql).bind(organisation).bind(pause.account_id).bind(pause.network);
        query.bind(&pause.reason).bind(&pause.actor).bind(pause.at).one().await
    }

    /// Ends the pause. Answers it, and whether this call is what ended it. The row stays, so its id is never reused.
    pub async fn end_pause(
        &mut self,
        organisation: OrganisationId,
        id: PauseId,
        now: Timestamp,
    ) -> Result<Option<(Pause, bool)>> {
        let sql = "UPDATE pauses SET ended_at = $3 WHERE organisation_id = $1 AND id = $2 AND ended_at IS NULL";
        let ended = self.sql(sql).bind(organisation).bind(id).bind(now).run().await?;
        let query = self.sql("SELECT * FROM pauses WHERE organisation_id = $1 AND id = $2").bind(organisation).bind(id);
        Ok(query.optional().await?.map(|pause| (pause, ended)))
    }
}
