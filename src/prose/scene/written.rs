//! A blackboard or a word in words, and a move on one.

use itertools::Itertools;

use super::Scene;
use super::moves::kind;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::spelt;
use crate::prose::terms::written::in_quotes;
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::{list, number, short_list, times};

/// So many numbers in a row, or equal ones, are told as one run.
const SHORTEST_RUN: usize = 6;
const MOST_RUNS: usize = 40;
const LONGEST_WORD: usize = 60;

/// "1, 2 and 5", "1 to 20", "3 (10 times)"
pub fn in_runs(numbers: &[Int]) -> Vec<Text> {
    let equal = numbers.iter().dedup_with_count().gather_vec();
    let each = equal
        .chunk_by(|a, b| a.0 == 1 && b.0 == 1 && (b.1 - a.1).is_one() && a.1.is_whole())
        .flat_map(|run| match run {
            [(count, only)] if *count >= SHORTEST_RUN => {
                vec![say!("{}\u{A0}({})", *only, times(&Int::from(*count)))]
            }
            [(_, first), .., (_, last)] if run.len() >= SHORTEST_RUN => {
                vec![say!("{}\u{A0}to\u{A0}{}", *first, *last)]
            }
            _ => run.iter().flat_map(|(count, each)| vec![number(each); *count]).gather(),
        });
    each.gather()
}

/// “MIU”. A long word is told by the stretches that repeat in it.
fn letters(word: &[Int]) -> Text {
    let (mut parts, mut plain, mut at) = (Vec::new(), 0, 0);
    while at < word.len() && word.len() > LONGEST_WORD {
        let copies = |period: usize| {
            word[at..].chunks(period).take_while(|next| Some(*next) == word.get(at..at + period)).count()
        };
        match (1..=4).map(|period| (period, copies(period))).find(|(_, copies)| *copies >= 2 * SHORTEST_RUN) {
            Some((period, copies)) => {
                parts.extend((plain < at).then(|| in_quotes(&spelt(&word[plain..at]))));
                parts.push(say!("({} times {})", copies, in_quotes(&spelt(&word[at..at + period]))));
                at += period * copies;
                plain = at;
            }
            None => at += 1,
        }
    }
    parts.extend((plain < word.len()).then(|| in_quotes(&spelt(&word[plain..]))));
    parts.joined(" ")
}

impl Scene<'_, '_> {
    /// As one of many: “MIU”, or "{1, 2, 5}".
    pub(super) fn written_briefly(&self, position: &[Int]) -> Text {
        let (written, tracked) = self.instance.parts_of(position);
        let beside = self.tracks_in_words(&super::positions::as_pattern(tracked));
        match self.rules.word() {
            Some(_) if written.is_empty() => "the empty word".into(),
            Some(_) => letters(written),
            None => say!(
                "[{}]{}",
                crate::prose::words::elided(in_runs(written), MOST_RUNS).joined(", "),
                (!beside.is_empty()).then(|| say!(" with {}", list(beside, "and")))
            ),
        }
    }

    /// As it would follow "with".
    pub(super) fn written_in_words(&self, position: &[Int]) -> Text {
        let (written, tracked) = self.instance.parts_of(position);
        let main = match (self.rules.word(), written) {
            (Some(_), []) => "the empty word".into(),
            (Some(word), _) => {
                say!("the {} {}", if word.is_ring { "ring" } else { "word" }, letters(written))
            }
            (None, []) => "nothing on the blackboard".into(),
            (None, [only]) => say!("just {} on the blackboard", only),
            (None, _) => say!("{} on the blackboard", short_list(in_runs(written), "and", MOST_RUNS)),
        };
        let beside = self.tracks_in_words(&super::positions::as_pattern(tracked));
        main + (!beside.is_empty()).then(|| say!(", and {}", list(beside, "and")))
    }

    /// "rub out 1 and 2, and write 3", for a move that leads from one position to the other.
    pub fn written_move(&self, name: &MoveName, before: &[Int], after: &[Int]) -> Text {
        let (rule, kind) = (&self.rules.moves[name.index()], kind(self.rules, name.index()));
        if self.rules.word().is_some() {
            let at = super::moves::binder_values(self.rules, name);
            return say!(
                "{}{}{}",
                kind,
                name.mirrored.then_some(" backwards"),
                (!at.is_empty()).then(|| say!(" with {}", at))
            );
        }
        let taken = &name.at[..rule.taken().len()];
        let mut change = self.instance.parts_of(after).0.iter().chain(taken).counts();
        self.instance
            .parts_of(before)
            .0
            .iter()
            .for_each(|entry| _ = change.entry(entry).and_modify(|count| *count -= 1));
        let new =
            change.into_iter().flat_map(|(entry, count)| vec![entry.clone(); count]).ordered().gather_vec();
        let new = short_list(in_runs(&new), "and", MOST_RUNS);
        let deed = match (taken.is_empty(), new.is_empty()) {
            (true, true) => return kind,
            (true, false) => say!("write {}", new),
            (false, true) => say!("rub out {}", list(taken, "and")),
            (false, false) => say!("replace {} by {}", list(taken, "and"), new),
        };
        if self.rules.moves.len() > 1 && !self.rules.tracks().is_empty() {
            say!("{}: {}", kind, deed)
        } else {
            deed
        }
    }
}
