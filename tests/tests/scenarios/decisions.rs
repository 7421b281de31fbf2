//! A person's decisions are harmless when repeated, and refused when the situation has moved on.

use semel_domain::Role;
use semel_rehearsal::Fault;
use semel_tests::{World, on_both_engines};
use serde_json::json;

use crate::checking::uncertain;

on_both_engines!(
    a_withdrawn_validation_cannot_be_repeated,
    a_late_repeat_does_not_act_on_a_newer_situation,
    an_abandoned_send_is_still_looked_for_and_cannot_be_restored,
    an_editor_may_send_again_only_after_a_late_look_found_nothing,
    a_first_post_that_lands_after_a_resend_makes_a_pair,
    adopting_a_post_publishes_with_nothing_sent,
    a_post_adopted_for_another_article_still_holds_the_send_of_its_link,
    sending_anyway_covers_only_the_posts_that_were_shown,
    a_post_deleted_since_it_was_read_is_not_adopted_and_stops_nothing,
);

async fn a_withdrawn_validation_cannot_be_repeated(world: World) {
    let [draft, other] = world.idle_drafts(world.mastodon()).await;
    let queued = world.validate(&draft).await.ok();
    let withdrawn = world.decide(&queued, "withdraw").await.ok();
    assert_eq!(world.decide(&queued, "withdraw").await.ok(), withdrawn);
    assert_eq!(world.validate(&draft).await.refusal(), (409, "stale_revision"));
    world.node.desk.start_workers();
    world.send(&other, "published").await;
    world.assert_posted(world.mastodon(), &[&other]).await;
}

async fn a_late_repeat_does_not_act_on_a_newer_situation(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let skipped = world.decide(&draft, "cancel").await.ok();
    assert_eq!(world.validate(&draft).await.refusal(), (409, "wrong_state"));
    let restored = world.decide(&skipped, "restore").await.ok();
    assert_eq!(world.decide(&draft, "cancel").await.ok()["state"], "prepared");
    assert_eq!(world.decide(&skipped, "cancel").await.refusal(), (409, "stale_decision"));

    [Fault::Refused; 2].into_iter().for_each(|fault| world.mastodon().fail_next(fault));
    let refused = world.send(&restored, "needs_action").await;
    world.decide(&refused, "retry").await.ok();
    world.until(&draft, "needs_action").await;
    assert_eq!(world.decide(&refused, "retry").await.ok()["state"], "needs_action");
    assert_eq!(world.mastodon().calls().creates, 2);
}

async fn an_abandoned_send_is_still_looked_for_and_cannot_be_restored(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    let abandoned = world.decide(&world.look_after(&draft, 60).await, "cancel").await.ok();
    assert_eq!(world.decide(&abandoned, "restore").await.refusal(), (409, "unresolved_attempt"));
    world.mastodon().land_late_posts();
    world.look_after(&draft, 60).await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn an_editor_may_send_again_only_after_a_late_look_found_nothing(world: World) {
    let ([draft], editor) = (world.drafts(world.mastodon()).await, world.person(Role::Editor).await);
    uncertain(&world, &draft, Fault::CutUncreated).await;
    let early = world.look_after(&draft, 200).await;
    assert_eq!(editor.decide(&early, "resend").await.refusal(), (409, "resend_locked"));
    let forced = json!({ "version": early["version"], "reason": "I am sure" });
    assert_eq!(editor.act("intents", &draft, "resend", forced).await.refusal(), (403, "forbidden"));
    world.mastodon().set_fault(Some(Fault::Outage));
    assert_eq!(editor.decide(&world.look_after(&draft, 100).await, "resend").await.refusal(), (409, "resend_locked"));

    world.mastodon().set_fault(None);
    let late = editor.check(&draft).await;
    let (first, second) = tokio::join!(editor.decide(&late, "resend"), editor.decide(&late, "resend"));
    assert_eq!((first.status, second.status), (200, 200));
    world.until(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_first_post_that_lands_after_a_resend_makes_a_pair(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    let forced = json!({ "version": world.look_after(&draft, 60).await["version"], "reason": "Breaking news" });
    world.person(Role::Supervisor).await.act("intents", &draft, "resend", forced).await.ok();
    let published = world.until(&draft, "published").await;

    world.mastodon().land_late_posts();
    assert_eq!(world.check(&draft).await["post"], published["post"]);
    let trail = world.list_of(&draft, "trail").await;
    let detail = |event| &trail.iter().find(|entry| entry["event"] == event).unwrap()["detail"];
    assert_eq!(detail("resent")["reason"], "Breaking news");
    assert_eq!(detail("pair_found")["remote_id"], world.mastodon().posts("desk")[1].id);
}

async fn adopting_a_post_publishes_with_nothing_sent(world: World) {
    let [draft, other] = world.drafts(world.mastodon()).await;
    world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    world.send(&draft, "needs_action").await;
    let choice = json!({ "post_id": world.list_of(&draft, "posts").await[0]["id"] });
    let adopted = world.act("intents", &draft, "adopt", choice.clone()).await.ok();
    assert_eq!(world.act("intents", &draft, "adopt", choice.clone()).await.ok(), adopted);
    assert_eq!(world.act("intents", &other, "adopt", choice).await.refusal(), (409, "post_taken"));
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_post_adopted_for_another_article_still_holds_the_send_of_its_link(world: World) {
    let [draft, other] = world.drafts(world.mastodon()).await;
    world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    let held = world.send(&draft, "needs_action").await;
    let post = world.list_of(&draft, "posts").await.remove(0);
    world.act("intents", &other, "adopt", json!({ "post_id": post["id"] })).await.ok();
    world.decide(&held, "retry").await.ok();
    let held = world.until(&draft, "needs_action").await;
    assert_eq!(world.list_of(&draft, "posts").await[0]["id"], post["id"]);
    assert_eq!(world.mastodon().calls().creates, 0);

    world.send_anyway(&held, &post).await.ok();
    world.until(&draft, "published").await;
    assert_eq!(world.mastodon().posts("desk").len(), 2);
}

async fn sending_anyway_covers_only_the_posts_that_were_shown(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let anyway = async |held: &serde_json::Value| {
        let shown = &world.list_of(held, "posts").await[0];
        world.advance(60);
        world.send_anyway(held, shown).await.ok()
    };
    world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    let held = world.send(&draft, "needs_action").await;
    world.mastodon().post_outside("desk", draft["link"].as_str().unwrap());
    anyway(&held).await;
    anyway(&world.until(&draft, "needs_action").await).await;
    world.until(&draft, "published").await;
    assert_eq!((world.mastodon().calls().creates, world.mastodon().posts("desk").len()), (1, 3));
}

async fn a_post_deleted_since_it_was_read_is_not_adopted_and_stops_nothing(world: World) {
    let [adopting, sending] = world.drafts(world.mastodon()).await;
    let typos =
        [&adopting, &sending].map(|draft| world.mastodon().post_outside("desk", draft["link"].as_str().unwrap()));
    world.check(&adopting).await;
    typos.iter().for_each(|post| world.mastodon().delete(&post.id));

    let choice = json!({ "post_id": world.list_of(&adopting, "posts").await[0]["id"] });
    assert_eq!(world.act("intents", &adopting, "adopt", choice).await.refusal(), (409, "post_gone"));
    assert!(world.list_of(&adopting, "posts").await.is_empty());
    world.send(&sending, "published").await;
    world.assert_posted(world.mastodon(), &[&sending]).await;
}
