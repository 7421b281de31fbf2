//! An intent's key, its states, and what can stand in its way.

use crate::text::digest;
use crate::{AccountId, Category, OrganisationId};

words! {
    /// Where an intent stands.
    State {
        /// A draft awaits an editor.
        Prepared = "prepared",
        /// Validated; its lane takes it in turn. Nothing is on the wire, so a crash changes nothing.
        Queued = "queued",
        /// An attempt is committed. Its worker settles it; if that worker dies, the next makes it uncertain.
        Sending = "sending",
        /// The post may exist. A look, a late answer, a replay or a person moves it on.
        Uncertain = "uncertain",
        /// The network confirmed the post. Its id is stored, or on Meta's networks follows later.
        Published = "published",
        /// Nothing was created and a person must act.
        NeedsAction = "needs_action",
        /// A person dropped it, or ageing, a merge or a withdrawal did.
        Cancelled = "cancelled",
        /// Its post is gone. Sharing again is a new campaign.
        Deleted = "deleted",
    }
}

impl State {
    pub fn has_gone_out(self) -> bool {
        matches!(self, Self::Published | Self::Deleted)
    }

    /// The state chart. A proven post publishes an intent from anywhere.
    pub fn may_become(self, next: Self) -> bool {
        use State::*;
        let onward: &[State] = match self {
            Prepared => &[Queued, Cancelled],
            Queued => &[Sending, Uncertain, NeedsAction, Prepared, Cancelled],
            Sending => &[Uncertain, Queued, NeedsAction],
            Uncertain => &[Sending, Queued, NeedsAction, Cancelled],
            Published => &[Deleted],
            NeedsAction => &[Queued, Uncertain, Prepared, Cancelled],
            Cancelled => &[Prepared],
            Deleted => &[],
        };
        next == self || next == Published || onward.contains(&next)
    }
}

words! {
    /// Where an agent's proposal stands.
    ProposalState {
        Open = "open",
        Applied = "applied",
        Dismissed = "dismissed",
    }
}

words! {
    /// What an intent is for.
    Kind {
        Share = "share",
        /// A follow-up to that campaign's post.
        Correction = "correction",
    }
}

words! {
    /// Why an intent or an account is not moving.
    Cause {
        Temporary = "temporary",
        RateLimit = "rate_limit",
        Reconnect = "reconnect",
        Permission = "permission",
        Media = "media",
        Content = "content",
        /// The network no longer has an upload or a container, so the steps before the create call run again.
        UploadLost = "upload_lost",
        /// The account has made as many posts as the network allows in a day.
        DailyCap = "daily_cap",
        /// The developer account is out of credits, or has reached its spending cap.
        Credits = "credits",
        /// The network has retired the API version that the account uses.
        ApiVersion = "api_version",
        /// The network has restricted the account, or takes its posts for spam.
        Blocked = "blocked",
        /// The network refuses the link, or could not read its page.
        Link = "link",
        /// The network could not download the image from its public address.
        ImageUnreachable = "image_unreachable",
        /// An earlier attempt's container may still go live, so no other is made.
        ContainerOpen = "container_open",
        /// The account's credentials cannot delete: a person does it on the network.
        DeleteByHand = "delete_by_hand",
        /// A post that Semel did not make already carries this link.
        LinkOnAccount = "link_on_account",
        /// The account cannot be read, so its lane waits.
        Unreadable = "unreadable",
        /// The article's page answered 404 just before its scheduled send.
        PageGone = "page_gone",
        /// The article's headline has changed since the send was scheduled.
        HeadlineChanged = "headline_changed",
        /// The validation grew too old to act on.
        Stale = "stale",
    }
}

impl Cause {
    pub fn category(self) -> Category {
        use Cause::*;
        match self {
            Temporary | UploadLost | ImageUnreachable | Unreadable => Category::Temporary,
            RateLimit | DailyCap => Category::RateLimit,
            Reconnect => Category::Reconnect,
            Permission | Credits | ApiVersion | Blocked | DeleteByHand => Category::Permission,
            Media => Category::Media,
            Content | Link | ContainerOpen | LinkOnAccount | PageGone | HeadlineChanged | Stale => Category::Content,
        }
    }
}

impl From<Category> for Cause {
    fn from(category: Category) -> Self {
        match category {
            Category::Temporary => Self::Temporary,
            Category::RateLimit => Self::RateLimit,
            Category::Reconnect => Self::Reconnect,
            Category::Permission => Self::Permission,
            Category::Media => Self::Media,
            Category::Content => Self::Content,
        }
    }
}

words! {
    /// What is known of an attempt that is no longer in flight.
    AttemptOutcome {
        Created = "created",
        NotCreated = "not_created",
        Unknown = "unknown",
        /// Unknown at first; its post was found later.
        Confirmed = "confirmed",
    }
}

words! {
    /// What a look showed about an attempt.
    LookResult {
        Found = "found",
        /// Something like it is there; a person compares.
        Close = "close",
        /// The listing reached back past the attempt and held nothing like it. This is no proof.
        NotFound = "not_found",
        CouldNotCheck = "could_not_check",
    }
}

/// An intent's key, which also serves as its idempotency key on the network.
///
/// It takes the article's random `uid` and not its row id. A second desk or a restored backup gives the same
/// row id to another article, and the network would then answer with that other article's post.
pub fn intent_key(organisation: OrganisationId, uid: &str, account: AccountId, kind: Kind, campaign: i64) -> String {
    digest(&format!("{organisation}/{uid}/{account}/{kind}/{campaign}"))
}

#[cfg(test)]
mod tests {
    use super::State;

    #[test]
    fn what_has_gone_out_never_goes_back_and_no_draft_skips_its_validation() {
        for (from, to) in State::ALL.iter().flat_map(|from| State::ALL.iter().map(move |to| (*from, *to))) {
            assert!(!(from.has_gone_out() && from.may_become(to)) || to.has_gone_out(), "{from} to {to}");
        }
        assert!(!State::Prepared.may_become(State::Sending) && State::Prepared.may_become(State::Queued));
    }
}
