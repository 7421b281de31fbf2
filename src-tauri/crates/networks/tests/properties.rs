//! Counting, escaping and its undoing, for any text, against simulators that share no code with the connectors.
//! Then facets, permalinks and waits.

#[expect(dead_code)]
#[path = "meta/desk.rs"]
mod desk;
#[expect(dead_code)]
#[path = "connectors/mock.rs"]
mod mock;
#[expect(dead_code)]
#[path = "meta/rehearsed.rs"]
mod rehearsed;

use std::sync::LazyLock;
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use semel_domain::matching::{Match, Seen, Sent, find};
use semel_domain::text::canonical;
use semel_domain::{IntentId, Network, PostId, links};
use semel_networks::{Draft, Profile, Settings, connector};

use self::rehearsed::Rehearsed;

/// Each network takes some of these for markup, counts them its own way, or rewrites them.
const TEXT: &str = concat!(
    "A(Lyon|l’été|e\u{301}|日本|👨‍👩‍👧|🇫🇷|&amp;|&lt;|[ \n\u{a0}]|[()\\[\\]{}<>|*_~#@&\\\\\"%+=]|@\\[1:2\\]",
    "| #Grève | @desk@social\\.example\\.org | lemonde\\.fr | https://news\\.example\\.org/a_b\\?p=1&q=\\(2\\) ){0,14}"
);
/// Pieces of addresses and hashtags, run together.
const SCRAPS: &str = "(https://|t\\.co|\\.fr|\\.рф| #|a|é|e\u{301}|日本|👨‍👩‍👧|[ .:/?@#()_7-]){0,16}";
const POSTS: usize = 25;
/// Facebook's limit would make the test slow.
const LONGEST: u32 = 5000;

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn length(network: Network, text: &str) -> u32 {
    connector(network).length(&Settings::default(), text)
}

static PROFILE: LazyLock<Profile> =
    LazyLock::new(|| mock::session(&"https://social.example".parse().unwrap(), Network::Mastodon).profile);

