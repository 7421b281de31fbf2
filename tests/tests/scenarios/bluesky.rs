//! What is particular to Bluesky: the card, the stored record key, and sessions.

use semel_rehearsal::{Fault, Stage};
use semel_tests::{Node, World, on_both_engines};

on_both_engines!(
    a_post_carries_its_link_facet_and_its_card,
    a_lost_response_is_found_by_its_key_with_no_replay,
    a_write_that_vanished_is_replayed_under_the_same_key,
    a_replay_and_a_late_first_write_make_one_post,
    a_write_is_not_replayed_once_its_minute_has_passed,
    a_refused_replay_leaves_the_send_uncertain,
    two_workers_and_a_slow_upload_make_one_upload,
    an_expired_session_is_refreshed_once_and_never_logged_into_again,
);

async fn a_post_carries_its_link_facet_and_its_card(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    let link = draft["link"].as_str().unwrap();
    world.send(&world.edit(&draft, &format!("🔴 Été {link}")).await.ok(), "published").await;

    let record = &world.bluesky().posts("desk")[0].record;
    assert_eq!(record["facets"][0]["index"]["byteStart"], 11);
    let card = &record["embed"]["external"];
    assert_eq!((&card["uri"], &card["title"]), (&link.into(), &draft["article_title"]));
    assert_eq!(card["description"], "What story 1 is about, in one sentence.");
    assert_eq!(card["thumb"]["mimeType"], "image/jpeg");
    world.assert_posted(world.bluesky(), &[&draft]).await;
}

async fn a_lost_response_is_found_by_its_key_with_no_replay(world: World) {
    let [earlier, draft] = world.drafts(world.bluesky()).await;
    world.send(&earlier, "published").await;
    world.advance(600);
    world.bluesky().set_fault(Some(Fault::ReadLag));
    world.bluesky().fail_next(Fault::CreatedThenCut);
    world.validate(&draft).await.ok();
    world.hurry(&draft, "published").await;
    assert_eq!(world.events(&draft).await, ["prepared", "validated", "attempted", "uncertain", "confirmed"]);
    world.assert_posted(world.bluesky(), &[&earlier, &draft]).await;
}

async fn a_write_that_vanished_is_replayed_under_the_same_key(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::CutUncreated);
    world.send(&draft, "published").await;
    let attempts = world.list_of(&draft, "attempts").await;
    assert_eq!((attempts.len(), &attempts[0]["payload"]), (2, &attempts[1]["payload"]));
    assert_eq!(world.events(&draft).await[3..7], ["uncertain", "looked", "replayed", "published"]);
    assert_eq!(world.bluesky().calls().uploads, 1);
    world.assert_posted(world.bluesky(), &[&draft]).await;
}

async fn a_replay_and_a_late_first_write_make_one_post(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::LateCreation);
    world.send(&draft, "published").await;
    world.bluesky().land_late_posts();
    world.check(&draft).await;
    assert_eq!(world.list_of(&draft, "attempts").await[0]["outcome"], "confirmed");
    assert!(world.list("/duplicates").await.is_empty());
    world.assert_posted(world.bluesky(), &[&draft]).await;
}

async fn a_write_is_not_replayed_once_its_minute_has_passed(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::CreatedThenCut);
    let gate = world.bluesky().hold(Stage::AfterCreate);
    world.validate(&draft).await.ok();
    gate.reached().await;
    world.bluesky().delete(&world.bluesky().posts("desk")[0].id);
    world.advance(60);
    drop(gate);

    world.until(&draft, "uncertain").await;
    for seconds in [2, 10] {
        assert_eq!(world.look_after(&draft, seconds).await["look"]["result"], "not_found");
    }
    assert_eq!(world.bluesky().calls().creates, 1);
    world.assert_posted(world.bluesky(), &[]).await;
}

async fn a_refused_replay_leaves_the_send_uncertain(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::LateCreation);
    world.bluesky().set_fault(Some(Fault::Refused));
    world.validate(&draft).await.ok();
    world
        .until_that(&draft, "a refused replay", |intent| intent["attempts"] == 2 && intent["state"] == "uncertain")
        .await;
    world.bluesky().land_late_posts();
    assert_eq!(world.check(&draft).await["state"], "published");
    world.assert_posted(world.bluesky(), &[&draft]).await;
}

async fn two_workers_and_a_slow_upload_make_one_upload(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    let gate = world.bluesky().hold(Stage::Upload);
    world.validate(&draft).await.ok();
    gate.reached().await;
    let other = Node::open(&world.ledger, &world.clock, false).await;
    other.desk.start_workers();
    other.api.validate(&draft).await.ok();
    world.advance(5);
    world.bluesky().fail_next(Fault::RateLimited);
    drop(gate);
    world.until(&draft, "published").await;
    assert_eq!(world.bluesky().calls().uploads, 1);
    world.assert_posted(world.bluesky(), &[&draft]).await;
}

async fn an_expired_session_is_refreshed_once_and_never_logged_into_again(world: World) {
    let [first, second] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::ExpiredToken);
    world.send(&first, "published").await;
    assert_eq!(world.bluesky().calls().refreshes, 1);
    assert!(world.account_of(&first).await["held_until"].is_null());

    // Three hours on, a restarted desk and this one meet the expired token at the same moment.
    world.advance(3 * 3600);
    let other = Node::open(&world.ledger, &world.clock, false).await;
    world.bluesky().delete(&world.bluesky().posts("desk")[0].id);
    tokio::join!(world.check(&first), other.api.check(&first), other.api.check(&first));
    other.api.send(&second, "published").await;
    let calls = world.bluesky().calls();
    assert_eq!((calls.logins, calls.refreshes), (1, 2));
    world.assert_posted(world.bluesky(), &[&second]).await;
}
