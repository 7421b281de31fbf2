//! Whether two texts say the same thing. A ratio of shared letters cannot tell: "1-0" and "2-0" are closer than a
//! headline and its copy under "BREAKING". So the words are aligned, and every difference must be of a harmless kind.

use std::ops::Range;

use super::vocabulary::{is_filler, is_turn};
use super::wording::Wording;

/// The most words in a section's or a site's name.
const NAME: usize = 4;
/// The fewest words that stand for a headline once something unknown is cut from it.
const HEADLINE: usize = 5;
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
        } else if typos < TYPOS && is_typo(a.word(i), b.word(j), a.words[i].capital && b.words[j].capital, latitude) {
            typos += 1;
            (1, 1)
        } else {
            break;
        };
        (i, j) = (i + step_a, j + step_b);
    }
    (Side { text: a, shared: from_a..i }, Side { text: b, shared: from_b..j })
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
fn is_typo(a: &str, b: &str, name: bool, latitude: Latitude) -> bool {
    let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
    let spelled = |word: &str| word.bytes().all(|c| c.is_ascii_lowercase());
    if !(4..=LONGEST_WORD).contains(&long.len()) || long.len() - short.len() > 1 || !spelled(a) || !spelled(b) {
        return false;
    }
    // Another first letter makes another word: "hired" and "fired", "typical" and "atypical".
    if a[..1] != b[..1] || strsim::osa_distance(a, b) != 1 {
        return false;
    }
    let at = short.bytes().zip(long.bytes()).take_while(|(a, b)| a == b).count();
    let (letters, last, wide) = (long.as_bytes(), at + 1 == long.len(), latitude == Latitude::Wide);
    if short.len() < long.len() {
        let doubled = letters[at] == letters[at - 1];
        let tense = last && matches!(letters[at], b'd' | b'r' | b'a' | b'n');
        doubled && (wide || !name) || !tense && long.len() >= if name { 7 } else { 5 } && (wide || !name && !last)
    } else {
        let swapped = strsim::hamming(a, b) == Ok(2);
        swapped || !last && long.len() >= if wide && !name { 6 } else { 8 } && (wide || !name)
    }
}

fn heads_agree(a: &Side, b: &Side, latitude: Latitude) -> bool {
    let extra = |side: &Side| side.text.body.start..side.shared.start;
    let tagged = |side: &Side| side.has_tag(0..side.shared.start);
    match (extra(a).is_empty(), extra(b).is_empty()) {
        // "#Rhône" in one and "#Isère" in the other may be all that tells two alerts apart.
        (true, true) => latitude == Latitude::Wide || !(tagged(a) && tagged(b)) || a.head() == b.head(),
        (false, true) => latitude == Latitude::Wide && a.is_aside(extra(a)),
        (true, false) => heads_agree(b, a, latitude),
        (false, false) => false,
    }
}

fn tails_agree(a: &Side, b: &Side, latitude: Latitude) -> bool {
    let extra = |side: &Side| side.shared.end..side.text.body.end;
    let tagged = |side: &Side| side.has_tag(side.shared.end..side.text.len());
    if a.is_cut_from(b) || b.is_cut_from(a) {
        return true;
    }
    match (extra(a).is_empty(), extra(b).is_empty()) {
        (true, true) => latitude == Latitude::Wide || !(tagged(a) && tagged(b)),
        (false, true) => {
            let signed = || extra(a).all(|at| a.text.words[at].capital || is_filler(a.text.word(at)));
            a.text.divides(a.shared.end) && a.is_aside(extra(a)) && (latitude == Latitude::Wide || signed())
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

    /// A few words beside a whole headline, with no figure and no denial: a section, a site's name.
    fn is_aside(&self, range: Range<usize>) -> bool {
        range.len() <= NAME
            && self.shared.len() >= HEADLINE
            && !self.text.each(range).any(|word| has_digit(word) || is_turn(word))
    }

    /// It stops at an ellipsis, after a word or inside one, where `whole` goes on.
    fn is_cut_from(&self, whole: &Side) -> bool {
        let (next, end) = (self.shared.end, self.text.body.end);
        let inside_word = || next + 1 == end && whole.text.word(whole.shared.end).starts_with(self.text.word(next));
        self.shared.len() >= HEADLINE
            && if next >= end { self.text.words[next - 1].cut } else { self.text.words[next].cut && inside_word() }
    }
}
