//! Conditions as automata, and numbers by cases.

use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Number, Track};
use crate::base::budget::Limit;
use crate::base::diagnostic::Span;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome, Value, operators};
use crate::puzzle::{Clause, Op, Term, TermKind};

/// A division by a number that varies is followed if its quotient stays within these.
const QUOTIENTS: std::ops::RangeInclusive<i64> = -2..=4;

const NO_VALUE: &str = "some arithmetic may have no value, or a negative operand";

impl Translator<'_, '_> {
    /// The value of what is the same throughout. An error in it is no matter if it is never reached.
    fn closed_value(&self, term: &Term) -> Outcome<Option<Number>> {
        self.logic.0.spend(64 + term.span.end - term.span.start)?;
        if !self.is_closed(term) {
            return self.require_true_binders(term).map(|()| None);
        }
        match self.evaluator().value(term) {
            Ok(value) => Ok(as_number(&value).map(Number::from)),
            Err(Fault::Limit(limit)) => Err(limit.into()),
            Err(_) => self.defined(Number::default(), NO_VALUE).map(Some),
        }
    }

    /// An outline's binders take too many values, which would spoil any sum or test over them.
    pub(super) fn require_true_binders(&self, term: &Term) -> Outcome<()> {
        match (&term.kind, &self.reading) {
            (TermKind::Over(..), Reading::Outline) => beyond("a sum or a test varies over the board"),
            _ => Ok(()),
        }
    }

    /// A condition's value is 1 or 0.
    pub fn number(&self, term: &Term) -> Outcome<Number> {
        if term.is_condition() {
            return Ok(Number::indicator(&self.truth(term)?));
        }
        if let Some(value) = self.closed_value(term)? {
            return Ok(value);
        }
        match (&term.kind, &self.reading) {
            (TermKind::Local(index), _) => Ok(self.locals[*index].first().ok_or(Fault::Varies)?.clone()),
            (TermKind::Parameter(index), _) => self.parameter(*index),
            (TermKind::Heap, Reading::Heap(size)) | (TermKind::Total, Reading::Totals(size, _)) => {
                Ok(size.clone())
            }
            (TermKind::Cell(_) | TermKind::Track(_), _) => self.read_target(term),
            (TermKind::Total, _) => self.total(),
            (TermKind::Apply(op, operands), _) => self.arithmetic(*op, operands, term.span),
            (TermKind::Over(op @ (Op::Min | Op::Max), body, clause), _) => self.extreme(*op, body, clause),
            (TermKind::Over(Op::Count, body, clause), _) if self.counts_good_cells(body, clause)? => {
                self.good_cells()
            }
            (TermKind::Over(Op::Add | Op::Count, body, clause), _) => self.sum(body, clause),
            (TermKind::Query(query, None), _) => self.answers.value(self, *query),
            _ => beyond(&format!("the question needs `{}`", self.family.quote(term.span))),
        }
    }

    pub fn truth(&self, term: &Term) -> Outcome<Automaton> {
        let is_one = |number: Number| Ok(self.logic.equal(&number, &Int::ONE.into())?);
        if let Some(value) = self.closed_value(term)? {
            return is_one(value);
        }
        match &term.kind {
            TermKind::Apply(Op::Not, operands) => Ok(self.truth(&operands[0])?.not()),
            TermKind::Apply(Op::And, operands) => {
                self.in_some_order(term, operands, &|at, place| at.truth(&operands[place]))
            }
            TermKind::Apply(op @ (Op::Or | Op::Implies), operands) => {
                let fails = |at: &Self, place: usize| {
                    let holds = at.truth(&operands[place])?;
                    Ok(if *op == Op::Implies && place == 0 { holds } else { holds.not() })
                };
                Ok(self.in_some_order(term, operands, &fails)?.not())
            }
            TermKind::Apply(Op::Iff, operands) => {
                Ok(self.logic.differ(&self.truth(&operands[0])?, &self.truth(&operands[1])?)?.not())
            }
            TermKind::Apply(Op::Congruent, operands) => {
                self.congruent(&operands[0], &operands[1], &operands[2])
            }
            TermKind::Apply(op, operands) => is_one(self.arithmetic(*op, operands, term.span)?),
            TermKind::Compare(operands, ops) => self.in_turn(ops.len(), |at, place| {
                at.compare(&operands[place], ops[place], &operands[place + 1])
            }),
            TermKind::Over(op, body, clause) if self.counts_good_cells(body, clause)? => {
                let wanted = if *op == Op::And { self.row()?.length } else { Int::ONE.into() };
                Ok(self.logic.at_most(&wanted, &self.good_cells()?)?)
            }
            TermKind::Over(Op::Or, body, clause) => self.for_some(clause, &|at| at.truth(body)),
            TermKind::Over(_, body, clause) => {
                Ok(self.for_some(clause, &|at| Ok(at.truth(body)?.not()))?.not())
            }
            TermKind::AllEqual => self.all_equal(),
            TermKind::Query(query, None) => is_one(self.answers.value(self, *query)?),
            _ => beyond(&format!("the question needs `{}`", self.family.quote(term.span))),
        }
    }

