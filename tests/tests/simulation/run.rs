//! One seed's run: a fresh ledger and fresh networks, its steps with a check after each, then calm.

use std::time::Duration;

use semel_desk::{Clock, Config, NewFeed};
use semel_domain::schedule::READ_LASTS;
use semel_domain::{AccountId, FeedId, Timestamp};
use semel_rehearsal::{Format, Rehearsal, Story};
use semel_tests::Engine;

use crate::books::Books;
use crate::judge::{Judge, Seat};
use crate::node::Node;
use crate::orders::Order;
use crate::people::{Tab, Verb};
use crate::plan::{Dice, Plan, Step};
use crate::totals::Totals;
use crate::trouble::Spell;
use crate::world::{ACCOUNTS, name_of};

const POLL: Duration = Duration::from_millis(3);
/// Work that shows no sign of life for this many polls is held up by something, and the run goes on without it.
/// Each poll waits for a turn on every node, so a busy machine lengthens this.
const PATIENCE: usize = 50;
/// Time stands still while the engines work, so only a loop makes this many calls in one go.
const MOST_CALLS: usize = 5000;

pub struct Run<'a> {
    pub rehearsal: &'a Rehearsal,
    pub books: Books,
    pub judge: Judge,
    /// Oldest first.
    pub nodes: Vec<Node>,
    pub clock: Clock,
    /// How many seconds Semel's clock is ahead of the networks'.
    pub skew: i64,
    /// The latest time that it had shown when it was last set.
    pub latest: Timestamp,
    pub wild_clock: bool,
    pub accounts: Vec<AccountId>,
    pub feed: FeedId,
    /// By number. `None` once taken off the site.
    pub stories: Vec<Option<Story>>,
    pub orders: Vec<Order>,
    pub orders_given: usize,
    /// Commands that may come again, long after.
    pub old_tabs: Vec<(Verb, Tab)>,
    /// Each with the step at which it ends.
    pub spells: Vec<(usize, Spell)>,
    /// How many posts had been made when the backup began.
    pub backed_up: usize,
    pub restores: usize,
    pub log: Vec<(Option<Seat>, String)>,
}

/// Answers what the run did, or the story of how it broke a promise.
pub async fn play(seed: u64, engine: Engine) -> Result<Totals, String> {
    let (rehearsal, plan) = (Rehearsal::start().await.unwrap(), Plan::of(seed));
    let mut run = Run::new(&rehearsal, engine, &plan).await;
    for (number, (step, mut dice)) in plan.steps.into_iter().enumerate() {
        if run.judge.breaches.is_empty() {
            run.judge.step = number;
            run.log.push((None, format!("step {number} at {}: {step:?}", run.clock.now())));
            run.lift_spells(number);
            run.wait(1);
            run.take(step, &mut dice).await;
            run.settle().await;
            run.check().await;
        }
    }
    if run.judge.breaches.is_empty() {
        run.calm_down().await;
    }
    let story = run.story(seed).await;
    run.nodes.drain(..).for_each(Node::crash);
    run.books.discard().await;
    for network in rehearsal.networks() {
        run.judge.totals.add_kind("sends", network.name(), network.calls().creates);
    }
    story.map_or(Ok(run.judge.totals), Err)
}

impl<'a> Run<'a> {
    async fn new(rehearsal: &'a Rehearsal, engine: Engine, plan: &Plan) -> Self {
        let now = rehearsal.stop_clock().into();
        let mut run = Self {
            rehearsal,
            books: Books::new(engine).await,
            judge: Judge::default(),
            nodes: Vec::new(),
            clock: Clock::stopped_at(now),
            skew: 0,
            latest: now,
            wild_clock: plan.wild_clock,
            accounts: Vec::new(),
            feed: FeedId(0),
            stories: Vec::new(),
            orders: Vec::new(),
            orders_given: 0,
            old_tabs: Vec::new(),
            spells: Vec::new(),
            backed_up: 0,
            restores: 0,
            log: vec![(None, format!("quirks: {:?} {:?}", plan.quirks, plan.disguises))],
        };
        for (account, (network, variant)) in ACCOUNTS.into_iter().enumerate() {
            let disguises: Vec<_> =
                plan.disguises.iter().filter(|(own, _)| *own == network).map(|(_, quirk)| quirk).collect();
            run.judge.blind.extend((!disguises.is_empty()).then_some((account, "was disguised by its network")));
            run.judge
                .blind
                .extend((variant == Some("member")).then_some((account, "was on an account that cannot be read")));
            plan.quirks.iter().chain(disguises).for_each(|quirk| rehearsal.network(network).set(*quirk));
        }
        let (node, url) = (run.open_node().await, rehearsal.site().feed_url(Format::Rss));
        let credentials: Vec<_> = (0..ACCOUNTS.len()).map(|account| run.credentials(account)).collect();
        let furnish = node.spawn(async move |desk, admin| {
            let mut accounts = Vec::new();
            for new in credentials {
                accounts
                    .push(desk.connect_account(&admin, serde_json::from_value(new).unwrap(), None).await.unwrap().id);
            }
            (
                desk.add_feed(&admin, NewFeed { url, account_ids: accounts.clone(), backfill: 0 }).await.unwrap().id,
                accounts,
            )
        });
        (run.feed, run.accounts) = furnish.await.unwrap();
        run.books.witness().await;
        node.start_workers();
        run.nodes.push(node);
        run
    }

