//! Finding text, whatever its case and accents. The `search` table is a trigram index on both engines.

use std::cmp::Reverse;

use semel_domain::text::searchable;
use semel_domain::{ArticleId, OrganisationId};
use sqlx::AssertSqlSafe;

use crate::engine::Query;
use crate::{Db, Error, Result};

pub(crate) const MOST_WORDS: usize = 40;
/// Each trigram costs a walk through all the rows that hold it, and a few leave hardly any row to test.
const MOST_TRIGRAMS: usize = 8;
const MOST_INDEXED_WORDS: usize = 4;

/// The words that a text must all hold, in any order, as the parameters of a statement from number `first` on.
pub(crate) struct Words {
    /// Longest first, which is likely to be rarest first.
    words: Vec<String>,
    first: usize,
}

/// A word too short for a trigram gets one from its edges: two letters start a word, and one is a word.
fn with_edges(word: &str) -> String {
    match word.len() {
        1 => format!(" {word} "),
        2 if word.is_ascii() => format!(" {word}"),
        _ => word.into(),
    }
}

impl Words {
    pub fn new(text: &str, first: usize) -> Result<Self> {
        let mut words: Vec<_> = searchable(text).split_whitespace().map(with_edges).collect();
        if words.len() > MOST_WORDS {
            return Err(Error::LongSearch);
        }
        words.sort_by_key(|word| Reverse(word.trim().len()));
        Ok(Self { words, first })
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    fn leading(&self) -> &[String] {
        &self.words[..self.words.len().min(MOST_INDEXED_WORDS)]
    }

    /// The exact test, which no index can take over.
    pub fn held_by(&self, column: &str) -> String {
        let numbers = (self.first..).take(self.words.len());
        numbers.fold("TRUE".into(), |all, word| format!("{all} AND replace({column}, ${word}, '') <> {column}"))
    }

    /// The rows of `search` that hold the words.
    pub fn indexed(&self) -> String {
        let numbers = (self.first + self.words.len()..).take(self.leading().len());
        numbers.fold(self.held_by("words"), |all, start| format!("words LIKE ${start} AND {all}"))
    }

    pub fn bind<'c>(&self, query: Query<'c>) -> Query<'c> {
        let letters = 2 + MOST_TRIGRAMS / self.leading().len().max(1);
        let starts = self.leading().iter().map(|word| format!("%{}%", word.chars().take(letters).collect::<String>()));
        self.words.iter().cloned().chain(starts).fold(query, Query::bind)
    }
}

impl Db {
    /// The newest articles whose title or address holds every word of `text`.
    pub async fn articles_saying(
        &mut self,
        organisation: OrganisationId,
        text: &str,
        limit: i64,
    ) -> Result<Vec<ArticleId>> {
        let words = Words::new(text, 3)?;
        let sql = format!(
            "SELECT rowid >> 32 FROM search WHERE {} AND rowid % 4294967296 < 1
               AND (SELECT organisation_id = $1 AND merged_into IS NULL FROM articles WHERE id = search.rowid >> 32)
             ORDER BY rowid DESC LIMIT $2",
            words.indexed(),
        );
        words.bind(self.sql(AssertSqlSafe(sql)).bind(organisation).bind(limit)).column().await
    }
}
