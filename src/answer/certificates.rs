//! From verdicts to a certificate's answers, and back.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use super::{Tally, Verdict};
use crate::base::budget::Limit;
use crate::base::diagnostic::Problem;
use crate::base::gather::Gather;
use crate::certificate::{Entry, Fact, Lemma, Unread, answers_in};
use crate::check::{Refusal, Rejection, Upheld, judge};
use crate::model::{Family, Fault};
use crate::upgrade::from_version_1;

/// A verdict as a certificate holds it, with each piece of evidence once.
pub fn entry(verdict: &Verdict) -> Entry {
    let Some(verified) = verdict.verified() else { return Entry { undecided: true, ..Entry::default() } };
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
    let lemma = |upheld: &Upheld| Lemma {
        query: upheld.query.words().into(),
        set: upheld.set.clone(),
        evidence: upheld.evidence.clone(),
    };
    let all_sizes = verified.all_sizes.as_ref().map(|found| found.lemmas.iter().map(lemma).gather());
    let branches = verified.branches.iter().map(|(branch, _)| branch.clone()).gather();
    Entry {
        value: verified.value.clone(),
        undecided: false,
        bound,
        counterexample,
        facts,
        all_sizes,
        branches,
    }
}

/// Judges each answer by itself. Fails only if the puzzle itself is wrong, or the text is no certificate.
pub fn check_all<'a>(
    family: &'a Family<'a>,
    json: &str,
    tally: &Cell<Tally>,
) -> Result<Vec<Verdict>, Problem> {
    let (questions, answers) = (&family.rules.questions, answers_in(json, family.budget)?);
    let verified = |place: usize| {
        let answers = answers.as_ref().map_err(Limit::clone)?;
        // With answers to spare, there is no telling which belongs to which question.
        let written = answers.get(place).filter(|_| answers.len() <= questions.len());
        let written =
            written.ok_or(Rejection::Miscounted { answers: answers.len(), questions: questions.len() })?;
        let text = if written.version == 1 { from_version_1(written.text) } else { written.text.into() };
        if let Cow::Owned(copy) = &text {
            family.budget.keep(copy.capacity())?;
        }
        match Entry::read(&text, family.budget) {
            Err(Unread::Malformed(why)) => Err(Rejection::Unreadable(why).into()),
            Err(Unread::Limit(limit)) => Err(limit.into()),
            Ok(entry) if entry.undecided => {
                Err(Refusal::Fault(Fault::Unsettled("the certificate leaves this question open".into())))
            }
            Ok(entry) => judge(family, &questions[place], entry),
        }
    };
    let verdict = |current: usize| {
        tally.set(Tally { current, answered: current, questions: questions.len() });
        match family.budget.keeping_if_ok(|| verified(current)) {
            Ok(verified) => Ok(Verdict::Verified(verified)),
            Err(Refusal::Rejected(rejection)) => Ok(Verdict::Rejected(rejection)),
            Err(Refusal::Fault(fault)) => fault.reason().map(Verdict::Undecided),
        }
    };
    (0..questions.len()).map(verdict).gather()
}
