//! A sentence as words, numbers and signs, each with the space before it.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::Atom;

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

const PAIRS: [(&str, Kind); 8] = [
    ("!=", Kind::Infix(Atom::Relation('≠'))),
    ("<>", Kind::Infix(Atom::Relation('≠'))),
    ("<=", Kind::Infix(Atom::Relation('≤'))),
    (">=", Kind::Infix(Atom::Relation('≥'))),
    ("==", Kind::Infix(Atom::Relation('='))),
    ("**", Kind::Caret),
    ("...", Kind::Other),
    ("..", Kind::Infix(Atom::Dots)),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Infix(Atom),
    Caret,
    Superscript,
    /// With the bracket that closes it.
    Open(char, char),
    Other,
}

pub struct Token<'t> {
    pub space: &'t str,
    pub text: &'t str,
    pub kind: Kind,
}

impl Token<'_> {
    pub fn is_joined(&self) -> bool {
        self.space.is_empty()
    }

    pub fn letter(&self) -> Option<char> {
        let mut chars = self.text.chars();
        chars.next().filter(|c| self.kind == Kind::Word && c.is_alphabetic() && chars.next().is_none())
    }
}

/// Space at the very end comes as a last token with no text.
pub fn tokens(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while !rest.is_empty() {
        let (space, after) = rest.split_at(rest.len() - rest.trim_start().len());
        let (length, kind) = first_token(after);
        tokens.push(Token { space, text: &after[..length], kind });
        rest = &after[length..];
    }
    tokens
}

fn first_token(text: &str) -> (usize, Kind) {
    let Some(first) = text.chars().next() else { return (0, Kind::Other) };
    // A joiner, such as the apostrophe in "Bouton's", counts only with more of the token after it.
    let run = |belongs: &dyn Fn(char) -> bool, joiners: &str| {
        let joins =
            |at: usize, c: char| joiners.contains(c) && text[at + c.len_utf8()..].starts_with(belongs);
        text.char_indices().find(|(at, c)| !belongs(*c) && !joins(*at, *c)).map_or(text.len(), |(at, _)| at)
    };
    if let Some((spelling, kind)) = PAIRS.iter().find(|(spelling, _)| text.starts_with(spelling)) {
        return (spelling.len(), kind.clone());
    }
    let kind = match first {
        '0'..='9' => return (run(&|c| c.is_ascii_digit(), ".…"), Kind::Number),
        _ if SUPERSCRIPTS.contains(&first) => {
            return (run(&|c| SUPERSCRIPTS.contains(&c), ""), Kind::Superscript);
        }
        _ if first == '_' || is_xid_start(first) => {
            return (run(&|c| is_xid_continue(c) && c != '·', "'’"), Kind::Word);
        }
        '=' | '<' | '>' | '≤' | '≥' | '≠' | '≡' | '≢' | '≈' | '∈' | '→' => {
            Kind::Infix(Atom::Relation(first))
        }
        '⩽' | '≦' => Kind::Infix(Atom::Relation('≤')),
        '⩾' | '≧' => Kind::Infix(Atom::Relation('≥')),
        '+' | '−' | '×' | '/' | '÷' | '±' | '⊕' => Kind::Infix(Atom::Operator(first)),
        '-' => Kind::Infix(Atom::Operator('−')),
        '*' | '·' | '⋅' | '∗' => Kind::Infix(Atom::Operator('·')),
        '^' => Kind::Caret,
        '(' => Kind::Open('(', ')'),
        '[' => Kind::Open('[', ']'),
        '{' => Kind::Open('{', '}'),
        '⌊' => Kind::Open('⌊', '⌋'),
        '⌈' => Kind::Open('⌈', '⌉'),
        _ => Kind::Other,
    };
    (first.len_utf8(), kind)
}
