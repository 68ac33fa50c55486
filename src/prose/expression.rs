//! Builds the terms that state an answer. They are printed or put into words, and never evaluated.

use itertools::Itertools;

use super::terms::Wording;
use crate::base::diagnostic::Span;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::fold;
use crate::certificate::Periodic;
use crate::puzzle::{Binder, Clause, Name, Op, Rules, Source, Term, TermKind};

/// A longer formula says less than a table.
pub const MOST_PARTS: usize = 200;
/// More values than this are written as a set.
const MOST_SPELT_OUT: usize = 4;

/// A term that stands nowhere in the file.
pub fn built(kind: TermKind) -> Term {
    Term::new(kind, Span::default())
}

/// A number.
pub fn constant(value: impl Into<Int>) -> Term {
    built(TermKind::Number(value.into()))
}

/// A name that the answer is about.
pub fn variable(name: &str) -> Term {
    Term { name: Some(name.into()), ..built(TermKind::Local(0)) }
}

/// A name for a binder of the answer's own, which none of the puzzle's names has taken.
pub fn free_letter(rules: &Rules) -> Term {
    Term { name: Some(Wording::new(rules).free(&["r", "j", "q"]).into()), ..built(TermKind::Local(1)) }
}

/// An operator with its operands.
pub fn apply(op: Op, operands: impl Into<Vec<Term>>) -> Term {
    built(TermKind::Apply(op, operands.into()))
}

/// `left op right`
pub fn compare(left: &Term, op: Op, right: Term) -> Term {
    built(TermKind::Compare(vec![left.clone(), right], vec![op]))
}

/// `term = value`
pub fn equals(term: &Term, value: impl Into<Int>) -> Term {
    compare(term, Op::Equal, constant(value))
}

/// `term mod modulus`
pub fn remainder(term: &Term, modulus: impl Into<Int>) -> Term {
    apply(Op::Mod, [term.clone(), constant(modulus)])
}

/// An `and` or an `or` of any number of parts.
pub fn joined(op: Op, parts: Vec<Term>) -> Term {
    let flattened = |part: Term| match part.kind {
        TermKind::Apply(outer, inner) if outer == op => inner,
        _ => vec![part],
    };
    match parts.into_iter().flat_map(flattened).gather_vec() {
        none if none.is_empty() => equals(&constant(0), i64::from(op == Op::Or)),
        mut one if one.len() == 1 => one.remove(0),
        several => apply(op, several),
    }
}

/// `op(body for letters in source if condition)`
pub fn over(op: Op, body: Term, letters: &[&Term], source: Source, condition: Option<Term>) -> Term {
    let name = |letter: &&Term| Name {
        text: letter.to_string(),
        key: fold(&letter.to_string()),
        span: Span::default(),
    };
    let binder = Binder {
        names: letters.iter().map(name).gather(),
        sets: vec![None; letters.len()],
        source,
        span: Span::default(),
    };
    built(TermKind::Over(op, Box::new(body), Box::new(Clause { binders: vec![binder], condition })))
}

/// `op(body for letter in {values})`
pub fn over_values(op: Op, body: Term, letter: &Term, values: &[Int]) -> Term {
    over(op, body, &[letter], Source::Set(values.iter().cloned().map(constant).gather()), None)
}

/// "2 * x - y + 3", with the terms that are added first. A factor by itself is a constant.
pub fn weighted(terms: Vec<(Int, Option<Term>)>) -> Term {
    let (taken, added): (Vec<_>, Vec<_>) =
        terms.into_iter().filter(|term| !term.0.is_zero()).partition(|term| term.0.is_negative());
    let times = |factor: Int, term: Option<Term>| match term {
        None => constant(factor),
        Some(term) if factor.is_one() => term,
        Some(term) if factor == Int::MINUS_ONE => apply(Op::Negate, [term]),
        Some(term) => apply(Op::Multiply, [constant(factor), term]),
    };
    let mut parts = Vec::new();
    for (factor, term) in added.into_iter().chain(taken) {
        match (parts.is_empty() || factor.is_positive(), times(factor.abs(), term.clone())) {
            (true, Term { kind: TermKind::Apply(Op::Add, inner), .. }) if factor.is_one() => {
                parts.extend(inner)
            }
            (true, _) => parts.push(times(factor, term)),
            (false, size) => parts.push(apply(Op::Negate, [size])),
        }
    }
    if parts.len() > 1 { apply(Op::Add, parts) } else { parts.pop().unwrap_or(constant(0)) }
}

/// Says that the term has one of the values.
pub fn any_of(rules: &Rules, term: &Term, values: &[Int]) -> Term {
    if values.len() <= MOST_SPELT_OUT {
        return joined(Op::Or, values.iter().map(|value| equals(term, value.clone())).gather());
    }
    let letter = free_letter(rules);
    over_values(Op::Or, compare(term, Op::Equal, letter.clone()), &letter, values)
}

