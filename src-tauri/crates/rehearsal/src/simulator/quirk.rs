//! The behaviours that the networks leave undocumented, or that differ between servers. Tests try each possibility.

use std::mem::discriminant;

use super::ledger::Ledger;

/// What comes of a request that repeats one that made a post.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// The first post's id, and nothing new.
    FirstPost,
    /// An error, and nothing new.
    Error,
    /// A second post. This is the default, so that any second send shows in the ledger.
    SecondPost,
}

impl Repeat {
    pub const ALL: [Self; 3] = [Self::FirstPost, Self::Error, Self::SecondPost];
}

/// Each is off until it is set. A network ignores those that are not about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// Instagram, Threads: a container is published again. The error is a 400 with code 100.
    SecondPublish(Repeat),
    /// Instagram, Threads: reading a published container gives code 100, subcode 33.
    PublishedContainerUnreadable,
    /// Instagram, Threads: a published container reads `FINISHED` until `land_late_posts`.
    PublishedShowsLate,
    /// Threads, Instagram: each container's first publication gets code 24 (subcode 4279009, 2207008).
    FirstPublishNotFound,
    /// Instagram: the post goes out without its caption, and the answer has a `config_issue`.
    CaptionDropped,
    /// Threads: the topic loses its `#` in the text.
    TopicHashDropped,
    /// Threads: the 500 characters are UTF-8 bytes.
    TextCountedInBytes,
    /// Facebook, Threads: the card carries another address than the one sent.
    LinkReplaced,
    /// Facebook: asking for sub-fields of `attachments` gives code 100.
    AttachmentFieldsRefused,
    /// Facebook: a photo never names its post.
    PageStoryIdEmpty,
    /// Meta: `since` and `until` do nothing.
    TimeFiltersIgnored,
    /// Meta: listings start with the oldest post.
    OldestFirst,
    /// Meta: a missing object gives code 10 in place of code 100, subcode 33.
    MissingPostIsCode10,
    /// Meta, LinkedIn, X: a listing's first page is empty, and points to the next.
    EmptyFirstPage,
    /// X: only `post.fields` is understood, and answers say `repost_count` and `edit_history_post_ids`.
    NewFieldNames,
    /// X: a missing post gives 404, in place of 200 with `errors` (a read) or `deleted: false`.
    MissingPostIs404,
    /// X: deleting a missing post answers `deleted: true`.
    MissingPostDeletes,
    /// X: `<` and `>` come back as they were sent.
    AngleBracketsKept,
    /// X: a media id that is on a post is refused for another.
    MediaServesOnePost,
    /// X (403), LinkedIn (422) and Facebook (506; 1366051 for a photo) refuse a repeat.
    RefusesDuplicates,
    /// LinkedIn: a text posted in the last two days, even if deleted, is refused with a new URN that answers 404.
    DuplicateNamesMissingPost,
    /// LinkedIn: addresses in the text come back as `lnkd.in` links.
    LinksShortened,
    /// LinkedIn: posts are read back with an empty `content`.
    ContentOmitted,
    /// LinkedIn: ids are `urn:li:ugcPost:`, not `urn:li:share:`.
    UgcPostIds,
    /// Instagram, Threads, LinkedIn, X: a refresh ends the earlier access token.
    RefreshKillsOldToken,
    /// Facebook, Instagram, LinkedIn: a plain-http redirect to loopback is accepted.
    LoopbackRedirects,
    /// Mastodon: an `Idempotency-Key` comes again within the hour. The error is a 500.
    ReplayedKey(Repeat),
    /// Mastodon: the server's limit on a status, in place of 500.
    CharacterLimit(usize),
    /// Mastodon: the server has no route for edits, as before release 3.5.
    NoEdits,
    /// Mastodon: `max_id` does nothing, so every page of a listing is the first.
    CursorIgnored,
    /// Everywhere: each error quotes every token, secret, code and image address that its request held.
    EchoTokens,
}

impl Ledger {
    pub fn has(&self, quirk: Quirk) -> bool {
        self.quirks.contains(&quirk)
    }

    /// The way chosen for [`Quirk::SecondPublish`] or [`Quirk::ReplayedKey`].
    pub fn repeat(&self, quirk: fn(Repeat) -> Quirk) -> Repeat {
        Repeat::ALL.into_iter().find(|way| self.has(quirk(*way))).unwrap_or(Repeat::SecondPost)
    }

    pub(super) fn drop_quirk(&mut self, quirk: Quirk) {
        self.quirks.retain(|other| discriminant(other) != discriminant(&quirk));
    }
}