    /// An `and`, each of whose parts is reached only where those before it hold.
    fn in_turn(&self, parts: usize, part: impl Fn(&Self, usize) -> Outcome<Automaton>) -> Outcome<Automaton> {
        (0..parts).try_fold(Automaton::constant(true), |so_far, place| match so_far.is_empty() {
            true => Ok(so_far),
            false => Ok(self.logic.and(&so_far, &part(&self.assuming(&so_far), place)?)?),
        })
    }

    /// If a query cannot be settled for all cases, the parts without one may leave only cases in which it can.
    fn in_some_order(
        &self,
        whole: &Term,
        parts: &[Term],
        part: &dyn Fn(&Self, usize) -> Outcome<Automaton>,
    ) -> Outcome<Automaton> {
        let asks = |place: &usize| parts[*place].contains(&TermKind::is_query);
        let order = (0..parts.len()).ordered_by_key(asks).gather_vec();
        match self.in_turn(parts.len(), part) {
            Err(Fault::Unsettled(_) | Fault::Limit(Limit::Size(_)))
                if !order.is_sorted() && !self.is_to_begin_again() =>
            {
                // A part that is put later is not translated in every case that reaches it.
                self.require_no_error_in_question(whole)?;
                self.in_turn(parts.len(), |at, place| part(at, order[place]))
            }
            as_written => as_written,
        }
    }

    /// `any` and `all` stop early, so whether they leave the board cannot be told: they must not.
    fn for_some(&self, clause: &Clause, test: &dyn Fn(&Self) -> Outcome<Automaton>) -> Outcome<Automaton> {
        Translator { strays: None, ..self.clone() }.some_branch(clause, test)
    }

    fn compare(&self, left: &Term, op: Op, right: &Term) -> Outcome<Automaton> {
        self.require_comparable(left, right)?;
        let (logic, (a, b)) = (self.logic, self.sides(left, op, right)?);
        Ok(match op {
            Op::Equal => logic.equal(&a, &b)?,
            Op::Unequal => logic.equal(&a, &b)?.not(),
            Op::Less => logic.less(&a, &b)?,
            Op::AtMost => logic.at_most(&a, &b)?,
            Op::Greater => logic.less(&b, &a)?,
            _ => logic.at_most(&b, &a)?,
        })
    }

    fn arithmetic(&self, op: Op, operands: &[Term], span: Span) -> Outcome<Number> {
        if let (Op::Mod, [sum, modulus]) = (op, operands)
            && let Some(modulus) = self.modulus(modulus)?
        {
            return self.modulo(sum, &modulus);
        }
        let logic = self.logic;
        let mut numbers: Vec<Number> = operands.iter().map(|operand| self.number(operand)).try_gather()?;
        // Only the remainder of the other operand bears on a common divisor with a constant.
        let constant =
            numbers.iter().find_map(Number::as_constant).filter(|known| op == Op::Gcd && !known.is_zero());
        if let Some(modulus) = constant.map(Int::abs) {
            numbers = numbers.iter().map(|number| logic.remainder(number, &modulus)).try_gather()?;
            numbers.push(modulus.into());
        }
        let fold = |join: &dyn Fn(&Number, &Number) -> Outcome<Number>| {
            numbers[1..].iter().try_fold(numbers[0].clone(), |so_far, next| join(&so_far, next))
        };
        let value = match (op, &numbers[..]) {
            (Op::Add, _) => return fold(&|a, b| Ok(logic.add(a, b)?)),
            (Op::Multiply, _) => return fold(&|a, b| Ok(logic.multiply(a, b)?)),
            (Op::Negate, [a]) => return Ok(a.times(&Int::MINUS_ONE)),
            _ if numbers.iter().all(|number| number.constants().is_some()) => {
                self.on_constants(op, &numbers, span)?
            }
            (Op::Xor, _) => fold(&|a, b| Ok(logic.xor(a, b)?))?,
            (Op::Min, _) => fold(&|a, b| Ok(logic.select(&logic.less(a, b)?, a, b)?))?,
            (Op::Max, _) => fold(&|a, b| Ok(logic.select(&logic.less(a, b)?, b, a)?))?,
            (Op::Abs, [a]) => {
                logic.select(&logic.less(a, &Int::ZERO.into())?, &a.times(&Int::MINUS_ONE), a)?
            }
            (Op::Divide | Op::Div | Op::Mod, [a, b]) => self.divide(op, a, b)?,
            (Op::Power, [base, exponent]) => self.power(base, exponent)?,
            _ => return beyond(&format!("the question needs `{}`", self.family.quote(span))),
        };
        self.defined(value, NO_VALUE)
    }

