//! A confirmed deletion happens once, survives a crash, and never removes the last copy.

use futures_util::future::join_all;
use reqwest::StatusCode;
use semel_rehearsal::{Fault, Simulator, Stage};
use semel_tests::{Api, Process, Reply, World, eventually, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;
use crate::duplicates::{copies, remote_ids, scan};

on_both_engines!(
    a_repeated_decision_deletes_once_and_points_the_intent_at_the_keeper,
    opposite_decisions_that_race_leave_one_post,
    racing_decisions_on_three_copies_never_remove_the_last,
    a_pending_deletion_protects_its_keeper_and_dooms_its_victim,
    a_keeper_that_vanished_calls_the_deletion_off,
    nothing_is_deleted_while_the_keeper_cannot_be_read,
    a_lost_delete_response_is_settled_by_a_read,
    a_kill_between_the_decision_and_the_delete_only_delays_it,
    a_post_that_a_person_deletes_by_hand_is_verified,
    a_post_edited_since_it_was_paired_is_not_deleted,
    with_both_copies_gone_the_intent_is_not_left_published,
    a_post_wrongly_read_as_gone_comes_back_with_its_pair,
    a_failing_deletion_stays_in_sight_and_lapses_after_a_day,
    a_victim_cannot_be_adopted_or_kept_while_its_delete_may_land,
    a_colleagues_post_that_is_kept_outlives_the_articles_withdrawal,
    a_delete_that_was_held_up_does_not_leave_on_an_old_sight_of_its_keeper,
    deleting_an_intents_second_post_leaves_it_the_first,
    a_pair_that_is_kept_awaits_no_deletion,
);

async fn delete(api: &Api, pair: &Value, remote_id: &str) -> Reply {
    api.act("duplicates", pair, "decision", json!({ "delete": remote_id })).await
}

fn live(network: &Simulator) -> Vec<String> {
    network.posts("desk").into_iter().map(|post| post.id).collect()
}

/// A published intent, and the pair of its post and a copy.
async fn doubled(world: &World, network: &Simulator) -> (Value, Value) {
    let [draft] = world.drafts(network).await;
    world.send(&draft, "published").await;
    let pair = copies(world, network, &draft, 1).await.remove(0);
    (draft, pair)
}

/// Moves time on to the next try, waits for the deletion to end, and answers how.
async fn outcome(world: &World, pair: &Value) -> Value {
    world.advance(16);
    eventually("the deletion's end", async || {
        let pair = world.get(&format!("/duplicates/{}", pair["id"].as_str().unwrap())).await;

        if pair["state"] == "deleting" { Err(pair.to_string()) } else { Ok(pair["state"].clone()) }
    })
    .await
}

async fn a_repeated_decision_deletes_once_and_points_the_intent_at_the_keeper(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let (intent, pair) = doubled(&world, network).await;
        let [ours, copy] = remote_ids(&pair);
        network.set_counts(copy, 0, 0, 4);
        world.act("duplicates", &pair, "refresh", Value::Null).await.ok();
        let replies = join_all((0..5).map(|_| delete(&world, &pair, ours))).await;
        assert!(replies.iter().all(|reply| reply.status == 200));
        assert_eq!(delete(&world, &pair, ours).await.ok()["state"], "deleted");
        assert_eq!(delete(&world, &pair, copy).await.refusal(), (409, "pair_decided"));

        let trail = world.list_of(&intent, "trail").await;
        let kept = &trail.iter().find(|entry| entry["event"] == "pair_deleted").unwrap()["detail"];
        assert_eq!([&kept["remote_id"], &kept["kept_remote_id"]], [ours, copy]);
        assert_eq!((&kept["kept_counts"]["likes"], &kept["detected_at"]), (&json!(4), &pair["detected_at"]));
        assert_eq!(network.calls().deletes, 1);
        world.assert_posted(network, &[&intent]).await;
    }
}

async fn opposite_decisions_that_race_leave_one_post(world: World) {
    let (intent, pair) = doubled(&world, world.mastodon()).await;
    let mut statuses: Vec<_> = join_all(remote_ids(&pair).map(|id| delete(&world, &pair, id)))
        .await
        .iter()
        .map(|reply| reply.status)
        .collect();
    statuses.sort();
    assert_eq!(statuses, [200, 409]);
    world.assert_posted(world.mastodon(), &[&intent]).await;
}

async fn racing_decisions_on_three_copies_never_remove_the_last(world: World) {
    let drafts: [_; 8] = world.drafts(world.mastodon()).await;
    // Each round takes one of the eight ways to choose a side in each of the three pairs.
    for (sides, draft) in drafts.iter().enumerate() {
        world.send(draft, "published").await;
        let mut pairs = copies(&world, world.mastodon(), draft, 2).await;
        assert_eq!(pairs.len(), 3);
        while !pairs.is_empty() {
            let decisions =
                pairs.iter().enumerate().map(|(n, pair)| delete(&world, pair, remote_ids(pair)[sides >> n & 1]));
            assert!(join_all(decisions).await.iter().all(|reply| [200, 409].contains(&reply.status)));
            pairs = scan(&world, draft).await;
        }
    }
    world.assert_posted(world.mastodon(), &drafts.each_ref()).await;
}

