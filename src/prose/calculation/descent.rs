//! The rule Descent.

use super::Teller;
use crate::kernel::{Descending, Followed};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::text::say;
use crate::puzzle::{Play, TermKind, Trend};
use itertools::Itertools;

impl Teller<'_> {
    pub(super) fn descent(&mut self, given: &[Followed], measures: &[Descending]) -> Vec<Block> {
        let mut blocks = Vec::new();
        let steady = measures
            .iter()
            .flat_map(|measure| &measure.steady)
            .filter(|steady| steady.quantity.contains(&TermKind::reads_position));
        for each in given.iter().chain(steady).unique_by(|each| each.quantity.to_string()) {
            blocks.extend(self.introduce(&each.quantity));
            blocks.extend(self.followed(each));
        }
        for (place, Descending { followed, bound, steady, .. }) in measures.iter().enumerate() {
            blocks.extend((!blocks.is_empty()).then(|| lead("Next.")));
            blocks.extend(self.introduce(&followed.quantity));
            blocks.extend(
                (place > 0).then(|| paragraph("Now take the moves that may leave all this as it is.")),
            );
            blocks.extend(self.changes(followed));
            let [goes, beyond, extreme] = match followed.trend {
                Some(Trend::AlwaysRises) => ["rise", "more", "greatest"],
                _ => ["fall", "less", "least"],
            };
            let name = self.name(&followed.quantity);
            let reason = match steady {
                Some(steady) if steady.quantity.contains(&TermKind::reads_position) => {
                    say!("term by term, it is never {} than {}", beyond, self.name(&steady.quantity))
                }
                _ => match self.formulas.value(bound) {
                    Some(bound) => say!("it is never {} than {}", beyond, bound),
                    None => say!("each of its terms has a {} value", extreme),
                },
            };
            let until = (self.aim.query.is_about_worth() && self.words.rules.play == Some(Play::GoalWins))
                .then_some("until the goal is reached ");
            let between = (place > 0).then_some(" in between");
            blocks.push(paragraph(say!(
                "But {} is a whole number, and {}{}. So it can {} only finitely often{}.",
                name,
                until,
                reason,
                goes,
                between
            )));
        }
        blocks.push(paragraph(if measures.is_empty() {
            "No move is ever allowed, so play ends at once."
        } else {
            "Hence the moves run out."
        }));
        blocks
    }
}
