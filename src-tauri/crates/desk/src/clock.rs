//! The desk's only source of wall time.

use std::time::{Duration, SystemTime};

use semel_domain::Timestamp;
use tokio::sync::watch;

/// The system's clock, plus an offset that tests move forward. Clones share the offset.
#[derive(Clone, Default)]
pub struct Clock(watch::Sender<Duration>);

impl Clock {
    pub fn now(&self) -> Timestamp {
        Timestamp(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + *self.0.borrow()
    }

    pub fn advance(&self, by: Duration) {
        self.0.send_modify(|offset| *offset += by);
    }

    /// Waits for `duration`, or until the clock is advanced.
    pub(crate) async fn nap(&self, duration: Duration) {
        drop(tokio::time::timeout(duration, self.0.subscribe().changed()).await);
    }
}
