//! Every delay in the life of a send, as plain data.

use std::time::Duration;

use crate::Timestamp;

const fn seconds<const N: usize>(values: [u64; N]) -> [Duration; N] {
    let mut delays = [Duration::ZERO; N];
    let mut index = 0;
    while index < N {
        delays[index] = Duration::from_secs(values[index]);
        index += 1;
    }
    delays
}

/// A worker that has not renewed its lease for this long is dead.
pub const LEASE: Duration = Duration::from_secs(15);

/// A lane posts only if it read its account this recently.
pub const READ_LASTS: Duration = Duration::from_secs(60);

/// How far a network's clock, or its listing, may trail ours.
pub const SKEW: Duration = Duration::from_mins(5);

/// No request lands later than this. A post made afterwards is somebody else's, whatever it says.
pub const LANDING: Duration = Duration::from_hours(24);

/// How far back an account's first read goes.
pub const FIRST_READ: Duration = Duration::from_hours(30 * 24);

/// A request that has not left this long after its attempt was committed never leaves: the process was
/// frozen or asleep, and another worker may have declared it dead. Well under [`LEASE`] for that reason.
pub const DEPARTURE: Duration = Duration::from_secs(5);

/// A replay is committed this soon after the first attempt or not at all, so that with [`DEPARTURE`] and the
/// time to connect it leaves within a minute. Later, it could bring back a post that somebody deleted.
pub const REPLAY: Duration = Duration::from_secs(45);

/// An editor may send again once a look made this long after the attempt has found nothing.
pub const RESEND: Duration = Duration::from_mins(5);

/// A token that will expire this soon is shown as trouble.
pub const EXPIRY_NOTICE: Duration = Duration::from_hours(7 * 24);

/// This many like failures, or failed reads, call for a person.
pub const MOST_FAILURES: i64 = 5;

/// This many unknown outcomes in a row slow a lane.
pub const MOST_UNKNOWNS: i64 = 3;

const RETRIES: [Duration; 4] = seconds([1, 5, 20, 60]);
const FEED_READS: [Duration; 7] = seconds([60, 60, 120, 240, 480, 900, 1800]);
const SLOWDOWNS: [Duration; 4] = seconds([5, 10, 20, 60]);

/// Counted from the moment the outcome became unknown.
const LOOKS: [Duration; 10] = seconds([2, 10, 30, 60, 120, 300, 1800, 2 * 3600, 8 * 3600, 24 * 3600]);

fn nth_or_last(delays: &[Duration], index: i64) -> Duration {
    delays[usize::try_from(index).unwrap_or(0).min(delays.len() - 1)]
}

/// The wait after the `failures`-th failure in a row: never less than the network asked. `jitter` is in `0..1`.
pub fn retry_delay(failures: i64, asked: Option<Duration>, jitter: f64) -> Duration {
    let own = nth_or_last(&RETRIES, failures - 1);
    own.max(asked.unwrap_or_default()) + own.mul_f64(jitter / 2.0)
}

/// The wait after a deletion's `tries`-th failure. After a few, tries only keep watch for a reconnect, or for a person
/// deleting the post by hand.
pub fn deletion_delay(tries: i64, asked: Option<Duration>, jitter: f64) -> Duration {
    let watch = if tries < MOST_FAILURES { Duration::ZERO } else { Duration::from_mins(15) };
    retry_delay(tries, asked, jitter).max(watch)
}

/// The wait before a feed is read again. It doubles with each failure in a row, and is never less than the site asked.
pub fn feed_delay(failures: i64, asked: Option<Duration>) -> Duration {
    nth_or_last(&FEED_READS, failures).max(asked.unwrap_or_default())
}

/// The wait that a run of unknown outcomes puts on a lane.
pub fn slowdown(unknowns: i64) -> Option<Duration> {
    (unknowns >= MOST_UNKNOWNS).then(|| nth_or_last(&SLOWDOWNS, unknowns - MOST_UNKNOWNS))
}

/// The next look after `now`. Those missed while Semel was off are not made up for.
pub fn next_look(unknown_at: Timestamp, now: Timestamp) -> Option<Timestamp> {
    LOOKS.iter().map(|delay| unknown_at + *delay).find(|at| *at > now)
}

/// The next look after one that could not check. It does not use up the schedule, for a week.
pub fn look_again(unknown_at: Timestamp, now: Timestamp) -> Option<Timestamp> {
    let age = now.since(unknown_at);
    let again = (age < Duration::from_hours(7 * 24)).then(|| now + (age / 4).max(Duration::from_mins(1)));
    next_look(unknown_at, now).into_iter().chain(again).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retries_grow_and_obey_the_network() {
        let waits = [1, 2, 3, 4, 9].map(|failures| retry_delay(failures, None, 0.0).as_secs());
        assert_eq!(waits, [1, 5, 20, 60, 60]);
        assert_eq!(retry_delay(1, Some(Duration::from_secs(90)), 0.5), Duration::from_millis(90_250));
    }

    #[test]
    fn a_failing_feed_or_deletion_is_tried_less_and_less() {
        assert_eq!([0, 2, 99].map(|failures| feed_delay(failures, None).as_secs()), [60, 120, 1800]);
        assert_eq!([1, 4, 5].map(|tries| deletion_delay(tries, None, 0.0).as_secs()), [1, 60, 900]);
    }

    #[test]
    fn the_third_unknown_in_a_row_slows_a_lane() {
        assert_eq!([1, 2, 3, 4].map(|unknowns| slowdown(unknowns).unwrap_or_default().as_secs()), [0, 0, 5, 10]);
    }

    #[test]
    fn looks_thin_out_and_end_after_a_day() {
        let at = |seconds: i64| Timestamp(seconds * 1000);
        let looks: Vec<_> = std::iter::successors(next_look(at(0), at(0)), |last| next_look(at(0), *last)).collect();
        assert_eq!(looks, [2, 10, 30, 60, 120, 300, 1800, 7200, 28_800, 86_400].map(at));
        assert_eq!(next_look(at(0), at(200)), Some(at(300)));

        assert_eq!(look_again(at(0), at(86_400)), Some(at(108_000)));
        assert_eq!(look_again(at(0), at(7 * 86_400)), None);
    }
}
