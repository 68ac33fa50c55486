//! The moves of one position, in few enough words for a button.

use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;
use serde::Serialize;

use super::written;
use crate::base::budget::Limit;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::text::{excerpt, printable};
use crate::language::syntax::{Edge, Effect, Rules, Source, Values};
use crate::model::{Fault, Flow, Instance, Layout, Outcome};

const MOST_CHOICES: usize = 4000;
const MOST_NAMED: usize = 8;

/// One legal move.
#[derive(Debug, Serialize)]
pub struct Choice {
    /// The name of its statement.
    kind: String,
    words: String,
    /// The slots that it changes; or the heaps that it may be made on.
    touches: Vec<usize>,
    /// The new values of those slots; or all the heaps that are left.
    values: Vec<String>,
    /// The cell that stands for it, where each cell has one move.
    button: Option<usize>,
}

/// The different moves, and whether there are more than these.
pub fn list(instance: &Rc<Instance<'_>>, position: &[Int]) -> Outcome<(Vec<Choice>, bool)> {
    let (layout, mut choices, mut seen) = (instance.layout()?, Vec::new(), HashSet::new());
    let flow = instance.each_turn(position, &mut |name, next| {
        let choice = Choice::new(instance, layout, name, position, &next);
        if seen.insert((name.statement, choice.button, choice.touches.clone(), choice.values.clone())) {
            choices.push(choice);
        }
        Ok(if choices.len() > MOST_CHOICES { Flow::Stop } else { Flow::Continue })
    });
    let has_more = match flow {
        Err(Fault::Limit(Limit::Steps)) if !choices.is_empty() => true,
        Err(Fault::Limit(_)) => {
            return Err(Fault::Unsettled(
                "there are too many moves to list; make the numbers smaller".into(),
            ));
        }
        flow => flow? == Flow::Stop,
    };
    choices.truncate(MOST_CHOICES);
    choices.sort_by_key(|choice| choice.touches.is_empty());
    Ok((choices, has_more))
}

impl Choice {
    fn new(instance: &Instance<'_>, layout: &Layout, name: &MoveName, from: &[Int], to: &[Int]) -> Choice {
        let rules = instance.rules();
        let kind = match rules.moves.get(name.index()) {
            Some(rule) => rule.name.as_deref().map_or_else(|| format!("move {}", name.statement), printable),
            None => "move".into(),
        };
        let words = in_words(instance, layout, from, to);
        if rules.heaps.is_some() {
            let touches = from.iter().positions(|size| Some(size) == name.at.first()).collect();
            return Choice { kind, words, touches, values: written(to), button: None };
        }
        let touches = changed(from, to);
        let values = touches.iter().map(|slot| to[*slot].to_string()).collect();
        let board = layout.board.as_ref().filter(|_| has_a_move_for_each_cell(rules));
        Choice { kind, words, touches, values, button: board.and_then(|board| board.find(&name.at)) }
    }
}

fn has_a_move_for_each_cell(rules: &Rules) -> bool {
    match &rules.moves[..] {
        [rule] if rule.is_tile || rule.rotated || rule.reflected => false,
        [rule] if matches!(rule.effect, Effect::Picture(_)) => rule.edge == Edge::Clipped,
        [rule] => matches!(&rule.clause.binders[..], [binder] if matches!(binder.source, Source::Board)),
        _ => false,
    }
}

fn changed(from: &[Int], to: &[Int]) -> Vec<usize> {
    from.iter().zip(to).positions(|(old, new)| old != new).collect()
}

/// "3", "(2, 3)", or a tracked name.
pub fn label(instance: &Instance<'_>, layout: &Layout, slot: usize) -> String {
    match layout.board.as_ref().filter(|_| slot < layout.cells()).map(|board| board.indices(slot)) {
        Some([only]) => only.to_string(),
        Some(both) => format!("({})", both.iter().join(", ")),
        None => instance.slot_name(layout, slot),
    }
}

/// "flip 1, 2, 3", "small 3 → 0, large 0 → 3", or for heaps "7 → 2 + 4".
pub fn in_words(instance: &Instance<'_>, layout: &Layout, from: &[Int], to: &[Int]) -> String {
    if instance.rules().heaps.is_some() {
        return on_heaps(from, to);
    }
    let name = |slot: usize| label(instance, layout, slot);
    let pieces = instance.rules().board.as_ref().map(|board| &board.values);
    let verb = |slot: &usize| match pieces.filter(|_| *slot < layout.cells()) {
        Some(Values::Lamps | Values::Signs) => Some("flip"),
        Some(Values::Squares) => Some(if to[*slot].is_zero() { "uncover" } else { "cover" }),
        Some(Values::Pegs) => Some(if to[*slot].is_zero() { "empty" } else { "fill" }),
        _ => None,
    };
    let change = |slot: usize| match slot < layout.cells() {
        true => format!("cell {}: {} → {}", name(slot), number(&from[slot]), number(&to[slot])),
        false => format!("{} {} → {}", name(slot), number(&from[slot]), number(&to[slot])),
    };
    let by_verb = changed(from, to).into_iter().sorted_by_key(verb).chunk_by(verb);
    let phrases = by_verb.into_iter().map(|(verb, slots)| match verb {
        Some(verb) => format!("{verb} {}", few(slots.map(name), ", ")),
        None => few(slots.map(change), ", "),
    });
    Some({ phrases }.join("; ")).filter(|words| !words.is_empty()).unwrap_or_else(|| "change nothing".into())
}

fn on_heaps(from: &[Int], to: &[Int]) -> String {
    let changes = from.iter().merge_join_by(to, Ord::cmp).collect_vec();
    let gone = changes.iter().filter_map(|change| change.as_ref().just_left().copied()).collect_vec();
    let new = changes.iter().filter_map(|change| change.as_ref().just_right().copied()).collect_vec();
    let sum = |sizes: Vec<&Int>| match sizes.is_empty() {
        true => "0".into(),
        false => few(sizes.into_iter().map(number), " + "),
    };
    match gone[..] {
        [heap] => format!("{} → {}", number(heap), sum(new)),
        _ => format!("leave {}", sum(to.iter().collect())),
    }
}

fn number(value: &Int) -> String {
    excerpt(&value.to_string()).replace('-', "−")
}

fn few(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let first = items.by_ref().take(MOST_NAMED).join(separator);
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
