//! Why a use case did not happen.

use std::path::PathBuf;
use std::time::Duration;

use semel_domain::picture::Lack;
use semel_domain::{Failure, Permission, Role, TextFlaw};
use semel_store::{FeedError, Intent};

use crate::people::PASSWORD_LENGTHS;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the token or session is missing, unknown or ended")]
    Unauthenticated,
    #[error(transparent)]
    Denied(#[from] Denial),
    /// Carries the time to wait.
    #[error("too many wrong passwords: try again in {} min", .0.as_secs().div_ceil(60))]
    Throttled(Duration),
    #[error("the {0} role does not have the `{1}` permission")]
    Forbidden(Role, Permission),
    #[error("no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Invalid(String),
    /// Carries the intent as it stands.
    #[error("{0}")]
    Conflict(Conflict, Box<Intent>),
    #[error("that address is not one of this account's posts")]
    ForeignAddress,
    #[error("this pair was decided otherwise, or one of its posts is gone")]
    PairDecided,
    #[error("a deletion that is still pending needs one of these posts kept, or is removing it")]
    PairOverlap,
    #[error("an attempt for “{0}” may have made a post: settle it first")]
    MergeUnresolved(String),
    #[error("{0}")]
    Decided(&'static str),
    #[error("{0}")]
    BadSignature(&'static str),
    #[error("the article is withdrawn")]
    Withdrawn,
    #[error("the shared text has changed since that revision")]
    StaleMessage,
    #[error("the text is empty")]
    TextEmpty,
    #[error("the text counts {length} on this network, and the limit is {limit}")]
    TextTooLong { length: i64, limit: i64 },
    #[error("the network would refuse this text: {}", .0.as_str().replace('_', " "))]
    TextRefused(TextFlaw),
    #[error("{}", lacking(*.0))]
    ImageLacking(Lack),
    #[error("{0}")]
    ImageUnreadable(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the bucket could not be used: {0}")]
    Bucket(String),
    #[error("{}", .0.message)]
    Network(Failure),
    #[error("{}", .0.message)]
    Feed(FeedError),
    #[error("{path}: {cause}")]
    File { path: PathBuf, cause: std::io::Error },
    #[error(transparent)]
    Store(semel_store::Error),
    #[error("{0}")]
    Internal(String),
}

impl From<semel_store::Error> for Error {
    fn from(error: semel_store::Error) -> Self {
        match error {
            semel_store::Error::LongSearch => Self::Invalid(error.to_string()),
            _ => Self::Store(error),
        }
    }
}

fn lacking(lack: Lack) -> &'static str {
    match lack {
        Lack::Preparing => "the article's image is still being prepared",
        Lack::Image => "this network needs an image, and the article has none that can be read",
        Lack::Crop => "this network refuses the image's shape: accept the crop that is offered, or choose another",
        Lack::PublicAddress => "this network downloads images, and this one needs a public address or a bucket",
    }
}

/// How a command missed the intent's present situation.
#[derive(Debug, Clone, Copy, thiserror::Error)]
pub enum Conflict {
    #[error("the text has changed since that revision")]
    StaleRevision,
    #[error("the intent has changed since that version")]
    StaleDecision,
    #[error("the intent's state does not allow this")]
    WrongState,
    #[error("an earlier attempt may have made a post")]
    UnresolvedAttempt,
    #[error("sending again needs a look, made five minutes or more after the attempt, that found nothing")]
    ResendLocked,
    #[error("the article is held: decide on that first")]
    Held,
    #[error("that post is not on the account")]
    PostGone,
    #[error("that post belongs to another intent")]
    PostTaken,
    #[error("this post cannot be edited in place: send a correction, or delete it and share again")]
    NotEditable,
}

/// Why someone was not let in, or a change to who may enter was not made.
#[derive(Debug, thiserror::Error)]
pub enum Denial {
    #[error("the e-mail or the password is wrong")]
    SignIn,
    #[error("that is not the present password")]
    WrongPassword,
    #[error("a password has {} to {} characters", PASSWORD_LENGTHS.start(), PASSWORD_LENGTHS.end())]
    WeakPassword,
    #[error("this link is unknown, used or expired: ask an admin for another")]
    Invitation,
    #[error("nobody invited this identity, or it was disabled: ask an admin for a link")]
    NotInvited,
    #[error("that name is taken, and the trail must tell everyone apart")]
    NameTaken,
    #[error("someone in this organisation already signs in with that e-mail or identity")]
    EmailTaken,
    #[error("the organisation would be left with no admin")]
    LastAdmin,
    #[error("sign-in through the provider failed: {0}")]
    Provider(String),
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::Internal(error.to_string())
    }
}

impl Conflict {
    pub(crate) fn with(self, intent: Intent) -> Error {
        Error::Conflict(self, Box::new(intent))
    }
}

/// `text` trimmed, if it is a line of at most `limit` characters.
pub(crate) fn required_line<'a>(field: &str, text: &'a str, limit: usize) -> Result<&'a str, Error> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > limit || text.contains(char::is_control) {
        return Err(Error::Invalid(format!("`{field}` must be one line of 1 to {limit} characters")));
    }
    Ok(text)
}

pub(crate) fn web_address(field: &str, text: &str) -> Result<url::Url, Error> {
    let url = url::Url::parse(text.trim()).ok().filter(semel_outbound::is_web);
    // Measured once escaped, as it is stored.
    required_line(field, url.as_ref().map_or(text, url::Url::as_str), 2000)?;
    url.ok_or_else(|| Error::Invalid(format!("`{field}` must be an address that starts with https:// or http://")))
}