proptest! {
    #![proptest_config(seeded())]

    /// Cutting a draft to fit searches by halves, which needs this.
    #[test]
    fn one_more_word_never_makes_a_text_shorter(text in TEXT, word in TEXT) {
        for &network in Network::ALL {
            prop_assert!(length(network, &format!("{text} {word}")) > length(network, &text), "{}", network);
        }
    }

    #[test]
    fn an_address_weighs_the_same_at_any_length_where_it_is_shortened(text in TEXT, path in "[a-z/]{0,200}") {
        for network in [Network::Mastodon, Network::X] {
            let with = |path: &str| length(network, &format!("{text} https://example.org/{path}a"));
            prop_assert_eq!(with(&path), with(""), "{}", network);
        }
    }

    #[test]
    fn facets_are_in_order_and_cover_what_they_name(start in TEXT, end in SCRAPS) {
        let (text, staged) = (format!("{start}{end} #fin"), Some(r#"{"rkey":"3jzfcijpj2z2a"}"#));
        let draft = Draft { text: &text, link: None, image: None };
        let payload = connector(Network::Bluesky).payload(&PROFILE, &draft, staged, mock::NOW);
        let (write, mut reached) = (payload.unwrap().body.parse::<serde_json::Value>().unwrap(), 0);
        for facet in write["record"]["facets"].as_array().unwrap() {
            let [from, to] = ["byteStart", "byteEnd"].map(|name| facet["index"][name].as_u64().unwrap() as usize);
            let (feature, covered) = (&facet["features"][0], &text[from..to]);
            let is_named = covered.strip_prefix('#').map_or(feature["uri"] == covered, |tag| feature["tag"] == tag);
            prop_assert!(from >= reached && is_named, "{}", facet);
            reached = to;
        }
        prop_assert_eq!(reached, text.len());
    }

    #[test]
    fn a_permalink_names_its_post_on_its_own_host_only(
        id in "[1-9][0-9]{0,17}", key in "[2-7a-j][2-7a-z]{12}", code in "[Ab_-]{4}", end in r"/?(\?s=20)?(#top)?"
    ) {
        for (network, address, expected) in [
            (Network::Bluesky, format!("bsky.app/profile/desk/post/{key}"), format!("at://7/app.bsky.feed.post/{key}")),
            (Network::Facebook, format!("www.facebook.com/7/posts/{id}"), format!("7_{id}")),
            (Network::Linkedin, format!("www.linkedin.com/posts/desk_été-share-{id}-{code}"), format!("urn:li:share:{id}")),
            (Network::Mastodon, format!("social.example/@desk/{id}"), id.clone()),
            (Network::X, format!("x.com/desk/status/{id}"), id.clone()),
        ] {
            let elsewhere = address.replacen('/', ".example/", 1);
            let locate = |address: String| connector(network).locate(&PROFILE, &format!("https://{address}{end}").parse().unwrap());
            prop_assert_eq!([address, elsewhere].map(locate), [Some(expected), None]);
        }
    }
}

#[tokio::test]
async fn a_text_at_the_limit_is_accepted_shown_as_written_and_found_again() {
    for &network in Network::ALL {
        let variant = connector(network).rules().variants.first().copied();
        let (mut account, mut runner) = (Rehearsed::start((network, variant)).await, TestRunner::new(seeded()));
        account.session.profile.settings.web_app = account.simulator().url().parse().ok();
        let limit = account.session.profile.text_limit.min(LONGEST);
        let texts = std::iter::repeat_with(|| TEXT.new_tree(&mut runner).unwrap().current() + " a");
        let valid =
            texts.filter(|text| length(network, text) <= limit && connector(network).flaw(text, None).is_none());
        for text in valid.take(POSTS) {
            let text = format!("{text}{}", "a".repeat((limit - length(network, &text)) as usize));
            assert!(length(network, &text) <= limit, "{network}: {text}");
            let link = links::carried(Vec::new(), &text).into_iter().next();
            let made = account.post(Draft { text: &text, link: link.as_deref(), ..desk::PHOTO }).await;
            assert_eq!(canonical(&made.text.replace('\u{2060}', "")), canonical(&text), "{network}");

            let post = account.connector.read(&account.session, &made.id).await.unwrap().unwrap();
            let (intent_id, started_at, last_post_id) = (IntentId(1), post.created_at, PostId(0));
            let sent = Sent { intent_id, text, link, chosen_id: None, started_at, last_post_id };
            let seen = [Seen { id: PostId(1), claimed_by: None, adopted: false, gone: false, post }];
            assert!(matches!(find(&sent, &[], &seen), Match::Proven(_)), "{network}: {sent:?} was read as {seen:?}");
        }
    }
}

#[tokio::test]
async fn a_wait_is_the_same_in_any_spelling_and_by_any_servers_clock() {
    let mut runner = TestRunner::new(seeded());
    for _ in 0..12 {
        let (now, wait) = (1_000_000_000..4_000_000_000i64, 0..15_000i64).new_tree(&mut runner).unwrap().current();
        let [date, until] = [now, now + wait].map(|seconds| chrono::DateTime::from_timestamp(seconds, 0).unwrap());
        let expected = Duration::from_secs(wait.unsigned_abs()).min(Duration::from_hours(3));
        for spelt in [wait.to_string(), (now + wait).to_string(), until.to_rfc2822(), until.to_rfc3339()] {
            let refusal =
                (StatusCode::TOO_MANY_REQUESTS, [("date", date.to_rfc2822()), ("retry-after", spelt.clone())]);
            let server = mock::Mock::start(move |_| refusal.clone().into_response()).await;
            let failure = connector(Network::Mastodon).verify(&server.session(Network::Mastodon)).await.unwrap_err();
            assert_eq!(failure.retry_after, Some(expected), "{spelt} at {date}");
        }
    }
}
