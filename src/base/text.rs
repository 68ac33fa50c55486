//! Files as people save them, turned into plain text; and text made safe to print.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, WINDOWS_1252};

use super::diagnostic::{Diagnostic, Problem};

const SAVE_AS_TEXT: &str = "save it as plain text, in UTF-8";

/// Past the first byte that is not ASCII, the detector takes a fifth of a second for each megabyte.
const BYTES_IN_SAMPLE: usize = 1 << 18;

const OTHER_FORMATS: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "a Word, Excel or zip file"),
    (b"\xD0\xCF\x11\xE0", "a Word or Excel file"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF"),
    (b"\x1F\x8B", "compressed with gzip"),
];

/// Decodes UTF-8, UTF-16 with a byte-order mark, or a legacy encoding such as Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Diagnostic::nowhere(format!("this file is {format}")).hint(SAVE_AS_TEXT));
    }
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + BYTES_IN_SAMPLE)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    let (text, _, is_damaged) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if let Some(at) = text.find(|c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER)) {
        let line = unify_lines(&text[..at]).matches('\n').count() + 1;
        let message =
            format!("line {line} is damaged, or is in UTF-32, or in UTF-16 without a byte-order mark");
        return Err(Diagnostic::nowhere(message).hint(SAVE_AS_TEXT));
    }
    Ok(text)
}

/// Decodes a file and reads it. Files in Windows-1252 are promised to open, and the detector, which knows prose,
/// takes some of their signs for letters: `«press»` for `Ťpressť`.
pub fn read_decoded<T, E>(
    bytes: &[u8],
    read: impl Fn(&str) -> Result<T, E>,
) -> Result<Result<T, E>, Problem> {
    let outcome = read(&decode(bytes)?);
    if outcome.is_ok() || Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return Ok(outcome);
    }
    Ok(read(&WINDOWS_1252.decode(bytes).0).or(outcome))
}

/// Ends every line in `\n`, and drops byte-order marks and the DOS end-of-file mark.
pub fn unify_lines(text: &str) -> Cow<'_, str> {
    // The vertical tab is a word processor's line break within a paragraph.
    let is_other_break = |c| matches!(c, '\r' | '\x0B' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let text = text.trim_end_matches('\x1A');
    // A matrix may fill a quarter of the memory, so it is copied once at most.
    if !text.contains(|c| is_other_break(c) || c == '\u{FEFF}') {
        return text.into();
    }
    let (mut unified, mut chars) = (String::with_capacity(text.len()), text.chars());
    while let Some(c) = chars.next() {
        match c {
            '\u{FEFF}' => {}
            '\r' if chars.as_str().starts_with('\n') => {}
            _ => unified.push(if is_other_break(c) { '\n' } else { c }),
        }
    }
    unified.into()
}

/// Characters that take no room, and that copying from a web page leaves behind.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
        || reorders(c)
}

fn reorders(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// What keyboards and word processors put for a minus sign.
pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '−' | '‐' | '‑' | '‒' | '–' | '—' | '－')
}

/// Spells out the characters that a terminal would obey rather than show. Line breaks stay.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\n' => shown.push(c),
            '\t' => shown.push(' '),
            _ if c.is_control() || reorders(c) => shown.extend(c.escape_unicode()),
            _ => shown.push(c),
        }
    }
    shown
}

/// The text on one line, printable, and cut short if it is long, for quoting in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 60;
    let mut line = itertools::join(text.split_whitespace().take(LONGEST), " ");
    if let Some((cut, _)) = line.char_indices().nth(LONGEST) {
        line.replace_range(cut.., "…");
    }
    printable(&line)
}

/// The form in which names are compared: letter case and the way accents were typed mean nothing.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    word.nfkc().collect::<String>().to_lowercase().to_uppercase().to_lowercase().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_are_spelt_out() {
        assert_eq!(printable("a\x1b[31m\u{9b}\u{202E}é\n"), "a\\u{1b}[31m\\u{9b}\\u{202e}é\n");
    }
}
