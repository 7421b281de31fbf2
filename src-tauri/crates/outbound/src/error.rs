//! Why a request got no usable answer, in words that hold no secret.

use std::iter::successors;

use crate::redact;

/// The cause of a failed exchange.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("only http and https addresses are allowed, not `{0}:`")]
    Scheme(String),
    #[error("{0} is a private or local address, which Semel reaches only if an admin typed it")]
    Private(String),
    #[error("the request could not be prepared: {0}")]
    Unprepared(String),
    #[error("the connection could not be opened: {0}")]
    Unreachable(String),
    #[error("no complete answer came in time")]
    TimedOut,
    #[error("the exchange broke off: {0}")]
    Broken(String),
    #[error("the answer is larger than the limit of {0} bytes")]
    TooLarge(usize),
    #[error("the server answered {0}")]
    Status(reqwest::StatusCode),
    #[error("the server redirects without saying where to")]
    BadRedirect,
    #[error("more than {0} redirects")]
    TooManyRedirects(usize),
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        // The chain starts below reqwest's own message, which quotes the whole address.
        let causes = || successors(std::error::Error::source(&error), |cause| cause.source());
        if let Some(refusal) = causes().find_map(|cause| cause.downcast_ref::<Self>()) {
            return refusal.clone();
        }
        let innermost =
            causes().last().map_or_else(|| "no cause given".into(), |cause| redact(&cause.to_string(), &[]));
        if error.is_builder() {
            Self::Unprepared(innermost)
        } else if error.is_dns() {
            Self::Unreachable(format!("DNS: {innermost}"))
        } else if error.is_connect() {
            // The TLS library reports a failed handshake, and nothing else here does, as invalid data.
            let tls = causes().filter_map(|cause| cause.downcast_ref()).any(holds_invalid_data);
            Self::Unreachable(if tls { format!("TLS: {innermost}") } else { innermost })
        } else if error.is_timeout() {
            Self::TimedOut
        } else {
            Self::Broken(innermost)
        }
    }
}

fn holds_invalid_data(error: &std::io::Error) -> bool {
    successors(Some(error), |error| error.get_ref()?.downcast_ref())
        .any(|error| error.kind() == std::io::ErrorKind::InvalidData)
}
