//! `sending` to `published`, for many intents at once. Rarer endings are settled one at a time by the desk.

use std::collections::HashMap;

use semel_domain::{AccountId, ArticleId, ENGINE, Event, IntentId, OrganisationId, Receipt, Timestamp};

use crate::{Error, Note, Result, Subject, Tx};

pub struct Publication {
    pub intent: IntentId,
    pub attempt: i64,
    pub receipt: Receipt,
    pub now: Timestamp,
}

pub(super) async fn apply<'a>(
    tx: &mut Tx,
    jobs: &'a [Publication],
    notes: &mut Vec<(Subject, Note<'a>)>,
) -> Result<Vec<bool>> {
    if jobs.is_empty() {
        return Ok(Vec::new());
    }
    let row = |job: &'a Publication| (job.intent, job.attempt, &job.receipt.remote_id, &job.receipt.url, job.now.0);
    let sql = "UPDATE intents SET state = 'published', version = version + 1, remote_id = value ->> 2, post_url = value ->> 3,
                 updated_at = CAST(value ->> 4 AS BIGINT), cause = NULL, message = NULL
               FROM json_each($1)
               WHERE intents.id = CAST(value ->> 0 AS BIGINT) AND attempts = CAST(value ->> 1 AS BIGINT)
                 AND state || '' = 'sending'
                 AND (SELECT intent_id FROM posts WHERE posts.account_id = intents.account_id
                      AND posts.remote_id = value ->> 2) IS NULL
               RETURNING intents.id, attempts, version, organisation_id, account_id, article_id";
    let moved: Vec<(IntentId, i64, i64, OrganisationId, AccountId, ArticleId)> =
        tx.sql(sql).bind_rows(jobs.iter().map(row))?.all().await?;
    let subjects: HashMap<_, _> = moved
        .into_iter()
        .map(|(id, attempt, version, organisation, account, article)| {
            ((id, attempt), Subject::intent(organisation, account, article, (id, version)))
        })
        .collect();
    let subject = |job: &Publication| subjects.get(&(job.intent, job.attempt)).copied();
    let published = || jobs.iter().filter(|job| subject(job).is_some());

    // A read may have listed the post before its receipt arrived.
    let sql = "INSERT INTO posts (account_id, remote_id, url, text, links, created_at, intent_id)
               SELECT account_id, remote_id, post_url, text, COALESCE(link, ''), updated_at, intents.id
               FROM json_each($1) JOIN intents ON intents.id = CAST(value ->> 0 AS BIGINT)
               WHERE true ON CONFLICT (account_id, remote_id) DO UPDATE SET intent_id = excluded.intent_id, gone_at = NULL
               WHERE posts.intent_id IS NULL RETURNING intent_id";
    let claimed: Vec<IntentId> = tx.sql(sql).bind_rows(published().map(|job| [job.intent]))?.column().await?;
    if claimed.len() != subjects.len() {
        return Err(Error::PostTaken);
    }
    let sql = "UPDATE attempts SET outcome = 'created', ended_at = CAST(value ->> 2 AS BIGINT) FROM json_each($1)
               WHERE intent_id = CAST(value ->> 0 AS BIGINT) AND number = CAST(value ->> 1 AS BIGINT)";
    tx.sql(sql).bind_rows(published().map(|job| (job.intent, job.attempt, job.now.0)))?.run().await?;

    notes.extend(jobs.iter().filter_map(|job| {
        let note = Note::new(job.now, ENGINE, Event::Published).attempt(job.attempt);
        Some((subject(job)?, note.detail(|detail| detail.remote_id = Some(job.receipt.remote_id.clone()))))
    }));
    Ok(jobs.iter().map(|job| subject(job).is_some()).collect())
}
