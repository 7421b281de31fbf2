//! One lane at work, under its lease: look, commit an attempt, send it, record how it ended.

use std::sync::Arc;
use std::time::{Duration, Instant};

use semel_domain::lane::Obstacle;
use semel_domain::schedule::{DEPARTURE, LEASE, READ_LASTS, REPLAY};
use semel_domain::{AccountId, Category, Failure, IntentId, Outcome, Receipt};
use semel_networks::Attempt;
use semel_store::{Claim, Committed, Compose, Publication, Request, Turn, Unresolved};

use super::staging::draft_of;
use super::{Bell, Errand};
use crate::access::Access;
use crate::checking::Purpose;
use crate::{Desk, Result};

/// An idle lane keeps its lease this long, which spares the next validation a commit.
const LINGER: Duration = Duration::from_secs(10);

pub(super) async fn run(desk: &Desk, account: AccountId, bell: &Bell) -> Result<()> {
    let mut tx = desk.store.begin().await?;
    if !tx.lease_lane(account, desk.worker, desk.now(), desk.now() + LEASE).await? {
        return Ok(());
    }
    tx.commit().await?;
    let worked = async {
        let access = Access::load(desk, account).await?;
        Lane { desk, bell, compose: composer(&access), access }.work().await
    };
    let worked = worked.await;
    let mut tx = desk.store.begin().await?;
    tx.release_lane(account, desk.worker).await?;
    tx.commit().await?;
    worked
}

fn composer(access: &Access) -> Compose {
    let (connector, profile) = (access.connector, access.profile.clone());
    Arc::new(move |head, now| {
        let staged = head.staged.as_deref().filter(|_| head.staged_until.is_some_and(|until| until > now));
        let payload = connector.payload(&profile, &draft_of(head), staged, now)?;
        Some(Request { body: payload.body, chosen_id: payload.chosen_id, lead: payload.lead })
    })
}

struct Lane<'a> {
    desk: &'a Desk,
    bell: &'a Bell,
    access: Access,
    compose: Compose,
}

