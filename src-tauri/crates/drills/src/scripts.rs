//! The drills themselves. A script stages its failure and checks what is particular to it; the verdict checks the rest.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use futures_util::future::try_join_all;
use semel_desk::{Conflict, Desk, Error};
use semel_domain::Network::{Bluesky, Mastodon};
use semel_domain::schedule::LEASE;
use semel_domain::{Drill, Event, LookResult, Network, State};
use semel_rehearsal::{Fault, Stage as Moment, Story};
use tokio::sync::oneshot;

use crate::on_own_runtime;
use crate::stage::{Stage, story};
use crate::waiting::{until, within};

const CLICKS: usize = 5;
/// Long enough for a look or a retry to come due, and too short to unlock a resend.
const A_WHILE: Duration = Duration::from_mins(2);

/// What the drill stages, in a sentence.
pub fn synopsis(drill: Drill) -> &'static str {
    match drill {
        Drill::DoubleClick => "Several validations of one draft arrive at the same moment.",
        Drill::TwoWorkers => "Two engines share a ledger. Each takes a validation of one draft, and both race to send.",
        Drill::LostResponse => "The network makes the post and cuts the connection. The editor validates again.",
        Drill::LateCreation => "The connection is cut and a look finds nothing. A resend is refused. The post lands.",
        Drill::KilledWorker => "An engine dies once the network has made the post. Another takes over after the lease.",
        Drill::ChangedId => {
            "The feed gives a published article a new id and tracking tags. The editor validates again."
        }
        Drill::OneNetworkDown => {
            "Mastodon is out and Bluesky is not. The editor validates both again. Mastodon returns."
        }
        Drill::RestoredBackup => "A copy of the ledger from before the send is restored. The editor validates again.",
    }
}

/// The entry in which the drill's second try finds the existing operation.
pub fn key_event(drill: Drill) -> Event {
    match drill {
        Drill::DoubleClick | Drill::TwoWorkers | Drill::LostResponse | Drill::ChangedId | Drill::OneNetworkDown => {
            Event::Repeated
        }
        Drill::LateCreation | Drill::KilledWorker => Event::Confirmed,
        Drill::RestoredBackup => Event::NeedsAction,
    }
}

/// The rehearsal's Mastodon ignores idempotency keys, so there a second send always shows as a second post.
pub fn networks(drill: Drill) -> &'static [Network] {
    if drill == Drill::OneNetworkDown { &[Mastodon, Bluesky] } else { &[Mastodon] }
}

pub async fn play(drill: Drill, stage: &mut Stage) -> Result<()> {
    match drill {
        Drill::DoubleClick => double_click(stage).await,
        Drill::TwoWorkers => two_workers(stage).await,
        Drill::LostResponse => lost_response(stage).await,
        Drill::LateCreation => late_creation(stage).await,
        Drill::KilledWorker => killed_worker(stage).await,
        Drill::ChangedId => changed_id(stage).await,
        Drill::OneNetworkDown => one_network_down(stage).await,
        Drill::RestoredBackup => restored_backup(stage).await,
    }
}

async fn double_click(stage: &Stage) -> Result<()> {
    let draft = stage.newest(Mastodon).await?;
    stage.desk.start_workers();
    try_join_all((0..CLICKS).map(|_| stage.validate(&draft))).await?;
    stage.until(&draft, Event::Published).await.map(drop)
}

async fn two_workers(stage: &Stage) -> Result<()> {
    let (draft, other) = (stage.newest(Mastodon).await?, Desk::open(stage.config.clone()).await?);
    tokio::try_join!(stage.validate(&draft), stage.validate_at(&other, &draft))?;
    // Started only now, so that both find the same send due.
    stage.desk.start_workers();
    other.start_workers();
    let published = stage.until(&draft, Event::Published).await;
    other.stop().await;
    published.map(drop)
}

async fn lost_response(stage: &Stage) -> Result<()> {
    let draft = stage.newest(Mastodon).await?;
    stage.mastodon().fail_next(Fault::CreatedThenCut);
    stage.send(&draft, Event::Uncertain).await?;
    stage.validate(&draft).await?;
    stage.advance(A_WHILE);
    stage.until(&draft, Event::Confirmed).await.map(drop)
}

