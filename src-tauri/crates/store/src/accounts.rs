//! Accounts, their sealed credentials and their problems.

use semel_domain::{AccountId, Cause, Network, OrganisationId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Db, Page, Paging, Result, Tx};

/// A place to post: one identity on one network.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct Account {
    pub id: AccountId,
    #[serde(skip)]
    pub organisation_id: OrganisationId,
    #[serde(flatten)]
    #[sqlx(flatten)]
    pub profile: AccountProfile,
    #[sqlx(flatten, try_from = "ProblemColumns")]
    #[schema(required)]
    pub problem: Option<Problem>,
    /// When Semel last read the account's posts.
    #[schema(required)]
    pub read_at: Option<Timestamp>,
    /// The end of the lane's latest wait for a retry or a rate limit. It may be past.
    #[schema(required)]
    pub held_until: Option<Timestamp>,
    /// When its last 30 days were last scanned for duplicates.
    #[schema(required)]
    pub scanned_at: Option<Timestamp>,
}

/// What a network says about an account.
#[derive(Debug, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct AccountProfile {
    pub network: Network,
    #[serde(skip)]
    pub realm: String,
    pub remote_id: String,
    pub server: String,
    pub handle: String,
    pub name: String,
    #[schema(required)]
    pub url: Option<String>,
    pub text_limit: i64,
    /// Whether Semel attaches the link card itself.
    pub supplies_card: bool,
    #[serde(skip)]
    pub settings: String,
}

/// Why something is not moving.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Problem {
    pub cause: Cause,
    /// The network's own words.
    #[schema(required)]
    pub message: Option<String>,
}

#[derive(sqlx::FromRow)]
pub(crate) struct ProblemColumns {
    cause: Option<Cause>,
    message: Option<String>,
}

impl From<ProblemColumns> for Option<Problem> {
    fn from(columns: ProblemColumns) -> Self {
        Some(Problem { cause: columns.cause?, message: columns.message })
    }
}

#[derive(sqlx::FromRow)]
pub struct Sealed {
    pub credentials: String,
    pub credentials_version: i64,
}

macro_rules! select {
    ($rest:literal) => {
        concat!(
            "SELECT id, organisation_id, network, realm, remote_id, server, handle, name, url, text_limit, supplies_card,
                    settings, cause, message, read_at, scanned_at,
                    NULLIF(held_until, 0) AS held_until
             FROM accounts JOIN lanes ON account_id = id ",
            $rest
        )
    };
}

impl Db {
    pub async fn account(&mut self, id: AccountId) -> Result<Option<Account>> {
        self.sql(select!("WHERE id = $1")).bind(id).optional().await
    }

    pub async fn accounts(&mut self, organisation: OrganisationId, paging: Paging) -> Result<Page<Account>> {
        let sql = select!("WHERE organisation_id = $1 AND id > $2 ORDER BY id LIMIT $3");
        let accounts = self.sql(sql).bind(organisation).bind(paging.after()).bind(paging.rows()).all().await?;
        Ok(paging.page(accounts, |account: &Account| account.id.0))
    }

    pub async fn accounts_among(&mut self, organisation: OrganisationId, ids: &[AccountId]) -> Result<Vec<Account>> {
        let sql = select!(
            "WHERE organisation_id = $1 AND id IN (SELECT CAST(value ->> 0 AS BIGINT) FROM json_each($2)) ORDER BY id"
        );
        self.sql(sql).bind(organisation).bind_rows(ids.iter().map(|id| [id]))?.all().await
    }

    pub async fn sealed_credentials(&mut self, id: AccountId) -> Result<Sealed> {
        self.sql("SELECT credentials, credentials_version FROM accounts WHERE id = $1").bind(id).one().await
    }
}

impl Tx {
    /// Inserts the account, or gives the existing one its new profile and credentials.
    pub async fn connect_account(
        &mut self,
        organisation: OrganisationId,
        profile: &AccountProfile,
        sealed: &str,
        scan_at: Timestamp,
    ) -> Result<AccountId> {
        let sql = "INSERT INTO accounts (organisation_id, network, realm, remote_id, server, handle, name, url,
                                         text_limit, supplies_card, settings, credentials)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
                   ON CONFLICT (organisation_id, network, realm, remote_id) DO UPDATE
                   SET server = $5, handle = $6, name = $7, url = $8, text_limit = $9, settings = $11, credentials = $12,
                       credentials_version = accounts.credentials_version + 1, refresh_lease_until = 0,
                       cause = NULL, message = NULL
                   RETURNING id";
        let query =
            self.sql(sql).bind(organisation).bind(profile.network).bind(&profile.realm).bind(&profile.remote_id);
        let query = query.bind(&profile.server).bind(&profile.handle).bind(&profile.name).bind(&profile.url);
        let query = query.bind(profile.text_limit).bind(profile.supplies_card).bind(&profile.settings).bind(sealed);
        let (id,) = query.one().await?;
        let sql = "INSERT INTO lanes (account_id, scan_at) VALUES ($1, $2)
                   ON CONFLICT (account_id) DO UPDATE SET read_after = 0";
        self.sql(sql).bind(id).bind(scan_at).run().await?;
        Ok(id)
    }

    /// Makes the caller the account's one refresher, if its credentials are still at `version`.
    pub async fn lease_refresh(
        &mut self,
        id: AccountId,
        version: i64,
        now: Timestamp,
        until: Timestamp,
    ) -> Result<bool> {
        let sql = "UPDATE accounts SET refresh_lease_until = $4
                   WHERE id = $1 AND credentials_version = $2 AND refresh_lease_until <= $3";
        self.sql(sql).bind(id).bind(version).bind(now).bind(until).run().await
    }

    /// Ends the refresh lease, and stores what it gained unless a person has reconnected the account since.
    pub async fn end_refresh(&mut self, id: AccountId, version: i64, sealed: Option<&str>) -> Result<()> {
        let sql = "UPDATE accounts SET refresh_lease_until = 0, credentials = COALESCE($3, credentials),
                                       credentials_version = credentials_version + $4
                   WHERE id = $1 AND credentials_version = $2";
        self.sql(sql).bind(id).bind(version).bind(sealed).bind(i64::from(sealed.is_some())).run().await?;
        Ok(())
    }

    /// Keeps a reconnect out until this transaction ends, if the credentials are still at `version`.
    /// Take it before the lane's lock.
    pub async fn lock_account_if_current(&mut self, id: AccountId, version: i64) -> Result<bool> {
        let sql = "UPDATE accounts SET credentials_version = $2 WHERE id = $1 AND credentials_version = $2";
        self.sql(sql).bind(id).bind(version).run().await
    }

    /// Sets the account's problem, and says whether its cause is new.
    pub async fn flag_account(&mut self, id: AccountId, problem: &Problem) -> Result<bool> {
        let sql = "UPDATE accounts SET cause = $2, message = $3 WHERE id = $1 AND COALESCE(cause, '') <> $2";
        self.sql(sql).bind(id).bind(problem.cause).bind(&problem.message).run().await
    }

    pub async fn clear_account_problem(&mut self, id: AccountId) -> Result<()> {
        let sql = "UPDATE accounts SET cause = NULL, message = NULL WHERE id = $1 AND cause IS NOT NULL";
        self.sql(sql).bind(id).run().await?;
        Ok(())
    }
}
