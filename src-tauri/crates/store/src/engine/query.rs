//! A statement on its way to either engine.

use serde::Serialize;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{Encode, FromRow, PgConnection, Postgres, Sqlite, SqliteConnection, Type};

use crate::Result;

pub(crate) trait Param<'q>: Encode<'q, Sqlite> + Type<Sqlite> + Encode<'q, Postgres> + Type<Postgres> {}
impl<'q, T: Encode<'q, Sqlite> + Type<Sqlite> + Encode<'q, Postgres> + Type<Postgres>> Param<'q> for T {}

pub(crate) trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> {}
impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow>> Row for T {}

pub(crate) enum Query<'c> {
    Sqlite(&'c mut SqliteConnection, sqlx::query::Query<'static, Sqlite, SqliteArguments>),
    Postgres(&'c mut PgConnection, sqlx::query::Query<'static, Postgres, PgArguments>),
}

impl Query<'_> {
    pub fn bind<'q>(self, value: impl Param<'q>) -> Self {
        match self {
            Self::Sqlite(connection, query) => Self::Sqlite(connection, query.bind(value)),
            Self::Postgres(connection, query) => Self::Postgres(connection, query.bind(value)),
        }
    }

    /// Binds tuples as one JSON array, which the statement reads with `json_each` and `value ->> N`.
    pub fn bind_rows(self, rows: impl IntoIterator<Item: Serialize>) -> Result<Self> {
        Ok(self.bind(serde_json::to_string(&rows.into_iter().collect::<Vec<_>>())?))
    }

    /// Runs the statement, and says whether it changed any row.
    pub async fn run(self) -> Result<bool> {
        let changed = match self {
            Self::Sqlite(connection, query) => query.execute(connection).await?.rows_affected(),
            Self::Postgres(connection, query) => query.execute(connection).await?.rows_affected(),
        };
        Ok(changed > 0)
    }

    pub async fn all<T: Row>(self) -> Result<Vec<T>> {
        let rows: sqlx::Result<_> = match self {
            Self::Sqlite(connection, query) => query.fetch_all(connection).await?.iter().map(T::from_row).collect(),
            Self::Postgres(connection, query) => query.fetch_all(connection).await?.iter().map(T::from_row).collect(),
        };
        Ok(rows?)
    }

    pub async fn optional<T: Row>(self) -> Result<Option<T>> {
        Ok(self.all().await?.pop())
    }

    pub async fn one<T: Row>(self) -> Result<T> {
        Ok(self.optional().await?.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The only column of every row.
    pub async fn column<T>(self) -> Result<Vec<T>>
    where
        (T,): Row,
    {
        Ok(self.all::<(T,)>().await?.into_iter().map(|(value,)| value).collect())
    }
}
