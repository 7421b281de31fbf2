//! The rules of pairing, one kind of post at a time, and the properties of a whole scan.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use semel_domain::pairing::{Candidate, Ground, suspects};
use semel_domain::{ArticleId, IntentId, PostId, Timestamp, links};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const TITLE: &str = "Council approves the new tram line to the airport";
const LINK: &str = "https://news.example/transport/tram-line-approved";
const LIVE: &str = "https://news.example/live/2026/05/04/evening";

fn post(id: i64, seconds: i64, text: &str) -> Candidate {
    Candidate {
        id: PostId(id),
        text: text.to_owned(),
        links: links::carried(vec![], text),
        created_at: Timestamp(seconds * 1000),
        article: None,
        intent: None,
        deliberate: false,
    }
}

fn shared(id: i64, seconds: i64) -> Candidate {
    post(id, seconds, &format!("{TITLE} {LINK}"))
}

fn pairs(posts: &[Candidate]) -> Vec<(i64, i64)> {
    suspects(posts).iter().map(|pair| (pair.first.0, pair.second.0)).collect()
}

/// Checks both orders of two texts that end in `link`.
#[track_caller]
fn check(copy: bool, gap: i64, link: &str, a: &str, b: &str) {
    for (a, b) in [(a, b), (b, a)] {
        let found = pairs(&[post(1, 0, &format!("{a} {link}")), post(2, gap, &format!("{b} {link}"))]);
        assert_eq!(!found.is_empty(), copy, "{a:?} then {b:?} after {gap} s, with {link:?}");
    }
}

#[test]
fn a_pair_gives_its_grounds_and_more_evidence_scores_higher() {
    let exact = &suspects(&[shared(1, 0), shared(2, 5)])[0];
    assert_eq!(exact.grounds, [Ground::SameLink, Ground::SameText, Ground::CloseInTime]);

    let moved = post(2, 2 * DAY, &format!("🔴 {TITLE} https://news.example/city/airport-tram"));
    let posts = [shared(1, 0), moved].map(|post| Candidate { article: Some(ArticleId(1)), ..post });
    let loose = &suspects(&posts)[0];
    assert_eq!(loose.grounds, [Ground::SameArticle, Ground::SimilarText]);
    assert!(loose.score < exact.score && exact.score < 100);
}

#[test]
fn two_posts_of_one_intent_always_pair() {
    let posts = [shared(1, 0), post(2, 400 * DAY, "Other words")];
    let found = suspects(&posts.map(|post| Candidate { intent: Some(IntentId(1)), deliberate: true, ..post }));
    assert_eq!((found[0].score, &found[0].grounds[..]), (100, &[Ground::SameIntent][..]));
}

#[test]
fn nearer_copies_do_not_hide_a_post_of_the_same_intent() {
    let ours = |post| Candidate { intent: Some(IntentId(1)), ..post };
    assert!(pairs(&[ours(shared(1, 0)), shared(2, 1), shared(3, 2), ours(shared(4, 3))]).contains(&(1, 4)));
}

#[test]
fn a_deliberate_post_repeats_nothing_but_can_be_repeated() {
    for intent in [None, Some(IntentId(1))] {
        let campaign = Candidate { intent: Some(IntentId(2)), deliberate: true, ..shared(2, 10) };
        assert_eq!(pairs(&[Candidate { intent, ..shared(1, 0) }, campaign, shared(3, 20)]), [(2, 3), (1, 3)]);
    }
}

#[test]
fn each_copy_pairs_with_its_two_nearest() {
    let copies: Vec<_> = (1..=100).map(|id| shared(id, id)).collect();
    assert_eq!(pairs(&copies[..3]), [(1, 2), (2, 3), (1, 3)]);
    assert_eq!(pairs(&copies).len(), 197);
}

#[test]
fn a_copy_is_found_behind_many_posts_with_its_link() {
    let mut posts: Vec<_> =
        (1..=50).map(|id| post(id, id, &format!("Count {id} is in from the north {LIVE}"))).collect();
    posts.push(post(51, 51, &posts[0].text));
    assert_eq!(pairs(&posts), [(1, 51)]);
}

