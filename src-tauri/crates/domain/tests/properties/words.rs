//! Words as a search and a routing rule read them, however they are typed.

use proptest::collection::vec;
use proptest::prelude::*;
use semel_domain::routing::{Rule, Story, route};
use semel_domain::text::searchable;
use semel_domain::{AccountId, FeedId};
use unicode_normalization::UnicodeNormalization;

/// Each is part of the next.
const WORD: &str = "col|école|écoles";
const GAP: &str = "[ \n’'/–-]|, |\u{a0}: |… «";
const RULE: Rule = Rule { feed_id: None, sections: vec![], keywords: vec![], account_ids: vec![], exclude: false };

fn typed(words: &[String], gap: &str) -> String {
    words.join(gap).to_uppercase().nfd().collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_search_reads_each_word_plain_and_between_spaces(words in vec(WORD, 1..6), gap in GAP) {
        let (read, plain) = (searchable(&typed(&words, &gap)), words.join(" ").replace('é', "e"));
        prop_assert!(read.starts_with(' ') && read.ends_with(' '));
        prop_assert_eq!(read.split_whitespace().collect::<Vec<_>>().join(" "), plain);
    }

    #[test]
    fn a_keyword_is_whole_words_of_one_part_and_a_section_is_a_whole_category(
        parts in vec(vec(WORD, 0..3), 3), wanted in vec(WORD, 1..3), gap in GAP
    ) {
        let [title, excerpt, category] = [0, 1, 2].map(|at| typed(&parts[at], &gap));
        let story = Story::new(&title, &excerpt, [category.as_str()].into_iter());
        let applies = |rule: Rule| {
            !route(FeedId(1), &[], [Rule { account_ids: vec![AccountId(1)], ..rule }].iter(), &story).is_empty()
        };
        let is_said = parts.iter().any(|part| part.windows(wanted.len()).any(|run| run == wanted));
        prop_assert_eq!(applies(Rule { keywords: vec![wanted.join(" ")], ..RULE }), is_said);
        prop_assert_eq!(applies(Rule { sections: vec![wanted.join(" ")], ..RULE }), parts[2] == wanted);
    }
}
