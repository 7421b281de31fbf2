//! Looks and direct reads that a person asks for.

use semel_domain::{AccountId, IntentId, Permission, State};
use semel_store::{Account, Intent, Post};

use super::Purpose;
use crate::access::Access;
use crate::duplicates::record::forget_post;
use crate::{Caller, Desk, Error, Result};

impl Desk {
    /// Looks now: for the post of an uncertain intent, or whether a published one's post is still there.
    pub async fn check(&self, caller: &Caller, id: IntentId) -> Result<Intent> {
        caller.require(Permission::Look)?;
        let (desk, intent, actor) = (self.clone(), self.intent(caller, id).await?, caller.name().to_owned());
        let look = async move {
            let mut access = Access::load(&desk, intent.account_id).await?;
            desk.look(&mut access, Purpose::Asked(Some(id), actor)).await?;
            let Some(own) = intent.post.filter(|_| intent.state == State::Published) else { return Ok(()) };
            let post = desk.store.read().await?.post_named(intent.account_id, &own.remote_id).await?;
            desk.is_live(&mut access, &post.ok_or(Error::NotFound("post"))?).await.map(drop)
        };
        self.see_through(look).await?;
        self.intent(caller, id).await
    }

    /// Looks for all of the account's uncertain sends in one read.
    pub async fn check_account(&self, caller: &Caller, id: AccountId) -> Result<Account> {
        caller.require(Permission::Look)?;
        self.account(caller, id).await?;
        let (desk, purpose) = (self.clone(), Purpose::Asked(None, caller.name().into()));
        self.see_through(async move { desk.look(&mut Access::load(&desk, id).await?, purpose).await }).await?;
        self.account(caller, id).await
    }

    /// Reads whether a post from the ledger is still on its account, and records it if it is not.
    pub(crate) async fn is_live(&self, access: &mut Access, post: &Post) -> Result<bool> {
        let gone = access.is_gone(&post.remote_id).await.map_err(Error::Network)?;
        if gone {
            let mut tx = self.store.begin().await?;
            tx.lock_lane(post.account_id).await?;
            forget_post(&mut tx, &access.account, post, self.now()).await?;
            tx.commit().await?;
        }
        Ok(!gone)
    }

    /// Runs a request's network calls in a task: a request can be dropped halfway, and a token refresh must not be.
    pub(crate) async fn see_through<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.tasks.spawn(work).await?
    }
}
