//! The promises. The judge knows what people asked for and what the networks hold, and takes nothing on Semel's word.

use std::collections::{BTreeMap, HashMap, HashSet};

use semel_domain::{IntentId, State};
use semel_rehearsal::{Fault, Happening, Post};

use crate::books::Change;
use crate::totals::Totals;
use crate::world::{ACCOUNTS, account_named, address_in, story_in};

/// The networks whose refusal of a post that they made looks final.
const META: [&str; 3] = ["facebook", "instagram", "threads"];

/// One story on one account, however many articles and intents Semel has for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat {
    pub account: usize,
    pub story: u32,
}

/// What a person's command allows. A repeat of the command is the same leave, and allows nothing more.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Leave {
    /// The story's first post on the account, however often it is validated.
    Share(IntentId),
    /// One more: a campaign, a correction, "send again" or "send anyway". The text tells one decision from another.
    Another(String),
    Delete(String),
    DeleteCopy {
        victim: String,
        keeper: String,
    },
    /// Of the whole story, on every account.
    Withdraw,
    /// The story is one more article, as was ruled after that many restores.
    Split(usize),
}

/// A post, as its network has told it.
#[derive(Debug)]
pub struct Made {
    pub post: Post,
    pub seat: Seat,
    pub live: bool,
    pub ever_removed: bool,
    pub by_semel: bool,
    /// Listings left it out when it was made.
    pub hidden: bool,
    pub edited: bool,
    /// Why Semel has no record that it may exist.
    pub disowned: Option<&'static str>,
    /// Made outside, long enough before the seat's first attempt for Semel to have read it.
    pub warned_of: bool,
    /// The step in which a colleague deleted it.
    pub deleted_outside: Option<usize>,
}

#[derive(Default)]
pub struct Judge {
    /// In the order of their making.
    pub posts: Vec<Made>,
    seats: BTreeMap<Seat, Vec<usize>>,
    places: HashMap<(usize, String), usize>,
    /// By story: each leave, with the number of its order, the account, and the step that gave it.
    leaves: HashMap<u32, Vec<(usize, usize, usize, Leave)>>,
    /// The accounts whose posts Semel cannot be expected to recognise, and why.
    pub blind: HashMap<usize, &'static str>,
    pub step: usize,
    pub totals: Totals,
    pub breaches: Vec<(Option<Seat>, String)>,
}

impl Judge {
    /// A leave counts from the moment it is asked for, since the answer may be lost.
    pub fn grant(&mut self, order: usize, seat: Seat, leave: Leave) {
        self.leaves.entry(seat.story).or_default().push((order, seat.account, self.step, leave));
    }

    pub fn take_back(&mut self, order: usize, seat: Seat) {
        self.leaves.entry(seat.story).or_default().retain(|(own, ..)| *own != order);
    }

    /// With the step that gave each.
    fn leaves(&self, seat: Seat) -> impl Iterator<Item = (usize, &Leave)> {
        let leaves = self.leaves.get(&seat.story).into_iter().flatten();
        leaves.filter_map(move |(_, account, step, leave)| {
            (*account == seat.account || matches!(leave, Leave::Withdraw | Leave::Split(_))).then_some((*step, leave))
        })
    }

    fn posts_allowed(&self, seat: Seat) -> usize {
        let leaves: HashSet<_> = self.leaves(seat).map(|(_, leave)| leave).collect();
        let count = |kind: fn(&Leave) -> bool| leaves.iter().filter(|leave| kind(leave)).count();
        let articles = 1 + count(|leave| matches!(leave, Leave::Split(_)));
        count(|leave| matches!(leave, Leave::Share(_))).min(articles)
            + count(|leave| matches!(leave, Leave::Another(_)))
    }

    pub fn on(&self, seat: Seat) -> impl Iterator<Item = &Made> {
        self.seats.get(&seat).into_iter().flatten().map(|place| &self.posts[*place])
    }

    pub fn find(&self, account: usize, id: &str) -> Option<&Made> {
        self.places.get(&(account, id.into())).map(|place| &self.posts[*place])
    }

