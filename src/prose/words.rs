//! English: lists, counts, numbers and formulas.

use itertools::Itertools;

use crate::base::diagnostic::Span;
use crate::base::int::Int;
use crate::base::text::{excerpt, printable};
use crate::puzzle::Question;

const MOST_DIGITS: usize = 60;

const NUMBER_WORDS: [&str; 13] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// A piece of the puzzle's own text, on one line and without its comments.
pub fn written(span: Span, source: &str) -> String {
    span.text(source)
        .lines()
        .flat_map(|line| line.split('#').take(1).flat_map(str::split_whitespace))
        .join(" ")
}

/// A question as it is written, on one line. Within the author's words, `#` begins no comment.
pub fn question_as_written(question: &Question, source: &str) -> String {
    let Some((_, wording)) = question.authors.wording else { return written(question.span, source) };
    let [before, after] = [(question.span.start, wording.start), (wording.end, question.span.end)]
        .map(|(start, end)| written(Span::new(start, end), source));
    format!("{before} {}{after}", printable(&wording.text(source).split_whitespace().join(" ")))
}

/// Keeps a short formula on one line.
pub fn tight(formula: impl AsRef<str>) -> String {
    let formula = formula.as_ref();
    if formula.chars().count() <= 32 { formula.replace(' ', "\u{A0}") } else { formula.to_owned() }
}

/// "(1, 2)", or a single part by itself.
pub fn tuple(parts: Vec<String>) -> String {
    if parts.len() == 1 { parts.concat() } else { tight(format!("({})", parts.join(", "))) }
}

/// A name that the user chose. No format reads mathematics in it, and it cannot close its own quotation.
pub fn quoted(name: &str) -> String {
    let name = excerpt(name);
    format!("“{}”", if name.contains('”') { name.replace('“', "‘").replace('”', "’") } else { name })
}

/// A formula in quotation marks. Its no-break space, which no name has, tells the formats to read it.
pub fn cited(formula: &str) -> String {
    format!("“{}”", formula.replacen(' ', "\u{A0}", 1))
}

/// "a, b and c"
pub fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [earlier @ .., last] => format!("{} {conjunction} {last}", earlier.join(", ")),
    }
}

/// Past `most` items, only the first few and the last, with dots between them.
pub fn elided(mut items: Vec<String>, most: usize) -> Vec<String> {
    if items.len() > most {
        items.splice((most / 2).clamp(1, 6)..items.len() - 1, ["…".into()]);
    }
    items
}

/// Like [`list`], but [`elided`].
pub fn short_list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str, most: usize) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    if items.len() > most { elided(items, most).join(", ") } else { list(items, conjunction) }
}

/// With a true minus sign, with a large round number as a power of ten, and with the middle of a very long number left out.
pub fn number(value: &Int) -> String {
    let digits = value.abs().to_string();
    let sign = if value.is_negative() { "−" } else { "" };
    let leading = digits.trim_end_matches('0');
    match digits.len() {
        length if length > 9 && leading.len() <= 3 => {
            format!(
                "{sign}{}10^{}",
                if leading == "1" { String::new() } else { format!("{leading}·") },
                length - leading.len()
            )
        }
        length if length > MOST_DIGITS => {
            format!("{sign}{}…{} ({length} digits)", &digits[..12], &digits[length - 12..])
        }
        _ => format!("{sign}{digits}"),
    }
}

/// "1 way", "6 ways"
pub fn count(amount: impl Into<Int>, noun: &str) -> String {
    let amount = amount.into();
    format!("{}\u{A0}{}", number(&amount), if amount.is_one() { noun.to_owned() } else { plural(noun) })
}

/// "one lamp", "six lamps", "44 lamps"
pub fn spelt(amount: usize, noun: &str) -> String {
    match NUMBER_WORDS.get(amount) {
        Some(word) => format!("{word} {}", if amount == 1 { noun.to_owned() } else { plural(noun) }),
        None => count(amount, noun),
    }
}

pub fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with('s') { "es" } else { "s" })
}

/// "once", "twice", "3 times"
pub fn times(amount: &Int) -> String {
    match amount.to_i64() {
        Some(1) => "once".into(),
        Some(2) => "twice".into(),
        _ => count(amount.clone(), "time"),
    }
}

