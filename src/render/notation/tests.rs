use itertools::Itertools;
use proptest::prelude::*;

use super::{Span, plain, read};
use crate::prose::document::{cited, quoted};

/// Formulas between ⟦ and ⟧, and code between ‹ and ›.
fn marked(sentence: &str) -> String {
    let show = |span: &Span| match span {
        Span::Text(text) => text.clone(),
        Span::Code(code) => format!("‹{code}›"),
        Span::Math(atoms) => {
            format!("⟦{}⟧", plain(atoms, &str::to_owned, &|raised| format!("^{{{raised}}}")))
        }
    };
    read(sentence).iter().map(show).join("")
}

#[test]
fn formulas_are_found_in_prose() {
    for (sentence, expected) in [
        ("so 2^4 = 16 starts, and 48", "so ⟦2^{4} = 16⟧ starts, and 48"),
        ("changes S by −1 − 2 = −3.", "changes ⟦S⟧ by ⟦−1 − 2 = −3⟧."),
        ("when n mod 4 != 0.", "when ⟦n mod 4 ≠ 0⟧."),
        ("not 1 <= s mod (n * (n-1)) <= n", "not ⟦1 ≤ s mod (n · (n − 1)) ≤ n⟧"),
        ("iff total = 0 (mod 2).", "iff ⟦total ≡ 0 (mod 2)⟧."),
        ("for t in 1..n-1, set [i] to abs([i+d])", "for ⟦t⟧ in ⟦1, …, n − 1⟧, set ⟦[i]⟧ to ⟦|[i + d]|⟧"),
        ("(2 · 3)^(k+1) + 2m^-1 + n²", "⟦(2 · 3)^{k + 1} + 2m^{−1} + n^{2}⟧"),
        ("count(i > 0 for i in {1, 2}) >= 1", "⟦count(i > 0 for i in {1, 2}) ≥ 1⟧"),
        ("(a = 0 and b = 0) <= c", "(⟦a = 0⟧ and ⟦b = 0⟧) ⟦ ≤ ⟧ ⟦c⟧"),
        ("A is even; take a from a heap", "⟦A⟧ is even; take ⟦a⟧ from a heap"),
        ("a k-th power; `--format json`", "a ⟦k⟧-th power; ‹--format json›"),
    ] {
        assert_eq!(marked(sentence), expected);
    }
}

#[test]
fn prose_stays_prose() {
    for sentence in [
        "A move (6 ways) changes Bouton's nim-sum (twice) on the 40th turn.",
        "good (G), and/or 0–11, a 2-player game ",
        "“x^2 <= `y`” and “an open quotation, 1 + 1",
    ] {
        assert_eq!(marked(sentence), sentence);
    }
}

#[test]
fn a_name_cannot_leave_its_quotation_but_a_cited_formula_is_read() {
    assert_eq!(marked(&quoted("a” x^2 “b\u{A0}<= 1")), "“a’ x^2 ‘b <= 1”");
    assert_eq!(marked(&cited("n <= 2")), "“⟦n ≤ 2⟧”");
}

#[test]
fn deep_nesting_ends_soon() {
    for piece in ["f(a-", "(", "2^", "1 (mod ", "[x "] {
        let sentence = piece.repeat(2000);
        assert!(marked(&sentence).len() >= sentence.len() / 2, "{piece}");
    }
}

proptest! {
    #[test]
    fn no_letter_is_lost(sentence in r"([xyzé19 (),.\[\]{}^=<!*+/“”`…²'-]| mod ){0,40}") {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).collect::<String>();
        prop_assert_eq!(letters(&marked(&sentence)), letters(&sentence));
    }
}