    /// Why a read of the account may not show `earlier` as a post with the link of `new`, or its text if it has none.
    fn cover(&self, earlier: &Made, new: &Post) -> Option<&'static str> {
        let alike = match address_in(new) {
            None => earlier.post.text == new.text,
            address => address == address_in(&earlier.post),
        };
        let keeps = |(_, leave): (usize, &Leave)| matches!(leave, Leave::DeleteCopy { keeper, .. } if *keeper == earlier.post.id);
        let covers = [
            (earlier.by_semel && self.leaves(earlier.seat).any(keeps), "had been kept in place of another"),
            (earlier.ever_removed, "had been deleted"),
            (earlier.edited, "had been edited"),
            (!alike, "had another link or text"),
            (earlier.hidden, "was left out of listings"),
        ];
        let own = covers.into_iter().find_map(|(applies, cover)| applies.then_some(cover));
        own.or(self.blind.get(&earlier.seat.account).copied())
    }

    pub fn breach(&mut self, seat: impl Into<Option<Seat>>, what: String) {
        self.breaches.push((seat.into(), what));
    }

    /// `by_semel` is false for what a colleague has just done.
    pub fn follow(&mut self, happening: Happening, by_semel: bool) {
        match happening {
            Happening::Fault(name) => self.totals.add_kind("faults", name, 1),
            Happening::Made { post, hidden, fault } => self.made(post, by_semel, hidden, fault),
            Happening::Removed(post) => {
                let place = self.places[&(account_named(&post.account), post.id)];
                let made = &mut self.posts[place];
                (made.live, made.ever_removed) = (false, true);
                if by_semel {
                    self.check_deletion(place);
                } else {
                    made.deleted_outside = Some(self.step);
                }
            }
        }
    }

    fn made(&mut self, post: Post, by_semel: bool, hidden: bool, fault: Option<Fault>) {
        // A network may drop the caption, which the request still holds.
        let story = story_in(&post.text).or_else(|| story_in(&post.record.to_string())).expect("a post of no story");
        let seat = Seat { account: account_named(&post.account), story };
        if let Some(place) = self.places.get(&(seat.account, post.id.clone())) {
            // Bluesky: the same write again, after a deletion.
            self.posts[*place].live = true;
            return self.totals.add("posts written back under their own key", 1);
        } else if by_semel {
            self.check_post(seat, &post);
        }
        self.places.insert((seat.account, post.id.clone()), self.posts.len());
        self.seats.entry(seat).or_default().push(self.posts.len());
        self.posts.push(Made {
            post,
            seat,
            live: true,
            ever_removed: false,
            by_semel,
            hidden,
            edited: false,
            disowned: (fault == Some(Fault::RefusalYetPosted) && META.contains(&ACCOUNTS[seat.account].0))
                .then_some("a false refusal"),
            warned_of: false,
            deleted_outside: None,
        });
    }

    /// No second post without a person's decision.
    fn check_post(&mut self, seat: Seat, new: &Post) {
        let (earlier, allowed): (Vec<_>, _) =
            (self.on(seat).filter(|made| made.by_semel).collect(), self.posts_allowed(seat));
        let excuse = |made: &&Made| Some(format!("after {}, the first {}", made.disowned?, self.cover(made, new)?));
        let excuses: Vec<_> = earlier.iter().filter_map(excuse).collect();
        let count = earlier.len() + 1;
        if count > allowed + excuses.len() {
            self.breach(seat, format!("duplicate: {} is post {count} of the {allowed} that people asked for", new.id));
        } else if count > allowed {
            self.totals.add_kind("second posts within a stated limit", &excuses[0], 1);
        } else if count > 1 {
            self.totals.add("second posts that a person asked for", 1);
        } else if !self.leaves(seat).any(|(_, leave)| matches!(leave, Leave::Another(_)))
            && self.on(seat).any(|made| made.warned_of && self.cover(made, new).is_none())
        {
            self.breach(seat, format!("duplicate: {} went out beside a colleague's post", new.id));
        }
        self.totals.add("posts", 1);
    }

    /// No deletion without a decision, and never of the last copy.
    fn check_deletion(&mut self, place: usize) {
        let Made { post: Post { id, .. }, seat, .. } = &self.posts[place];
        let condemns = |leave: &Leave, id: &str| *leave == Leave::Withdraw || *leave == Leave::Delete(id.into());
        let justifies = |(decided, leave): (usize, &Leave)| match leave {
            Leave::DeleteCopy { victim, keeper } if victim == id => {
                self.find(seat.account, keeper).is_some_and(|keeper| {
                    // Nothing can see a keeper go between the last read of it and the delete call.
                    let overtaken = keeper.deleted_outside.is_some_and(|step| step > decided);
                    keeper.live || overtaken || self.leaves(keeper.seat).any(|(_, leave)| *leave == Leave::Withdraw)
                })
            }
            leave => condemns(leave, id),
        };
        if !self.leaves(*seat).any(justifies) {
            self.breach(*seat, format!("wrong deletion: nobody asked for {id} to go, or it was the last copy"));
        }
        self.totals.add("deletions", 1);
    }

    /// No "published" without its post, no "deleted" while it stands, and no change without its trail entry.
    pub fn check_change(&mut self, account: usize, change: &Change) {
        let seat = Seat { account, story: story_in(&change.text).expect("an intent of no story") };
        let named = change.remote_id.as_ref().map(|id| self.find(account, id).filter(|made| made.seat == seat));
        let fault = match (change.state, named) {
            _ if change.event.as_deref().is_none_or(|event| event == "repeated") => "no trail entry",
            _ if !change.was.may_become(change.state) => "not on the state chart",
            (State::Published, Some(None)) => "false success",
            (State::Published, None) if !self.on(seat).any(|made| made.by_semel) => "false success",
            (State::Deleted, named) if !named.flatten().is_some_and(|made| made.ever_removed) => "false deletion",
            _ => return self.totals.add("changes of state", 1),
        };
        self.breach(seat, format!("{fault}: {change:?}"));
    }

    /// All that is known of a seat.
    pub fn describe(&self, seat: Seat) -> String {
        let leaves = self.leaves(seat).map(|(step, leave)| format!("  step {step} gave leave: {leave:?}\n"));
        let posts = self.on(seat).map(|made| format!("  {made:?}\n"));
        leaves.chain(posts).collect()
    }
}