async fn late_creation(stage: &Stage) -> Result<()> {
    let draft = stage.newest(Mastodon).await?;
    stage.mastodon().fail_next(Fault::LateCreation);
    stage.send(&draft, Event::Uncertain).await?;
    let look = stage.desk.check(&stage.editor, draft.id).await?.look;
    ensure!(look.is_some_and(|look| look.result == LookResult::NotFound), "the first look did not say \"not found\"");

    let refused = async || {
        let version = stage.reload(&draft).await?.version;
        match stage.desk.resend(&stage.editor, draft.id, version, None).await {
            Err(Error::Conflict(Conflict::ResendLocked, _)) => Ok(true),
            // One of Semel's own looks came in between.
            Err(Error::Conflict(Conflict::StaleDecision, _)) => Ok(false),
            Err(error) => Err(error.into()),
            Ok(_) => bail!("an editor could send again while the first post might still land"),
        }
    };
    until("the refusal of a resend", refused).await?;

    stage.mastodon().land_late_posts();
    stage.advance(A_WHILE);
    stage.until(&draft, Event::Confirmed).await.map(drop)
}

async fn killed_worker(stage: &Stage) -> Result<()> {
    let draft = stage.validate(&stage.newest(Mastodon).await?).await?;
    let (gate, config) = (stage.mastodon().hold(Moment::AfterCreate), stage.config.clone());
    let (life, ended) = oneshot::channel::<()>();
    // Its runtime goes down under it: no outcome is stored and no lease is given up.
    let doomed = tokio::task::spawn_blocking(|| {
        on_own_runtime(async {
            Desk::open(config).await?.start_workers();
            drop(ended.await);
            Ok(())
        })
    });
    within("the network to make the post", gate.reached()).await?;
    drop(life);
    within("the engine to die", doomed).await???;
    drop(gate);
    ensure!(stage.reload(&draft).await?.state == State::Sending, "the engine did not die in the middle of its send");

    stage.desk.start_workers();
    stage.advance(LEASE);
    stage.until(&draft, Event::Uncertain).await?;
    stage.advance(A_WHILE);
    stage.until(&draft, Event::Confirmed).await.map(drop)
}

async fn changed_id(stage: &Stage) -> Result<()> {
    let published = stage.send(&stage.newest(Mastodon).await?, Event::Published).await?;
    let path = format!("{}?utm_source=rss&utm_medium=feed", story().path);
    stage.rehearsal.site().set_stories(vec![Story { id: Some("new-cms-4711".into()), path, ..story() }]);
    stage.desk.refresh_feed(&stage.editor, stage.feed).await?;
    ensure!(stage.articles().await?.len() == 1, "the changed entry was taken for another article");
    let found = stage.validate(&stage.newest(Mastodon).await?).await?;
    ensure!(found.key == published.key, "the changed entry got an intent of its own");
    Ok(())
}

async fn one_network_down(stage: &Stage) -> Result<()> {
    let (waiting, free) = (stage.newest(Mastodon).await?, stage.newest(Bluesky).await?);
    stage.mastodon().set_fault(Some(Fault::Outage));
    stage.validate(&waiting).await?;
    let published = stage.send(&free, Event::Published).await?;
    until("a call to Mastodon", async || Ok(stage.mastodon().calls().lists > 0)).await?;
    let state = stage.validate(&waiting).await?.state;
    ensure!(state == State::Queued, "Mastodon's post did not wait out the outage: it is {state}");
    stage.validate(&free).await?;

    stage.mastodon().set_fault(None);
    stage.advance(A_WHILE);
    stage.until(&waiting, Event::Published).await?;
    ensure!(stage.reload(&free).await?.version == published.version, "Bluesky's intent changed after it was published");
    Ok(())
}

async fn restored_backup(stage: &mut Stage) -> Result<()> {
    let draft = stage.newest(Mastodon).await?;
    let backup = stage.while_closed(back_up).await?;
    stage.send(&draft, Event::Published).await?;
    stage.while_closed(|ledger| restore(&backup, ledger)).await?;
    ensure!(stage.reload(&draft).await?.state == State::Prepared, "the restored ledger remembers the send");

    stage.send(&draft, Event::NeedsAction).await?;
    let found = stage.desk.same_link(&stage.editor, draft.id).await?.items;
    stage.desk.adopt(&stage.editor, draft.id, found.first().context("no post was offered for adoption")?.id).await?;
    Ok(())
}

fn back_up(ledger: &Path) -> Result<PathBuf> {
    let backup = ledger.with_file_name("backup");
    fs::create_dir(&backup)?;
    for file in fs::read_dir(ledger)? {
        let file = file?;
        fs::copy(file.path(), backup.join(file.file_name()))?;
    }
    Ok(backup)
}

fn restore(backup: &Path, ledger: &Path) -> Result<()> {
    fs::remove_dir_all(ledger)?;
    Ok(fs::rename(backup, ledger)?)
}
