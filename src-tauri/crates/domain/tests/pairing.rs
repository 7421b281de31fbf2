//! Precision and recall of pairing on the model-labelled pairs in `pairs/`.

use semel_domain::pairing::{Candidate, suspects};
use semel_domain::{ArticleId, PostId, Timestamp, links};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
struct Pair {
    copy: bool,
    gap_seconds: i64,
    #[serde(default)]
    same_article: bool,
    a: Post,
    b: Post,
}

#[derive(Debug, Deserialize)]
struct Post {
    text: String,
    card: Option<String>,
    #[serde(default)]
    deliberate: bool,
}

impl Pair {
    fn is_suspected(&self) -> bool {
        let candidate = |id, post: &Post, seconds: i64| Candidate {
            id: PostId(id),
            text: post.text.clone(),
            links: links::carried(post.card.iter().cloned().collect(), &post.text),
            created_at: Timestamp(seconds * 1000),
            article: self.same_article.then_some(ArticleId(1)),
            intent: None,
            deliberate: post.deliberate,
        };
        !suspects(&[candidate(1, &self.a, 0), candidate(2, &self.b, self.gap_seconds)]).is_empty()
    }
}

/// Prints the totals of one half, and returns whether they meet the target along with the pairs that were misjudged.
fn measure(half: &str) -> (bool, Vec<Pair>) {
    let lines = std::fs::read_to_string(format!("{}/tests/pairs/{half}.jsonl", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let pairs: Vec<Pair> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (total, copies) = (pairs.len(), pairs.iter().filter(|pair| pair.copy).count());
    let wrong: Vec<_> = pairs.into_iter().filter(|pair| pair.is_suspected() != pair.copy).collect();
    let missed = wrong.iter().filter(|pair| pair.copy).count();
    let (found, false_alarms) = (copies - missed, wrong.len() - missed);
    let percent = |whole: usize| 100.0 * found as f64 / whole as f64;
    let (precision, recall) = (percent(found + false_alarms), percent(copies));
    println!(
        "{half}: {total} pairs, {found} of {copies} copies found, {false_alarms} false alarms: \
         precision {precision:.1}%, recall {recall:.1}%"
    );
    (total >= 100 && precision >= 99.0 && recall >= 98.0, wrong)
}

#[test]
fn the_tuning_half_meets_the_target() {
    let (met, wrong) = measure("tuning");
    assert!(met, "{wrong:#?}");
}

/// Its texts are never shown, so that nobody tunes on them.
#[test]
fn the_held_out_half_meets_the_target() {
    assert!(measure("held-out").0, "precision must reach 99% and recall 98%");
}
