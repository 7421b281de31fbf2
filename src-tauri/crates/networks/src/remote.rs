//! Values that a network supplies, made fit to store, to link to and to put in a path.

use chrono::{DateTime, Utc};
use semel_domain::Timestamp;
use semel_outbound::is_web;
use serde_json::Value;
use url::Url;

/// Far above any real id, and low enough for a database index.
const MOST_ID_BYTES: usize = 600;

/// PostgreSQL cannot store a NUL.
pub fn clean(text: &str) -> String {
    text.replace('\0', "")
}

/// A string that is not empty.
pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(clean).filter(|text| !text.is_empty())
}

pub fn id(value: &Value) -> Option<String> {
    text(value).filter(|id| is_id(id))
}

/// No escaping makes `.` or `..` a path segment, so they are no ids.
pub fn is_id(id: &str) -> bool {
    id.len() <= MOST_ID_BYTES && !matches!(id, "" | "." | "..") && !id.contains(char::is_control)
}

pub fn time(value: &Value) -> Option<Timestamp> {
    value.as_str()?.parse::<DateTime<Utc>>().ok().map(Timestamp::from)
}

/// An address that is safe to link to.
pub fn web_address(value: &Value) -> Option<Url> {
    Url::parse(&text(value)?).ok().filter(is_web)
}

/// `base` followed by `segments`, each escaped.
pub fn below(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}
