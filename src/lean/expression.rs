//! Expressions in Lean, translated from the syntax, so that Lean itself works out what they stand for.

use std::collections::BTreeMap;

use super::code::{Code, Grip};
use super::definitions::Definitions;
use super::{Export, Omission, names};
use crate::base::gather::Gather;
use crate::puzzle::{Clause, Op, Query, Term, TermKind};

/// A chain of comparisons repeats its inner operands, so nested ones can grow without bound.
const MOST_BYTES: usize = 20_000;

#[derive(Clone)]
pub struct Writer<'d, 'a> {
    pub definitions: &'d Definitions<'a>,
    /// What stands for each varying parameter; its own name, if nothing is given.
    pub setting: BTreeMap<usize, Code>,
    pub locals: Vec<String>,
    /// The lists of locals that are known to name a cell of the board.
    pub on_board: Vec<Vec<String>>,
    /// The position that cells and tracked names read.
    pub position: Code,
}

impl<'d, 'a> Writer<'d, 'a> {
    pub fn new(definitions: &'d Definitions<'a>) -> Self {
        let (setting, position) = (BTreeMap::new(), Code::atom("p"));
        Writer { definitions, setting, locals: Vec::new(), on_board: Vec::new(), position }
    }

    /// One of the puzzle's definitions, with its arguments.
    pub fn defined(&self, name: &str) -> Export<Code> {
        let arguments = self.definitions.arguments(name)?.iter().map(|index| self.varying(*index));
        Ok(Code::call(name, &arguments.gather_vec()))
    }

    fn varying(&self, index: usize) -> Code {
        self.setting
            .get(&index)
            .cloned()
            .unwrap_or_else(|| Code::atom(self.definitions.parameter_name(index)))
    }

    pub fn codes(&self, terms: &[Term]) -> Export<Vec<Code>> {
        terms.iter().map(|term| self.code(term)).gather()
    }

    pub fn cell(&self, indices: &[Code]) -> Export<Code> {
        Ok(Code::call(self.defined("cell")?, indices))
    }

    /// The place that a cell or a tracked name stands for.
    pub fn place(&self, target: &Term) -> Export<Code> {
        match &target.kind {
            TermKind::Cell(indices) => self.cell(&self.codes(indices)?),
            TermKind::Track(index) => Ok(self.track(*index)),
            _ => Err(self.unsupported(target)),
        }
    }

    pub fn track(&self, index: usize) -> Code {
        Code::atom(format!(".{}", names::of(&self.definitions.rules().tracks()[index].name)))
    }

    pub fn unsupported(&self, term: &Term) -> Omission {
        Omission::new(format!("`{}` has no translation", self.definitions.family.quote(term.span)))
    }

    pub fn code(&self, term: &Term) -> Export<Code> {
        let code = self.translate(term)?;
        Omission::unless_at_most(code.length(), MOST_BYTES, "an expression").map(|()| code)
    }

    fn translate(&self, term: &Term) -> Export<Code> {
        let main =
            || self.defined(if self.definitions.rules().board().is_some() { "cells" } else { "places" });
        Ok(match &term.kind {
            TermKind::Number(number) => Code::number(number),
            TermKind::Local(index) => Code::atom(&self.locals[*index]),
            TermKind::Parameter(index) if self.definitions.varying.contains(index) => self.varying(*index),
            TermKind::Parameter(index) => self.defined(&self.definitions.parameter_name(*index))?,
            TermKind::Cell(_) | TermKind::Track(_) => Code::call(&self.position, [&self.place(term)?]),
            TermKind::Total => Code::call("sum", [&main()?, &self.position]),
            TermKind::AllEqual => Code::call("AllEqual", [&main()?, &self.position]),
            TermKind::Apply(Op::Add, terms) => self.sum(terms)?,
            TermKind::Apply(op, operands) => {
                apply(*op, operands, &self.codes(operands)?).ok_or_else(|| self.unsupported(term))?
            }
            TermKind::Compare(operands, ops) => {
                let codes = self.codes(operands)?;
                let links = codes.windows(2).zip(ops).map(|(pair, op)| apply(*op, &[], pair));
                Code::all(&links.gather::<Option<Vec<_>>>().ok_or_else(|| self.unsupported(term))?)
            }
            TermKind::Over(..) if term.contains(&TermKind::is_query) => {
                return Err(self.unsupported(term));
            }
            TermKind::Over(op, body, clause) => self.over(*op, body, clause)?,
            TermKind::Query(query @ (Query::Reachable | Query::Tileable | Query::AlwaysSolvable), _) => {
                self.query(*query)?
            }
            _ => return Err(self.unsupported(term)),
        })
    }

    /// Of the position that is read.
    pub fn query(&self, query: Query) -> Export<Code> {
        let about =
            |property: &str| Ok::<_, Omission>(format!("{}.{property}", self.defined("rules")?.tight()));
        Ok(match query {
            Query::Tileable => Code::call(about("Tileable")?, []),
            Query::AlwaysSolvable => Code::call(about("AlwaysSolvable")?, [&self.defined("goal")?]),
            _ => Code::call(about("Reachable")?, [&self.position, &self.defined("goal")?]),
        })
    }

