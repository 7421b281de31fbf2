//! Ids on snac. One is ten digits of time, which the server ignores, then the MD5 of the post's address.
//!
//! The time is that of the last edit. Taken as given, an edited post would look like a copy of itself, and deleting
//! that copy would delete the only post. So Semel puts in the time of creation, which the address holds.

use md5::{Digest, Md5};

const TIME_DIGITS: usize = 10;

/// The id of the post at `permalink`, if that ends like `/p/1798882052.550756`.
pub fn id_at(permalink: &str) -> Option<String> {
    let (seconds, fraction) = permalink.rsplit_once("/p/")?.1.split_once('.')?;
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    (seconds.len() == TIME_DIGITS && is_number(seconds) && is_number(fraction))
        .then(|| format!("{seconds}{}", hex::encode(Md5::digest(permalink))))
}

/// An id that outlasts edits. Any other server's is left as it is.
pub fn lasting_id(id: &str, permalink: Option<&str>) -> String {
    let same_post = |lasting: &String| lasting.get(TIME_DIGITS..) == id.get(TIME_DIGITS..);
    permalink.and_then(id_at).filter(same_post).unwrap_or_else(|| id.to_owned())
}
