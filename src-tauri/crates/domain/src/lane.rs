//! What a lane must find true, inside the transaction, before it commits an attempt.

use std::time::Duration;

use crate::Timestamp;
use crate::schedule::READ_LASTS;
use crate::timing::{LATE, LATE_IF_SCHEDULED, gap};

/// An account's lane, as stored.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "sql", derive(sqlx::FromRow))]
pub struct Lane {
    /// When the last successful read began.
    pub read_at: Option<Timestamp>,
    /// Reads that failed since then.
    pub failed_reads: i64,
    /// The earliest time to try a failed read again.
    pub read_after: Timestamp,
    /// A supervisor let the lane post without reading until then.
    pub waived_until: Timestamp,
    /// A rate limit, a retry or a slowdown holds the lane until then.
    pub held_until: Timestamp,
    /// How many outcomes have ever been unknown.
    pub doubts: i64,
    /// How many had been when the last successful read began. Counts order the two where clocks might not.
    pub doubts_read: i64,
    /// Unknown outcomes since the last clear answer.
    pub unknowns: i64,
}

impl Lane {
    /// A process trusts no read until it has made one itself: the ledger may have been restored since.
    pub fn as_seen(self, has_read: bool) -> Self {
        Self { read_at: self.read_at.filter(|_| has_read), ..self }
    }

    /// Whether the account was read within `age`, and since anything last went wrong.
    /// A read dated in the future means that the clock went back, and proves nothing.
    pub fn was_read_within(&self, age: Duration, now: Timestamp) -> bool {
        self.failed_reads == 0
            && self.doubts == self.doubts_read
            && self.read_at.is_some_and(|at| (at..at + age).contains(&now))
    }
}

/// What is true of the intent at the head of a lane.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "sql", derive(sqlx::FromRow))]
pub struct Checks {
    pub due_at: Timestamp,
    pub paused: bool,
    pub can_list: bool,
    /// A post made outside Semel, which the validation did not acknowledge, carries its link.
    pub link_on_account: bool,
    pub barred: bool,
    /// Its article is held. Looked up only after an attempt: a hold takes back every validation that is not in flight.
    pub held: bool,
    pub urgent: bool,
    pub scheduled: bool,
    pub reread: bool,
    pub spacing_minutes: i64,
    /// The account's latest post. Looked up only for a head that is late.
    pub last_post_at: Option<Timestamp>,
}

/// Why the head of a lane cannot go now.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// Its article was withdrawn.
    Barred,
    /// Its article came into doubt while an attempt was in flight.
    Held,
    /// The validation is too old: an editor must look at it again.
    Stale,
    /// Paused or held.
    Wait,
    ReadFirst,
    /// It was scheduled, so its article's page is read again first.
    Reread,
    LinkOnAccount,
}

/// Posts that an outage or a closed laptop made late leave one by one, and not all in the same minute.
fn would_burst(checks: &Checks, now: Timestamp) -> bool {
    let late = now > checks.due_at + if checks.scheduled { LATE_IF_SCHEDULED } else { LATE };
    late && !checks.urgent && checks.last_post_at.is_some_and(|at| now < at + gap(checks.spacing_minutes))
}

pub fn obstacle(lane: &Lane, checks: &Checks, stale_after: Duration, now: Timestamp) -> Option<Obstacle> {
    let must_read = checks.can_list && now >= lane.waived_until && !lane.was_read_within(READ_LASTS, now);
    if checks.barred {
        Some(Obstacle::Barred)
    } else if checks.held {
        Some(Obstacle::Held)
    } else if now > checks.due_at + stale_after {
        Some(Obstacle::Stale)
    } else if checks.paused || would_burst(checks, now) || now < lane.held_until || (must_read && now < lane.read_after)
    {
        Some(Obstacle::Wait)
    } else if must_read {
        Some(Obstacle::ReadFirst)
    } else if checks.reread {
        Some(Obstacle::Reread)
    } else {
        checks.link_on_account.then_some(Obstacle::LinkOnAccount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp(10_000_000);

    fn verdict(change: impl Fn(&mut Lane, &mut Checks)) -> Option<Obstacle> {
        let never = Timestamp(0);
        let mut lane = Lane {
            read_at: Some(NOW - Duration::from_secs(59)),
            failed_reads: 0,
            read_after: never,
            waived_until: never,
            held_until: never,
            doubts: 0,
            doubts_read: 0,
            unknowns: 0,
        };
        let mut checks = Checks {
            due_at: NOW,
            paused: false,
            can_list: true,
            link_on_account: false,
            barred: false,
            held: false,
            urgent: false,
            scheduled: false,
            reread: false,
            spacing_minutes: 0,
            last_post_at: None,
        };
        change(&mut lane, &mut checks);
        obstacle(&lane, &checks, Duration::from_hours(2), NOW)
    }

    #[test]
    fn a_lane_reads_first_unless_its_last_read_is_fresh_and_trustworthy() {
        assert_eq!(verdict(|_, _| ()), None);
        let reasons: [fn(&mut Lane); 6] = [
            |lane| *lane = lane.clone().as_seen(false),
            |lane| lane.read_at = None,
            |lane| lane.read_at = Some(NOW - READ_LASTS),
            |lane| lane.read_at = Some(NOW + Duration::from_secs(1)),
            |lane| lane.doubts = 1,
            |lane| lane.failed_reads = 1,
        ];
        for reason in reasons {
            assert_eq!(verdict(|lane, _| reason(lane)), Some(Obstacle::ReadFirst));
        }
    }

    #[test]
    fn each_wait_ends_at_its_time() {
        for (left, waits) in [(1, true), (0, false), (-1, false)] {
            let until = Timestamp(NOW.0 + left);
            let held = verdict(|lane, _| lane.held_until = until);
            let unread = verdict(|lane, _| (lane.failed_reads, lane.read_after) = (1, until));
            let spaced =
                verdict(|_, checks| (checks.due_at, checks.last_post_at) = (NOW - LATE * 2, Some(until - gap(0))));
            assert_eq!([held, unread, spaced].map(|verdict| verdict == Some(Obstacle::Wait)), [waits; 3]);
        }
    }

    #[test]
    fn a_validation_grows_late_and_then_stale() {
        let aged = |age, extra: i64| {
            verdict(|_, checks| (checks.due_at, checks.last_post_at) = (Timestamp(NOW.0 - extra) - age, Some(NOW)))
        };
        assert_eq!([aged(LATE, 0), aged(LATE, 1)], [None, Some(Obstacle::Wait)]);
        let hours = Duration::from_hours(2);
        assert_eq!([aged(hours, 0), aged(hours, 1)], [Some(Obstacle::Wait), Some(Obstacle::Stale)]);
    }
}
