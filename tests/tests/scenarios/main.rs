//! Scenarios through the public API. Each runs on both engines and ends on the rehearsal network's own ledger.

mod accounts;
mod api;
mod bluesky;
mod checking;
mod crashes;
mod decisions;
mod deleting;
mod duplicates;
mod idling;
mod lanes;
mod ledger;
mod pauses;
mod reading;
mod refusals;
mod resolving;
mod searching;
mod stories;
mod validating;