#[test]
fn trimmings_cuts_and_typos_leave_a_copy() {
    for copy in [
        "BREAKING Council approves the new tram line to the airport",
        "🚨 Just in — “Council approves the new tram line to the airport” #transport via @news",
        "Transport | Council approves the new tram line to the airport - The Daily Example",
        "Council approves the new #tram line to the #airport",
        "Council&amp;nbsp;approves the new tramline to the airport. Read the full story here:",
        "Council approves the new tram line to the airport news.example/transport/tr…",
        "𝗖𝗼𝘂𝗻𝗰𝗶𝗹 approves the new tram li...",
        "Council approves the new tram line to the air",
        "Council aproves the new tram line to the airprot",
        "Council approves new tram line to the the airport",
    ] {
        check(true, 2 * DAY, LINK, TITLE, copy);
    }
    check(true, HOUR, LINK, "L’été coûte 10 000 € de plus", "À LIRE : L'e\u{301}te\u{301} coute 10000 € de plus");
}

#[test]
fn other_words_or_a_denial_under_one_link_are_no_copy() {
    for other in [
        "",
        "Council approves",
        "What the tram means for your street",
        "Council rejects the new tram line to the airport",
        "Council approves the new tram line to the station",
        "FALSE: Council approves the new tram line to the airport",
        "Council approves the new tram line to the airport, but not its budget",
        "Council approves the new tram line to the airport (2/3)",
    ] {
        check(false, MINUTE, LINK, TITLE, other);
    }
}

#[test]
fn an_update_that_changes_one_word_is_no_copy() {
    for (a, b) in [
        ("Lyon 1-0 Nice à la pause", "Lyon 1-1 Nice à la pause"),
        ("Il fait -5 degrés ce matin à Lille", "Il fait 5 degrés ce matin à Lille"),
        ("Le bilan de la tempête monte à 1", "Le bilan de la tempête monte à 12"),
        ("Iran recalls its ambassador", "Irak recalls its ambassador"),
        ("Goal for Martin after a corner", "Goal for Marin after a corner"),
        ("The coach has been hired", "The coach has been fired"),
        ("The bridge is now open", "The bridge is not open"),
        ("Police close the bridge", "Police closed the bridge"),
        ("Le Sénat vote le texte", "Le Sénat votera le texte"),
        ("Le ministre démissionne", "Le ministre ne démissionne pas"),
        ("Penalty for the visitors in the last minute", "Penalty for the visitors in the last minute: missed"),
    ] {
        for link in ["", LIVE, LINK] {
            check(false, MINUTE, link, a, b);
        }
    }
    for link in ["", LIVE] {
        check(false, MINUTE, link, "🟨 Carton pour Dupont", "🟥 Carton pour Dupont");
        check(false, MINUTE, link, "Vigilance orange aux orages #Rhône", "Vigilance orange aux orages #Isère");
        check(false, MINUTE, link, "La circulation est coupée", "Ligne B : la circulation est coupée");
    }
}

#[test]
fn without_a_link_only_a_close_repeat_is_a_copy() {
    check(true, HOUR, "", TITLE, TITLE);
    check(true, MINUTE, "", TITLE, &TITLE.replace("approves", "aproves"));
    check(false, DAY, "", TITLE, TITLE);
    check(true, 5, "", "GOAL!", "GOAL!");
    check(false, 20 * MINUTE, "", "GOAL!", "GOAL!");
    check(false, 5, "", "", "");
}

#[test]
fn a_daily_formula_is_a_copy_only_on_the_same_day() {
    for (text, path) in [
        ("La météo du jour", "meteo/lyon-69001"),
        ("Today's front page", ""),
        ("Sun, rain or snow? All the answers", "weather"),
        ("Le billet de Camille", "billet-camille"),
        ("Five things to know this morning", "five-things-to-know"),
    ] {
        let link = format!("https://news.example/{path}");
        check(false, DAY + 10 * MINUTE, &link, text, text);
        check(true, MINUTE, &link, text, text);
    }
}

