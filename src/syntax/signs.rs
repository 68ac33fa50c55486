//! The many ways to type a sign, and what to say of a character that is none.

use crate::base::diagnostic::{Diagnostic, Problem, Span};

/// Each spelling and the sign that it stands for, longest first. `×` and `≡` keep their own, since the
/// first also parts a grid's sizes and the second needs a modulus.
#[rustfmt::skip]
pub const SIGNS: [(&str, &str); 61] = [
    ("...", ".."), ("..", ".."), ("…", ".."), ("+=", "+="), ("*=", "*="), ("×=", "*="), ("**", "^"),
    ("==", "="), ("!=", "!="), ("<>", "!="), ("<=", "<="), (">=", ">="), ("≠", "!="), ("≤", "<="),
    ("⩽", "<="), ("≥", ">="), ("⩾", ">="), ("≡", "≡"), ("≢", "≢"), ("×", "×"), ("✕", "×"), ("·", "*"),
    ("⋅", "*"), ("∗", "*"), ("÷", "/"), ("=", "="), ("＝", "="), ("<", "<"), (">", ">"), ("+", "+"),
    ("＋", "+"), ("*", "*"), ("/", "/"), ("^", "^"), ("(", "("), ("（", "("), (")", ")"), ("）", ")"),
    ("[", "["), ("［", "["), ("]", "]"), ("］", "]"), ("{", "{"), ("｛", "{"), ("}", "}"), ("｝", "}"),
    (",", ","), ("，", ","), ("、", ","), ("،", ","), (":", ":"), ("：", ":"), ("．．", ".."),
    ("≦", "<="), ("≧", ">="), ("＜", "<"), ("＞", ">"), ("＊", "*"), ("／", "/"), ("→", "→"), ("↔", "↔"),
];

/// Each opening quotation mark and those that may close it.
pub const QUOTES: [(char, &str); 11] = [
    ('"', "\""),
    ('“', "”\""),
    ('”', "”\""),
    ('„', "“”\""),
    ('«', "»"),
    ('»', "«»"),
    ('‚', "‘’"),
    ('＂', "＂"),
    ('‘', "’"),
    ('\'', "'"),
    ('「', "」"),
];

pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn stray(c: char, span: Span) -> Problem {
    let hint = match c {
        '|' => "a picture's row begins its line with `|`; otherwise write `abs(x)` or `or`",
        '&' | '∧' => "did you mean `and`?",
        '∨' => "did you mean `or`?",
        '!' => "did you mean `not`, `!=` or `factorial(n)`?",
        '¬' | '~' => "did you mean `not`, or `!=`?",
        '⇒' | '⟹' => "did you mean `implies`?",
        '⇔' | '⟺' => "did you mean `iff`?",
        '⊕' => "did you mean `xor`?",
        '∞' => "leave a range open by ending it at the dots, as in `n in 1..`",
        '±' => "name the sign with a binder, as in `for s in {1, -1}`",
        '\x1B' => "it begins a terminal's colour code: copy the puzzle again as plain text",
        '%' => "did you mean `mod`? A comment begins with `#`",
        ';' => "separate changes with commas, and begin each statement on a new line",
        '?' => "remove it: a question needs no question mark",
        '.' => "a range has two dots, as in `1..5`; a statement needs no full stop",
        '`' => "remove it: the file holds only the puzzle, without a code fence",
        _ if c.is_numeric() => "write numbers with the digits 0 to 9",
        _ => "remove it, or put it in a string or after `#`",
    };
    let shown = if c.is_ascii_graphic() || c.is_alphanumeric() {
        format!("`{c}`")
    } else if c.escape_debug().len() == 1 {
        format!("`{c}` (U+{:04X})", u32::from(c))
    } else {
        format!("the character U+{:04X}", u32::from(c))
    };
    Diagnostic::at(span, format!("{shown} means nothing here")).hint(hint)
}
