//! What a network must say in its own words for the shared ledger and faults to work.

use axum::{
    Json, Router,
    http::{Method, StatusCode},
    response::{IntoResponse, Response},
};
use chrono::{DateTime, Utc};
use serde_json::Value;

use super::{
    Call, Shared,
    ledger::{Ledger, Post, Stamp},
};

pub(crate) trait Dialect: Sync {
    /// The network's name in Semel's API.
    fn network(&self) -> &'static str;
    /// The heading of its pages.
    fn masthead(&self) -> &'static str;
    fn routes(&self) -> Router<Shared>;
    fn classify(&self, method: &Method, path: &str) -> Option<Call>;
    fn account_id(&self, name: &str) -> String;
    /// Issues credentials, and wraps them as Semel's `POST /accounts` takes them.
    fn connection(&self, ledger: &mut Ledger, origin: &str, name: &str) -> Value;
    fn post_outside(&self, ledger: &mut Ledger, stamp: &Stamp, name: &str, text: &str) -> Post;
    /// A refusal that says no more than its status.
    fn failure(&self, status: StatusCode) -> Refusal;
    fn rate_limited(&self, reset: DateTime<Utc>) -> Response;
    fn expired_token(&self) -> Refusal;
    fn refused_content(&self) -> Refusal;
}

#[derive(Debug)]
pub(crate) struct Refusal {
    pub status: StatusCode,
    pub body: Value,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.body)).into_response()
    }
}

pub(crate) type Answer<T = Json<Value>> = Result<T, Refusal>;
