//! Writes expressions of the puzzle language.

use itertools::Itertools;

use super::words::signed_sum;
use crate::base::int::Int;
use crate::certificate::Periodic;
use crate::puzzle::{Question, Rules};

pub const MOST_PARTS: usize = 200;
/// More values than this are written as a set.
const MOST_SPELT_OUT: usize = 4;

/// A name for a binder, which none of the puzzle's own names, or of its questions', has taken.
pub fn free_letter(rules: &Rules) -> String {
    let names = rules
        .parameters
        .iter()
        .map(|parameter| &parameter.name)
        .chain(rules.tracks().iter().map(|track| &track.name));
    let taken =
        names.chain(rules.questions.iter().flat_map(Question::names)).map(|name| &name.key).collect_vec();
    let letters =
        ["r", "j", "q"].into_iter().map(str::to_owned).chain((1..).map(|count| format!("r{count}")));
    { letters }.find(|letter| !taken.contains(&letter)).unwrap_or_default()
}

/// Says that the expression has one of the values, of which there must be some.
pub fn any_of(rules: &Rules, expression: &str, values: &[Int]) -> String {
    if values.len() <= MOST_SPELT_OUT {
        return values.iter().map(|value| format!("{expression} = {value}")).join(" or ");
    }
    let letter = free_letter(rules);
    format!("any({expression} = {letter} for {letter} in {{{}}})", values.iter().join(", "))
}

/// The remainders, modulo its period, at which the pattern's cycle has this value; rising.
pub fn remainders_with(pattern: &Periodic<bool>, wanted: bool) -> Vec<Int> {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let offsets = pattern.cycle.iter().positions(|value| *value == wanted);
    offsets.map(|offset| (&from + Int::from(offset)).modulo(&period)).sorted().collect()
}

/// Says that the named number is in the set.
pub fn membership(rules: &Rules, name: &str, pattern: &Periodic<bool>) -> Option<String> {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let (members, others, remainder) =
        (remainders_with(pattern, true), remainders_with(pattern, false), format!("{name} mod {period}"));
    let tail = match (members.len(), others.len()) {
        (0, _) | (_, 0) => None,
        (inside, outside) if inside <= outside => Some(any_of(rules, &remainder, &members)),
        (_, outside) if outside > MOST_SPELT_OUT => {
            Some(format!("not {}", any_of(rules, &remainder, &others)))
        }
        _ => Some(others.iter().map(|residue| format!("{remainder} != {residue}")).join(" and ")),
    };
    let tail = match tail {
        _ if members.is_empty() => None,
        Some(tail) if pattern.prefix.is_empty() => Some(tail),
        Some(tail) => Some(format!("{name} >= {from} and ({tail})")),
        None => Some(format!("{name} >= {from}")),
    };
    let runs =
        pattern.prefix.iter().dedup_with_count().scan(pattern.first.clone(), |next, (length, value)| {
            let (low, high) = (next.clone(), &*next + Int::from(length - 1));
            *next = &high + Int::ONE;
            Some(value.then(|| {
                if length == 1 { format!("{name} = {low}") } else { format!("{low} <= {name} <= {high}") }
            }))
        });
    let parts = runs.flatten().chain(tail).collect_vec();
    let is_short = parts.len() + members.len().min(others.len()) <= MOST_PARTS;
    is_short
        .then(|| if parts.is_empty() { format!("{name} < {}", pattern.first) } else { parts.join(" or ") })
}

/// "2 * x - y + 3"; a term with no name is a constant.
pub fn plain_sum(terms: impl IntoIterator<Item = (Int, String)>) -> String {
    let positive_first = terms.into_iter().sorted_by_key(|(factor, _)| factor.is_negative());
    signed_sum(positive_first, "-", |size, name| match name.is_empty() {
        true => size.to_string(),
        false if size.is_one() => name,
        false => format!("{size} * {name}"),
    })
}

/// The entry of the table for the number with this name.
pub fn value_of(rules: &Rules, name: &str, table: &Periodic<Int>) -> String {
    let (period, from, letter) = (Int::from(table.cycle.len()), table.repeats_from(), free_letter(rules));
    let placed = |first: &Int, values: &[Int]| {
        (0..values.len()).map(|offset| first + Int::from(offset)).zip(values.to_vec()).collect_vec()
    };
    let late = placed(&from, &table.cycle)
        .into_iter()
        .map(|(at, value)| (at.modulo(&period), value))
        .sorted()
        .collect_vec();
    match &late[..] {
        _ if !table.prefix.is_empty() => {}
        [(_, only)] => return only.to_string(),
        _ if late.iter().all(|(remainder, value)| remainder == value) => {
            return format!("{name} mod {period}");
        }
        [(_, even), (_, odd)] => {
            return plain_sum([(odd - even, format!("({name} mod 2)")), (even.clone(), String::new())]);
        }
        _ => {}
    }
    let counted = |test: String, entries: Vec<(Int, Int)>| {
        let by_value =
            entries.into_iter().map(|(at, value)| (value, at)).into_group_map().into_iter().sorted();
        let letter = &letter;
        by_value.map(move |(value, places)| {
            (value, format!("count({test} = {letter} for {letter} in {{{}}})", places.iter().join(", ")))
        })
    };
    let guard = if table.prefix.is_empty() { String::new() } else { format!("{name} >= {from} and ") };
    plain_sum(
        counted(name.into(), placed(&table.first, &table.prefix))
            .chain(counted(format!("{guard}{name} mod {period}"), late)),
    )
}
