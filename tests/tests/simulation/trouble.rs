//! What goes wrong: the networks' faults, crashes, freezes, and a wrong clock.

use futures_util::FutureExt;
use semel_domain::schedule::LEASE;
use semel_rehearsal::{EditFault, Fault, Gate, Stage, StepFault};

use crate::plan::Dice;
use crate::run::Run;
use crate::world::{ACCOUNTS, name_of};

/// Under the five minutes that Semel allows a network's clock.
const TAME_SKEWS: &[i64] = &[-140, -50, -10, 0, 10, 50, 140];
const WILD_SKEWS: &[i64] = &[-3 * 3600, -1200, 0, 1200, 3 * 3600];
const SWITCHES: &[Fault] = &[
    Fault::Outage,
    Fault::Outage,
    Fault::ReadLag,
    Fault::ReadLag,
    Fault::RateLimited,
    Fault::ExpiredToken,
    Fault::CreatedThenCut,
];

/// Trouble that lasts for some steps.
pub enum Spell {
    Switch(&'static str),
    Parked(&'static str, Gate),
    SiteDown,
    Frost,
}

impl Run<'_> {
    /// Lays faults in the way of about a third of the next calls.
    pub fn lay_faults(&mut self, dice: &mut Dice) {
        for account in 0..ACCOUNTS.len() {
            let network = self.network_of(account);
            for _ in 0..dice.among(&[0, 0, 0, 1, 1, 2]) {
                network.fail_next_of(&name_of(account), dice.among(&Fault::ALL));
            }
            match dice.below(40) {
                0..4 => network.fail_step(dice.below(4), dice.among(&StepFault::ALL)),
                4 => network.fail_next_edit(dice.among(&[EditFault::Cut, EditFault::DoneThenCut, EditFault::Refused])),
                5 | 6 => network.cut_next_delete(dice.one_in(2)),
                7 => network.slow_media(2),
                8 => network.fail_next_media(),
                9 => network.drop_uploads(),
                _ => {}
            }
        }
    }

    fn cast(&mut self, spell: Spell, dice: &mut Dice) {
        self.spells.push((self.judge.step + 1 + dice.below(4), spell));
    }

    /// Ends the spells that last until this step at most.
    pub fn lift_spells(&mut self, step: usize) {
        for (_, spell) in self.spells.extract_if(.., |(until, _)| *until <= step) {
            match spell {
                Spell::Switch(network) => self.rehearsal.network(network).set_fault(None),
                Spell::Parked(_, gate) => drop(gate),
                Spell::SiteDown => self.rehearsal.site().set_down(false),
                Spell::Frost => self.nodes.iter_mut().for_each(|node| node.thaw()),
            }
        }
    }

    pub fn change_weather(&mut self, dice: &mut Dice) {
        let (network, fault) = (dice.among(&ACCOUNTS).0, dice.among(SWITCHES));
        self.note(format!("{network} is in {fault:?}"));
        self.rehearsal.network(network).set_fault(Some(fault));
        self.cast(Spell::Switch(network), dice);
        if dice.one_in(6) {
            self.rehearsal.site().set_down(true);
            self.cast(Spell::SiteDown, dice);
        }
    }

    /// Starts sends or people's work, and leaves a few of their requests in the air for some steps.
    pub async fn park(&mut self, dice: &mut Dice) {
        let sends = !dice.one_in(3);
        let stages: &[_] = match sends {
            true => &[Stage::BeforeCreate, Stage::AfterCreate, Stage::AfterCreate, Stage::Listing, Stage::Upload],
            false => &[Stage::BeforeDelete, Stage::AfterDelete, Stage::BeforeEdit, Stage::Listing, Stage::AfterCreate],
        };
        if sends {
            self.draft(1, dice).await;
        }
        for _ in 0..3 {
            let (network, stage) = (dice.among(&ACCOUNTS).0, dice.among(stages));
            self.note(format!("{network} holds a request at {stage:?}"));
            self.cast(Spell::Parked(network, self.rehearsal.network(network).hold(stage)), dice);
        }
        if sends { self.validate_drafts(dice).await } else { self.work(dice).await }
    }

    pub fn is_parked(&self, network: Option<&str>) -> bool {
        self.spells.iter().any(|(_, spell)| {
            matches!(spell, Spell::Parked(own, gate) if network.is_none_or(|network| network == *own) && gate.reached().now_or_never().is_some())
        })
    }

    /// Waits for a moment in the thick of the work, or for its end.
    pub async fn await_moment(&mut self, dice: &mut Dice) {
        let calls = dice.among(&[2, 8, 20, 40, 1000]);
        self.settle_or_stop_after(calls).await;
    }

    /// Brings down every node, or with luck all but one.
    pub async fn crash(&mut self, dice: &mut Dice) {
        self.park(dice).await;
        self.await_moment(dice).await;
        let spared = dice.one_in(3) && self.nodes.len() > 1;
        self.kill(usize::from(spared));
        self.start_node().await;
        self.wait(LEASE.as_secs() + 1);
    }

    /// Crashes all but the newest nodes.
    pub fn kill(&mut self, spared: usize) {
        let doomed = self.nodes.len().saturating_sub(spared);
        self.judge.totals.add("crashes", doomed);
        self.nodes.drain(..doomed).for_each(|node| node.crash());
    }

    pub async fn freeze(&mut self, dice: &mut Dice) {
        self.kill(1);
        let successor = self.open_node().await;
        self.park(dice).await;
        self.await_moment(dice).await;
        for node in &mut self.nodes {
            // One that holds a lock would stop the others too, as on a real machine, and nothing would be learnt.
            while !node.is_frozen() {
                node.freeze().await;
                if self.books.is_locked().await {
                    node.thaw();
                    tokio::time::sleep(std::time::Duration::from_millis(2)).await;
                }
            }
        }
        self.judge.totals.add("freezes", 1);
        self.cast(Spell::Frost, dice);
        successor.start_workers();
        self.nodes.push(successor);
        self.wait(LEASE.as_secs() + 1);
    }

    pub fn jump(&mut self, dice: &mut Dice) {
        let skew = dice.among(if self.wild_clock { WILD_SKEWS } else { TAME_SKEWS });
        self.note(format!("Semel's clock is {skew} s ahead"));
        self.judge.totals.add("clock jumps", 1);
        self.set_skew(skew);
    }

    pub fn set_skew(&mut self, skew: i64) {
        if skew.abs() > 300 {
            self.judge
                .blind
                .extend((0..ACCOUNTS.len()).map(|account| (account, "was read by a clock that was far out")));
        }
        if skew < self.skew {
            // A read from before these posts may pass for fresh again.
            self.judge.posts.iter_mut().for_each(|made| made.warned_of = false);
        }
        self.latest = self.latest.max(self.clock.now());
        self.clock.shift(skew - std::mem::replace(&mut self.skew, skew));
    }
}