    async fn take(&mut self, step: Step, dice: &mut Dice) {
        match step {
            Step::Send => {
                self.draft(3, dice).await;
                self.validate_drafts(dice).await;
            }
            Step::Work => self.work(dice).await,
            Step::Rush => {
                self.draft(2, dice).await;
                self.validate_drafts(dice).await;
                self.await_moment(dice).await;
                self.wait(dice.among(&[3, 6, 20, 70]));
                self.work(dice).await;
            }
            Step::Wait(seconds) => self.wait(seconds.into()),
            Step::Land => self.rehearsal.networks().iter().for_each(|network| network.land_late_posts()),
            Step::Weather => self.change_weather(dice),
            Step::Park => self.park(dice).await,
            Step::Crash => self.crash(dice).await,
            Step::Freeze => self.freeze(dice).await,
            Step::Jump => self.jump(dice),
            Step::ChangeFeed => self.change_feed(dice).await,
            Step::Outside => self.act_outside(dice).await,
            Step::Revoke => {
                let account = dice.below(ACCOUNTS.len());
                self.network_of(account).revoke(&name_of(account));
                self.judge.totals.add_kind("faults", "credentials revoked", 1);
            }
            Step::Backup { by_hand } => self.back_up(by_hand, dice).await,
            Step::Restore { by_hand } => self.restore(by_hand).await,
        }
    }

    pub async fn draft(&mut self, stories: usize, dice: &mut Dice) {
        self.publish_stories(stories).await;
        self.illustrate_drafts(dice).await;
        self.lay_faults(dice);
    }

    pub fn config(&self) -> Config {
        let config = Config::new(self.books.ledger.folder().into());
        Config { database_url: self.books.ledger.url.clone(), clock: self.clock.clone(), ..config }
    }

    pub async fn open_node(&self) -> Node {
        Node::open(self.config()).await
    }

    pub async fn start_node(&mut self) {
        self.nodes.push(self.open_node().await);
        self.nodes[self.nodes.len() - 1].start_workers();
    }

    pub fn account(&self, id: AccountId) -> usize {
        self.accounts.iter().position(|own| *own == id).unwrap()
    }

    pub fn note(&mut self, line: String) {
        self.log.push((None, format!("  {line}")));
    }

    pub fn wait(&self, seconds: u64) {
        self.rehearsal.advance(Duration::from_secs(seconds));
        self.clock.shift(seconds.cast_signed());
    }

    /// Waits until no lane can rely on a read that it has made so far.
    pub fn outlast_reads(&self) {
        self.wait((self.latest.since(self.clock.now()) + READ_LASTS).as_secs() + 1);
    }

    pub fn calls(&self) -> usize {
        self.rehearsal.networks().iter().map(|network| network.calls().all).sum()
    }

    pub async fn settle(&mut self) {
        let first = self.calls();
        self.settle_or_stop_after(MOST_CALLS).await;
        if self.calls() - first >= MOST_CALLS {
            self.judge.breach(None, "the engines never came to rest".into());
        }
    }

    /// Lets the engines do all that is due, unless the networks receive this many calls first.
    pub async fn settle_or_stop_after(&mut self, most_calls: usize) {
        let (first, mut quiet_polls) = (self.calls(), 0);
        while self.calls() - first < most_calls {
            let calls = self.calls();
            tokio::time::sleep(POLL).await;
            for node in self.nodes.iter().filter(|node| !node.is_frozen()) {
                node.take_turn().await;
            }
            let committed = self.nodes.iter_mut().map(Node::has_stirred).filter(|stirred| *stirred).count() > 0;
            if self.collect_answers() || committed || self.calls() != calls {
                quiet_polls = 0;
                continue;
            }
            quiet_polls += 1;
            if self.orders.iter().all(|order| order.overdue) && quiet_polls % 4 == 1 {
                if !self.has_work().await {
                    return;
                }
                // Setting the clock wakes the sweepers.
                self.clock.shift(0);
            }
            if quiet_polls > PATIENCE {
                self.orders.iter_mut().for_each(|order| order.overdue = true);
                return self.judge.totals.add("waits that were cut short", 1);
            }
        }
    }

    async fn has_work(&mut self) -> bool {
        let due = self.books.due(self.clock.now()).await;
        due.into_iter().any(|(id,)| id.0 == 0 || !self.is_parked(Some(ACCOUNTS[self.account(id)].0)))
    }

    pub fn follow_networks(&mut self, by_semel: bool) {
        let happenings = self.rehearsal.networks().iter().flat_map(|network| network.take_happenings());
        happenings.for_each(|happening| self.judge.follow(happening, by_semel));
    }

    /// Judges what has happened since the last check. Semel's books are read first, so that whatever they claim
    /// has had the time to happen.
    pub async fn check(&mut self) {
        let changes = self.books.changes().await;
        self.collect_answers();
        self.follow_networks(true);
        for change in changes {
            self.judge.check_change(self.account(change.account_id), &change);
        }
    }
}