/// The remainders, modulo its period, at which the pattern's cycle has this value; rising.
pub fn remainders_with(pattern: &Periodic<bool>, wanted: bool) -> Vec<Int> {
    let (from, period) = (pattern.repeats_from(), Int::from(pattern.cycle.len()));
    let offsets = pattern.cycle.iter().positions(|value| *value == wanted);
    offsets.map(|offset| (&from + Int::from(offset)).modulo(&period)).ordered().gather()
}

/// Says that the number is in the set.
pub fn membership(rules: &Rules, number: &Term, pattern: &Periodic<bool>) -> Option<Term> {
    let (members, others) = (remainders_with(pattern, true), remainders_with(pattern, false));
    let rest = remainder(number, pattern.cycle.len());
    let by_remainder = match (members.len(), others.len()) {
        (0, _) | (_, 0) => None,
        (inside, outside) if inside <= outside => Some(any_of(rules, &rest, &members)),
        (_, outside) if outside > MOST_SPELT_OUT => Some(apply(Op::Not, [any_of(rules, &rest, &others)])),
        _ => Some(joined(
            Op::And,
            others.iter().map(|other| compare(&rest, Op::Unequal, constant(other.clone()))).gather(),
        )),
    };
    let first_member =
        pattern.repeats_from() + Int::from(pattern.cycle.iter().take_while(|is_member| !**is_member).count());
    let late = compare(number, Op::AtLeast, constant(first_member));
    let late = Some(late).filter(|_| !pattern.prefix.is_empty() || by_remainder.is_none());
    let tail = (!members.is_empty()).then(|| joined(Op::And, late.into_iter().chain(by_remainder).gather()));
    let runs =
        pattern.prefix.iter().dedup_with_count().scan(pattern.first.clone(), |next, (length, value)| {
            let (low, high) = (next.clone(), &*next + Int::from(length - 1));
            *next = &high + Int::ONE;
            Some(value.then(|| match length {
                1 => equals(number, low),
                _ => built(TermKind::Compare(
                    vec![constant(low), number.clone(), constant(high)],
                    vec![Op::AtMost; 2],
                )),
            }))
        });
    match runs.flatten().chain(tail).gather_vec() {
        parts if parts.len() + members.len().min(others.len()) > MOST_PARTS => None,
        parts if parts.is_empty() => Some(compare(number, Op::Less, constant(pattern.first.clone()))),
        parts => Some(joined(Op::Or, parts)),
    }
}

/// The entry of the table for this number.
pub fn value_of(rules: &Rules, number: &Term, table: &Periodic<Int>) -> Term {
    let (period, from, letter) = (Int::from(table.cycle.len()), table.repeats_from(), free_letter(rules));
    let placed = |first: &Int, values: &[Int]| {
        (0..values.len()).map(|offset| first + Int::from(offset)).zip(values.to_vec()).gather_vec()
    };
    let late = placed(&from, &table.cycle)
        .into_iter()
        .map(|(at, value)| (at.modulo(&period), value))
        .ordered()
        .gather_vec();
    let rest = remainder(number, period);
    match &late[..] {
        _ if !table.prefix.is_empty() => {}
        [(_, only)] => return constant(only.clone()),
        _ if late.iter().all(|(remainder, value)| remainder == value) => return rest,
        [(_, even), (_, odd)] => return weighted(vec![(odd - even, Some(rest)), (even.clone(), None)]),
        _ => {}
    }
    let counted = |test: Term, entries: Vec<(Int, Int)>| {
        let by_value =
            entries.into_iter().map(|(at, value)| (value, at)).into_group_map().into_iter().ordered();
        by_value
            .map(|(value, places)| (value, Some(over_values(Op::Count, test.clone(), &letter, &places))))
            .gather_vec()
    };
    let guard = (!table.prefix.is_empty()).then(|| compare(number, Op::AtLeast, constant(from)));
    let is_late =
        joined(Op::And, guard.into_iter().chain([compare(&rest, Op::Equal, letter.clone())]).gather());
    let early = counted(compare(number, Op::Equal, letter.clone()), placed(&table.first, &table.prefix));
    weighted([early, counted(is_late, late)].concat())
}

/// A fitted formula for reading. In "for some r up to n", the upper end is there only so that it can be evaluated.
pub fn without_upper_ends(formula: &Term) -> Term {
    let mut formula = formula.clone();
    match &mut formula.kind {
        TermKind::Apply(_, parts) => parts.iter_mut().for_each(|part| *part = without_upper_ends(part)),
        TermKind::Over(Op::Or, _, clause) => {
            if let Source::Range(first, _) = &clause.binders[0].source {
                clause.binders[0].source = Source::From(first.clone());
            }
        }
        _ => {}
    }
    formula
}
