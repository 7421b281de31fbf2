//! Times a scan of realistic accounts, and of accounts built to defeat its blocks.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::prelude::*;
use semel_domain::pairing::{Candidate, suspects};
use semel_domain::{ArticleId, IntentId, PostId, Timestamp, links};

const RUNS: usize = 3;
const WORDS: &str = "le la des pour après l’hôpital grève maire été procès réforme école préfet Lyon Marseille budget \
    tempête élèves député marché sécheresse annonce ferme refuse the of after council strike court school minister \
    London prices storm report election police bridge warns opens rises 12 300 2026";
const LINK: &str = "https://www.news.example/politics/2026/05/04/council-approves-the-tram_6001234.html";

fn sentence(rng: &mut StdRng, words: usize) -> String {
    let known: Vec<_> = WORDS.split_whitespace().collect();
    (0..words).filter_map(|_| known.choose(rng).copied()).collect::<Vec<_>>().join(" ")
}

fn post(id: i64, seconds: i64, text: String) -> Candidate {
    let (links, created_at) = (links::carried(vec![], &text), Timestamp(seconds * 1000));
    Candidate { id: PostId(id), text, links, created_at, article: None, intent: None, deliberate: false }
}

/// A post every ten minutes: 80% articles, 10% live updates, 5% without a link, 3% formulas and 2% copies.
fn newsroom(size: i64) -> Vec<Candidate> {
    let mut rng = StdRng::seed_from_u64(1);
    let mut posts: Vec<Candidate> = Vec::new();
    for id in 0..size {
        let (title, kind) = (sentence(&mut rng, 14), rng.random_range(0..100));
        let text = match (kind, posts.last()) {
            (0..2, Some(last)) => format!("🔴 URGENT : {}", last.text),
            (2..5, _) => format!("La une du jour https://www.news.example/une/{id}"),
            (5..10, _) => title,
            (10..20, _) => format!("{title} https://www.news.example/live/{}", id / 200),
            _ => format!("{title}\n\n{}?utm_source=social&utm_medium=feed", LINK.replace("6001234", &id.to_string())),
        };
        let ours = (kind >= 20).then_some(id);
        posts.push(Candidate { article: ours.map(ArticleId), intent: ours.map(IntentId), ..post(id, id * 600, text) });
    }
    posts.shuffle(&mut rng);
    posts
}

/// A post every second, so that time rules out no comparison.
fn burst(size: i64, text: impl Fn(i64) -> String) -> Vec<Candidate> {
    (0..size).map(|id| post(id, id, text(id))).collect()
}

/// Prints the fastest run, which other processes disturbed the least. An argument selects accounts by name.
fn time(name: &str, posts: impl FnOnce() -> Vec<Candidate>) {
    if std::env::args().skip(1).any(|wanted| !wanted.starts_with('-') && !name.contains(&wanted)) {
        return;
    }
    let (posts, mut fastest, mut pairs) = (posts(), Duration::MAX, 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        pairs = suspects(black_box(&posts)).len();
        fastest = fastest.min(start.elapsed());
    }
    println!("{name:<28} {:>7} posts {pairs:>7} pairs {:>6} ms", posts.len(), fastest.as_millis());
}

fn main() {
    let mut rng = StdRng::seed_from_u64(2);
    let (title, essay) = (sentence(&mut rng, 14), sentence(&mut rng, 10_000));
    for size in [10_000, 100_000, 200_000] {
        time("newsroom", || newsroom(size));
        time("one text, one link", || burst(size, |_| format!("{title} {LINK}")));
        time("one link, last word differs", || burst(size, |id| format!("{title} {id} {LINK}")));
        time("one text, other links", || burst(size, |id| format!("{title} {LINK}?id={id}")));
        time("no link, last word differs", || burst(size, |id| format!("{title} {id}")));
        time("no text, no link", || burst(size, |_| String::new()));
    }
    for size in [100, 200] {
        time("10,000 words, last differs", || burst(size, |id| format!("{essay} {id} {LINK}")));
        time("one word of 60,000 letters", || burst(size, |id| format!("{}{id} {LINK}", "a".repeat(60_000))));
        time("10,000 labels", || burst(size, |id| format!("{}{id} {LINK}", "live: ".repeat(10_000))));
        time("one word 10,000 times", || burst(size, |id| format!("{}{id} {LINK}", "goal! ".repeat(10_000))));
    }
}
