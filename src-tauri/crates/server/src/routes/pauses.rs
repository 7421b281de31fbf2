//! Pauses.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use semel_desk::{Desk, NewPause, Page, Pause};
use semel_domain::PauseId;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::{Body, By, Id};
use crate::problem::ApiError;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_pauses, start_pause)).routes(routes!(end_pause))
}

/// List the pauses in force.
#[utoipa::path(get, path = "/pauses", responses((status = OK, body = Page<Pause>)))]
async fn list_pauses(State(desk): State<Desk>, By(caller): By) -> Answer<Page<Pause>> {
    Ok(Json(desk.pauses(&caller).await?))
}

/// Stop sending on an account, on a network or everywhere. Looks go on.
#[utoipa::path(post, path = "/pauses", request_body = NewPause, responses((status = OK, body = Pause)))]
async fn start_pause(State(desk): State<Desk>, By(caller): By, Body(pause): Body<NewPause>) -> Answer<Pause> {
    Ok(Json(desk.pause(&caller, pause).await?))
}

/// End a pause.
#[utoipa::path(delete, path = "/pauses/{id}", responses((status = NO_CONTENT)))]
async fn end_pause(State(desk): State<Desk>, By(caller): By, Id(id): Id<PauseId>) -> Result<StatusCode, ApiError> {
    desk.resume(&caller, id).await?;
    Ok(StatusCode::NO_CONTENT)
}
