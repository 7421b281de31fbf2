//! A person settles an uncertain send with what the account shows.

use semel_domain::Role;
use semel_rehearsal::Fault;
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;

on_both_engines!(
    the_comparison_marks_matches_and_says_when_a_resend_unlocks,
    a_pasted_address_is_read_and_its_author_checked,
    an_address_that_cannot_be_read_shows_who_attested_it_until_a_look_finds_it,
    one_read_settles_many_uncertain_sends,
    a_wrong_attestation_gives_way_to_the_real_post_and_makes_no_pair,
);

async fn the_comparison_marks_matches_and_says_when_a_resend_unlocks(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    let comparison = async || world.get(&format!("/intents/{}/comparison", draft["id"].as_str().unwrap())).await;
    world.mastodon().post_outside("desk", "Good morning");
    uncertain(&world, &draft, Fault::CutUncreated).await;
    world.look_after(&draft, 200).await;
    let early = comparison().await;
    assert_eq!((&early["sent"]["text"], &early["may_resend"]), (&draft["text"], &json!(false)));
    assert!(early["resend_opens_at"].as_str() <= early["next_look_at"].as_str());
    world.look_after(&draft, 100).await;
    assert_eq!(comparison().await["may_resend"], true);

    world.mastodon().post_outside("desk", &format!("By hand {}", draft["link"].as_str().unwrap()));
    world.check(&draft).await;
    let late = comparison().await;
    assert_eq!([&late["posts"][0]["likeness"], &late["posts"][1]["likeness"]], ["other", "close"]);
    assert_eq!(late["may_resend"], false);
    let confirmed =
        world.act("intents", &draft, "adopt", json!({ "post_id": late["posts"][1]["post"]["id"] })).await.ok();
    assert_eq!(confirmed["post"]["remote_id"], world.mastodon().posts("desk")[1].id);
    world.check(&draft).await;
    assert_eq!(world.events(&draft).await.pop().unwrap(), "adopted");
}

async fn a_pasted_address_is_read_and_its_author_checked(world: World) {
    for network in [world.mastodon(), world.bluesky()] {
        let [draft] = world.idle_drafts(network).await;
        let paste = |url: &str| world.act("intents", &draft, "attest", json!({ "url": url }));
        let (rivals, typo) = (network.post_outside("rival", "Theirs"), network.post_outside("desk", "Typo"));
        network.delete(&typo.id);
        assert_eq!(paste(&rivals.url).await.refusal(), (422, "foreign_address"));
        assert_eq!(paste(draft["link"].as_str().unwrap()).await.refusal(), (422, "foreign_address"));
        assert_eq!(paste(&typo.url).await.refusal(), (409, "post_gone"));

        let ours = network.post_outside("desk", draft["text"].as_str().unwrap());
        network.set_fault(Some(Fault::Outage));
        assert_eq!(paste(&ours.url).await.refusal(), (422, "server_unreachable"));
        network.set_fault(None);
        let published = paste(&format!(" {}?ref=share ", ours.url)).await.ok();
        assert_eq!((&published["attested_by"], &paste(&ours.url).await.ok()), (&Value::Null, &published));
        world.assert_posted(network, &[&draft]).await;
    }
}

async fn an_address_that_cannot_be_read_shows_who_attested_it_until_a_look_finds_it(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    world.mastodon().land_late_posts();
    let address = json!({ "url": world.mastodon().posts("desk")[0].url });
    let attested = world.person(Role::Editor).await.act("intents", &draft, "attest", address).await.ok();
    assert_eq!((&attested["state"], &attested["attested_by"]), (&json!("published"), &json!("editor")));

    world.mastodon().set_fault(None);
    assert_eq!(world.check(&draft).await["attested_by"], Value::Null);
    world.assert_posted(world.mastodon(), &[&draft]).await;
}

async fn one_read_settles_many_uncertain_sends(world: World) {
    let [landed, also_landed, lost] = world.drafts(world.mastodon()).await;
    for (draft, fault) in [(&landed, Fault::LateCreation), (&also_landed, Fault::LateCreation), (&lost, Fault::Outage)]
    {
        uncertain(&world, draft, fault).await;
    }
    world.mastodon().land_late_posts();
    world.act("accounts", &world.account_of(&lost).await, "check", Value::Null).await.ok();
    assert_eq!(world.reload(&lost).await["look"]["result"], "not_found");
    world.assert_posted(world.mastodon(), &[&landed, &also_landed]).await;
}

async fn a_wrong_attestation_gives_way_to_the_real_post_and_makes_no_pair(world: World) {
    let [draft] = world.drafts(world.mastodon()).await;
    uncertain(&world, &draft, Fault::LateCreation).await;
    world.mastodon().set_fault(Some(Fault::Outage));
    let unrelated = world.mastodon().post_outside("desk", "Good morning");
    world.act("intents", &draft, "attest", json!({ "url": unrelated.url })).await.ok();
    world.mastodon().land_late_posts();
    world.mastodon().set_fault(None);
    assert_eq!(world.check(&draft).await["post"]["remote_id"], world.mastodon().posts("desk")[1].id);
    assert!(crate::duplicates::scan(&world, &draft).await.is_empty());
}
