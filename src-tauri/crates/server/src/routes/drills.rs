//! Drills. They need the rehearsal networks, which the server knows nothing of, so its host supplies them.

use axum::Json;
use axum::extract::State;
use futures_util::future::BoxFuture;
use semel_desk::Entry;
use semel_domain::{Drill, EntryId, Network, Permission};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::extract::{By, Id};
use crate::problem::{ApiError, Code};

/// Runs a drill in a scratch ledger. An error means that it could not be staged, not that it failed.
pub type RunDrill = fn(Drill) -> BoxFuture<'static, Result<DrillReport, String>>;

/// What a drill left on the rehearsal networks and in its own trail.
#[derive(Debug, Serialize, ToSchema)]
pub struct DrillReport {
    pub drill: Drill,
    /// Whether each account holds exactly one post, and Semel names that post.
    pub held: bool,
    /// What did not hold, in English.
    pub failures: Vec<String>,
    /// The networks' own ledgers.
    pub posts: Vec<DrillPost>,
    /// Oldest first.
    pub trail: Vec<Entry>,
    /// The entry in which the second try found the existing operation.
    #[schema(required)]
    pub key_entry_id: Option<EntryId>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct DrillPost {
    pub network: Network,
    pub account: String,
    pub remote_id: String,
    pub text: String,
}

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(run_drill))
}

/// Run the drill with this name in a scratch ledger. Nothing touches the desk's own data or accounts.
#[utoipa::path(post, path = "/drills/{id}", responses((status = OK, body = DrillReport)))]
async fn run_drill(State(app): State<App>, By(caller): By, Id(drill): Id<Drill>) -> Answer<DrillReport> {
    caller.require(Permission::Drill)?;
    let run = app.drills.ok_or_else(|| ApiError::new(Code::NotFound, "this server runs no drills"))?;
    // One at a time: each starts servers and a database.
    let _turn = app.drilling.lock().await;
    Ok(Json(run(drill).await.map_err(|cause| ApiError::new(Code::Unavailable, cause))?))
}
