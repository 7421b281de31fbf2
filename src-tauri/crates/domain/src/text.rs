//! Post texts: the links a text carries, and the forms used to compare and search.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::address::normalise;
use crate::links;

/// 128 bits of SHA-256, in hexadecimal.
pub fn digest(content: &(impl AsRef<[u8]> + ?Sized)) -> String {
    hex::encode(&Sha256::digest(content)[..16])
}

/// The text with the differences that networks introduce (spacing, Unicode composition) taken out.
pub fn canonical(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect()
}

/// As [`canonical`], and also without what some networks change and no connector can restore: a topic's `#`,
/// and the scheme and last slash that a bare domain gains on its way through a shortener.
pub fn comparable(text: &str) -> String {
    let text = canonical(text).replace("https://", "").replace("http://", "").replace('#', "");
    text.split_whitespace().map(|word| word.trim_end_matches('/')).collect::<Vec<_>>().join(" ")
}

/// The text without its addresses.
pub fn prose(text: &str) -> String {
    let mut prose = text.to_owned();
    for link in links::find(text).into_iter().rev() {
        prose.replace_range(link, "");
    }
    comparable(&prose)
}

/// The text without case, accents or curly apostrophes.
pub fn fold(text: &str) -> String {
    canonical(text)
        .nfkd()
        .filter(|c| !is_combining_mark(*c) && !c.is_control())
        .flat_map(char::to_lowercase)
        .map(|c| match c {
            '’' => '\'',
            'ς' => 'σ',
            _ => c,
        })
        .collect::<String>()
        .replace('ß', "ss")
}

/// The text as a search reads it: folded, with a space for each punctuation mark and at both ends.
pub fn searchable(text: &str) -> String {
    format!(" {} ", fold(text).replace(|c: char| c.is_ascii_punctuation() || "«»“”‘–—".contains(c), " "))
}

/// The link that a post with this text carries: the article's if the text has it, else the text's first,
/// else the article's if a card will show it.
pub fn carried_link<'a>(text: &'a str, article: Option<&'a str>, with_card: bool) -> Option<&'a str> {
    let in_text: Vec<_> = links::find(text).into_iter().map(|link| &text[link]).collect();
    let wanted = article.and_then(normalise);
    let own = in_text.iter().find(|link| normalise(link) == wanted);
    own.or(in_text.first()).copied().or(article.filter(|_| with_card))
}

/// What makes another post "the same" as this one before sending: its link, or its text if it has none.
pub fn mark(text: &str, link: Option<&str>) -> String {
    digest(&link.and_then(normalise).unwrap_or_else(|| comparable(text)))
}

/// Every mark that a post seen on an account answers to.
pub fn marks(text: &str, links: &[String]) -> Vec<String> {
    let carried = links.iter().map(String::as_str);
    let mut marks: Vec<_> = carried.map(Some).chain([None]).map(|link| mark(text, link)).collect();
    marks.sort();
    marks.dedup();
    marks
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "https://example.org/a";

    #[test]
    fn a_card_carries_the_link_that_the_text_lacks() {
        assert_eq!(carried_link("Été chaud à Lyon", Some(LINK), true), Some(LINK));
        assert_eq!(carried_link("Été chaud à Lyon", Some(LINK), false), None);
    }

    #[test]
    fn the_articles_link_counts_wherever_it_stands() {
        let text = format!("See https://example.org/b, then «{LINK}?utm_source=x».");
        assert_eq!(carried_link(&text, Some(LINK), false), Some("https://example.org/a?utm_source=x"));
    }

    #[test]
    fn a_post_answers_to_its_link_whatever_its_words_and_tags() {
        assert!(marks("Other words", &[format!("{LINK}?utm_medium=social")]).contains(&mark("Ours", Some(LINK))));

        assert!(marks("No  link\n", &[]).contains(&mark("No link", None)));
        assert!(!marks("Ours", &["https://example.org/b".into()]).contains(&mark("Ours", Some(LINK))));
    }

    #[test]
    fn folding_ignores_case_accents_and_apostrophes() {
        assert_eq!(fold("L’ÉTÉ\u{a0}: Grève"), "l'ete : greve");
    }
}
