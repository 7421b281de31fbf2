//! However often and from wherever a draft is validated, one post goes out, with the text that was seen.

use futures_util::future::join_all;
use semel_domain::Role;
use semel_rehearsal::Stage;
use semel_tests::{Node, World, on_both_engines};
use serde_json::Value;

on_both_engines!(
    a_validated_draft_is_sent_then_published_with_a_working_link,
    twenty_simultaneous_validations_make_one_post_and_get_the_same_answer,
    two_workers_make_one_operation,
    the_trail_shows_a_repeat_finding_the_existing_operation,
    a_validation_of_an_older_revision_gets_the_current_text,
    an_edit_and_a_validation_that_race_never_send_unseen_text,
    nothing_more_goes_out_while_a_slow_send_is_in_flight,
    a_text_that_the_network_would_refuse_is_not_validated,
    a_new_campaign_needs_a_published_one_and_is_made_once,
);

async fn a_validated_draft_is_sent_then_published_with_a_working_link(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let text = format!("Harbour delays night service (1)\n\n{}/story/1", world.rehearsal.site().url());
    assert_eq!(draft["text"], text);

    let gate = world.mastodon().hold(Stage::BeforeCreate);
    assert_eq!(world.validate(&draft).await.ok()["state"], "queued");
    gate.reached().await;
    assert_eq!(world.reload(&draft).await["state"], "sending");
    let attempts = world.list_of(&draft, "attempts").await;
    let payload: Value = serde_json::from_str(attempts[0]["payload"].as_str().unwrap()).unwrap();
    drop(gate);

    let published = world.until(&draft, "published").await;
    let page = world.client.get(published["post"]["url"].as_str().unwrap()).send().await.unwrap().text().await.unwrap();
    assert!(page.contains("Harbour delays night service"));
    assert_eq!(world.mastodon().posts("desk")[0].record, payload);
    assert_eq!(world.events(&draft).await, ["prepared", "validated", "attempted", "published"]);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn twenty_simultaneous_validations_make_one_post_and_get_the_same_answer(world: World) {
    // With no worker yet the state holds still, so the twenty answers can be compared whole.
    let [draft, raced] = world.idle_drafts(world.mastodon()).await;
    let answers = join_all((0..20).map(|_| async { world.validate(&draft).await.ok() })).await;
    assert_eq!(answers[0]["state"], "queued");
    assert!(answers.iter().all(|answer| *answer == answers[0]));

    world.node.desk.start_workers();
    let answers = join_all((0..20).map(|_| async { world.validate(&raced).await.ok() })).await;
    assert!(answers.iter().all(|answer| answer["key"] == raced["key"] && answer["state"] != "prepared"));

    for intent in [&draft, &raced] {
        world.until(intent, "published").await;
        let events = world.events(intent).await;
        let count = |event| events.iter().filter(|seen| *seen == event).count();
        assert_eq!([count("validated"), count("repeated"), count("attempted")], [1, 19, 1]);
    }
    world.assert_posted(world.mastodon(), &[&draft, &raced]).await;
}

async fn two_workers_make_one_operation(world: World) {
    let drafts: [_; 12] = world.drafts(world.mastodon()).await;
    let other = Node::open(&world.ledger, &world.clock, false).await;
    other.desk.start_workers();
    for draft in &drafts {
        let (here, there) = tokio::join!(world.validate(draft), other.api.validate(draft));
        assert_eq!(here.ok()["id"], there.ok()["id"]);
    }
    for draft in &drafts {
        assert_eq!(world.until(draft, "published").await["attempts"], 1);
    }
    assert_eq!(world.mastodon().calls().creates, 12);
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn the_trail_shows_a_repeat_finding_the_existing_operation(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let published = world.person(Role::Editor).await.send(&draft, "published").await;
    assert_eq!(world.person(Role::Supervisor).await.validate(&draft).await.ok(), published);

    let trail = world.list_of(&draft, "trail").await;
    let story: Vec<_> =
        trail.iter().map(|entry| format!("{} {}", entry["actor"], entry["event"]).replace('"', "")).collect();
    assert_eq!(
        story,
        ["semel prepared", "editor validated", "semel attempted", "semel published", "supervisor repeated"]
    );
    assert_eq!(trail[4]["detail"]["repeats"], "validated");
    assert_eq!(trail[0]["words"], draft["text"]);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_validation_of_an_older_revision_gets_the_current_text(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let edited = world.edit(&draft, "Second thoughts").await.ok();
    assert_eq!(world.edit(&draft, "Second thoughts").await.ok(), edited);
    for late in [world.validate(&draft).await, world.edit(&draft, "A colleague's version").await] {
        assert_eq!(late.refusal(), (409, "stale_revision"));
        assert_eq!(late.body["intent"]["text"], "Second thoughts");
    }
    assert_eq!(world.send(&edited, "published").await["key"], draft["key"]);
    world.assert_posted(world.mastodon(), &[&edited]).await;
}

async fn an_edit_and_a_validation_that_race_never_send_unseen_text(world: World) {
    let drafts: [_; 10] = world.drafts(world.mastodon()).await;
    let mut sent = Vec::new();
    for draft in &drafts {
        let (edit, validation) = tokio::join!(world.edit(draft, "Unseen"), world.validate(draft));
        assert!(matches!((edit.status, validation.status), (200, 409) | (409, 200)));
        if validation.status == 200 {
            assert_eq!(world.until(draft, "published").await["text"], draft["text"]);
            sent.push(draft);
        }
    }
    world.assert_posted(world.mastodon(), &sent).await;
}

async fn nothing_more_goes_out_while_a_slow_send_is_in_flight(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let gate = world.mastodon().hold(Stage::AfterCreate);
    world.validate(&draft).await.ok();
    gate.reached().await;
    world.advance(222);
    assert_eq!(world.edit(&draft, "One letter changed").await.refusal(), (409, "wrong_state"));
    let sending = world.validate(&draft).await.ok();
    assert_eq!(world.decide(&sending, "withdraw").await.refusal(), (409, "wrong_state"));
    drop(gate);
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_text_that_the_network_would_refuse_is_not_validated(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let blank = world.edit(&draft, " \n").await.ok();
    assert_eq!(world.validate(&blank).await.refusal(), (422, "text_empty"));
    let long = world.edit(&blank, &"é".repeat(501)).await.ok();
    assert_eq!(world.validate(&long).await.refusal(), (422, "text_too_long"));
    assert_eq!(world.edit(&long, "a\0b").await.refusal(), (400, "invalid_request"));

    let full = world.edit(&long, &"é".repeat(500)).await.ok();
    world.send(&full, "published").await;
    world.assert_posted(world.mastodon(), &[&full]).await;
}

async fn a_new_campaign_needs_a_published_one_and_is_made_once(world: World) {
    world.mastodon().honour_idempotency_keys();
    let [first] = world.drafts(world.mastodon()).await;
    let again = || world.act("intents", &first, "campaigns", Value::Null);
    assert_eq!(again().await.refusal(), (409, "wrong_state"));
    world.send(&first, "published").await;

    let answers: Vec<_> = join_all((0..5).map(|_| async { again().await.ok() })).await;
    let second = &answers[0];
    assert!(answers.iter().all(|answer| answer == second));
    assert_eq!((&second["campaign"], &second["text"]), (&2.into(), &first["text"]));
    world.send(second, "published").await;
    assert_eq!(again().await.ok()["id"], second["id"]);
    world.assert_posted(world.mastodon(), &[&first, second]).await;
}
