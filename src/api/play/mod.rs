//! Playing a puzzle move by move, for the web page.
//!
//! The page keeps the position, and hands it back with each request. Numbers cross as decimal strings, since
//! JavaScript's own stop being exact at 2^53.

mod choices;
mod inquiry;
mod opponent;
mod readings;
mod setup;

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use serde::Serialize;

use self::choices::Choice;
use self::inquiry::Inquirer;
pub use self::opponent::Reply;
use self::readings::{Gauge, Reading};
pub use self::setup::Setup;
use super::report::Report;
use crate::answer::Verdict;
use crate::base::budget::Budget;
use crate::base::diagnostic::Problem;
use crate::base::int::Int;
use crate::base::text::{decode, printable, unify_lines};
use crate::language;
use crate::language::syntax::Rules;
use crate::model::{Family, Fault, Instance, Outcome};

/// The steps allowed for listing the moves of one position.
const STEPS_FOR_A_VIEW: u64 = 300_000_000;

/// A puzzle laid out for play, with its parameters as its `let`s give them. Errors are reasons in words.
pub struct Table {
    source: String,
    rules: Rules,
    overrides: BTreeMap<usize, Int>,
    gauges: Vec<Gauge>,
    inquirer: Inquirer,
}

/// What can be seen and done in one position.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    choices: Vec<Choice>,
    /// There are too many moves, and only the first are listed.
    has_more: bool,
    is_goal: bool,
    /// The value of each of the setup's gauges.
    readings: Vec<Reading>,
}

impl Table {
    /// Lays out the puzzle of a report, with the invariants that its proof used.
    pub fn new(report: &Report) -> Result<(Table, Setup), String> {
        report.with_findings(|family, findings| {
            let parse = || language::parse(family.source).map_err(in_words);
            let mut table = Table {
                source: family.source.into(),
                rules: parse()?,
                overrides: family.overrides.clone(),
                gauges: Vec::new(),
                inquirer: Inquirer::new(family.source, parse()?, family.overrides.clone()),
            };
            let (mut setup, gauges) = table.in_play(|instance| {
                setup::require_playable(instance)?;
                let found =
                    readings::in_proof(instance, findings.verdicts.iter().filter_map(Verdict::verified));
                Ok((Setup::new(instance, found.start)?, found.gauges))
            })?;
            table.gauges = if gauges.is_empty() { table.gauges_of_its_own() } else { gauges };
            setup.gauges = table.in_play(|instance| {
                table.gauges.iter().map(|gauge| gauge.described(instance)).try_collect()
            })?;
            Ok((table, setup))
        })
    }

    /// A proof for all sizes holds no weights for the size that is played, so the prover is asked about that.
    fn gauges_of_its_own(&self) -> Vec<Gauge> {
        let verified = self.inquirer.about_the_goal();
        let found = self.in_play(|instance| Ok(readings::in_proof(instance, &verified).gauges));
        found.unwrap_or_default()
    }

    /// The legal moves from a position, and the values of the invariants there.
    pub fn view(&self, position: &[String]) -> Result<View, String> {
        self.in_play(|instance| {
            let position = read(instance, position)?;
            let (choices, has_more) = choices::list(instance, &position)?;
            Ok(View {
                choices,
                has_more,
                is_goal: self.rules.heaps.is_none() && instance.is_goal(&position)?,
                readings: self.gauges.iter().map(|gauge| gauge.at(&position)).collect(),
            })
        })
    }

    /// The prover's move in a game.
    pub fn reply(&self, position: &[String]) -> Result<Reply, String> {
        self.in_play(|instance| opponent::reply(instance, &self.inquirer, &read(instance, position)?))
    }

    fn in_play<T>(&self, work: impl FnOnce(&Rc<Instance<'_>>) -> Outcome<T>) -> Result<T, String> {
        let budget = Budget::of_steps(STEPS_FOR_A_VIEW);
        let family = Family::new(&self.rules, &self.source, &self.overrides, &budget);
        work(&family.plain()).map_err(|fault| fault.reason().unwrap_or_else(in_words))
    }
}

/// The text of a puzzle file, decoded as the command would.
pub fn text_of(bytes: &[u8]) -> Result<String, String> {
    decode(bytes).map(|text| unify_lines(&text).into_owned()).map_err(in_words)
}

#[allow(clippy::boxed_local, reason = "it is passed to `map_err`")]
fn in_words(problem: Problem) -> String {
    printable(&problem.message)
}

fn read(instance: &Rc<Instance<'_>>, position: &[String]) -> Outcome<Vec<Int>> {
    let layout = instance.layout()?;
    let is_position = |numbers: &Vec<Int>| match instance.rules().heaps {
        Some(_) => numbers.is_sorted() && numbers.iter().all(Int::is_positive),
        None => layout.is_position(numbers),
    };
    let numbers: Option<Vec<Int>> = position.iter().map(|number| Int::parse(number)).collect();
    numbers.filter(is_position).ok_or_else(|| Fault::Unsettled("this is no position of the puzzle".into()))
}

fn written(numbers: &[Int]) -> Vec<String> {
    numbers.iter().map(Int::to_string).collect()
}
