//! Searches and filters give the same rows as reading everything, on every page.

use std::collections::BTreeSet;

use semel_domain::text::fold;
use semel_tests::{World, on_both_engines};
use serde_json::{Value, json};

on_both_engines!(a_demos_lists_agree_with_a_full_reading, a_search_follows_edits_and_an_erasure);

async fn pages(world: &World, path: &str, limit: u32) -> Vec<Value> {
    let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(from) = cursor {
        let mut page = world.get(&format!("{path}&limit={limit}&cursor={from}")).await;
        items.append(page["items"].as_array_mut().unwrap());
        cursor = page["next_cursor"].as_str().map(String::from);
    }
    items
}

/// Fails on a row that comes twice.
fn ids<'a>(items: impl IntoIterator<Item = &'a Value>) -> BTreeSet<&'a str> {
    items.into_iter().fold(BTreeSet::new(), |mut ids, item| {
        assert!(ids.insert(item["id"].as_str().unwrap()), "{item} comes twice");
        ids
    })
}

fn says(intent: &Value, words: &str) -> bool {
    let headline = format!("{} {}", intent["article_title"].as_str().unwrap(), intent["link"].as_str().unwrap());
    let own = intent["text"].as_str().filter(|_| intent["edited"] == true).unwrap_or_default();
    [&headline, own].iter().any(|text| words.split('+').all(|word| fold(text).contains(&fold(word))))
}

async fn a_demos_lists_agree_with_a_full_reading(world: World) {
    for name in ["one", "two", "three"] {
        world.connect(world.mastodon(), name).await;
    }
    let desk = &world.node.desk;
    desk.invent_past(&desk.authenticate(&world.token).await.unwrap(), 200, |_| ()).await.unwrap();
    let all = pages(&world, "/intents?", 500).await;
    assert_eq!(all.len(), 200);

    for words in ["DÉVOILE", "habitants", "budget+winter", "lefil+hou", "zeppelin"] {
        for (filter, field, value) in
            [("", "kind", "share"), ("state=cancelled", "state", "cancelled"), ("account_id=2", "account_id", "2")]
        {
            let wanted = all.iter().filter(|intent| intent[field] == value && says(intent, words));
            let found = pages(&world, &format!("/intents?q={words}&{filter}"), 7).await;
            assert_eq!(ids(&found), ids(wanted), "{words} {filter}");
        }
    }
    assert!(all.iter().any(|intent| says(intent, "habitants")) && all.iter().any(|intent| says(intent, "lefil+hou")));

    let trail = pages(&world, "/trail?", 97).await;
    assert!(trail.is_sorted_by(|later, earlier| later["at"].as_str() >= earlier["at"].as_str()));
    for (field, value) in [
        ("actor", "night desk"),
        ("actor", "semel"),
        ("event", "cancelled"),
        ("event", "published"),
        ("account_id", "3"),
    ] {
        let found = pages(&world, &format!("/trail?{field}={value}"), 61).await;
        assert!(!found.is_empty());
        assert_eq!(ids(&found), ids(trail.iter().filter(|entry| entry[field] == value)), "{field}");
    }
}

async fn a_search_follows_edits_and_an_erasure(world: World) {
    let [draft] = world.idle_drafts(world.mastodon()).await;
    let count = async |words: &str| world.list(&format!("/intents?q={words}")).await.len();
    let draft = world.edit(&draft, "A zeppelin").await.ok();
    assert_eq!((count("zeppelin").await, count("harbour").await), (1, 1));
    world.edit(&draft, "An airship: Straße, οδός").await.ok();
    assert_eq!((count("zeppelin").await, count("airship").await), (0, 1));
    assert_eq!([count("ship").await, count("ai").await, count("ip").await, count("a").await], [1, 1, 0, 0]);

    assert_eq!(count(&"airship+".repeat(40)).await, 1);
    let refusal = world.call(reqwest::Method::GET, &format!("/intents?q={}", "airship+".repeat(41)), Value::Null).await;
    assert_eq!((refusal.status, &refusal.body["detail"]), (400, &json!("a search takes 40 words at most")));

    assert_eq!(count("STRASSE+ΟΔΟΣ").await, 1);

    let article = json!({ "id": draft["article_id"] });
    world.act("articles", &article, "withdrawal", json!({ "reason": "a court order" })).await.ok();
    world.act("articles", &article, "erasure", Value::Null).await.ok();
    let indexed = world.ledger.direct().await.texts("SELECT words FROM search").await;
    assert!(indexed.iter().all(|words| !words.contains("airship") && !words.contains("harbour")), "{indexed:?}");
}
