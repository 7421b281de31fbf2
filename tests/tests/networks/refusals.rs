//! Answers of Meta's that do not tell the whole truth: refusals of posts that went live, and a success with a flaw.

use reqwest::StatusCode;
use semel_rehearsal::{Fault, Quirk};
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

use crate::case::{Case, text};

on_both_engines!(
    a_live_post_that_was_refused_for_good_is_found_by_a_look,
    a_check_finds_a_refused_post_after_the_watch_has_ended,
    a_refused_post_with_another_card_goes_to_a_person_and_is_not_sent_again,
    a_retry_after_the_watch_is_stopped_by_the_text_alone,
    a_container_that_is_never_found_is_replaced,
    a_dropped_caption_is_on_the_trail,
    only_the_last_refusal_is_watched_and_for_more_than_one_look,
);

/// The post goes live, Facebook answers this code, and its listing lags.
async fn falsely_refused(world: &World, code: i64) -> Case<'_> {
    let case = Case::on(world, "facebook").await;
    case.network.answer_after_next_create(StatusCode::BAD_REQUEST, json!({ "error": { "code": code } }));
    case.network.set_fault(Some(Fault::ReadLag));
    case.validate().await;
    assert_eq!(case.first_outcome().await, "not_created");
    case
}

async fn outlast_the_watch(case: &Case<'_>) -> Value {
    case.world.advance(301);
    let refused = case.world.check(&case.draft).await;
    assert_eq!(refused["state"], "needs_action");
    assert_eq!(case.world.list_of(&refused, "attempts").await[0]["next_look_at"], Value::Null);
    case.network.set_fault(None);
    refused
}

async fn a_live_post_that_was_refused_for_good_is_found_by_a_look(world: World) {
    let case = falsely_refused(&world, 10).await;
    case.network.set_fault(None);
    world.advance(10);
    world.until(&case.draft, "published").await;
    case.assert_posted_once().await;
    assert_eq!(world.list_of(&case.draft, "attempts").await[0]["outcome"], "confirmed");
}

async fn a_check_finds_a_refused_post_after_the_watch_has_ended(world: World) {
    let case = falsely_refused(&world, 10).await;
    outlast_the_watch(&case).await;
    world.check(&case.draft).await;
    case.assert_posted_once().await;
}

async fn a_refused_post_with_another_card_goes_to_a_person_and_is_not_sent_again(world: World) {
    world.rehearsal.network("facebook").set(Quirk::LinkReplaced);
    for code in [4, 10] {
        let case = falsely_refused(&world, code).await;
        case.network.set_fault(None);
        world.advance(10);
        assert_eq!(case.until("uncertain").await["look"]["result"], "close");
        world.advance(600);
        assert_eq!(world.check(&case.draft).await["state"], "uncertain");
        let comparison = world.get(&format!("/intents/{}/comparison", text(&case.draft["id"]))).await;
        let adopted = case.act("adopt", json!({ "post_id": comparison["posts"][0]["post"]["id"] })).await.ok();
        assert_eq!((&adopted["post"]["remote_id"], case.creates()), (&json!(case.posts()[0].id), 1));
    }
}

async fn a_retry_after_the_watch_is_stopped_by_the_text_alone(world: World) {
    world.rehearsal.network("facebook").set(Quirk::LinkReplaced);
    let case = falsely_refused(&world, 10).await;
    let refused = outlast_the_watch(&case).await;
    world.advance(61);
    world.decide(&refused, "retry").await.ok();
    assert_eq!(case.until("needs_action").await["problem"]["cause"], "link_on_account");
    assert_eq!(world.list_of(&refused, "posts").await[0]["remote_id"], case.posts()[0].id);
    assert_eq!(case.creates(), 1);
}

async fn a_container_that_is_never_found_is_replaced(world: World) {
    for (network, subcode) in [("threads", 4279009), ("instagram", 2207008)] {
        let case = Case::on(&world, network).await;
        for _ in 0..3 {
            let refusal = json!({ "error": { "code": 24, "error_subcode": subcode } });
            case.network.answer_next_create(StatusCode::BAD_REQUEST, refusal);
        }
        case.send("published").await;
        case.assert_posted_once().await;
        assert_eq!((case.creates(), case.media()), (4, 2));
    }
}

async fn a_dropped_caption_is_on_the_trail(world: World) {
    let case = Case::on(&world, "instagram").await;
    case.network.set(Quirk::CaptionDropped);
    let trail = world.list_of(&case.send("published").await, "trail").await;
    let entry = trail.iter().find(|entry| entry["event"] == "published").unwrap();
    assert!(entry.to_string().contains("CAPTION_NOT_ATTACHED"), "{entry}");
    assert_eq!(case.posts().len(), 1);
}

async fn only_the_last_refusal_is_watched_and_for_more_than_one_look(world: World) {
    let case = Case::on(&world, "facebook").await;
    let watched = async || {
        world.check(&case.draft).await;
        let attempts = world.list_of(&case.draft, "attempts").await;
        attempts.iter().map(|attempt| attempt["next_look_at"].is_string()).collect::<Vec<_>>()
    };
    case.network.set_fault(Some(Fault::Refused));
    case.send("needs_action").await;
    assert_eq!(watched().await, [true]);
    world.decide(&world.reload(&case.draft).await, "retry").await.ok();
    case.until("needs_action").await;
    world.advance(10);
    world.act("accounts", &world.account_of(&case.draft).await, "check", Value::Null).await.ok();
    assert_eq!((watched().await, case.posts()), (vec![false, true], Vec::new()));
}
