//! The changes of a written move.

use crate::base::gather::Gather;
use crate::prose::scene::moves::{Amount, deed};
use crate::prose::terms::{Quantifier, Wording, as_number, state_name, track_of};
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::{clauses, list};
use crate::puzzle::{Action, Change, Op, Source, Term, TermKind};

/// The amount of a change that takes something away.
fn taken(change: &Change) -> Option<&Term> {
    match &change.amount.kind {
        TermKind::Apply(Op::Negate, inner) if change.action == Action::Add => inner.first(),
        _ => None,
    }
}

/// "take a bird from each of trees i and j, and add …", in the order in which the changes are made.
pub fn changes(words: &Wording<'_>, changes: &[Change]) -> Text {
    let likeness = |change: &Change| {
        let target = &change.targets[0];
        let held = (track_of(target).is_none(), words.look_of(target), words.counts_pieces(track_of(target)));
        (change.action, change.is_flip, change.amount.to_string(), held)
    };
    let are_alike =
        |a: &Change, b: &Change| a.clause.is_empty() && b.clause.is_empty() && likeness(a) == likeness(b);
    let is_one = |amount: &Term| amount.as_number().is_some_and(|amount| amount.is_one());
    let phrases = match changes {
        [from, to]
            if changes.iter().all(|change| {
                change.clause.is_empty()
                    && words.counts_pieces(track_of(&change.targets[0]))
                    && !change.is_flip
            }) && taken(from).is_some_and(is_one)
                && (to.action == Action::Add && is_one(&to.amount)) =>
        {
            return say!(
                "move <a peg> from {} to {}",
                words.place(&from.targets[0]),
                words.place(&to.targets[0])
            );
        }
        _ => changes.chunk_by(are_alike).map(|run| phrase(words, run)).gather_vec(),
    };
    let may_read_a_change = |(place, change): (usize, &Change)| {
        (place > 0 || !change.clause.is_empty()) && change.terms().any(|term| reads(term, change))
    };
    let note = changes
        .iter()
        .enumerate()
        .any(may_read_a_change)
        .then_some(", reading all values from before the move");
    clauses(phrases) + note
}

/// Whether a term of the change reads the position, other than by being its target.
fn reads(term: &Term, change: &Change) -> bool {
    match &term.kind {
        _ if !change.targets.iter().any(|target| std::ptr::eq(target, term)) => {
            term.contains(&TermKind::reads_position)
        }
        TermKind::Cell(indices) => indices.iter().any(|index| index.contains(&TermKind::reads_position)),
        _ => false,
    }
}

/// Changes that differ only in their targets.
fn phrase(words: &Wording<'_>, run: &[Change]) -> Text {
    let (change, targets) = (&run[0], run.iter().flat_map(|change| &change.targets).gather_vec());
    let around = neighbours(words, change);
    let names = match &targets[..] {
        _ if around.is_some() => say!("{}", around),
        [_, _, ..] if targets.iter().all(|target| track_of(target).is_none()) => {
            say!(
                "{}\u{A0}{}",
                words.noun().many,
                list(targets.iter().map(|target| words.label(target)), "and")
            )
        }
        _ => list(targets.iter().map(|target| words.place(target)), "and"),
    };
    let (size, look) = (taken(change).unwrap_or(&change.amount), words.look_of(targets[0]));
    let state =
        size.as_number().filter(|_| change.action == Action::Set).and_then(|value| state_name(look, value));
    let amount = Amount {
        text: state.unwrap_or_else(|| as_number(look, words.phrase(size))),
        number: size.as_number(),
        is_taken: taken(change).is_some(),
        is_flip: change.is_flip,
        counts_pieces: words.counts_pieces(track_of(targets[0])),
    };
    let phrase = match look.states() {
        states @ [first, _, _, ..]
            if change.action == Action::Add
                && change.amount.as_number().is_some_and(|amount| amount.is_one()) =>
        {
            let round = states.iter().chain([first]).map(|state| Text::name(state)).joined(", then ");
            say!("turn {} to the next state", names)
                .with_key(say!("The states follow in turn: {} again.", round))
        }
        _ => deed(change.action, &amount, names, targets.len() > 1),
    };
    match change.clause.is_empty() || around.is_some() {
        true => phrase,
        false => say!("{} for {}", phrase, words.ranging(&change.clause, Quantifier::Each)),
    }
}

/// "each neighbour of cell (2, 2)", if the change's one binder does no more than run over its targets.
fn neighbours(words: &Wording<'_>, change: &Change) -> Option<Text> {
    let ([binder], [target], None) =
        (&change.clause.binders[..], &change.targets[..], &change.clause.condition)
    else {
        return None;
    };
    let (Source::Neighbours(centre), TermKind::Cell(indices)) = (&binder.source, &target.kind) else {
        return None;
    };
    let is_named = |(index, name): (&Term, &crate::puzzle::Name)| {
        index.kind.is_local() && index.name.as_deref() == Some(&name.text)
    };
    let is_plain =
        indices.iter().zip(&binder.names).all(is_named) && !change.amount.contains(&TermKind::is_local);
    let centre = Term::new(TermKind::Cell(centre.clone()), binder.span);
    is_plain.then(|| words.with_neighbours(say!("each neighbour of {}", words.place(&centre))))
}
