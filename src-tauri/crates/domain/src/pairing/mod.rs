//! Whether two posts on one account are copies of each other, and why.

mod likeness;
mod page;
mod verdict;
mod vocabulary;
mod wording;

use std::cmp::Reverse;
use std::collections::HashMap;

use self::verdict::{CLOSE, Reading, mark_habits, weigh};
use crate::{ArticleId, IntentId, PostId, Timestamp};

/// How many earlier copies a post pairs with: enough for three copies to give all three pairs.
const COPIES: usize = 2;
/// How many of the latest posts in each of its blocks a post is compared with. This keeps the cost linear.
const LOOK_BACK: usize = 8;

/// A live post on the account.
#[derive(Debug, Clone)]
pub struct Candidate {
    pub id: PostId,
    pub text: String,
    /// Every address it carries, in its text or its card, as written.
    pub links: Vec<String>,
    pub created_at: Timestamp,
    /// The article that its intent or its link names, if Semel knows one.
    pub article: Option<ArticleId>,
    pub intent: Option<IntentId>,
    /// A person asked for it as a later campaign or a correction.
    pub deliberate: bool,
}

words! {
    /// One ground for a suspicion.
    Ground {
        SameIntent = "same_intent",
        SameLink = "same_link",
        /// Different addresses of one article.
        SameArticle = "same_article",
        SameText = "same_text",
        /// The words differ only by typography, tags, a prefix or a few letters.
        SimilarText = "similar_text",
        CloseInTime = "close_in_time",
    }
}

/// Two posts that look like copies. `first` is the earlier.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suspicion {
    pub first: PostId,
    pub second: PostId,
    /// From 0 to 100.
    pub score: u8,
    pub grounds: Vec<Ground>,
}

/// What a post may have in common with its copies.
#[derive(PartialEq, Eq, Hash)]
enum Block<'a> {
    Intent(IntentId),
    Article(ArticleId),
    Page(&'a str),
    Text(&'a str),
}

fn blocks<'a>(reading: &'a Reading) -> impl Iterator<Item = Block<'a>> {
    let Reading { post, wording, pages, .. } = reading;
    [post.intent.map(Block::Intent), post.article.map(Block::Article)]
        .into_iter()
        .flatten()
        .chain([Block::Text(wording.key())])
        .chain(pages.iter().map(|page| Block::Page(&page.key)))
}

/// The suspected pairs among one account's posts, in the order of their later post.
pub fn suspects(posts: &[Candidate]) -> Vec<Suspicion> {
    let mut posts: Vec<_> = posts.iter().collect();
    posts.sort_by_key(|post| (post.created_at, post.id));
    let mut readings: Vec<_> = posts.into_iter().map(Reading::of).collect();
    mark_habits(&mut readings);

    let mut members: HashMap<Block, Vec<usize>> = HashMap::with_capacity(2 * readings.len());
    let mut suspicions = Vec::new();
    for (at, second) in readings.iter().enumerate() {
        // A copy with a typo and no link shares no block with its original, but follows it closely.
        let close = |earlier: &usize| second.post.created_at.since(readings[*earlier].post.created_at) <= CLOSE;
        let mut earlier: Vec<_> = (0..at).rev().take(LOOK_BACK).take_while(close).collect();
        for block in blocks(second) {
            let members = members.entry(block).or_default();
            earlier.extend(members.iter().rev().take(LOOK_BACK));
            members.push(at);
        }
        // Posts of its own intent come first, so that no nearer look-alike hides a certain copy.
        earlier.sort_unstable_by_key(|earlier| Reverse((readings[*earlier].shares_intent(second), *earlier)));
        earlier.dedup();
        suspicions.extend(earlier.into_iter().filter_map(|first| weigh(&readings[first], second)).take(COPIES));
    }
    suspicions
}
