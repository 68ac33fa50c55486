//! Heaps, and the moves on them.

use super::moves::chosen;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::prose::document::{Block, paragraph};
use crate::prose::terms::{Quantifier, Wording};
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::{count, list, spelt};
use crate::puzzle::{Binder, Clause, NumberList, Octal, Op, Source, Term, TermKind};

/// The heaps at the start, and the moves of an octal code.
pub fn start(words: &Wording<'_>) -> Vec<Block> {
    let Some(sizes) = words.rules.heaps() else { return Vec::new() };
    let start = (!sizes.entries.is_empty()).then(|| say!("We start with {}.", heaps(words, sizes, &[])));
    let acts = (!words.rules.has_one_heap()).then(|| "A move acts on any one <heap>.".into());
    start.into_iter().chain(acts).chain(words.rules.octal().and_then(octal)).map(paragraph).gather()
}

fn octal(octal: &Octal) -> Option<Text> {
    let ways = octal.ways().gather_vec();
    let allowed = ways.chunk_by(|a, b| a.0 == b.0).map(|alike| {
        let left = alike
            .iter()
            .map(|(_, parts)| if *parts == 0 { "nothing".into() } else { spelt(*parts, "<heap>") });
        say!(
            "take {} from <a heap> and leave {} in its place",
            count(alike[0].0, "<counter>"),
            list(left, "or")
        )
    });
    (!ways.is_empty()).then(|| say!("A player may {}.", allowed.joined("; or ")))
}

/// "n counters"
fn counters(words: &Wording<'_>, amount: &Term) -> Text {
    say!(
        "{}\u{A0}{}",
        words.formula(amount),
        if amount.as_number().is_some_and(Int::is_one) { "<counter>" } else { "<counters>" }
    )
}

/// "heaps of n and n + 34 counters". `outer` are the binders of the move.
fn heaps(words: &Wording<'_>, sizes: &NumberList, outer: &[Binder]) -> Text {
    let is_split = |entry: &Term| {
        let mut splits = outer
            .iter()
            .chain(&sizes.clause.binders)
            .filter(|binder| matches!(binder.source, Source::Splits(..)));
        entry.kind.is_local() && splits.any(|binder| entry.name.as_deref() == Some(&binder.names[0].text))
    };
    let one = |entry: &Term| match is_split(entry) {
        true => say!("<a heap> for each part of {}", words.formula(entry)),
        false => say!("<a heap> of {}", counters(words, entry)),
    };
    let Some((last, earlier)) = sizes.entries.split_last() else { return Text::default() };
    match (&sizes.clause.binders[..], &sizes.clause.condition) {
        ([], _) if !earlier.is_empty() && !sizes.entries.iter().any(is_split) => {
            say!("<heaps> of {} <counters>", list(words.formulas(&sizes.entries), "and"))
        }
        ([], _) => list(sizes.entries.iter().map(one), "and"),
        ([Binder { source: Source::Range(first, amount), .. }], None)
            if earlier.is_empty()
                && first.as_number().is_some_and(Int::is_one)
                && !last.contains(&TermKind::is_local) =>
        {
            say!("{}\u{A0}<heaps> of {} each", words.formula(amount), counters(words, last))
        }
        _ => {
            let repeated = say!("for {}, {}", words.ranging(&sizes.clause, Quantifier::Each), one(last));
            list(earlier.iter().map(one).chain([repeated]), "and,")
        }
    }
}

/// The `k` of `heap - k`.
fn taken(size: &Term) -> Option<&Term> {
    let TermKind::Apply(Op::Add, parts) = &size.kind else { return None };
    match &parts[..] {
        [Term { kind: TermKind::Heap, .. }, Term { kind: TermKind::Apply(Op::Negate, amount), .. }] => {
            amount.first()
        }
        _ => None,
    }
}

/// What a move does to a heap.
pub fn leaving(words: &Wording<'_>, clause: &Clause, left: &NumberList, only: bool) -> Text {
    let others = only.then_some(", and throw all the other <heaps> away");
    let sole = Some(&left.entries[0]).filter(|_| left.entries.len() == 1 && left.clause.is_empty());
    let whole_choice = match (&clause.binders[..], &clause.condition) {
        ([binder], None) => sole.and_then(|size| in_one_breath(words, &binder.source, size)),
        _ => None,
    };
    let effect = || match sole.and_then(taken) {
        Some(amount) => say!("take {} from the <heap>", counters(words, amount)),
        None => say!("replace the <heap> by {}", heaps(words, left, &clause.binders)),
    };
    whole_choice.unwrap_or_else(|| chosen(words, clause, effect())) + others
}

/// A move whose one binder is just what is taken, or the split that is left.
fn in_one_breath(words: &Wording<'_>, source: &Source, size: &Term) -> Option<Text> {
    let is_taken = taken(size).is_some_and(|amount| amount.kind.is_local());
    Some(match source {
        Source::Range(first, Term { kind: TermKind::Heap, .. })
            if is_taken && first.as_number().is_some_and(Int::is_one) =>
        {
            "take any number of <counters> from <a heap>, at least one".into()
        }
        Source::Range(first, last) if is_taken => {
            match [first, last].map(|end| end.as_number().and_then(Int::to_i64)) {
                [Some(least @ 0..100), Some(most)] if (least + 1..least + 4).contains(&most) => {
                    say!("take {} <counters> from <a heap>", list(least..=most, "or"))
                }
                _ => say!(
                    "take at least {} and at most {} from <a heap>",
                    words.formula(first),
                    counters(words, last)
                ),
            }
        }
        Source::Set(members) if is_taken && members.len() > 1 => {
            say!("take {} <counters> from <a heap>", list(words.formulas(members), "or"))
        }
        Source::Splits(whole, parts) if size.kind.is_local() => {
            let amount = parts.as_number().and_then(Int::to_usize).map(|parts| spelt(parts, "<heap>"));
            let amount = amount.unwrap_or_else(|| say!("{}\u{A0}<heaps>", words.formula(parts)));
            let into = say!("into {}, none of them empty", amount);
            match (&whole.kind, taken(whole)) {
                (TermKind::Heap, _) => say!("split <a heap> {}", into),
                (_, amount) => {
                    say!("take {} from <a heap>, and split the rest {}", counters(words, amount?), into)
                }
            }
        }
        _ => return None,
    })
}
