//! What every property does: prove, compare, check the certificate, and try it on other rules.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use invarium::{Answer, Format, Integer, Options, Puzzle, Report, Status, Style, Value};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use serde_json::Value as Json;

use crate::rules::Position;

/// A search with no end would use up the default limit.
pub const STEPS_WHEN_UNDECIDED_IS_ALLOWED: u64 = 3_000_000;

/// What the naive side knows of an answer.
#[derive(Clone, Debug)]
pub enum Expected {
    Exactly(Value),
    /// `fewest moves`, after a search to this depth found nothing.
    NoneOrAbove(usize),
    /// An open `which`, as far as it was tried.
    MembersUpTo(i64, Vec<i64>),
    /// A claim about every start, with the starts that refute it.
    RefutedBy(BTreeSet<Position>),
    /// Anything else that can be tested of an answer.
    Passes(Test),
    /// The question has no answer.
    Undecided,
    Unknown,
}

/// Takes the answer, and the value that the certificate gives for it.
type Judge = dyn Fn(&Answer, &Json) -> TestCaseResult;

#[derive(Clone)]
pub struct Test(Rc<Judge>);

impl fmt::Debug for Test {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a test")
    }
}

/// A puzzle's text, with what is expected of each question.
pub struct Sample {
    text: String,
    expected: Vec<Expected>,
}

pub struct Trial {
    pub original: Sample,
    /// The same questions about slightly different rules.
    pub changed: Sample,
    pub must_be_decided: bool,
    /// The limit, where an answer may be left undecided.
    pub steps: u64,
    /// How many unsolvable starts to ask for, and all that there are.
    pub listing: Option<(usize, BTreeSet<Position>)>,
}

impl Expected {
    pub fn truth(truth: bool) -> Expected {
        Expected::Exactly(Value::Truth(truth))
    }

    pub fn number(number: usize) -> Expected {
        Expected::Exactly(integer(number as i64))
    }

    pub fn list(members: impl IntoIterator<Item = i64>) -> Expected {
        Expected::Exactly(Value::List(members.into_iter().map(integer).collect()))
    }

    pub fn truths(truths: impl IntoIterator<Item = bool>) -> Expected {
        Expected::Exactly(Value::List(truths.into_iter().map(Value::Truth).collect()))
    }

    pub fn passes(test: impl Fn(&Answer, &Json) -> TestCaseResult + 'static) -> Expected {
        Expected::Passes(Test(Rc::new(test)))
    }

    pub fn judge(&self, answer: &Answer, certified: &Json) -> TestCaseResult {
        let is_admitted = match (self, &answer.value) {
            (Expected::Passes(Test(test)), _) => {
                let failure = |error| TestCaseError::fail(format!("{error}\nin {answer:?}"));
                return test(answer, certified).map_err(failure);
            }
            (Expected::Exactly(expected), value) => expected == value,
            (Expected::NoneOrAbove(depth), Value::Integer(moves)) => *moves > Integer::from(*depth as i64),
            (Expected::NoneOrAbove(_), value) => *value == Value::None,
            (Expected::MembersUpTo(tried, members), Value::List(listed)) => {
                let last = answer.bound.as_ref().and_then(Integer::to_i64).unwrap_or(*tried).min(*tried);
                (0..=last).all(|number| members.contains(&number) == listed.contains(&integer(number)))
            }
            (Expected::RefutedBy(starts), Value::Truth(true)) => starts.is_empty(),
            (Expected::RefutedBy(starts), Value::Truth(false)) => {
                let start = answer.counterexample.as_ref().and_then(|found| found.start.as_deref());
                start.is_some_and(|start| starts.contains(&position(start)))
            }
            (Expected::MembersUpTo(..) | Expected::RefutedBy(_) | Expected::Undecided, _) => false,
            (Expected::Unknown, _) => true,
        };
        prop_assert!(is_admitted, "expected {self:?}, got {answer:?}");
        Ok(())
    }
}

impl Sample {
    pub fn new(rules: String) -> Sample {
        Sample { text: rules, expected: Vec::new() }
    }

    pub fn with(mut self, question: impl fmt::Display, expected: Expected) -> Sample {
        self.text = format!("{}\n{question}", self.text);
        self.expected.push(expected);
        self
    }

    fn puzzle(&self) -> Result<Puzzle, TestCaseError> {
        Ok(Puzzle::parse(&self.text)?)
    }