#[test]
fn a_headline_is_a_copy_for_a_month_unless_it_comes_every_day() {
    check(true, DAY, LINK, TITLE, TITLE);
    check(true, 20 * DAY, LINK, TITLE, TITLE);
    check(false, 90 * DAY, LINK, TITLE, TITLE);
    assert_eq!(pairs(&[0, DAY, 2 * DAY, 3 * DAY, 3 * DAY + 1].map(|at| shared(at, at))), [(3 * DAY, 3 * DAY + 1)]);
}

#[test]
fn only_another_address_of_the_page_leaves_a_copy() {
    for (copy, other) in [
        (true, "http://www.news.example/transport/tram-line-approved/amp/?ref=home#comments"),
        (true, "https://sho.example/3xKp9"),
        (false, "https://news.example/transport/tram-line-approved?page=2"),
        (false, "https://news.example/transport/tram-line-extended"),
        (false, "https://other.example/transport/tram-line-approved"),
    ] {
        check(copy, MINUTE, TITLE, LINK, other);
    }
    let slug = "council-approves-airport-tram";
    check(true, MINUTE, TITLE, &format!("https://news.example/a/{slug}"), &format!("https://news.example/b/{slug}-2"));
}

#[test]
fn a_link_under_every_post_does_not_join_their_articles() {
    let footer = format!("{TITLE} https://news.example/subscribe");
    check(false, MINUTE, &footer, "https://news.example/story/1001", "https://news.example/story/1002");
}

fn account() -> impl Strategy<Value = Vec<Candidate>> {
    let text = "(🔴 |BREAKING: )?(Rates rise|Rates fall|Today's paper|Council ap{1,2}roves the new tram line)( #news)?";
    let link = prop::option::of("https://news\\.example/(weather|live/vote|tram-line|2026/05/rates)");
    let seconds = prop::sample::select(vec![0, 1, MINUTE, HOUR, DAY, 2 * DAY, 3 * DAY, 9 * DAY]);
    let parts = (text, link, seconds, prop::option::weighted(0.2, 0..4i64), prop::bool::weighted(0.1));
    prop::collection::vec(parts, 0..40).prop_map(|posts| {
        let posts = posts.into_iter().zip(0..).map(|((text, link, seconds, intent, deliberate), id)| {
            let text = format!("{text} {}", link.unwrap_or_default());
            Candidate { intent: intent.map(IntentId), deliberate, ..post(id, seconds, &text) }
        });
        posts.collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_of_the_posts_does_not_matter(
        (posts, shuffled) in account().prop_flat_map(|posts| (Just(posts.clone()), Just(posts).prop_shuffle()))
    ) {
        prop_assert_eq!(suspects(&posts), suspects(&shuffled));
    }

    #[test]
    fn tracking_tags_change_nothing(posts in account(), tag in r"\?utm_source=|\?fbclid=|#xtor=RSS-") {
        let mut tagged = posts.clone();
        for post in tagged.iter_mut().filter(|post| !post.links.is_empty()) {
            post.text += &format!("{tag}{}", post.id);
            post.links = links::carried(vec![], &post.text);
        }
        prop_assert_eq!(suspects(&posts), suspects(&tagged));
    }

    #[test]
    fn any_text_under_an_articles_link_is_a_copy_of_itself(
        text in r"(\PC|[ \n…#@&;/.<\u{301}\u{ad}-]|the |live |&amp;|https://){0,30}", other in r"\PC{0,20}"
    ) {
        let posts = [(1, &text), (2, &format!("{text}{other}")), (3, &text)];
        let posts = posts.map(|(id, text)| Candidate { links: vec![LINK.into()], ..post(id, id, text) });
        prop_assert!(pairs(&posts).contains(&(1, 3)));
    }
}
