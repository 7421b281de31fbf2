//! What every request to a network goes through first: it is read whole, counted, and perhaps parked or turned away.

use axum::{
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use super::{Answer, Fault, Service, Shared, Stage};

/// Above either network's own limit on uploads, so that theirs is the refusal a client meets.
const LARGEST_BODY: usize = 20 * 1024 * 1024;

pub(crate) enum Call {
    Create,
    Delete,
    List,
    Upload,
    Login,
    Refresh,
}

/// How many requests of each kind a network has received.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    pub creates: usize,
    pub deletes: usize,
    pub lists: usize,
    pub uploads: usize,
    /// Mastodon's `verify_credentials`, Bluesky's `createSession`.
    pub logins: usize,
    pub refreshes: usize,
}

impl Calls {
    /// Counts a call, and names the stage at which it can be parked.
    fn note(&mut self, call: Call) -> Option<Stage> {
        let (count, stage) = match call {
            Call::Create => (&mut self.creates, Some(Stage::BeforeCreate)),
            Call::Delete => (&mut self.deletes, Some(Stage::BeforeDelete)),
            Call::List => (&mut self.lists, Some(Stage::Listing)),
            Call::Upload => (&mut self.uploads, Some(Stage::Upload)),
            Call::Login => (&mut self.logins, None),
            Call::Refresh => (&mut self.refreshes, None),
        };
        *count += 1;
        stage
    }
}

pub(super) async fn receive(State(service): State<Shared>, request: Request, next: Next) -> Response {
    let response = admit(&service, request, next).await;
    ([(header::DATE, service.now().format("%a, %d %b %Y %T GMT").to_string())], response).into_response()
}

async fn admit(service: &Service, request: Request, next: Next) -> Answer<Response> {
    let (head, body) = request.into_parts();
    let body = to_bytes(body, LARGEST_BODY).await;
    let body = body.map_err(|_| service.dialect.failure(StatusCode::PAYLOAD_TOO_LARGE))?;
    let stage =
        service.dialect.classify(&head.method, head.uri.path()).and_then(|call| service.calls.lock().note(call));
    if let Some(stage) = stage {
        service.gates.pass(stage).await;
    }
    if service.switch() == Some(Fault::Outage) {
        return Err(service.dialect.failure(StatusCode::SERVICE_UNAVAILABLE));
    }
    if let Some((_, status)) = service.faults.lock().broken_route.filter(|(end, _)| head.uri.path().ends_with(end)) {
        return Err(service.dialect.failure(status));
    }
    Ok(next.run(Request::from_parts(head, Body::from(body))).await)
}
