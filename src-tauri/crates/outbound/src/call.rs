//! One request to a network's API, sent at most once, with an error that says whether it left.

use bytes::Bytes;
use reqwest::header::{CONTENT_TYPE, HeaderMap};
use reqwest::{Method, StatusCode};
use url::Url;

use crate::client::{TOTAL_TIMEOUT, read_body};
use crate::{Error, Http, Trust};

/// A page of a hundred posts takes well under a tenth of this.
const MOST_REPLY_BYTES: usize = 8 << 20;

/// A request to an API.
pub struct Call<'a> {
    pub method: Method,
    pub url: Url,
    pub trust: Trust,
    pub bearer: Option<&'a str>,
    pub idempotency_key: Option<&'a str>,
    /// The content type and the content.
    pub body: Option<(&'static str, Bytes)>,
}

/// A complete answer, whatever its status. A redirect is an answer too.
#[derive(Debug)]
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    pub body: Bytes,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CallError {
    /// Not one byte of the request left.
    #[error(transparent)]
    NeverSent(Error),
    /// The server may have received the request and acted on it.
    #[error(transparent)]
    Unanswered(Error),
}

impl Http {
    pub async fn call(&self, call: Call<'_>) -> Result<Reply, CallError> {
        let client = self.client(&call.url, &call.trust).await.map_err(CallError::NeverSent)?;
        let mut request = client.request(call.method, call.url).timeout(TOTAL_TIMEOUT);
        if let Some(token) = call.bearer {
            request = request.bearer_auth(token);
        }
        if let Some(key) = call.idempotency_key {
            request = request.header("idempotency-key", key);
        }
        if let Some((content_type, content)) = call.body {
            request = request.header(CONTENT_TYPE, content_type).body(content);
        }
        let request = request.build().map_err(|error| CallError::NeverSent(error.into()))?;

        let mut response = client.execute(request).await.map_err(|error| {
            if error.is_connect() { CallError::NeverSent(error.into()) } else { CallError::Unanswered(error.into()) }
        })?;
        self.note_keep_alive(&response);
        let headers = std::mem::take(response.headers_mut());
        let body = read_body(&mut response, MOST_REPLY_BYTES).await.map_err(CallError::Unanswered)?;
        Ok(Reply { status: response.status(), headers, body })
    }
}
