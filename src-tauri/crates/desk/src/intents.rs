//! Reading intents and their stories.

use semel_domain::{Event, IntentId, Permission};
use semel_store::{Attempt, Entry, Intent, IntentFilter, Page, Paging, Post, Summary};

use crate::{Caller, Desk, Error, Result};

impl Desk {
    pub async fn summary(&self, caller: &Caller) -> Result<Summary> {
        Ok(self.store.read().await?.summary(caller.organisation()).await?)
    }

    pub async fn intents(&self, caller: &Caller, filter: &IntentFilter, paging: Paging) -> Result<Page<Intent>> {
        Ok(self.store.read().await?.intents(caller.organisation(), filter, paging).await?)
    }

    pub async fn intent(&self, caller: &Caller, id: IntentId) -> Result<Intent> {
        let intent = self.store.read().await?.intent(id).await?;
        intent.filter(|intent| intent.organisation_id == caller.organisation()).ok_or(Error::NotFound("intent"))
    }

    pub async fn trail(&self, caller: &Caller, id: IntentId, paging: Paging) -> Result<Page<Entry>> {
        self.intent(caller, id).await?;
        let mut page = self.store.read().await?.trail(id, paging).await?;
        if !caller.may(Permission::ReadReplies) {
            // A refusal's words explain an instruction; whatever came back in place of an answer is raw.
            page.items
                .iter_mut()
                .filter(|entry| matches!(entry.event, Event::Uncertain | Event::Looked))
                .for_each(|entry| entry.words = None);
        }
        Ok(page)
    }

    pub async fn attempts(&self, caller: &Caller, id: IntentId, paging: Paging) -> Result<Page<Attempt>> {
        self.intent(caller, id).await?;
        let mut page = self.store.read().await?.attempts(id, paging).await?;
        if !caller.may(Permission::ReadReplies) {
            page.items.iter_mut().for_each(|attempt| (attempt.payload, attempt.reply) = (None, None));
        }
        Ok(page)
    }

    /// The unclaimed posts on the intent's account that carry its link.
    pub async fn same_link(&self, caller: &Caller, id: IntentId) -> Result<Page<Post>> {
        let intent = self.intent(caller, id).await?;
        Ok(Page { items: self.store.read().await?.same_link(&intent).await?, next_cursor: None })
    }
}
