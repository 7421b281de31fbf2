//! Preparing, writing and finding Bluesky posts.

use std::time::Duration;

use semel_domain::Network::Bluesky;
use semel_domain::{Category, Failure, Outcome, Receipt, Timestamp};
use semel_networks::{Card, Draft, Payload, Session, Settings, Staged, connector, default_text_limit};
use serde_json::{Value, json};

use crate::mock::{DID, Mock, NOW, refusal, reply};

const LINK: &str = "https://example.org/a";

fn card(thumbnail_bytes: usize) -> Card {
    let thumbnail = Some(vec![0xff; thumbnail_bytes].into());
    Card { link: LINK.into(), title: "Titre".into(), description: "Chapô".into(), thumbnail }
}

async fn stage(mock: &Mock, card: Option<Card>, previous: Option<&str>, now: Timestamp) -> Result<Staged, Failure> {
    connector(Bluesky).stage(&mock.session(Bluesky), card.as_ref(), previous, now).await
}

fn payload(session: &Session, staged: &Staged) -> (Payload, Value) {
    let draft = Draft { text: "Été https://example.org/a", staged: Some(&staged.result) };
    let payload = connector(Bluesky).payload(&session.profile, &draft, NOW).unwrap();
    let write = payload.body.parse().unwrap();
    (payload, write)
}

fn uri(rkey: &str) -> String {
    format!("at://{DID}/app.bsky.feed.post/{rkey}")
}

/// A record whose key was made `age` seconds ago.
fn record(age: u64, created_at: &str) -> Value {
    let value = ((NOW - Duration::from_secs(age)).0 * 1000) << 10;
    let digit = |place: i64| b"234567abcdefghijklmnopqrstuvwxyz"[((value >> (5 * place)) & 31) as usize] as char;
    json!({ "uri": uri(&(0..13).rev().map(digit).collect::<String>()), "value": { "text": "a", "createdAt": created_at } })
}

#[test]
fn length_is_in_graphemes_unless_bytes_run_out_first() {
    let length = |text: &str| connector(Bluesky).length(&Settings::default(), text);
    assert_eq!(length("e\u{301}🇫🇷"), 2);
    assert_eq!(length(&"👨‍👩‍👧‍👦".repeat(120)), default_text_limit(Bluesky));
    assert_eq!(length(&"👨‍👩‍👧‍👦".repeat(121)), 303);
    assert_eq!(length(&format!("{} {LINK}/{}", "a".repeat(260), "b".repeat(30))), 313);
}

#[tokio::test]
async fn a_write_carries_the_card_and_succeeds_only_if_its_key_is_free() {
    let blob = json!({ "$type": "blob", "ref": { "$link": "bafk" }, "mimeType": "image/jpeg", "size": 3 });
    let mock = Mock::always(200, json!({ "blob": blob })).await;
    let staged = stage(&mock, Some(card(3)), None, NOW).await.unwrap();
    assert!(staged.lasts < Duration::from_secs(3600));
    assert_eq!(mock.asked()[0].headers["content-type"], "image/jpeg");

    let session = mock.session(Bluesky);
    let (payload, write) = payload(&session, &staged);
    assert_eq!(write.get("swapRecord"), Some(&Value::Null));
    assert_eq!(payload.chosen_id, write["rkey"].as_str().map(uri));
    assert_eq!(write["record"]["createdAt"], "2027-01-01T00:00:00.000Z");
    assert_eq!(write["record"]["facets"][0]["features"][0]["uri"], LINK);
    let external = json!({ "uri": LINK, "title": "Titre", "description": "Chapô", "thumb": blob });
    assert_eq!(write["record"]["embed"], json!({ "$type": "app.bsky.embed.external", "external": external }));
    assert!(connector(Bluesky).payload(&session.profile, &Draft { text: "a", staged: None }, NOW).is_none());
}

#[tokio::test]
async fn a_record_key_lasts_as_long_as_its_intent() {
    let mock = Mock::always(200, json!({ "blob": {} })).await;
    let id = |staged: &Staged| payload(&mock.session(Bluesky), staged).0.chosen_id;
    let first = stage(&mock, None, None, NOW).await.unwrap();
    let again = stage(&mock, Some(card(3)), Some(&first.result), NOW + Duration::from_secs(86_400)).await.unwrap();
    assert_eq!(id(&first), id(&again));
    assert_ne!(id(&first), id(&stage(&mock, None, None, NOW).await.unwrap()));
    assert!(stage(&mock, None, Some("{}"), NOW).await.is_err());
}

