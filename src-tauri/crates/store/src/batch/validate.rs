//! `prepared` to `queued`, for many intents at once.

use std::collections::BTreeMap;
use std::time::Instant;

use semel_domain::timing::UNDO;
use semel_domain::{Event, IntentId, OrganisationId, PostId, Timestamp};

use crate::intents::columns;
use crate::{Intent, Note, Result, Subject, Tx};

pub struct Validation {
    pub organisation: OrganisationId,
    pub intent: IntentId,
    pub revision: i64,
    pub actor: String,
    pub urgent: bool,
    pub acknowledged_post: Option<PostId>,
    /// `None` for at once.
    pub at: Option<Timestamp>,
    /// Whether the account's spacing and quiet hours have had their say. If not, an account that has any refuses.
    pub paced: bool,
    pub now: Timestamp,
    /// The same moment, by the monotonic clock.
    pub asked_at: Instant,
}

impl Tx {
    /// The same transition, for a validation that needs a transaction of its own.
    pub async fn validate(&mut self, job: Validation) -> Result<Option<Intent>> {
        let (jobs, mut notes) = ([job], Vec::new());
        let validated = apply(self, &jobs, &mut notes).await?.pop().flatten();
        self.note_all(notes).await?;
        Ok(validated)
    }
}

pub(super) async fn apply<'a>(
    tx: &mut Tx,
    jobs: &'a [Validation],
    notes: &mut Vec<(Subject, Note<'a>)>,
) -> Result<Vec<Option<Intent>>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    // Two validations of one revision can share a batch. Only the first is the validation.
    // In order of id, as intake locks drafts, so that the two cannot deadlock.
    let mut first = BTreeMap::new();
    for (index, job) in jobs.iter().enumerate() {
        first.entry((job.intent, job.organisation, job.revision)).or_insert(index);
    }
    let rows = first.values().map(|index| &jobs[*index]).map(|job| {
        (
            job.intent,
            job.organisation,
            job.revision,
            &job.actor,
            job.now.0,
            job.urgent,
            job.acknowledged_post,
            job.at.map(|at| at.0),
            job.paced,
            (job.now + UNDO).0,
        )
    });
    // An acknowledgement covers posts up to the one named, and never one that is yet to be seen.
    // `+ 0` and `|| ''` keep both planners off every index but the primary key.
    let sql = concat!(
        "UPDATE intents SET state = 'queued', version = version + 1, validated_by = value ->> 3,
           due_at = COALESCE(CAST(value ->> 7 AS BIGINT), (
             SELECT CAST(CASE WHEN undo THEN value ->> 9 ELSE value ->> 4 END AS BIGINT)
             FROM organisations WHERE organisations.id = organisation_id)),
           scheduled = value ->> 7 IS NOT NULL, reread = value ->> 7 IS NOT NULL, submitted = FALSE,
           updated_at = CAST(value ->> 4 AS BIGINT),
           urgent = CAST(value ->> 5 AS BOOLEAN) OR (submitted AND urgent), cause = NULL, message = NULL,
           acknowledged_post_id = COALESCE((
             SELECT posts.id FROM posts
             WHERE posts.id = CAST(value ->> 6 AS BIGINT) AND posts.account_id + 0 = intents.account_id), 0)
         FROM json_each($1)
         WHERE intents.id = CAST(value ->> 0 AS BIGINT) AND organisation_id + 0 = CAST(value ->> 1 AS BIGINT)
           AND revision = CAST(value ->> 2 AS BIGINT) AND state || '' = 'prepared' AND flaw IS NULL AND lack IS NULL
           AND length BETWEEN 1 AND (
             SELECT text_limit FROM accounts WHERE accounts.id = intents.account_id
               AND (NOT second_reader OR author <> value ->> 3)
               AND (CAST(value ->> 8 AS BOOLEAN) OR (spacing_minutes = 0 AND quiet_hours IS NULL AND due_at IS NULL)))
           AND (SELECT held FROM articles WHERE articles.id = article_id) IS NULL
         RETURNING",
        columns!()
    );
    let mut answers = vec![None; jobs.len()];
    for intent in tx.sql(sql).bind_rows(rows)?.all::<Intent>().await? {
        let Some(&index) = first.get(&(intent.id, intent.organisation_id, intent.revision)) else { continue };
        let note = Note::new(jobs[index].now, &jobs[index].actor, Event::Validated);
        notes.push((
            intent.subject(),
            note.detail(|detail| {
                (detail.revision, detail.due_at) = (Some(intent.revision), jobs[index].at);
                detail.image = intent.wording.visual.image.as_ref().map(|image| image.prepared.id.clone());
            }),
        ));
        answers[index] = Some(intent);
    }
    Ok(answers)
}
