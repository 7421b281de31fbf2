//! Text as Semel keeps it: one line, with no control character.

use encoding_rs::Encoding;

const SUMMARY_CHARS: usize = 300;

/// The text on one line, or `None` if it is blank. No-break spaces inside it stay: French punctuation needs them.
pub(crate) fn line(text: &str) -> Option<String> {
    let visible: String = text
        .chars()
        .filter_map(|letter| match letter {
            '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
            _ => (!letter.is_control()).then_some(letter),
        })
        .collect();
    let words: Vec<_> = visible.trim().split_ascii_whitespace().collect();
    (!words.is_empty()).then(|| words.join(" "))
}

/// Like [`line`], but a long text is cut between two words and ends in one ellipsis.
pub(crate) fn summary(text: &str) -> Option<String> {
    let whole = line(text)?;
    let Some((end, _)) = whole.char_indices().nth(SUMMARY_CHARS) else { return Some(whole) };
    // Chinese and Japanese have no spaces to cut at.
    let end = whole[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
    let kept = whole[..end].trim_end_matches("[…]").trim_end_matches([' ', '\u{a0}', ',', ';', ':', '.', '…']);
    Some(format!("{kept}…"))
}

/// The encoding that a `Content-Type` value names.
pub(crate) fn charset(content_type: &str) -> Option<&'static Encoding> {
    let (_, label) = content_type
        .split(';')
        .filter_map(|parameter| parameter.split_once('='))
        .find(|(name, _)| name.trim().eq_ignore_ascii_case("charset"))?;
    Encoding::for_label(label.trim_matches([' ', '"', '\'']).as_bytes())
}
