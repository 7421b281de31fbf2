//! Sending. Each account is a lane with a task of its own, started when there is work and ended when idle.

mod lane;
mod settling;
mod staging;
mod supplies;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use semel_domain::AccountId;
use tokio::sync::Notify;

pub(crate) use self::settling::refusal_note;
pub(crate) use self::staging::recheck_steps;
use crate::Desk;

/// So that an error which lasts does not call the network at every beat of the sweeper.
const REST_AFTER_ERROR: Duration = Duration::from_secs(3);

/// Why a lane is woken.
#[derive(Clone, Copy)]
pub(crate) enum Errand {
    Send = 1,
    /// A look at an uncertain send is due.
    Look = 2,
    /// An editor opened one of its drafts.
    Read = 4,
}

/// Errands for one lane. Ringing twice is ringing once.
#[derive(Default)]
struct Bell {
    errands: AtomicU8,
    rung: Notify,
}

impl Bell {
    fn ring(&self, errand: Errand) {
        self.errands.fetch_or(errand as u8, Ordering::SeqCst);
        self.rung.notify_one();
    }

    fn has(&self, errand: Errand) -> bool {
        self.errands.load(Ordering::SeqCst) & errand as u8 != 0
    }

    fn has_any(&self) -> bool {
        self.errands.load(Ordering::SeqCst) != 0
    }

    fn take(&self, errand: Errand) -> bool {
        self.errands.fetch_and(!(errand as u8), Ordering::SeqCst) & errand as u8 != 0
    }

    async fn errand(&self) {
        while !self.has_any() {
            self.rung.notified().await;
        }
    }
}

/// The lanes that have a task in this process: never two for one account.
#[derive(Default)]
pub(crate) struct Lanes {
    open: AtomicBool,
    bells: Mutex<HashMap<AccountId, Arc<Bell>>>,
    /// The accounts that this process has read.
    read: Mutex<HashSet<AccountId>>,
}

impl Lanes {
    /// Lets lanes start, and says whether that is new.
    pub fn open(&self) -> bool {
        !self.open.swap(true, Ordering::SeqCst)
    }

    pub fn is_open(&self) -> bool {
        self.open.load(Ordering::SeqCst)
    }

    fn note_read(&self, account: AccountId) {
        self.read.lock().insert(account);
    }

    fn has_read(&self, account: AccountId) -> bool {
        self.read.lock().contains(&account)
    }

    pub fn active(&self) -> Vec<AccountId> {
        self.bells.lock().keys().copied().collect()
    }
}

/// Frees a lane's place when its task ends, by a panic too. An errand that came too late for the task
/// is not lost: it is in the ledger, where the sweeper finds it.
struct Place(Desk, AccountId);

impl Drop for Place {
    fn drop(&mut self) {
        self.0.lanes.bells.lock().remove(&self.1);
    }
}

impl Desk {
    pub(crate) fn wake(&self, account: AccountId, errand: Errand) {
        if !self.lanes.is_open() || self.stopping.is_cancelled() {
            return;
        }
        let mut bells = self.lanes.bells.lock();
        if let Some(bell) = bells.get(&account) {
            return bell.ring(errand);
        }
        let bell = Arc::clone(bells.entry(account).or_default());
        drop(bells);
        bell.ring(errand);
        let place = Place(self.clone(), account);
        self.tasks.spawn(async move {
            if let Err(error) = lane::run(&place.0, account, &bell).await {
                tracing::warn!(%error, %account, "a lane stopped; it starts again when work is due");
                place.0.stopping.run_until_cancelled(place.0.config.clock.nap(REST_AFTER_ERROR)).await;
            }
            drop(place);
        });
    }
}