impl Lane<'_> {
    async fn work(&mut self) -> Result<()> {
        let mut claimed = None;
        loop {
            let turn = match claimed.take() {
                Some(claimed) => claimed,
                None if self.desk.stopping.is_cancelled() => return Ok(()),
                None => {
                    self.run_errands().await?;
                    self.claim(None, self.compose.clone()).await?
                }
            };
            match turn {
                Turn::Send(attempt) => claimed = self.send(attempt).await?,
                Turn::Stage(head) => self.desk.stage(&mut self.access, &head).await?,
                Turn::Blocked(_, Obstacle::ReadFirst) => self.look(Purpose::Read).await?,
                Turn::Blocked(head, Obstacle::Barred) => self.desk.cancel_barred(&head).await?,
                Turn::Blocked(head, Obstacle::Held) => self.desk.reopen_held(&head).await?,
                Turn::Blocked(head, Obstacle::Reread) => self.desk.reread_page(self.access.account.id, &head).await?,
                Turn::Blocked(head, Obstacle::Stale) => self.desk.expire(&head).await?,
                Turn::Blocked(head, Obstacle::LinkOnAccount) => {
                    self.desk.hold_for_link(&mut self.access, &head).await?
                }
                // This task is the only sender under the lease, so that attempt's worker is gone.
                Turn::InFlight => self.desk.settle_orphans(&self.access.account).await?,
                Turn::Reconnected => self.reload().await?,
                Turn::Moved => {}
                Turn::LeaseLost => return Ok(()),
                Turn::Idle | Turn::Blocked(_, Obstacle::Wait) => {
                    claimed = self.stand_by().await?;
                    if claimed.is_none() && !self.bell.has_any() {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn claim_of(&self, replay: Option<IntentId>, compose: Compose) -> Claim {
        Claim {
            account: self.access.account.id,
            worker: self.desk.worker,
            credentials_version: self.access.credentials_version,
            has_read: self.desk.lanes.has_read(self.access.account.id),
            replay,
            compose,
            stale_after: self.desk.config.stale_after,
            now: self.desk.now(),
            asked_at: Instant::now(),
        }
    }

    async fn claim(&self, replay: Option<IntentId>, compose: Compose) -> Result<Turn> {
        // Taken before the ledger is read, so that a validation which misses this claim rings again.
        self.bell.take(Errand::Send);
        Ok(self.desk.store.claim(self.claim_of(replay, compose)).await?)
    }

    /// Waits for work. Answers a turn if a validation's own commit has claimed one.
    async fn stand_by(&self) -> Result<Option<Turn>> {
        let errand = self.desk.stopping.run_until_cancelled(tokio::time::timeout(LINGER, self.bell.errand()));
        Ok(self.desk.store.stand_by(self.claim_of(None, self.compose.clone()), errand).await?)
    }

    async fn reload(&mut self) -> Result<()> {
        self.access = Access::load(self.desk, self.access.account.id).await?;
        self.compose = composer(&self.access);
        Ok(())
    }

    async fn run_errands(&mut self) -> Result<()> {
        if self.bell.take(Errand::Look) {
            self.look(Purpose::Schedule).await?;
        }
        if self.bell.take(Errand::Read) {
            let (account, now) = (self.access.account.id, self.desk.now());
            let lane = self.desk.store.read().await?.lane(account).await?.as_seen(self.desk.lanes.has_read(account));
            // Half of a read's life, so that what is left covers the editor's reading.
            if !lane.was_read_within(READ_LASTS / 2, now) && now >= lane.read_after {
                self.look(Purpose::Read).await?;
            }
        }
        Ok(())
    }

    async fn look(&mut self, purpose: Purpose) -> Result<()> {
        let must_read = matches!(purpose, Purpose::Read);
        let looked = self.desk.look(&mut self.access, purpose).await?;
        // A scheduled look that finds nothing due reads nothing.
        if looked.listed.is_ok() && (must_read || !looked.missing.is_empty()) {
            self.desk.lanes.note_read(self.access.account.id);
        }
        for attempt in looked.missing {
            self.replay(attempt).await?;
        }
        Ok(())
    }

    /// The one send that Semel repeats by itself: the very same write, under an id that allows one post only.
    async fn replay(&mut self, Unresolved { sent, payload, lead, .. }: Unresolved) -> Result<()> {
        if sent.chosen_id.is_none() || self.desk.stopping.is_cancelled() {
            return Ok(());
        }
        let intent = sent.intent_id;
        let same_write: Compose = Arc::new(move |head, now| {
            let allowed = (sent.started_at..sent.started_at + REPLAY).contains(&now) && head.text == sent.text;
            allowed.then(|| Request { body: payload.clone(), chosen_id: sent.chosen_id.clone(), lead: lead.clone() })
        });
        if let Turn::Send(attempt) = self.claim(Some(intent), same_write).await? {
            let outcome = self.create(&attempt).await;
            self.desk.settle(&mut self.access, &attempt, outcome).await?;
        }
        Ok(())
    }

    async fn create(&self, attempt: &Committed) -> Outcome {
        let session = match self.access.session() {
            Ok(session) => session,
            Err(failure) => return Outcome::NotCreated(failure),
        };
        let follows_a_doubt = self.desk.is_in_doubt(&attempt.head).await.unwrap_or(true);
        // Both clocks: the monotonic one stops while a laptop sleeps, and the wall one can be set back.
        if attempt.asked_at.elapsed().max(self.desk.now().since(attempt.started_at)) > DEPARTURE {
            let message = "Semel was held up after recording the attempt, and did not send it";
            return Outcome::NotCreated(Failure::new(Category::Temporary, message));
        }
        let (key, body) = (&attempt.head.key, &attempt.request.body);
        let outcome = self.access.connector.create(&session, Attempt { key, body, follows_a_doubt }).await;
        self.desk.count_attempt(&self.access.account, attempt.head.due_at, &outcome);
        outcome
    }

    /// Sends the attempt and records its outcome. Answers the lane's next turn if that shared the commit.
    async fn send(&mut self, attempt: Committed) -> Result<Option<Turn>> {
        let outcome = self.create(&attempt).await;
        let mut next = None;
        // A lane that is coming out of a run of unknowns has more to record than the batch does, as has a remark.
        if let (Outcome::Created(receipt @ Receipt { remark: None, .. }), 0) = (&outcome, attempt.unknowns) {
            let published;
            (published, next) = self.publish_and_claim(&attempt, receipt.clone()).await;
            if published {
                return next.transpose();
            }
        }
        self.desk.settle(&mut self.access, &attempt, outcome).await?;
        next.transpose()
    }

    async fn publish_and_claim(&self, attempt: &Committed, receipt: Receipt) -> (bool, Option<Result<Turn>>) {
        let publication =
            Publication { intent: attempt.head.id, attempt: attempt.number, receipt, now: self.desk.now() };
        let published = self.desk.store.publish_if_sending(publication);
        let free = !(self.desk.stopping.is_cancelled() || self.bell.has(Errand::Look) || self.bell.has(Errand::Read));
        let next = match free {
            true => Some(self.claim(None, self.compose.clone()).await),
            false => None,
        };
        (published.await.unwrap_or(false), next)
    }
}
