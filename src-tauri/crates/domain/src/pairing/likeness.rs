//! Whether two texts say the same thing. A ratio of shared letters cannot tell: "1-0" and "2-0" are closer than a
//! headline and its copy under "BREAKING". So the words are aligned, and every difference must be of a harmless kind.

use std::ops::Range;

use super::vocabulary::{is_filler, is_label, is_slight, is_turn};
use super::wording::Wording;

/// The most words in a section's or a site's name.
const NAME: usize = 4;
/// The fewest shared words that stand for a headline: after a section's name, before an ellipsis, and before a cut
/// that nothing marks.
const AFTER_NAME: usize = 3;
const BEFORE_ELLIPSIS: usize = 5;
const BEFORE_BARE_CUT: usize = 8;
const TYPOS: usize = 2;
/// Longer runs of letters are not words, and their edit distance is costly.
const LONGEST_WORD: usize = 40;

/// How much the rest of the evidence lets the texts differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Latitude {
    /// Both lead to one finished article, which cannot be about two things.
    Wide,
    /// They may be two updates of a running story, where one word is the news.
    Narrow,
}

/// A text, and the words of it that the other text has too.
struct Side<'a> {
    text: &'a Wording,
    shared: Range<usize>,
}

pub fn alike(a: &Wording, b: &Wording, latitude: Latitude) -> bool {
    if a.len() == 0 || b.len() == 0 {
        return a.len() == b.len();
    }
    // A yellow card, then a red one.
    if latitude == Latitude::Narrow && !a.emoji.is_empty() && !b.emoji.is_empty() && a.emoji != b.emoji {
        return false;
    }
    starts(a).any(|from_a| {
        starts(b).any(|from_b| {
            let (a, b) = align(a, from_a, b, from_b, latitude);
            a.has_body() && b.has_body() && heads_agree(&a, &b, latitude) && tails_agree(&a, &b, latitude)
        })
    })
}

/// Where the headline may begin: at once, among the last labels, or after a short name.
fn starts(text: &Wording) -> impl Iterator<Item = usize> {
    let body = text.body.start;
    let near = body.saturating_sub(NAME).max(1)..text.len().min(body + NAME + 1);
    [0].into_iter().chain(near.filter(move |at| *at == body || text.divides(*at)))
}

fn align<'a>(a: &'a Wording, from_a: usize, b: &'a Wording, from_b: usize, latitude: Latitude) -> (Side<'a>, Side<'a>) {
    let (mut i, mut j, mut typos) = (from_a, from_b, 0);
    while i < a.len() && j < b.len() {
        let (step_a, step_b) = if a.word(i) == b.word(j) {
            (1, 1)
        } else if is_split(a, i, b.word(j)) {
            (2, 1)
        } else if is_split(b, j, a.word(i)) {
            (1, 2)
        } else if let Some(step) = slip(a, i, b, j, latitude).filter(|_| typos < TYPOS) {
            typos += 1;
            step
        } else {
            break;
        };
        (i, j) = (i + step_a, j + step_b);
    }
    (Side { text: a, shared: from_a..i }, Side { text: b, shared: from_b..j })
}

/// How many words of each text a typo at this place takes up.
fn slip(a: &Wording, i: usize, b: &Wording, j: usize, latitude: Latitude) -> Option<(usize, usize)> {
    let wide = latitude == Latitude::Wide;
    let stray = |text: &Wording, at: usize, next: &str| {
        let (word, doubled) = (text.word(at), at > 0 && text.word(at) == text.word(at - 1));
        !text.divides(at) && text.word(at + 1) == next && (doubled && !has_digit(word) || wide && is_slight(word))
    };
    // Any word may take a capital at the start of a sentence.
    let name = a.words[i].capital && b.words[j].capital && !(wide && a.words[i].opens);
    if is_typo(a.word(i), b.word(j), name, wide) {
        Some((1, 1))
    } else if stray(a, i, b.word(j)) {
        Some((2, 1))
    } else {
        stray(b, j, a.word(i)).then_some((1, 2))
    }
}

/// "week-end" for "weekend" and "10 000" for "10000", but not "1-0" for "10".
fn is_split(text: &Wording, at: usize, whole: &str) -> bool {
    text.joined(at..at + 2) == whole && {
        let second = text.word(at + 1);
        !(has_digit(text.word(at)) && has_digit(second)) || second.len() == 3
    }
}

fn has_digit(word: &str) -> bool {
    word.contains(char::is_numeric)
}

