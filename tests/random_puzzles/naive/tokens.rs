//! Text to statements of tokens. A string keeps its capitals and opens with `"`, and a picture row keeps its `|`.

use super::syntax::Constructs;
use super::{Outcome, Stop};

pub const KEYWORDS: [&str; 15] = [
    "ask", "board", "circle", "claim", "goal", "heaps", "let", "move", "octal", "play", "start", "story",
    "tile", "title", "track",
];

/// Each with what it stands for.
pub const SPELLINGS: [(&str, &str); 34] = [
    ("==", "="),
    ("≠", "!="),
    ("<>", "!="),
    ("≤", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("≡", "="),
    ("≢", "!="),
    ("−", "-"),
    ("–", "-"),
    ("×=", "*="),
    ("×", "*"),
    ("✕", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("∗", "*"),
    ("÷", "/"),
    ("**", "^"),
    ("²", "^ 2"),
    ("...", ".."),
    ("…", ".."),
    ("∈", "in"),
    ("neighbors", "neighbours"),
    ("（", "("),
    ("）", ")"),
    ("［", "["),
    ("］", "]"),
    ("，", ","),
    ("、", ","),
    ("،", ","),
    ("：", ":"),
    ("＝", "="),
    ("＋", "+"),
];

pub const QUOTES: [(&str, &str); 7] =
    [("\"", "\""), ("“", "”"), ("„", "“"), ("«", "»"), ("'", "'"), ("‘", "’"), ("「", "」")];

const PAIRS: [&str; 7] = ["..", "!=", "<=", ">=", "+=", "-=", "*="];

pub fn statements(text: &str, constructs: &mut Constructs) -> Outcome<Vec<Vec<String>>> {
    let lowered = text.to_lowercase();
    if text.lines().any(|line| line.starts_with(char::is_uppercase)) {
        constructs.insert(("layout", "capitals"));
    }
    let (mut rest, mut statements, mut is_line_start) = (lowered.as_str(), Vec::<Vec<String>>::new(), true);
    while let Some(first) = rest.chars().next() {
        let line = rest.lines().next().unwrap_or_default();
        if first.is_whitespace() {
            is_line_start |= first == '\n';
            rest = &rest[first.len_utf8()..];
            continue;
        }
        if first == '#' {
            constructs.insert(("layout", "comment"));
            rest = &rest[line.len()..];
            continue;
        }
        let typed = text.get(lowered.len() - rest.len()..).unwrap_or(rest);
        let (length, tokens) = next_tokens(rest, typed, line, constructs)?;
        let is_a_start = line.starts_with("blackboard ") || line.starts_with("word \"");
        if is_line_start && (KEYWORDS.contains(&tokens[0].as_str()) || names_a_quantity(line) || is_a_start) {
            statements.push(Vec::new());
        } else if is_line_start && first != '|' {
            constructs.insert(("layout", "continued line"));
        }
        statements.last_mut().ok_or(Stop::Error("syntax"))?.extend(tokens);
        (rest, is_line_start) = (&rest[length..], false);
    }
    Ok(statements)
}

/// The word is not reserved, but no other line goes on with a name and `=`.
fn names_a_quantity(line: &str) -> bool {
    let name = line.strip_prefix("quantity ").and_then(|rest| Some(rest.split_once('=')?.0.trim()));
    name.is_some_and(|name| {
        !name.is_empty() && name.chars().all(|next| next.is_alphanumeric() || next == '_')
    })
}

/// How many bytes were read, and what they say. `typed` is `rest` with its capitals.
fn next_tokens(
    rest: &str,
    typed: &str,
    line: &str,
    constructs: &mut Constructs,
) -> Outcome<(usize, Vec<String>)> {
    let run = |belongs: fn(char) -> bool| &line[..line.find(|next| !belongs(next)).unwrap_or(line.len())];
    let one = |token: &str| Ok((token.len(), vec![token.to_owned()]));
    if line.starts_with('|') {
        return Ok((line.len(), vec![line.replace('·', ".").replace('…', "...").replace('−', "-")]));
    }
    if let Some((open, close)) = QUOTES.iter().find(|(open, _)| rest.starts_with(open)) {
        constructs.insert(("quotes", open));
        let inside = rest[open.len()..].replace("\\\"", "__").find(close).ok_or(Stop::Error("syntax"))?;
        let letters = typed.get(open.len()..open.len() + inside).unwrap_or_default();
        return Ok((open.len() + inside + close.len(), vec![format!("\"{letters}")]));
    }
    if let Some((spelling, meaning)) = SPELLINGS.iter().find(|(spelling, _)| line.starts_with(spelling)) {
        constructs.insert(("spelling", spelling));
        return Ok((spelling.len(), meaning.split(' ').map(String::from).collect()));
    }
    if line.starts_with("=- ") {
        return Err(Stop::Error("swapped signs"));
    }
    if line.starts_with(|first: char| first.is_ascii_digit()) {
        let digits = run(|next| next.is_ascii_digit() || next == '_');
        if digits.contains('_') {
            constructs.insert(("layout", "1_000"));
        }
        let number = digits.replace('_', "");
        return match &line.as_bytes()[digits.len()..] {
            [b'x', b'0'..=b'9', ..] => Ok((digits.len() + 1, vec![number, "x".into()])),
            [b',', b'0', b'0'..=b'9', b'0'..=b'9', ..] => Err(Stop::Error("separator in a number")),
            _ => Ok((digits.len(), vec![number])),
        };
    }
    match run(|next| next.is_alphabetic() || next.is_ascii_digit() || next == '_') {
        "" => match PAIRS.iter().find(|pair| line.starts_with(*pair)) {
            Some(pair) => one(pair),
            None => one(&line[..line.chars().next().map_or(0, char::len_utf8)]),
        },
        word => one(word),
    }
}
