//! What the steps before a create call leave behind: waits, setbacks, and leads to a post.

use semel_rehearsal::{Fault, Stage, StepFault};
use semel_tests::{World, on_both_engines};
use serde_json::json;

use crate::case::{Case, time};
use crate::subject::{Form, Subject};

on_both_engines!(
    a_container_in_processing_holds_its_lane,
    a_step_that_fails_after_a_withdrawal_changes_nothing,
    an_upload_lost_after_a_plain_refusal_is_made_again,
    an_image_missing_from_the_data_folder_calls_for_a_person,
    a_photo_leads_to_its_post_beside_older_ones,
    a_container_published_unknown_to_the_ledger_is_live_and_frees_its_lane,
);

async fn illustrated<'a>(world: &'a World, network: &str) -> Case<'a> {
    Case::new(world, Subject::named(network), Form::Image).await
}

async fn a_container_in_processing_holds_its_lane(world: World) {
    let case = illustrated(&world, "instagram").await;
    case.network.slow_media(1);
    let began = world.clock.now();
    case.send("published").await;
    assert!(time(&world.account_of(&case.draft).await["held_until"]) > Some(began));
    case.assert_posted_once().await;
}

async fn a_step_that_fails_after_a_withdrawal_changes_nothing(world: World) {
    let threads = world.rehearsal.network("threads");
    let [withdrawn, next] = world.drafts(threads).await;
    threads.fail_step(0, StepFault::ServerError);
    let gate = threads.hold_step(0);
    let queued = world.validate(&withdrawn).await.ok();
    gate.reached().await;
    let draft = world.decide(&queued, "withdraw").await.ok();
    drop(gate);
    world.validate(&next).await.ok();
    world.hurry(&next, "published").await;
    assert_eq!((world.reload(&withdrawn).await, threads.posts("desk").len()), (draft, 1));
}

async fn an_upload_lost_after_a_plain_refusal_is_made_again(world: World) {
    let case = illustrated(&world, "mastodon").await;
    case.network.fail_next(Fault::RateLimited);
    let first = case.network.hold(Stage::BeforeCreate);
    case.validate().await;
    case.parked_at(&first).await;
    let second = case.network.hold(Stage::BeforeCreate);
    drop(first);
    case.parked_at(&second).await;
    case.network.drop_uploads();
    drop(second);
    assert_eq!(case.until("published").await["attempts"], 3);
    case.assert_posted_once().await;
}

async fn an_image_missing_from_the_data_folder_calls_for_a_person(world: World) {
    let case = illustrated(&world, "mastodon").await;
    std::fs::remove_dir_all(world.ledger.folder().join("media")).unwrap();
    assert_eq!((&case.send("needs_action").await["problem"]["cause"], case.creates()), (&json!("media"), 0));
}

async fn a_photo_leads_to_its_post_beside_older_ones(world: World) {
    let case = illustrated(&world, "facebook").await;
    case.network.post_outside(&case.name, "Good morning");
    world.advance(120);
    case.network.set_fault(Some(Fault::ReadLag));
    case.network.fail_next(Fault::CreatedThenCut);
    case.validate().await;
    case.first_outcome().await;
    assert_eq!(world.check(&case.draft).await["post"]["remote_id"], case.posts()[1].id);
}

async fn a_container_published_unknown_to_the_ledger_is_live_and_frees_its_lane(world: World) {
    let threads = world.rehearsal.network("threads");
    let [forgotten, next] = world.drafts(threads).await;
    threads.set_fault(Some(Fault::ReadLag));
    threads.fail_next(Fault::CreatedThenCut);
    let gate = threads.hold(Stage::AfterCreate);
    world.validate(&forgotten).await.ok();
    gate.reached().await;
    // As after restoring a backup that was made between the container and its publication.
    let rewind = "DELETE FROM attempts; UPDATE stages SET expires_at = 0;
                  UPDATE intents SET state = 'queued', attempts = 0 WHERE state = 'sending'";
    world.ledger.direct().await.run(rewind).await.unwrap();
    drop(gate);
    world.validate(&next).await.ok();
    world.hurry(&next, "published").await;
    assert_eq!(world.reload(&forgotten).await["state"], "published");
    threads.set_fault(None);
    world.check(&forgotten).await;
    world.assert_posted(threads, &[&forgotten, &next]).await;
}
