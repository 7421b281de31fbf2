//! What holds for any input, of the rules that compare, identify, draft and schedule. Pairing has its own file.

mod addresses;
mod identity;
mod matching;
mod templates;
mod times;
mod words;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Words, odd spaces, accents both ways, emoji, and the signs that networks rewrite.
const PROSE: &str = "(Lyon|l’été|grève|e\u{301}|[ \n\u{a0}]|[#@&<>(),.…/{}]|👨‍👩‍👧|日本|İ|ß|7){0,16}";
const PAGE: &str = r"https://news\.example/(a|b|%c3%a9|é|~|/|-|7){0,6}(\?(p=7|ref=x)(&page=2)?)?(#note-4)?";
