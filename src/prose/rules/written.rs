//! Blackboards and words, and the moves on them.

use super::{changes, pieces};
use crate::base::gather::Gather;
use crate::prose::terms::Wording;
use crate::prose::terms::written::in_quotes;
use crate::prose::text::{Text, say};
use crate::prose::words::{clauses, list};
use crate::puzzle::{Kind, MoveRule, Range, Rewrite, Spelling};

/// "the word “MI”"
pub fn word(words: &Wording<'_>, spelling: &Spelling) -> Text {
    match words.spelling(spelling, &[]) {
        none if none.is_empty() => "the empty word".into(),
        letters => say!("the word {}", letters),
    }
}

/// What is written at the start, and what may be.
pub fn start(words: &Wording<'_>) -> Vec<Text> {
    match &words.rules.kind {
        Kind::Blackboard { entries, values, .. } => {
            let start = match entries.entries.is_empty() {
                true => "Some numbers stand on a blackboard.".into(),
                false => say!("At the start the blackboard holds {}.", words.entries(entries)),
            };
            let bounded = !matches!(values.range, Range::Integers);
            [start]
                .into_iter()
                .chain(bounded.then(|| say!("Each <cell> is {}.", pieces::holding(words, values))))
                .gather()
        }
        Kind::Word(stated) => {
            let letters = list(stated.alphabet.iter().map(|letter| in_quotes(&letter.to_string())), "and");
            let start = match stated.start.parts.is_empty() {
                true => say!("A word is made of the letters {}.", letters),
                false => say!("We start with {}.", word(words, &stated.start)),
            };
            let ring = "It is written round a ring, so that it has no first letter.";
            [start].into_iter().chain(stated.is_ring.then(|| ring.into())).gather()
        }
        Kind::Slots { .. } | Kind::Tiling { .. } | Kind::Heaps { .. } => Vec::new(),
    }
}

/// "rub out a and b, and write a + b"
pub fn writing(words: &Wording<'_>, rule: &MoveRule) -> Text {
    let taken = match rule.taken() {
        [] => None,
        names => Some(say!("rub out {}", list(names.iter().map(|name| Text::name(&name.text)), "and"))),
    };
    let written = rule.lists().iter().map(|entries| say!("write {}", words.entries(entries)));
    let changed = (!rule.changes().is_empty()).then(|| changes::changes(words, rule.changes()));
    match clauses(taken.into_iter().chain(written).chain(changed)) {
        nothing if nothing.is_empty() => "change nothing".into(),
        deeds => deeds,
    }
}

/// "replace “III” by “U”, anywhere in the word"
pub fn rewriting(words: &Wording<'_>, Rewrite { sides, names, is_whole, is_two_way }: &Rewrite) -> Text {
    let [from, to] = sides.each_ref().map(|side| words.spelling(side, names));
    let or_empty = |side: &Text| if side.is_empty() { "the empty word".into() } else { side.clone() };
    let deed = match (from.is_empty(), to.is_empty()) {
        _ if *is_whole => say!("if the whole word is {}, replace it by {}", or_empty(&from), or_empty(&to)),
        (true, true) => "change nothing".into(),
        (true, false) => say!("put in {} at any one place", to),
        (false, true) => say!("strike out {} at any one place", from),
        (false, false) => say!("replace {} by {} at any one place", from, to),
    };
    let each = list(names.iter().map(|name| Text::name(name)), "and");
    let free = match names.len() {
        0 => None,
        1 => Some(say!(", where {} is any string of letters, perhaps of none", each)),
        _ => Some(say!(", where {} are any strings of letters, perhaps of none", each)),
    };
    say!("{}{}{}", deed, is_two_way.then_some(", or do the reverse"), free)
}
