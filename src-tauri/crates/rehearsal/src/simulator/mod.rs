//! What the two networks have in common, and the handle through which a test drives one.

mod dialect;
mod fault;
mod front;
mod gate;
pub(crate) mod ledger;
pub(crate) mod pages;
mod service;

use std::{io, sync::Arc};

use axum::{extract::DefaultBodyLimit, http::StatusCode, middleware};
use serde_json::Value;

pub(crate) use self::{
    dialect::{Answer, Dialect, Refusal},
    front::Call,
    service::{Denial, Pace, Service, Setup, Shared},
};
pub use self::{
    fault::Fault,
    front::Calls,
    gate::{Gate, Stage},
    ledger::Post,
};
use crate::socket::{Port, Serving};

/// One simulated network. Accounts are named as they were in [`Simulator::add_account`].
pub struct Simulator {
    service: Shared,
    _serving: Serving,
}

impl Simulator {
    pub(crate) fn start(dialect: &'static dyn Dialect, port: Port, setup: Setup) -> io::Result<Self> {
        let service = Arc::new(Service::new(dialect, port.origin(), setup)?);
        let router = dialect
            .routes()
            .layer(DefaultBodyLimit::disable())
            .layer(middleware::from_fn_with_state(service.clone(), front::receive))
            .with_state(service.clone());
        Ok(Self { service, _serving: port.serve(router) })
    }

    pub(crate) fn service(&self) -> &Service {
        &self.service
    }

    pub fn url(&self) -> String {
        self.service.origin.clone()
    }

    /// Creates the account if need be, and returns the body of Semel's `POST /accounts` with fresh credentials.
    pub fn add_account(&self, name: &str) -> Value {
        self.add_titled_account(name, name)
    }

    pub(crate) fn add_titled_account(&self, name: &str, title: &str) -> Value {
        let Service { dialect, origin, ledger, .. } = &*self.service;
        ledger.change(|ledger| {
            ledger.register(*dialect, name, title);
            dialect.connection(ledger, origin, name)
        })
    }

    /// The account's live posts, oldest first.
    pub fn posts(&self, name: &str) -> Vec<Post> {
        self.service.ledger.read(|ledger| ledger.posts(|account| account.name == name))
    }

    /// Posts as a colleague would from a phone: no call is counted and no create fault applies.
    pub fn post_outside(&self, name: &str, text: &str) -> Post {
        let (dialect, stamp) = (self.service.dialect, self.service.stamp(None));
        self.service.ledger.change(|ledger| {
            ledger.register(dialect, name, name);
            dialect.post_outside(ledger, &stamp, name, text)
        })
    }

    pub fn delete(&self, id: &str) {
        self.service.ledger.change(|ledger| ledger.remove_post(id));
    }

    /// Sets the reactions that the network reports for a post.
    pub fn set_counts(&self, id: &str, replies: u32, shares: u32, likes: u32) {
        self.service
            .ledger
            .change(|ledger| ledger.amend(id, |entry| entry.reactions = ledger::Reactions { replies, shares, likes }));
    }

    /// Changes a post's text, as its author would on Mastodon.
    pub fn edit(&self, id: &str, text: &str) {
        self.service.ledger.change(|ledger| ledger.amend(id, |entry| entry.post.text = text.into()));
    }

    /// Closes the socket of one delete call with no response, after deleting the post or without.
    pub fn cut_next_delete(&self, deleted: bool) {
        self.service.faults.lock().cut_deletes.push_back(deleted);
    }

    /// Queues a fault for one create call. The queue comes before the switch.
    pub fn fail_next(&self, fault: Fault) {
        self.service.faults.lock().queue.push_back(fault);
    }

    /// Sets or clears the switch, a fault that stays on.
    pub fn set_fault(&self, fault: Option<Fault>) {
        self.service.set_switch(fault);
    }

    /// Answers the calls whose path ends like this with this status, until it is given `None`.
    pub fn break_route(&self, route: Option<(&'static str, StatusCode)>) {
        self.service.faults.lock().broken_route = route;
    }

    /// Creates the posts that [`Fault::LateCreation`] held back, and lists those hidden by a queued read lag.
    pub fn land_late_posts(&self) {
        self.service.land_late_posts();
    }

    /// Refuses every token and password of the account, until it is added again.
    pub fn revoke(&self, name: &str) {
        self.service.ledger.change(|ledger| ledger.tokens.retain(|_, token| token.account != name));
    }

    /// Makes Mastodon answer a repeated `Idempotency-Key` with the first status, for an hour. By default it ignores
    /// the header, as other servers with its API do, so that any second send shows as a second post.
    pub fn honour_idempotency_keys(&self) {
        self.service.ledger.change(|ledger| ledger.replays = Some(Default::default()));
    }

    /// The requests received so far, whatever their answer.
    pub fn calls(&self) -> Calls {
        *self.service.calls.lock()
    }

    /// Parks the next request that gets to `stage`, until the gate is dropped.
    pub fn hold(&self, stage: Stage) -> Gate {
        self.service.gates.close(stage)
    }
}
