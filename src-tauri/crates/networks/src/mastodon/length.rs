//! A text's length as Mastodon counts it: graphemes, a fixed figure for an address, and no domain in a mention.

use semel_domain::links;
use unicode_segmentation::UnicodeSegmentation;
use url::Url;

const URL_LENGTH: u32 = 23;

pub fn length(text: &str, url_length: Option<u32>) -> u32 {
    let text = text.trim_ascii();
    let url_length = u64::from(url_length.unwrap_or(URL_LENGTH));
    let (mut length, mut from) = (0, 0);
    for link in links::find(text).into_iter().filter(|link| has_top_level_domain(&text[link.clone()])) {
        length += prose_length(&text[from..link.start]) + url_length;
        from = link.end;
    }
    (length + prose_length(&text[from..])).try_into().unwrap_or(u32::MAX)
}

/// Mastodon takes an address on `localhost` or on an IP address for ordinary text.
fn has_top_level_domain(link: &str) -> bool {
    Url::parse(link).is_ok_and(|url| url.domain().is_some_and(|domain| domain.contains('.')))
}

fn prose_length(mut rest: &str) -> u64 {
    let mut counted = String::with_capacity(rest.len());
    while let Some((before, after)) = rest.split_once('@') {
        counted.push_str(before);
        let opens_mention = !counted.ends_with(|c| is_word(c) || c == '/' || c == '=');
        let user = if opens_mention { name(after, |c| c.is_ascii() && is_word(c)) } else { "" };
        counted.push('@');
        counted.push_str(user);
        rest = &after[user.len()..];
        if let Some(host) = rest.strip_prefix('@').map(|after| name(after, is_word))
            && !user.is_empty()
            && !host.is_empty()
        {
            rest = &rest[1 + host.len()..];
        }
    }
    counted.push_str(rest);
    counted.graphemes(true).count() as u64
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The name that opens `text`: letters, with dots and hyphens only between them.
fn name(text: &str, letter: fn(char) -> bool) -> &str {
    if !text.starts_with(letter) {
        return "";
    }
    let end = text.find(|c| !letter(c) && c != '.' && c != '-').unwrap_or(text.len());
    text[..end].trim_end_matches(['.', '-'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_count_as_on_the_server() {
        for (text, expected) in [
            ("", 0),
            (" \n été \n", 3),
            ("e\u{301}👨‍👩‍👧🇫🇷", 3),
            ("https://a.fr", 23),
            ("Lire (https://example.org/a/very/long/path?with=query).", 31),
            ("https://example.org/@desk@example.org https://example.org/b", 47),
            ("example.org/a", 13),
            ("http://localhost/a", 18),
            ("@le.desk@social.example.org.", 9),
            ("@desk @desk@ @@example.org", 26),
            ("mail@desk@example.org", 21),
        ] {
            assert_eq!(length(text, None), expected, "{text}");
        }
    }

    #[test]
    fn the_server_says_what_an_address_counts_for() {
        assert_eq!(length("a https://example.org", Some(32)), 34);
        assert_eq!(length("a https://example.org", Some(u32::MAX)), u32::MAX);
    }
}
