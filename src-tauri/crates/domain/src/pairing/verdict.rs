//! Weighing two posts: what they lead to, how far apart they are, what they say and why they were sent.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::likeness::{Latitude, alike};
use super::page::{Kind, Page};
use super::vocabulary::{is_periodic, is_personal};
use super::wording::Wording;
use super::{Candidate, Ground, Suspicion};
use crate::Timestamp;

/// A double click or a retry. "Goal!" twice is a copy only this close.
const MOMENT: Duration = Duration::from_mins(5);
/// A resend or a colleague's post, yet well short of the gap between a morning and an evening bulletin.
pub const CLOSE: Duration = Duration::from_hours(3);
/// A feed seldom lists an article for longer, so a later repeat is somebody's choice.
const FEED_LIFE: Duration = Duration::from_hours(30 * 24);
const HOUR: Duration = Duration::from_hours(1);
const DAY: Duration = Duration::from_hours(24);
/// A text with fewer words is an exclamation or a feature's name, which may well come twice.
const SENTENCE: usize = 6;
/// A text posted on this many days is a formula, whatever its words.
const HABIT: usize = 4;
/// Further addresses in one post are ignored.
const PAGES: usize = 8;

/// A post, read once for all its comparisons.
pub struct Reading<'a> {
    pub post: &'a Candidate,
    pub wording: Wording,
    pub pages: Vec<Page>,
    /// The account posts these words day after day.
    habitual: bool,
}

/// What the addresses and the ledger say of two posts.
#[derive(Clone, Copy)]
enum Target {
    Link(Kind),
    Article(Kind),
    /// One has no link, or a link that may be another address of the other's page.
    Unknown,
    Different,
}

impl<'a> Reading<'a> {
    pub fn of(post: &'a Candidate) -> Self {
        let mut pages: Vec<_> = post.links.iter().filter_map(|link| Page::at(link)).collect();
        pages.sort_unstable();
        pages.dedup();
        pages.truncate(PAGES);
        Self { post, wording: Wording::read(&post.text), pages, habitual: false }
    }

    pub fn shares_intent(&self, other: &Self) -> bool {
        self.post.intent.is_some() && self.post.intent == other.post.intent
    }

    /// Whether it reads as a headline: a sentence that its link echoes, and not about the newsroom.
    fn is_headline(&self) -> bool {
        let echoed = |keyword: &str| self.wording.key().contains(keyword);
        self.wording.body.len() >= SENTENCE
            && !self.wording.has(is_personal)
            && self.pages.iter().flat_map(Page::keywords).any(echoed)
    }

    /// Whether coming back after `gap` makes it a daily or weekly feature.
    fn is_formula(&self, gap: Duration) -> bool {
        let days = (gap.saturating_add(DAY / 2).as_secs() / DAY.as_secs()).max(1);
        let drift = gap.abs_diff(Duration::from_hours(24 * days));
        self.habitual
            || drift <= CLOSE && self.wording.has(is_periodic)
            || drift <= HOUR && matches!(days, 1 | 7) && !self.is_headline()
    }

    /// Its pages that `other` lacks.
    fn apart_from(&self, other: &Self) -> impl Iterator<Item = &Page> {
        self.pages.iter().filter(|page| !other.pages.contains(page))
    }
}

/// Marks the texts that the account keeps coming back to. `readings` are in order of time.
pub fn mark_habits(readings: &mut [Reading]) {
    let mut days: HashMap<&str, (Timestamp, usize)> = HashMap::with_capacity(readings.len());
    for Reading { post, wording, .. } in readings.iter().filter(|reading| !reading.post.deliberate) {
        let (last, count) = days.entry(wording.key()).or_insert((post.created_at, 1));
        if post.created_at.since(*last) >= DAY - CLOSE {
            (*last, *count) = (post.created_at, *count + 1);
        }
    }
    let habits: HashSet<_> =
        days.into_iter().filter(|(_, (_, count))| *count >= HABIT).map(|(key, _)| key.to_owned()).collect();
    for reading in readings {
        reading.habitual = habits.contains(reading.wording.key());
    }
}

fn target(a: &Reading, b: &Reading) -> Target {
    let shared = a.pages.iter().filter(|page| b.pages.contains(page)).map(|page| page.kind).max();
    // A subscription link under every post does not make their articles one.
    let diverge = a.apart_from(b).next().is_some() && b.apart_from(a).next().is_some();
    let masked = |a: &Reading, b: &Reading| {
        a.apart_from(b).all(|page| page.kind == Kind::Short || b.apart_from(a).any(|other| page.resembles(other)))
    };
    match (shared, a.post.article.zip(b.post.article)) {
        (Some(kind), _) if !diverge => Target::Link(kind),
        (_, Some((first, second))) if first == second => {
            Target::Article(a.pages.iter().chain(&b.pages).map(|page| page.kind).max().unwrap_or(Kind::Titled))
        }
        // A feed that changes its ids makes two articles of one, but so does a feature with a fixed slug.
        (_, known) if (masked(a, b) || masked(b, a)) && !(known.is_some() && a.wording.has(is_periodic)) => {
            Target::Unknown
        }
        _ => Target::Different,
    }
}

/// Whether the same words after `gap` would be an accident.
fn is_suspect(target: Target, gap: Duration, first: &Reading, second: &Reading) -> bool {
    let words = first.wording.body.len().min(second.wording.body.len());
    match target {
        Target::Different => false,
        // Two pictures without a caption.
        Target::Unknown if words == 0 => false,
        Target::Unknown | Target::Link(Kind::Live) | Target::Article(Kind::Live) => {
            gap <= if words < SENTENCE { MOMENT } else { CLOSE }
        }
        Target::Link(kind) | Target::Article(kind) if gap > CLOSE => {
            let formula = || first.is_formula(gap) && second.is_formula(gap);
            gap <= FEED_LIFE && (kind == Kind::Numbered || kind == Kind::Titled && !formula())
        }
        Target::Link(_) | Target::Article(_) => true,
    }
}

/// The suspicion that `second` repeats `first`, if there is one.
pub fn weigh(first: &Reading, second: &Reading) -> Option<Suspicion> {
    let same_intent = first.shares_intent(second);
    if second.post.deliberate && !same_intent {
        return None;
    }
    let target = target(first, second);
    let gap = second.post.created_at.since(first.post.created_at);
    if !same_intent && !is_suspect(target, gap, first, second) {
        return None;
    }
    let latitude = match target {
        Target::Link(kind) | Target::Article(kind) if kind >= Kind::Titled => Latitude::Wide,
        _ => Latitude::Narrow,
    };
    let alike = alike(&first.wording, &second.wording, latitude);
    if !same_intent && !alike {
        return None;
    }
    let same_text = alike && prose(&first.post.text).eq(prose(&second.post.text));
    let evidence = [
        (same_intent, Ground::SameIntent, 100),
        (matches!(target, Target::Link(_)), Ground::SameLink, 35),
        (matches!(target, Target::Article(_)), Ground::SameArticle, 30),
        (same_text, Ground::SameText, 50),
        (alike && !same_text, Ground::SimilarText, 40),
        (gap <= CLOSE, Ground::CloseInTime, 14),
    ];
    let (grounds, points): (_, Vec<u8>) =
        evidence.into_iter().filter_map(|(holds, ground, points)| holds.then_some((ground, points))).unzip();
    Some(Suspicion { first: first.post.id, second: second.post.id, score: points.iter().sum::<u8>().min(100), grounds })
}

/// The text as written, apart from spacing and addresses.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().filter(|piece| !piece.contains("://"))
}