    fn sum(&self, terms: &[Term]) -> Export<Code> {
        let (mut text, mut codes) = (String::new(), Vec::new());
        for term in terms {
            let (sign, term) = match &term.kind {
                _ if codes.is_empty() => ("", term),
                TermKind::Apply(Op::Negate, negated) => (" - ", &negated[0]),
                _ => (" + ", term),
            };
            let code = self.code(term)?;
            text = text + sign + &code.above(Grip::Sum);
            codes.push(code);
        }
        Ok(Code::new(Grip::Sum, text).numerals_as_in(&codes))
    }

    fn over(&self, op: Op, body: &Term, clause: &Clause) -> Export<Code> {
        let (inner, ranges) = self.within(&clause.binders)?;
        let (body, filter) = (inner.code(body)?, inner.condition(clause)?);
        let filtered = || Code::all(&filter.iter().chain([&body]).cloned().gather_vec());
        let or_zero =
            |test: &Code, term: &Code| Code::new(Grip::Arrow, format!("if {test} then {term} else 0"));
        let add_up = |term: Code| ranges.iter().rev().fold(term, |term, range| range.sum(&term));
        let listed = || super::binders::collect(&ranges, filter.as_ref(), std::slice::from_ref(&body));
        Ok(match op {
            Op::And => {
                let each = filter.as_ref().map_or(body.clone(), |filter| filter.implies(&body));
                ranges.iter().rev().fold(each, |each, range| range.each("all", &each))
            }
            Op::Or => ranges.iter().rev().fold(filtered(), |some, range| range.each("any", &some)),
            Op::Add => add_up(filter.as_ref().map_or(body.clone(), |filter| or_zero(filter, &body))),
            Op::Count => add_up(or_zero(&filtered(), &Code::atom("1"))),
            Op::Min => Code::call("least", [&listed()]),
            Op::Max => Code::call("greatest", [&listed()]),
            _ => Code::call("gcd", [&listed()]),
        })
    }

    pub fn condition(&self, clause: &Clause) -> Export<Option<Code>> {
        clause.condition.as_ref().map(|condition| self.code(condition)).transpose()
    }
}

/// Lean's `/` and `%` on integers leave a remainder that is never negative.
fn apply(op: Op, terms: &[Term], operands: &[Code]) -> Option<Code> {
    let is_last_positive =
        matches!(terms.last().map(|last| &last.kind), Some(TermKind::Number(n)) if n.is_positive());
    let nested = |function: &str| {
        let nested = operands.iter().cloned().reduce(|left, right| Code::call(function, [&left, &right]));
        nested.map(|nested| nested.numerals_as_in(operands))
    };
    let remainder = |a: &Code, b: &Code| Code::joined(Grip::Product, "%", &[a.clone(), b.clone()]);
    Some(match (op, operands) {
        (Op::Negate, [a]) => {
            Code::new(Grip::Product, format!("-{}", a.above(Grip::Power))).numerals_as_in(operands)
        }
        (Op::Multiply, _) => Code::joined(Grip::Product, "*", operands),
        (Op::Div, _) if !is_last_positive => Code::call("Int.fdiv", operands),
        (Op::Divide | Op::Div, _) => Code::joined(Grip::Product, "/", operands),
        (Op::Mod, [a, b]) => remainder(a, b),
        (Op::Power, [base, exponent]) => {
            let exponent =
                if is_last_positive { exponent.clone() } else { Code::call("Int.toNat", [exponent]) };
            Code::joined(Grip::Power, "^", &[base.clone(), exponent]).numerals_as_in(&operands[..1])
        }
        (Op::Xor, _) => nested("xor")?,
        (Op::Min, _) => nested("min")?,
        (Op::Max, _) => nested("max")?,
        (Op::Abs, _) => Code::call("abs", operands),
        (Op::Gcd, _) => Code::call("gcd", [&Code::list(operands)]),
        (Op::IsPrime, _) => Code::call("IsPrime", operands),
        (Op::IsPower, _) => Code::call("IsPower", operands),
        (Op::Congruent, [a, b, modulus]) => {
            Code::compare(&remainder(a, modulus), "=", &remainder(b, modulus))
        }
        (Op::Equal, [a, b]) => Code::compare(a, "=", b),
        (Op::Unequal, [a, b]) => Code::compare(a, "≠", b),
        (Op::Less, [a, b]) => Code::compare(a, "<", b),
        (Op::AtMost, [a, b]) => Code::compare(a, "≤", b),
        (Op::Greater, [a, b]) => Code::compare(a, ">", b),
        (Op::AtLeast, [a, b]) => Code::compare(a, "≥", b),
        (Op::Not, [a]) => a.not(),
        (Op::And, _) => Code::all(operands),
        (Op::Or, _) => Code::any(operands),
        (Op::Implies, [a, b]) => a.implies(b),
        (Op::Iff, [a, b]) => a.iff(b),
        _ => return None,
    })
}
