//! Recovers what was written from the HTML that a server makes of it.

use std::collections::HashMap;

use scraper::node::Element;
use scraper::{Html, Node};

/// Parsing slows with the square of the nesting. A post of the longest kind has a few hundred tags.
const MOST_TAGS: usize = 4000;

/// The text, and the targets of its links. `mentions` gives the full name for each profile's address.
pub fn unrender(content: &str, mentions: &HashMap<&str, &str>) -> Option<(String, Vec<String>)> {
    if content.matches('<').count() > MOST_TAGS {
        return None;
    }
    let document = Html::parse_fragment(content);
    let (mut text, mut links) = (String::new(), Vec::new());
    let mut nodes = document.tree.root().descendants();
    while let Some(node) = nodes.next() {
        match node.value() {
            // The spans that hide the two ends of a long address join back into it.
            Node::Text(piece) => text.push_str(piece),
            Node::Element(element) => match (element.name(), element.attr("href")) {
                ("br", _) => text.push('\n'),
                ("p", _) if !text.is_empty() => text.push_str("\n\n"),
                ("a", Some(href)) if !is_mention_or_hashtag(element) => links.push(href.to_owned()),
                ("a", Some(href)) => {
                    if let Some(account) = mentions.get(href) {
                        text.push('@');
                        text.push_str(account);
                        nodes.by_ref().take(node.descendants().count() - 1).for_each(drop);
                    }
                }
                _ => {}
            },
            _ => {}
        }
    }
    Some((text, links))
}

fn is_mention_or_hashtag(anchor: &Element) -> bool {
    let mut marks = ["class", "rel"].into_iter().filter_map(|name| anchor.attr(name)).flat_map(str::split_whitespace);
    marks.any(|mark| matches!(mark, "mention" | "hashtag" | "tag"))
}
