//! Makes text from outside safe to store and to log.

use url::{Position, Url, form_urlencoded};

/// Room for any useful error, and for the top of an HTML error page.
const MOST_CHARACTERS: usize = 1000;
const MARK: &str = "[secret]";

/// As it is, as a form encodes it, and as an address does, with capital or small hexadecimal digits.
fn spellings(secret: &str) -> impl Iterator<Item = String> {
    let in_form = || form_urlencoded::byte_serialize(secret.as_bytes());
    let small = in_form().map(|part| if part.starts_with('%') { part.to_lowercase() } else { part.into() });
    let in_address = |encoded: &String| encoded.replace("%7E", "~").replace("%7e", "~").replace('+', "%20");
    let encoded = [in_form().collect(), small.collect()];
    encoded.each_ref().map(in_address).into_iter().chain(encoded).chain([secret.into()])
}

/// `text` without `secrets` (as they are, or URL-encoded), without NUL characters, and cut to a bounded length.
pub fn redact(text: &str, secrets: &[&str]) -> String {
    let mut spellings: Vec<String> =
        secrets.iter().filter(|secret| !secret.is_empty()).flat_map(|secret| spellings(secret)).collect();
    // Longest first, or a secret that contains another would be left half visible.
    spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));

    // NULs go first, since dropping one can join a secret. That frees NUL to mark each secret until
    // after the cut, which therefore never splits one.
    let marked = spellings.iter().fold(text.replace('\0', ""), |text, spelling| text.replace(spelling, "\0"));
    let mut characters = marked.chars();
    let mut shown = String::new();
    let mut room = MOST_CHARACTERS;
    while room > 0
        && let Some(character) = characters.next()
    {
        if character == '\0' {
            shown.push_str(MARK);
            room = room.saturating_sub(MARK.len());
        } else {
            shown.push(character);
            room -= 1;
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// An address without the parts that can hold a secret: user name, password, query and fragment.
pub fn without_secrets(url: &Url) -> String {
    redact(&[&url[..Position::BeforeUsername], &url[Position::BeforeHost..Position::AfterPath]].concat(), &[])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_removed_however_they_are_spelled() {
        let text = "a/b+c, a%2Fb%2Bc, a/b\0+c and a/b+c-longer";
        assert_eq!(redact(text, &["a/b+c", "", "a/b+c-longer"]), "[secret], [secret], [secret] and [secret]");
        assert_eq!(redact("A%2fb%7e A%2Fb~ A%2fb~", &["A/b~"]), "[secret] [secret] [secret]");
    }

    #[test]
    fn long_text_is_cut_and_the_cut_leaves_no_half_secret() {
        let text = format!("{}hunter22 and more", "é".repeat(MOST_CHARACTERS - 4));
        assert!(redact(&text, &["hunter22"]).ends_with("é[secret]…"));
        assert!(redact(&"x".repeat(100_000), &["x"]).chars().count() <= MOST_CHARACTERS + MARK.len());
    }

    #[test]
    fn an_address_loses_its_user_and_query() {
        let url = "https://desk:pass@example.org:8443/feed?key=abc#top".parse().unwrap();
        assert_eq!(without_secrets(&url), "https://example.org:8443/feed");
    }
}
