//! Finding suspected duplicates, whoever posted them, and saying how they came about.

use semel_rehearsal::{Fault, Simulator, Stage, Story};
use semel_tests::{World, eventually, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;

on_both_engines!(
    a_newsroom_that_posts_nothing_sees_the_duplicates_it_has,
    the_recommendation_follows_fresh_counts,
    keeping_both_is_remembered,
    a_new_campaign_raises_no_alert,
    a_post_deleted_and_shared_again_is_no_duplicate,
    a_copy_made_outside_is_found_with_nobody_asking,
    a_first_post_that_lands_after_a_resend_is_an_incident_with_its_cause,
    one_story_taken_for_two_articles_is_a_changed_identity,
);

pub async fn scan(world: &World, intent: &Value) -> Vec<Value> {
    world.act("accounts", &world.account_of(intent).await, "scan", Value::Null).await.ok();
    world.list("/duplicates").await
}

/// Has another tool post the intent's text this many times, a minute apart, and answers the open pairs.
pub async fn copies(world: &World, network: &Simulator, intent: &Value, count: usize) -> Vec<Value> {
    for _ in 0..count {
        world.advance(60);
        network.post_outside("desk", intent["text"].as_str().unwrap());
    }
    scan(world, intent).await
}

pub fn remote_ids(pair: &Value) -> [&str; 2] {
    [0, 1].map(|side| pair["posts"][side]["remote_id"].as_str().unwrap())
}

async fn a_newsroom_that_posts_nothing_sees_the_duplicates_it_has(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let texts = [
            "Ferry fares frozen until spring https://example.org/ferry",
            "Today's front page https://example.org/front/1",
            "L'été sera chaud : les prévisions https://example.org/ete?utm_source=a",
            "🔴 L’été sera chaud\u{a0}: les prévisions https://example.org/ete?utm_source=b",
            "What the fare freeze means for you https://example.org/ferry",
            "Today's front page https://example.org/front/2",
        ];
        let posts = texts.map(|text| {
            world.advance(90);
            network.post_outside("desk", text)
        });
        let account = world.connect(network, "desk").await;
        for _ in 0..2 {
            let scan = world.act("accounts", &account, "scan", Value::Null).await.ok();
            assert_eq!(scan, json!({ "posts": 6, "complete": true, "open_pairs": 1 }));
        }
        let listed = &world.list(&format!("/duplicates?account_id={}", account["id"].as_str().unwrap())).await[0];
        let pair = world.get(&format!("/duplicates/{}", listed["id"].as_str().unwrap())).await;
        assert_eq!(remote_ids(&pair), [&posts[2].id, &posts[3].id]);
        assert_eq!((&pair["cause"], &pair["posts"][0]["origin"]), (&json!("posted_outside"), &json!("outside")));
        assert!(pair["grounds"].as_array().unwrap().contains(&json!("same_link")));
        assert_eq!(pair["neighbours"].as_array().unwrap().len(), 4);
        assert_eq!((network.calls().creates, network.calls().deletes), (0, 0));
    }
    assert_eq!(world.get("/summary").await["duplicates"], 2);
}

async fn the_recommendation_follows_fresh_counts(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [draft] = world.idle_drafts(network).await;
        let pair = copies(&world, network, &draft, 2).await.remove(0);
        let [earlier, later] = remote_ids(&pair);
        assert_eq!((&pair["recommended_delete"], &pair["recommendation"]), (&json!(later), &json!("earlier")));

        network.set_counts(later, 1, 2, 3);
        let fresh = world.act("duplicates", &pair, "refresh", Value::Null).await.ok();
        assert_eq!(fresh["recommended_delete"], earlier);
        assert_eq!(fresh["posts"][1]["counts"], json!({ "replies": 1, "shares": 2, "likes": 3 }));
        network.set_counts(earlier, 7, 0, 0);
        assert_eq!(scan(&world, &draft).await[0]["recommended_delete"], later);
    }
}

