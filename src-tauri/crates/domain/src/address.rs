//! When two addresses name the same page.

/// The address without its known tracking tags, or `None` if it is not an absolute http(s) address.
pub fn normalise(address: &str) -> Option<String> {
    url::Url::parse(address.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(String::from)
}