async fn a_pending_deletion_protects_its_keeper_and_dooms_its_victim(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let pairs = copies(&world, world.mastodon(), &draft, 3).await;
    let [a, b, c] = <[String; 3]>::try_from(live(world.mastodon())).unwrap();
    let pair = |first: &str, second: &str| pairs.iter().find(|pair| remote_ids(pair) == [first, second]).unwrap();

    let gate = world.mastodon().hold(Stage::BeforeDelete);
    let overlapping = async {
        gate.reached().await;
        assert_eq!(delete(&world, pair(&a, &c), &a).await.refusal(), (409, "pair_overlap"));
        assert_eq!(delete(&world, pair(&b, &c), &c).await.refusal(), (409, "pair_overlap"));
        drop(gate);
    };
    tokio::join!(delete(&world, pair(&a, &b), &b), overlapping).0.ok();
    assert_eq!(delete(&world, pair(&b, &c), &c).await.refusal(), (409, "pair_decided"));
    delete(&world, pair(&a, &c), &a).await.ok();
    assert_eq!(live(world.mastodon()), [c]);
}

async fn a_keeper_that_vanished_calls_the_deletion_off(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let (intent, pair) = doubled(&world, network).await;
        let [ours, copy] = remote_ids(&pair);
        network.delete(copy);
        assert_eq!(delete(&world, &pair, ours).await.ok()["state"], "called_off");
        assert_eq!(network.calls().deletes, 0);
        world.assert_posted(network, &[&intent]).await;
    }
}

async fn nothing_is_deleted_while_the_keeper_cannot_be_read(world: World) {
    let (intent, pair) = doubled(&world, world.mastodon()).await;
    let [ours, copy] = remote_ids(&pair);
    world.mastodon().break_route(Some((ours.to_owned().leak(), StatusCode::BAD_GATEWAY)));
    let pending = delete(&world, &pair, copy).await.ok();
    assert_eq!((&pending["state"], &pending["problem"]["cause"]), (&json!("deleting"), &json!("temporary")));
    assert_eq!(world.mastodon().calls().deletes, 0);

    world.mastodon().break_route(None);
    assert_eq!(outcome(&world, &pair).await, "deleted");
    world.assert_posted(world.mastodon(), &[&intent]).await;
}

async fn a_lost_delete_response_is_settled_by_a_read(world: World) {
    for (network, deleted, calls) in [(world.mastodon(), true, 1), (world.bluesky(), false, 2)] {
        let (intent, pair) = doubled(&world, network).await;
        network.cut_next_delete(deleted);
        let first_try = delete(&world, &pair, remote_ids(&pair)[1]).await.ok();
        assert_eq!(first_try["state"] == "deleted", deleted);
        assert_eq!((outcome(&world, &pair).await, network.calls().deletes), (json!("deleted"), calls));
        world.assert_posted(network, &[&intent]).await;
    }
}

async fn a_kill_between_the_decision_and_the_delete_only_delays_it(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let pair = copies(&world, world.mastodon(), &draft, 2).await.remove(0);
    let [keeper, victim] = remote_ids(&pair);
    let (process, gate) = (Process::start(&world.ledger).await, world.mastodon().hold(Stage::BeforeDelete));
    let api = process.api.clone();
    // The gate stays shut: to the network, that request never came.
    tokio::select! {
        _ = delete(&api, &pair, victim) => panic!("the deletion went through the gate"),
        () = gate.reached() => process.kill().await,
    }
    assert_eq!(live(world.mastodon()), [keeper, victim]);
    world.node.desk.start_workers();
    assert_eq!(outcome(&world, &pair).await, "deleted");
    assert_eq!(live(world.mastodon()), [keeper]);
}

async fn a_post_that_a_person_deletes_by_hand_is_verified(world: World) {
    let (intent, pair) = doubled(&world, world.mastodon()).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    delete(&world, &pair, remote_ids(&pair)[1]).await.ok();
    world.mastodon().delete(remote_ids(&pair)[1]);
    world.mastodon().set_fault(None);
    assert_eq!((outcome(&world, &pair).await, world.mastodon().calls().deletes), (json!("deleted"), 0));
    world.assert_posted(world.mastodon(), &[&intent]).await;
}

async fn a_post_edited_since_it_was_paired_is_not_deleted(world: World) {
    let (_, pair) = doubled(&world, world.mastodon()).await;
    let [_, copy] = remote_ids(&pair);
    world.mastodon().edit(copy, "Quite another story https://example.org/other");
    let spared = delete(&world, &pair, copy).await.ok();
    assert_eq!((&spared["state"], world.mastodon().calls().deletes), (&json!("called_off"), 0));
    assert!(scan(&world, &pair).await.is_empty());
}

async fn with_both_copies_gone_the_intent_is_not_left_published(world: World) {
    let (intent, pair) = doubled(&world, world.mastodon()).await;
    remote_ids(&pair).into_iter().for_each(|id| world.mastodon().delete(id));
    delete(&world, &pair, remote_ids(&pair)[0]).await.ok();
    assert_eq!(world.reload(&intent).await["state"], "deleted");
}

