//! The three ways a create call can end, and why a call can fail.

use std::time::Duration;

/// How a create call ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    Created(Receipt),
    /// Only on proof: the connection never opened, or the answer is a listed final refusal.
    NotCreated(Failure),
    /// Everything else. The post may exist. Holds what came back, secrets removed.
    Unknown(String),
}

/// The network's word that a post exists.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Receipt {
    pub remote_id: String,
    /// The permalink; always http(s).
    pub url: Option<String>,
}

words! {
    /// What a failure asks of Semel or of a person.
    Category {
        /// Trying again later may work.
        Temporary = "temporary",
        RateLimit = "rate_limit",
        /// The credentials were refused or have expired.
        Reconnect = "reconnect",
        Permission = "permission",
        Media = "media",
        Content = "content",
    }
}

/// A call that is known to have created no post.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub category: Category,
    /// The network's own words, secrets removed.
    pub message: String,
    /// How long the network asked Semel to wait.
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub fn new(category: Category, message: impl Into<String>) -> Self {
        Self { category, message: message.into(), retry_after: None }
    }
}

words! {
    /// Why a feed could not be read.
    FeedFault {
        Unreachable = "feed_unreachable",
        /// It answered with something that is not a whole feed.
        Unreadable = "feed_unreadable",
    }
}
