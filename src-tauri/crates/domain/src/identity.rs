//! Which article a feed's entry is: by its id first, then by its normalised address.

use std::collections::{HashMap, HashSet};

use crate::address::normalise;
use crate::text::fold;
use crate::{ArticleId, FeedId};

/// Above this, two titles are versions of one headline.
const RELATED: f64 = 0.5;

words! {
    /// Why a person must look at an article before it gets drafts.
    Hold {
        /// A new entry took the address of an article with an unrelated title.
        ReusedAddress = "reused_address",
        /// The entry has no id or address of its own.
        NoIdentity = "no_identity",
    }
}

/// What an entry says about who it is.
#[derive(Debug, Clone, Copy)]
pub struct Claim<'a> {
    pub id: Option<&'a str>,
    pub link: Option<&'a str>,
    pub title: &'a str,
}

/// An entry's identifiers, each spelled with its scope so that it is unique in the organisation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Names {
    pub id: Option<String>,
    pub address: Option<String>,
    /// Another entry of the document, with another title, has this address.
    pub address_is_shared: bool,
    /// Recognises an entry that has nothing better, so that it is held once and not at every read.
    pub last_resort: String,
}

/// What the ledger holds under an identifier.
#[derive(Debug, Clone)]
pub enum Known {
    Article {
        id: ArticleId,
        title: String,
    },
    /// An address that different entries have shared identifies none of them.
    Shared,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Identity<'a> {
    pub verdict: Verdict,
    /// Identifiers to record for the article, none of them known so far.
    pub learnt: Vec<&'a String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Verdict {
    Same(ArticleId),
    New(Option<Hold>),
}

/// The identifier that a link amounts to.
pub fn address_name(link: &str) -> Option<String> {
    normalise(link).map(|address| format!("address {address}"))
}

/// The address in an identifier, if it is one.
pub fn address_of(name: &str) -> Option<&str> {
    name.strip_prefix("address ")
}

fn scoped_id(feed: FeedId, id: &str) -> String {
    let is_uri = ["urn:", "tag:"].iter().any(|scheme| id.starts_with(scheme));
    match normalise(id).or_else(|| is_uri.then(|| id.to_owned())) {
        Some(uri) => format!("id {uri}"),
        None => format!("feed {feed} id {id}"),
    }
}

/// The identifiers that come with more than one value.
fn disputed<T: PartialEq>(given: impl Iterator<Item = (Option<String>, T)>) -> HashSet<Option<String>> {
    let mut first = HashMap::new();
    let mut disputed = HashSet::new();
    for (name, value) in given.filter(|(name, _)| name.is_some()) {
        match first.get(&name) {
            Some(earlier) if *earlier != value => drop(disputed.insert(name)),
            Some(_) => {}
            None => drop(first.insert(name, value)),
        }
    }
    disputed
}

/// The names of every entry of one document.
pub fn names(feed: FeedId, claims: &[Claim<'_>]) -> Vec<Names> {
    let mut names: Vec<_> = claims
        .iter()
        .map(|claim| {
            let address = claim.link.and_then(address_name);
            Names {
                id: claim.id.map(|id| scoped_id(feed, id)),
                last_resort: format!("feed {feed} {} title {}", address.as_deref().unwrap_or(""), fold(claim.title)),
                address,
                address_is_shared: false,
            }
        })
        .collect();
    let with_titles = || names.iter().zip(claims.iter().map(|claim| fold(claim.title)));
    let titles_differ = disputed(with_titles().map(|(names, title)| (names.id.clone(), title)));
    let addresses_differ = disputed(names.iter().map(|names| (names.id.clone(), names.address.clone())));
    let ids_differ = disputed(names.iter().map(|names| (names.address.clone(), names.id.clone())));
    let shared = disputed(with_titles().map(|(names, title)| (names.address.clone(), title)));
    for names in &mut names {
        // One entry listed twice, before and after a correction, does not share its address with itself.
        names.address_is_shared =
            shared.contains(&names.address) && (names.id.is_none() || ids_differ.contains(&names.address));
        // Some feeds give one id to unrelated entries.
        if titles_differ.contains(&names.id) && addresses_differ.contains(&names.id) {
            names.id = None;
        }
    }
    names
}

pub fn identify<'a>(names: &'a Names, title: &str, known: &HashMap<String, Known>) -> Identity<'a> {
    let id = names.id.as_ref();
    let address = names.address.as_ref().filter(|address| !matches!(known.get(*address), Some(Known::Shared)));
    let last_resort = (id.is_none() && address.is_none()).then_some(&names.last_resort);
    let article = |name: Option<&String>| match known.get(name?)? {
        Known::Article { id, title } => Some((*id, title)),
        Known::Shared => None,
    };
    let related = |other: &str| strsim::sorensen_dice(&fold(title), &fold(other)) >= RELATED;
    let verdict = match (article(id.or(last_resort)), article(address)) {
        (Some((article, _)), _) => Verdict::Same(article),
        (None, Some((article, other))) if id.is_none() || related(other) => Verdict::Same(article),
        (None, Some(_)) => Verdict::New(Some(Hold::ReusedAddress)),
        (None, None) => Verdict::New(last_resort.map(|_| Hold::NoIdentity)),
    };
    let learnt = [id, address, last_resort].into_iter().flatten().filter(|name| !known.contains_key(*name)).collect();
    Identity { verdict, learnt }
}
