//! Terms about a blackboard or a word, and the lists and spellings that state one.

use super::{Quantifier, Wording};
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{clauses, list};
use crate::puzzle::{Binder, NumberList, Part, Source, Spelling};

/// Letters as they stand, however many.
pub fn in_quotes(letters: &str) -> Text {
    say!("“{}”", letters.to_owned())
}

impl Wording<'_> {
    /// "the number of entries"
    pub(super) fn size(&self) -> Text {
        match self.rules.word() {
            Some(_) => "the length of the word".into(),
            None if self.rules.heaps().is_some() => "the number of <heaps>".into(),
            None => "the number of <cells>".into(),
        }
    }

    /// "the number of letters I"
    pub fn occurrences_in_words(&self, letters: &str) -> Text {
        match letters.chars().count() {
            1 if letters.chars().all(|digit| digit.is_ascii_digit()) => {
                say!("the number of digits\u{A0}{}", letters.to_owned())
            }
            1 if letters.chars().all(char::is_alphabetic) => {
                say!("the number of letters\u{A0}{}", letters.to_owned())
            }
            _ => say!("the number of places where {} stands", in_quotes(letters)),
        }
    }

    /// "n(I)"
    pub(super) fn occurrences(&self, letters: &str) -> Text {
        let symbol = |letters: &str| {
            let letters = if letters.chars().all(char::is_alphanumeric) {
                letters.to_owned()
            } else {
                format!("“{letters}”")
            };
            math!("{}({})", Text::name(&self.free(&["n", "N", "c"])), Text::name(&letters))
        };
        let first =
            self.rules.word().and_then(|word| word.alphabet.iter().find(|letter| letter.is_alphanumeric()));
        let key = match first.map(char::to_string) {
            Some(first) if letters.chars().count() == 1 && letters.chars().all(char::is_alphanumeric) => {
                say!(
                    "Write {} for {}, and likewise for the others.",
                    symbol(&first),
                    self.occurrences_in_words(&first)
                )
            }
            _ => say!("Write {} for {}.", symbol(letters), self.occurrences_in_words(letters)),
        };
        symbol(letters).with_key(key)
    }

    /// “M” x x. `names` are those of its move.
    pub fn spelling(&self, spelling: &Spelling, names: &[String]) -> Text {
        let part = |part: &Part| match part {
            Part::Letters(letters, _) if letters.is_empty() => None,
            Part::Letters(letters, None) => Some(in_quotes(letters)),
            Part::Letters(letters, Some(copies)) => {
                Some(say!("({} times {})", self.factor(copies), in_quotes(letters)))
            }
            Part::Any(name) => Some(Text::name(&names[*name])),
        };
        spelling.parts.iter().filter_map(part).joined("\u{A0}")
    }

    /// "the numbers from 1 to n", "a − b and 2"
    pub fn entries(&self, list: &NumberList) -> Text {
        clauses(list.runs().map(|run| self.run(run)))
    }

    fn run(&self, NumberList { entries, clause, .. }: &NumberList) -> Text {
        let Some((last, earlier)) = entries.split_last() else { return "nothing".into() };
        let repeated = match (&clause.binders[..], &clause.condition) {
            ([], _) => self.enclosed(last),
            ([Binder { names, source: Source::Range(first, end), .. }], None)
                if last.kind.is_local() && last.name.as_deref() == Some(&names[0].text) =>
            {
                say!("the numbers from\u{A0}{}\u{A0}to\u{A0}{}", self.enclosed(first), self.enclosed(end))
            }
            ([Binder { source: Source::Range(first, end), .. }], None)
                if first.as_number().is_some_and(|first| first.is_one())
                    && !last.contains(&|kind| kind.is_local()) =>
            {
                say!("{}\u{A0}copies of {}", self.enclosed(end), self.enclosed(last))
            }
            _ => say!(
                "{}{} for {}",
                (!earlier.is_empty()).then_some("also "),
                self.enclosed(last),
                self.ranging(clause, Quantifier::Each)
            ),
        };
        list(earlier.iter().map(|entry| self.enclosed(entry)).chain([repeated]), "and")
    }
}
