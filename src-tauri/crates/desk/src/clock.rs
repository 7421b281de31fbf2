//! The desk's only source of wall time.

use std::time::{Duration, SystemTime};

use semel_domain::Timestamp;
use tokio::sync::watch;

/// The system's clock, plus an offset in milliseconds that tests move. Clones share the offset.
#[derive(Clone, Default)]
pub struct Clock(watch::Sender<i64>);

impl Clock {
    pub fn now(&self) -> Timestamp {
        Timestamp(*self.0.borrow()) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    pub fn shift(&self, seconds: i64) {
        self.0.send_modify(|offset| *offset += seconds * 1000);
    }

    /// Waits for `duration`, or until the clock is shifted.
    pub(crate) async fn nap(&self, duration: Duration) {
        drop(tokio::time::timeout(duration, self.0.subscribe().changed()).await);
    }
}
