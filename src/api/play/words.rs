//! A move in few enough words for a button.

use std::rc::Rc;

use itertools::Itertools;

use super::nouns::told;
use super::written;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::text::{excerpt, printable};
use crate::model::{Instance, Layout, Outcome};
use crate::puzzle::{Action, Effect, Look, Rules};

const MOST_NAMED: usize = 8;

pub fn changed(from: &[Int], to: &[Int]) -> Vec<usize> {
    from.iter().zip(to).positions(|(old, new)| old != new).gather()
}

/// The name of a move's statement.
pub fn kind(rules: &Rules, index: usize) -> String {
    let numbered = || format!("{} {}", if rules.is_tiling() { "tile" } else { "move" }, index + 1);
    rules.moves.get(index).map_or("move".into(), |rule| rule.name.as_deref().map_or_else(numbered, printable))
}

/// "3", "(2, 3)", a tracked name, or the name of the tile that is counted.
pub fn label(instance: &Instance<'_>, layout: &Layout, slot: usize) -> String {
    let rules = instance.rules();
    match layout.board.as_ref().filter(|_| slot < layout.cells()).map(|board| board.indices(slot)).as_deref()
    {
        Some([only]) => only.to_string(),
        Some(indices) => format!("({})", indices.iter().join(", ")),
        None => (rules.moves.iter().position(|rule| rule.counter == Some(slot - layout.cells())))
            .map_or_else(|| instance.slot_name(layout, slot), |tile| kind(rules, tile)),
    }
}

/// "flip 1, 2, 3", "small 3 → 0, large 0 → 3", or for heaps "7 → 2 + 4".
pub fn in_words(instance: &Rc<Instance<'_>>, name: &MoveName, from: &[Int], to: &[Int]) -> Outcome<String> {
    let rules = instance.rules();
    if rules.heaps().is_some() {
        return Ok(on_heaps(rules, from, to));
    } else if rules.is_written() {
        return Ok(written::in_words(instance, name, from, to));
    }
    let (layout, cell) = (instance.layout()?, told(rules, "<cell>"));
    let swaps = rules.moves[name.index()].changes().iter().any(|change| change.action == Action::Swap);
    let name = |slot: usize| label(instance, layout, slot);
    let shown = if rules.is_tiling() { layout.cells() } else { layout.slots() };
    let changed = changed(&from[..shown], to);
    if let [one, other] = changed[..]
        && swaps
        && other < layout.cells()
        && (&to[one], &to[other]) == (&from[other], &from[one])
    {
        return Ok(format!("swap {} {} and {}", told(rules, "<cells>"), name(one), name(other)));
    }
    let verb = |slot: &usize| match rules.look() {
        _ if *slot >= layout.cells() => None,
        look if look.is_switch() => Some("flip"),
        Look::Squares => Some(if to[*slot].is_zero() { "uncover" } else { "cover" }),
        Look::Pegs => Some(if to[*slot].is_zero() { "empty" } else { "fill" }),
        _ => None,
    };
    let change = |slot: usize| match slot.checked_sub(layout.cells()) {
        Some(track) => on_a_track(rules, track, &from[slot], &to[slot]),
        None => {
            let [old, new] = [from, to].map(|position| number(rules.look().states(), &position[slot]));
            format!("{cell} {}: {old} → {new}", name(slot))
        }
    };
    let by_verb = changed.into_iter().ordered_by_key(verb).chunk_by(verb);
    let phrases = by_verb.into_iter().map(|(verb, slots)| match verb {
        Some(verb) => format!("{verb} {}", few(slots.map(name), ", ")),
        None => few(slots.map(change), ", "),
    });
    Ok(Some({ phrases }.join("; "))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| "change nothing".into()))
}

/// "score 0 → 15", for each tracked number that changes.
pub fn on_tracks(rules: &Rules, from: &[Int], to: &[Int]) -> Vec<String> {
    changed(from, to).into_iter().map(|track| on_a_track(rules, track, &from[track], &to[track])).gather()
}

fn on_a_track(rules: &Rules, track: usize, old: &Int, new: &Int) -> String {
    let track = &rules.tracks()[track];
    let [old, new] = [old, new].map(|value| number(track.values.look.states(), value));
    format!("{} {old} → {new}", track.name.text)
}

fn on_heaps(rules: &Rules, from: &[Int], to: &[Int]) -> String {
    let changes = from.iter().merge_join_by(to, Ord::cmp).gather_vec();
    let gone = changes.iter().filter_map(|change| change.as_ref().just_left().copied()).gather_vec();
    let new = changes.iter().filter_map(|change| change.as_ref().just_right().copied()).gather_vec();
    let sum = |sizes: Vec<&Int>| match sizes.is_empty() {
        true => "0".into(),
        false => few(sizes.into_iter().map(|size| number(&[], size)), " + "),
    };
    // A heap that such a move makes may have the size of one that it throws away, and has not stayed.
    let discards = rules.moves.iter().any(|rule| matches!(rule.effect, Effect::Leave { only: true, .. }));
    match gone[..] {
        [heap] if !discards => format!("{} → {}", number(&[], heap), sum(new)),
        _ => format!("leave {}", sum(to.iter().gather())),
    }
}

/// The name of its state, if it has one.
pub fn number(states: &[String], value: &Int) -> String {
    let state = value.to_usize().and_then(|value| states.get(value).cloned());
    state.unwrap_or_else(|| excerpt(&value.to_string()).replace('-', "−"))
}

pub fn few(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let first = items.by_ref().take(MOST_NAMED).join(separator);
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
