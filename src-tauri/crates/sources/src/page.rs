//! What an article's page says about itself: its canonical address, and what a link card shows.

use std::collections::HashMap;

use encoding_rs::{Encoding, UTF_8};
use html5gum::Token;
use semel_outbound::{Http, Trust};
use serde::Serialize;
use url::Url;

use crate::{Error, download, html, link, text};

pub const MAX_BYTES: usize = 5_000_000;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Page {
    /// As the page claims it. Sites get it wrong, pointing every article at the home page for instance.
    pub canonical: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub image: Option<String>,
}

pub async fn read(http: &Http, url: &Url, trust: &Trust) -> Result<Page, Error> {
    let page = download::get(http, url, trust, "text/html, application/xhtml+xml", MAX_BYTES).await?;
    download::off_thread(move || parse(&page.bytes, page.content_type.as_deref(), Some(&page.url))).await
}

/// Reads Open Graph first, then Twitter's tags, then plain HTML. `base` is the address the page came from.
pub fn parse(bytes: &[u8], content_type: Option<&str>, base: Option<&Url>) -> Page {
    let encoding = content_type.and_then(text::charset).or_else(|| declared_encoding(bytes)).unwrap_or(UTF_8);
    let claims = claims(&encoding.decode(bytes).0);
    // A value with bytes that were not text is passed over, so that no garbled word reaches a card.
    let values = |names: &'static [&str]| {
        names.iter().filter_map(|name| claims.get(*name)).filter(|value| !value.contains(char::REPLACEMENT_CHARACTER))
    };
    let own_base = claims.get("<base>").and_then(|href| Url::options().base_url(base).parse(href).ok());
    let address = |written: &String| link::resolve(written, own_base.as_ref().or(base));
    // Templates often escape these twice.
    let prose = |names| values(names).map(|value| html::decode_entities(value));
    Page {
        canonical: values(&["<canonical>"]).find_map(address),
        title: prose(&["og:title", "twitter:title", "<title>"]).find_map(|title| text::line(&title)),
        description: prose(&["og:description", "twitter:description", "description"])
            .find_map(|description| text::summary(&description)),
        image: values(&["og:image", "og:image:secure_url", "og:image:url", "twitter:image", "twitter:image:src"])
            .find_map(address),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declared = html::tokens(&String::from_utf8_lossy(bytes)).find_map(|token| match token {
        Token::StartTag(tag) if tag.name == b"meta" => match html::attribute(&tag, "charset") {
            Some(label) => Encoding::for_label(label.as_bytes()),
            None => text::charset(&html::attribute(&tag, "content")?),
        },
        _ => None,
    });
    declared.map(Encoding::output_encoding)
}

/// The first value of each `meta` name, and of `<title>`, `<base>` and the `<canonical>` link.
fn claims(page: &str) -> HashMap<String, String> {
    let mut claims = HashMap::new();
    let mut claim = |name: &str, value: Option<String>| {
        if let Some(value) = value.filter(|value| !value.trim().is_empty()) {
            claims.entry(name.trim().to_ascii_lowercase()).or_insert(value);
        }
    };
    let mut tokens = html::tokens(page).filter(|token| !matches!(token, Token::Error(_)));
    // Past the head, a title belongs to a drawing.
    let mut in_head = true;
    while let Some(token) = tokens.next() {
        let Token::StartTag(tag) = token else { continue };
        let attribute = |name| html::attribute(&tag, name);
        match tag.name.as_slice() {
            b"meta" => {
                for name in ["property", "name"].into_iter().filter_map(attribute) {
                    claim(&name, attribute("content"));
                }
            }
            b"link" if attribute("rel").is_some_and(|rel| is_canonical(&rel)) => {
                claim("<canonical>", attribute("href"))
            }
            b"base" => claim("<base>", attribute("href")),
            b"body" | b"svg" => in_head = false,
            b"title" if in_head => {
                if let Some(Token::String(title)) = tokens.next() {
                    claim("<title>", Some(String::from_utf8_lossy(&title).into_owned()));
                }
            }
            _ => {}
        }
    }
    claims
}

fn is_canonical(rel: &str) -> bool {
    rel.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case("canonical"))
}
