//! Connecting accounts, and keeping their credentials secret.

use reqwest::StatusCode;
use semel_rehearsal::{Fault, Stage};
use semel_tests::{Node, World, on_both_engines};
use serde_json::{Value, json};

on_both_engines!(
    an_account_connected_twice_is_one_account_with_one_intent,
    a_reconnect_releases_what_waited_for_it,
    a_refusal_of_credentials_replaced_since_simply_requeues,
    wrong_credentials_and_addresses_are_refused_with_their_cause,
    credentials_are_neither_stored_in_the_clear_nor_answered,
    a_lost_key_asks_for_a_reconnect_and_keeps_the_history,
    a_reconnect_with_a_missing_scope_granted_is_used_at_once,
    a_refresh_that_fails_for_now_is_tried_later,
);

async fn an_account_connected_twice_is_one_account_with_one_intent(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [draft] = world.drafts(network).await;
        assert_eq!(world.drafts(network).await, [draft]);
    }
    assert_eq!(world.list("/accounts").await.len(), 2);
}

async fn a_reconnect_releases_what_waited_for_it(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [first, second, third] = world.drafts(network).await;
        world.send(&first, "published").await;
        network.revoke("desk");
        for draft in [&second, &third] {
            assert_eq!(world.send(draft, "needs_action").await["problem"]["cause"], "reconnect");
        }
        world.check(&second).await;
        assert_eq!(world.account_of(&first).await["problem"]["cause"], "reconnect");

        assert_eq!(world.connect(network, "desk").await["problem"], Value::Null);
        world.until(&third, "published").await;
        world.assert_posted(network, &[&first, &second, &third]).await;
    }
}

async fn a_refusal_of_credentials_replaced_since_simply_requeues(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::BeforeCreate);
    world.validate(&draft).await.ok();
    gate.reached().await;
    world.mastodon().revoke("desk");
    world.connect(world.mastodon(), "desk").await;
    drop(gate);
    world.until(&draft, "published").await;
    assert_eq!(world.events(&draft).await[2..], ["attempted", "refused", "attempted", "published"]);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn wrong_credentials_and_addresses_are_refused_with_their_cause(world: World) {
    let with = |field: &str, value: Value| {
        let mut body = world.mastodon().add_account("desk");
        body[field] = value;
        world.post("/accounts", body)
    };
    assert_eq!(with("credentials", json!({ "access_token": "wrong" })).await.refusal(), (422, "credentials_refused"));
    let invalid = [
        ("credentials", json!({}), "access_token"),
        ("server", json!("file:///etc"), "server"),
        ("server", Value::Null, "server"),
        ("network", json!("myspace"), "myspace"),
    ];
    for (field, value, named) in invalid {
        let reply = with(field, value).await;
        assert_eq!(reply.refusal(), (400, "invalid_request"));
        assert!(reply.body["detail"].as_str().unwrap().contains(named), "{}", reply.body);
    }
    world.mastodon().set_fault(Some(Fault::Outage));
    assert_eq!(with("network", json!("mastodon")).await.refusal(), (422, "server_unreachable"));
    assert!(world.list("/accounts").await.is_empty());
}

async fn credentials_are_neither_stored_in_the_clear_nor_answered(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let body = world.mastodon().add_account("desk");
    let mut seen = vec![world.post("/accounts", body.clone()).await.ok().to_string()];
    world.mastodon().fail_next(Fault::ExpiredToken);
    seen.push(world.send(&draft, "needs_action").await.to_string());
    for list in ["trail", "attempts"] {
        seen.push(json!(world.list_of(&draft, list).await).to_string());
    }
    let mut direct = world.ledger.direct().await;
    seen.extend(direct.texts("SELECT credentials || settings FROM accounts UNION SELECT text FROM words").await);
    let token = body["credentials"]["access_token"].as_str().unwrap();
    assert!(seen.iter().all(|text| !text.contains(token)));

    let key = std::fs::metadata(world.ledger.folder().join("secret.key")).unwrap();
    assert_eq!(std::os::unix::fs::PermissionsExt::mode(&key.permissions()) & 0o777, 0o600);
}

async fn a_lost_key_asks_for_a_reconnect_and_keeps_the_history(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    std::fs::remove_file(world.ledger.folder().join("secret.key")).unwrap();
    let restarted = Node::open(&world.ledger, &world.clock, false).await;
    restarted.desk.start_workers();
    assert_eq!(restarted.api.send(&draft, "needs_action").await["problem"]["cause"], "reconnect");
    restarted.api.post("/accounts", world.mastodon().add_account("desk")).await.ok();
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_reconnect_with_a_missing_scope_granted_is_used_at_once(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().break_route(Some(("/statuses", StatusCode::FORBIDDEN)));
    assert_eq!(world.send(&draft, "needs_action").await["problem"]["cause"], "permission");

    // The lane is still up, holding the old token, which would now be refused in another way.
    world.mastodon().break_route(None);
    world.mastodon().revoke("desk");
    let lists = world.mastodon().calls().lists;
    world.connect(world.mastodon(), "desk").await;
    world.until(&draft, "published").await;
    assert_eq!(world.mastodon().calls().lists, lists + 1);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_refresh_that_fails_for_now_is_tried_later(world: World) {
    let [draft] = world.drafts(world.bluesky()).await;
    world.bluesky().fail_next(Fault::ExpiredToken);
    world.bluesky().break_route(Some(("refreshSession", StatusCode::SERVICE_UNAVAILABLE)));
    world.validate(&draft).await.ok();
    world.until_that(&draft, "a wait", |intent| intent["problem"]["cause"] == "temporary").await;
    assert_eq!(world.account_of(&draft).await["problem"], Value::Null);
    world.bluesky().break_route(None);
    world.hurry(&draft, "published").await;
    world.assert_posted(world.bluesky(), &[&draft]).await;
}
