//! Calling a network and reading its answer. The three-way outcome of a create is decided here alone.

use bytes::Bytes;
use semel_domain::{Category, Failure, Outcome, Receipt};
use semel_outbound::{Call, CallError, Http, Method, Reply, StatusCode, Trust, header, redact, without_secrets};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use url::Url;

use crate::remote::below;
use crate::wait::asked_wait;

pub const JSON: &str = "application/json";

/// A network's allow-list: the category of a final refusal, and `None` for any other answer.
pub type Refusals = fn(status: u16, error: &Complaint) -> Option<Category>;

/// One server, as one account reaches it.
pub struct Api<'a> {
    pub http: &'a Http,
    pub server: &'a Url,
    pub trust: Trust,
    pub bearer: Option<&'a str>,
    /// Removed from whatever the server says.
    pub secrets: [&'a str; 2],
    pub refusals: Refusals,
}

/// The `error` and `message` of an error's JSON body; empty where it has none.
pub struct Complaint {
    pub error: String,
    pub message: String,
}

/// A complete answer, whatever its status.
pub struct Answer<'a> {
    reply: Reply,
    api: &'a Api<'a>,
}

impl Api<'_> {
    /// A read that breaks off is asked once more. Otherwise, on a line that drops one call in three, nothing
    /// that takes three reads in a row could ever finish.
    pub async fn get(&self, path: &[&str], query: &[(&str, &str)]) -> Result<Answer<'_>, Failure> {
        let call = || {
            let mut call = self.call(Method::GET, path, None);
            if !query.is_empty() {
                call.url.query_pairs_mut().extend_pairs(query);
            }
            call
        };
        match self.send(call()).await {
            Err(CallError::Unanswered(semel_outbound::Error::Broken(_))) => self.ask(call()).await,
            answer => answer.map_err(|error| self.unreached(&error)),
        }
    }

    /// A POST that creates no post, and so can be tried again whatever became of it.
    pub async fn post(&self, path: &[&str], body: Option<(&'static str, Bytes)>) -> Result<Answer<'_>, Failure> {
        self.ask(self.call(Method::POST, path, body)).await
    }

    pub async fn delete(&self, path: &[&str]) -> Result<Answer<'_>, Failure> {
        self.ask(self.call(Method::DELETE, path, None)).await
    }

    /// Sends a create request, once. `receipt` finds the post's id in a successful answer.
    pub async fn create<T: DeserializeOwned>(
        &self,
        path: &[&str],
        idempotency_key: Option<&str>,
        body: &str,
        receipt: impl FnOnce(T) -> Option<Receipt>,
    ) -> Outcome {
        let body = Some((JSON, Bytes::copy_from_slice(body.as_bytes())));
        let answer = match self.send(Call { idempotency_key, ..self.call(Method::POST, path, body) }).await {
            Ok(answer) => answer,
            Err(error @ CallError::NeverSent(_)) => return Outcome::NotCreated(self.unreached(&error)),
            Err(error @ CallError::Unanswered(_)) => return Outcome::Unknown(self.unreached(&error).message),
        };
        if answer.status().is_success() {
            let created = answer.parse().and_then(|body| receipt(body).ok_or_else(|| answer.unreadable()));
            return created.map_or_else(|failure| Outcome::Unknown(failure.message), Outcome::Created);
        }
        match answer.refusal() {
            Some(category) => Outcome::NotCreated(answer.failure_as(category)),
            None => Outcome::Unknown(answer.words()),
        }
    }

    fn call(&self, method: Method, path: &[&str], body: Option<(&'static str, Bytes)>) -> Call<'_> {
        let (url, trust) = (below(self.server, path), self.trust.clone());
        Call { method, url, trust, bearer: self.bearer, idempotency_key: None, body }
    }

    /// Sends a call that is harmless to repeat, so that it matters little how far it got.
    async fn ask(&self, call: Call<'_>) -> Result<Answer<'_>, Failure> {
        self.send(call).await.map_err(|error| self.unreached(&error))
    }

    async fn send(&self, call: Call<'_>) -> Result<Answer<'_>, CallError> {
        Ok(Answer { reply: self.http.call(call).await?, api: self })
    }

    fn unreached(&self, error: &CallError) -> Failure {
        let server = self.server.origin().ascii_serialization();
        Failure::new(Category::Temporary, redact(&format!("{server}: {error}"), &self.secrets))
    }
}

impl Answer<'_> {
    pub fn status(&self) -> StatusCode {
        self.reply.status
    }

    pub fn header(&self, name: header::HeaderName) -> Option<&str> {
        self.reply.headers.get(name)?.to_str().ok()
    }

    /// The JSON body of a success; any other answer is a failure.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Failure> {
        if !self.status().is_success() {
            return Err(self.failure());
        }
        serde_json::from_str(&String::from_utf8_lossy(&self.reply.body)).map_err(|_| self.unreadable())
    }

    /// A success that has nothing to tell. A page of HTML is not one: it comes from something in front of the API.
    pub fn acknowledged(&self) -> Result<(), Failure> {
        if self.status().is_success() && self.reply.body.is_empty() {
            return Ok(());
        }
        self.parse::<IgnoredAny>().map(drop)
    }

    pub fn complaint(&self) -> Complaint {
        let body: Value = serde_json::from_slice(&self.reply.body).unwrap_or_default();
        let field = |name: &str| body[name].as_str().unwrap_or_default().to_owned();
        Complaint { error: field("error"), message: field("message") }
    }

    /// The category that the network's allow-list gives this answer, if it is on it.
    pub fn refusal(&self) -> Option<Category> {
        (self.api.refusals)(self.status().as_u16(), &self.complaint())
    }

    /// This answer as the failure of a call that carried no post, and whose content no editor could mend.
    pub fn failure(&self) -> Failure {
        self.failure_as(match (self.refusal(), self.status()) {
            (Some(category @ (Category::Reconnect | Category::Permission | Category::RateLimit)), _) => category,
            (_, StatusCode::UNAUTHORIZED) => Category::Reconnect,
            (_, StatusCode::FORBIDDEN) => Category::Permission,
            _ => Category::Temporary,
        })
    }

    pub fn failure_as(&self, category: Category) -> Failure {
        Failure { category, message: self.words(), retry_after: asked_wait(&self.reply) }
    }

    /// A success that lacks what was asked for.
    pub fn unreadable(&self) -> Failure {
        let words = format!("unreadable answer: {}", String::from_utf8_lossy(&self.reply.body));
        Failure::new(Category::Temporary, self.with_status(&words))
    }

    fn words(&self) -> String {
        let Complaint { error, message } = self.complaint();
        let moved = self.header(header::LOCATION).and_then(|to| self.api.server.join(to).ok());
        self.with_status(&match moved {
            Some(to) => format!("redirects to {}", without_secrets(&to)),
            None if error.is_empty() => String::from_utf8_lossy(&self.reply.body).trim().to_owned(),
            None if message.is_empty() => error,
            None => format!("{error}: {message}"),
        })
    }

    fn with_status(&self, words: &str) -> String {
        let separator = if words.is_empty() { "" } else { ": " };
        redact(&format!("HTTP {}{separator}{words}", self.status().as_u16()), &self.api.secrets)
    }
}
