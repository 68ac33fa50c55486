//! Terms that are linear in the open variable, at least once it is large.

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Residual, Value};
use crate::puzzle::Op;

/// `constant + slope * variable + per_cut * cut`, where the cut is a second unknown, written as slot 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub constant: Int,
    pub slope: Int,
    pub per_cut: Int,
}

impl Line {
    pub fn constant(constant: Int) -> Line {
        Line { constant, ..Line::default() }
    }

    pub fn cut() -> Line {
        Line { per_cut: Int::ONE, ..Line::default() }
    }

    /// The line that the value equals from `from` on; `from` is raised as far as that needs.
    pub fn of(value: &Value, from: &mut Int) -> Option<Line> {
        let (op, operands) = match (value, value.residual()) {
            (Value::Number(number), _) => return Some(Line::constant(number.clone())),
            (_, Some(Residual::Variable)) => return Some(Line { slope: Int::ONE, ..Line::default() }),
            (_, Some(Residual::Slot(0))) => return Some(Line::cut()),
            (_, Some(Residual::Apply { op, operands, .. })) => (*op, operands),
            _ => return None,
        };
        let parts: Vec<Line> =
            operands.iter().map(|operand| Line::of(operand, from)).gather::<Option<_>>()?;
        let (first, rest) = parts.split_first()?;
        if op == Op::Negate {
            return Some(first.times(&Int::MINUS_ONE));
        }
        matches!(op, Op::Add | Op::Multiply | Op::Min | Op::Max).then_some(())?;
        rest.iter().try_fold(first.clone(), |so_far, part| match op {
            Op::Add => Some(so_far.plus(part)),
            Op::Multiply if part.is_constant() => Some(so_far.times(&part.constant)),
            Op::Multiply => so_far.is_constant().then(|| part.times(&so_far.constant)),
            _ => {
                let is_larger = part.minus(&so_far).ends_positive(from)?;
                Some(if is_larger == (op == Op::Max) { part.clone() } else { so_far })
            }
        })
    }

    pub fn is_constant(&self) -> bool {
        self.slope.is_zero() && self.per_cut.is_zero()
    }

    pub fn plus(&self, other: &Line) -> Line {
        Line {
            constant: &self.constant + &other.constant,
            slope: &self.slope + &other.slope,
            per_cut: &self.per_cut + &other.per_cut,
        }
    }

    pub fn times(&self, factor: &Int) -> Line {
        Line {
            constant: &self.constant * factor,
            slope: &self.slope * factor,
            per_cut: &self.per_cut * factor,
        }
    }

    pub fn minus(&self, other: &Line) -> Line {
        self.plus(&other.times(&Int::MINUS_ONE))
    }

    /// Whether the line is above 0 from `from` on, which is raised past its root. `None` if it has a cut.
    pub fn ends_positive(&self, from: &mut Int) -> Option<bool> {
        if !self.slope.is_zero() {
            *from = from.clone().max((-&self.constant).div_floor(&self.slope) + Int::ONE);
        }
        let deciding = if self.slope.is_zero() { &self.constant } else { &self.slope };
        self.per_cut.is_zero().then(|| deciding.is_positive())
    }

    /// As a term in the variable alone.
    pub fn value(&self) -> Value {
        let constant = Value::Number(self.constant.clone());
        if self.slope.is_zero() {
            return constant;
        }
        let rising =
            Value::open(Op::Multiply, vec![Value::Number(self.slope.clone()), Residual::Variable.into()]);
        Value::open(Op::Add, vec![rising, constant])
    }
}

/// If the value rises with the open variable in equal steps: from where on it is `least` or more.
pub fn reaches_for_good(value: &Value, least: &Int) -> Option<Int> {
    // Too late a beginning costs only time, so any low number will do here.
    let mut from = -Int::TWO.pow(64);
    let line = Line::of(value, &mut from).filter(|line| line.slope.is_positive())?;
    line.minus(&Line::constant(least - Int::ONE)).ends_positive(&mut from)?;
    Some(from)
}

/// Whether a value that ends as a line is that line all along.
pub fn is_one_line(value: &Value) -> bool {
    !value.contains(&|term| matches!(term, Residual::Apply { op: Op::Min | Op::Max, .. }))
}
