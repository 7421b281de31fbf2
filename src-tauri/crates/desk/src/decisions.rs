//! A person's decisions on an intent. Each names the version it was made on, so that a repeat is harmless
//! and a late one cannot act on a newer situation.

use semel_domain::{Detail, ENGINE, Event, IntentId, Permission, PostId, State, Timestamp};
use semel_store::{Intent, Note, Unresolved};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::accounts::required_reason;
use crate::resolving::may_resend;
use crate::review::catch_up;
use crate::sending::{Errand, recheck_steps};
use crate::{Caller, Conflict, Desk, Error, Result};

const MOST_CANCELLED_AT_ONCE: usize = 2000;

#[derive(Deserialize, ToSchema)]
pub struct Cancellation {
    pub id: IntentId,
    pub version: i64,
}

#[derive(Serialize, ToSchema)]
pub struct Cancelled {
    /// Those that are now cancelled, by this request or an earlier one.
    pub count: usize,
    /// Those that had changed since the version named, and were left alone.
    pub changed: Vec<IntentId>,
}

struct Decision {
    event: Event,
    version: i64,
    from: &'static [State],
    reason: Option<String>,
    due_at: Option<Timestamp>,
}

impl Decision {
    fn new(event: Event, version: i64, from: &'static [State]) -> Self {
        Self { event, version, from, reason: None, due_at: None }
    }

    /// Whether it asks for what `made` records. Two moves of one version to different times are rivals.
    fn repeats(&self, made: &Detail, now: Timestamp) -> bool {
        self.event != Event::Rescheduled || made.due_at.map_or(self.due_at <= Some(now), |at| self.due_at == Some(at))
    }
}

/// Back to a draft, under a new revision: the old validation can never be repeated.
pub(crate) fn reopen(intent: &mut Intent) {
    (intent.state, intent.revision) = (State::Prepared, intent.revision + 1);
    (intent.validated_by, intent.due_at, intent.problem, intent.failures) = (None, None, None, 0);
    (intent.scheduled, intent.reread, intent.urgent, intent.submitted) = (false, false, false, false);
}

fn requeue(intent: &mut Intent, now: Timestamp) {
    (intent.state, intent.due_at, intent.problem, intent.failures) = (State::Queued, Some(now), None, 0);
    (intent.scheduled, intent.reread) = (false, false);
}

impl Desk {
    /// Takes back a validation whose post has not left.
    pub async fn withdraw(&self, caller: &Caller, id: IntentId, version: i64) -> Result<Intent> {
        let decision = Decision::new(Event::Withdrawn, version, &[State::Queued, State::NeedsAction]);
        self.decide(caller, id, decision, |_, _| None, reopen).await
    }

    /// Skips a draft, drops a send, or abandons an uncertain one. Looks for its post go on.
    pub async fn cancel(&self, caller: &Caller, id: IntentId, version: i64) -> Result<Intent> {
        let from = &[State::Prepared, State::Queued, State::NeedsAction, State::Uncertain];
        let cancel = |intent: &mut Intent| (intent.state, intent.problem) = (State::Cancelled, None);
        self.decide(caller, id, Decision::new(Event::Cancelled, version, from), |_, _| None, cancel).await
    }

    /// Skips many drafts in one commit. Nothing but a draft is cancelled this way.
    pub async fn skip_all(&self, caller: &Caller, drafts: &mut [Cancellation]) -> Result<Cancelled> {
        caller.require(Permission::Edit)?;
        if drafts.len() > MOST_CANCELLED_AT_ONCE {
            return Err(Error::Invalid(format!("`items` holds at most {MOST_CANCELLED_AT_ONCE} drafts")));
        }
        drafts.sort_by_key(|draft| draft.id);
        let mut db = self.store.read().await?;
        for draft in &*drafts {
            let intent = db.intent(draft.id).await?;
            intent.filter(|intent| intent.organisation_id == caller.organisation()).ok_or(Error::NotFound("intent"))?;
        }
        drop(db);
        let drafts: Vec<_> = drafts.iter().map(|draft| (draft.id, draft.version)).collect();
        let changed = self.skip(&drafts, Note::new(self.now(), caller.name(), Event::Cancelled)).await?;
        Ok(Cancelled { count: drafts.len() - changed.len(), changed })
    }

    /// Takes out of Review the drafts that nobody has touched in time. Each can be restored.
    pub(crate) async fn age_drafts(&self) -> Result<()> {
        let aged = self.store.read().await?.aged_drafts(self.now()).await?;
        if !aged.is_empty() {
            self.skip(&aged, Note::new(self.now(), ENGINE, Event::Aged)).await?;
        }
        Ok(())
    }

    /// Answers those that were neither drafts at that version nor cancelled already.
    async fn skip(&self, drafts: &[(IntentId, i64)], note: Note<'_>) -> Result<Vec<IntentId>> {
        let (mut tx, mut changed) = (self.store.begin().await?, Vec::new());
        for (id, version) in drafts {
            let intent = tx.lock_intent(*id).await?;
            if (intent.state, intent.version) == (State::Prepared, *version) {
                tx.change_intent(&intent, note.clone(), |intent| {
                    (intent.state, intent.problem) = (State::Cancelled, None)
                })
                .await?;
            } else if intent.state != State::Cancelled {
                changed.push(*id);
            }
        }
        tx.commit().await?;
        Ok(changed)
    }

