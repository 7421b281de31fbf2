//! Suspected duplicates, and the incidents that confirmed ones make.

use axum::Json;
use axum::extract::State;
use semel_desk::{Choice, Desk, IncidentFilter, Incidents, Page, Pair, PairDetail};
use semel_domain::{AccountId, PairId, PairState, Timestamp};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::{Body, By, Id, PageParams, Paged, Params, invalid, optional};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_pairs))
        .routes(routes!(get_pair))
        .routes(routes!(refresh_pair))
        .routes(routes!(decide_pair))
        .routes(routes!(list_incidents))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct PairParams {
    /// `open` unless given.
    #[serde(default, deserialize_with = "optional")]
    state: Option<PairState>,
    #[serde(default, deserialize_with = "optional")]
    account_id: Option<AccountId>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct IncidentParams {
    #[serde(default, deserialize_with = "optional")]
    account_id: Option<AccountId>,
    #[serde(default, deserialize_with = "optional")]
    from: Option<Timestamp>,
    /// Excluded.
    #[serde(default, deserialize_with = "optional")]
    to: Option<Timestamp>,
    /// Minutes east of UTC at which days are cut.
    #[serde(default, deserialize_with = "optional")]
    utc_offset: Option<i16>,
}

/// One of the two.
#[derive(Deserialize, ToSchema)]
struct PairChoice {
    /// The remote id of the post to delete.
    delete: Option<String>,
    #[serde(default)]
    keep_both: bool,
}

/// List pairs, newest first.
#[utoipa::path(get, path = "/duplicates", params(PairParams, PageParams), responses((status = OK, body = Page<Pair>)))]
async fn list_pairs(
    State(desk): State<Desk>,
    By(caller): By,
    Params(params): Params<PairParams>,
    Paged(paging): Paged,
) -> Answer<Page<Pair>> {
    Ok(Json(desk.pairs(&caller, params.state.unwrap_or(PairState::Open), params.account_id, paging).await?))
}

/// Get a pair, with the posts around it.
#[utoipa::path(get, path = "/duplicates/{id}", responses((status = OK, body = PairDetail)))]
async fn get_pair(State(desk): State<Desk>, By(caller): By, Id(id): Id<PairId>) -> Answer<PairDetail> {
    Ok(Json(desk.pair_detail(&caller, id).await?))
}

/// Read both posts and their counts now.
#[utoipa::path(post, path = "/duplicates/{id}/refresh", responses((status = OK, body = Pair)))]
async fn refresh_pair(State(desk): State<Desk>, By(caller): By, Id(id): Id<PairId>) -> Answer<Pair> {
    Ok(Json(desk.refresh_pair(&caller, id).await?))
}

/// Delete one post or keep both. A repeat answers 200, and another choice 409.
#[utoipa::path(post, path = "/duplicates/{id}/decision", request_body = PairChoice, responses((status = OK, body = Pair)))]
async fn decide_pair(
    State(desk): State<Desk>,
    By(caller): By,
    Id(id): Id<PairId>,
    Body(body): Body<PairChoice>,
) -> Answer<Pair> {
    let choice = match (body.delete, body.keep_both) {
        (Some(remote_id), false) => Choice::Delete(remote_id),
        (None, true) => Choice::KeepBoth,
        _ => return Err(invalid("give either `delete` or `\"keep_both\": true`")),
    };
    Ok(Json(desk.decide_pair(&caller, id, choice).await?))
}

/// Count confirmed duplicates by day, account and cause.
#[utoipa::path(get, path = "/incidents", params(IncidentParams), responses((status = OK, body = Page<Incidents>)))]
async fn list_incidents(
    State(desk): State<Desk>,
    By(caller): By,
    Params(params): Params<IncidentParams>,
) -> Answer<Page<Incidents>> {
    let IncidentParams { account_id, from, to, utc_offset } = params;
    let filter = IncidentFilter { account_id, from, to, utc_offset: utc_offset.unwrap_or_default() };
    Ok(Json(desk.incidents(&caller, &filter).await?))
}
