//! The login of Threads, and Instagram's own: one account, and a sixty-day token that renews itself.

use std::time::Duration;

use semel_domain::{Category, Failure};
use url::Url;

use super::account::{Account, on_site};
use super::errors::Complaint;
use super::graph::Graph;
use super::product::Entry;
use super::tokens::Tokens;
use crate::api::{Api, FORM, form, typed};
use crate::tokens::Grant;
use crate::{ConnectError, Credentials, SignIn};

/// A token cannot be renewed in its first day. Renewing soon after lets a desk stay off the longest.
const RENEW_IN: Duration = Duration::from_hours(48);
const FIRST_TOKEN_LASTS: Duration = Duration::from_hours(1);

pub struct Login {
    /// The origins of the consent page, of the endpoint that takes codes, and of the API.
    pub site: &'static str,
    pub code_host: &'static str,
    pub api_host: &'static str,
    pub scopes: &'static str,
    /// The `grant_type` that gives a long-lived token, and the one that renews it.
    pub exchange: &'static str,
    pub refresh: &'static str,
}

impl Login {
    pub fn consent(&self, sign_in: &SignIn) -> Result<Url, ConnectError> {
        sign_in.consent_page(on_site(&sign_in.request, self.site, &["oauth", "authorize"])?, self.scopes)
    }

    /// The longest-lived token that `entry` leads to.
    pub async fn grant(&self, host: &Graph<'_>, entry: Entry<'_>) -> Result<Grant, ConnectError> {
        let mut grant = match entry {
            Entry::Pasted(request) => Grant::pasted(request)?,
            Entry::Code(sign_in, code) => self.redeem(host, sign_in, code).await?,
        };
        if let Some(secret) = entry.request().optional_credential("client_secret") {
            let token = grant.access_token.clone();
            let query = [("grant_type", self.exchange), ("client_secret", &secret)];
            grant.lengthen(host.signed(&token).api.get(&["access_token"], &query).await);
        }
        Ok(grant)
    }

    async fn redeem(&self, host: &Graph<'_>, sign_in: &SignIn, code: &str) -> Result<Grant, ConnectError> {
        let request = &sign_in.request;
        let (server, secret) = (request.origin(Some(self.code_host))?, request.credential("client_secret")?);
        let id = request.credential("client_id")?;
        let body = form(&[sign_in.code_fields(code), vec![("client_id", &id), ("client_secret", &secret)]].concat());
        let api = Api::new(host.api.http, &server, host.api.refusals).hiding([&secret, code]);
        let mut grant = Grant::by_meta(&api.post(&["oauth", "access_token"], typed(FORM, body)).await?)?;
        grant.expires_in.get_or_insert(FIRST_TOKEN_LASTS.as_secs());
        Ok(grant)
    }
}

pub fn credentials(grant: &Grant) -> Credentials {
    // A pasted token may be near its end already.
    let renew_in = grant.lasts().map_or(RENEW_IN, |lasts| RENEW_IN.min(lasts / 2));
    let renew_in = (!grant.is_short_lived()).then_some(renew_in);
    Credentials { renew_in, ..Tokens::stored(&grant.access_token, None, grant.lasts()) }
}

pub async fn refresh(account: &Account<'_>) -> Result<Credentials, Failure> {
    let Some(login) = account.login else {
        return Err(Failure::new(Category::Reconnect, "a token from Facebook Login cannot be renewed"));
    };
    let answer = account.graph.api.get(&["refresh_access_token"], &[("grant_type", login.refresh)]).await?;
    let refusal = match Grant::by_meta(&answer) {
        Ok(grant) => return Ok(credentials(&grant)),
        Err(refusal) => refusal,
    };
    // A token less than a day old is refused too, and nobody need reconnect while it works.
    if refusal.category == Category::Reconnect && !matches!(Complaint::of(&answer.body()).code, 102 | 190) {
        account.handle().await?;
        return Err(answer.failure_as(Category::Temporary));
    }
    Err(refusal)
}
