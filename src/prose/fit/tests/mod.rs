//! Each text is compared with what is expected, and then evaluated as a puzzle's question would be.

mod conditions;
mod functions;
mod rows;
mod space;

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::*;
use crate::automata::Digits;
use crate::base::budget::Budget;
use crate::model::{Family, Fault, Instance, Oracle, Outcome, Reach, Value};
use crate::puzzle::Query;
use crate::syntax::parse;

struct NoQueries;

impl Oracle for NoQueries {
    fn ask(&self, _: &Rc<Instance<'_>>, _: Query, _: Option<&Int>) -> Outcome<Value> {
        Err(Fault::Varies)
    }
}

fn no_rules() -> Rules {
    parse("ask 1").unwrap()
}

fn variable(name: &str, digits: Digits, offset: i64) -> Variable {
    Variable {
        term: crate::prose::expression::variable(name),
        track: Track::new(digits),
        offset: offset.into(),
    }
}

/// The text's value at each point of a cube, by the model's evaluator.
fn evaluated(variables: &[Variable], side: i64, text: &str) -> Vec<(Assignment, Value)> {
    let range = |variable: &Variable| {
        format!("{} in {}..{}", variable.term, variable.offset, &variable.offset + Int::from(side))
    };
    let parameters = variables.iter().map(|variable| format!("let {} = 0\n", variable.term)).join("");
    let source = format!("{parameters}ask for {}: {text}", variables.iter().map(range).join(", "));
    let rules = parse(&source).unwrap_or_else(|problem| panic!("{source}: {problem:?}"));
    let (overrides, budget) = (BTreeMap::new(), Budget::of_steps(u64::MAX));
    let family = Family::new(&rules, &source, &overrides, &budget);
    let Ok((rows, _)) = family.rows(&rules.questions[0], &NoQueries, Reach::Open) else { panic!("{source}") };
    let tracks = |values: &[Int]| {
        variables.iter().zip(values).map(|(variable, at)| (variable.track, at - &variable.offset)).collect()
    };
    rows.into_iter().map(|row| (tracks(&row.binders), row.value)).collect()
}