    fn agrees_with(&self, report: &Report, certificate: &Json) -> TestCaseResult {
        prop_assert_eq!(report.answers().len(), self.expected.len());
        for (index, (answer, expected)) in report.answers().iter().zip(&self.expected).enumerate() {
            if matches!(answer.status, Status::Proved | Status::Checked) {
                expected.judge(answer, &certificate["answers"][index]["value"])?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{}\n\nchanged to:\n{}", self.original.text, self.changed.text)
    }
}

impl Trial {
    /// For a puzzle that must be settled in any case.
    pub fn decided(original: Sample, changed: Sample) -> Trial {
        Trial { must_be_decided: true, ..Trial::open(original, changed) }
    }

    /// For a puzzle that may be left undecided, but never answered wrongly.
    pub fn open(original: Sample, changed: Sample) -> Trial {
        Trial {
            original,
            changed,
            must_be_decided: false,
            steps: STEPS_WHEN_UNDECIDED_IS_ALLOWED,
            listing: None,
        }
    }

    /// Returns the statuses of the answers, but for those to questions that have none.
    fn run(&self) -> Result<Vec<Status>, TestCaseError> {
        let options = match self.must_be_decided {
            true => Options::new(),
            false => Options::new().step_limit(self.steps),
        };
        let to_list = self.listing.as_ref().map_or(0, |(count, _)| *count);
        let report = self.original.puzzle()?.prove(&options.list_unreachable(to_list))?;
        let certificate: Json = serde_json::from_str(&report.certificate())?;
        self.original.agrees_with(&report, &certificate)?;
        self.lists_unsolvable_starts(&report)?;
        shows_no_internal_fault(&report)?;
        for answer in report.answers() {
            prop_assert!(answer.status != Status::Rejected, "{answer:?}");
            prop_assert!(answer.status == Status::Proved || !self.must_be_decided, "{answer:?}");
        }

        let checked = self.original.puzzle()?.check(report.certificate(), &Options::new())?;
        let outcomes = |report: &Report| {
            report.answers().iter().map(|answer| (answer.status, answer.value.clone())).collect_vec()
        };
        prop_assert_eq!(outcomes(&checked), outcomes(&report), "the check disagrees with the proof");
        shows_no_internal_fault(&checked)?;

        // Under changed rules, an exhaustive search may have no end.
        let limited = Options::new().step_limit(self.steps);
        let misapplied = self.changed.puzzle()?.check(report.certificate(), &limited)?;
        let outcome = self.changed.agrees_with(&misapplied, &certificate);
        prop_assert!(outcome.is_ok(), "the certificate passed for the changed puzzle: {outcome:?}");
        prop_assert!(!misapplied.render(Format::Text, &Style::new()).contains("internal error"));

        let answers = report.answers().iter().zip(&self.original.expected);
        let answerable = answers.filter(|(_, expected)| !matches!(expected, Expected::Undecided));
        Ok(answerable.map(|(answer, _)| answer.status).collect())
    }

    fn lists_unsolvable_starts(&self, report: &Report) -> TestCaseResult {
        let Some((count, unsolvable)) = &self.listing else { return Ok(()) };
        let Some(listed) = report.unreachable() else {
            prop_assert!(!self.must_be_decided, "no unsolvable starts were sought");
            return Ok(());
        };
        let listed = listed.iter().map(|start| position(start)).collect_vec();
        prop_assert!(listed.iter().all(|start| unsolvable.contains(start)), "one is solvable: {listed:?}");
        prop_assert!(listed.iter().all_unique(), "one is repeated: {listed:?}");
        let wanted = unsolvable.len().min(*count);
        prop_assert!(listed.len() == wanted, "expected {wanted} starts, got {listed:?}");
        Ok(())
    }
}

pub fn integer(number: i64) -> Value {
    Value::Integer(number.into())
}

pub fn position(entries: &[Integer]) -> Position {
    entries.iter().map(|entry| entry.to_i64().unwrap()).collect()
}

/// A certificate that the library's own checker refuses would otherwise pass as merely undecided.
fn shows_no_internal_fault(report: &Report) -> TestCaseResult {
    let reasons = report.answers().iter().filter_map(|answer| answer.reason.clone());
    for text in reasons.chain([report.render(Format::Text, &Style::new())]) {
        let faults = ["internal error", "did not accept", "cannot be written out"];
        prop_assert!(!faults.iter().any(|fault| text.contains(fault)), "{text}");
    }
    Ok(())
}

/// Runs the trials. At least `least_percent_proved` of the answers must be proved, so that a prover that
/// gives up cannot pass.
pub fn run(cases: u32, least_percent_proved: usize, trials: impl Strategy<Value = Trial>) {
    let requested = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok());
    let mut runner = TestRunner::new(Config {
        cases: cases.max(requested.unwrap_or(0)),
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_local_rejects: u32::MAX,
        ..Config::default()
    });
    let statuses = RefCell::new(Vec::new());
    let outcome = runner.run(&trials, |trial| trial.run().map(|found| statuses.borrow_mut().extend(found)));
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
    let statuses = statuses.into_inner();
    let percent = 100 * statuses.iter().filter(|status| **status == Status::Proved).count() / statuses.len();
    println!("{percent}% of {} answers were proved", statuses.len());
    assert!(percent >= least_percent_proved, "fewer than {least_percent_proved}% were proved");
}
