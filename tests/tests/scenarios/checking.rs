//! A lost answer leads to a look, never to a second send or to an invented success.

use reqwest::StatusCode;
use semel_rehearsal::{Fault, Stage};
use semel_tests::{World, on_both_engines};
use serde_json::Value;

on_both_engines!(
    a_lost_response_is_confirmed_by_a_look_and_causes_no_resend,
    a_send_that_vanished_stays_uncertain_for_good,
    a_post_that_lands_late_is_found,
    a_listing_that_lags_is_no_proof,
    a_failed_look_is_never_shown_as_not_found,
    several_copies_publish_the_earliest_and_make_a_pair,
    a_post_that_is_only_close_is_left_to_a_person,
    an_older_post_with_the_same_text_is_not_mistaken_for_ours,
    a_post_that_fits_two_intents_is_given_to_neither,
    a_post_listed_before_its_receipt_arrives_is_still_ours,
    looks_go_on_while_the_account_is_paused,
    a_post_is_deleted_only_when_a_healthy_account_says_so,
    a_clock_far_ahead_of_the_networks_never_reads_as_not_found,
    a_failed_look_does_not_use_up_the_schedule,
);

pub async fn uncertain(world: &World, draft: &Value, fault: Fault) -> Value {
    world.mastodon().fail_next(fault);
    world.validate(draft).await.ok();
    world
        .until_that(draft, "a lost answer", |intent| {
            !["queued", "sending"].contains(&intent["state"].as_str().unwrap())
        })
        .await
}

async fn a_lost_response_is_confirmed_by_a_look_and_causes_no_resend(world: World) {
    let drafts: [_; 3] = world.drafts(world.mastodon()).await;
    for (draft, fault) in drafts.iter().zip([Fault::CreatedThenCut, Fault::CreatedThen5xx, Fault::GarbledReply]) {
        uncertain(&world, draft, fault).await;
        assert_eq!(world.look_after(draft, 2).await["look"]["result"], "found");
        assert_eq!(world.events(draft).await, ["prepared", "validated", "attempted", "uncertain", "confirmed"]);
        assert_eq!(world.list_of(draft, "attempts").await[0]["outcome"], "confirmed");
    }
    assert_eq!(world.mastodon().calls().creates, 3);
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn a_send_that_vanished_stays_uncertain_for_good(world: World) {
    let drafts: [_; 2] = world.drafts(world.mastodon()).await;
    for (draft, fault) in drafts.iter().zip([Fault::CutUncreated, Fault::Outage]) {
        uncertain(&world, draft, fault).await;
        for seconds in [2, 30, 300, 86_400] {
            let intent = world.look_after(draft, seconds).await;
            assert_eq!((&intent["state"], &intent["look"]["result"]), (&"uncertain".into(), &"not_found".into()));
        }
        assert_eq!(world.validate(draft).await.ok()["state"], "uncertain");
        assert_eq!(world.list_of(draft, "attempts").await[0]["next_look_at"], Value::Null);
    }
    assert_eq!(world.mastodon().calls().creates, 2);
    world.assert_posted(world.mastodon(), &[]).await;
}

async fn a_post_that_lands_late_is_found(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    assert_eq!(world.look_after(&draft, 200).await["look"]["result"], "not_found");
    world.mastodon().land_late_posts();
    world.look_after(&draft, 100).await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_listing_that_lags_is_no_proof(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::ReadLag));
    uncertain(&world, &draft, Fault::CreatedThenCut).await;
    assert_eq!(world.look_after(&draft, 30).await["state"], "uncertain");
    world.mastodon().set_fault(None);
    assert_eq!(world.check(&draft).await["state"], "published");
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_failed_look_is_never_shown_as_not_found(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::CutUncreated).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    assert_eq!(world.check(&draft).await["look"]["result"], "could_not_check");

    // A listing that ends before it gets back to the attempt has not checked either.
    world.mastodon().set_fault(None);
    (0..520).for_each(|n| drop(world.mastodon().post_outside("desk", &format!("Live, minute {n}"))));
    assert_eq!(world.check(&draft).await["look"]["result"], "could_not_check");
}

