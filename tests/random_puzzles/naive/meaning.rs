//! What a puzzle means, as far as a little effort shows it: enough to tell two puzzles apart.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::evaluate::Scope;
use super::{Oracle, Outcome, Position};

const MOST_CASES: usize = 6;
const MOST_POSITIONS: usize = 24;

/// Observations, each under what was observed. What could not be worked out is missing.
#[derive(Default)]
pub struct Meaning(BTreeMap<String, String>);

impl Meaning {
    /// Something that both have worked out, and on which they disagree.
    pub fn difference(&self, other: &Meaning) -> Option<String> {
        self.0.iter().find_map(|(what, own)| {
            other
                .0
                .get(what)
                .filter(|theirs| *theirs != own)
                .map(|theirs| format!("{what}: {own} or {theirs}"))
        })
    }

    fn note(&mut self, what: String, value: Outcome<impl std::fmt::Debug>) {
        self.0.extend(value.map(|value| (what, format!("{value:?}"))));
    }

    fn note_play(&mut self, case: &str, scope: &Scope) -> Outcome<()> {
        let mut instance = scope.instance()?;
        let start = instance.start();
        self.note(format!("{case}, the start"), start.clone());
        let mut positions: Vec<Position> = start.into_iter().collect();
        if instance.rules.heaps.is_none() {
            self.note(format!("{case}, the number of positions"), Ok(instance.layout.count()));
            positions.extend(instance.layout.positions(MOST_POSITIONS / 2));
        }
        for place in 0..MOST_POSITIONS {
            let Some(position) = positions.get(place).cloned() else { break };
            let next = instance.successors(&position)?.into_iter().sorted().dedup().collect_vec();
            self.note(format!("{case}, the moves from {position:?}"), Ok(&next));
            self.note(format!("{case}, whether {position:?} is a goal"), instance.is_goal(&position));
            positions.extend(next.into_iter().filter(|own| !positions.contains(own)).collect_vec());
        }
        Ok(())
    }
}

impl Oracle {
    pub fn meaning(&self) -> Meaning {
        let mut meaning = Meaning::default();
        for (index, question) in self.rules.questions.iter().enumerate() {
            let mut cases = Vec::new();
            let is_thinned = self.sample(question, None, &mut |scope| {
                let values = scope.names.iter().map(|name| name.1).collect_vec();
                let case = format!("question {index} at {values:?} from {:?}", scope.position);
                if cases.len() < MOST_CASES {
                    _ = self.afresh(|| meaning.note_play(&case, scope));
                    meaning.note(case.clone(), self.afresh(|| scope.answer(&question.body)));
                }
                cases.push(case);
                Ok(true)
            });
            if is_thinned == Ok(false) {
                meaning.note(
                    format!("the cases of question {index}"),
                    Ok(cases.iter().sorted().dedup().collect_vec()),
                );
            }
        }
        meaning
    }
}
