//! All of Semel's SQL, written once for SQLite and PostgreSQL.
