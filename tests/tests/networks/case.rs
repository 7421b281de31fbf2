//! One draft on an account of its own, so that many cases share a world and none sees another's posts.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use semel_domain::Timestamp;
use semel_rehearsal::{Calls, Format, Gate, Picture, Post, PostImage, Simulator, Story};
use semel_tests::{Engine, Reply, World, eventually};
use serde_json::{Value, json};

use crate::subject::{Form, Subject};

/// Each network rewrites some part of it.
pub const TITLE: &str = "Lyon (Rhône) : l’été & la #Grève";
pub const ALT: &str = "Le port, à l’aube";
pub const SIZE: (u32, u32) = (64, 40);

pub fn story() -> Story {
    Story { title: TITLE.into(), picture: Picture { size: Some(SIZE), ..Picture::default() }, ..Story::new(1) }
}

/// A world in which a validation outlasts the longest rate limit.
pub async fn world(engine: Engine) -> World {
    World::configured(engine, |config| config.stale_after = Duration::from_hours(24)).await
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}

pub fn time(value: &Value) -> Option<Timestamp> {
    serde_json::from_value(value.clone()).unwrap()
}

pub struct Case<'a> {
    pub world: &'a World,
    pub subject: Subject,
    pub network: &'a Simulator,
    pub name: String,
    pub draft: Value,
    before: Calls,
}

impl<'a> Case<'a> {
    pub async fn new(world: &'a World, subject: Subject, form: Form) -> Self {
        world.node.desk.start_workers();
        Self::at(world, subject.simulator(&world.rehearsal), subject, form).await
    }

    /// On the network of this name, in the form that its drafts start with.
    pub async fn on(world: &'a World, network: &str) -> Self {
        let subject = Subject::named(network);
        Self::new(world, subject, subject.forms()[0]).await
    }

    /// On any simulator. Starts no worker.
    pub async fn at(world: &'a World, network: &'a Simulator, subject: Subject, form: Form) -> Self {
        let mut case = Self::drafted(world, network, subject, story()).await;
        if form == Form::Image {
            let image = case.article_image().await;
            case.draft = case.illustrate(json!({ "id": image["id"], "alt": ALT })).await.ok();
        }
        case
    }

    /// The draft of this story, as Semel makes it.
    pub async fn of(world: &'a World, network: &str, story: Story) -> Self {
        world.node.desk.start_workers();
        let mut case = Self::drafted(world, world.rehearsal.network(network), Subject::named(network), story).await;
        case.draft = case.until_that("a finished draft", |draft| draft["lack"] != "preparing").await;
        case
    }

    async fn drafted(world: &'a World, network: &'a Simulator, subject: Subject, story: Story) -> Self {
        static ACCOUNTS: AtomicU32 = AtomicU32::new(0);
        let name = format!("desk{}", ACCOUNTS.fetch_add(1, Ordering::Relaxed));
        world.rehearsal.site().set_stories(vec![story]);
        let account = world.post("/accounts", subject.account(network, &name)).await.ok();
        world.add_feed(Format::Rss, &[&account], 1).await;
        let draft = world.list(&format!("/intents?account_id={}", text(&account["id"]))).await.remove(0);
        Self { world, subject, network, name, draft, before: network.calls() }
    }

    pub async fn article_image(&self) -> Value {
        self.world.post(&format!("/articles/{}/image", text(&self.draft["article_id"])), Value::Null).await.ok()
    }

    pub async fn illustrate(&self, image: Value) -> Reply {
        self.act("image", json!({ "revision": self.draft["revision"], "image": image })).await
    }

    pub async fn act(&self, action: &str, body: Value) -> Reply {
        self.world.act("intents", &self.draft, action, body).await
    }

    pub async fn reconnect(&self) -> Value {
        self.world.post("/accounts", self.subject.account(self.network, &self.name)).await.ok()
    }

    pub async fn validate(&self) {
        self.world.validate(&self.draft).await.ok();
    }

    pub async fn send(&self, state: &str) -> Value {
        self.validate().await;
        self.until(state).await
    }

    pub async fn until(&self, state: &str) -> Value {
        self.until_that(state, |intent| intent["state"] == state).await
    }

    /// Skips whatever wait holds the lane. Time moves at no other moment, so no request is held up by it.
    pub async fn until_that(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || {
            // Read first, so that it is never a wait which began after the state that is judged.
            let held_until = time(&self.world.account_of(&self.draft).await["held_until"]).unwrap_or(Timestamp(0));
            let intent = self.world.reload(&self.draft).await;
            if holds(&intent) {
                return Ok(intent);
            } else if intent["state"] == "queued" {
                let left = held_until.since(self.world.clock.now());
                self.world.advance(left.as_millis().div_ceil(1000).try_into().unwrap());
            }
            Err(intent.to_string())
        })
        .await
    }

    /// Waits for the send to reach this gate, and answers how many uploads and containers it has made.
    pub async fn parked_at(&self, gate: &Gate) -> usize {
        self.until_that("a parked request", |_| gate.reached().now_or_never().is_some()).await;
        self.media()
    }

    /// Waits for the first attempt to end, whatever follows it.
    pub async fn first_outcome(&self) -> Value {
        self.until_that("an attempt", |intent| intent["attempts"] != 0 && intent["state"] != "sending").await;
        self.world.list_of(&self.draft, "attempts").await[0]["outcome"].take()
    }

    /// With a reason it is a supervisor's. A look may change the version under it, as it may under a person.
    pub async fn resend(&self, reason: Option<&str>) {
        loop {
            let intent = self.world.reload(&self.draft).await;
            let reply = self.act("resend", json!({ "version": intent["version"], "reason": reason })).await;
            if reply.refusal().1 != "stale_decision" {
                return drop(reply.ok());
            }
        }
    }

    /// The network's calls since this case began.
    pub fn count(&self, kind: fn(Calls) -> usize) -> usize {
        kind(self.network.calls()) - kind(self.before)
    }

    /// Uploads and containers.
    pub fn media(&self) -> usize {
        self.count(|calls| calls.uploads + calls.containers)
    }

    pub fn creates(&self) -> usize {
        self.count(|calls| calls.creates)
    }

    pub fn posts(&self) -> Vec<Post> {
        self.network.posts(&self.name)
    }

    /// Checks that the network holds one post, which is the intent's and reads as it was validated.
    pub async fn assert_posted_once(&self) -> Post {
        let intent = self.world.reload(&self.draft).await;
        let [post] = self.posts().try_into().unwrap_or_else(|posts| panic!("not one post: {posts:#?}"));
        assert_eq!([&intent["state"], &intent["post"]["remote_id"]], ["published", &post.id], "{intent}");
        assert_eq!(self.draft["text"], post.text);
        let image = &self.draft["image"];
        let side = |name: &str| image["prepared"][name].as_u64().unwrap().try_into().unwrap();
        let alt = image["alt"].as_str().filter(|alt| !alt.is_empty()).map(String::from);
        let validated = image.is_object().then(|| PostImage { width: side("width"), height: side("height"), alt });
        assert_eq!(post.image, validated);
        if self.subject.links {
            let link = text(&self.draft["link"]);
            assert!(post.link.as_deref() == Some(link) || post.text.contains(link), "no link in {post:?}");
        }
        post
    }
}
