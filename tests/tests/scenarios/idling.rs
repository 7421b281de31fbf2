//! What a lane does between its sends: it stands by, keeps its lease, runs errands, and ends.

use std::time::Duration;

use semel_rehearsal::Stage;
use semel_tests::{Engine, World, eventually, on_both_engines};
use serde_json::Value;

use crate::duplicates::scan;

on_both_engines!(
    an_idle_lane_shares_a_validations_commit_until_it_ends,
    a_validation_that_was_kept_waiting_is_sent_at_its_first_attempt,
    a_slow_send_keeps_its_lease,
    a_stopping_worker_takes_no_new_send,
    an_editors_read_goes_before_the_queue,
    a_fresh_read_is_not_made_again,
    a_post_that_nobody_announced_brings_the_next_scan_forward,
);

async fn open(world: &World, draft: &Value) {
    world.post(&format!("/articles/{}/open", draft["article_id"].as_str().unwrap()), Value::Null).await.ok();
}

async fn put_off_scans(world: &World) {
    world.ledger.direct().await.run("UPDATE lanes SET scan_at = scan_at + 3600000").await.unwrap();
}

/// Seconds from now until this time of the lane's.
async fn lane_due_in(world: &World, column: &str) -> i64 {
    (world.ledger.number(&format!("SELECT {column} FROM lanes")).await - world.clock.now().0).div_euclid(1000)
}

async fn an_idle_lane_shares_a_validations_commit_until_it_ends(world: World) {
    let [first, second, third] = world.drafts(world.mastodon()).await;
    world.send(&first, "published").await;
    // Longer than an attempt may wait to leave, and shorter than a lane stands by.
    tokio::time::sleep(Duration::from_millis(5500)).await;
    let queued = world.validate(&second).await.ok();
    assert_eq!(world.until(&second, "published").await["attempts"], 1);
    assert_eq!(world.list_of(&second, "attempts").await[0]["started_at"], queued["updated_at"]);

    eventually("a free lane", async || match world.ledger.number("SELECT lease_until FROM lanes").await {
        0 => Ok(()),
        until => Err(until.to_string()),
    })
    .await;
    world.send(&third, "published").await;
    world.assert_posted(world.mastodon(), &[&first, &second, &third]).await;
}

async fn a_validation_that_was_kept_waiting_is_sent_at_its_first_attempt(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    world.send(&first, "published").await;
    let mut blocker = world.ledger.block_writes().await;
    let wait = async {
        tokio::time::sleep(Duration::from_millis(5500)).await;
        blocker.run("ROLLBACK").await.unwrap();
    };
    assert_eq!(tokio::join!(world.send(&second, "published"), wait).0["attempts"], 1);
    world.assert_posted(world.mastodon(), &[&first, &second]).await;
}

async fn a_slow_send_keeps_its_lease(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.validate(&draft).await.ok();
    gate.reached().await;
    assert!(lane_due_in(&world, "lease_until").await > 0);
    world.advance(16);
    let renewed = async || (lane_due_in(&world, "lease_until").await > 0).then_some(()).ok_or("expired".into());
    eventually("a renewed lease", renewed).await;
    drop(gate);
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_stopping_worker_takes_no_new_send(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.send(&first, "sending").await;
    world.validate(&second).await.ok();
    gate.reached().await;
    tokio::join!(biased; world.node.desk.stop(), async { drop(gate) });
    let states = world.ledger.direct().await.texts("SELECT state FROM intents ORDER BY id").await;
    assert_eq!((states, world.mastodon().posts("desk").len()), (vec!["published".into(), "queued".into()], 1));
}

async fn an_editors_read_goes_before_the_queue(world: World) {
    let [first, second, draft] = world.drafts(world.mastodon()).await;
    put_off_scans(&world).await;
    let sending = world.mastodon().hold(Stage::AfterCreate);
    world.validate(&first).await.ok();
    sending.reached().await;
    world.validate(&second).await.ok();
    world.advance(31);
    open(&world, &draft).await;
    let reading = world.mastodon().hold(Stage::Listing);
    drop(sending);
    reading.reached().await;
    assert_eq!(world.mastodon().calls().creates, 1);
    drop(reading);
    world.until(&second, "published").await;
    world.assert_posted(world.mastodon(), &[&first, &second]).await;
}

async fn a_fresh_read_is_not_made_again(world: World) {
    let drafts: [_; 3] = world.drafts(world.mastodon()).await;
    put_off_scans(&world).await;
    world.send(&drafts[0], "published").await;
    let lists = world.mastodon().calls().lists;
    open(&world, &drafts[1]).await;
    world.send(&drafts[1], "published").await;
    world.advance(35);
    world.send(&drafts[2], "published").await;
    assert_eq!(world.mastodon().calls().lists, lists);
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn a_post_that_nobody_announced_brings_the_next_scan_forward(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    world.mastodon().post_outside("desk", "Good morning");
    put_off_scans(&world).await;
    scan(&world, &draft).await;
    world.check(&draft).await;
    assert!(lane_due_in(&world, "scan_at").await > 60);
    world.mastodon().post_outside("desk", "Good evening");
    world.check(&draft).await;
    assert!((0..=30).contains(&lane_due_in(&world, "scan_at").await));
}

/// SQLite has one writer, so nothing can come between a claim's read and its write there.
#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn an_intent_cancelled_under_a_claim_is_not_sent_on_postgres() {
    let world = World::new(Engine::Postgres).await;
    let [cancelled, next] = world.idle_drafts(world.mastodon()).await;
    world.validate(&cancelled).await.ok();
    let mut rival = world.ledger.direct().await;
    rival
        .run("BEGIN; UPDATE intents SET state = 'cancelled', version = version + 1 WHERE state = 'queued'")
        .await
        .unwrap();
    world.node.desk.start_workers();
    let waiting =
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
    eventually("a waiting claim", async || (world.ledger.number(waiting).await > 0).then_some(()).ok_or("none".into()))
        .await;
    rival.run("COMMIT").await.unwrap();
    world.send(&next, "published").await;
    world.assert_posted(world.mastodon(), &[&next]).await;
}
