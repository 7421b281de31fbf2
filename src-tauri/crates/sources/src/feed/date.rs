//! Dates as feeds write them: RFC 822 or RFC 3339, loosely. A form that could mean two days (01/02/2024) is no date.

use chrono::DateTime;
use semel_domain::Timestamp;

/// Zone names that feeds use and RFC 822 lacks.
const ZONES: &[(&str, &str)] =
    &[(" UTC", " +0000"), (" CET", " +0100"), (" CEST", " +0200"), (" EET", " +0200"), (" EEST", " +0300")];

const FORMATS: &[&str] = &[
    "%Y-%m-%dT%H:%M:%S%.f %#z",
    "%Y-%m-%d %H:%M:%S%.f %#z",
    "%Y-%m-%dT%H:%M %#z",
    "%Y-%m-%d %H:%M %#z",
    "%d %B %Y %H:%M:%S %#z",
    "%d %B %Y %H:%M %#z",
];

pub(super) fn parse(written: &str) -> Option<Timestamp> {
    // The day of the week adds nothing, and is often wrong or translated.
    let date = written.split_once(',').map_or(written, |(_, date)| date).trim();
    let date = ZONES.iter().fold(date.replace(" GMT+", " +"), |date, (name, offset)| date.replace(name, offset));
    // A missing zone is UTC, and a missing time is midnight.
    ["", " +0000", " 00:00 +0000"].iter().find_map(|completion| {
        let date = format!("{date}{completion}");
        let loosely = || FORMATS.iter().find_map(|format| DateTime::parse_from_str(&date, format).ok());
        DateTime::parse_from_rfc2822(&date).ok().or_else(loosely).map(|date| date.to_utc().into())
    })
}
