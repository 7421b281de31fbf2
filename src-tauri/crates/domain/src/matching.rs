//! Whether a post seen on an account is the one that an unanswered attempt made.

use crate::schedule::{LANDING, SKEW};
use crate::text::{comparable, fold, mark, marks, prose};
use crate::{IntentId, PostId, RemotePost, Timestamp};

/// Above this, two texts are alike enough for a person to compare them.
const CLOSE: f64 = 0.8;

/// An attempt whose outcome is not known.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "sql", derive(sqlx::FromRow))]
pub struct Sent {
    pub intent_id: IntentId,
    pub text: String,
    pub link: Option<String>,
    /// The id its post must have, where Semel chose it.
    pub chosen_id: Option<String>,
    pub started_at: Timestamp,
    /// The newest post in the ledger when the attempt was committed. It orders the two without a clock.
    pub last_post_id: PostId,
}

/// A post, with its place in the ledger.
#[derive(Debug, Clone)]
pub struct Seen {
    pub id: PostId,
    pub claimed_by: Option<IntentId>,
    /// Claimed on a person's word, and not for a particular attempt.
    pub adopted: bool,
    /// A direct read has found it gone, whatever a lagging listing says.
    pub gone: bool,
    pub post: RemotePost,
}

#[derive(Debug)]
pub enum Match<'a> {
    /// The attempt made these, earliest first. Never empty.
    Proven(Vec<&'a Seen>),
    Close,
    Nothing,
}

words! {
    /// How a post compares with what an attempt sent.
    Likeness {
        Same = "same",
        Close = "close",
        Other = "other",
    }
}

impl Sent {
    pub fn likeness(&self, seen: &Seen) -> Likeness {
        match (self.may_claim(seen), self.fits(seen)) {
            (true, true) => Likeness::Same,
            (true, false) if self.resembles(seen) => Likeness::Close,
            _ => Likeness::Other,
        }
    }

    /// A post that its own intent adopted, or got from a replay, can still prove this attempt.
    fn may_claim(&self, seen: &Seen) -> bool {
        !seen.gone
            && seen.claimed_by.is_none_or(|id| id == self.intent_id && (seen.adopted || self.chosen_id.is_some()))
    }

    fn shares_link(&self, post: &RemotePost) -> bool {
        marks(&post.text, &post.links).contains(&mark(&self.text, self.link.as_deref()))
    }

    /// An attempt whose text was erased would otherwise fit any post that has none.
    fn could_have_made(&self, seen: &Seen) -> bool {
        !self.text.is_empty() && seen.id > self.last_post_id && seen.post.created_at <= self.started_at + LANDING
    }

    fn fits(&self, seen: &Seen) -> bool {
        match &self.chosen_id {
            Some(id) => *id == seen.post.remote_id,
            None => {
                self.could_have_made(seen)
                    && seen.post.created_at >= self.started_at - SKEW
                    && comparable(&seen.post.text) == comparable(&self.text)
                    && self.shares_link(&seen.post)
            }
        }
    }

    fn resembles(&self, seen: &Seen) -> bool {
        // Headlines that follow a formula look alike, so another link means another post.
        let other_link = self.link.is_some() && !seen.post.links.is_empty();
        let alike = || strsim::sorensen_dice(&fold(&prose(&self.text)), &fold(&prose(&seen.post.text))) >= CLOSE;
        // Unless the link was in a card alone, where the network may have put the page's own address.
        let same_text = || comparable(&self.text) == comparable(&seen.post.text);
        self.could_have_made(seen) && (self.shares_link(&seen.post) || same_text() || (!other_link && alike()))
    }
}

