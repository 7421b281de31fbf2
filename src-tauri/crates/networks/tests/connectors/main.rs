//! Each connector against a scripted server on loopback.

mod answers;
mod bluesky_account;
mod bluesky_posts;
mod counts;
mod deletion;
mod mastodon_account;
mod mastodon_posts;
mod mock;
mod permalinks;
mod snac;
