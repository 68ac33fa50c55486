//! An expression about infinitely many puzzles, and its value in a few of them.

use std::fmt;
use std::rc::Rc;

use invarium::{Options, Puzzle, Status, Value};
use itertools::Itertools;

const STEPS_FOR_ONE_SIZE: u64 = 40_000_000;

/// Values for the binders, and the cells of a row or ring for `every start`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub binders: Vec<i64>,
    pub start: Option<Vec<i64>>,
}

/// Gives the value for these binders, unless they are too large.
pub type Evaluator = Rc<dyn Fn(&[i64]) -> Option<Value>>;

pub struct Family {
    pub rules: String,
    /// Each name with its range. The names are declared as parameters.
    pub binders: Vec<(&'static str, String)>,
    pub expression: String,
    pub cases: Vec<Case>,
    /// Without one, the solver for a single size is the judge.
    pub evaluator: Option<Evaluator>,
    /// Whether the expression is `not first player wins`, and `losing positions` should describe it.
    pub has_losing_positions: bool,
    /// Whether to claim the expression only as it stands, with no case singled out.
    pub is_claim: bool,
}

impl Family {
    pub fn new(
        rules: String,
        binders: &[(&'static str, i64)],
        expression: &str,
        cases: Vec<Vec<i64>>,
    ) -> Family {
        Family {
            rules,
            binders: binders.iter().map(|(name, least)| (*name, format!("{least}.."))).collect(),
            expression: expression.into(),
            cases: cases.into_iter().unique().map(|binders| Case { binders, start: None }).collect(),
            evaluator: None,
            has_losing_positions: false,
            is_claim: false,
        }
    }

    /// For `n` from the first of the sizes on.
    pub fn of_sizes(rules: String, expression: &str, sizes: Vec<i64>) -> Family {
        Family::new(rules, &[("n", sizes[0])], expression, sizes.iter().map(|size| vec![*size]).collect())
    }

    /// For every start of every length from `least` on.
    pub fn of_starts(rules: String, expression: &str, least: i64, starts: Vec<Vec<i64>>) -> Family {
        let case = |start: Vec<i64>| Case { binders: vec![start.len() as i64], start: Some(start) };
        let cases = starts.into_iter().unique().map(case).collect();
        Family { cases, ..Family::new(rules, &[("n", least)], expression, Vec::new()) }
    }

    pub fn has_every_start(&self) -> bool {
        self.cases[0].start.is_some()
    }

    /// The binders, as a question writes them.
    pub fn ranges(&self) -> String {
        let ranges = self.binders.iter().map(|(name, range)| format!("{name} in {range}"));
        ranges.chain(self.has_every_start().then(|| "every start".into())).join(", ")
    }

    /// A condition that holds in this case alone.
    pub fn singles_out(&self, case: &Case) -> String {
        let binders =
            self.binders.iter().zip(&case.binders).map(|((name, _), value)| format!("{name} = {value}"));
        binders.chain(cells(case)).join(" and ")
    }

    pub fn text(&self, question: &str) -> String {
        let parameters = self.binders.iter().zip(&self.cases[0].binders);
        let parameters = parameters.map(|((name, _), value)| format!("let {name} = {value}\n")).join("");
        format!("{parameters}{}\n{question}", self.rules)
    }

    /// The value of the family's expression, unless the case is too large.
    pub fn value(&self, case: &Case) -> Result<Option<Value>, String> {
        match &self.evaluator {
            Some(evaluator) => Ok(evaluator(&case.binders)),
            None => self.solve(&self.expression, case),
        }
    }

    /// Asks a closed question.
    pub fn solve(&self, expression: &str, case: &Case) -> Result<Option<Value>, String> {
        let start = case.start.as_ref().map(|_| format!("start {}\n", cells(case).join(", ")));
        let solve = || {
            let mut puzzle =
                Puzzle::parse(&self.text(&format!("{}ask {expression}", start.unwrap_or_default())))?;
            for ((name, _), value) in self.binders.iter().zip(&case.binders) {
                puzzle.set(name, &value.to_string())?;
            }
            puzzle.prove(&Options::new().step_limit(STEPS_FOR_ONE_SIZE))
        };
        let report = solve().map_err(|error| format!("in {case:?}: {error}"))?;
        let answer = &report.answers()[0];
        Ok((answer.status == Status::Proved).then(|| answer.value.clone()))
    }
}

fn cells(case: &Case) -> impl Iterator<Item = String> {
    case.start.iter().flatten().zip(1..).map(|(value, cell)| format!("[{cell}] = {value}"))
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(&format!("# for {}: {}", self.ranges(), self.expression)))
    }
}
