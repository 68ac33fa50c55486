//! Evaluates a question for all values of its binders at once, from accepted facts and lemmas alone.

use super::Upheld;
use crate::automata::Logic;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Counterexample, Datum};
use crate::check::conclude::Conclusion;
use crate::check::ledger::Ledger;
use crate::check::rejection::{Checked, Refusal, Rejection, require};
use crate::model::{Fault, Flow, LISTED_BELOW, Listing, OpenCase, Reach, Row, Value};
use crate::puzzle::{Form, Query, Question, TermKind};

/// How a question was settled by automata.
#[derive(Debug)]
pub struct AllSizes {
    pub cases: Vec<OpenCase>,
    pub lemmas: Vec<Upheld>,
}

impl Ledger<'_> {
    pub(in crate::check) fn for_all_sizes(
        &self,
        question: &Question,
        counterexample: Option<Counterexample>,
    ) -> Checked<Conclusion> {
        let logic = Logic(self.family.budget);
        self.lemmas.upheld.take();
        self.lemmas.rejection.take();
        if let Some(Counterexample { start, .. }) = &counterexample {
            require(
                question.form == Form::Claim && question.every_start == start.is_some(),
                Rejection::NoCounterexample,
            )?;
        }
        let cases =
            self.family.translate(question, self, counterexample.as_ref()).map_err(|fault| {
                match (self.lemmas.rejection.take(), fault) {
                    (Some(rejection), Fault::Unsettled(_)) => rejection.into(),
                    (_, fault) => Refusal::from(fault).blaming_the_evidence(),
                }
            })?;
        let mut conclusion = Conclusion { counterexample, ..Conclusion::default() };
        if question.form == Form::Claim {
            let mut failure = None;
            for case in &cases {
                failure = failure.or(case.counterexample(logic)?);
            }
            conclusion.value = Datum::Truth(failure.is_none());
            conclusion.starts.by_cycle_lemma =
                question.every_start && cases.iter().any(|case| case.start.is_none());
            match failure {
                Some(failure) if conclusion.counterexample.is_none() => {
                    return Err(Rejection::fails(question, &failure).into());
                }
                failure => require(
                    failure.is_some() == conclusion.counterexample.is_some(),
                    Rejection::NoCounterexample,
                )?,
            }
        } else {
            self.list(question, &cases, &mut conclusion)?;
        }
        Ok(Conclusion {
            all_sizes: Some(AllSizes { cases, lemmas: self.lemmas.upheld.take() }),
            ..conclusion
        })
    }

    /// Reads the values that an `ask` lists off the automata.
    fn list(&self, question: &Question, cases: &[OpenCase], conclusion: &mut Conclusion) -> Checked<()> {
        let (logic, mut listing) = (Logic(self.family.budget), Listing::default());
        self.family.each_case(question, self, Reach::UpTo((LISTED_BELOW - 1).into()), &mut |scope| {
            let binders: Vec<Int> = scope.bound_numbers().gather();
            let found = cases.iter().find_map(|case| case.value_for(logic, &binders).transpose());
            let value = match (found.ok_or(Fault::Varies)??, &question.body.kind) {
                (_, TermKind::Query(Query::LosingPositions, _)) => Value::Nothing,
                (number, _) if question.body.is_condition() => Value::Truth(number.is_one()),
                (number, _) => Value::Number(number),
            };
            conclusion.cases += 1;
            if question.form != Form::Which || value == Value::Truth(true) {
                listing.push(Row { binders, value })?;
            }
            Ok(Flow::Continue)
        })?;
        conclusion.rows = listing.rows;
        conclusion.list_rows(question);
        Ok(())
    }
}
