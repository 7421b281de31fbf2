//! Addresses found in a feed or a page.

use semel_outbound::is_web;
use url::Url;

/// No site serves a longer address, and a base is copied into every link that is resolved against it.
pub(crate) const MAX_BYTES: usize = 4096;

/// The absolute http(s) address that `written` stands for. With no base to resolve against, it is left as written.
pub(crate) fn resolve(written: &str, base: Option<&Url>) -> Option<String> {
    let written = written.trim();
    if written.is_empty() || written.len() > MAX_BYTES {
        return None;
    }
    match base {
        Some(base) => base.join(written).ok().filter(is_web).map(String::from),
        None => Some(written.replace(char::is_control, "")),
    }
}