    /// Any operator, on numbers that take only a few values.
    pub(super) fn on_constants(&self, op: Op, numbers: &[Number], span: Span) -> Outcome<Number> {
        Ok(self.logic.in_each_case(&numbers.iter().gather_vec(), |forms| {
            let values = forms.iter().map(|form| Value::Number(form.constant.clone())).gather_vec();
            match operators::apply(op, &values, span, self.logic.0) {
                Err(Fault::Limit(limit)) => Err(limit),
                value => Ok(value.ok().as_ref().and_then(as_number).map(Number::from).unwrap_or_default()),
            }
        })?)
    }

    /// Has no value where the division is an error, or is not followed.
    pub fn divide(&self, op: Op, a: &Number, b: &Number) -> Outcome<Number> {
        let (logic, none) = (self.logic, Number::default());
        let quotient = match b.as_constant() {
            Some(divisor) if divisor.is_zero() => return Ok(none),
            Some(divisor) if divisor.is_negative() => logic.quotient(&a.times(&Int::MINUS_ONE), &-divisor)?,
            Some(divisor) => logic.quotient(a, divisor)?,
            None => QUOTIENTS.map(Int::from).try_fold(none.clone(), |others, quotient| {
                let end = b.times(&(&quotient + Int::ONE)).shifted(&Int::MINUS_ONE);
                logic.select(&logic.between(&b.times(&quotient), a, &end)?, &quotient.into(), &others)
            })?,
        };
        let rest = || logic.subtract(a, &logic.multiply(&quotient, b)?);
        Ok(match op {
            Op::Mod => rest()?,
            Op::Divide => logic.select(&logic.equal(&rest()?, &Int::ZERO.into())?, &quotient, &none)?,
            _ => quotient,
        })
    }

    /// A number that is used as an exponent of 2 is spelt in unary, so that the power is a single binary digit.
    fn power(&self, base: &Number, exponent: &Number) -> Outcome<Number> {
        let doublings =
            base.as_constant().and_then(Int::to_usize).filter(|base| *base > 1 && base.is_power_of_two());
        let Some(doublings) = doublings.map(usize::ilog2) else {
            return beyond("a power's base is no power of two");
        };
        let exponent = exponent.times(&doublings.into());
        exponent
            .forms()
            .flat_map(|form| form.terms())
            .for_each(|(track, factor)| self.wish_unary(*track, factor));
        Ok(self.logic.power_of_two(&exponent)?)
    }

    /// The values below 0 are looked at in a mirror, in which −1 is 0.
    fn extreme(&self, op: Op, body: &Term, clause: &Clause) -> Outcome<Number> {
        let (logic, mirrored) =
            (self.logic, |number: Number| number.times(&Int::MINUS_ONE).shifted(&Int::MINUS_ONE));
        let above = self.extreme_above_zero(op == Op::Max, clause, &|at| at.number(body))?;
        let below =
            mirrored(self.extreme_above_zero(op != Op::Max, clause, &|at| at.number(body).map(mirrored))?);
        let [better, worse] = if op == Op::Max { [above, below] } else { [below, above] };
        self.defined(logic.select(&logic.is_defined(&better)?, &better, &worse)?, NO_VALUE)
    }

    /// Of the values that are not negative, if there are any.
    fn extreme_above_zero(
        &self,
        is_greatest: bool,
        clause: &Clause,
        value: &dyn Fn(&Self) -> Outcome<Number>,
    ) -> Outcome<Number> {
        let (logic, [candidate, rival]) = (self.logic, [(); 2].map(|()| Track::new(self.usual_digits())));
        let taken = self.for_some(clause, &|at| Ok(logic.equal(&value(at)?, &candidate.into())?))?;
        let [low, high] = if is_greatest { [candidate, rival] } else { [rival, candidate] }.map(Number::from);
        let is_beaten = logic.exists(
            &[rival],
            &logic.and(&taken.renamed(&[candidate], &[rival]), &logic.less(&low, &high)?)?,
        )?;
        Ok(Number::defined_by(&logic.and(&taken, &is_beaten.not())?, candidate))
    }
}

/// A truth value is 1 or 0.
pub fn as_number(value: &Value) -> Option<Int> {
    match value {
        Value::Truth(truth) => Some(u32::from(*truth).into()),
        value => value.as_number().cloned(),
    }
}
