//! From verdicts to a certificate's answers, and back.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use super::{Tally, Verdict};
use crate::base::diagnostic::Problem;
use crate::base::text::excerpt;
use crate::certificate::{Datum, Entry, Fact, Lemma};
use crate::check::{Refusal, Rejection, Upheld, judge};
use crate::model::Family;

pub fn entry(verdict: &Verdict) -> Entry {
    let Verdict::Verified(verified) = verdict else { return Entry { undecided: true, ..Entry::default() } };
    let (mut facts, mut places) = (Vec::new(), HashMap::new());
    for accepted in &verified.facts {
        let place = *places.entry((accepted.query, Arc::as_ptr(&accepted.evidence))).or_insert(facts.len());
        if place == facts.len() {
            facts.push(Fact {
                query: accepted.query.words().into(),
                cases: Vec::new(),
                evidence: accepted.evidence.clone(),
            });
        }
        facts[place].cases.push(accepted.case.clone());
    }
    let (bound, counterexample) = (verified.bound.clone(), verified.counterexample.clone());
    let lemma = |own: &Upheld| Lemma {
        query: own.query.words().into(),
        set: own.set.clone(),
        evidence: own.evidence.clone(),
    };
    let all_sizes = verified.all_sizes.as_ref().map(|found| found.lemmas.iter().map(lemma).collect());
    Entry { value: verified.value.clone(), undecided: false, bound, counterexample, facts, all_sizes }
}

/// Judges each answer by itself. Fails only if the puzzle itself is wrong.
pub fn check_all<'a>(
    family: &'a Family<'a>,
    entries: Vec<Result<Entry, String>>,
    tally: &Cell<Tally>,
) -> Result<Vec<Verdict>, Problem> {
    let questions = &family.rules.questions;
    let miscounted = Rejection::Miscounted { answers: entries.len(), questions: questions.len() };
    // With answers to spare, there is no telling which belongs to which question.
    let has_spare = entries.len() > questions.len();
    let mut entries = entries.into_iter().filter(|_| !has_spare);
    let mut verdict_on = |question| match entries.next() {
        None => Ok(Verdict::Rejected(miscounted.clone())),
        Some(Err(error)) => Ok(Verdict::Rejected(Rejection::Unreadable(excerpt(&error)))),
        Some(Ok(entry)) if entry.undecided && entry.value == Datum::Nothing => {
            Ok(Verdict::Undecided("the certificate leaves this question open".into()))
        }
        Some(Ok(entry)) => match judge(family, question, entry) {
            Ok(verified) => Ok(Verdict::Verified(verified)),
            Err(Refusal::Rejected(rejection)) => Ok(Verdict::Rejected(rejection)),
            Err(Refusal::Fault(fault)) => fault.reason().map(Verdict::Undecided),
        },
    };
    let verdicts = questions.iter().enumerate().map(|(current, question)| {
        tally.set(Tally { current, answered: current, questions: questions.len() });
        verdict_on(question)
    });
    verdicts.collect()
}
