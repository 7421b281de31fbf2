//! Every drill holds, and the verdict can fail: these tests do real harm on the stage and expect to be told.

use anyhow::{Result, bail};
use semel_domain::Network::Mastodon;
use semel_domain::{Drill, Event};
use semel_rehearsal::Fault;
use semel_server::DrillReport;
use tokio::sync::oneshot;

use crate::scripts::{networks, play};
use crate::stage::{ACCOUNT, Stage};
use crate::waiting::until;
use crate::{in_scratch, run};

async fn failed(drill: Drill, script: impl AsyncFnOnce(&mut Stage) -> Result<()> + Send + 'static) -> DrillReport {
    let report = in_scratch(drill, script).await.unwrap();
    assert!(!report.held, "{report:#?}");
    report
}

#[tokio::test]
async fn every_drill_holds_and_points_at_its_key_entry() {
    for &drill in Drill::ALL {
        let report = run(drill).await.unwrap();
        assert!(report.held && report.failures.is_empty(), "{report:#?}");
        assert_eq!(report.posts.iter().map(|post| post.network).collect::<Vec<_>>(), networks(drill));
        assert!(report.trail.iter().any(|entry| Some(entry.id) == report.key_entry_id), "{report:#?}");
    }
}

#[tokio::test]
async fn a_drill_fails_when_the_network_holds_two_posts() {
    let report = failed(Drill::LostResponse, async |stage| {
        play(Drill::LostResponse, stage).await?;
        stage.mastodon().post_outside(ACCOUNT, &stage.newest(Mastodon).await?.wording.text);
        Ok(())
    });
    let report = report.await;
    assert_eq!(report.failures, ["mastodon: the account holds 2 posts"]);
    assert_eq!(report.posts[0].text, report.posts[1].text);
}

#[tokio::test]
async fn a_drill_fails_when_the_stored_id_is_not_the_networks() {
    let report = failed(Drill::DoubleClick, async |stage| {
        play(Drill::DoubleClick, stage).await?;
        let post = stage.mastodon().posts(ACCOUNT).remove(0);
        stage.mastodon().post_outside(ACCOUNT, &post.text);
        stage.mastodon().delete(&post.id);
        Ok(())
    });
    let DrillReport { failures, posts, trail, .. } = report.await;
    let stored = trail.iter().find_map(|entry| entry.detail.remote_id.as_ref()).unwrap();
    assert_eq!(failures, [format!("mastodon: the post is {}, and Semel stored {stored}", posts[0].remote_id)]);
}

#[tokio::test]
async fn a_drill_fails_without_its_key_entry() {
    let single_click =
        async |stage: &mut Stage| stage.send(&stage.newest(Mastodon).await?, Event::Published).await.map(drop);
    let report = failed(Drill::DoubleClick, single_click).await;
    assert_eq!(report.failures, ["the trail has no `repeated` entry"]);
    assert_eq!(report.key_entry_id, None);
}

#[tokio::test]
async fn a_drill_fails_when_one_post_took_two_create_calls() {
    let report = failed(Drill::DoubleClick, async |stage| {
        stage.mastodon().fail_next(Fault::RateLimited);
        play(Drill::DoubleClick, stage).await
    });
    assert_eq!(report.await.failures, ["mastodon: the network received 2 create calls"]);
}

#[tokio::test]
async fn a_script_that_is_cut_short_still_reports_what_it_left() {
    let report = failed(Drill::DoubleClick, async |stage| {
        stage.mastodon().post_outside(ACCOUNT, "From a phone");
        bail!("a step went wrong")
    });
    let failures = report.await.failures;
    assert_eq!(failures[..2], ["a step went wrong", "mastodon: the post exists, and its intent is prepared"]);
}

#[tokio::test]
async fn a_dropped_drill_stops_its_tasks_and_removes_its_ledger() {
    let (tell, told) = oneshot::channel();
    let drill = in_scratch(Drill::DoubleClick, async move |stage| {
        let gate = stage.mastodon().hold(semel_rehearsal::Stage::AfterCreate);
        stage.send(&stage.newest(Mastodon).await?, Event::Attempted).await?;
        gate.reached().await;
        drop(tell.send((stage.config.data_dir.clone(), tokio::spawn(std::future::pending::<()>()))));
        std::future::pending().await
    });
    let (ledger, task) = tokio::select! {
        report = drill => panic!("the drill ended: {report:?}"),
        told = told => told.unwrap(),
    };
    until("the scratch folder to go", async || Ok(!ledger.parent().unwrap().exists())).await.unwrap();
    assert!(task.is_finished());
}