/// Compares `sent` with the posts of a look. `unresolved` is every attempt on the account that may have made one.
pub fn find<'a>(sent: &Sent, unresolved: &[&Sent], posts: &'a [Seen]) -> Match<'a> {
    let contested = |seen: &Seen| unresolved.iter().any(|other| other.intent_id != sent.intent_id && other.fits(seen));
    let candidates = posts.iter().filter(|seen| sent.may_claim(seen));
    let mut proven: Vec<_> = candidates.clone().filter(|seen| sent.fits(seen) && !contested(seen)).collect();
    proven.sort_by_key(|seen| (seen.post.created_at, seen.id));
    if !proven.is_empty() {
        Match::Proven(proven)
    } else if candidates.into_iter().any(|seen| seen.claimed_by.is_none() && sent.resembles(seen)) {
        Match::Close
    } else {
        Match::Nothing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Budget : l’accord est signé\n\nhttps://example.org/a";
    const START: i64 = 1_000_000;

    fn sent(intent: i64) -> Sent {
        Sent {
            intent_id: IntentId(intent),
            text: TEXT.into(),
            link: Some("https://example.org/a".into()),
            chosen_id: None,
            started_at: Timestamp(START),
            last_post_id: PostId(10),
        }
    }

    fn seen(id: i64, text: &str, at: i64) -> Seen {
        let links = crate::links::carried(Vec::new(), text);
        let post = RemotePost {
            remote_id: id.to_string(),
            url: None,
            text: text.into(),
            links,
            created_at: Timestamp(at),
            counts: None,
        };
        Seen { id: PostId(id), claimed_by: None, adopted: false, gone: false, post }
    }

    fn verdict(sent: &Sent, rivals: &[&Sent], posts: &[Seen]) -> String {
        match find(sent, rivals, posts) {
            Match::Proven(posts) => posts.iter().map(|seen| seen.id.to_string()).collect::<Vec<_>>().join(","),
            other => format!("{other:?}"),
        }
    }

    #[test]
    fn the_same_words_prove_a_post_whatever_the_spacing_and_a_little_skew() {
        let rewritten = "Budget\u{a0}: l’accord est signe\u{301} https://example.org/a";
        assert_eq!(verdict(&sent(1), &[], &[seen(11, rewritten, START - 60_000)]), "11");
    }

    #[test]
    fn several_copies_come_earliest_first() {
        assert_eq!(verdict(&sent(1), &[], &[seen(11, TEXT, START + 9), seen(12, TEXT, START + 1)]), "12,11");
    }

    #[test]
    fn a_post_seen_before_the_attempt_or_claimed_proves_nothing() {
        let claimed = Seen { claimed_by: Some(IntentId(2)), ..seen(11, TEXT, START) };
        assert_eq!(verdict(&sent(1), &[], &[seen(10, TEXT, START), claimed]), "Nothing");
    }

    #[test]
    fn the_same_words_days_later_are_another_post() {
        assert_eq!(verdict(&sent(1), &[], &[seen(11, TEXT, START + 2 * 86_400_000)]), "Nothing");
    }

    #[test]
    fn an_erased_attempt_claims_no_wordless_post() {
        let erased = Sent { text: String::new(), link: None, ..sent(1) };
        assert_eq!(verdict(&erased, &[], &[seen(11, "", START)]), "Nothing");
    }

    #[test]
    fn doubt_goes_to_a_person() {
        let ours = sent(1);
        assert_eq!(verdict(&ours, &[&sent(2)], &[seen(11, TEXT, START)]), "Close");
        assert_eq!(verdict(&ours, &[], &[seen(11, TEXT, START - 400_000)]), "Close");
        assert_eq!(verdict(&ours, &[], &[seen(11, "Other words https://example.org/a", START)]), "Close");
    }

    #[test]
    fn the_same_formula_with_another_link_is_another_post() {
        assert_eq!(verdict(&sent(1), &[], &[seen(11, &TEXT.replace("/a", "/b"), START)]), "Nothing");
    }

    #[test]
    fn a_card_whose_link_the_network_replaced_or_hid_goes_to_a_person() {
        let carded = Sent { text: "Budget : l’accord".into(), ..sent(1) };
        let mut replaced = seen(11, "Budget : l’accord", START);
        replaced.post.links = vec!["https://example.org/canonical".into()];
        assert_eq!(verdict(&carded, &[], &[replaced]), "Close");
        let mut shortened = seen(11, "Budget : l’accord est signé https://short.example/x1", START);
        shortened.post.links.clear();
        assert_eq!(verdict(&sent(1), &[], &[shortened]), "Close");
    }

    #[test]
    fn a_topic_that_lost_its_sign_still_proves_a_post() {
        let tagged = Sent { text: format!("#Lyon {TEXT}"), ..sent(1) };
        assert_eq!(verdict(&tagged, &[], &[seen(11, &format!("Lyon {TEXT}"), START)]), "11");
    }

    #[test]
    fn only_its_key_proves_a_post_whose_id_was_chosen() {
        let keyed = Sent { chosen_id: Some("12".into()), ..sent(1) };
        assert_eq!(verdict(&keyed, &[], &[seen(11, TEXT, START)]), "Close");
        assert_eq!(verdict(&keyed, &[], &[seen(11, TEXT, START), seen(12, TEXT, START)]), "12");
    }
}
