//! A move in few enough words for a button.

use itertools::Itertools;

use super::nouns::told;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::excerpt;
use crate::model::{Instance, Layout};
use crate::puzzle::{Effect, Look, Rules};

const MOST_NAMED: usize = 8;

pub fn changed(from: &[Int], to: &[Int]) -> Vec<usize> {
    from.iter().zip(to).positions(|(old, new)| old != new).gather()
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
    if instance.rules().heaps().is_some() {
        return on_heaps(instance.rules(), from, to);
    }
    let name = |slot: usize| label(instance, layout, slot);
    let pieces = instance.rules().board().map(|board| &board.values.look);
    let verb = |slot: &usize| match pieces.filter(|_| *slot < layout.cells()) {
        Some(look) if look.is_switch() => Some("flip"),
        Some(Look::Squares) => Some(if to[*slot].is_zero() { "uncover" } else { "cover" }),
        Some(Look::Pegs) => Some(if to[*slot].is_zero() { "empty" } else { "fill" }),
        _ => None,
    };
    let (rules, cell) = (instance.rules(), told(instance.rules(), "<cell>"));
    let change = |slot: usize| {
        let track = slot.checked_sub(layout.cells()).map(|track| &rules.tracks()[track]);
        let states = track.map_or(rules.look(), |track| &track.values.look).states();
        let [old, new] = [&from[slot], &to[slot]].map(|value| {
            value.to_usize().and_then(|value| states.get(value).cloned()).unwrap_or_else(|| number(value))
        });
        match track {
            None => format!("{cell} {}: {old} → {new}", name(slot)),
            Some(_) => format!("{} {old} → {new}", name(slot)),
        }
    };
    let by_verb = changed(from, to).into_iter().ordered_by_key(verb).chunk_by(verb);
    let phrases = by_verb.into_iter().map(|(verb, slots)| match verb {
        Some(verb) => format!("{verb} {}", few(slots.map(name), ", ")),
        None => few(slots.map(change), ", "),
    });
    Some({ phrases }.join("; ")).filter(|words| !words.is_empty()).unwrap_or_else(|| "change nothing".into())
}

fn on_heaps(rules: &Rules, from: &[Int], to: &[Int]) -> String {
    let changes = from.iter().merge_join_by(to, Ord::cmp).gather_vec();
    let gone = changes.iter().filter_map(|change| change.as_ref().just_left().copied()).gather_vec();
    let new = changes.iter().filter_map(|change| change.as_ref().just_right().copied()).gather_vec();
    let sum = |sizes: Vec<&Int>| match sizes.is_empty() {
        true => "0".into(),
        false => few(sizes.into_iter().map(number), " + "),
    };
    // A heap that such a move makes may have the size of one that it throws away, and has not stayed.
    let discards = rules.moves.iter().any(|rule| matches!(rule.effect, Effect::Leave { only: true, .. }));
    match gone[..] {
        [heap] if !discards => format!("{} → {}", number(heap), sum(new)),
        _ => format!("leave {}", sum(to.iter().gather())),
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
