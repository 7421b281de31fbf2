//! All of Semel's SQL, a file per entity. Each query is written once; only [`engine`] knows which database runs it.
//!
//! Reads are methods of [`Db`], writes of [`Tx`]. The three transitions that every send makes go through
//! [`batch`] instead, where concurrent callers share a commit.

mod accounts;
mod alerting;
mod amendments;
mod articles;
mod attempts;
mod batch;
mod calendar;
mod changes;
mod charges;
mod connections;
mod credentials;
mod deliveries;
mod drafts;
mod engine;
mod entries;
mod erasure;
mod feeds;
mod history;
mod holds;
mod identifiers;
mod images;
mod intents;
mod lanes;
mod listing;
mod merges;
mod metrics;
mod page;
mod pairs;
mod pauses;
mod people;
mod posts;
mod proposals;
mod removals;
mod search;
mod settings;
mod summary;
mod trail;
mod upkeep;
mod withdrawals;
mod writing;

use std::path::Path;

use tokio::sync::watch;

pub use self::accounts::*;
pub use self::alerting::*;
pub use self::articles::*;
pub use self::attempts::*;
pub use self::batch::{Claim, Committed, Compose, Head, Publication, Request, Turn, Validation};
pub use self::calendar::*;
pub use self::changes::*;
pub use self::charges::*;
pub use self::connections::*;
pub use self::credentials::*;
pub use self::deliveries::*;
pub use self::drafts::*;
pub use self::engine::{Db, Location, Tx};
pub use self::entries::*;
pub use self::feeds::*;
pub use self::holds::*;
pub use self::images::*;
pub use self::intents::*;
pub use self::lanes::*;
pub use self::listing::*;
pub use self::metrics::*;
pub use self::page::*;
pub use self::pairs::*;
pub use self::pauses::*;
pub use self::people::*;
pub use self::posts::*;
pub use self::proposals::*;
pub use self::removals::*;
pub use self::settings::*;
pub use self::summary::*;
pub use self::trail::*;
pub use self::upkeep::*;
pub use self::withdrawals::*;
pub use self::writing::*;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("database: {0}")]
    Sql(#[from] sqlx::Error),
    #[error(transparent)]
    Upkeep(#[from] UpkeepError),
    #[error("database: {0}")]
    Json(#[from] serde_json::Error),
    #[error("an intent cannot go from {0} to {1}")]
    Transition(semel_domain::State, semel_domain::State),
    #[error("a post was given to another intent while its receipt was being stored")]
    PostTaken,
    #[error("a search takes {} words at most", search::MOST_WORDS)]
    LongSearch,
    #[error("the database's writer has stopped")]
    Stopped,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub struct Store {
    pools: engine::Pools,
    writer: batch::Writer,
    changes: watch::Sender<Changes>,
}

impl Store {
    /// Opens the database, creating and migrating it as needed. Before a migration, a copy goes to `backups`.
    pub async fn open(location: Location<'_>, backups: &Path) -> Result<Self> {
        let pools = engine::Pools::open(location, backups).await?;
        let changes = watch::Sender::default();
        Ok(Self { writer: batch::Writer::start(pools.clone(), changes.clone()), pools, changes })
    }

    pub async fn read(&self) -> Result<Db> {
        self.pools.read().await
    }

    /// SQLite has one writer: never wait on the network, or on another transaction, while holding this.
    pub async fn begin(&self) -> Result<Tx> {
        self.pools.begin(self.changes.clone()).await
    }

    /// From now on, [`Self::changes`] tells of other processes too, and they hear of this one.
    pub fn join_others(&self) {
        self.pools.relay(self.changes.clone());
    }

    /// Follows what is committed.
    pub fn changes(&self) -> watch::Receiver<Changes> {
        self.changes.subscribe()
    }

    /// Readies the database for queries after many rows were written at once.
    pub async fn digest_bulk_load(&self) -> Result<()> {
        self.pools.digest_bulk_load().await
    }

    pub async fn close(&self) {
        self.pools.close().await;
    }
}
