//! A quantity that is kept by an identity, where there are fractions.

use super::Teller;
use crate::base::gather::Gather;
use crate::kernel::{Ending, Identity};
use crate::prose::document::{Block, paragraph};
use crate::prose::expression::{apply, constant, variable};
use crate::prose::scene::moves::kind;
use crate::prose::text::{Text, math, say};
use crate::prose::words::{clauses, list};
use crate::puzzle::{Action, Change, MoveRule, Op, Query, Term, TermKind};

/// With each term that `value` knows put in.
fn substituted(term: &Term, value: &dyn Fn(&Term) -> Option<Term>) -> Term {
    let mut term = term.clone();
    term.rewrite(&mut |part| match value(part) {
        Some(value) => *part = value,
        None if matches!(part.kind, TermKind::Apply(..)) => part.name = None,
        None => {}
    });
    term
}

/// The quantity of a blackboard that has just these entries.
fn of_entries(quantity: &Term, entries: &[Term]) -> Term {
    let all = |op: Op, mut parts: Vec<Term>| match parts.len() {
        0 => constant(u32::from(op == Op::Multiply)),
        1 => parts.remove(0),
        _ => apply(op, parts),
    };
    substituted(quantity, &|part| match &part.kind {
        TermKind::Total => Some(all(Op::Add, entries.to_vec())),
        TermKind::Size => Some(constant(entries.len())),
        TermKind::Over(op, body, clause) if part.kind.reads_position() => {
            let is_entry = |leaf: &Term| {
                leaf.kind.is_local() && leaf.name.as_deref() == Some(&clause.binders[0].names[0].text)
            };
            Some(all(
                *op,
                entries
                    .iter()
                    .map(|entry| substituted(body, &|leaf| is_entry(leaf).then(|| entry.clone())))
                    .gather(),
            ))
        }
        _ => None,
    })
}

/// Whether the entries that a move leaves alone only add to it, or only multiply it.
fn is_separable(quantity: &Term) -> bool {
    let is_linear = |part: &Term| match &part.kind {
        TermKind::Over(op, ..) => *op == Op::Add,
        _ => is_separable(part),
    };
    match &quantity.kind {
        TermKind::Apply(Op::Add | Op::Negate, parts) => parts.iter().all(is_linear),
        TermKind::Apply(Op::Multiply, parts) => {
            parts.iter().filter(|part| part.contains(&TermKind::reads_position)).count() < 2
                && parts.iter().all(is_linear)
        }
        TermKind::Apply(..) => !quantity.contains(&TermKind::reads_position),
        _ => true,
    }
}

/// What a move makes of the quantity, if it changes each number that the quantity names at most once.
fn after(quantity: &Term, rule: &MoveRule) -> Option<Term> {
    let targets = rule
        .changes()
        .iter()
        .flat_map(|change| change.targets.iter().map(move |target| (target, change)))
        .gather_vec();
    let is_plain = |(target, change): &(&Term, &Change)| {
        matches!(target.kind, TermKind::Track(_)) && change.clause.is_empty() && change.action != Action::Swap
    };
    let is_once = itertools::Itertools::all_unique(&mut targets.iter().map(|(target, _)| target.to_string()));
    let is_in_names =
        !quantity.contains(&|kind| kind.reads_position() && !matches!(kind, TermKind::Track(_)));
    (targets.iter().all(is_plain) && is_once && is_in_names).then(|| {
        substituted(quantity, &|part| {
            let (_, change) = targets.iter().find(|(target, _)| matches!((&target.kind, &part.kind), (TermKind::Track(a), TermKind::Track(b)) if a == b))?;
            Some(match change.action {
                Action::Add => apply(Op::Add, [part.clone(), change.amount.clone()]),
                Action::Multiply => apply(Op::Multiply, [part.clone(), change.amount.clone()]),
                Action::Set | Action::Swap => change.amount.clone(),
            })
        })
    })
}

impl Teller<'_> {
    fn multiplied_out(&self, quantity: &Term, index: usize) -> Text {
        let (words, name) = (self.words, self.name(quantity));
        let (rule, kind) = (&words.rules.moves[index], kind(words.rules, index));
        let taken = rule.taken().iter().map(|name| variable(&name.text)).gather_vec();
        let written = rule.lists().iter().flat_map(|list| list.entries.clone()).gather_vec();
        let names = words
            .rules
            .tracks()
            .iter()
            .enumerate()
            .map(|(index, track)| Term { kind: TermKind::Track(index), ..variable(&track.name.text) })
            .gather_vec();
        let spelt_out = if words.rules.has_slots() && words.rules.board().is_none() {
            of_entries(quantity, &names)
        } else {
            quantity.clone()
        };
        match after(&spelt_out, rule) {
            _ if words.rules.blackboard().is_some() && is_separable(quantity) => {
                let [old, new] =
                    [&taken, &written].map(|entries| words.formula(&of_entries(quantity, entries)));
                say!(
                    "{} leaves the other <cells> alone, and puts {} in place of {} in {}",
                    kind,
                    new,
                    old,
                    name
                )
            }
            Some(after) if words.rules.blackboard().is_none() => say!(
                "{} turns {} into {}",
                kind,
                words.formula(&substituted(&spelt_out, &|_| None)),
                words.formula(&after)
            ),
            _ => say!("{} changes a few of the terms of {}", kind, name),
        }
    }

    pub(super) fn identity(&mut self, Identity { followed, is_positive, clash }: &Identity) -> Vec<Block> {
        let (quantity, mut blocks) = (&followed.quantity, self.introduce(&followed.quantity));
        let name = self.name(quantity);
        let mut told = Vec::from_iter(is_positive.then(|| {
            "The numbers are positive at the start and after every move, so nothing is divided by 0.".into()
        }));
        let moves =
            (0..self.words.rules.moves.len()).map(|index| self.multiplied_out(quantity, index)).gather_vec();
        told.extend((!moves.is_empty()).then(|| {
            say!("{}. Multiplying out shows that this makes no difference.", clauses(moves).capitalised())
        }));
        told.push(say!("So {} never changes.", name));
        if let Some((first, ending)) = clash {
            told.push(say!("At the start it is {}.", first));
            told.push(match ending {
                Ending::Differs(last) => say!("In {} it is {}.", self.goal(), last),
                Ending::Last(last) => {
                    let entry = variable(&self.words.free(&["x", "y", "t"]));
                    let equation = math!(
                        "{} = {}",
                        self.words.formula(&of_entries(quantity, std::slice::from_ref(&entry))),
                        first
                    );
                    let steps = [equation, math!("{} = {}", self.words.formula(&entry), last)];
                    let steps = if steps[0] == steps[1] { &steps[1..] } else { &steps[..] };
                    let opening = if self.aim.query == Query::Outcomes {
                        "Play ends with one <cell>"
                    } else {
                        "Suppose that just one <cell> is left"
                    };
                    say!("{}, {}. Then {}.", opening, self.words.formula(&entry), list(steps, "and so"))
                }
            });
            told.push(self.ending());
        }
        blocks.extend(told.into_iter().map(paragraph));
        blocks
    }
}
