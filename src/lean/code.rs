//! Pieces of Lean text, which know when they need brackets.

use std::fmt;

use itertools::Itertools;

use crate::base::int::Int;
use crate::base::text::printable;

const WIDTH: usize = 100;

/// How tightly a piece holds together, loosest first, as Lean reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grip {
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
        let arguments: String = arguments.into_iter().map(|code| format!(" {}", code.tight())).collect();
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
        if conditions.is_empty() { Code::atom("False") } else { Code::joined(Grip::Or, "∨", conditions) }
    }

    pub fn compare(left: &Code, sign: &str, right: &Code) -> Code {
        let left = if right.is_all_numerals { left.as_integer() } else { left.clone() };
        Code { is_all_numerals: false, ..Code::joined(Grip::Comparison, sign, &[left, right.clone()]) }
    }

    pub fn implies(&self, conclusion: &Code) -> Code {
        Code::new(Grip::Arrow, format!("{} → {conclusion}", self.above(Grip::Arrow)))
    }

    pub fn not(&self) -> Code {
        Code::new(Grip::Not, format!("¬ {}", self.above(Grip::Power)))
    }

    pub fn numerals_as_in(self, operands: &[Code]) -> Code {
        Code { is_all_numerals: operands.iter().all(|operand| operand.is_all_numerals), ..self }
    }

    fn as_integer(&self) -> Code {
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

/// Breaks long lines of code at spaces. Lean reads a line that is indented further as a continuation.
pub fn folded(text: &str) -> String {
    let fold = |line: &str| {
        if is_comment(line) {
            return line.to_owned();
        }
        // A tactic block that opens within the line ends at any word to the left of its first.
        let (foldable, tactic) = line.split_at(line.find(" by ").unwrap_or(line.len()));
        let indent = " ".repeat(line.len() - line.trim_start().len() + 4);
        let options = textwrap::Options::new(WIDTH)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        textwrap::fill(foldable, options) + tactic
    };
    text.lines().map(fold).join("\n")
}
