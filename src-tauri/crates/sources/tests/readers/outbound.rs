//! What `semel-outbound` decides without a connection: which literal addresses are public, and what a message shows.

use futures_util::FutureExt;
use proptest::prelude::*;
use semel_outbound::{on_the_internet, redact};
use url::form_urlencoded::byte_serialize;

/// The IPv4 blocks that are not public: their first address and the length of their prefix.
#[rustfmt::skip]
const BLOCKS: [(u32, u32); 14] = [
    (0x0000_0000, 8), (0x0a00_0000, 8), (0x6440_0000, 10), (0x7f00_0000, 8), (0xa9fe_0000, 16), (0xac10_0000, 12),
    (0xc000_0000, 24), (0xc000_0200, 24), (0xc058_6300, 24), (0xc0a8_0000, 16), (0xc612_0000, 15), (0xc633_6400, 24),
    (0xcb00_7100, 24), (0xe000_0000, 3),
];

proptest! {
    #![proptest_config(crate::properties::seeded())]

    /// Half of the addresses fall in a block, and half in its neighbour.
    #[test]
    fn an_address_is_judged_by_its_block_in_any_spelling((first, prefix) in prop::sample::select(&BLOCKS), noise in any::<u32>()) {
        let bits = first ^ (noise >> (prefix - 1));
        let is_public = BLOCKS.iter().all(|&(first, prefix)| (bits ^ first).leading_zeros() < prefix);
        let (dotted, six_to_four) = (std::net::Ipv4Addr::from(bits), format!("[2002:{:x}:{:x}::1]", bits >> 16, bits & 0xffff));
        for host in [dotted.to_string(), bits.to_string(), format!("[::ffff:{dotted}]"), format!("[64:ff9b::{dotted}]"), six_to_four] {
            let url: url::Url = format!("http://{host}/").parse().unwrap();
            prop_assert_eq!(on_the_internet(&url).now_or_never(), Some(is_public), "{}", host);
        }
    }

    #[test]
    fn a_message_loses_its_secrets_whole_and_nothing_else_before_the_cut(
        short in "[A-Z/+=É]{4,8}", more in "[A-Z/+=É]{1,4}", pieces in prop::collection::vec((0..500usize, 0..3usize), 0..6)
    ) {
        let long = format!("{short}{more}");
        let spellings: [String; 3] = [short.clone(), byte_serialize(long.as_bytes()).collect(), format!("{short}\0{more}")];
        let text: String = pieces.iter().map(|&(letters, at)| "é".repeat(letters) + " " + &spellings[at]).collect();
        let whole: String = pieces.iter().map(|&(letters, _)| "é".repeat(letters) + " [secret]").collect();
        let shown = redact(&text, &[&short, &long]);
        let (kept, length) = (shown.trim_end_matches('…'), shown.chars().count());
        prop_assert!(length <= 1008 && (shown == whole || length > 1000 && whole.starts_with(kept)), "{}", shown);
    }
}
