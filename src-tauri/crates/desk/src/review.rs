//! An editor's work on a draft: writing it, validating it, and asking for another campaign.

use semel_domain::{Event, IntentId, Permission, PostId, State};
use semel_store::{Intent, Note, Tx, Validation, Wording};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::sending::Errand;
use crate::{Caller, Conflict, Desk, Error, Result, drafting};

/// An editor's go-ahead for the text they saw.
#[derive(Deserialize, ToSchema)]
pub struct Validate {
    pub revision: i64,
    /// Go before the account's other queued posts.
    #[serde(default)]
    pub urgent: bool,
    /// Send although this post, and any seen before it, already carries the link.
    pub acknowledged_post_id: Option<PostId>,
}

/// Gives a locked draft a new text under a new revision.
pub(crate) async fn reword(tx: &mut Tx, intent: &Intent, wording: Wording, note: Note<'_>) -> Result<Intent> {
    let (text, revision) = (wording.text.clone(), intent.revision + 1);
    let note = note.words(&text).detail(|detail| detail.revision = Some(revision));
    Ok(tx.change_intent(intent, note, |intent| (intent.wording, intent.revision) = (wording, revision)).await?)
}

impl Desk {
    pub async fn edit(&self, caller: &Caller, id: IntentId, revision: i64, text: &str) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        let intent = self.intent(caller, id).await?;
        let (account, article) =
            (self.account(caller, intent.account_id).await?, self.article(caller, intent.article_id).await?);
        let wording = drafting::written(&account, &article.content, drafting::checked(text)?);
        let mut tx = self.store.begin().await?;
        let intent = tx.lock_intent(id).await?;
        if intent.state != State::Prepared {
            return Err(Conflict::WrongState.with(intent));
        } else if intent.wording.text == text {
            return Ok(intent);
        } else if intent.revision != revision {
            return Err(Conflict::StaleRevision.with(intent));
        }
        let intent = reword(&mut tx, &intent, wording, Note::new(self.now(), caller.name(), Event::Edited)).await?;
        tx.commit().await?;
        Ok(intent)
    }

    /// Returns once the validation is durable; the account's lane sends. A repeat changes nothing.
    pub async fn validate(&self, caller: &Caller, id: IntentId, request: Validate) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        let validation = Validation {
            organisation: caller.organisation(),
            intent: id,
            revision: request.revision,
            actor: caller.name().into(),
            urgent: request.urgent,
            acknowledged_post: request.acknowledged_post_id,
            now: self.now(),
        };
        if let Some(intent) = self.store.validate(validation).await? {
            self.wake(intent.account_id, Errand::Send);
            return Ok(intent);
        }
        let intent = self.intent(caller, id).await?;
        if intent.revision != request.revision {
            Err(Conflict::StaleRevision.with(intent))
        } else if intent.validated_by.is_some() {
            self.repeated(self.store.begin().await?, caller, intent, Event::Validated).await
        } else if intent.state != State::Prepared {
            Err(Conflict::WrongState.with(intent))
        } else if intent.wording.length == 0 {
            Err(Error::TextEmpty)
        } else {
            let limit = self.account(caller, intent.account_id).await?.profile.text_limit;
            Err(Error::TextTooLong { length: intent.wording.length, limit })
        }
    }

    /// The intent of the campaign after this one, with the same text.
    pub async fn next_campaign(&self, caller: &Caller, id: IntentId) -> Result<Intent> {
        caller.require(Permission::Edit)?;
        let intent = self.intent(caller, id).await?;
        if !matches!(intent.state, State::Published | State::Deleted) {
            return Err(Conflict::WrongState.with(intent));
        }
        let (account, article) =
            (self.account(caller, intent.account_id).await?, self.article(caller, intent.article_id).await?);
        let wording = drafting::written(&account, &article.content, &intent.wording.text);
        let draft = drafting::share(article.id, &article.uid, &account, intent.campaign + 1, wording);
        let key = draft.key.clone();
        let mut tx = self.store.begin().await?;
        let created = tx.ensure_drafts(caller.organisation(), &[draft], caller.name(), self.now()).await?;
        let next = tx.intents_of(&[article.id]).await?.into_iter().find(|intent| intent.key == key);
        let next = next.ok_or(Error::NotFound("intent"))?;
        if !created {
            return self.repeated(tx, caller, next, Event::Prepared).await;
        }
        tx.commit().await?;
        Ok(next)
    }

    /// Records that a command found `done` already done, and answers the intent as it stands.
    pub(crate) async fn repeated(&self, mut tx: Tx, caller: &Caller, intent: Intent, done: Event) -> Result<Intent> {
        let note = Note::new(self.now(), caller.name(), Event::Repeated);
        let note = note.detail(|detail| (detail.repeats, detail.revision) = (Some(done), Some(intent.revision)));
        tx.note(intent.subject(), note).await?;
        tx.commit().await?;
        Ok(intent)
    }
}
