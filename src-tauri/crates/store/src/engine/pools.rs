//! Opening and migrating a database, and lending its connections.

use std::collections::HashSet;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection as _, Database, PgPool, Postgres, SqlitePool};
use tokio::sync::watch;

use super::{Connection, Db, Tx, relay};
use crate::{Changes, Result, upkeep};

#[derive(Clone, Copy)]
pub enum Location<'a> {
    File(&'a Path),
    Postgres(&'a str),
}

#[derive(Clone)]
pub(crate) enum Pools {
    Sqlite { readers: SqlitePool, writer: SqlitePool },
    Postgres { shared: PgPool, batches: PgPool },
}

/// The batch statements only ever probe indexes. Their plans are made once, often while the tables are
/// still empty, so the planner is denied the choices that would be ruinous once they fill.
const BATCH_PLANNING: [(&str, &str); 6] = [
    ("plan_cache_mode", "force_generic_plan"),
    ("enable_seqscan", "off"),
    ("enable_bitmapscan", "off"),
    ("enable_hashjoin", "off"),
    ("enable_mergejoin", "off"),
    ("jit", "off"),
];

fn pool<DB: Database>(size: u32) -> PoolOptions<DB> {
    PoolOptions::new().max_connections(size).test_before_acquire(false)
}

/// A connection that has rested is tested first, so that nobody meets one that a restart of the server has closed.
/// While the server is away, callers are told within seconds.
fn postgres_pool(size: u32, options: PgConnectOptions) -> PgPool {
    let pool = pool::<Postgres>(size).acquire_timeout(Duration::from_secs(10)).before_acquire(|connection, about| {
        Box::pin(async move { Ok(about.idle_for < Duration::from_millis(250) || connection.ping().await.is_ok()) })
    });
    pool.connect_lazy_with(options)
}

impl Pools {
    pub async fn open(location: Location<'_>, backups: &Path) -> Result<Self> {
        match location {
            Location::File(path) => Self::sqlite(path, backups).await,
            Location::Postgres(url) => Self::postgres(url, backups).await,
        }
    }

    async fn sqlite(path: &Path, backups: &Path) -> Result<Self> {
        // sqlx's migration lock does nothing on SQLite, and a command may start beside a server.
        let lock_path = path.with_extension("lock");
        let locking =
            tokio::task::spawn_blocking(|| File::create(lock_path).and_then(|file| file.lock().map(|()| file)));
        let _lock = locking.await.map_err(std::io::Error::from).flatten().map_err(sqlx::Error::Io)?;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            // An attempt must survive a power cut.
            .synchronous(SqliteSynchronous::Full)
            // On macOS, a plain sync stops at the drive's cache.
            .pragma("fullfsync", "ON")
            .busy_timeout(Duration::from_secs(30))
            .pragma("temp_store", "MEMORY")
            .disable_statement_logging();
        let writer = pool(1).connect_with(options.clone()).await?;
        upkeep::migrate_sqlite(&writer, backups).await?;
        // Every commit empties a reader's cache, so a larger one would only copy the system's.
        let reading = options.pragma("query_only", "ON").pragma("cache_size", "-400");
        Ok(Self::Sqlite { readers: pool(4).connect_lazy_with(reading), writer })
    }

    async fn postgres(url: &str, backups: &Path) -> Result<Self> {
        let options = url.parse::<PgConnectOptions>()?.disable_statement_logging();
        // A pool would retry for half a minute, then report a timeout in place of the cause.
        let mut first = options.connect().await?;
        upkeep::migrate_postgres(&mut first, backups).await?;
        first.close().await?;
        // A process frozen inside a transaction must not keep its row locks from the others.
        let options = options.options([("idle_in_transaction_session_timeout", "10s")]);
        Ok(Self::Postgres {
            shared: postgres_pool(9, options.clone().options([("plan_cache_mode", "force_custom_plan")])),
            batches: postgres_pool(1, options.options(BATCH_PLANNING)),
        })
    }

    pub async fn read(&self) -> Result<Db> {
        Ok(Db(match self {
            Self::Sqlite { readers, .. } => Connection::Sqlite(readers.acquire().await?),
            Self::Postgres { shared, .. } => Connection::Postgres(shared.acquire().await?),
        }))
    }

    pub async fn begin(&self, changes: watch::Sender<Changes>) -> Result<Tx> {
        let connection = match self {
            Self::Sqlite { writer, .. } => Connection::SqliteTx(writer.begin_with("BEGIN IMMEDIATE").await?),
            Self::Postgres { shared, .. } => Connection::PostgresTx(shared.begin().await?),
        };
        Ok(Tx { db: Db(connection), touched: HashSet::new(), changes })
    }

    /// SQLite is for one process at a time.
    pub fn relay(&self, changes: watch::Sender<Changes>) {
        if let Self::Postgres { shared, .. } = self {
            tokio::spawn(relay::run(shared.clone(), changes));
        }
    }

    /// The same database, on the connection kept for batches.
    pub fn for_batches(self) -> Self {
        match self {
            Self::Postgres { batches, .. } => Self::Postgres { shared: batches.clone(), batches },
            sqlite => sqlite,
        }
    }

    /// What PostgreSQL would do by itself some minutes later. SQLite's plans use no statistics.
    pub async fn digest_bulk_load(&self) -> Result<()> {
        if let Self::Postgres { shared, .. } = self {
            sqlx::query("VACUUM ANALYZE").execute(shared).await?;
        }
        Ok(())
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite { readers, writer } => tokio::join!(readers.close(), writer.close()),
            Self::Postgres { shared, batches } => tokio::join!(shared.close(), batches.close()),
        };
    }
}
