//! Proofs that go through the move statements one by one.

use itertools::Itertools;

use super::case::{BY_ARITHMETIC, BY_COMPUTING, Case};
use super::code::{Code, Grip};
use super::moves::{Requirement, Statement};
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::model::{Move, Residual, Value};
use crate::puzzle::{Action, Op};

/// Moves times places, where each move is reasoned about by itself.
const MOST_ARITHMETIC: usize = 1000;

/// How to deal with one statement: show `claim` for each value of its binders, then apply it.
pub struct Part {
    /// What the claim quantifies over before the binders, and the arguments that supply it.
    pub before: (String, &'static str),
    pub claim: Code,
    pub tactic: &'static str,
    /// Whether the claim may take for granted the conditions that read the position.
    pub reads_position: bool,
    /// Takes the claim for the move at hand to what is wanted.
    pub conclusion: String,
}

/// For moves that add fixed amounts: a property of their changes, and the lemma that concludes from it.
pub struct ByGains {
    pub property: String,
    pub conclusion: String,
}

impl Statement {
    /// Whether Lean can work out what each move adds without knowing the position.
    fn adds_fixed_amounts(&self) -> bool {
        let is_fixed = |requirement: &Requirement| match requirement {
            Requirement::Member(range) => !range.membership().mentions("p"),
            _ => true,
        };
        self.requirements.iter().all(is_fixed)
            && !["p", "set", "multiply"].iter().any(|word| self.effect.mentions(word))
    }

    /// Whether a condition on the position may also rule moves out by their binders alone.
    fn has_mixed_condition(&self) -> bool {
        let is_compound = |condition: &Code| {
            condition.to_string().contains(['∧', '∨', '→'])
                || condition.mentions("all")
                || condition.mentions("any")
        };
        self.conditions().iter().any(|condition| condition.mentions("p") && is_compound(condition))
    }

    fn case(&self, part: Part) -> String {
        let (conditions, mut claim, mut arguments) = (self.conditions(), part.claim, Vec::new());
        let mut place = conditions.len();
        for requirement in self.requirements.iter().rev() {
            if !matches!(requirement, Requirement::Mirrored(_)) {
                place -= 1;
            }
            let evidence = format!(
                "legal{}{}",
                ".2".repeat(place),
                if place + 1 < conditions.len() { ".1" } else { "" }
            );
            match requirement {
                Requirement::Mirrored(name) => {
                    claim = Code::new(Grip::Arrow, format!("∀ {name}, {claim}"));
                    arguments.push(name.clone());
                }
                Requirement::Member(range) => {
                    claim = range.for_all(&claim);
                    arguments.push(format!("{} {evidence}", range.names.join(" ")));
                }
                Requirement::Condition(condition) if part.reads_position || !condition.mentions("p") => {
                    claim = condition.implies(&claim);
                    arguments.push(evidence);
                }
                Requirement::Condition(_) => {}
            }
        }
        let applied = ["this", part.before.1].into_iter().chain(arguments.iter().rev().map(String::as_str));
        let applied = applied.filter(|word| !word.is_empty()).join(" ");
        let legal = match arguments.is_empty() {
            true => String::new(),
            false => format!("\n    have legal : {} := of_decide_eq_true legal", Code::all(&conditions)),
        };
        let constructor = self.pattern.to_string();
        format!(
            "\n  | {} =>{legal}\n    have : {}{claim} := {}\n    exact {}",
            &constructor[1..],
            part.before.0,
            part.tactic,
            if part.conclusion.is_empty() {
                applied
            } else {
                Code::call(part.conclusion, [&Code::call(applied, [])]).to_string()
            }
        )
    }
}

impl Case<'_, '_> {
    /// The tactics that follow `intro … move legal`.
    pub fn by_cases(&self, part: impl Fn(usize, &Statement) -> Export<Part>) -> Export<String> {
        let statements = self.writer.statements()?;
        let cases = statements
            .iter()
            .enumerate()
            .map(|(index, statement)| Ok(statement.case(part(index, statement)?)));
        let cases: String = cases.gather::<Export<_>>()?;
        Ok(if cases.is_empty() { "cases move".into() } else { format!("cases move with{cases}") })
    }

    /// A lemma that each move from `p` to `q` makes the relation hold.
    pub fn each_move(&self, relation: &str, by_gains: Option<ByGains>) -> Export<String> {
        let (rules, changes) = (self.rules()?, self.writer.defined("changes")?);
        let cases = self.by_cases(|index, statement| {
            let arithmetic = self.require_linear(index, statement);
            let is_preferred =
                statement.adds_fixed_amounts() && !(statement.has_mixed_condition() && arithmetic.is_ok());
            if let Some(ByGains { property, conclusion }) = by_gains.as_ref().filter(|_| is_preferred) {
                let claim = Code::atom(format!(
                    "{rules}.Gains {property} ({changes} (fun _ => 0) {})",
                    statement.pattern.tight()
                ));
                return Ok(Part {
                    before: Default::default(),
                    claim,
                    tactic: BY_COMPUTING,
                    reads_position: false,
                    conclusion: conclusion.clone(),
                });
            }
            arithmetic?;
            Ok(Part {
                before: (format!("{rules}.InBounds p → "), "bounds"),
                claim: Code::atom(format!(
                    "{rules}.After (fun q => {relation}) ({changes} p {}) p",
                    statement.pattern.tight()
                )),
                tactic: BY_ARITHMETIC,
                reads_position: true,
                conclusion: "Rules.After.sound".into(),
            })
        })?;
        let lemma =
            format!(": {rules}.EachMove fun p q => {relation} := by\n  intro p bounds move legal\n  {cases}");
        Ok(self.lemmas.add("theorem", "step", lemma))
    }

    fn require_linear(&self, index: usize, statement: &Statement) -> Export<()> {
        let of_statement = self.instance.listed_moves()?.iter().filter(|listed| listed.name.index() == index);
        let size = of_statement.clone().count() * self.instance.layout()?.slots();
        Omission::unless_at_most(size, MOST_ARITHMETIC, "the set of moves that read the position")?;
        let text = format!("{} {} places values", Code::all(&statement.conditions()), statement.effect);
        match { of_statement }.all(has_linear_steps) && self.writer.definitions.can_unfold(&text) {
            true => Ok(()),
            false => Err(Omission::new(format!("{} is not linear", self.instance.statement_name(index)))),
        }
    }
}

pub fn has_linear_steps(listed: &Move) -> bool {
    listed.steps.iter().flatten().all(|step| match step.action {
        Action::Multiply => step.amount.residual().is_none(),
        _ => is_linear(step.amount),
    })
}

/// Whether Lean's tactics for linear arithmetic understand it.
pub fn is_linear(value: &Value) -> bool {
    match value.residual() {
        None | Some(Residual::Slot(_) | Residual::AllEqual(_)) => true,
        Some(Residual::Apply { op, operands, .. }) => {
            let is_allowed = match op {
                Op::Multiply => operands.iter().filter(|operand| operand.residual().is_some()).count() == 1,
                Op::Divide | Op::Div | Op::Mod | Op::Congruent => {
                    operands.last().and_then(Value::as_number).is_some_and(|divisor| divisor.is_positive())
                }
                Op::Xor | Op::Power | Op::Gcd | Op::IsPrime | Op::IsPower => false,
                _ => true,
            };
            is_allowed && operands.iter().all(is_linear)
        }
        Some(_) => false,
    }
}
