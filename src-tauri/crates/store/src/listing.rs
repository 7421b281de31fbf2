//! The list of intents. Each filter is led by the index that keeps its cost the same on any size of ledger.

use semel_domain::{AccountId, Cause, OrganisationId, State, Timestamp};
use sqlx::AssertSqlSafe;

use crate::intents::columns;
use crate::page::clauses;
use crate::search::Words;
use crate::{Db, Intent, Page, Paging, Result};

/// So many hexadecimal digits are tried as the start of a key before they are searched as a word.
const KEY_DIGITS: usize = 8;

#[derive(Debug, Default)]
pub struct IntentFilter {
    pub state: Option<State>,
    pub account_id: Option<AccountId>,
    pub search: Option<String>,
    pub cause: Option<Cause>,
    /// Only those that are queued and were due before then.
    pub due_before: Option<Timestamp>,
}

impl IntentFilter {
    /// Every condition, spelled so that no index can serve it and PostgreSQL expects nearly every row to meet it.
    /// The index that is chosen below is then read in order, and only until the page is full.
    fn tests(&self, words: &Words) -> String {
        let said = format!(
            " AND (({}) OR (SELECT {} FROM articles WHERE articles.id = article_id))",
            words.held_by("edited"),
            words.held_by("folded")
        );
        let tests = clauses(&[
            (self.state.is_some(), "state = $4"),
            (self.account_id.is_some(), "account_id = $5"),
            (self.cause.is_some(), "cause = $6"),
            (self.due_before.is_some(), "due_at < $7"),
        ]);
        format!(
            "CASE WHEN organisation_id = $1{tests}{} THEN 1 ELSE 0 END <> 0",
            if words.is_empty() { "" } else { &said }
        )
    }

    /// The condition that few intents meet, however long the history.
    fn narrow(&self) -> Option<&'static str> {
        match self.state {
            _ if self.due_before.is_some() => Some("organisation_id = $1 AND state = 'queued'"),
            None | Some(State::Published | State::Cancelled) => {
                self.cause.map(|_| "organisation_id = $1 AND cause = $6 AND cause IS NOT NULL")
            }
            Some(_) => Some("organisation_id = $1 AND state = $4"),
        }
    }
}

fn newest(lead: &str, tests: &str) -> String {
    format!(
        "SELECT id FROM (SELECT id FROM intents WHERE {lead} AND id < $2 AND {tests} ORDER BY id DESC LIMIT $3) led"
    )
}

/// The intents that a search finds, in the order of its index: by article, then by id. The page before ended in the
/// article `last`.
fn found(words: &Words, tests: &str, last: i64) -> String {
    let tests = format!("{tests} AND (article_id + 0 < {last} OR intents.id + 0 < $2)");
    // An article's row and an edit's can stand for the same intent, hence twice as many rows as the page holds.
    // The innermost query stands alone, so that PostgreSQL chooses its index by the words only.
    format!(
        "WITH hits AS MATERIALIZED (
           SELECT hit FROM (SELECT rowid >> 32 AS hit FROM search WHERE {} AND rowid < {} ORDER BY rowid DESC) said
           WHERE (SELECT 1 FROM intents WHERE article_id = hit AND {tests} LIMIT 1) IS NOT NULL LIMIT 2 * $3)
         SELECT id FROM intents WHERE article_id IN (SELECT hit FROM hits) AND {tests}
         ORDER BY article_id DESC, id DESC LIMIT $3",
        words.indexed(),
        (last + 1) << 32
    )
}

impl Db {
    /// Newest first; in a search, those of the newest article first.
    pub async fn intents(
        &mut self,
        organisation: OrganisationId,
        filter: &IntentFilter,
        paging: Paging,
    ) -> Result<Page<Intent>> {
        let search = filter.search.as_deref().unwrap_or_default();
        let key = self.key_starting(organisation, search).await?;
        let words = Words::new(if key.is_some() { "" } else { search }, 9)?;
        let (tests, mut order) = (filter.tests(&words), "id DESC");
        let ids = if key.is_some() {
            format!("SELECT id FROM intents WHERE key = $8 AND id + 0 < $2 AND {tests}")
        } else if let Some(lead) = filter.narrow() {
            newest(lead, &tests)
        } else if !words.is_empty() {
            order = "article_id DESC, id DESC";
            let last =
                self.sql("SELECT article_id FROM intents WHERE id = $1").bind(paging.before()).column().await?.pop();
            found(&words, &tests, last.unwrap_or(i64::from(i32::MAX - 1)))
        } else if filter.account_id.is_some() {
            newest("account_id = $5", &tests)
        } else {
            let states = State::ALL.iter().filter(|state| filter.state.is_none_or(|wanted| wanted == **state));
            let each = states.map(|state| newest(&format!("organisation_id = $1 AND state = '{state}'"), &tests));
            format!("{} ORDER BY id DESC LIMIT $3", each.collect::<Vec<_>>().join(" UNION ALL "))
        };
        let sql = format!("SELECT {} FROM intents WHERE id IN ({ids}) ORDER BY {order}", columns!());
        let query = self.sql(AssertSqlSafe(sql)).bind(organisation).bind(paging.before()).bind(paging.rows());
        let query = query.bind(filter.state).bind(filter.account_id).bind(filter.cause).bind(filter.due_before);
        Ok(paging.page(words.bind(query.bind(key)).all().await?, |intent: &Intent| intent.id.0))
    }

    async fn key_starting(&mut self, organisation: OrganisationId, text: &str) -> Result<Option<String>> {
        let digits = text.trim().to_ascii_lowercase();
        if digits.len() < KEY_DIGITS || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Ok(None);
        }
        let sql =
            "SELECT key FROM intents WHERE key >= $2 AND key < $3 AND organisation_id + 0 = $1 ORDER BY key LIMIT 1";
        Ok(self.sql(sql).bind(organisation).bind(&digits).bind(format!("{digits}g")).column().await?.pop())
    }
}
