//! Validating a draft. The usual one shares a commit with others; one that needs a slot or a second reader has its own.

use std::time::{Duration, Instant};

use semel_domain::picture::Lack;
use semel_domain::timing::{UNDO, gap, next_slot};
use semel_domain::{Event, IntentId, Permission, PostId, State, Timestamp};
use semel_store::{Account, Db, Intent, Note, Tx, Validation, Wording};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::sending::Errand;
use crate::settings::zone;
use crate::{Caller, Conflict, Desk, Error, Result};

/// A click takes a moment to arrive. A time further in the past is a mistake, and must not post at once.
const JUST_PAST: Duration = Duration::from_mins(2);
const FURTHEST: Duration = Duration::from_hours(366 * 24);

/// An editor's go-ahead for the text they saw.
#[derive(Default, Deserialize, ToSchema)]
pub struct Validate {
    pub revision: i64,
    /// Go before the account's other queued posts, whatever its spacing and quiet hours.
    #[serde(default)]
    pub urgent: bool,
    /// Send although this post, and any seen before it, already carries the link.
    pub acknowledged_post_id: Option<PostId>,
    /// Semel holds the post until then. No network's own scheduling is ever used.
    pub at: Option<Timestamp>,
    /// True for the next free slot, false for now. Left out, an account with spacing or quiet hours takes a slot.
    pub slot: Option<bool>,
}

fn refusal(wording: &Wording, limit: i64) -> Option<Error> {
    match *wording {
        Wording { length: 0, .. } => Some(Error::TextEmpty),
        Wording { length, .. } if length > limit => Some(Error::TextTooLong { length, limit }),
        Wording { flaw: Some(flaw), .. } => Some(Error::TextRefused(flaw)),
        _ => wording.visual.lack.map(Error::ImageLacking),
    }
}

impl Desk {
    /// Returns once the validation is durable; the account's lane sends. A repeat changes nothing.
    pub async fn validate(&self, caller: &Caller, id: IntentId, request: Validate) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        let validation = |at, paced, urgent| Validation {
            organisation: caller.organisation(),
            intent: id,
            revision: request.revision,
            actor: caller.name().into(),
            urgent,
            acknowledged_post: request.acknowledged_post_id,
            at,
            paced,
            now: self.now(),
            asked_at: Instant::now(),
        };
        if request.at.is_none()
            && request.slot != Some(true)
            && let Some(intent) =
                self.store.validate(validation(None, request.urgent || request.slot.is_some(), request.urgent)).await?
        {
            self.wake(intent.account_id, Errand::Send);
            return Ok(intent);
        }

        let seen = self.intent(caller, id).await?;
        // A program that validates at once need not know that the article's image takes a moment.
        if seen.wording.visual.lack == Some(Lack::Preparing) {
            self.prepare_article_image(id).await?;
        }
        let mut tx = self.store.begin().await?;
        // Under the lane's lock, two validations cannot take the same slot.
        tx.lock_lane(seen.account_id).await?;
        let (intent, account) = (tx.lock_intent(id).await?, tx.account(seen.account_id).await?);
        let account = account.ok_or(Error::NotFound("account"))?;
        if intent.revision != request.revision {
            return Err(Conflict::StaleRevision.with(intent));
        } else if intent.validated_by.is_some() {
            return self.repeated(tx, caller, intent, Event::Validated).await;
        } else if intent.state != State::Prepared {
            return Err(Conflict::WrongState.with(intent));
        } else if tx
            .article(intent.organisation_id, intent.article_id)
            .await?
            .is_some_and(|article| article.held.is_some())
        {
            return Err(Conflict::Held.with(intent));
        } else if let Some(refusal) = refusal(&intent.wording, account.profile.text_limit) {
            return Err(refusal);
        } else if account.policy.second_reader && intent.author.as_deref().is_none_or(|author| author == caller.name())
        {
            return self.submit(tx, caller, intent, &request).await;
        }

        // A second reader who names no time of their own agrees to the author's.
        let wish = intent.due_at.filter(|at| request.slot.is_none() && !request.urgent && *at > self.now());
        let urgent = request.urgent || (intent.submitted && intent.urgent);

        let at = match request.at.or(wish) {
            Some(at) => self.checked_time(at)?,
            None if request.slot.unwrap_or(account.policy.is_paced() && !urgent) => {
                self.free_slot(&mut tx, &account).await?
            }
            None => None,
        };
        let intent =
            tx.validate(validation(at, true, urgent)).await?.ok_or_else(|| Conflict::WrongState.with(intent))?;
        tx.commit().await?;
        self.wake(intent.account_id, Errand::Send);
        self.remember_headlines(&intent).await?;
        Ok(intent)
    }

    /// The author's own validation, on an account that wants a second reader. The draft stays one.
    async fn submit(&self, mut tx: Tx, caller: &Caller, intent: Intent, request: &Validate) -> Result<Intent> {
        if intent.submitted {
            return self.repeated(tx, caller, intent, Event::Submitted).await;
        }
        let at = request.at.map(|at| self.checked_time(at)).transpose()?.unwrap_or(intent.due_at);
        let note = Note::new(self.now(), caller.name(), Event::Submitted);
        let note = note.detail(|detail| (detail.revision, detail.due_at) = (Some(intent.revision), at));
        let submit = |intent: &mut Intent| {
            (intent.author, intent.submitted) = (Some(caller.name().into()), true);
            (intent.due_at, intent.urgent) = (at, request.urgent);
        };
        let intent = tx.change_intent(&intent, note, submit).await?;
        tx.commit().await?;
        Ok(intent)
    }

    /// `None` if that time has just come.
    pub(crate) fn checked_time(&self, at: Timestamp) -> Result<Option<Timestamp>> {
        let now = self.now();
        if !(now - JUST_PAST..now + FURTHEST).contains(&at) {
            return Err(Error::Invalid("`at` must be in the future, and within a year".into()));
        }
        Ok(Some(at).filter(|at| *at > now))
    }

    /// `None` if now is free.
    pub(crate) async fn free_slot(&self, db: &mut Db, account: &Account) -> Result<Option<Timestamp>> {
        let (organisation, gap) =
            (db.organisation(account.organisation_id).await?, gap(account.policy.spacing_minutes));
        let from = self.now() + if organisation.undo { UNDO } else { Duration::ZERO };
        let busy = db.busy_times(account.id, from - gap).await?;
        Ok(Some(next_slot(from, gap, account.policy.quiet_hours, zone(&organisation), &busy))
            .filter(|slot| *slot > from))
    }
}
