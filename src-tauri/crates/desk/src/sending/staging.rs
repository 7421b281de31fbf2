//! What happens to a queued intent short of an attempt: its steps, its expiry, or a post already on its link.

use std::time::Duration;

use semel_domain::{Category, Cause, ENGINE, Event, State};
use semel_networks::{Card, CardRules};
use semel_sources::page::{self, Page};
use semel_store::{Head, Intent, Note, Problem, Tx};
use tokio::time::timeout;
use url::Url;

use crate::access::Access;
use crate::decisions::reopen;
use crate::{Desk, Error, Result, articles};

/// A slow page or image costs the card a detail, never the post its moment.
const PATIENCE: Duration = Duration::from_secs(8);
const THUMBNAIL_SIDE: u32 = 1200;

/// The intent, locked, if nothing has touched it since its lane read it.
async fn lock_if_unchanged(tx: &mut Tx, head: &Head) -> Result<Option<Intent>> {
    Ok(Some(tx.lock_intent(head.id).await?).filter(|intent| intent.version == head.version))
}

impl Desk {
    /// Runs the steps before the create call and stores their result, which later tries reuse.
    pub(super) async fn stage(&self, access: &mut Access, head: &Head) -> Result<()> {
        let card = match access.connector.card_rules().zip(head.link.as_deref()) {
            Some((rules, link)) => Some(self.card(head, link, rules).await?),
            None => None,
        };
        let (card, previous, now) = (card.as_ref(), head.staged.as_deref(), self.now());
        let staged =
            access.call(|connector, session| async move { connector.stage(&session, card, previous, now).await }).await;
        if let Err(failure) = &staged
            && failure.category == Category::Reconnect
        {
            return self.record_account_failure(access, failure).await;
        }
        let mut tx = self.store.begin().await?;
        let mut lane = tx.lock_lane(access.account.id).await?;
        match (lock_if_unchanged(&mut tx, head).await?, staged) {
            (Some(_), Ok(staged)) => tx.save_stage(head.id, head.revision, &staged.result, now + staged.lasts).await?,
            (Some(intent), Err(failure)) => {
                self.set_back(&mut tx, &mut lane, &intent, &failure, None).await?;
                tx.save_lane(&access.account, &lane).await?;
            }
            (None, _) => {}
        }
        Ok(tx.commit().await?)
    }

    /// The page's own card. What it lacks comes from the feed, if the link is the article's.
    async fn card(&self, head: &Head, link: &str, rules: CardRules) -> Result<Card> {
        let article = self.store.read().await?.article(head.organisation_id, head.article_id).await?;
        let article = article.ok_or(Error::NotFound("article"))?;
        let trust = articles::trust(&article);
        let read = async { page::read(&self.http, &Url::parse(link).ok()?, &trust).await.ok() };
        let mut page: Page = timeout(PATIENCE, read).await.ok().flatten().unwrap_or_default();
        let content = article.content;
        if content.url.as_deref().and_then(semel_domain::address::normalise) == semel_domain::address::normalise(link) {
            page.title = page.title.or(Some(content.title));
            page.description = page.description.or(Some(content.summary));
            page.image = page.image.or(content.image);
        }
        let thumbnail = self.thumbnail(page.image.as_deref(), &trust, THUMBNAIL_SIDE, rules.max_thumbnail_bytes);
        Ok(Card {
            link: link.into(),
            thumbnail: timeout(PATIENCE, thumbnail).await.ok().flatten().map(Into::into),
            title: page.title.unwrap_or_else(|| link.into()),
            description: page.description.unwrap_or_default(),
        })
    }

    /// Gives a stale validation back to the editors.
    pub(super) async fn expire(&self, head: &Head) -> Result<()> {
        self.turn_away(head, Event::Expired, Cause::Stale, reopen).await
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
        self.turn_away(head, Event::NeedsAction, Cause::LinkOnAccount, |intent| intent.state = State::NeedsAction).await
    }

    async fn turn_away(&self, head: &Head, event: Event, cause: Cause, change: fn(&mut Intent)) -> Result<()> {
        let mut tx = self.store.begin().await?;
        if let Some(intent) = lock_if_unchanged(&mut tx, head).await? {
            let note = Note::new(self.now(), ENGINE, event).detail(|detail| detail.cause = Some(cause));
            let change = |intent: &mut Intent| {
                change(intent);
                intent.problem = Some(Problem { cause, message: None });
            };
            tx.change_intent(&intent, note, change).await?;
        }
        Ok(tx.commit().await?)
    }
}
