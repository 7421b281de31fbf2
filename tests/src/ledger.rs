//! A throwaway database of either engine, and a back door to it for what no API may do.

use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection, raw_sql};
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub enum Engine {
    Sqlite,
    Postgres,
}

pub struct Ledger {
    folder: TempDir,
    pub url: Option<String>,
}

/// A connection of the test's own.
pub enum Direct {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Ledger {
    pub async fn new(engine: Engine) -> Self {
        match engine {
            Engine::Sqlite => Self { folder: TempDir::new().unwrap(), url: None },
            Engine::Postgres => {
                Self::on(&std::env::var("SEMEL_TEST_POSTGRES").expect("run this under tests/with-postgres.sh")).await
            }
        }
    }

    /// A new database on this PostgreSQL server.
    pub async fn on(server: &str) -> Self {
        let name = format!("semel_{:x}", rand::random::<u64>());
        let mut connection = Direct::Postgres(PgConnection::connect(server).await.unwrap());
        connection.run(&format!("CREATE DATABASE {name}")).await.unwrap();
        Self {
            folder: TempDir::new().unwrap(),
            url: Some(url::Url::parse(server).unwrap().join(&name).unwrap().into()),
        }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub async fn direct(&self) -> Direct {
        match &self.url {
            Some(url) => Direct::Postgres(PgConnection::connect(url).await.unwrap()),
            None => {
                let options = SqliteConnectOptions::new().filename(self.folder().join("semel.db"));
                Direct::Sqlite(SqliteConnection::connect_with(&options).await.unwrap())
            }
        }
    }

    /// The one number that this query answers.
    pub async fn number(&self, sql: &str) -> i64 {
        self.direct().await.texts(&format!("SELECT CAST(({sql}) AS TEXT)")).await[0].parse().unwrap()
    }

    /// Keeps Semel from changing any intent until the connection is told to `ROLLBACK`.
    pub async fn block_writes(&self) -> Direct {
        let mut direct = self.direct().await;
        let lock = if self.url.is_some() { "BEGIN; LOCK intents IN EXCLUSIVE MODE" } else { "BEGIN IMMEDIATE" };
        direct.run(lock).await.unwrap();
        direct
    }
}

impl Direct {
    pub async fn run(&mut self, sql: &str) -> sqlx::Result<()> {
        match self {
            Self::Sqlite(connection) => raw_sql(AssertSqlSafe(sql)).execute(connection).await.map(drop),
            Self::Postgres(connection) => raw_sql(AssertSqlSafe(sql)).execute(connection).await.map(drop),
        }
    }

    /// The first column of every row, which must be text.
    pub async fn texts(&mut self, sql: &str) -> Vec<String> {
        match self {
            Self::Sqlite(connection) => sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(connection).await.unwrap(),
            Self::Postgres(connection) => sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(connection).await.unwrap(),
        }
    }
}
