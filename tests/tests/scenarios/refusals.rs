//! A refusal proves that nothing was created: some are tried again a few times, the others call for a person.

use semel_rehearsal::{Fault, Rehearsal};
use semel_tests::{World, on_both_engines};

on_both_engines!(
    a_rate_limit_holds_the_whole_lane_and_no_other,
    five_failures_call_for_a_person,
    refused_content_is_never_tried_again_by_itself,
    a_connection_that_never_opened_is_not_uncertain,
);

async fn a_rate_limit_holds_the_whole_lane_and_no_other(world: World) {
    let ([first, second], [elsewhere, _]) = (world.drafts(world.mastodon()).await, world.drafts(world.bluesky()).await);
    world.mastodon().fail_next(Fault::RateLimited);
    for draft in [&first, &second] {
        world.validate(draft).await.ok();
    }
    world.send(&elsewhere, "published").await;
    world.until(&second, "published").await;

    let attempts = world.list_of(&first, "attempts").await;
    assert_eq!(attempts[0]["outcome"], "not_created");
    assert!(
        attempts[1]["started_at"].as_str().unwrap() >= world.account_of(&first).await["held_until"].as_str().unwrap()
    );
    assert!(world.account_of(&elsewhere).await["held_until"].is_null());
    world.assert_posted(world.mastodon(), &[&first, &second]).await;
}

async fn five_failures_call_for_a_person(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::RateLimited));
    world.validate(&draft).await.ok();
    let stopped = world.hurry(&draft, "needs_action").await;
    assert_eq!(stopped["attempts"], 5);

    world.mastodon().set_fault(None);
    assert_eq!(world.validate(&draft).await.ok()["state"], "needs_action");
    world.decide(&stopped, "retry").await.ok();
    world.hurry(&draft, "published").await;
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn refused_content_is_never_tried_again_by_itself(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [draft, next] = world.drafts(network).await;
        network.fail_next(Fault::Refused);
        let refused = world.send(&draft, "needs_action").await;
        assert_eq!(refused["problem"]["cause"], "content");
        assert!(!refused["problem"]["message"].as_str().unwrap().is_empty());
        assert_eq!(world.list_of(&draft, "trail").await.last().unwrap()["attempt"], 1);
        world.advance(600);
        world.send(&next, "published").await;

        let reopened = world.decide(&refused, "withdraw").await.ok();
        world.send(&world.edit(&reopened, "Reworded").await.ok(), "published").await;
        world.assert_posted(network, &[&next, &draft]).await;
    }
}

async fn a_connection_that_never_opened_is_not_uncertain(world: World) {
    let doomed = Rehearsal::start().await.unwrap();
    let [first, draft] = &world.drafts(doomed.mastodon()).await;
    world.send(first, "published").await;
    let url = doomed.mastodon().url();
    drop(doomed);
    let refused =
        async || world.client.get(&url).send().await.err().filter(|error| error.is_connect()).ok_or("open".into());
    semel_tests::eventually("a closed port", refused).await;

    world.validate(draft).await.ok();
    let waiting = world.until_that(draft, "a refusal", |intent| intent["problem"]["cause"] == "temporary").await;
    assert_ne!(waiting["state"], "uncertain");
    assert_eq!(world.list_of(draft, "attempts").await[0]["outcome"], "not_created");
}
