//! The status that a pasted address names.

use url::Url;

use super::snac;
use crate::{Profile, remote};

pub fn locate(profile: &Profile, address: &Url) -> Option<String> {
    // A server may show its pages on another host than the one typed for its API.
    let pages = profile.url.as_deref().and_then(|page| Url::parse(page).ok()?.join("/").ok());
    let segments = pages.iter().chain([&profile.server]).find_map(|base| remote::segments_below(base, address))?;
    let is_own = |name: &str| {
        let (user, domain) = name.split_once('@').map_or((name, None), |(user, domain)| (user, Some(domain)));
        name.eq_ignore_ascii_case(&profile.handle)
            || profile.handle.split('@').next().is_some_and(|own| own.eq_ignore_ascii_case(user))
                && domain.is_none_or(|domain| domain.eq_ignore_ascii_case(address.authority()))
    };
    let id = match segments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [.., name, "p", time] if is_own(name) => return snac::id_at(&format!("{}/p/{time}", profile.url.as_ref()?)),
        [name, id] | ["deck" | "web", name, id] | [name, "statuses", id] if is_own(name.strip_prefix('@')?) => id,
        ["users", name, "statuses", id] if is_own(name) => id,
        ["ap", "users", account_id, "statuses", id] if account_id == profile.remote_id => id,
        _ => return None,
    };
    // Ids start with a digit, which tells them from a profile's tabs, such as `media`.
    let is_status =
        id.starts_with(|first: char| first.is_ascii_digit()) && id.chars().all(|c| c.is_ascii_alphanumeric());
    (is_status && remote::is_id(id)).then(|| id.to_owned())
}
