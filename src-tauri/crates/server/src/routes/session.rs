//! Who the caller is, and what waits for them.

use axum::Json;
use axum::extract::State;
use semel_desk::{Desk, Summary};
use semel_domain::{Permission, Role};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::By;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_session)).routes(routes!(get_summary))
}

#[derive(Serialize, ToSchema)]
struct Session {
    name: String,
    role: Role,
    may: Vec<Permission>,
    /// Where the rehearsal newsroom's controls are; null on a real desk.
    #[schema(required)]
    rehearsal_url: Option<String>,
}

/// Describe the caller.
#[utoipa::path(get, path = "/session", responses((status = OK, body = Session)))]
async fn get_session(State(app): State<App>, By(caller): By) -> Json<Session> {
    let (role, rehearsal_url) = (caller.role(), app.rehearsal_url.as_deref().map(String::from));
    Json(Session { name: caller.name().into(), role, may: role.permissions().into(), rehearsal_url })
}

/// Count what waits for a person.
#[utoipa::path(get, path = "/summary", responses((status = OK, body = Summary)))]
async fn get_summary(State(desk): State<Desk>, By(caller): By) -> Answer<Summary> {
    Ok(Json(desk.summary(&caller).await?))
}
