//! What an address says about its page. Looser than article identity, which may not guess: here the words of the two
//! posts must agree as well, and a person decides.

use super::vocabulary::{is_filler, is_live, is_periodic, is_section};
use crate::address::normalise;

/// Parameters that say where a reader came from, or how to lay the page out.
#[rustfmt::skip]
const IDLE_PARAMETERS: &[&str] = &[
    "ref", "referrer", "source", "src", "from", "origin", "via", "share", "cmp", "cmpid", "ocid", "ito", "smid",
    "amp", "output", "outputtype",
];

/// The fewest words in a slug that was made from a headline.
const SLUG: usize = 4;
const KEYWORDS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A short link, which may lead anywhere.
    Short,
    /// A home page, a section, the weather: the same address with new content every day.
    Standing,
    /// A running story.
    Live,
    /// It has a name of its own, as articles do and some standing pages too.
    Titled,
    /// It has a date or a serial number.
    Numbered,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Page {
    /// Equal for the secure, mobile and AMP addresses of a page.
    pub key: String,
    pub kind: Kind,
    /// The site and the last segment, if that was made from a headline.
    slug: Option<String>,
}

impl Page {
    pub fn at(address: &str) -> Option<Self> {
        let address = normalise(address)?;
        let (_, rest) = address.split_once("://")?;
        let (rest, fragment) = rest.split_once('#').unwrap_or((rest, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let (host, path) = rest.split_once('/')?;
        let host = ["www.", "m.", "mobile.", "amp."].iter().find_map(|name| host.strip_prefix(name)).unwrap_or(host);

        let mut key = String::with_capacity(address.len());
        key.push_str(host);
        for segment in path.split('/').filter(|segment| !matches!(*segment, "" | "amp" | "index.html")) {
            key.extend(["/", segment.trim_end_matches(".html").trim_end_matches(".amp")]);
        }
        let mut parameters: Vec<_> = query.split('&').filter(|parameter| selects(parameter)).collect();
        parameters.sort_unstable();
        key.extend(parameters.into_iter().flat_map(|parameter| ["?", parameter]));
        // A route or a live blog's entry, unlike "#comments".
        if fragment.contains(|c: char| c == '/' || c.is_ascii_digit()) {
            key.extend(["#", fragment]);
        }
        let path = &key[host.len()..];
        let (kind, name) = (kind(host, path), name(path));
        let slug =
            (kind >= Kind::Titled && is_slug(name)).then(|| [host, name.strip_suffix("-2").unwrap_or(name)].join("/"));
        Some(Self { key, kind, slug })
    }

    /// The same slug on the same site, under another section or with the "-2" of a second publication.
    pub fn resembles(&self, other: &Self) -> bool {
        self.slug.is_some() && self.slug == other.slug
    }

    /// The words of its last segment that are long enough to have come from a headline.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        words(name(&self.key)).filter(|word| word.len() > 3).take(KEYWORDS)
    }
}

/// The last segment of a path.
fn name(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(_, name)| name)
}

fn selects(parameter: &str) -> bool {
    let name = parameter.split_once('=').map_or(parameter, |(name, _)| name);
    !name.is_empty() && !IDLE_PARAMETERS.iter().any(|idle| name.eq_ignore_ascii_case(idle))
}

fn is_slug(segment: &str) -> bool {
    segment.split(['-', '_']).nth(SLUG - 1).is_some()
}

fn words(part: &str) -> impl DoubleEndedIterator<Item = &str> {
    part.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

/// `bit.ly/anything`, or a code such as `3xKp9` on any host.
fn is_short(host: &str, path: &str) -> bool {
    let code = path.as_bytes().get(1..).unwrap_or_default();
    let jumbled = |pair: &[u8]| pair[1].is_ascii_uppercase() || pair[0].is_ascii_digit() && !pair[1].is_ascii_digit();
    (4..=12).contains(&code.len())
        && code.iter().all(u8::is_ascii_alphanumeric)
        && (host.len() <= 6 || code.windows(2).any(jumbled))
}

fn kind(host: &str, path: &str) -> Kind {
    let name = name(path);
    // In the middle of a slug, "live" is a verb.
    let live = |segment| words(segment).take(2).chain(words(segment).next_back()).any(is_live);
    let feature = !is_slug(name) && words(name).any(is_periodic);
    // The digits of an escape number nothing: "/m%C3%A9t%C3%A9o".
    let digits = path.split('%').flat_map(|part| part.bytes().skip(if part.starts_with('/') { 0 } else { 2 }));
    let digits = digits.filter(u8::is_ascii_digit).count();
    if is_short(host, path) {
        Kind::Short
    } else if host.starts_with("live.") || path.split('/').any(live) {
        Kind::Live
    } else if digits > 5 || digits >= 4 && !words(path).any(is_periodic) {
        // The five digits of a weather page are a postcode.
        Kind::Numbered
    } else if feature || words(name).all(|word| is_section(word) || is_filler(word)) {
        Kind::Standing
    } else {
        Kind::Titled
    }
}
