//! The worker's heartbeat: it renews leases, and finds in the ledger whatever has come due. Nothing relies
//! on being told, so work left by a dead process or queued through another one is picked up here.

use std::time::Duration;

use semel_domain::schedule::LEASE;
use semel_domain::{FeedId, Timestamp};

use crate::feeds::READ_EVERY;
use crate::sending::Errand;
use crate::{Desk, Error, Result};

const BEAT: Duration = Duration::from_millis(500);
/// Two renewals can fail before a lease runs out.
const RENEW_EVERY: Duration = Duration::from_secs(5);

impl Desk {
    pub(crate) async fn sweep(self) {
        let mut renewed_at = self.now();
        // A stopping worker takes nothing new, but keeps its leases until its last send has ended.
        while !self.stopping.is_cancelled() || !self.lanes.active().is_empty() {
            if let Err(error) = self.beat(&mut renewed_at).await {
                tracing::warn!(%error, "could not look for due work");
            }
            if self.stopping.is_cancelled() {
                tokio::time::sleep(Duration::from_millis(10)).await;
            } else {
                self.stopping.run_until_cancelled(self.config.clock.nap(BEAT)).await;
            }
        }
    }

    async fn beat(&self, renewed_at: &mut Timestamp) -> Result<()> {
        let now = self.now();
        if !(*renewed_at..*renewed_at + RENEW_EVERY).contains(&now) {
            self.renew_leases(now).await?;
            *renewed_at = now;
        }
        if self.stopping.is_cancelled() {
            return Ok(());
        }
        let mut db = self.store.read().await?;
        let (lanes, feeds) = (db.due_lanes(self.worker, now).await?, db.due_feeds(now).await?);
        drop(db);
        for lane in lanes {
            self.wake(lane.account_id, if lane.look_due { Errand::Look } else { Errand::Send });
        }
        if !feeds.is_empty() {
            let mut tx = self.store.begin().await?;
            let feeds = tx.claim_feeds(&feeds, now, now + READ_EVERY).await?;
            tx.commit().await?;
            // A task each, so that a slow feed holds up no other.
            for feed in feeds {
                self.tasks.spawn(self.stopping.clone().run_until_cancelled_owned(self.clone().poll(feed)));
            }
        }
        Ok(())
    }

    async fn renew_leases(&self, now: Timestamp) -> Result<()> {
        let active = self.lanes.active();
        if !active.is_empty() {
            let mut tx = self.store.begin().await?;
            tx.renew_leases(&active, self.worker, now + LEASE).await?;
            tx.commit().await?;
        }
        Ok(())
    }

    async fn poll(self, id: FeedId) {
        let polled = async {
            let feed = self.store.read().await?.feed(id).await?;
            self.read_feed(feed.ok_or(Error::NotFound("feed"))?).await
        };
        if let Err(error) = polled.await {
            tracing::warn!(%error, feed = %id, "could not record a feed");
        }
    }
}