/// One slip of the hand, of a kind that seldom makes another word.
fn is_typo(a: &str, b: &str, name: bool, wide: bool) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let spelled = |word: &str| word.bytes().all(|c| c.is_ascii_lowercase());
    if !(3..=LONGEST_WORD).contains(&long.len()) || long.len() - short.len() > 1 || !spelled(a) || !spelled(b) {
        return false;
    }
    // Another first letter makes another word: "hired" and "fired", "typical" and "atypical".
    if a[..1] != b[..1] || strsim::osa_distance(a, b) != 1 {
        return false;
    }
    let at = short.bytes().zip(long.bytes()).take_while(|(a, b)| a == b).count();
    let letters = long.as_bytes();
    // A last letter is a tense or another word ("close" and "closed"), unless it is a silent one of French agreement.
    let silent = |word: &str| word.as_bytes().get(at).is_none_or(|letter| b"estxr".contains(letter));
    let harmless = at + 1 < long.len() || wide && silent(a) && silent(b);
    let doubled = short.len() < long.len() && letters[at] == letters[at - 1];
    let swapped = strsim::hamming(a, b) == Ok(2);
    // The shorter the word, the likelier that one letter makes another.
    let enough = if name || !wide { 7 } else { 5 } + usize::from(short.len() == long.len());
    (wide || !name) && (doubled || swapped || harmless && long.len() >= enough)
}

fn heads_agree(a: &Side, b: &Side, latitude: Latitude) -> bool {
    let extra = |side: &Side| side.text.body.start..side.shared.start;
    let tagged = |side: &Side| side.has_tag(0..side.shared.start);
    match (extra(a).is_empty(), extra(b).is_empty()) {
        // "#Rhône" in one and "#Isère" in the other may be all that tells two alerts apart.
        (true, true) => latitude == Latitude::Wide || !(tagged(a) && tagged(b)) || a.head() == b.head(),
        (false, true) => latitude == Latitude::Wide && a.shared.len() >= AFTER_NAME && a.is_aside(extra(a)),
        (true, false) => heads_agree(b, a, latitude),
        (false, false) => false,
    }
}

fn tails_agree(a: &Side, b: &Side, latitude: Latitude) -> bool {
    let extra = |side: &Side| side.shared.end..side.text.body.end;
    let tagged = |side: &Side| side.has_tag(side.shared.end..side.text.len());
    if a.is_cut_from(b, latitude) || b.is_cut_from(a, latitude) {
        return true;
    }
    match (extra(a).is_empty(), extra(b).is_empty()) {
        (true, true) => latitude == Latitude::Wide || !(tagged(a) && tagged(b)),
        (false, true) => {
            let signed = extra(a).all(|at| a.text.words[at].capital || is_filler(a.text.word(at)));
            let labelled = a.text.each(extra(a)).any(is_label);
            let credible = if latitude == Latitude::Wide { signed || labelled } else { signed && labelled };
            credible && a.text.divides(a.shared.end) && a.is_aside(extra(a))
        }
        (true, false) => tails_agree(b, a, latitude),
        (false, false) => false,
    }
}

impl Side<'_> {
    fn has_body(&self) -> bool {
        self.shared.end > self.shared.start.max(self.text.body.start) && self.shared.start < self.text.body.end
    }

    fn head(&self) -> &str {
        self.text.joined(0..self.shared.start)
    }

    fn has_tag(&self, range: Range<usize>) -> bool {
        self.text.words[range].iter().any(|word| word.tag)
    }

    /// A few words with no figure and no denial: a section, a site's name.
    fn is_aside(&self, range: Range<usize>) -> bool {
        range.len() <= NAME && !self.text.each(range).any(|word| has_digit(word) || is_turn(word))
    }

    /// It stops, after a word or inside one, where `whole` goes on.
    fn is_cut_from(&self, whole: &Side, latitude: Latitude) -> bool {
        let (next, rest) = (self.shared.end, whole.shared.end);
        let last = match self.text.body.end.saturating_sub(next) {
            0 => next - 1,
            1 if whole.text.word(rest).starts_with(self.text.word(next)) => next,
            _ => return false,
        };
        if self.text.words[last].cut {
            return self.shared.len() >= BEFORE_ELLIPSIS;
        }
        // Without an ellipsis, a shorter number is another number, and a few more words may be the news.
        let (more, clause) = (rest..whole.text.body.end, whole.text.divides(rest));
        let news = if more.len() < NAME {
            clause || !whole.is_aside(more)
        } else {
            clause && whole.text.each(more).any(is_turn)
        };
        latitude == Latitude::Wide
            && self.shared.len() >= BEFORE_BARE_CUT
            && !(news || last == next && has_digit(self.text.word(last)))
    }
}
