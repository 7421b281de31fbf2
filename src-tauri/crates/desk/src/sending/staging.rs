//! What happens to a queued intent short of an attempt: its steps, its expiry, or a post already on its link.

use std::time::Duration;

use semel_domain::{Category, Cause, ENGINE, Event, IntentId, State, Timestamp};
use semel_networks::{Draft, Earlier, Image, Standing, Step, connector};
use semel_store::{Account, Head, Intent, Note, Problem, Tx, Unresolved};

use super::supplies::Stock;
use crate::access::Access;
use crate::checking::proof::credit_unseen;
use crate::decisions::reopen;
use crate::review::catch_up;
use crate::{Desk, Error, Result};

pub(super) fn draft_of(head: &Head) -> Draft<'_> {
    let image = head.image.as_ref().map(|image| Image {
        alt: &image.alt,
        width: image.prepared.width,
        height: image.prepared.height,
    });
    Draft { text: &head.text, link: head.link.as_deref(), image }
}

/// On a network that answers errors for live posts, has what the last attempt used read before it is used again.
/// Says whether this is such a network.
pub(crate) async fn recheck_steps(tx: &mut Tx, account: &Account, intent: IntentId) -> Result<bool> {
    let errs = connector(account.profile.network).rules().errs_on_live_posts;
    if errs {
        tx.expire_stage(intent).await?;
    }
    Ok(errs)
}

fn standing(head: &Head, now: Timestamp) -> Standing {
    match head.staged_until {
        Some(until) if until > now => Standing::Holds(until),
        Some(_) => Standing::Lapsed,
        None => Standing::OtherRevision,
    }
}

/// The intent, locked, if nothing has touched it since its lane read it.
async fn lock_if_unchanged(tx: &mut Tx, head: &Head) -> Result<Option<Intent>> {
    Ok(Some(tx.lock_intent(head.id).await?).filter(|intent| intent.version == head.version))
}

impl Desk {
    /// Whether one of the attempts that `head` had made when it was read is still unresolved.
    pub(super) async fn is_in_doubt(&self, head: &Head) -> Result<bool> {
        let is_earlier = |open: &Unresolved| open.number <= head.attempts;
        Ok(head.attempts > 0 && self.store.read().await?.unresolved_of(head.id).await?.iter().any(is_earlier))
    }

    /// Runs one step before the create call and stores its result, from which the next step or try goes on.
    pub(super) async fn stage(&self, access: &mut Access, head: &Head) -> Result<()> {
        let (account, now) = (access.account.clone(), self.now());
        let unresolved = self.is_in_doubt(head).await?;
        let earlier =
            head.staged.as_deref().map(|result| Earlier { result, standing: standing(head, now), unresolved });
        let (draft, stock) = (&draft_of(head), &Stock { desk: self, account: &account, head });
        let step = access
            .call(|connector, session| async move { connector.stage(&session, draft, stock, earlier, now).await });
        let step = step.await;
        if let Err(failure) = &step
            && failure.category == Category::Reconnect
        {
            return self.record_account_failure(access, failure).await;
        }
        let mut tx = self.store.begin().await?;
        let mut lane = tx.lock_lane(account.id).await?;
        let intent = tx.lock_intent(head.id).await?;
        match step {
            // A worker that lost its lane must not replace what its successor has since attempted with.
            Ok(Step::Done { .. }) if !tx.holds_lane(account.id, self.worker).await? => {}
            Ok(Step::Done { result, expires_at, wait }) => {
                tx.save_stage(head.id, head.revision, &result, expires_at).await?;
                if wait > Duration::ZERO {
                    lane.held_until = lane.held_until.max(self.now() + wait);
                }
            }
            Ok(Step::Live) if intent.attempts == head.attempts => {
                // A ledger that was restored may have the container, and not the attempt that published it.
                if head.attempts == 0 {
                    tx.recall_attempt(head.id, head.due_at).await?;
                }
                let number = head.attempts.max(1);
                tx.doubt_attempt(head.id, number, self.now()).await?;
                credit_unseen(&mut tx, &intent, Note::new(self.now(), ENGINE, Event::Live).attempt(number)).await?;
            }
            Err(failure) if intent.version == head.version => {
                self.set_back(&mut tx, &mut lane, &intent, &failure, None).await?
            }
            Ok(Step::Live) | Err(_) => {}
        }
        tx.save_lane(&account, &lane).await?;
        Ok(tx.commit().await?)
    }

    /// Gives a stale validation back to the editors.
    pub(crate) async fn expire(&self, head: &Head) -> Result<()> {
        self.turn_away(head, Event::Expired, Some(Cause::Stale), reopen).await
    }

    pub(super) async fn reopen_held(&self, head: &Head) -> Result<()> {
        self.turn_away(head, Event::ArticleHeld, None, reopen).await
    }

    /// Hands the intent to a person, unless the post that carries its link has been deleted since it was read.
    pub(super) async fn hold_for_link(&self, access: &mut Access, head: &Head) -> Result<()> {
        let mut db = self.store.read().await?;
        let intent = db.intent(head.id).await?.ok_or(Error::NotFound("intent"))?;
        let newest = db.same_link(&intent).await?.into_iter().next();
        drop(db);
        if let Some(post) = newest
            && matches!(self.is_live(access, &post).await, Ok(false))
        {
            return Ok(());
        }
        self.turn_away(head, Event::NeedsAction, Some(Cause::LinkOnAccount), |intent| intent.state = State::NeedsAction)
            .await
    }

    async fn turn_away(&self, head: &Head, event: Event, cause: Option<Cause>, change: fn(&mut Intent)) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if let Some(intent) = lock_if_unchanged(&mut tx, head).await? {
            let note = Note::new(self.now(), ENGINE, event).detail(|detail| detail.cause = cause);
            let change = |intent: &mut Intent| {
                change(intent);
                intent.problem = cause.map(|cause| Problem { cause, message: None });
            };
            let intent = tx.change_intent(&intent, note, change).await?;
            catch_up(&mut tx, intent, Event::Retitled, self.now()).await?;
        }
        Ok(tx.commit().await?)
    }
}