#[tokio::test]
async fn a_refused_image_leaves_a_card_without_one_but_other_failures_stop_the_post() {
    for (status, error, bytes, expected) in [
        (400, "InvalidMimeType", 3, None),
        (413, "PayloadTooLarge", 3, None),
        (500, "NeverAsked", 1_000_001, None),
        (500, "InternalServerError", 3, Some(Category::Temporary)),
        (200, "NoBlob", 3, Some(Category::Temporary)),
        (400, "ExpiredToken", 3, Some(Category::Reconnect)),
    ] {
        let mock = Mock::start(move |_| refusal(status, error)).await;
        let external = |staged| payload(&mock.session(Bluesky), &staged).1["record"]["embed"]["external"].take();
        let staged = stage(&mock, Some(card(bytes)), None, NOW).await.map(external).map_err(|failure| failure.category);
        let bare = json!({ "uri": LINK, "title": "Titre", "description": "Chapô" });
        assert_eq!(staged, expected.map_or(Ok(bare), Err), "{error}");
    }
}

#[tokio::test]
async fn a_created_post_links_to_the_accounts_web_app() {
    let mock = Mock::always(200, json!({ "uri": uri("3jzfcijpj2z2a") })).await;
    let mut session = mock.session(Bluesky);
    session.profile.settings.web_app = "https://app.example/sky/".parse().ok();
    let url = Some(format!("https://app.example/sky/profile/{DID}/post/3jzfcijpj2z2a"));
    let created = Outcome::Created(Receipt { remote_id: uri("3jzfcijpj2z2a"), url });
    assert_eq!(connector(Bluesky).create(&session, "key", "{}").await, created);
    assert_eq!(mock.asked()[0].path, "/xrpc/com.atproto.repo.putRecord");
}

#[tokio::test]
async fn a_listing_reaches_back_by_its_keys_whatever_dates_the_posts_claim() {
    for (count, seconds, expected) in [(900, 150, (200, true)), (120, 999, (120, true)), (900, 999, (500, false))] {
        let mock = Mock::start(move |asked| {
            let first = asked.query.get("cursor").map_or(0, |cursor| cursor.parse().unwrap());
            let records: Vec<_> = (first..count).take(100).map(|age| record(age, "2001-01-01T00:00:00Z")).collect();
            let cursor = (!records.is_empty()).then(|| (first + 100).to_string());
            reply(200, json!({ "records": records, "cursor": cursor }))
        })
        .await;
        let since = NOW - Duration::from_secs(seconds);
        let listing = connector(Bluesky).list(&mock.session(Bluesky), since).await.unwrap();
        assert_eq!((listing.posts.len(), listing.complete), expected);
        assert_eq!(listing.posts[0].created_at, NOW);
    }
}

#[tokio::test]
async fn a_post_is_read_with_every_link_it_carries_and_no_token() {
    let mut found = record(3600, "2027-01-01T00:00:00Z");
    found["value"]["text"] = "Lire\0 example.org/lo...".into();
    found["value"]["embed"] = json!({ "external": { "uri": LINK } });
    found["value"]["facets"] =
        json!([{ "features": [{ "$type": "app.bsky.richtext.facet#link", "uri": "https://example.org/long" }] }]);
    let mock = Mock::always(200, &found).await;
    let post = connector(Bluesky).read(&mock.session(Bluesky), found["uri"].as_str().unwrap()).await.unwrap().unwrap();
    assert_eq!((post.text.as_str(), post.created_at), ("Lire example.org/lo...", NOW));
    assert_eq!(post.links, ["https://example.org/long", LINK]);
    assert!(!mock.asked()[0].headers.contains_key("authorization"));
}

#[tokio::test]
async fn a_post_is_gone_only_when_the_server_says_so() {
    let (own, foreign) = (uri("3jzfcijpj2z2a"), "at://did:plc:other/app.bsky.feed.post/3jzfcijpj2z2a");
    for (status, error, id, expected) in [
        (400, "RecordNotFound", own.as_str(), Ok(None)),
        (400, "InvalidRequest", &own, Err(Category::Temporary)),
        (404, "NotFound", &own, Err(Category::Temporary)),
        (400, "RecordNotFound", foreign, Err(Category::Permission)),
    ] {
        let mock = Mock::start(move |_| refusal(status, error)).await;
        let read = connector(Bluesky).read(&mock.session(Bluesky), id).await;
        assert_eq!(read.map_err(|failure| failure.category), expected, "{error}");
    }
}
