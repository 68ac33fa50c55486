//! A fitted formula as a reader would have it said.

use itertools::Itertools;

use crate::prose::words::{list, tight};

/// The text before a call of the function, what is between its brackets, and the text after it.
fn call<'t>(text: &'t str, function: &str) -> Option<(&'t str, &'t str, &'t str)> {
    let opens = text.match_indices(function).map(|(at, _)| at + function.len());
    opens.into_iter().find_map(|open| {
        let mut depth = 1;
        let close = open
            + text[open..].find(|letter| {
                depth += i32::from(letter == '(') - i32::from(letter == ')');
                depth == 0
            })?;
        text[open..close]
            .contains(" for ")
            .then(|| (&text[..open - function.len()], &text[open..close], &text[close + 1..]))
    })
}

pub fn in_words(formula: &str) -> String {
    if let Some((before, inside, after)) = call(formula, "any(")
        && let Some((body, binder)) = inside.split_once(" for ")
        && let Some((letter, range)) = binder.split_once(" in ")
    {
        let (before, is_negated) = before.strip_suffix("not ").map_or((before, false), |rest| (rest, true));
        let words = match (range.strip_prefix('{'), body.strip_suffix(&format!(" = {letter}"))) {
            (Some(members), Some(subject)) => {
                let members = members.trim_end_matches('}').split(", ");
                format!("{subject} is {}{}", if is_negated { "none of " } else { "" }, list(members, "or"))
            }
            _ => {
                let some = tight(format!("{letter} >= {}", range.split("..").next().unwrap_or(range)));
                match is_negated {
                    true => format!("no {some} has {}", tight(body)),
                    false => format!("{} for some {some}", tight(body)),
                }
            }
        };
        return in_words(&format!("{before}{words}{after}"));
    }
    if let Some((before, inside, after)) = call(formula, "max(")
        && let Some((power, _)) = inside.split_once(" for ")
        && let Some((_, test)) = inside.split_once(" if ")
    {
        let (value, test) = (format!("{before}{power}{after}"), tight(symbols(test)));
        return format!("{}, where {power} is the largest power of two with {test}", tight(symbols(&value)));
    }
    if let Some(text) = with_brackets(formula) {
        return format!("{}, where a square bracket is 1 if it holds and otherwise 0", symbols(&text));
    }
    let clause = |text: &str| match text.split_once(" mod 2 = ") {
        Some((subject, rest)) if rest.starts_with(['0', '1']) && !subject.ends_with(')') => {
            format!("{subject} is {}{}", if rest.starts_with('0') { "even" } else { "odd" }, &rest[1..])
        }
        _ => tight(symbols(text)),
    };
    formula.split(" or ").map(|part| part.split(" and ").map(clause).join(" and ")).join(" or ")
}

/// Each `count` over a few remainders or divisors as a sum of tests.
fn with_brackets(formula: &str) -> Option<String> {
    let (before, inside, after) = call(formula, "count(")?;
    let (body, binder) = inside.split_once(" for ")?;
    let (letter, members) = binder.split_once(" in {")?;
    let test = |member: &str| {
        tight(format!(
            "[{}]",
            body.split(' ').map(|word| if word == letter { member } else { word }).join(" ")
        ))
    };
    let tests = members.trim_end_matches('}').split(", ").map(test).collect_vec();
    let sum = if tests.len() == 1 { tests.concat() } else { format!("({})", tests.join(" + ")) };
    Some(format!("{before}{sum}{}", with_brackets(after).as_deref().unwrap_or(after)))
}

fn symbols(formula: &str) -> String {
    let pairs = [
        ("!=", "≠"),
        ("<=", "≤"),
        (">=", "≥"),
        (" - ", " − "),
        ("\u{A0}-\u{A0}", "\u{A0}−\u{A0}"),
        (" * ", "·"),
        ("\u{A0}*\u{A0}", "·"),
    ];
    pairs.iter().fold(formula.to_owned(), |text, (plain, printed)| text.replace(plain, printed))
}

#[cfg(test)]
mod tests {
    use super::in_words;

    #[test]
    fn ranges_over_exponents_and_remainders_become_words() {
        let said = |formula| in_words(formula).replace('\u{A0}', " ");
        assert_eq!(said("n = 2 or not any(n = 2^r - 1 for r in 1..n)"), "n = 2 or no r ≥ 1 has n = 2^r − 1");
        assert_eq!(said("any(n mod 7 = r for r in {1, 2, 4})"), "n mod 7 is 1, 2 or 4");
        assert_eq!(said("n = 1 or (n >= 4 and n mod 2 = 0)"), "n = 1 or (n ≥ 4 and n is even)");
        assert!(
            said("n - count(n mod r = 0 for r in {2, 3})")
                .starts_with("n − ([n mod 2 = 0] + [n mod 3 = 0]), where")
        );
        assert_eq!(said("max(a, b) != 1"), "max(a, b) ≠ 1");
        assert_eq!(
            said("2 * n + 1 - 2 * max(2^r for r in 0..n if 2^r <= n)"),
            "2·n + 1 − 2·2^r, where 2^r is the largest power of two with 2^r ≤ n"
        );
    }
}
