//! Accounts and their lanes.

use axum::Json;
use axum::extract::State;
use semel_desk::{Account, Desk, Measure, NewAccount, Page, Scan};
use semel_domain::{AccountId, Network};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::{Body, By, Id, PageParams, Paged};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_accounts, connect_account))
        .routes(routes!(get_account))
        .routes(routes!(scan_account))
        .routes(routes!(check_account))
        .routes(routes!(waive_read))
        .routes(routes!(measure_text))
}

#[derive(Deserialize, ToSchema)]
struct ConnectAccount {
    network: Network,
    /// The API's origin. Optional where the network has a default.
    server: Option<String>,
    /// Where permalinks point, if not to the network's usual web app.
    web_app: Option<String>,
    /// `access_token` for Mastodon; `identifier` and `password` for Bluesky.
    #[schema(value_type = HashMap<String, String>)]
    credentials: serde_json::Value,
}

#[derive(Deserialize, ToSchema)]
struct Reason {
    reason: String,
}

#[derive(Deserialize, ToSchema)]
struct Text {
    text: String,
}

/// List the accounts.
#[utoipa::path(get, path = "/accounts", params(PageParams), responses((status = OK, body = Page<Account>)))]
async fn list_accounts(State(desk): State<Desk>, By(caller): By, Paged(paging): Paged) -> Answer<Page<Account>> {
    Ok(Json(desk.accounts(&caller, paging).await?))
}

/// Connect an account, or give one that is connected new credentials.
#[utoipa::path(post, path = "/accounts", request_body = ConnectAccount, responses((status = OK, body = Account)))]
async fn connect_account(
    State(desk): State<Desk>,
    By(caller): By,
    Body(body): Body<ConnectAccount>,
) -> Answer<Account> {
    let ConnectAccount { network, server, web_app, credentials } = body;
    let account = NewAccount { network, server, web_app, credentials: credentials.to_string().into() };
    Ok(Json(desk.connect_account(&caller, account).await?))
}

/// Get an account.
#[utoipa::path(get, path = "/accounts/{id}", responses((status = OK, body = Account)))]
async fn get_account(State(desk): State<Desk>, By(caller): By, Id(id): Id<AccountId>) -> Answer<Account> {
    Ok(Json(desk.account(&caller, id).await?))
}

/// Read the account's last 30 days and update its pairs.
#[utoipa::path(post, path = "/accounts/{id}/scan", responses((status = OK, body = Scan)))]
async fn scan_account(State(desk): State<Desk>, By(caller): By, Id(id): Id<AccountId>) -> Answer<Scan> {
    Ok(Json(desk.scan_account(&caller, id).await?))
}

/// Look for all of the account's uncertain sends in one read.
#[utoipa::path(post, path = "/accounts/{id}/check", responses((status = OK, body = Account)))]
async fn check_account(State(desk): State<Desk>, By(caller): By, Id(id): Id<AccountId>) -> Answer<Account> {
    Ok(Json(desk.check_account(&caller, id).await?))
}

/// Let an account that cannot be read post for one minute.
#[utoipa::path(post, path = "/accounts/{id}/waive-read", request_body = Reason, responses((status = OK, body = Account)))]
async fn waive_read(
    State(desk): State<Desk>,
    By(caller): By,
    Id(id): Id<AccountId>,
    Body(body): Body<Reason>,
) -> Answer<Account> {
    Ok(Json(desk.waive_read(&caller, id, &body.reason).await?))
}

/// Count a text as the account's network does.
#[utoipa::path(post, path = "/accounts/{id}/measure", request_body = Text, responses((status = OK, body = Measure)))]
async fn measure_text(
    State(desk): State<Desk>,
    By(caller): By,
    Id(id): Id<AccountId>,
    Body(body): Body<Text>,
) -> Answer<Measure> {
    Ok(Json(desk.measure(&caller, id, &body.text).await?))
}
