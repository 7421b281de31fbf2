//! A real `semel serve` is killed, frozen or stopped at each point of a send, and another worker takes over.

use semel_rehearsal::{Fault, Gate, Stage};
use semel_tests::{Process, World, eventually, on_both_engines};
use serde_json::{Value, json};

on_both_engines!(
    killed_before_the_attempts_commit_the_post_goes_out_once,
    killed_after_the_attempts_commit_nothing_is_sent_again,
    killed_with_the_request_on_the_wire_the_post_is_found,
    killed_after_the_networks_reply_the_post_is_found,
    a_dead_workers_lane_is_left_alone_until_its_lease_expires,
    an_id_is_stored_the_moment_it_arrives_whatever_the_state,
    a_late_refusal_settles_its_own_attempt,
    a_stopped_server_finishes_its_send_and_frees_its_lane,
    a_late_refusal_does_not_queue_an_intent_whose_resend_is_in_flight,
    a_worker_that_lost_its_lane_does_not_replace_its_successors_container,
);

/// A draft, and a process whose send of it is parked at `stage`. This process's workers are not started.
async fn parked(world: &World, stage: Stage) -> (Value, Process, Gate) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let process = Process::start(&world.ledger).await;
    let gate = world.mastodon().hold(stage);
    process.api.validate(&draft).await.ok();
    gate.reached().await;
    (draft, process, gate)
}

fn take_over(world: &World) {
    world.advance(16);
    world.node.desk.start_workers();
}