    /// Moves a post that has not left to another time.
    pub async fn reschedule(&self, caller: &Caller, id: IntentId, version: i64, at: Timestamp) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        // A repeat may come when its time is past.
        let due_at = if self.intent(caller, id).await?.version > version { Some(at) } else { self.checked_time(at)? };
        let decision = Decision { due_at, ..Decision::new(Event::Rescheduled, version, &[State::Queued]) };
        let change = |intent: &mut Intent| {
            (intent.due_at, intent.scheduled, intent.reread) =
                (due_at.or(Some(self.now())), due_at.is_some(), due_at.is_some() || intent.reread);
        };
        let intent = self.decide(caller, id, decision, |_, _| None, change).await?;
        self.remember_headlines(&intent).await?;
        Ok(intent)
    }

    pub async fn restore(&self, caller: &Caller, id: IntentId, version: i64) -> Result<Intent> {
        let guard =
            |_: &Intent, unresolved: &[Unresolved]| (!unresolved.is_empty()).then_some(Conflict::UnresolvedAttempt);
        self.decide(caller, id, Decision::new(Event::Restored, version, &[State::Cancelled]), guard, reopen).await
    }

    /// Queues an intent that needed action. Naming a post that carries its link is "send anyway".
    pub async fn retry(
        &self,
        caller: &Caller,
        id: IntentId,
        version: i64,
        acknowledged: Option<PostId>,
    ) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        if let Some(post) = acknowledged {
            let account = self.intent(caller, id).await?.account_id;
            self.store.read().await?.post(account, post).await?.ok_or(Error::NotFound("post"))?;
        }
        let retry = |intent: &mut Intent| {
            requeue(intent, self.now());
            intent.acknowledged_post_id = acknowledged.unwrap_or(intent.acknowledged_post_id);
        };
        self.decide(caller, id, Decision::new(Event::Retried, version, &[State::NeedsAction]), |_, _| None, retry).await
    }

    /// Sends an uncertain intent again, once a late enough look has found nothing. With a reason, a supervisor
    /// need not wait for that.
    pub async fn resend(&self, caller: &Caller, id: IntentId, version: i64, reason: Option<&str>) -> Result<Intent> {
        let overridden = reason.is_some();
        caller.require(if overridden { Permission::Supervise } else { Permission::Edit })?;
        let reason = reason.map(required_reason).transpose()?;
        let guard = |intent: &Intent, unresolved: &[Unresolved]| {
            (!overridden && !may_resend(intent, unresolved)).then_some(Conflict::ResendLocked)
        };
        let decision = Decision { reason, ..Decision::new(Event::Resent, version, &[State::Uncertain]) };
        self.decide(caller, id, decision, guard, |intent| requeue(intent, self.now())).await
    }

    async fn decide(
        &self,
        caller: &Caller,
        id: IntentId,
        decision: Decision,
        guard: impl FnOnce(&Intent, &[Unresolved]) -> Option<Conflict>,
        change: impl FnOnce(&mut Intent),
    ) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        let Decision { event, version, from, due_at, .. } = decision;
        let account = self.account(caller, self.intent(caller, id).await?.account_id).await?;
        let mut tx = self.store.begin().await?;
        tx.lock_lane(account.id).await?;
        let intent = tx.lock_intent(id).await?;
        if intent.version != version {
            return match tx
                .entry_of(id, event, Some(version))
                .await?
                .is_some_and(|made| decision.repeats(&made, self.now()))
            {
                true => self.repeated(tx, caller, intent, event).await,
                false => Err(Conflict::StaleDecision.with(intent)),
            };
        }
        if intent.barred && event != Event::Cancelled {
            return Err(Error::Withdrawn);
        }
        let unresolved = tx.unresolved_of(intent.id).await?;
        let conflict =
            if from.contains(&intent.state) { guard(&intent, &unresolved) } else { Some(Conflict::WrongState) };
        // The intents that a merge leaves on the lesser article are rivals, cancelled for good.
        let superseded = tx.is_merged(intent.article_id).await?.then_some(Conflict::WrongState);
        if let Some(conflict) = conflict.or(superseded) {
            return Err(conflict.with(intent));
        }
        let takes_a_slot = event == Event::Retried && account.policy.is_paced() && !intent.urgent;
        let slot = if takes_a_slot { self.free_slot(&mut tx, &account).await? } else { None };
        let note = Note::new(self.now(), caller.name(), event);
        let note = note.detail(|detail| (detail.reason, detail.due_at) = (decision.reason, due_at.or(slot)));
        let change = |intent: &mut Intent| {
            change(intent);
            (intent.due_at, intent.scheduled) = (slot.or(intent.due_at), intent.scheduled || slot.is_some());
        };
        let intent = tx.change_intent(&intent, note, change).await?;
        // Its article may have been corrected while it was not a draft.
        let intent = catch_up(&mut tx, intent, Event::Retitled, self.now()).await?;
        if event == Event::Resent {
            recheck_steps(&mut tx, &account, id).await?;
        }
        tx.commit().await?;
        if intent.state == State::Queued {
            self.wake(intent.account_id, Errand::Send);
        }
        Ok(intent)
    }
}
