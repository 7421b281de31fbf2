//! The networks Semel posts to, and what it sees on them.

use crate::Timestamp;

words! {
    /// A social network.
    Network {
        Bluesky = "bluesky",
        Mastodon = "mastodon",
    }
}

/// A post as the network shows it, with the network's rewriting undone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RemotePost {
    pub remote_id: String,
    /// The permalink; always http(s).
    pub url: Option<String>,
    pub text: String,
    /// Every address the post carries, in its text or in a card that its author supplied.
    pub links: Vec<String>,
    pub created_at: Timestamp,
    /// Where the network gives them with the post.
    pub counts: Option<Counts>,
}

/// How much a post has been answered, shared and liked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct Counts {
    pub replies: u32,
    /// Reposts and quotes.
    pub shares: u32,
    pub likes: u32,
}