async fn several_copies_publish_the_earliest_and_make_a_pair(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::ReadLag));
    uncertain(&world, &draft, Fault::CreatedThenCut).await;
    world.advance(1);
    let copy = world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    world.mastodon().set_fault(None);

    assert_eq!(world.check(&draft).await["post"]["remote_id"], world.mastodon().posts("desk")[0].id);
    let trail = world.list_of(&draft, "trail").await;
    assert_eq!(trail.iter().find(|entry| entry["event"] == "pair_found").unwrap()["detail"]["remote_id"], copy.id);
}

async fn a_post_that_is_only_close_is_left_to_a_person(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::CutUncreated).await;
    world.mastodon().post_outside("desk", &format!("From a phone {}", draft["link"].as_str().unwrap()));
    let intent = world.check(&draft).await;
    assert_eq!((&intent["state"], &intent["look"]["result"]), (&"uncertain".into(), &"close".into()));
}

async fn an_older_post_with_the_same_text_is_not_mistaken_for_ours(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    let held = world.send(&draft, "needs_action").await;
    let post = &world.list_of(&draft, "posts").await[0];
    world.mastodon().fail_next(Fault::CutUncreated);
    world.send_anyway(&held, post).await.ok();
    world.until(&draft, "uncertain").await;
    assert_eq!(world.check(&draft).await["look"]["result"], "not_found");
}

async fn a_post_that_fits_two_intents_is_given_to_neither(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::ReadLag));
    for (draft, fault) in [(&first, Fault::CutUncreated), (&second, Fault::CreatedThenCut)] {
        uncertain(&world, &world.edit(draft, "Today's front page").await.ok(), fault).await;
    }
    world.mastodon().set_fault(None);
    for draft in [&first, &second] {
        assert_eq!(world.check(draft).await["look"]["result"], "close");
    }
    assert_eq!(world.mastodon().posts("desk").len(), 1);
}

async fn a_post_listed_before_its_receipt_arrives_is_still_ours(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.validate(&draft).await.ok();
    gate.reached().await;
    assert_eq!(world.check(&draft).await["state"], "sending");
    drop(gate);
    world.until(&draft, "published").await;
    assert!(world.list_of(&draft, "posts").await.is_empty());
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn looks_go_on_while_the_account_is_paused(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.post("/pauses", serde_json::json!({ "reason": "Investigating" })).await.ok();
    world.mastodon().land_late_posts();
    world.hurry(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_post_is_deleted_only_when_a_healthy_account_says_so(world: World) {
    for (network, own_standing) in [(world.mastodon(), "verify_credentials"), (world.bluesky(), "getSession")] {
        let [draft] = world.drafts(network).await;
        let published = world.send(&draft, "published").await;
        assert_eq!(world.check(&draft).await["state"], "published");

        network.delete(published["post"]["remote_id"].as_str().unwrap());
        network.break_route(Some((own_standing, StatusCode::SERVICE_UNAVAILABLE)));
        assert_eq!(world.act("intents", &draft, "check", Value::Null).await.refusal(), (422, "server_unreachable"));
        network.break_route(None);
        assert_eq!(world.check(&draft).await["state"], "deleted");
        assert_eq!(world.validate(&draft).await.ok()["state"], "deleted");
        world.assert_posted(network, &[]).await;
    }
}

async fn a_clock_far_ahead_of_the_networks_never_reads_as_not_found(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.clock.shift(7 * 60);
    uncertain(&world, &draft, Fault::CreatedThenCut).await;
    assert_eq!(world.check(&draft).await["look"]["result"], "close");
    assert_eq!(world.list_of(&draft, "posts").await[0]["remote_id"], world.mastodon().posts("desk")[0].id);
}

async fn a_failed_look_does_not_use_up_the_schedule(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    world.mastodon().land_late_posts();
    assert_eq!(world.look_after(&draft, 90_000).await["look"]["result"], "could_not_check");
    world.mastodon().set_fault(None);
    world.look_after(&draft, 30_000).await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}
