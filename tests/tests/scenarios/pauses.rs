//! A pause stops what it covers and nothing else.

use reqwest::Method;
use semel_rehearsal::{Format, Story};
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

on_both_engines!(a_pause_stops_an_account_a_network_or_everything, a_late_resume_does_not_end_a_newer_pause);

async fn resume(world: &World, pause: &Value) {
    world.call(Method::DELETE, &format!("/pauses/{}", pause["id"].as_str().unwrap()), Value::Null).await.ok();
}

async fn a_pause_stops_an_account_a_network_or_everything(world: World) {
    let places = [(world.mastodon(), "desk"), (world.mastodon(), "sport"), (world.bluesky(), "desk")];
    let mut accounts = Vec::new();
    for (network, name) in places {
        accounts.push(world.connect(network, name).await);
    }
    world.rehearsal.site().set_stories((1..=3).map(Story::new).collect());
    world.add_feed(Format::Rss, &accounts.iter().collect::<Vec<_>>(), 3).await;
    world.node.desk.start_workers();

    let scopes = [json!({ "account_id": accounts[0]["id"] }), json!({ "network": "mastodon" }), json!({})];
    for (round, (mut scope, drafts)) in scopes.into_iter().zip(world.intents().await.chunks(3)).enumerate() {
        scope["reason"] = "Minute of silence".into();
        let pause = world.post("/pauses", scope).await.ok();
        let (stopped, free) = drafts.split_at(round + 1);
        for draft in stopped {
            world.validate(draft).await.ok();
        }
        for draft in free {
            world.send(draft, "published").await;
        }
        for draft in stopped {
            assert_eq!(world.check(draft).await["state"], "queued");
        }
        resume(&world, &pause).await;
        for draft in stopped {
            world.until(draft, "published").await;
        }
    }
    assert_eq!(places.map(|(network, name)| network.posts(name).len()), [3, 3, 3]);
}

async fn a_late_resume_does_not_end_a_newer_pause(world: World) {
    let pause = || world.post("/pauses", json!({ "reason": "Investigating" }));
    let (first, repeat) = tokio::join!(pause(), pause());
    let first = first.ok();
    assert_eq!(repeat.ok(), first);
    resume(&world, &first).await;
    let second = pause().await.ok();
    resume(&world, &first).await;
    assert_eq!(world.list("/pauses").await, [second]);
    assert_eq!(world.post("/pauses", json!({ "reason": " " })).await.refusal(), (400, "invalid_request"));
    let reasons: Vec<_> =
        world.list("/trail?event=paused").await.iter().map(|entry| entry["detail"]["reason"].clone()).collect();
    assert_eq!(reasons, ["Investigating"; 2]);
}