async fn killed_before_the_attempts_commit_the_post_goes_out_once(world: World) {
    let (draft, process, gate) = parked(&world, Stage::Listing).await;
    process.kill().await;
    drop(gate);
    assert_eq!(world.reload(&draft).await["state"], "queued");
    take_over(&world);
    assert_eq!(world.until(&draft, "published").await["attempts"], 1);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn killed_after_the_attempts_commit_nothing_is_sent_again(world: World) {
    // The gate stays shut: to the network, the request never came.
    let (draft, process, _gate) = parked(&world, Stage::BeforeCreate).await;
    process.kill().await;
    take_over(&world);
    world.until(&draft, "uncertain").await;
    let intent = world.look_after(&draft, 600).await;
    assert_eq!((&intent["state"], &intent["look"]["result"]), (&"uncertain".into(), &"not_found".into()));
    assert_eq!(world.mastodon().calls().creates, 1);
    world.assert_posted(world.mastodon(), &[]).await;
}

async fn killed_with_the_request_on_the_wire_the_post_is_found(world: World) {
    let (draft, process, gate) = parked(&world, Stage::BeforeCreate).await;
    process.kill().await;
    take_over(&world);
    world.until(&draft, "uncertain").await;
    world.look_after(&draft, 2).await;
    drop(gate);
    world.hurry(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn killed_after_the_networks_reply_the_post_is_found(world: World) {
    let (draft, process, gate) = parked(&world, Stage::AfterCreate).await;
    // The reply reaches a process that cannot store it.
    let mut blocker = world.ledger.block_writes().await;
    drop(gate);
    process.api.reload(&draft).await;
    process.kill().await;
    blocker.run("ROLLBACK").await.unwrap();
    assert_eq!(world.reload(&draft).await["state"], "sending");

    take_over(&world);
    world.hurry(&draft, "published").await;
    assert_eq!(world.events(&draft).await, ["prepared", "validated", "attempted", "uncertain", "confirmed"]);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_dead_workers_lane_is_left_alone_until_its_lease_expires(world: World) {
    let (draft, process, _gate) = parked(&world, Stage::AfterCreate).await;
    let lease = world.ledger.number("SELECT lease_until FROM lanes").await;
    process.kill().await;
    world.node.desk.start_workers();
    world.hurry(&draft, "published").await;
    let declared =
        world.list_of(&draft, "trail").await.into_iter().find(|entry| entry["event"] == "uncertain").unwrap();
    assert!(*declared["at"].as_str().unwrap() >= *semel_domain::Timestamp(lease).to_string());
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn suspend(world: &World, process: &Process) {
    // Not in the middle of a write: on SQLite it would keep the only write lock.
    let mut lock = world.ledger.block_writes().await;
    process.signal("STOP").await;
    lock.run("ROLLBACK").await.unwrap();
}

/// Freezes the process, and has another worker declare its attempt uncertain.
async fn freeze(world: &World, process: &Process, draft: &Value) -> Value {
    suspend(world, process).await;
    take_over(world);
    world.until(draft, "uncertain").await
}

async fn an_id_is_stored_the_moment_it_arrives_whatever_the_state(world: World) {
    // With listings lagging, no look can find the post: only the receipt can bring its id.
    world.mastodon().set_fault(Some(Fault::ReadLag));
    let (draft, process, gate) = parked(&world, Stage::AfterCreate).await;
    freeze(&world, &process, &draft).await;
    eventually("an abandon", async || {
        let abandon = world.decide(&world.reload(&draft).await, "cancel").await;
        if abandon.status == 200 { Ok(()) } else { Err(abandon.body.to_string()) }
    })
    .await;

    drop(gate);
    process.signal("CONT").await;
    world.until(&draft, "published").await;
    assert_eq!(world.list_of(&draft, "attempts").await[0]["outcome"], "created");
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_late_refusal_settles_its_own_attempt(world: World) {
    world.mastodon().fail_next(Fault::Refused);
    let (draft, process, gate) = parked(&world, Stage::BeforeCreate).await;
    freeze(&world, &process, &draft).await;
    drop(gate);
    process.signal("CONT").await;
    assert_eq!(world.until(&draft, "needs_action").await["problem"]["cause"], "content");
    assert_eq!(world.list_of(&draft, "attempts").await[0]["outcome"], "not_created");
    world.assert_posted(world.mastodon(), &[]).await;
}

async fn a_stopped_server_finishes_its_send_and_frees_its_lane(world: World) {
    let (draft, process, gate) = parked(&world, Stage::BeforeCreate).await;
    process.signal("TERM").await;
    let health = format!("{}/healthz", process.api.origin);
    eventually("a closed port", async || world.client.get(&health).send().await.err().ok_or("an answer".into())).await;
    drop(gate);
    assert!(process.exits_cleanly().await);
    assert!(world.ledger.direct().await.texts("SELECT 'held' FROM lanes WHERE lease_until > 0").await.is_empty());
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_late_refusal_does_not_queue_an_intent_whose_resend_is_in_flight(world: World) {
    world.mastodon().fail_next(Fault::RateLimited);
    let (draft, process, first) = parked(&world, Stage::BeforeCreate).await;
    freeze(&world, &process, &draft).await;
    let (doubted, resend) = (world.look_after(&draft, 310).await, world.mastodon().hold(Stage::BeforeCreate));
    world.act("intents", &draft, "resend", json!({ "version": doubted["version"] })).await.ok();
    resend.reached().await;
    drop(first);
    process.signal("CONT").await;
    process.signal("TERM").await;
    assert!(process.exits_cleanly().await);
    assert_eq!(world.list_of(&draft, "attempts").await[0]["outcome"], "not_created");
    assert_eq!(world.reload(&draft).await["state"], "sending");
    drop(resend);
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_worker_that_lost_its_lane_does_not_replace_its_successors_container(world: World) {
    let threads = world.rehearsal.network("threads");
    let [draft] = world.idle_drafts(threads).await;
    let (process, late) = (Process::start(&world.ledger).await, threads.hold(Stage::Upload));
    process.api.validate(&draft).await.ok();
    late.reached().await;
    suspend(&world, &process).await;
    let publishing = threads.hold(Stage::BeforeCreate);
    take_over(&world);
    publishing.reached().await;
    let container = async || world.ledger.direct().await.texts("SELECT result FROM stages").await;
    let attempted_with = container().await;
    drop(late);
    process.signal("CONT").await;
    process.signal("TERM").await;
    assert!(process.exits_cleanly().await);
    assert_eq!(container().await, attempted_with);
    drop(publishing);
    world.until(&draft, "published").await;
    assert_eq!(threads.posts("desk").len(), 1);
}
