//! The start and the goal, where they are positions.

use std::rc::Rc;

use super::{drawn, is_varied};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Instance, Outcome, Target};
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::Scene;
use crate::prose::scene::positions::as_pattern;
use crate::prose::terms::{Quantifier, Wording, as_number, state_name, track_of};
use crate::prose::text::{Text, math, say};
use crate::prose::words::{clauses, list};
use crate::puzzle::{Change, Look, ParameterSet, Position, PositionItem, Term, TermKind};

pub fn start(instance: &Rc<Instance<'_>>, words: &Wording<'_>, start: &Position) -> Vec<Block> {
    let values = || Ok(as_pattern(instance.start()?));
    let opening = if words.rules.is_written() { "At first we have" } else { "We start with" };
    worked_out(instance, &words.rules.uses.start, opening, &values)
        .unwrap_or_else(|| told(words, opening, start))
}

pub fn goal(instance: &Rc<Instance<'_>>, words: &Wording<'_>, goal: &Position) -> Vec<Block> {
    let values = || {
        if let Target::Pattern(wanted) = instance.goal()? { Ok(wanted.clone()) } else { Err(Fault::Varies) }
    };
    let opening = "The goal is to have";
    worked_out(instance, &words.rules.uses.goal, opening, &values)
        .unwrap_or_else(|| told(words, opening, goal))
}

/// The position itself, if it is the same for every question and can be shown whole.
fn worked_out(
    instance: &Rc<Instance<'_>>,
    uses: &ParameterSet,
    opening: &'static str,
    values: &dyn Fn() -> Outcome<Vec<Option<Int>>>,
) -> Option<Vec<Block>> {
    let rules = instance.rules();
    let scene = Scene::new(instance).ok().filter(|_| {
        !is_varied(rules, uses)
            && !is_varied(rules, &rules.uses.moves)
            && !rules.is_endless()
            && !rules.is_written()
    })?;
    let values = values().ok().filter(|values| values.iter().flatten().all(|value| value.bits() <= 64))?;
    let is_whole =
        scene.pattern_in_words(&values).is_some() || scene.pattern_figure(&values).caption.is_none();
    is_whole.then(|| scene.pattern_shown(opening, &values))
}

/// The items in order, each an exception to those before it.
fn told(words: &Wording<'_>, opening: &'static str, position: &Position) -> Vec<Block> {
    let first = position.items.iter().rposition(|item| matches!(item, PositionItem::All(_))).unwrap_or(0);
    let (items, mut pictures) = (&position.items[first..], Vec::new());
    let mut phrases = Vec::new();
    for item in items {
        phrases.push(match item {
            PositionItem::All(value) => everywhere(words, value),
            PositionItem::Set(change) => setting(words, change),
            PositionItem::Picture(picture) => match &drawn::rows_in_words(picture, words.rules.look())[..] {
                [only] => say!("{} <in> the <cells>, in order", only),
                _ => {
                    pictures.extend(drawn::row_by_row("Row by row:", picture, words.rules.look()));
                    "the values below".into()
                }
            },
        });
    }
    let sentence = match (&items[0], phrases.len()) {
        (PositionItem::All(_), 2..) => {
            say!("{} {}, but with {}.", opening, phrases.remove(0), clauses(phrases))
        }
        _ => say!("{} {}.", opening, clauses(phrases)),
    };
    [vec![paragraph(sentence)], pictures].concat()
}

/// "a coin", "3 birds" or "n + 1": what one cell holds.
fn content(words: &Wording<'_>, value: &Term) -> Text {
    match (words.piece(), value.as_number().and_then(Int::to_usize)) {
        (Some(piece), Some(0)) => say!("no {}", piece),
        (Some(_), Some(1)) => "<a peg>".into(),
        (Some(piece), _) => say!("{}\u{A0}{}", words.formula(value), piece.many),
        (None, _) => words.formula(value),
    }
}

fn everywhere(words: &Wording<'_>, value: &Term) -> Text {
    let (noun, state) =
        (words.noun(), value.as_number().and_then(|value| state_name(words.rules.look(), value)));
    let cells = words.rules.board().map(|_| match state {
        Some(sign) if *words.rules.look() == Look::Signs => say!("all signs {}", sign),
        Some(state) => say!("all {} {}", noun.many, state),
        None if words.piece().is_some() && value.as_number().is_some_and(Int::is_zero) => {
            say!("every {} empty", noun)
        }
        None => as_number(words.rules.look(), say!("{} <in> every {}", content(words, value), noun)),
    });
    let tracks = words.rules.tracks().iter().map(|track| {
        let (name, look) = (Text::name(&track.name.text), &track.values.look);
        let state = value.as_number().and_then(|value| state_name(look, value));
        math!("{} = {}", name, state.unwrap_or_else(|| as_number(look, words.formula(value))))
    });
    list(cells.into_iter().chain(tracks).gather_vec(), "and")
}

fn setting(words: &Wording<'_>, change: &Change) -> Text {
    let (target, amount) = (&change.targets[0], &change.amount);
    let phrase = match amount.as_number().and_then(|value| state_name(words.look_of(target), value)) {
        Some(state) if track_of(target).is_some() => math!("{} = {}", words.label(target), state),
        Some(state) => say!("{} {}", words.place(target), state),
        None if matches!(target.kind, TermKind::Cell(_)) => {
            as_number(words.rules.look(), say!("{} <in> {}", content(words, amount), words.place(target)))
        }
        None => {
            as_number(words.look_of(target), math!("{} = {}", words.label(target), words.formula(amount)))
        }
    };
    if change.clause.is_empty() {
        phrase
    } else {
        say!("{} for {}", phrase, words.ranging(&change.clause, Quantifier::Each))
    }
}
