//! Where on a blackboard or a word a move is made, and what it does there.

use itertools::Itertools;

use super::words::{few, number, on_tracks};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::text::{excerpt, printable};
use crate::model::{Instance, spelt};
use crate::puzzle::{Effect, Part, Term};

/// The letters that a move matches.
struct Stretch {
    first: usize,
    /// `None` if the pattern has a power that is not a plain number.
    length: Option<usize>,
}

/// `None` for a move on the whole word, and on a blackboard.
fn stretch(instance: &Instance<'_>, name: &MoveName) -> Option<Stretch> {
    let Effect::Rewrite(rewrite) = &instance.rules().moves[name.index()].effect else { return None };
    let (place, lengths) = name.at[name.at.len() - rewrite.names.len() - 1..].split_first()?;
    let copies = |term: &Term| term.as_number()?.to_usize();
    let length = |part: &Part| match part {
        Part::Letters(letters, power) => {
            letters.chars().count().checked_mul(power.as_ref().map_or(Some(1), copies)?)
        }
        Part::Any(any) => lengths[*any].to_usize(),
    };
    let length = rewrite.sides[usize::from(name.mirrored)].parts.iter().map(length).sum();
    (!rewrite.is_whole).then_some(Stretch { first: place.to_usize()?, length })
}

fn taken<'n>(instance: &Instance<'_>, name: &'n MoveName) -> &'n [Int] {
    &name.at[..instance.rules().moves[name.index()].taken().len()]
}

/// The places of the entries that it takes, or of the letters that it matches. Where it matches none, those on
/// either side.
pub fn places(instance: &Instance<'_>, name: &MoveName, from: &[Int]) -> Vec<usize> {
    let written = instance.parts_of(from).0;
    let Some(Stretch { first, length }) = stretch(instance, name) else {
        if instance.rules().word().is_some() {
            return (0..written.len()).gather();
        }
        let equal = taken(instance, name).iter().ordered().dedup_with_count();
        return equal
            .flat_map(|(count, value)| (written.partition_point(|entry| entry < value)..).take(count))
            .gather();
    };
    let (size, is_ring) = (written.len(), instance.rules().word().is_some_and(|word| word.is_ring));
    let first = if is_ring { first + size } else { first };
    let places = match length.unwrap_or(1) {
        0 => first.saturating_sub(1)..first + 1,
        length => first..first + length,
    };
    places
        .filter(|place| is_ring || *place < size)
        .filter_map(|place| place.checked_rem(size))
        .ordered()
        .dedup()
        .gather()
}

/// "3, 5 → 7", or "rewrite letters 2 to 4, making “MU”".
pub fn in_words(instance: &Instance<'_>, name: &MoveName, from: &[Int], to: &[Int]) -> String {
    if instance.rules().word().is_some() {
        return on_a_word(stretch(instance, name), from, to);
    }
    let ((before, old), (after, new), taken) =
        (instance.parts_of(from), instance.parts_of(to), taken(instance, name));
    let with_taken = after.iter().chain(taken).ordered().merge_join_by(before, Ord::cmp);
    let written = with_taken.filter_map(|entry| entry.just_left()).gather_vec();
    let states = instance.rules().look().states();
    let listed = |entries: Vec<&Int>| few(entries.into_iter().map(|entry| number(states, entry)), ", ");
    let deed = match (taken, written.is_empty()) {
        ([], true) => None,
        ([], false) => Some(format!("write {}", listed(written))),
        (_, true) => Some(format!("rub out {}", listed(taken.iter().gather()))),
        (_, false) => Some(format!("{} → {}", listed(taken.iter().gather()), listed(written))),
    };
    let phrases = deed.into_iter().chain(on_tracks(instance.rules(), old, new)).join("; ");
    if phrases.is_empty() { "change nothing".into() } else { phrases }
}

fn on_a_word(stretch: Option<Stretch>, from: &[Int], to: &[Int]) -> String {
    let made = match to {
        [] => "the empty word".into(),
        _ => format!("“{}”", printable(&excerpt(&spelt(to)))),
    };
    let Some(Stretch { first, length }) = stretch.filter(|_| !from.is_empty()) else {
        return format!("make {made}");
    };
    let verb =
        if length.is_some_and(|length| to.len() + length == from.len()) { "strike out" } else { "rewrite" };
    let deed = match length {
        Some(0) | None if first == from.len() => "insert at the end".into(),
        Some(0) => format!("insert before letter {}", first + 1),
        Some(1) => format!("{verb} letter {}", first + 1),
        Some(length) => format!("{verb} letters {} to {}", first + 1, (first + length - 1) % from.len() + 1),
        None => format!("rewrite from letter {}", first + 1),
    };
    format!("{deed}, making {made}")
}