async fn a_post_wrongly_read_as_gone_comes_back_with_its_pair(world: World) {
    let (intent, pair) = doubled(&world, world.mastodon()).await;
    for id in remote_ids(&pair) {
        world.mastodon().break_route(Some((id.to_owned().leak(), StatusCode::NOT_FOUND)));
        world.act("duplicates", &pair, "refresh", Value::Null).await.ok();
    }
    world.mastodon().break_route(None);
    assert_eq!(remote_ids(&scan(&world, &intent).await[0]), remote_ids(&pair));
    assert_eq!(world.reload(&intent).await["state"], "published");
}

async fn a_failing_deletion_stays_in_sight_and_lapses_after_a_day(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let pair = copies(&world, world.mastodon(), &draft, 2).await.remove(0);
    world.mastodon().set_fault(Some(Fault::Outage));
    delete(&world, &pair, remote_ids(&pair)[1]).await.ok();
    assert_eq!(world.get("/summary").await["duplicates"], 1);
    assert!(world.ledger.number("SELECT tries FROM pairs").await > 0);
    assert!(world.ledger.number("SELECT next_try_at - decided_at FROM pairs").await >= 1000);

    world.advance(25 * 3600);
    world.mastodon().set_fault(None);
    assert_eq!((outcome(&world, &pair).await, world.mastodon().calls().deletes), (json!("called_off"), 0));
    assert_eq!(remote_ids(&scan(&world, &draft).await[0]), remote_ids(&pair));
}

async fn a_victim_cannot_be_adopted_or_kept_while_its_delete_may_land(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let pairs = copies(&world, world.mastodon(), &draft, 3).await;
    let [a, b, c] = <[String; 3]>::try_from(live(world.mastodon())).unwrap();
    let pair = |first: &str, second: &str| pairs.iter().find(|pair| remote_ids(pair) == [first, second]).unwrap();
    world.mastodon().cut_next_delete(false);
    let pending = delete(&world, pair(&a, &b), &b).await.ok();
    let adoption = world.act("intents", &draft, "adopt", json!({ "post_id": pending["posts"][1]["id"] })).await;
    assert_eq!(adoption.refusal(), (409, "pair_overlap"));

    world.mastodon().delete(&a);
    assert_eq!(world.act("duplicates", &pending, "refresh", Value::Null).await.ok()["state"], "called_off");
    assert_eq!(delete(&world, pair(&b, &c), &c).await.refusal(), (409, "pair_overlap"));
    world.advance(300);
    delete(&world, pair(&b, &c), &c).await.ok();
    assert_eq!(live(world.mastodon()), [b]);
}

async fn a_colleagues_post_that_is_kept_outlives_the_articles_withdrawal(world: World) {
    let network = world.mastodon();
    let (draft, pair) = doubled(&world, network).await;
    let [own, colleagues] = live(network).try_into().unwrap();
    network.cut_next_delete(false);
    world.post("/articles/1/withdrawal", json!({ "reason": "x" })).await.ok();
    assert_eq!(live(network).len(), 2);

    delete(&world, &pair, &own).await.ok();
    assert_eq!(world.hurry(&draft, "deleted").await["post"]["remote_id"], own);
    assert_eq!(live(network), [colleagues]);
}

async fn a_delete_that_was_held_up_does_not_leave_on_an_old_sight_of_its_keeper(world: World) {
    let network = world.bluesky();
    let [draft] = world.idle_drafts(network).await;
    let pair = copies(&world, network, &draft, 2).await.remove(0);
    let gate = network.hold(Stage::BeforeDelete);
    // The session expires under the call, which would be made again with a new one.
    let held_up = async {
        gate.reached().await;
        network.delete(remote_ids(&pair)[0]);
        world.advance(3 * 3600);
        drop(gate);
    };
    let pending = tokio::join!(delete(&world, &pair, remote_ids(&pair)[1]), held_up).0.ok();
    assert_eq!(pending["problem"]["message"], "too long had passed since the other post was seen live");
    assert_eq!(live(network), [remote_ids(&pair)[1]]);
}

async fn deleting_an_intents_second_post_leaves_it_the_first(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.mastodon().land_late_posts();
    world.mastodon().post_outside("desk", draft["text"].as_str().unwrap());
    let published = world.check(&draft).await;
    let pair = world.list("/duplicates").await.remove(0);
    let second = remote_ids(&pair).into_iter().find(|id| published["post"]["remote_id"] != *id).unwrap();
    assert_eq!(delete(&world, &pair, second).await.ok()["state"], "deleted");
    assert!(!world.events(&draft).await.contains(&"repointed".into()));
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn a_pair_that_is_kept_awaits_no_deletion(world: World) {
    let (_, pair) = doubled(&world, world.mastodon()).await;
    world.act("duplicates", &pair, "decision", json!({ "keep_both": true })).await.ok();
    assert_eq!(world.ledger.number("SELECT COUNT(next_try_at) FROM pairs").await, 0);
    assert_eq!(live(world.mastodon()).len(), 2);
}
