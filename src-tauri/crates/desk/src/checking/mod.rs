//! Looks. One read of an account serves both purposes: it shows a lane what is already there before it
//! posts, and shows whether unanswered attempts made their posts.

mod findings;
pub(crate) mod proof;
mod trouble;

use std::collections::HashSet;

use semel_domain::schedule::{FIRST_READ, SKEW};
use semel_domain::{Category, Cause, ENGINE, Event, Failure, IntentId, Permission, State, Timestamp};
use semel_networks::Listing;
use semel_store::{Intent, Note, Post, Unresolved};

use self::findings::Findings;
use crate::access::Access;
use crate::{Caller, Desk, Error, Result};

/// A flawed listing holds the lane this many times. After that it is taken as the best the server can do.
const FLAWED_READS: i64 = 2;

pub(crate) enum Purpose {
    /// The lane needs a fresh read.
    Read,
    /// Only if a look is due.
    Schedule,
    /// A person asked about this intent.
    Asked(IntentId, String),
}

impl Desk {
    /// Looks now: for the post of an uncertain intent, or whether a published one's post is still there.
    pub async fn check(&self, caller: &Caller, id: IntentId) -> Result<Intent> {
        caller.require(Permission::Look)?;
        let (desk, intent, actor) = (self.clone(), self.intent(caller, id).await?, caller.name().to_owned());
        let look = self.see_through(async move {
            let mut access = Access::load(&desk, intent.account_id).await?;
            desk.look(&mut access, Purpose::Asked(id, actor)).await?;
            desk.check_still_live(&mut access, &intent).await
        });
        look.await?;
        self.intent(caller, id).await
    }

    /// Whether a post from the ledger is still on the intent's account.
    pub(crate) async fn is_live(&self, intent: &Intent, post: &Post) -> Result<bool> {
        let (desk, account, remote_id) = (self.clone(), intent.account_id, post.remote_id.clone());
        let read = async move { Access::load(&desk, account).await?.is_gone(&remote_id).await.map_err(Error::Network) };
        let gone = self.see_through(read).await?;
        if gone {
            self.unmark(intent, post).await?;
        }
        Ok(!gone)
    }

    pub(crate) async fn unmark(&self, intent: &Intent, post: &Post) -> Result<()> {
        let mut tx = self.store.begin().await?;
        tx.unmark_post(intent, post.id).await?;
        Ok(tx.commit().await?)
    }

    /// Runs a request's network calls in a task: a request can be dropped halfway, and a token refresh must not be.
    async fn see_through<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.tasks.spawn(work).await.map_err(|error| Error::Internal(error.to_string()))?
    }

    /// Reads the account and records what it shows. Answers, for each intent that was looked for in vain,
    /// its first unresolved attempt.
    pub(crate) async fn look(&self, access: &mut Access, purpose: Purpose) -> Result<Vec<Unresolved>> {
        let (account, began) = (access.account.id, self.now());
        let mut db = self.store.read().await?;
        let (lane, mut sought) = (db.lane(account).await?, db.unresolved(account).await?);
        let problem = db.account(account).await?.and_then(|account| account.problem);
        drop(db);
        let (asked, actor) = match &purpose {
            Purpose::Asked(intent, actor) => (Some(*intent), actor.as_str()),
            Purpose::Read | Purpose::Schedule => (None, ENGINE),
        };
        let due = sought.iter().filter(|attempt| attempt.next_look_at.is_some_and(|at| at <= began));
        let due: HashSet<_> = due.map(|attempt| attempt.sent.intent_id).chain(asked).collect();
        sought.retain(|attempt| attempt.ended_at.is_some() && due.contains(&attempt.sent.intent_id));
        if sought.is_empty() && matches!(purpose, Purpose::Schedule) {
            return Ok(Vec::new());
        }

        let last_read = lane.read_at.map_or(began - FIRST_READ, |at| at.min(began));
        let since = sought.iter().map(|attempt| attempt.sent.started_at).fold(last_read, Timestamp::min) - SKEW;
        let listing = read(access, since, &sought).await;
        let setback = match &listing {
            Ok(listing) if listing.flawed && lane.failed_reads < FLAWED_READS => {
                Some(Failure::new(Category::Temporary, "part of the account's listing could not be read"))
            }
            listing => listing.as_ref().err().cloned(),
        };
        // Some listings need no credentials, so a refusal of those ends only when they are seen to work.
        let recovered = match (&setback, problem) {
            (Some(failure), _) => self.record_account_failure(access, failure).await.map(|()| false)?,
            (None, Some(problem)) if problem.cause != Cause::Unreadable => {
                access.call(|connector, session| async move { connector.verify(&session).await }).await.is_ok()
            }
            (None, problem) => problem.is_some(),
        };
        let mut tx = self.store.begin().await?;
        if recovered {
            tx.clear_account_problem(account).await?;
        }
        let doubts_read = setback.is_none().then_some(lane.doubts);
        let findings = Findings { account: &access.account, actor, began, doubts_read, now: self.now() };
        let missing = findings.record(&mut tx, listing, sought).await?;
        tx.commit().await?;
        Ok(missing)
    }

    async fn check_still_live(&self, access: &mut Access, intent: &Intent) -> Result<()> {
        let (State::Published, Some(post)) = (intent.state, &intent.post) else { return Ok(()) };
        let remote_id = post.remote_id.as_str();
        if access.is_gone(remote_id).await.map_err(Error::Network)? {
            let mut tx = self.store.begin().await?;
            let intent = tx.lock_intent(intent.id).await?;
            if intent.state == State::Published && intent.post.as_ref().is_some_and(|post| post.remote_id == remote_id)
            {
                let note = Note::new(self.now(), ENGINE, Event::Deleted)
                    .detail(|detail| detail.remote_id = Some(remote_id.into()));
                tx.change_intent(&intent, note, |intent| intent.state = State::Deleted).await?;
            }
            tx.commit().await?;
        }
        Ok(())
    }
}

/// The listing, plus a direct read of each sought post whose id is known and which the listing lacks.
async fn read(access: &mut Access, since: Timestamp, sought: &[Unresolved]) -> Result<Listing, Failure> {
    let mut listing = access.call(|connector, session| async move { connector.list(&session, since).await }).await?;
    let chosen: HashSet<_> = sought.iter().filter_map(|attempt| attempt.sent.chosen_id.as_deref()).collect();
    for id in chosen {
        if listing.posts.iter().all(|post| post.remote_id != id) {
            listing
                .posts
                .extend(access.call(|connector, session| async move { connector.read(&session, id).await }).await?);
        }
    }
    Ok(listing)
}
