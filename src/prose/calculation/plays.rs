//! The rule Play, and a move that breaks a trend, for any size.

use itertools::Itertools;

use super::{Teller, goal_in_words};
use crate::base::gather::Gather;
use crate::kernel::{Breach, Made, Poly, without_modulus};
use crate::prose::document::{Block, paragraph};
use crate::prose::scene::moves::kind;
use crate::prose::terms::state_name;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{list, times, tuple};
use crate::puzzle::Query;

impl Teller<'_> {
    /// “pay” with i = 2
    fn chosen(&self, (rule, at): &(usize, Vec<Poly>)) -> Text {
        let (rules, values) = (self.words.rules, at.iter().map(|value| self.formulas.number(value)));
        let names = rules.moves[*rule].clause.binders.iter().flat_map(|binder| &binder.names).gather_vec();
        match names.len() {
            _ if at.is_empty() => kind(rules, *rule),
            0 => say!("{} at <cell>\u{A0}{}", kind(rules, *rule), tuple(values)),
            _ => say!(
                "{} with {}",
                kind(rules, *rule),
                list(
                    names.iter().zip(values).map(|(name, value)| math!(
                        "{} = {}",
                        Text::name(&name.text),
                        value
                    )),
                    "and"
                )
            ),
        }
    }

    fn rounds(&self, Made { moves, times: count, gain: (gains, changes_cells), .. }: &Made) -> Text {
        let made = moves.iter().map(|name| self.chosen(name)).joined(", then ");
        let often = match count.as_ref().map(|count| (count, count.as_number())) {
            None => "again and again".into(),
            Some((_, Some(number))) if number.is_one() => return say!("Make {}.", made),
            Some((_, Some(number))) => times(&number),
            Some((count, None)) => say!("{} times", self.formulas.number(count)),
        };
        let gains = self.words.rules.tracks().iter().zip(gains).filter(|(_, gain)| !gain.is_zero());
        let gains = list(
            gains.map(|(track, gain)| {
                say!("{} by {}", Text::name(&track.name.text), self.formulas.number(gain))
            }),
            "and",
        );
        let effect = match (gains.is_empty(), changes_cells) {
            (true, false) => "brings back the same position".into(),
            (false, false) => say!("changes {}", gains),
            (_, true) => "changes the position in the same way".into(),
        };
        say!(
            "Make {}{} {}. Each time this {}, and no condition or bound comes to forbid it.",
            made,
            (moves.len() > 1).then_some(", and do so"),
            often,
            effect
        )
    }

    pub(super) fn play(&self, rounds: &[Made]) -> Vec<Block> {
        let ending = match self.aim.query {
            Query::AlwaysEnds => "So play can go on for ever.".into(),
            _ if rounds.is_empty() => {
                say!("The start is already {}.", goal_in_words(self.words, self.aim.subject.as_ref()))
            }
            _ => say!("That leads to {}.", goal_in_words(self.words, self.aim.subject.as_ref())),
        };
        rounds.iter().map(|made| self.rounds(made)).chain([ending]).map(paragraph).gather()
    }

    pub(super) fn breach(
        &mut self,
        Breach { usual, except, tracks, chosen, has_modulus, working }: &Breach,
    ) -> Vec<Block> {
        let Some(quantity) = &self.aim.subject else { return Vec::new() };
        let (mut blocks, rules, formulas) = (self.introduce(quantity), self.words.rules, &self.formulas);
        let held = |value: &Poly| {
            value
                .as_number()
                .and_then(|value| state_name(rules.look(), &value))
                .map_or_else(|| say!("holds {}", formulas.number(value)), |state| say!("is {}", state))
        };
        let cells = except.iter().map(|(cell, value)| {
            say!("<cell>\u{A0}{} {}", tuple(cell.iter().map(|index| formulas.number(index))), held(value))
        });
        let others = rules
            .board()
            .map(|_| say!("every {}<cell> {}", (!except.is_empty()).then_some("other "), held(usual)));
        let numbers = rules
            .tracks()
            .iter()
            .zip(tracks)
            .map(|(track, value)| math!("{} = {}", Text::name(&track.name.text), formulas.number(value)));
        let position = list(cells.chain(others).chain(numbers), "and");
        let divided = without_modulus(quantity).filter(|_| *has_modulus);
        let changes = working.cases.iter().map(|case| {
            let [before, after] = [formulas.value(&case.values[0])?, formulas.value(&case.values[1])?];
            Some(if before == after {
                say!("is {} both before and after it", before)
            } else {
                say!("goes from {} to {}", before, after)
            })
        });
        let changes = changes
            .gather::<Option<Vec<_>>>()
            .map(|all| list(all.into_iter().unique(), "or"))
            .unwrap_or("does not do what is said, as the <checker> works out".into());
        let remainders = divided.map(|(_, modulus)| {
            say!(", which changes its remainder on division by {}", self.words.formula(modulus))
        });
        let name = self.name(divided.map_or(quantity, |(number, _)| number));
        blocks.push(paragraph(say!(
            "Take the position in which {}. There {} is allowed, and {} {}{}.",
            position,
            self.chosen(chosen),
            name,
            changes,
            remainders
        )));
        blocks
    }
}
