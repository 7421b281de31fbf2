//! When an account is read, how far back, and for which of its sends.

use semel_rehearsal::{Fault, Quirk, Stage};
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;

on_both_engines!(
    a_first_read_goes_back_a_month_and_the_next_only_to_it,
    a_look_reaches_behind_a_busy_minute,
    a_doubt_or_a_refusal_by_meta_is_read_before_the_next_send,
    a_flawed_listing_holds_the_lane_twice,
    a_check_speaks_of_its_own_intent_only,
    a_post_seen_while_a_resend_is_in_flight_is_left_to_its_answer,
    a_post_edited_on_x_stays_the_intents,
);

/// More posts than a page of a listing holds.
fn bury(world: &World) {
    (0..90).for_each(|n| drop(world.mastodon().post_outside("desk", &format!("Live, minute {n}"))));
}

async fn a_first_read_goes_back_a_month_and_the_next_only_to_it(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let edited = world.edit(&draft, "An old story https://example.org/old").await.ok();
    world.rehearsal.site().set_stories(Vec::new());
    world.mastodon().post_outside("desk", "https://example.org/old");
    bury(&world);
    world.advance(29 * 86_400);
    world.check(&draft).await;
    let lists = world.mastodon().calls().lists;
    world.check(&draft).await;
    assert_eq!(world.mastodon().calls().lists, lists + 1);
    world.validate(&edited).await.ok();
    world.node.desk.start_workers();
    assert_eq!(world.until(&draft, "needs_action").await["problem"]["cause"], "link_on_account");
}

async fn a_look_reaches_behind_a_busy_minute(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.mastodon().land_late_posts();
    bury(&world);
    assert_eq!(world.check(&draft).await["state"], "published");
}

async fn a_doubt_or_a_refusal_by_meta_is_read_before_the_next_send(world: World) {
    let facebook = world.rehearsal.network("facebook");
    for (network, fault) in [(world.mastodon(), Fault::CutUncreated), (facebook, Fault::Refused)] {
        let [first, second] = world.drafts(network).await;
        let gate = network.hold(Stage::BeforeCreate);
        network.fail_next(fault);
        world.validate(&first).await.ok();
        gate.reached().await;
        world.validate(&second).await.ok();
        let lists = network.calls().lists;
        drop(gate);
        world.until(&second, "published").await;
        assert!(network.calls().lists > lists);
        assert_eq!(world.account_of(&second).await["held_until"], Value::Null);
        world.assert_posted(network, &[&second]).await;
    }
}

async fn a_flawed_listing_holds_the_lane_twice(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    bury(&world);
    world.mastodon().set(Quirk::CursorIgnored);
    for failed_reads in [1, 2, 0] {
        let began = world.clock.now().0;
        world.check(&draft).await;
        assert_eq!(world.ledger.number("SELECT failed_reads FROM lanes").await, failed_reads);
        assert_eq!(world.ledger.number("SELECT read_after FROM lanes").await > began, failed_reads > 0);
        assert_eq!(world.account_of(&draft).await["problem"], Value::Null);
    }
}

async fn a_check_speaks_of_its_own_intent_only(world: World) {
    let [asked, other] = world.drafts(world.mastodon()).await;
    for draft in [&asked, &other] {
        uncertain(&world, draft, Fault::CutUncreated).await;
    }
    world.mastodon().set_fault(Some(Fault::Outage));
    world.check(&asked).await;
    let looks = async |intent| {
        let trail = world.list_of(intent, "trail").await;
        trail.into_iter().filter(|entry| entry["event"] == "looked" && entry["actor"] != "semel").collect::<Vec<_>>()
    };
    assert!(looks(&asked).await[0]["words"].as_str().is_some_and(|words| !words.is_empty()));
    assert!(looks(&other).await.is_empty());
}

async fn a_post_seen_while_a_resend_is_in_flight_is_left_to_its_answer(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::CutUncreated).await;
    let doubted = world.look_after(&draft, 310).await;
    let (leaving, landed) = (world.mastodon().hold(Stage::BeforeCreate), world.mastodon().hold(Stage::AfterCreate));
    world.act("intents", &draft, "resend", json!({ "version": doubted["version"] })).await.ok();
    leaving.reached().await;
    assert_eq!(world.check(&draft).await["look"]["result"], "not_found");
    drop(leaving);
    landed.reached().await;
    let seen = world.check(&draft).await;
    assert_eq!([&seen["state"], &seen["look"]["result"]], ["sending", "close"]);
    drop(landed);
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_post_edited_on_x_stays_the_intents(world: World) {
    let x = world.rehearsal.network("x");
    let [draft] = world.drafts(x).await;
    let post = world.send(&draft, "published").await["post"].clone();
    x.edit(post["remote_id"].as_str().unwrap(), "Corrected");
    assert_eq!(world.check(&draft).await["post"], post);
    let texts = world.ledger.direct().await.texts("SELECT text FROM posts WHERE intent_id IS NOT NULL").await;
    assert_eq!(texts, ["Corrected"]);
}
