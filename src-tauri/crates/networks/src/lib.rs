//! One connector per social network, behind one trait.

mod api;
mod bluesky;
mod connector;

mod listing;
mod mastodon;
mod remote;
mod request;
mod wait;

pub use connector::*;
use semel_domain::Network;

/// The connector that speaks to `network`.
pub fn connector(network: Network) -> &'static dyn Connector {
    match network {
        Network::Bluesky => &bluesky::Bluesky,
        Network::Mastodon => &mastodon::Mastodon,
    }
}

/// The limit on [`Connector::length`] where no account's server says otherwise.
pub fn default_text_limit(network: Network) -> u32 {
    match network {
        Network::Bluesky => bluesky::TEXT_LIMIT,
        Network::Mastodon => mastodon::TEXT_LIMIT,
    }
}
