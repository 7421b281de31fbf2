//! What `semel doctor` asks of a database. Nothing here writes.

use semel_domain::schedule::EXPIRY_NOTICE;
use semel_domain::timing::LATE;
use semel_domain::{ENGINE, Timestamp};

use super::Database;
use super::link::Link;
use crate::Result;

/// What waits for a person, in every organisation. Accounts are named by handle and network.
pub struct Survey {
    pub troubled_accounts: Vec<String>,
    pub expiring_accounts: Vec<String>,
    /// Those that a restore left for a supervisor to resume.
    pub held_accounts: Vec<String>,
    /// Their addresses, which may hold a password.
    pub dead_feeds: Vec<String>,
    pub uncertain: i64,
    pub overdue: i64,
}

impl Database {
    /// The first thing that is wrong with its structure.
    pub async fn damage(&mut self) -> Result<Option<String>> {
        let mut link = self.link();
        let checks: &[&str] = link.either(
            &[
                "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok' LIMIT 1",
                "SELECT 'a row of ' || \"table\" || ' names one that ' || parent || ' lacks' FROM pragma_foreign_key_check LIMIT 1",
            ],
            // The server checks pages and references as it goes. These are what a restore that stopped half-way leaves.
            &[
                "SELECT 'the index ' || relname || ' is invalid' FROM pg_index JOIN pg_class ON oid = indexrelid
                 WHERE NOT indisvalid AND relnamespace = quote_ident(current_schema())::regnamespace LIMIT 1",
                "SELECT 'the trail has lost the trigger that keeps it append-only' WHERE NOT EXISTS (
                   SELECT 1 FROM pg_trigger WHERE tgrelid = 'trail'::regclass AND NOT tgisinternal AND tgenabled <> 'D')",
            ],
        );
        for check in checks {
            if let Some(damage) = link.sql(check).column().await?.pop() {
                return Ok(Some(damage));
            }
        }
        Ok(None)
    }

    /// The settings under which a power cut could lose a commit. Semel sets SQLite's itself at every start.
    pub async fn lax_settings(&mut self) -> Result<Vec<String>> {
        let mut link = self.link();
        let sql = "SELECT name FROM pg_settings
                   WHERE name IN ('fsync', 'full_page_writes', 'synchronous_commit') AND setting = 'off' ORDER BY name";
        match link {
            Link::Sqlite(_) => Ok(Vec::new()),
            Link::Postgres(_) => link.sql(sql).column().await,
        }
    }

    /// The time on the database's server, if it has one.
    pub async fn clock(&mut self) -> Result<Option<Timestamp>> {
        let mut link = self.link();
        let sql = "SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint";
        match link {
            Link::Sqlite(_) => Ok(None),
            Link::Postgres(_) => Ok(Some(Timestamp(link.number(sql).await?))),
        }
    }

    pub async fn last_entry_at(&mut self) -> Result<Option<Timestamp>> {
        Ok(self.link().sql("SELECT at FROM trail ORDER BY id DESC LIMIT 1").column().await?.pop())
    }

    /// A page of image ids, in order.
    pub async fn images_after(&mut self, id: &str) -> Result<Vec<String>> {
        self.link().sql("SELECT id FROM images WHERE id > $1 ORDER BY id LIMIT 1000").bind(id).column().await
    }

    /// `passing` is the reason of the pauses that Semel lifts by itself.
    pub async fn survey(&mut self, now: Timestamp, passing: &str) -> Result<Survey> {
        let mut link = self.link();
        let accounts =
            |condition| format!("SELECT handle || ' on ' || network FROM accounts WHERE {condition} ORDER BY id");
        let held = "id IN (SELECT account_id FROM pauses WHERE ended_at IS NULL AND actor = $1 AND reason <> $2)";
        let feeds = "SELECT url FROM feeds WHERE error_code IS NOT NULL AND next_read_at IS NOT NULL ORDER BY id";
        // The index of states starts with the organisation.
        let intents = |condition| {
            format!(
                "SELECT COUNT(*) FROM intents WHERE organisation_id IN (SELECT id FROM organisations) AND {condition}"
            )
        };
        let overdue = intents("state IN ('queued', 'sending') AND due_at < $1");
        Ok(Survey {
            troubled_accounts: link.sql(&accounts("cause IS NOT NULL")).column().await?,
            expiring_accounts: link.sql(&accounts("expires_at <= $1")).bind(now + EXPIRY_NOTICE).column().await?,
            held_accounts: link.sql(&accounts(held)).bind(ENGINE).bind(passing).column().await?,
            dead_feeds: link.sql(feeds).column().await?,
            uncertain: link.number(&intents("state = 'uncertain'")).await?,
            overdue: link.sql(&overdue).bind(now - LATE).one::<(i64,)>().await?.0,
        })
    }
}
