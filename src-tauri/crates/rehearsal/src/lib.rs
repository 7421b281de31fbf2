//! A news site, a Mastodon server and a Bluesky PDS on real loopback sockets, with faults on demand.
//!
//! They are written from the networks' documented behaviour and share no code with Semel's connectors, so that a
//! misreading on one side is not repeated on the other. [`Rehearsal`] serves tests; [`Newsroom`] serves people.

mod bluesky;
mod clock;
mod html;
mod mastodon;
mod newsroom;
mod saved;
mod simulator;
mod site;
mod socket;

use std::{io, time::Duration};

pub use newsroom::{FurnishError, Newsroom};
pub use simulator::{Calls, Fault, Gate, Post, Simulator, Stage};
pub use site::{Format, Site, SiteCalls, Story};

use crate::{bluesky::Bluesky, clock::Clock, mastodon::Mastodon, simulator::Setup, socket::Port};

/// The three servers, each on a port of its own. They stop when this is dropped.
pub struct Rehearsal {
    site: Site,
    mastodon: Simulator,
    bluesky: Simulator,
    clock: Clock,
}

impl Rehearsal {
    /// Starts an empty site and two networks that have no accounts and answer at once.
    pub async fn start() -> io::Result<Self> {
        let clock = Clock::default();
        let setup = || Setup { clock: clock.clone(), pace: None, file: None };
        Ok(Self {
            site: Site::start(Port::bind(0).await?, site::SMALL_PICTURES),
            mastodon: Simulator::start(&Mastodon, Port::bind(0).await?, setup())?,
            bluesky: Simulator::start(&Bluesky, Port::bind(0).await?, setup())?,
            clock,
        })
    }

    pub fn site(&self) -> &Site {
        &self.site
    }

    pub fn mastodon(&self) -> &Simulator {
        &self.mastodon
    }

    pub fn bluesky(&self) -> &Simulator {
        &self.bluesky
    }

    /// Moves both networks' clocks forward: later posts are dated later, and tokens age.
    pub fn advance(&self, by: Duration) {
        self.clock.advance(by);
    }
}
