//! How far an open range must be tried, so that all the rest only repeats what was seen.
//!
//! The question is evaluated with its binder left open. A polynomial in the binder repeats modulo m with
//! period m, and keeps its sign beyond its largest root; whatever is computed from repeating values
//! repeats too.

use crate::base::int::Int;
use crate::language::syntax::{Op, Question, Source};
use crate::model::{Family, Fault, Flow, Oracle, Outcome, Reach, Term, Value};

const MOST_COEFFICIENTS: usize = 33;

/// For every binder value from `from` on, the body has the same value `period` later.
#[derive(Clone, Debug)]
pub struct Horizon {
    pub from: Int,
    pub period: Int,
}

impl Horizon {
    /// The last value that must be tried.
    pub fn last(&self) -> Int {
        &self.from + &self.period - Int::ONE
    }

    fn include(&mut self, from: Option<&Int>, period: &Int) {
        self.from = from.map_or(&self.from, |from| from.max(&self.from)).clone();
        self.period = self.period.lcm(period);
    }

    /// Widens the horizon until it serves this value too; `None` if the value is not seen to repeat.
    fn cover(&mut self, value: &Value) -> Option<()> {
        let (op, operands) = match value.term() {
            None => return Some(()),
            Some(Term::Repeats { from, period }) => {
                self.include(Some(from), period);
                return Some(());
            }
            Some(Term::Apply { op, operands, .. }) => (op, &operands[..]),
            Some(_) => return None,
        };
        let polynomials: Option<Vec<_>> = operands.iter().map(polynomial).collect();
        match (op, polynomials.as_deref(), operands) {
            (Op::Mod | Op::Congruent | Op::Gcd, Some(_), [.., Value::Number(modulus)])
                if !modulus.is_zero() =>
            {
                self.include(None, modulus);
            }
            (
                Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast,
                Some([left, right]),
                _,
            ) => {
                let difference = add(left, &multiply(right, &[Int::MINUS_ONE])?);
                self.include(beyond_roots(&difference).as_ref(), &Int::ONE);
            }
            _ => operands.iter().try_for_each(|operand| self.cover(operand))?,
        }
        Some(())
    }
}

/// `None` unless the question has just one open range, and its body is seen to repeat along it.
pub fn horizon<'a>(
    family: &'a Family<'a>,
    question: &Question,
    oracle: &dyn Oracle,
) -> Outcome<Option<Horizon>> {
    let open = question.binders.iter().filter(|binder| matches!(binder.source, Source::From(_))).count();
    let Some(from) = family.last_opening(question, oracle)?.filter(|_| open == 1 && !question.every_start)
    else {
        return Ok(None);
    };
    let mut horizon = Horizon { from, period: Int::ONE };
    let walk = family.each_case(question, oracle, Reach::Open, &mut |scope| {
        horizon.cover(&scope.value(&question.body)?).map(|()| Flow::Continue).ok_or(Fault::Varies)
    });
    match walk {
        Ok(_) => Ok(Some(horizon)),
        Err(Fault::Limit(limit)) => Err(limit.into()),
        // An error may lie in a branch that no actual value takes.
        Err(_) => Ok(None),
    }
}

/// The coefficients, constant first.
fn polynomial(value: &Value) -> Option<Vec<Int>> {
    let (op, operands) = match (value, value.term()) {
        (Value::Number(number), _) => return Some(vec![number.clone()]),
        (_, Some(Term::Variable)) => return Some(vec![Int::ZERO, Int::ONE]),
        (_, Some(Term::Apply { op, operands, .. })) => (op, &operands[..]),
        _ => return None,
    };
    let mut parts = operands.iter().map(polynomial);
    match (op, operands) {
        (Op::Add, _) => parts.try_fold(Vec::new(), |sum, part| Some(add(&sum, &part?))),
        (Op::Negate, _) => multiply(&parts.next()??, &[Int::MINUS_ONE]),
        (Op::Multiply, _) => parts.try_fold(vec![Int::ONE], |product, part| multiply(&product, &part?)),
        (Op::Power, [_, Value::Number(exponent)]) => {
            let (base, exponent) =
                (parts.next()??, exponent.to_usize().filter(|small| *small < MOST_COEFFICIENTS)?);
            (0..exponent).try_fold(vec![Int::ONE], |product, _| multiply(&product, &base))
        }
        _ => None,
    }
}

fn add(a: &[Int], b: &[Int]) -> Vec<Int> {
    (0..a.len().max(b.len())).map(|degree| a.get(degree).into_iter().chain(b.get(degree)).sum()).collect()
}

fn multiply(a: &[Int], b: &[Int]) -> Option<Vec<Int>> {
    let length = (a.len() + b.len()).saturating_sub(1);
    let term = |degree: usize| (0..=degree).filter_map(|low| Some(a.get(low)? * b.get(degree - low)?)).sum();
    let is_small =
        length <= MOST_COEFFICIENTS && a.iter().chain(b).all(|coefficient| coefficient.words() <= 64);
    is_small.then(|| (0..length).map(term).collect())
}

/// A number above every root (Cauchy's bound); `None` for a constant.
fn beyond_roots(polynomial: &[Int]) -> Option<Int> {
    let degree = polynomial.iter().rposition(|coefficient| !coefficient.is_zero())?;
    let largest = polynomial[..degree].iter().map(Int::abs).max()?;
    Some(largest.div_floor(&polynomial[degree].abs()) + Int::from(degree.min(2)))
}
