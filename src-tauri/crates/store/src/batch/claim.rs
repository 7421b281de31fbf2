//! Committing an attempt for the head of each lane, with every check inside the transaction.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use semel_domain::lane::{Checks, Lane, Obstacle, obstacle};
use semel_domain::picture::Picture;
use semel_domain::timing::LATE_IF_SCHEDULED;
use semel_domain::{AccountId, ArticleId, ENGINE, Event, IntentId, OrganisationId, State, Timestamp};

use crate::engine::Json;
use crate::{Note, Result, Subject, Tx, WorkerId};

/// Builds the request for an intent, or `None` if steps must run first. It runs inside the transaction: no I/O.
pub type Compose = Arc<dyn Fn(&Head, Timestamp) -> Option<Request> + Send + Sync>;

#[derive(Debug, Clone)]
pub struct Request {
    pub body: String,
    pub chosen_id: Option<String>,
    pub lead: Option<String>,
}

pub struct Claim {
    pub account: AccountId,
    pub worker: WorkerId,
    /// Of the credentials that the lane holds.
    pub credentials_version: i64,
    /// Whether this process has read the account.
    pub has_read: bool,
    /// An uncertain intent whose write is to be replayed, in place of the head of the queue.
    pub replay: Option<IntentId>,
    pub compose: Compose,
    pub stale_after: Duration,
    pub now: Timestamp,
    /// The same moment, by the monotonic clock.
    pub asked_at: Instant,
}

/// The intent whose turn it is.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Head {
    pub id: IntentId,
    pub organisation_id: OrganisationId,
    pub article_id: ArticleId,
    pub key: String,
    pub state: State,
    pub version: i64,
    pub revision: i64,
    pub attempts: i64,
    pub due_at: Timestamp,
    pub text: String,
    pub link: Option<String>,
    #[sqlx(try_from = "Json<Picture>")]
    pub image: Option<Picture>,
    /// The result of its last step, even if it no longer holds.
    pub staged: Option<String>,
    /// When that result expires, if it is for this revision.
    pub staged_until: Option<Timestamp>,
}

/// Proof that an attempt is durable. Only this module makes one, and nothing can be sent without it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Committed {
    pub head: Head,
    pub number: i64,
    pub request: Request,
    pub started_at: Timestamp,
    pub asked_at: Instant,
    /// Unknown outcomes in a row on the lane so far.
    pub unknowns: i64,
}

#[derive(Debug)]
pub enum Turn {
    Send(Committed),
    /// Steps must run before this intent's request can be built.
    Stage(Head),
    Blocked(Head, Obstacle),
    Idle,
    /// The head changed under the claim: ask again.
    Moved,
    /// An attempt is still open on this lane.
    InFlight,
    /// The account has newer credentials than the lane.
    Reconnected,
    LeaseLost,
}

#[derive(sqlx::FromRow)]
struct Standing {
    account_id: AccountId,
    worker: Option<WorkerId>,
    credentials_version: i64,
    in_flight: bool,
    has_head: bool,
    #[sqlx(flatten)]
    lane: Lane,
    #[sqlx(flatten)]
    checks: Checks,
    #[sqlx(flatten)]
    head: Head,
}

