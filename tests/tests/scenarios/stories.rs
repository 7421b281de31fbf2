//! Support finds the whole story from whatever a ticket holds, and takes the trail away as a file.

use reqwest::Method;
use semel_domain::Role;
use semel_rehearsal::{Fault, Format, Story};
use semel_tests::{Api, Reply, World, on_both_engines};
use serde_json::{Value, json};

use crate::checking::uncertain;
use crate::duplicates::copies;

on_both_engines!(
    a_permalink_an_address_or_a_key_tell_the_same_story,
    a_post_of_no_known_article_has_a_story_too,
    the_trail_filters_by_person_account_event_and_date,
    an_export_is_whole_and_safe_in_a_spreadsheet,
);

pub async fn ask(api: &Api, query: &Value) -> Reply {
    let query: String = url::form_urlencoded::byte_serialize(query.as_str().unwrap().as_bytes()).collect();
    api.call(Method::GET, &format!("/story?q={query}"), Value::Null).await
}

fn column<'a>(items: &'a Value, name: &str) -> Vec<&'a str> {
    items.as_array().unwrap().iter().map(|item| item[name].as_str().unwrap()).collect()
}

async fn a_permalink_an_address_or_a_key_tell_the_same_story(world: World) {
    let ([draft, _], support) = (world.drafts(world.mastodon()).await, world.person(Role::Support).await);
    uncertain(&world, &draft, Fault::CreatedThen5xx).await;
    let published = world.check(&draft).await;
    let pair = copies(&world, world.mastodon(), &draft, 1).await.remove(0);
    world.advance(60);
    world.mastodon().post_outside("desk", &format!("In other words {}", draft["link"].as_str().unwrap()));
    world.act("duplicates", &pair, "decision", json!({ "delete": pair["recommended_delete"] })).await.ok();
    world.send(&world.act("intents", &draft, "campaigns", Value::Null).await.ok(), "needs_action").await;

    let story = ask(&support, &draft["key"]).await.ok();
    assert_eq!(column(&story["posts"], "origin"), ["semel", "outside", "outside"]);
    assert!(story["posts"][1]["gone_at"].is_string() && story["pairs"][0]["state"] == "deleted");
    let events = column(&story["entries"], "event");
    assert_eq!(
        events[..8],
        ["prepared", "validated", "attempted", "uncertain", "confirmed", "pair_found", "pair_decided", "pair_deleted"]
    );
    assert!(story["entries"][3]["words"].as_str().unwrap().contains("502 Bad Gateway"));

    let tagged = json!(format!("{}?utm_source=ticket ", draft["link"].as_str().unwrap()));
    for query in [&tagged, &published["post"]["url"], &published["post"]["remote_id"], &pair["posts"][1]["url"]] {
        assert_eq!(ask(&support, query).await.ok()["entries"], story["entries"], "{query}");
    }
    assert_eq!(ask(&support, &json!("https://example.org/unknown")).await.refusal(), (404, "not_found"));
}

async fn a_post_of_no_known_article_has_a_story_too(world: World) {
    let [post, copy] =
        [0, 1].map(|_| world.bluesky().post_outside("desk", "From the archive https://example.org/1998"));
    world.act("accounts", &world.connect(world.bluesky(), "desk").await, "scan", Value::Null).await.ok();
    for query in [post.url.as_str(), "https://example.org/1998"] {
        let story = ask(&world, &json!(query)).await.ok();
        assert_eq!(
            (&story["article"], column(&story["posts"], "remote_id")),
            (&Value::Null, vec![post.id.as_str(), &copy.id])
        );
        assert_eq!(column(&story["entries"], "event"), ["pair_found"]);
    }
}

async fn the_trail_filters_by_person_account_event_and_date(world: World) {
    let ([first], [second]) = (world.idle_drafts(world.mastodon()).await, world.idle_drafts(world.bluesky()).await);
    world.person(Role::Editor).await.validate(&first).await.ok();
    world.advance(3600);
    let later = world.clock.now();
    world.validate(&second).await.ok();
    let filters = [
        ("actor=editor".to_owned(), vec!["validated"]),
        ("account_id=2".to_owned(), vec!["validated", "prepared", "account_connected"]),
        ("event=prepared&article_id=1".to_owned(), vec!["prepared", "prepared"]),
        (format!("from={later}"), vec!["validated"]),
        (format!("to={later}&event=validated&actor=admin"), vec![]),
    ];
    for (filter, events) in filters {
        assert_eq!(column(&world.get(&format!("/trail?{filter}")).await["items"], "event"), events, "{filter}");
    }
    assert_eq!(world.call(Method::GET, "/trail?from=yesterday", Value::Null).await.refusal(), (400, "invalid_request"));
}

async fn an_export_is_whole_and_safe_in_a_spreadsheet(world: World) {
    let hostile = Story { title: "=HYPERLINK(\"x\"), été;@SUM(1)".into(), ..Story::new(700) };
    world.rehearsal.site().set_stories((1..700).map(Story::new).chain([hostile]).collect());
    let mut accounts = Vec::new();
    for name in ["a", "b", "c"] {
        accounts.push(world.connect(world.mastodon(), name).await);
    }
    world.add_feed(Format::Json, &accounts.iter().collect::<Vec<_>>(), 700).await;
    let export = async |query: &str| {
        let request = world.client.get(format!("{}/api/v1/trail/export?{query}", world.origin));
        request.bearer_auth(&world.token).send().await.unwrap().bytes().await.unwrap()
    };

    let entries: Vec<Value> = serde_json::from_slice(&export("format=json&event=prepared").await).unwrap();
    assert_eq!(entries.len(), 2100);
    assert_eq!(entries[..500], world.list("/trail?event=prepared&limit=500").await);
    assert_eq!(serde_json::from_slice::<Value>(&export("format=json&actor=nobody").await).unwrap(), json!([]));

    let file = export("format=csv&event=prepared").await;
    assert!(file.starts_with("\u{feff}at,actor,event,".as_bytes()));
    let rows: Vec<_> = csv::Reader::from_reader(&file[..]).into_records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), &rows[0][4]), (2100, "'=HYPERLINK(\"x\"), été;'@SUM(1)"));
}
