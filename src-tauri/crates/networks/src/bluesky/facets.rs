//! Marks the links and hashtags of a text. Bluesky shows as plain text whatever is not marked.

use std::ops::Range;

use semel_domain::links;
use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

pub const LINK: &str = "app.bsky.richtext.facet#link";
const TAG: &str = "app.bsky.richtext.facet#tag";
/// A longer tag would get the whole post refused, so it stays plain text.
const MOST_TAG_GRAPHEMES: usize = 64;
const MOST_TAG_BYTES: usize = 640;

/// The facets of `text`, in order, at offsets in UTF-8 bytes.
pub fn facets(text: &str) -> Vec<Value> {
    let links = links::find(text).into_iter().map(|link| (link.clone(), json!({ "$type": LINK, "uri": text[link] })));
    let tags = links::words(text, char::is_whitespace).filter_map(|(at, word)| {
        let tag = tag(word)?;
        Some((at..at + 1 + tag.len(), json!({ "$type": TAG, "tag": tag })))
    });
    let mut marks: Vec<(Range<usize>, Value)> = links.chain(tags).collect();
    marks.sort_by_key(|(range, _)| range.start);
    marks
        .into_iter()
        .map(|(range, feature)| json!({ "index": { "byteStart": range.start, "byteEnd": range.end }, "features": [feature] }))
        .collect()
}

/// The tag that `word` spells, without its `#` and the punctuation after it.
fn tag(word: &str) -> Option<&str> {
    let word =
        word.strip_prefix('#').filter(|word| word.starts_with(char::is_alphanumeric) && !word.contains("://"))?;
    let (at, last) = word.grapheme_indices(true).rfind(|(_, grapheme)| grapheme.starts_with(char::is_alphanumeric))?;
    let tag = &word[..at + last.len()];
    let fits = tag.len() <= MOST_TAG_BYTES && tag.graphemes(true).count() <= MOST_TAG_GRAPHEMES;
    (fits && tag.contains(char::is_alphabetic)).then_some(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(text: &str) -> Vec<&str> {
        let offset = |facet: &Value, end: &str| facet["index"][end].as_u64().unwrap() as usize;
        facets(text).iter().map(|facet| &text[offset(facet, "byteStart")..offset(facet, "byteEnd")]).collect()
    }

    #[test]
    fn a_link_is_placed_in_bytes() {
        let link = json!({ "$type": LINK, "uri": "https://example.org/a" });
        let expected = json!({ "index": { "byteStart": 11, "byteEnd": 32 }, "features": [link] });
        assert_eq!(facets("🔴 Été https://example.org/a"), [expected]);
    }

    #[test]
    fn a_hashtag_is_whole_and_keeps_its_accents() {
        let text = "#École, https://example.org/#top\n#Île-de-France\u{a0}#e\u{301}te\u{301}!";
        assert_eq!(marked(text), ["#École", "https://example.org/#top", "#Île-de-France", "#e\u{301}te\u{301}"]);
        assert_eq!(facets("#École")[0]["features"], json!([{ "$type": TAG, "tag": "École" }]));
    }

    #[test]
    fn numbers_and_overlong_words_are_not_hashtags() {
        assert_eq!(marked(&format!("# #1 #... a#b #️⃣ #{}", "a".repeat(65))), [""; 0]);
    }
}
