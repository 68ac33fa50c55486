//! The words and signs of a matrix that is pasted from a program or from LaTeX, without comments and layout.

use crate::base::text::{is_invisible, is_minus};
use crate::matrix::table::is_rule;

/// Stands for the brackets of a LaTeX matrix, `\begin` and `\end`.
pub const ENVIRONMENT: char = '\\';

/// LaTeX commands that only shape the page, and those whose argument is not shown.
const LAYOUT: &str =
    ", ; : ! [ ] ( ) { } left right bigl bigr quad qquad displaystyle hline toprule bottomrule textbf mathbf";
const HIDING: [&str; 4] = ["phantom", "hphantom", "hspace", "label"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Numeral,
    Name,
    /// Both hold the opening bracket.
    Open(char),
    Close(char),
    Comma,
    Ampersand,
    /// `;` or `\\`.
    EndOfRow,
    EndOfLine,
    Dots,
    Sign(char),
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    /// A slice of the source.
    pub text: &'t str,
}

#[derive(Clone)]
pub struct Tokens<'t> {
    rest: &'t str,
    latest: Kind,
    /// How many LaTeX matrices are open. In them, braces only group.
    environments: usize,
}

fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

fn length_while(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// The length of the argument that begins the text, if one does and it ends on that line.
fn argument(text: &str, [open, close]: [char; 2]) -> usize {
    let start = length_while(text, |c| c == ' ');
    let mut depth = 0;
    let within = text[start..].char_indices().take(200).take_while(|(_, c)| *c != '\n').find(|(_, c)| {
        depth += i32::from(*c == open) - i32::from(*c == close);
        depth <= 0
    });
    within.filter(|(at, _)| *at > 0).map_or(0, |(at, _)| start + at + 1)
}

/// Operators are part of it, so that `1-2` and `1:3` are refused whole.
fn numeral(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix(|c| c == '+' || is_minus(c)).unwrap_or(text);
    unsigned.strip_prefix('.').unwrap_or(unsigned).starts_with(char::is_numeric).then(|| {
        let length = length_while(text, |c| c.is_alphanumeric() || is_minus(c) || ".+/:^_".contains(c));
        let word = text[..length].trim_end_matches(':');
        word.find("...").unwrap_or(word.len())
    })
}

impl<'t> Tokens<'t> {
    pub fn new(source: &'t str) -> Tokens<'t> {
        Tokens { rest: source, latest: Kind::EndOfLine, environments: 0 }
    }

    pub fn peek(&self) -> Token<'t> {
        self.clone().next()
    }

    pub fn next(&mut self) -> Token<'t> {
        loop {
            self.rest =
                self.rest.trim_start_matches(|c: char| (c.is_whitespace() && c != '\n') || is_invisible(c));
            let (kind, length) = self.prompt().map_or_else(|| self.classify(), |length| (None, length));
            let (text, rest) = self.rest.split_at(length);
            self.rest = rest;
            if let Some(kind) = kind {
                self.latest = kind;
                return Token {
                    kind,
                    text: if kind == Kind::Numeral { text.trim_matches(['"', '\'']) } else { text },
                };
            }
        }
    }

    /// The length of a rule, or of a prompt such as `>>>` or `....:`, at the start of a line.
    fn prompt(&self) -> Option<usize> {
        if self.latest != Kind::EndOfLine || !self.rest.starts_with(['>', '.', '`', '[', '⎢', '-', '=', '+'])
        {
            return None;
        }
        let (line, dots) = (first_line(self.rest), length_while(self.rest, |c| c == '.'));
        let length = match &line[dots..] {
            // SymPy spaces its rows out with brackets that hold nothing.
            _ if is_rule(line)
                || line
                    .trim_end()
                    .strip_prefix(['[', '⎢'])
                    .and_then(|rest| rest.strip_suffix([']', '⎥']))
                    .is_some_and(|within| within.len() > 1 && within.trim().is_empty()) =>
            {
                line.len() + usize::from(self.rest.len() > line.len())
            }
            after if dots >= 3 && after.starts_with(':') => dots + 1,
            after if dots >= 3 && after.trim_start().starts_with(['[', ']', '(', ')']) => dots,
            _ => length_while(line, |c| c == '>'),
        };
        (length > 0).then_some(length)
    }

    /// What begins the rest, if it means anything, and its length.
    fn classify(&mut self) -> (Option<Kind>, usize) {
        let rest = self.rest;
        let Some(first) = rest.chars().next() else { return (Some(Kind::End), 0) };
        let after = &rest[first.len_utf8()..];
        let sign = |kind| (Some(kind), first.len_utf8());
        if let Some(length) = numeral(rest) {
            return (Some(Kind::Numeral), length);
        }
        if let Some(length) = self.comment() {
            return (None, length);
        }
        match first {
            '\\' => self.command(after),
            '"' | '\'' => match numeral(after).filter(|length| after[*length..].starts_with(first)) {
                Some(length) => (Some(Kind::Numeral), length + 2),
                None => sign(Kind::Sign(first)),
            },
            '{' | '}' | '~' if self.environments > 0 => (None, 1),
            '|' | '$' => (None, 1),
            '[' | '(' | '{' => sign(Kind::Open(first)),
            '⎡' | '⎢' | '⎣' => sign(Kind::Open('[')),
            ']' | '⎤' | '⎥' | '⎦' => sign(Kind::Close('[')),
            ')' => sign(Kind::Close('(')),
            '}' => sign(Kind::Close('{')),
            ',' => sign(Kind::Comma),
            '&' => sign(Kind::Ampersand),
            ';' => sign(Kind::EndOfRow),
            '\n' => sign(Kind::EndOfLine),
            '.' if rest.starts_with("...") => (Some(Kind::Dots), 3),
            _ if first.is_alphabetic() => {
                (Some(Kind::Name), length_while(rest, |c| c.is_alphanumeric() || "_.".contains(c)))
            }
            _ => sign(Kind::Sign(first)),
        }
    }

    /// The length of a comment. In some languages `%` and `//` are operators, which must not pass for one.
    fn comment(&self) -> Option<usize> {
        let rest = self.rest;
        let is_after_a_value = matches!(self.latest, Kind::Numeral | Kind::Name | Kind::Close(_));
        let to_end_of_line = || first_line(rest).len();
        match rest.as_bytes() {
            [b'#', ..] => Some(to_end_of_line()),
            [b'%', ..] => {
                let after = rest[1..].trim_start_matches(' ');
                let number = length_while(after, |c| c.is_ascii_digit());
                // PARI names its results `%1`, `%2` and so on.
                let is_operand = number > 0
                    && (is_after_a_value || after[number..].trim_start_matches(' ').starts_with('='));
                let is_by_name = matches!(self.latest, Kind::Close(_))
                    && first_line(after)
                        .split('#')
                        .next()
                        .is_some_and(|before_comment| before_comment.split_whitespace().count() == 1);
                (!is_operand && !is_by_name).then(to_end_of_line)
            }
            [b'/', b'/', ..] if !is_after_a_value => Some(to_end_of_line()),
            [b'/', b'/', ..] => {
                rest[2..].trim_start().strip_prefix("MatrixForm").map(|after| rest.len() - after.len())
            }
            [b'\\', b'\\', b' ', letter, ..] if self.environments == 0 && letter.is_ascii_alphabetic() => {
                Some(to_end_of_line())
            }
            [b'(', b'*', ..] => Some(rest[2..].find("*)").map_or(rest.len(), |end| end + 4)),
            _ => None,
        }
    }

    fn command(&mut self, after: &str) -> (Option<Kind>, usize) {
        let letters = length_while(after, |c| c.is_ascii_alphabetic());
        let (name, rest) = after.split_at(letters.max(after.chars().next().map_or(0, char::len_utf8)));
        let braced = argument(rest, ['{', '}']);
        let environment = rest[..braced].trim_matches([' ', '{', '}']);
        let has_columns = ["array", "tabular"].contains(&environment);
        let is_matrix = has_columns || environment.trim_end_matches('*').ends_with("matrix");
        let (kind, more) = match name {
            "\\" => (Some(Kind::EndOfRow), spacing(rest)),
            "cr" => (Some(Kind::EndOfRow), 0),
            "begin" if is_matrix => {
                self.environments += 1;
                let aligned = braced + spacing(&rest[braced..]);
                let columns = if has_columns { argument(&rest[aligned..], ['{', '}']) } else { 0 };
                (Some(Kind::Open(ENVIRONMENT)), aligned + columns)
            }
            "end" if is_matrix => {
                self.environments = self.environments.saturating_sub(1);
                (Some(Kind::Close(ENVIRONMENT)), braced)
            }
            "begin" | "end" => (None, braced),
            _ if HIDING.contains(&name) => (None, braced),
            _ if name.trim().is_empty() || LAYOUT.split(' ').any(|word| word == name) => (None, 0),
            _ => (Some(Kind::Name), 0),
        };
        (kind, 1 + name.len() + more)
    }
}

/// The length of an option such as `[r]` or `[2pt]`.
fn spacing(text: &str) -> usize {
    let length = argument(text, ['[', ']']);
    if text[..length].contains(char::is_alphabetic) { length } else { 0 }
}