/// A lane with nothing to send still gets a row, in which the head's columns are placeholders.
const STANDINGS: &str = concat!(
    "SELECT lanes.*, credentials_version, can_list, spacing_minutes,",
    crate::pauses::paused!(),
    "AS paused, head.id IS NOT NULL AS has_head,
      (SELECT number FROM attempts WHERE account_id = lanes.account_id AND outcome IS NULL) IS NOT NULL AS in_flight,
      (SELECT post_id FROM post_marks JOIN posts ON posts.id = post_id
       WHERE post_marks.account_id = lanes.account_id AND post_marks.mark = head.mark
         AND post_id > head.acknowledged_post_id AND",
    crate::posts::is_foreign_to!("head.article_id"),
    "LIMIT 1) IS NOT NULL AS link_on_account,
      COALESCE(head.id, 0) AS id, accounts.organisation_id, COALESCE(head.article_id, 0) AS article_id,
      COALESCE(head.key, '') AS key, COALESCE(head.state, 'queued') AS state, COALESCE(head.version, 0) AS version,
      COALESCE(head.revision, 0) AS revision, COALESCE(head.attempts, 0) AS attempts, COALESCE(head.text, '') AS text,
      COALESCE(head.barred, FALSE) AS barred, COALESCE(head.urgent, FALSE) AS urgent,
      CASE WHEN head.attempts > 0 THEN (SELECT held FROM articles WHERE articles.id = head.article_id) END IS NOT NULL AS held,
      COALESCE(head.scheduled, FALSE) AS scheduled, COALESCE(head.reread, FALSE) AS reread,
      CASE WHEN head.due_at < CAST(value ->> 3 AS BIGINT) THEN (
        SELECT MAX(created_at) FROM posts
        WHERE posts.account_id = lanes.account_id AND created_at <= CAST(value ->> 1 AS BIGINT) ) END AS last_post_at,
      COALESCE(head.due_at, 0) AS due_at, head.link, head.image, stages.result AS staged,
      CASE WHEN stages.revision = head.revision THEN stages.expires_at END AS staged_until
    FROM json_each($1)
    JOIN lanes ON lanes.account_id = CAST(value ->> 0 AS BIGINT)
    JOIN accounts ON accounts.id = lanes.account_id
    LEFT JOIN intents head ON head.id = COALESCE(CAST(value ->> 2 AS BIGINT), (
      SELECT intents.id FROM intents
      WHERE account_id = lanes.account_id AND state = 'queued' AND due_at <= CAST(value ->> 1 AS BIGINT)
      ORDER BY urgent DESC, due_at, intents.id LIMIT 1))
    LEFT JOIN stages ON stages.intent_id = head.id"
);

/// The attempt to commit for this lane, or why there is none.
fn decide(claim: &Claim, standing: Standing) -> Result<Committed, Box<Turn>> {
    let (head, lane) = (standing.head, standing.lane.as_seen(claim.has_read));
    let expected = if claim.replay.is_some() { State::Uncertain } else { State::Queued };
    Err(Box::new(if standing.worker != Some(claim.worker) {
        Turn::LeaseLost
    } else if standing.credentials_version != claim.credentials_version {
        Turn::Reconnected
    } else if standing.in_flight {
        Turn::InFlight
    } else if !standing.has_head || head.state != expected {
        Turn::Idle
    } else if let Some(obstacle) = obstacle(&lane, &standing.checks, claim.stale_after, claim.now) {
        Turn::Blocked(head, obstacle)
    } else if let Some(request) = (claim.compose)(&head, claim.now) {
        let (number, started_at, asked_at) = (head.attempts + 1, claim.now, claim.asked_at);
        return Ok(Committed { head, number, request, started_at, asked_at, unknowns: lane.unknowns });
    } else {
        Turn::Stage(head)
    }))
}

pub(super) async fn apply<'a>(
    tx: &mut Tx,
    claims: &'a [Claim],
    notes: &mut Vec<(Subject, Note<'a>)>,
) -> Result<Vec<Turn>> {
    if claims.is_empty() {
        return Ok(Vec::new());
    }
    let rows = claims.iter().map(|claim| (claim.account, claim.now.0, claim.replay, (claim.now - LATE_IF_SCHEDULED).0));
    let mut standings: Vec<Standing> = tx.sql(STANDINGS).bind_rows(rows)?.all().await?;
    // A first attempt, which is the usual case, is spared these reads.
    for standing in standings.iter_mut().filter(|standing| standing.head.attempts > 0) {
        let Some(intent) = tx.intent(standing.head.id).await? else { continue };
        let posts = tx.same_link(&intent).await?;
        standing.checks.link_on_account |= posts.iter().any(|post| post.id > intent.acknowledged_post_id);
    }
    let mut standings: HashMap<_, _> = standings.into_iter().map(|standing| (standing.account_id, standing)).collect();
    let decide = |claim| Some(decide(claim, standings.remove(&claim.account)?));
    let decisions: Vec<_> =
        claims.iter().map(decide).map(|decision| decision.unwrap_or(Err(Box::new(Turn::Moved)))).collect();

    let wanted: Vec<_> = decisions.iter().flatten().collect();
    let moved = if wanted.is_empty() { HashSet::new() } else { begin_attempts(tx, &wanted).await? };
    let turn = |(claim, decision): (&Claim, Result<Committed, Box<Turn>>)| match decision {
        Ok(attempt) if moved.contains(&attempt.head.id) => {
            let head = &attempt.head;
            let subject =
                Subject::intent(head.organisation_id, claim.account, head.article_id, (head.id, head.version + 1));
            let event = if claim.replay.is_some() { Event::Replayed } else { Event::Attempted };
            notes.push((subject, Note::new(claim.now, ENGINE, event).attempt(attempt.number)));
            Turn::Send(attempt)
        }
        Ok(_) => Turn::Moved,
        Err(turn) => *turn,
    };
    Ok(claims.iter().zip(decisions).map(turn).collect())
}

/// Moves the intents that are still as they were read to `sending`, and inserts their attempts.
async fn begin_attempts(tx: &mut Tx, wanted: &[&Committed]) -> Result<HashSet<IntentId>> {
    let sql = "UPDATE intents SET state = 'sending', version = version + 1, attempts = attempts + 1, look = NULL,
                 looked_at = NULL, updated_at = CAST(value ->> 2 AS BIGINT)
               FROM json_each($1)
               WHERE intents.id = CAST(value ->> 0 AS BIGINT) AND version = CAST(value ->> 1 AS BIGINT)
               RETURNING intents.id";
    let rows = wanted.iter().map(|attempt| (attempt.head.id, attempt.head.version, attempt.started_at.0));
    let moved: HashSet<IntentId> = tx.sql(sql).bind_rows(rows)?.column().await?.into_iter().collect();

    let sql = "INSERT INTO attempts (intent_id, number, account_id, text, link, started_at, payload, chosen_id, lead,
                                   last_post_id)
               SELECT intents.id, attempts, account_id, text, link, updated_at, value ->> 1, value ->> 2, value ->> 3,
                      (SELECT COALESCE(MAX(posts.id), 0) FROM posts)
               FROM json_each($1) JOIN intents ON intents.id = CAST(value ->> 0 AS BIGINT)";
    let begun = wanted.iter().filter(|attempt| moved.contains(&attempt.head.id));
    let rows = begun.map(|Committed { head, request, .. }| (head.id, &request.body, &request.chosen_id, &request.lead));
    tx.sql(sql).bind_rows(rows)?.run().await?;
    Ok(moved)
}
