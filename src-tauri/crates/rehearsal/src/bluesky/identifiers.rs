//! The AT Protocol's identifiers: DIDs, record keys (TIDs) and content addresses (CIDs).

use chrono::{DateTime, Utc};
use serde_json::Value;
use sha2::{Digest, Sha256};

const BASE32: &[u8; 32] = b"abcdefghijklmnopqrstuvwxyz234567";
const SORTABLE: &[u8; 32] = b"234567abcdefghijklmnopqrstuvwxyz";

pub(super) fn did(name: &str) -> String {
    format!("did:plc:{}", base32(&Sha256::digest(name)[..15]))
}

pub(super) fn tid(at: DateTime<Utc>, serial: u64) -> String {
    let number = at.timestamp_micros().unsigned_abs() << 10 | serial & 0x3ff;
    (0..13).rev().map(|digit| char::from(SORTABLE[(number >> (5 * digit) & 31) as usize])).collect()
}

pub(super) fn is_tid(key: &str) -> bool {
    let key = key.as_bytes();
    key.len() == 13 && SORTABLE[..16].contains(&key[0]) && key.iter().all(|digit| SORTABLE.contains(digit))
}

pub(super) fn blob_cid(bytes: &[u8]) -> String {
    cid(0x55, bytes)
}

/// Shaped like a real one, though it hashes JSON where a PDS hashes CBOR: clients only compare them.
pub(super) fn record_cid(record: &Value) -> String {
    cid(0x71, record.to_string().as_bytes())
}

fn cid(codec: u8, bytes: &[u8]) -> String {
    format!("b{}", base32(&[&[0x01, codec, 0x12, 0x20], &Sha256::digest(bytes)[..]].concat()))
}

fn base32(bytes: &[u8]) -> String {
    let byte = |index: usize| usize::from(bytes.get(index).copied().unwrap_or(0));
    let digit = |bit: usize| (byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (11 - bit % 8) & 31;
    (0..bytes.len() * 8).step_by(5).map(|bit| char::from(BASE32[digit(bit)])).collect()
}
