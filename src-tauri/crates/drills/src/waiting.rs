//! Waits that give up, and then say what never came.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::{sleep, timeout};

/// A step takes milliseconds; this leaves room for a very busy machine.
const PATIENCE: Duration = Duration::from_secs(20);
const ASK_EVERY: Duration = Duration::from_millis(10);

pub async fn within<T>(what: &str, wait: impl Future<Output = T>) -> Result<T> {
    timeout(PATIENCE, wait).await.ok().with_context(|| format!("waited in vain for {what}"))
}

pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> Result<bool>) -> Result<()> {
    let asking = async {
        while !holds().await? {
            sleep(ASK_EVERY).await;
        }
        Ok(())
    };
    within(what, asking).await?
}
