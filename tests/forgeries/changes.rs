//! The slight changes to a puzzle's text: one number, picture entry, operator, word or option each.

use itertools::Itertools;

const OPTIONS: [&str; 4] = ["rotated", "reflected", "clipped", "inside"];

/// Any of a group can stand for another.
#[rustfmt::skip]
const GROUPS: [&[&str]; 21] = [
    &["+", "-", "*"], &["^", "*"], &["+=", "-=", "*=", "="], &["=", "!=", "<", "<=", ">", ">="],
    &["div", "mod", "xor"], &["and", "or", "implies", "iff"], &["not", ""], &["only", ""],
    &["all", "any"], &["min", "max", "gcd"], &["abs", ""], &["on", "off"], &["plus", "minus"],
    &["row", "ring"], &["grid", "torus"], &["lamps", "pegs", "counts", "integers"], &["wins", "loses"],
    &["clipped", "inside", ""], &["rotated", ""], &["reflected", ""], &["leave", "leave only"],
];

fn tokens(line: &str) -> Vec<String> {
    let class = |letter: &char| match letter {
        '0'..='9' => Ok(0),
        'a'..='z' | 'A'..='Z' => Ok(1),
        '+' | '-' | '*' | '=' | '!' | '<' | '>' => Ok(2),
        other => Err(*other),
    };
    line.chars().chunk_by(class).into_iter().map(|(_, letters)| letters.collect()).collect()
}

fn alternatives(token: &str) -> Vec<String> {
    if let Ok(number) = token.parse::<i128>() {
        return [number - 1, number + 1, 2 * number].map(|other| other.to_string()).into();
    }
    let alike = GROUPS.iter().filter(|group| group.contains(&token)).flat_map(|group| group.iter());
    alike.map(|other| other.to_string()).collect()
}

fn changed_row(row: &str) -> Vec<String> {
    let entries = row.match_indices(|letter: char| "#.+-?".contains(letter) || letter.is_ascii_digit());
    let others = |entry: &str| if "+-".contains(entry) { ["+", "-"].as_slice() } else { &[".", "#", "2"] };
    entries
        .flat_map(|(at, entry)| {
            others(entry).iter().map(move |new| [&row[..at], new, &row[at + 1..]].concat())
        })
        .collect()
}

fn changed_line(line: &str) -> Vec<String> {
    if line.trim_start().starts_with('|') {
        return changed_row(line);
    }
    let tokens = tokens(line);
    let put = |at: usize, new: &str| [&tokens[..at].concat(), new, &tokens[at + 1..].concat()].concat();
    let mut changed = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        changed.extend(alternatives(token).iter().map(|other| put(at, other)));
    }
    if let Some(keyword) = tokens.first().filter(|first| ["move", "tile"].contains(&first.as_str())) {
        changed.extend(OPTIONS.map(|option| put(0, &format!("{keyword} {option}"))));
        changed.push(String::new());
    }
    changed.push(line.replace("counting from", "starting with"));
    changed.push(line.replace("starting with", "counting from"));
    changed
}

/// A letter is struck out, doubled or replaced, or a move or the ring is changed.
fn changed_words(text: &str) -> Vec<String> {
    let letters = text.match_indices(char::is_uppercase).flat_map(|(at, letter)| {
        ["", &letter.repeat(2), "A", "B"]
            .map(|other| [&text[..at], other, &text[at + letter.len()..]].concat())
    });
    let rules = [[" in a ring", ""], [" whole", ""], [" -> ", " <-> "], [" <-> ", " -> "]];
    letters
        .chain(rules.map(|[old, new]| text.replacen(old, new, 1)))
        .filter(|other| other != text)
        .unique()
        .collect()
}

/// Some of them are no puzzles. Comments are left out, and strings where there is no word, since they mean nothing.
pub fn changed_texts(text: &str) -> Vec<String> {
    if text.lines().any(|line| line.starts_with("word \"")) {
        return changed_words(text);
    }
    let is_comment = |line: &&str| line.trim_start().starts_with('#');
    let bare = text.lines().filter(|line| !is_comment(line)).join("\n").split('"').step_by(2).join("");
    let lines = bare.lines().filter(|line| !["title", "story", ""].contains(&line.trim())).collect_vec();
    let changed = lines.iter().enumerate().flat_map(|(at, line)| {
        let others = changed_line(line).into_iter().filter(move |other| other != line);
        others.map(move |other| (at, other))
    });
    changed
        .map(|(at, other)| [&lines[..at], &[other.as_str()], &lines[at + 1..]].concat().join("\n"))
        .unique()
        .collect()
}

#[test]
fn each_kind_of_token_is_changed() {
    let changed = changed_texts("# 7\nmove \"cut 7\" rotated if x < 5:\n| #.");
    let wanted = [
        "move  rotated if x < 6:\n| #.",
        "move  rotated if x <= 5:\n| #.",
        "move   if x < 5:\n| #.",
        "move inside  rotated if x < 5:\n| #.",
        "move  rotated if x < 5:\n| ##",
    ];
    for text in wanted {
        assert!(changed.iter().any(|other| other == text), "{text}");
    }
}
