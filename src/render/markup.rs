//! Text that can stand on one line, and in HTML and SVG.

use crate::base::text::printable;

/// Text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// On one line, and safe both between tags and within an attribute's double quotes.
pub fn escape(text: &str) -> String {
    // XML forbids these two.
    let text = one_line(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
