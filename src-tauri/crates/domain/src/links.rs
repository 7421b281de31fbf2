//! Finding the addresses in a post's text.

use std::collections::HashSet;
use std::ops::Range;

use linkify::{LinkFinder, LinkKind};

/// Where the http(s) addresses of `text` are, in bytes and in order.
pub fn find(text: &str) -> Vec<Range<usize>> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    // The finder would take typographic quotes and ellipses for part of an address.
    words(text, |c| c.is_whitespace() || "«»“”…。、".contains(c))
        .flat_map(|(at, word)| finder.links(word).map(move |link| at + link.start()..at + link.end()))
        .filter_map(|link| Some(link.start + web_scheme_start(&text[link.clone()])?..link.end))
        .collect()
}

/// The finder reads `end.https` as one scheme, where a writer merely left out a space.
fn web_scheme_start(link: &str) -> Option<usize> {
    let (scheme, _) = link.split_once("://")?;
    let start = scheme.rfind(['.', '-', '+']).map_or(0, |mark| mark + 1);
    ["http", "https"].iter().any(|web| scheme[start..].eq_ignore_ascii_case(web)).then_some(start)
}

/// The pieces of `text` between separators, each with its offset in bytes.
pub fn words(text: &str, separator: fn(char) -> bool) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive(separator).scan(0, move |next, piece| {
        let at = std::mem::replace(next, *next + piece.len());
        Some((at, piece.trim_end_matches(separator)))
    })
}

/// Every address that a post carries, once: those its markup names, then those only written in its text.
pub fn carried(marked: Vec<String>, text: &str) -> Vec<String> {
    // An address shortened for display leads nowhere; the markup has the whole of it.
    let whole = |link: &Range<usize>| !["…", "..."].iter().any(|cut| text[link.end..].starts_with(cut));
    let written = find(text).into_iter().filter(whole).map(|link| text[link].to_owned());
    let mut seen = HashSet::new();
    marked.into_iter().chain(written).filter(|link| seen.insert(link.clone())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_around_an_address_is_not_part_of_it() {
        for text in ["(@).", "«@»", "voir\u{a0}@\u{202f}!", "fin.@", "🔴 @, puis", "“@”"] {
            for link in ["https://example.org/été?a=1&b=2#c", "HTTP://127.0.0.1:8080/wiki/Lyon_(ville)"] {
                assert_eq!(carried(vec![], &text.replace('@', link)), [link], "{text}");
            }
        }
    }

    #[test]
    fn only_whole_web_addresses_are_carried() {
        let text = "example.org ftp://example.org/a https://example.org/lo… https://example.org/b";
        let marked = vec!["https://example.org/long".to_owned(), "https://example.org/b".to_owned()];
        assert_eq!(carried(marked.clone(), text), marked);
    }
}
