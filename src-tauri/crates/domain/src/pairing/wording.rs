//! A post's text as a row of folded words, with its addresses out and its trimmings marked.

use std::borrow::Cow;
use std::ops::Range;

use html5gum::{Token, Tokenizer};
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::vocabulary::{is_filler, is_label};
use crate::links;

#[derive(Debug, Clone, Copy)]
pub struct Word {
    start: usize,
    end: usize,
    pub capital: bool,
    /// Part of a hashtag, a mention or a bare domain name.
    pub tag: bool,
    /// Punctuation, an emoji, a new line or an address stands before it.
    pub opens: bool,
    /// An ellipsis follows it.
    pub cut: bool,
}

#[derive(Debug, Default)]
pub struct Wording {
    letters: String,
    pub words: Vec<Word>,
    pub emoji: String,
    /// The words between the labels and tags at either end.
    pub body: Range<usize>,
}

impl Wording {
    pub fn read(text: &str) -> Self {
        let (letters, words) = (String::with_capacity(text.len()), Vec::with_capacity(text.len() / 8));
        let mut wording = Self { letters, words, ..Self::default() };
        // Feeds often escape twice.
        for line in unescape(&unescape(text)).lines() {
            let mut opens = true;
            for piece in line.split_whitespace() {
                let before = before_address(piece);
                opens = wording.push_piece(before.unwrap_or(piece), opens) || before.is_some();
            }
        }
        wording.body = wording.find_body();
        wording
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// The word at this place, or nothing past the end.
    pub fn word(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| &self.letters[word.start..word.end])
    }

    pub fn each(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        range.map(|at| self.word(at))
    }

    pub fn has(&self, kind: fn(&str) -> bool) -> bool {
        self.each(self.body.clone()).any(kind)
    }

    /// What copies have in common, whatever their trimmings.
    pub fn key(&self) -> &str {
        self.joined(self.body.clone())
    }

    /// These words with nothing between them.
    pub fn joined(&self, range: Range<usize>) -> &str {
        let ends = self.words.get(range).and_then(|words| words.first().zip(words.last()));
        ends.map_or("", |(first, last)| &self.letters[first.start..last.end])
    }

    /// Whether the text may be divided just before this word.
    pub fn divides(&self, at: usize) -> bool {
        let (Some(before), Some(word)) = (self.words[..at].last(), self.words.get(at)) else { return true };
        word.opens || word.tag || before.tag
    }

    /// Adds the words of a run without spaces, and tells whether a break follows them.
    fn push_piece(&mut self, piece: &str, mut opens: bool) -> bool {
        let tag = is_tag(piece);
        let mut rest = piece;
        loop {
            let (marks, from_word) = rest.split_at(rest.find(is_letter).unwrap_or(rest.len()));
            let (word, after) = from_word.split_at(from_word.find(|c| !is_letter(c)).unwrap_or(from_word.len()));
            if let Some(last) = self.words.last_mut() {
                last.cut |= marks.contains('…') || marks.contains("...");
            }
            self.emoji.extend(marks.chars().filter(is_emoji));
            let inside = rest.len() < piece.len() && !word.is_empty();
            opens |= marks.chars().any(|c| !("'’‘\"«»“”".contains(c) || inside && "-‑".contains(c)));
            if word.is_empty() {
                return opens;
            }
            let start = self.letters.len();
            if !inside && marks.ends_with(['-', '−', '–']) && word.starts_with(|c: char| c.is_ascii_digit()) {
                self.letters.push('-');
            }
            self.push_folded(word);
            let capital = word.starts_with(char::is_uppercase);
            // A stray accent folds to nothing.
            if self.letters.len() > start {
                self.words.push(Word { start, end: self.letters.len(), capital, tag, opens, cut: false });
            }
            (rest, opens) = (after, false);
        }
    }

    fn push_folded(&mut self, word: &str) {
        for letter in word.chars() {
            match letter {
                'œ' | 'Œ' => self.letters.push_str("oe"),
                'æ' | 'Æ' => self.letters.push_str("ae"),
                '\u{ad}' => {}
                _ if letter.is_ascii() => self.letters.push(letter.to_ascii_lowercase()),
                // Letter by letter, since `text::fold` would allocate for each word of each post.
                _ => decompose_compatible(letter, |part| {
                    self.letters.extend(part.to_lowercase().filter(|part| !is_combining_mark(*part)));
                }),
            }
        }
    }

    fn find_body(&self) -> Range<usize> {
        let trimming = |at: &usize| self.words[*at].tag || is_label(self.word(*at)) || is_filler(self.word(*at));
        // "BREAKING Paris floods" needs no colon, but the article in "La grève" is no label.
        let label_ends = |at: &usize| self.divides(*at) || is_label(self.word(at - 1)) && self.words[*at].capital;
        let lead = (0..self.len()).take_while(trimming).count();
        if lead == self.len() {
            return 0..lead;
        }
        let tail = self.len() - (0..self.len()).rev().take_while(trimming).count();
        let start = (1..=lead).rfind(label_ends).unwrap_or(0);
        start..(tail..self.len()).find(|at| self.divides(*at)).unwrap_or(self.len())
    }
}

/// Combining accents and soft hyphens stay inside their word. The information emoji is a letter to Unicode.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, 'ℹ' | 'ʼ') || matches!(c, '\u{300}'..='\u{36f}' | '\u{ad}')
}

fn is_emoji(c: &char) -> bool {
    matches!(c, '\u{2600}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

fn is_tag(piece: &str) -> bool {
    let name = piece.trim_start_matches(|c: char| !c.is_alphanumeric() && !"#@".contains(c));
    name.strip_prefix(['#', '@']).map_or_else(|| is_domain(name), |name| name.starts_with(char::is_alphabetic))
}

fn is_domain(name: &str) -> bool {
    let ending = name.rsplit_once('.').filter(|(site, _)| site.len() > 1 && site.ends_with(char::is_alphanumeric));
    ending.is_some_and(|(_, ending)| ending.len() > 1 && ending.bytes().all(|c| c.is_ascii_lowercase()))
}

/// What precedes the address in this piece, if it has one, whole or shortened for display.
fn before_address(piece: &str) -> Option<&str> {
    let (host, _) = piece.split_once('/')?;
    if is_domain(host) { Some("") } else { links::find(piece).first().map(|link| &piece[..link.start]) }
}

fn unescape(text: &str) -> Cow<'_, str> {
    if !(text.contains('&') && text.contains(';')) {
        return text.into();
    }
    // A post is not markup: no `<` may open a tag.
    let plain = text.replace('<', "&lt;");
    let runs = Tokenizer::new(&plain).flatten().filter_map(|token| match token {
        Token::String(run) => Some(String::from_utf8_lossy(&run).into_owned()),
        _ => None,
    });
    runs.collect::<String>().into()
}