pub fn capitalised(sentence: &str) -> String {
    let mut chars = sentence.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// "A", "B", …, "Z", "A2", …
pub fn capital(place: usize) -> String {
    let letter = char::from(b'A' + (place % 26) as u8);
    if place < 26 { letter.into() } else { format!("{letter}{}", place / 26 + 1) }
}

/// "2·a − b + 3". A term with no name is a constant.
pub fn linear(terms: impl IntoIterator<Item = (Int, String)>) -> String {
    signed_sum(terms, "−", |size, name| match name.chars().count() {
        0 => number(size),
        _ if size.is_one() => name,
        1 if !number(size).contains(['^', ')']) => format!("{}{name}", number(size)),
        _ => format!("{}·{name}", number(size)),
    })
}

/// The terms that are not 0, joined by their signs. `unsigned` writes one from its size and its name.
pub fn signed_sum(
    terms: impl IntoIterator<Item = (Int, String)>,
    minus: &str,
    unsigned: impl Fn(&Int, String) -> String,
) -> String {
    let mut text = String::new();
    for (factor, name) in terms.into_iter().filter(|(factor, _)| !factor.is_zero()) {
        match (text.is_empty(), factor.is_negative()) {
            (true, true) => text += minus,
            (true, false) => {}
            (false, is_negative) => text += &format!(" {} ", if is_negative { minus } else { "+" }),
        }
        text += &unsigned(&factor.abs(), name);
    }
    if text.is_empty() { "0".into() } else { text }
}

/// "2^3 · 5"; the exponents are already written.
pub fn product(powers: impl IntoIterator<Item = (String, String)>) -> String {
    let power = |(base, exponent): (String, String)| match exponent.as_str() {
        "0" => None,
        "1" => Some(base),
        _ if base.contains('^') => Some(format!("({base})^{exponent}")),
        _ if exponent.chars().all(|c| c.is_ascii_digit()) || exponent.chars().count() == 1 => {
            Some(format!("{base}^{exponent}"))
        }
        _ => Some(format!("{base}^({})", tight(exponent))),
    };
    Some(powers.into_iter().filter_map(power).join(" · "))
        .filter(|text| !text.is_empty())
        .unwrap_or("1".into())
}

/// "2^2 · 503"
pub fn factorisation(primes: &[u64], exponents: &[Int]) -> String {
    product(primes.iter().zip(exponents).map(|(prime, exponent)| (prime.to_string(), number(exponent))))
}

/// ", modulo 3"; or nothing, if the modulus is 0.
pub fn modulo_clause(modulus: &Int) -> String {
    if modulus.is_zero() { String::new() } else { format!(", modulo\u{A0}{}", number(modulus)) }
}

/// "even", "a multiple of 3", "2 more than a multiple of 3"
pub fn residue_class(value: &Int, modulus: &Int) -> String {
    let residue = value.modulo(modulus);
    match (modulus.to_i64(), residue.is_zero()) {
        (Some(0), _) => number(value),
        (Some(2), true) => "even".into(),
        (Some(2), false) => "odd".into(),
        (_, true) => format!("a multiple of {}", number(modulus)),
        (_, false) => format!("{} more than a multiple of {}", number(&residue), number(modulus)),
    }
}

/// "leaves remainder 0 or 1 on division by 7"
pub fn has_remainder(values: &[&Int], modulus: &Int) -> String {
    match values {
        [only] => format!("is {}", residue_class(only, modulus)),
        _ if modulus.is_zero() => format!("is {}", list(values.iter().map(|value| number(value)), "or")),
        _ => format!(
            "leaves remainder {} on division by\u{A0}{}",
            list(values.iter().map(|value| number(value)), "or"),
            number(modulus)
        ),
    }
}

/// "a square", "a cube", "a 5th power"
pub fn nth_power(exponent: &Int) -> String {
    match exponent.to_i64() {
        Some(2) => "a square".into(),
        Some(3) => "a cube".into(),
        _ => format!("a perfect {} power", ordinal(exponent)),
    }
}

pub fn ordinal(place: &Int) -> String {
    let ending = match place.modulo(&100.into()).to_usize().unwrap_or(0) {
        11..=13 => "th",
        last => ["th", "st", "nd", "rd"].get(last % 10).copied().unwrap_or("th"),
    };
    format!("{}{ending}", number(place))
}
