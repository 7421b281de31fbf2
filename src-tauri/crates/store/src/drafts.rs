//! Creating intents. The unique constraint makes a second insert harmless.

use std::collections::HashMap;

use semel_domain::{AccountId, ArticleId, Event, IntentId, Kind, OrganisationId, Timestamp};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Note, Result, Subject, Tx};

/// A text, and what follows from it on one account.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema, sqlx::FromRow)]
pub struct Wording {
    pub text: String,
    /// As the account's network counts it.
    pub length: i64,
    /// The address that the post carries.
    #[schema(required)]
    pub link: Option<String>,
    #[serde(skip)]
    pub mark: String,
    /// The folded text, if a person wrote it.
    #[serde(skip)]
    pub edited: Option<String>,
}

pub struct NewDraft {
    pub article: ArticleId,
    pub account: AccountId,
    pub kind: Kind,
    pub campaign: i64,
    pub key: String,
    pub wording: Wording,
}

impl Tx {
    /// Inserts the drafts that do not exist yet, and says whether there were any.
    pub async fn ensure_drafts(
        &mut self,
        organisation: OrganisationId,
        drafts: &[NewDraft],
        actor: &str,
        now: Timestamp,
    ) -> Result<bool> {
        let sql =
            "INSERT INTO intents (organisation_id, state, updated_at, article_id, account_id, kind, campaign, key,
                                        text, length, link, mark, edited)
                   SELECT $1, 'prepared', $2, CAST(value ->> 0 AS BIGINT), CAST(value ->> 1 AS BIGINT), value ->> 2,
                          CAST(value ->> 3 AS BIGINT), value ->> 4, value ->> 5, CAST(value ->> 6 AS BIGINT),
                          value ->> 7, value ->> 8, value ->> 9
                   FROM json_each($3) WHERE true ON CONFLICT DO NOTHING RETURNING id, key";
        let mut any = false;
        // In slices, so that memory stays flat when a large feed meets many accounts.
        for drafts in drafts.chunks(500) {
            let rows = drafts.iter().map(|draft| {
                let Wording { text, length, link, mark, edited } = &draft.wording;
                (draft.article, draft.account, draft.kind, draft.campaign, &draft.key, text, length, link, mark, edited)
            });
            let inserted: Vec<(IntentId, String)> =
                self.sql(sql).bind(organisation).bind(now).bind_rows(rows)?.all().await?;
            let ids: HashMap<_, _> = inserted.iter().map(|(id, key)| (key, *id)).collect();
            let notes = drafts.iter().filter_map(|draft| {
                let subject = Subject::intent(organisation, draft.account, draft.article, (*ids.get(&draft.key)?, 1));
                let note = Note::new(now, actor, Event::Prepared).words(&draft.wording.text);
                Some((subject, note.detail(|detail| detail.revision = Some(1))))
            });
            self.note_all(notes.collect()).await?;
            any |= !inserted.is_empty();
        }
        Ok(any)
    }
}
