//! Addresses: normalising, tagging, and finding them in a text.

use proptest::prelude::*;
use semel_domain::address::{may_stand_for, normalise, same_site};
use semel_domain::text::{canonical, carried_link, comparable, fold, mark, marks, prose};
use semel_domain::triage::slug;
use semel_domain::{links, tags};

use crate::{PAGE, PROSE};

const TAGS: &str = "(utm_source|utm_medium|xtor|fbclid)=[a-zé +%]{0,5}(&utm_campaign=[a-z]{1,3})?";
const SLUG: &str = "[a-z]{3,6}(-[a-z]{3,6}){1,3}";

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn tags_never_change_which_page_a_link_is(page in PAGE, first in TAGS, second in TAGS) {
        let tagged = tags::tagged(&page, &first);
        prop_assert_eq!(tags::foreign(&first), None);
        prop_assert_eq!(normalise(&tagged), normalise(&page));
        prop_assert_eq!(tags::tagged(&tagged, &second), tags::tagged(&page, &second));
    }

    #[test]
    fn a_parameter_that_is_no_tag_keeps_two_pages_apart(name in "id|p|ref|utm|source", ids in (0..99, 1..99), tags in TAGS) {
        let page = |id| normalise(&format!("https://news.example/?{tags}&{name}={id}"));
        prop_assert_ne!(page(ids.0), page(ids.0 + ids.1));
    }

    #[test]
    fn an_address_between_spaces_is_found_whole(before in PROSE, page in PAGE, after in PROSE) {
        let (link, text) = (format!("{page}7"), format!("{before} {page}7\n{after}"));
        prop_assert_eq!(links::carried(Vec::new(), &text), [link]);
    }

    #[test]
    fn found_addresses_are_in_order_and_hold_no_space(text in "(https://|HTTP://|a.fr|é|[ (),.…«»/]){0,16}") {
        let found = links::find(&text);
        prop_assert!(found.is_sorted_by(|one, next| one.end <= next.start));
        for link in found.into_iter().map(|link| text[link].to_lowercase()) {
            prop_assert!(link.starts_with("http") && !link.contains(char::is_whitespace), "{}", link);
        }
    }

    #[test]
    fn a_post_answers_to_its_link_under_any_words_and_tags(ours in PROSE, theirs in PROSE, page in PAGE, tags in TAGS) {
        prop_assert!(marks(&theirs, &[tags::tagged(&page, &tags)]).contains(&mark(&ours, Some(&page))));
    }

    #[test]
    fn a_text_is_in_its_form_after_one_pass(text in PROSE) {
        prop_assert_eq!(canonical(&canonical(&text)), canonical(&text));
        prop_assert_eq!(fold(&fold(&text)), fold(&text));
    }

    #[test]
    fn a_text_parts_into_its_prose_and_the_articles_link(before in PROSE, page in PAGE, after in PROSE, tags in TAGS) {
        let (link, text) = (format!("{page}7"), format!("https://other.example/a {before} {page}7 #{after}"));
        let article = tags::tagged(&link, &tags);
        prop_assert_eq!(carried_link(&text, Some(&article), false), Some(link.as_str()));
        prop_assert_eq!(prose(&text), comparable(&format!("{before}\n{after}")));
    }

    #[test]
    fn a_site_has_editions_and_subdomains_but_no_siblings(
        subdomains in prop::array::uniform2(r"(www\.|m\.|blog\.|live\.)?"), names in prop::array::uniform2("(other)?news")
    ) {
        let [one, other] = [0, 1].map(|at| format!("https://{}{}.example/", subdomains[at], names[at]));
        let are_siblings = subdomains == ["blog.", "live."] || subdomains == ["live.", "blog."];
        prop_assert_eq!(same_site(&one, &other), names[0] == names[1] && !are_siblings);
    }

    #[test]
    fn no_page_above_an_article_or_leading_back_to_it_stands_for_it(folder in "(/[a-z]{3,6}){0,3}", words in SLUG, tags in TAGS) {
        let (above, article) = (format!("https://news.example{folder}"), format!("https://news.example{folder}/{words}"));
        let (received, gate) = (tags::tagged(&article, &tags), format!("{above}/one-moment?next=/{words}"));
        prop_assert_eq!([article, above, gate].map(|other| may_stand_for(&received, &other)), [true, false, false]);
    }

    #[test]
    fn a_slug_outlasts_a_change_of_cms(words in SLUG, joiner in "[_+,-]", end in r"(-[0-9]{5,8})?(\.html|/|/index\.php)?") {
        let old = slug(&format!("https://old.example/2027/{}{end}", words.to_uppercase().replace('-', &joiner)));
        prop_assert!(old.is_some());
        prop_assert_eq!(old, slug(&format!("https://news.example/{words}")));
    }
}
