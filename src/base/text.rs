//! Files as people save them, turned into plain text; and text made safe to print.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::diagnostic::{Diagnostic, Problem};

const SAVE_AS_TEXT: &str = "save it as plain text, in UTF-8";

const OTHER_FORMATS: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a Word, Excel or zip file"),
    (b"\xD0\xCF\x11\xE0", "a Word or Excel file"),
    (b"{\\rtf", "rich text (RTF)"),
    (b"%PDF-", "a PDF"),
    (b"\x1F\x8B", "compressed with gzip"),
    (b"\xFF\xFE\0\0", "in UTF-32"),
    (b"\0\0\xFE\xFF", "in UTF-32"),
];

/// Decodes UTF-8, UTF-16 (with or without a byte-order mark) or Western Windows text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(Diagnostic::nowhere(format!("this file is {format}")).hint(SAVE_AS_TEXT));
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if let Some(at) = text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        let line = unify_lines(&text[..at]).matches('\n').count() + 1;
        let message = format!("line {line} is not text in UTF-8 or UTF-16");
        return Err(Diagnostic::nowhere(message).hint(SAVE_AS_TEXT));
    }
    Ok(text)
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|byte| **byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if even.max(odd) * 16 > bytes.len() {
        return if odd > even { UTF_16LE } else { UTF_16BE };
    }
    // Western text has accents here and there; a run of high bytes is some other legacy alphabet.
    let is_western = || !bytes.windows(4).any(|run| run.iter().all(|byte| *byte >= 0xC0));
    let has_utf8_letters = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    if str::from_utf8(bytes).is_err() && is_western() && !has_utf8_letters() { WINDOWS_1252 } else { UTF_8 }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_give_the_same_text() {
        let text = "title \"Café\"\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let files = [
            [b"\xEF\xBB\xBF", text.as_bytes()].concat(),
            [b"\xFF\xFE", &little[..]].concat(),
            [b"\xFE\xFF", &big[..]].concat(),
            little,
            big,
            b"title \"Caf\xE9\"\n".to_vec(),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), text);
        }
    }

    #[test]
    fn other_alphabets_and_formats_are_named_not_guessed() {
        let cyrillic = decode(b"let n = 1\ntitle \"\xCB\xE0\xEC\xEF\xFB\"").unwrap_err();
        assert_eq!(cyrillic.message, "line 2 is not text in UTF-8 or UTF-16");
        assert_eq!(decode(b"{\\rtf1 board}").unwrap_err().message, "this file is rich text (RTF)");
    }

    #[test]
    fn terminal_escapes_are_spelt_out() {
        assert_eq!(printable("a\x1b[31m\u{9b}\u{202E}é\n"), "a\\u{1b}[31m\\u{9b}\\u{202e}é\n");
    }
}
