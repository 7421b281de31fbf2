//! Feeds.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use semel_desk::{Desk, Feed, NewFeed, Page};
use semel_domain::{AccountId, FeedId};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::{Body, By, Id, PageParams, Paged};
use crate::problem::ApiError;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_feeds, add_feed))
        .routes(routes!(get_feed, route_feed, remove_feed))
        .routes(routes!(refresh_feed))
}

#[derive(Deserialize, ToSchema)]
struct FeedAccounts {
    account_ids: Vec<AccountId>,
}

/// List the feeds.
#[utoipa::path(get, path = "/feeds", params(PageParams), responses((status = OK, body = Page<Feed>)))]
async fn list_feeds(State(desk): State<Desk>, By(caller): By, Paged(paging): Paged) -> Answer<Page<Feed>> {
    Ok(Json(desk.feeds(&caller, paging).await?))
}

/// Read a feed and add it.
#[utoipa::path(post, path = "/feeds", request_body = NewFeed, responses((status = OK, body = Feed)))]
async fn add_feed(State(desk): State<Desk>, By(caller): By, Body(feed): Body<NewFeed>) -> Answer<Feed> {
    Ok(Json(desk.add_feed(&caller, feed).await?))
}

/// Get a feed.
#[utoipa::path(get, path = "/feeds/{id}", responses((status = OK, body = Feed)))]
async fn get_feed(State(desk): State<Desk>, By(caller): By, Id(id): Id<FeedId>) -> Answer<Feed> {
    Ok(Json(desk.feed(&caller, id).await?))
}

/// Choose the accounts on which a feed's next articles get drafts.
#[utoipa::path(patch, path = "/feeds/{id}", request_body = FeedAccounts, responses((status = OK, body = Feed)))]
async fn route_feed(
    State(desk): State<Desk>,
    By(caller): By,
    Id(id): Id<FeedId>,
    Body(body): Body<FeedAccounts>,
) -> Answer<Feed> {
    Ok(Json(desk.route_feed(&caller, id, &body.account_ids).await?))
}

/// Stop reading a feed. Its articles stay.
#[utoipa::path(delete, path = "/feeds/{id}", responses((status = NO_CONTENT)))]
async fn remove_feed(State(desk): State<Desk>, By(caller): By, Id(id): Id<FeedId>) -> Result<StatusCode, ApiError> {
    desk.remove_feed(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Read a feed now, and answer once its intents exist.
#[utoipa::path(post, path = "/feeds/{id}/refresh", responses((status = OK, body = Feed)))]
async fn refresh_feed(State(desk): State<Desk>, By(caller): By, Id(id): Id<FeedId>) -> Answer<Feed> {
    Ok(Json(desk.refresh_feed(&caller, id).await?))
}