async fn keeping_both_is_remembered(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let pair = copies(&world, world.mastodon(), &draft, 2).await.remove(0);
    let decide = |choice| world.act("duplicates", &pair, "decision", choice);
    for unclear in [json!({}), json!({ "delete": "1", "keep_both": true }), json!({ "delete": "another" })] {
        assert_eq!(decide(unclear).await.refusal(), (400, "invalid_request"));
    }
    let kept = decide(json!({ "keep_both": true })).await.ok();
    assert_eq!(decide(json!({ "keep_both": true })).await.ok(), kept);
    assert_eq!(decide(json!({ "delete": remote_ids(&pair)[1] })).await.refusal(), (409, "pair_decided"));
    assert!(scan(&world, &draft).await.is_empty() && world.list("/incidents").await.is_empty());
    assert_eq!(world.mastodon().posts("desk").len(), 2);
}

async fn a_new_campaign_raises_no_alert(world: World) {
    let [first] = world.drafts(world.mastodon()).await;
    world.send(&first, "published").await;
    let second = world.act("intents", &first, "campaigns", Value::Null).await.ok();
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.validate(&second).await.ok();
    gate.reached().await;
    assert!(scan(&world, &first).await.is_empty());
    drop(gate);
    assert_ne!(world.until(&second, "published").await["key"], first["key"]);
    assert!(scan(&world, &first).await.is_empty());
    world.assert_posted(world.mastodon(), &[&first, &second]).await;
}

async fn a_post_deleted_and_shared_again_is_no_duplicate(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let published = world.send(&draft, "published").await;
    world.mastodon().delete(published["post"]["remote_id"].as_str().unwrap());
    assert!(copies(&world, world.mastodon(), &draft, 1).await.is_empty());
    assert_eq!(world.reload(&draft).await["state"], "deleted");
}

async fn a_copy_made_outside_is_found_with_nobody_asking(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.send(&draft, "published").await;
    world.advance(30);
    eventually("a first scan", async || {
        world.account_of(&draft).await["scanned_at"].as_str().map(drop).ok_or("none".into())
    })
    .await;
    let copy = world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    world.advance(2 * 3600);
    let pair = eventually("a pair", async || world.list("/duplicates").await.pop().ok_or("none".into())).await;
    assert_eq!((remote_ids(&pair)[1], &pair["cause"]), (copy.id.as_str(), &json!("posted_outside")));
    assert_eq!(world.mastodon().posts("desk").len(), 2);
}

async fn a_first_post_that_lands_after_a_resend_is_an_incident_with_its_cause(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.decide(&world.look_after(&draft, 300).await, "resend").await.ok();
    world.until(&draft, "published").await;
    world.mastodon().land_late_posts();
    world.advance(1500);
    let pair = eventually("a pair", async || world.list("/duplicates").await.pop().ok_or("none".into())).await;
    assert_eq!((&pair["cause"], &pair["grounds"][0]), (&json!("lost_response"), &json!("same_intent")));

    world.act("duplicates", &pair, "decision", json!({ "delete": pair["recommended_delete"] })).await.ok();
    world.assert_posted(world.mastodon(), &[&draft]).await;
    let detected = pair["detected_at"].as_str().unwrap();
    let incident =
        json!({ "day": detected[..10], "account_id": draft["account_id"], "cause": "lost_response", "count": 1 });
    assert_eq!(world.list("/incidents").await, [incident]);
    assert!(world.list("/incidents?utc_offset=1440").await[0]["day"].as_str().unwrap() > &detected[..10]);
    assert!(world.list(&format!("/incidents?to={detected}")).await.is_empty());
}

async fn one_story_taken_for_two_articles_is_a_changed_identity(world: World) {
    let [first] = world.drafts(world.mastodon()).await;
    world.send(&first, "published").await;
    let reborn = Story { id: Some("new-id".into()), path: "/story/1".into(), ..Story::new(2) };
    world.rehearsal.site().set_stories(vec![reborn]);
    world.refresh(&world.list("/feeds").await[0]).await;
    let released =
        world.act("articles", &world.list("/articles?held=true").await[0], "release", Value::Null).await.ok();
    let second = world.edit(&released["intents"][0], first["text"].as_str().unwrap()).await.ok();
    world.send(&second, "published").await;

    let pair = scan(&world, &first).await.remove(0);
    assert_eq!(pair["cause"], "changed_identity");
    world.act("duplicates", &pair, "decision", json!({ "delete": remote_ids(&pair)[1] })).await.ok();
    assert_eq!(world.reload(&second).await["state"], "deleted");
    world.assert_posted(world.mastodon(), &[&first]).await;
}
