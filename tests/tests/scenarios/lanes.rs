//! A lane posts in order, looks before it posts, and waits on no other.

use semel_domain::Role;
use semel_rehearsal::{Fault, Stage};
use semel_tests::{Engine, Ledger, Node, World, eventually, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;

on_both_engines!(
    posts_leave_in_the_order_of_validation_urgent_first,
    a_failure_on_one_account_leaves_anothers_post_untouched,
    a_lane_reads_once_a_minute_and_after_every_unknown,
    opening_an_article_reads_its_accounts,
    an_outage_leaves_one_uncertain_send_and_the_rest_queued,
    a_supervisor_can_send_past_failed_reads,
    three_unknowns_in_a_row_slow_the_lane,
    a_link_that_a_colleague_posted_stops_the_send,
    a_second_desk_does_not_post_again,
    a_stale_validation_goes_back_to_an_editor,
    a_worker_that_was_held_up_after_its_commit_does_not_send,
    a_clock_set_back_costs_one_read_and_stops_nothing,
    sending_anyway_holds_through_a_retry,
);

async fn posts_leave_in_the_order_of_validation_urgent_first(world: World) {
    let [first, second, urgent] = world.idle_drafts(world.mastodon()).await;
    for draft in [&second, &first] {
        world.validate(draft).await.ok();
        world.advance(1);
    }
    world.act("intents", &urgent, "validate", json!({ "revision": 1, "urgent": true })).await.ok();
    world.node.desk.start_workers();
    world.until(&first, "published").await;
    world.assert_posted(world.mastodon(), &[&urgent, &second, &first]).await;
}

async fn a_failure_on_one_account_leaves_anothers_post_untouched(world: World) {
    let failing: [_; 3] = world.drafts(world.mastodon()).await;
    let healthy: [_; 3] = world.drafts(world.bluesky()).await;
    let before = world.send(&healthy[0], "published").await;
    let trail = world.list_of(&before, "trail").await;

    world.mastodon().fail_next(Fault::Refused);
    world.send(&failing[0], "needs_action").await;
    let _hanging = world.mastodon().hold(Stage::BeforeCreate);
    world.send(&failing[1], "sending").await;
    world.send(&healthy[1], "published").await;
    world.mastodon().set_fault(Some(Fault::Outage));
    world.validate(&failing[2]).await.ok();
    world.send(&healthy[2], "published").await;

    assert_eq!((world.reload(&before).await, world.list_of(&before, "trail").await), (before, trail));
    world.assert_posted(world.bluesky(), &healthy.each_ref()).await;
    world.assert_posted(world.mastodon(), &[]).await;
}

async fn a_lane_reads_once_a_minute_and_after_every_unknown(world: World) {
    let drafts: [_; 5] = world.drafts(world.mastodon()).await;
    let read_at = async || world.account_of(&drafts[0]).await["read_at"].as_str().unwrap().to_owned();
    world.send(&drafts[0], "published").await;
    let first = read_at().await;
    world.send(&drafts[1], "published").await;
    assert_eq!(read_at().await, first);

    world.advance(60);
    world.send(&drafts[2], "published").await;
    assert!(read_at().await > first);

    uncertain(&world, &drafts[3], Fault::CreatedThenCut).await;
    world.send(&drafts[4], "published").await;
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn opening_an_article_reads_its_accounts(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let outside = world.mastodon().post_outside("desk", draft["link"].as_str().unwrap());
    let article = format!("/articles/{}", draft["article_id"].as_str().unwrap());
    world.post(&format!("{article}/open"), Value::Null).await.ok();
    let post = eventually("the post", async || {
        world.get(&article).await["same_link"].get(0).map(|found| found["post"].clone()).ok_or("none".into())
    })
    .await;
    assert_eq!(post["remote_id"], outside.id);

    let lists = world.mastodon().calls().lists;
    world.act("intents", &draft, "validate", json!({ "revision": 1, "acknowledged_post_id": post["id"] })).await.ok();
    world.until(&draft, "published").await;
    assert_eq!((world.mastodon().calls().lists, world.mastodon().posts("desk").len()), (lists, 2));
}

async fn until_unreadable(world: &World, intent: &Value) -> Value {
    eventually("an alert", async || {
        world.advance(3);
        let account = world.account_of(intent).await;
        if account["problem"]["cause"] == "unreadable" { Ok(account) } else { Err(account.to_string()) }
    })
    .await
}

async fn an_outage_leaves_one_uncertain_send_and_the_rest_queued(world: World) {
    let [before, during, second, third] = world.drafts(world.mastodon()).await;
    world.send(&before, "published").await;
    world.mastodon().set_fault(Some(Fault::Outage));
    world.send(&during, "uncertain").await;
    for draft in [&second, &third] {
        world.validate(draft).await.ok();
    }
    until_unreadable(&world, &during).await;
    assert_eq!(world.mastodon().calls().creates, 2);

    world.mastodon().set_fault(None);
    world.hurry(&third, "published").await;
    assert_eq!(world.account_of(&during).await["problem"], Value::Null);
    assert_eq!(world.reload(&during).await["state"], "uncertain");
    world.assert_posted(world.mastodon(), &[&before, &second, &third]).await;
}

async fn a_supervisor_can_send_past_failed_reads(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    for draft in [&first, &second] {
        world.validate(draft).await.ok();
    }
    let account = until_unreadable(&world, &first).await;
    assert_eq!(world.mastodon().calls().creates, 0);

    let reason = json!({ "reason": "Only listings are down" });
    assert_eq!(
        world.person(Role::Editor).await.act("accounts", &account, "waive-read", reason.clone()).await.status,
        403
    );
    world.person(Role::Supervisor).await.act("accounts", &account, "waive-read", reason).await.ok();
    world.until(&first, "uncertain").await;
    // The unknown outcome ended the waiver.
    eventually("a look", async || {
        world.advance(1);
        world.reload(&first).await["look"]["at"].as_str().map(drop).ok_or("none".into())
    })
    .await;
    assert_eq!(world.account_of(&first).await["problem"]["cause"], "unreadable");
    assert_eq!((&world.reload(&second).await["state"], world.mastodon().calls().creates), (&"queued".into(), 1));
}

async fn three_unknowns_in_a_row_slow_the_lane(world: World) {
    let drafts: [_; 4] = world.drafts(world.mastodon()).await;
    for draft in &drafts[..3] {
        assert_eq!(world.account_of(draft).await["held_until"], Value::Null);
        uncertain(&world, draft, Fault::CreatedThenCut).await;
    }
    let held_until = world.account_of(&drafts[0]).await["held_until"].clone();
    world.mastodon().fail_next(Fault::CreatedThenCut);
    world.validate(&drafts[3]).await.ok();
    world.hurry(&drafts[3], "published").await;
    // Each post was found, so the wait does not grow.
    let wait =
        world.ledger.number("SELECT held_until - (SELECT MAX(at) FROM trail WHERE event = 'uncertain') FROM lanes");
    assert!((5000..10_000).contains(&wait.await));
    assert!(
        world.list_of(&drafts[3], "attempts").await[0]["started_at"].as_str().unwrap() >= held_until.as_str().unwrap()
    );
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn a_link_that_a_colleague_posted_stops_the_send(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [draft, next] = world.drafts(network).await;
        network.post_outside("desk", &format!("Read this {}?utm_source=phone", draft["link"].as_str().unwrap()));
        assert_eq!(world.send(&draft, "needs_action").await["problem"]["cause"], "link_on_account");
        world.send(&next, "published").await;
        assert_eq!(network.calls().creates, 1);
    }
}

async fn a_second_desk_does_not_post_again(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.send(&draft, "published").await;

    let ledger = Ledger::new(Engine::Sqlite).await;
    let other = Node::open(&ledger, &world.clock, false).await;
    other.desk.start_workers();
    let account = other.api.post("/accounts", world.mastodon().add_account("desk")).await.ok();
    let url = &world.list("/feeds").await[0]["url"];
    other.api.post("/feeds", json!({ "url": url, "account_ids": [account["id"]], "backfill": 1 })).await.ok();
    let twin = other.api.send(&other.api.intents().await[0], "needs_action").await;
    assert_ne!(twin["key"], draft["key"]);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_stale_validation_goes_back_to_an_editor(world: World) {
    let drafts: [_; 30] = world.idle_drafts(world.mastodon()).await;
    for draft in &drafts {
        world.validate(draft).await.ok();
    }
    world.advance(3 * 86_400);
    world.node.desk.start_workers();
    for draft in &drafts {
        assert_eq!(world.until(draft, "prepared").await["problem"]["cause"], "stale");
    }
    assert_eq!(world.validate(&drafts[0]).await.refusal(), (409, "stale_revision"));
    world.send(&world.reload(&drafts[0]).await, "published").await;
    world.assert_posted(world.mastodon(), &[&drafts[0]]).await;
}

async fn a_worker_that_was_held_up_after_its_commit_does_not_send(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.send(&first, "sending").await;
    world.validate(&second).await.ok();
    gate.reached().await;
    // The lane asks for its next attempt as the first one's reply arrives, and that commit is kept waiting.
    let mut blocker = world.ledger.block_writes().await;
    drop(gate);
    // Nothing outside the engine shows when it asks, so time jumps again and again, short of the first scan.
    for _ in 0..3 {
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        world.advance(6);
    }
    blocker.run("ROLLBACK").await.unwrap();

    world.hurry(&second, "published").await;
    let attempts = world.list_of(&second, "attempts").await;
    assert_eq!(attempts[0]["outcome"], "not_created");
    assert_eq!(world.mastodon().calls().creates, 2);
    world.assert_posted(world.mastodon(), &[&first, &second]).await;
}

async fn a_clock_set_back_costs_one_read_and_stops_nothing(world: World) {
    let [first, second] = world.drafts(world.mastodon()).await;
    uncertain(&world, &first, Fault::CutUncreated).await;
    world.clock.shift(-600);
    let lists = world.mastodon().calls().lists;
    world.send(&second, "published").await;
    assert_eq!(world.mastodon().calls().lists, lists + 1);
    world.assert_posted(world.mastodon(), &[&second]).await;
}

async fn sending_anyway_holds_through_a_retry(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().post_outside("desk", draft["link"].as_str().unwrap());
    let held = world.send(&draft, "needs_action").await;
    let post = &world.list_of(&draft, "posts").await[0];
    world.mastodon().fail_next(Fault::RateLimited);
    world.send_anyway(&held, post).await.ok();
    assert_eq!(world.until(&draft, "published").await["attempts"], 2);
    assert_eq!(world.mastodon().posts("desk").len(), 2);
}
