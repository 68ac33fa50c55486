//! Pieces of Lean text, which know when they need brackets.

use std::fmt;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::printable;

const WIDTH: usize = 100;

/// How tightly a piece holds together, loosest first, as Lean reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
    Iff,
    /// Also what runs on to the end, such as `∀` and `fun`.
    Arrow,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Power,
    Application,
    Atom,
}

#[derive(Clone, Debug)]
pub struct Code {
    text: String,
    grip: Grip,
    /// Lean would take numerals alone for natural numbers, where `1 - 2` is 0.
    pub is_all_numerals: bool,
}

impl Code {
    pub fn new(grip: Grip, text: impl Into<String>) -> Code {
        Code { text: text.into(), grip, is_all_numerals: false }
    }

    pub fn atom(text: impl Into<String>) -> Code {
        Code::new(Grip::Atom, text)
    }

    pub fn number(number: &Int) -> Code {
        let grip = if number.is_negative() { Grip::Sum } else { Grip::Atom };
        Code { text: number.to_string(), grip, is_all_numerals: true }
    }

    pub fn call<'c>(function: impl fmt::Display, arguments: impl IntoIterator<Item = &'c Code>) -> Code {
        let arguments: String = arguments.into_iter().map(|code| format!(" {}", code.tight())).gather();
        let text = format!("{function}{arguments}");
        Code::new(if text.contains(' ') { Grip::Application } else { Grip::Atom }, text)
    }

    pub fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> Code {
        Code::atom(format!("[{}]", items.into_iter().format(", ")))
    }

    /// Each operand holds together more tightly than the sign between them.
    pub fn joined(grip: Grip, sign: &str, operands: &[Code]) -> Code {
        if let [only] = operands {
            return only.clone();
        }
        let text = operands.iter().map(|operand| operand.above(grip)).join(&format!(" {sign} "));
        Code::new(grip, text).numerals_as_in(operands)
    }

    pub fn all(conditions: &[Code]) -> Code {
        if conditions.is_empty() { Code::atom("True") } else { Code::joined(Grip::And, "∧", conditions) }
    }

    pub fn any(conditions: &[Code]) -> Code {
        match conditions {
            [] => Code::atom("False"),
            [only] => only.clone(),
            // Brackets round each `∧` are for the reader.
            _ => Code::new(Grip::Or, conditions.iter().map(|each| each.above(Grip::And)).join(" ∨ ")),
        }
    }

    pub fn compare(left: &Code, sign: &str, right: &Code) -> Code {
        let left = if right.is_all_numerals { left.as_integer() } else { left.clone() };
        Code { is_all_numerals: false, ..Code::joined(Grip::Comparison, sign, &[left, right.clone()]) }
    }

    pub fn implies(&self, conclusion: &Code) -> Code {
        Code::new(Grip::Arrow, format!("{} → {}", self.above(Grip::Arrow), conclusion.above(Grip::Iff)))
    }

    pub fn iff(&self, other: &Code) -> Code {
        Code::new(Grip::Iff, format!("{} ↔ {}", self.above(Grip::Arrow), other.above(Grip::Arrow)))
    }

    pub fn not(&self) -> Code {
        Code::new(Grip::Not, format!("¬ {}", self.above(Grip::Power)))
    }

    pub fn numerals_as_in(self, operands: &[Code]) -> Code {
        Code { is_all_numerals: operands.iter().all(|operand| operand.is_all_numerals), ..self }
    }

    pub fn as_integer(&self) -> Code {
        if self.is_all_numerals { Code::atom(format!("({self} : Int)")) } else { self.clone() }
    }

    /// In brackets, unless it holds together more tightly than that.
    pub fn above(&self, grip: Grip) -> String {
        if self.grip > grip { self.text.clone() } else { format!("({self})") }
    }

    /// As the argument of a function.
    pub fn tight(&self) -> String {
        self.above(Grip::Application)
    }

    pub fn length(&self) -> usize {
        self.text.len()
    }

    pub fn mentions(&self, word: &str) -> bool {
        words(&self.text).contains(&word)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

pub fn is_comment(line: &str) -> bool {
    ["--", "/--"].iter().any(|opening| line.trim_start().starts_with(opening))
}

/// The names in a text, outside comments, with dotted names taken apart.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_in_name = |c: char| unicode_ident::is_xid_continue(c) && c != '·' || "'«»".contains(c);
    text.lines().filter(|line| !is_comment(line)).flat_map(move |line| line.split(move |c| !is_in_name(c)))
}

/// Line comments, which nothing in the text can end early.
pub fn comment(text: &str) -> String {
    printable(text).lines().map(|line| format!("-- {line}").trim_end().to_owned()).join("\n")
}

/// The same for our own sentences, filled to the width of the page.
pub fn remark(text: &str) -> String {
    comment(&textwrap::fill(text, WIDTH - 3))
}

pub fn indented(text: &str, spaces: usize) -> String {
    textwrap::indent(text, &" ".repeat(spaces))
}

/// Breaks long lines of code. Lean reads a line that is indented further as a continuation.
pub fn folded(text: &str) -> String {
    text.lines().map(|line| if is_comment(line) { line.to_owned() } else { folded_line(line) }).join("\n")
}

fn folded_line(line: &str) -> String {
    let indent = " ".repeat(line.len() - line.trim_start().len() + 4);
    let (mut lines, mut phrase, mut open) = (vec![String::new()], String::new(), Vec::new());
    // A tactic block that opens within the line ends at any word to the left of its first.
    let mut is_in_tactic = false;
    let mut pieces = line.split_inclusive(' ').peekable();
    while let Some(piece) = pieces.next() {
        phrase += piece;
        is_in_tactic |= piece.trim_start_matches('(') == "by ";
        for c in piece.chars() {
            match c {
                '(' | '[' | '⟨' => open.push(c),
                ')' | ']' | '⟩' => _ = open.pop(),
                _ => {}
            }
        }
        let ends_an_item = piece.ends_with(", ") && open.last().is_none_or(|bracket| *bracket == '[');
        let ends_a_phrase = ends_an_item
            || ["→ ", "∨ ", "∧ ", "↔ ", "++ ", ":= "].contains(&piece)
            || piece == "=> " && open.is_empty();
        if (ends_a_phrase && !is_in_tactic || pieces.peek().is_none())
            && let Some(last) = lines.last_mut()
        {
            match last.is_empty() || last.chars().count() + phrase.chars().count() <= WIDTH {
                true => *last += &phrase,
                false => lines.push(format!("{indent}{phrase}")),
            }
            phrase.clear();
        }
    }
    lines.iter().map(|line| line.trim_end()).join("\n")
}
