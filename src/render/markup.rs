//! Text that can stand in HTML and in SVG.

use super::notation::one_line;

/// On one line, and safe both between tags and within an attribute's double quotes.
pub fn escape(text: &str) -> String {
    // XML forbids these two.
    let text = one_line(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
