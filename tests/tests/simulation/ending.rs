//! The end of a run: faults stop, and everything must settle or wait for a person. Or else the story of a failure.

use std::fmt::Write;
use std::time::{Duration, Instant};

use semel_domain::{AccountId, Timestamp};

use crate::judge::Seat;
use crate::run::Run;
use crate::world::{ACCOUNTS, story_in, tag};

/// Only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(30);
/// Enough for every validation to have been sent, or to have grown stale.
const ROUNDS: u64 = 20;
/// In seconds. Longer than any retry, and than the gap between two posts that are late.
const STRIDE: u64 = 400;

/// What Semel still has to do by itself. A deletion that is a person's to make is not among it.
const UNSETTLED: &str = "
    SELECT account_id, text, state FROM intents WHERE state IN ('queued', 'sending') OR state = 'uncertain' AND look IS NULL
    UNION ALL SELECT account_id, text, 'in flight' FROM attempts WHERE outcome IS NULL
    UNION ALL SELECT posts.account_id, text, 'to be deleted as a copy' FROM pairs JOIN posts ON posts.id = first_post_id
      WHERE state = 'deleting' AND COALESCE(cause, '') <> 'delete_by_hand'
    UNION ALL SELECT posts.account_id, intents.text, 'to be deleted'
      FROM posts JOIN intents ON intents.id = intent_id LEFT JOIN removals ON post_id = posts.id
      WHERE gone_at IS NULL AND (barred OR next_try_at IS NOT NULL) AND COALESCE(removals.cause, '') <> 'delete_by_hand'";

impl Run<'_> {
    pub async fn calm_down(&mut self) {
        self.log.push((None, format!("faults stop at {}", self.clock.now())));
        self.lift_spells(usize::MAX);
        self.rehearsal.networks().iter().for_each(|network| network.mend());
        self.set_skew(self.skew.max(0));
        let deadline = Instant::now() + DEADLINE;
        self.settle().await;
        (0..ACCOUNTS.len()).for_each(|account| self.reconnect(account));
        for round in 0.. {
            self.resume().await;
            self.settle().await;
            self.wait(STRIDE << round.min(2));
            self.settle().await;
            self.check().await;
            let mut unsettled: Vec<(AccountId, String, String)> = self.books.rows(UNSETTLED, None).await;
            unsettled.extend(self.unaccounted().await);
            if round >= ROUNDS && Instant::now() > deadline {
                for (account, text, what) in &unsettled {
                    let seat = story_in(text).map(|story| Seat { account: self.account(*account), story });
                    self.judge.breach(seat, format!("stuck: {what}"));
                }
            }
            if unsettled.is_empty() || !self.judge.breaches.is_empty() {
                break;
            }
        }
        let sql = "SELECT state, COUNT(*) FROM intents WHERE state IN ('uncertain', 'needs_action') GROUP BY state
                   UNION ALL SELECT 'suspected pairs', COUNT(*) FROM pairs WHERE state = 'open'";
        for (what, count) in self.books.rows::<(String, i64)>(sql, None).await {
            self.judge.totals.add_kind("left for a person", what, count as usize);
        }
        // A run that found one would not have come this far.
        ["duplicates", "false successes", "wrong deletions"]
            .into_iter()
            .for_each(|name| self.judge.totals.add(name, 0));
    }

    /// The posts that Semel made and that any read shows, of which it has said nothing.
    async fn unaccounted(&mut self) -> Vec<(AccountId, String, String)> {
        let sql = "SELECT account_id, remote_id FROM posts";
        let known: std::collections::HashSet<(AccountId, String)> =
            self.books.rows(sql, None).await.into_iter().collect();
        let plain = self
            .judge
            .posts
            .iter()
            .filter(|made| made.by_semel && made.live && !self.judge.blind.contains_key(&made.seat.account));
        let unknown = plain
            .filter(|made| !made.hidden && !known.contains(&(self.accounts[made.seat.account], made.post.id.clone())));
        unknown
            .map(|made| {
                (self.accounts[made.seat.account], tag(made.seat.story), format!("{} was never found", made.post.id))
            })
            .collect()
    }

    /// If a promise was broken: the steps, then all that the judge and the trail say of the story concerned.
    pub async fn story(&mut self, seed: u64) -> Option<String> {
        let (seat, _) = *self.judge.breaches.first()?;
        let concerns = |other: Option<Seat>| {
            other.is_none_or(|other| {
                seat.is_some_and(|seat| other.story == seat.story && [0, seat.account].contains(&other.account))
            })
        };
        let mut story: String =
            self.log.iter().filter(|(other, _)| concerns(*other)).map(|(_, line)| format!("{line}\n")).collect();
        if let Some(seat) = seat {
            write!(story, "{seat:?}, on {:?}:\n{}", ACCOUNTS[seat.account], self.judge.describe(seat)).unwrap();
            let sql = format!(
                "SELECT at, intent_id, actor, event, attempt, detail, words.text
                 FROM trail JOIN intents ON intents.id = intent_id LEFT JOIN words ON digest = words_digest
                 WHERE intents.account_id = $1 AND intents.text LIKE '%{}%' ORDER BY trail.id",
                tag(seat.story)
            );
            type Entry = (Timestamp, i64, String, String, Option<i64>, String, Option<String>);
            for (at, intent, actor, event, attempt, detail, words) in
                self.books.rows::<Entry>(&sql, Some(self.accounts[seat.account].0)).await
            {
                writeln!(
                    story,
                    "  {at} intent {intent}: {actor} {event} {attempt:?} {detail} {:?}",
                    words.unwrap_or_default()
                )
                .unwrap();
            }
        }
        for (seat, breach) in self.judge.breaches.iter().take(5) {
            writeln!(story, "BROKEN in seed {seed}, {seat:?}: {breach}").unwrap();
        }
        Some(story)
    }
}
