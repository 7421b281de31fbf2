//! Record keys that sort by time: microseconds since 1970, then a ten-bit clock id, in 13 base-32 digits.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use semel_domain::Timestamp;

const DIGITS: &[u8; 32] = b"234567abcdefghijklmnopqrstuvwxyz";
const LENGTH: usize = 13;
const KEYS_PER_MILLISECOND: u64 = 1000 << 10;

/// Tells apart the keys of one millisecond: for certain within a process, and by its random start across
/// processes. Two intents with one key would take each other's post for their own.
static SEQUENCE: LazyLock<AtomicU64> = LazyLock::new(|| AtomicU64::new(rand::random::<u32>().into()));

pub fn new(now: Timestamp) -> String {
    let millisecond = now.0.clamp(0, i64::MAX / KEYS_PER_MILLISECOND as i64 - 1).unsigned_abs();
    let value = millisecond * KEYS_PER_MILLISECOND + SEQUENCE.fetch_add(1, Ordering::Relaxed) % KEYS_PER_MILLISECOND;
    (0..LENGTH).rev().map(|place| char::from(DIGITS[((value >> (5 * place)) & 31) as usize])).collect()
}

/// When `key` was made, if it is a TID.
pub fn time(key: &str) -> Option<Timestamp> {
    if key.len() != LENGTH {
        return None;
    }
    let value = key.bytes().try_fold(0u64, |value, byte| {
        Some(value.checked_mul(32)? + DIGITS.iter().position(|digit| *digit == byte)? as u64)
    })?;
    (value / KEYS_PER_MILLISECOND).try_into().ok().map(Timestamp)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::io::Write;
    use std::path::Path;

    use super::*;

    const NOW: Timestamp = Timestamp(1_798_761_600_123);

    #[test]
    fn keys_carry_their_time_and_sort_by_it() {
        assert_eq!(time(&new(NOW)), Some(NOW));
        assert!(new(NOW) < new(Timestamp(NOW.0 + 1)));
        assert_eq!(time("3jzfcijpj2z2a"), Some(Timestamp(1_688_137_381_887)));
    }

    #[test]
    fn keys_of_one_millisecond_all_differ() {
        assert_eq!((0..20_000).map(|_| new(NOW)).collect::<HashSet<_>>().len(), 20_000);
    }

    #[test]
    fn the_protocols_examples_are_read_as_it_says() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/specs/bluesky/interop");
        for (file, valid) in [("tid_syntax_valid.txt", true), ("tid_syntax_invalid.txt", false)] {
            let Ok(examples) = std::fs::read_to_string(folder.join(file)) else {
                // Written directly, since the harness hides what a passing test prints.
                return writeln!(std::io::stderr(), "skipped: no {file} in {}", folder.display()).unwrap();
            };
            let keys: Vec<_> = examples.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
            assert!(!keys.is_empty());
            for key in keys {
                assert_eq!(time(key).is_some(), valid, "{key}");
            }
        }
    }
}
