//! When two addresses name the same page. Taking two pages for one loses an article, so only what is known to
//! select nothing is removed: `ref`, `source`, `www.`, a trailing slash and the order of parameters all stay.

use url::Url;

const TAG_FAMILIES: &[&str] = &["utm_", "mtm_", "at_custom", "at_link_", "at_recipient_"];

#[rustfmt::skip]
const TAGS: &[&str] = &[
    // Audience measurement
    "xtor", "at_medium", "at_campaign", "at_campaign_type", "at_emailtype", "at_send_date", "at_ptr_name",
    "pk_campaign", "pk_medium", "pk_source", "pk_kwd", "pk_keyword", "pk_content",
    "itm_campaign", "itm_medium", "itm_source", "itm_content", "itm_term",
    "ns_campaign", "ns_mchannel", "ns_source", "ns_linkname", "ns_fee",
    "wt_mc", "wt.mc_id", "echobox", "_openstat", "_ga", "_gl",
    // Clicks on advertising and social networks
    "fbclid", "gclid", "dclid", "gbraid", "wbraid", "msclkid", "twclid", "ttclid", "yclid", "igshid",
    // Newsletters
    "mc_cid", "mc_eid", "_hsenc", "_hsmi", "mkt_tok", "oly_anon_id", "oly_enc_id", "vero_id", "vero_conv",
];

/// The address without its known tracking tags, or `None` if it is not an absolute http(s) address.
pub fn normalise(address: &str) -> Option<String> {
    let mut url = Url::parse(address.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_query(url.query().and_then(|query| without_tags(query, &['&'])).as_deref());
    // Tools append their tags to a fragment with any of these, sometimes twice.
    url.set_fragment(url.fragment().and_then(|fragment| without_tags(fragment, &['&', '?', '#'])).as_deref());
    Some(with_uniform_escapes(url.as_str()))
}

fn without_tags(part: &str, separators: &[char]) -> Option<String> {
    let kept: String = part.split_inclusive(separators).filter(|parameter| !is_tag(parameter)).collect();
    Some(kept.trim_end_matches(separators).to_owned()).filter(|kept| !kept.is_empty())
}

fn is_tag(parameter: &str) -> bool {
    parameter.split_once('=').is_some_and(|(name, _)| {
        let name = name.to_ascii_lowercase();
        TAGS.contains(&name.as_str()) || TAG_FAMILIES.iter().any(|family| name.starts_with(family))
    })
}

/// WordPress writes `é` as `%c3%a9` and browsers as `%C3%A9`; RFC 3986 makes them equal, like `%7E` and `~`.
fn with_uniform_escapes(address: &str) -> String {
    let mut uniform = address.to_owned();
    for (percent, _) in address.match_indices('%') {
        let digits = uniform.get_mut(percent + 1..percent + 3);
        if let Some(digits) = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit())) {
            digits.make_ascii_uppercase();
        }
    }
    uniform.replace("%7E", "~")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::normalise;

    #[test]
    fn tags_go_and_everything_else_stays() {
        for (received, normal) in [
            ("/a?utm_source=rss&id=7&XTOR=RSS-1", "/a?id=7"),
            ("/a#xtor=RSS-3-[une]#xtor=RSS-8", "/a"),
            ("/a#/live?utm_medium=feed&page=2", "/a#/live?page=2"),
            ("/a?fbclid=1#note-4", "/a#note-4"),
            ("/spip.php?breve12&ref=rss&cat_id=3&q=utm_source", "/spip.php?breve12&ref=rss&cat_id=3&q=utm_source"),
            ("/go?url=https://b.example/?utm_source=x", "/go?url=https://b.example/?utm_source=x"),
            ("/%c3%a9t%c3%a9/%7eune/100%net", "/%C3%A9t%C3%A9/~une/100%net"),
        ] {
            let normalised = normalise(&format!("https://news.example{received}"));
            assert_eq!(normalised, Some(format!("https://news.example{normal}")));
        }
    }

    #[test]
    fn only_web_addresses_have_a_normal_form() {
        for other in ["", "/relative", "urn:uuid:1", "javascript:alert(1)", "https://"] {
            assert_eq!(normalise(other), None, "{other}");
        }
    }

    #[test]
    fn the_labelled_pairs_are_told_apart() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../shared/corpus/url-pairs.json");
        let Ok(pairs) = std::fs::read(path) else {
            // Written directly, since the harness hides what a passing test prints.
            return std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("skipped: {path} is absent\n"))
                .unwrap();
        };
        for pair in serde_json::from_slice::<Vec<serde_json::Value>>(&pairs).unwrap() {
            let [a, b] = ["a", "b"].map(|side| normalise(pair[side].as_str().unwrap()).unwrap());
            assert_eq!(pair["same"], a == b, "{pair}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn normalising_twice_changes_nothing(tail in r"(utm_a=|xtor=|id=|%7e|%2e|%c3|[/?#&=%. \\é7eE]){0,14}") {
            let once = normalise(&format!("https://news.example/{tail}")).unwrap();
            prop_assert_eq!(normalise(&once), Some(once));
        }
    }
}
