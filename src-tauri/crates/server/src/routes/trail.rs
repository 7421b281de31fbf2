//! The whole trail, stories and exports.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use semel_desk::{Desk, Entry, EntryFilter, Page, Story};
use semel_domain::{AccountId, ArticleId, Event, Timestamp};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::Answer;
use crate::App;
use crate::export::{self, Format};
use crate::extract::{By, PageParams, Paged, Params, optional};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_entries)).routes(routes!(export_entries)).routes(routes!(get_story))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct EntryParams {
    /// A token's name, or `semel`.
    #[serde(default, deserialize_with = "optional")]
    actor: Option<String>,
    #[serde(default, deserialize_with = "optional")]
    account_id: Option<AccountId>,
    #[serde(default, deserialize_with = "optional")]
    article_id: Option<ArticleId>,
    #[serde(default, deserialize_with = "optional")]
    event: Option<Event>,
    #[serde(default, deserialize_with = "optional")]
    from: Option<Timestamp>,
    /// Excluded.
    #[serde(default, deserialize_with = "optional")]
    to: Option<Timestamp>,
}

impl From<EntryParams> for EntryFilter {
    fn from(EntryParams { actor, account_id, article_id, event, from, to }: EntryParams) -> Self {
        Self { actor, account_id, article_id, event, from, to }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct ExportParams {
    #[param(inline)]
    format: Format,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StoryParams {
    /// A permalink, a remote id, an article's address or an intent's key.
    q: String,
}

/// List the trail, newest first.
#[utoipa::path(get, path = "/trail", params(EntryParams, PageParams), responses((status = OK, body = Page<Entry>)))]
async fn list_entries(
    State(desk): State<Desk>,
    By(caller): By,
    Params(params): Params<EntryParams>,
    Paged(paging): Paged,
) -> Answer<Page<Entry>> {
    Ok(Json(desk.entries(&caller, &params.into(), paging).await?))
}

/// Download the trail, newest first.
#[utoipa::path(
    get,
    path = "/trail/export",
    params(ExportParams, EntryParams),
    responses((status = OK, content((String = "text/csv"), (Vec<Entry> = "application/json"))))
)]
async fn export_entries(
    State(desk): State<Desk>,
    By(caller): By,
    Params(params): Params<EntryParams>,
    Params(ExportParams { format }): Params<ExportParams>,
) -> Response {
    export::download(desk, caller, params.into(), format)
}

/// Tell the whole story behind a permalink, an address or a key.
#[utoipa::path(get, path = "/story", params(StoryParams), responses((status = OK, body = Story)))]
async fn get_story(State(desk): State<Desk>, By(caller): By, Params(params): Params<StoryParams>) -> Answer<Story> {
    Ok(Json(desk.story(&caller, &params.q).await?))
}
