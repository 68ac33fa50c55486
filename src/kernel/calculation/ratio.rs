//! Quotients of polynomials in unknown fractions. They are only multiplied out: nothing here takes an unknown for whole.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Meaning, Poly, World};
use crate::base::int::Int;
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Residual, Value};
use crate::puzzle::Op;

const MOST_PRODUCTS: usize = 20_000;
const LARGEST_EXPONENT: usize = 16;

/// A numerator and a denominator, which is not 0.
#[derive(Clone, Debug)]
pub struct Ratio(pub [Poly; 2]);

impl From<&Int> for Ratio {
    fn from(number: &Int) -> Ratio {
        Ratio(number.as_fraction().map(Poly::from))
    }
}

/// Whether it has terms, all of one sign; and if so, whether that is plus.
fn sign(poly: &Poly) -> Option<bool> {
    itertools::Itertools::all_equal_value(&mut poly.terms().map(|(_, size)| size.is_positive())).ok()
}

impl Ratio {
    /// Whether it is above 0 wherever all the unknowns are.
    pub fn is_positive(&self) -> bool {
        sign(&self.0[0]).is_some_and(|top| sign(&self.0[1]) == Some(top))
    }
}

/// Calculates with an unknown for each slot.
pub struct Algebra<'w> {
    world: &'w World<'w>,
    unknowns: RefCell<BTreeMap<usize, Poly>>,
    /// Whether each slot is known to be above 0.
    is_positive: bool,
    /// These are known not to be 0.
    pub divisors: RefCell<Vec<Ratio>>,
}

impl<'w> Algebra<'w> {
    pub fn new(world: &'w World<'w>, is_positive: bool) -> Algebra<'w> {
        Algebra { world, unknowns: RefCell::default(), is_positive, divisors: RefCell::default() }
    }

    /// One that stands for no slot, and so is never divided by.
    pub fn fresh(&self) -> Ratio {
        Ratio([Poly::from(&self.world.fresh(Meaning::Any)), 1.into()])
    }

    pub fn slot(&self, slot: usize) -> Ratio {
        Ratio([
            self.unknowns.borrow_mut().entry(slot).or_insert_with(|| self.fresh().0[0].clone()).clone(),
            1.into(),
        ])
    }

    fn product(&self, a: &Poly, b: &Poly) -> Shown<'w, Poly> {
        let size =
            |poly: &Poly| poly.terms().map(|(factors, size)| factors.len() + size.words()).sum::<usize>();
        self.world.allows(size(a).saturating_mul(size(b)), MOST_PRODUCTS * 16);
        self.world.allows(a.terms().len().saturating_mul(b.terms().len()), MOST_PRODUCTS);
        self.world.spend(size(a).saturating_mul(size(b)).saturating_mul(16));
        self.world.finished()?;
        Ok(a.product(b))
    }

    /// The numerator of their difference.
    pub fn gap(&self, Ratio([a, b]): &Ratio, Ratio([c, d]): &Ratio) -> Shown<'w, Poly> {
        Ok(if b == d { a - c } else { self.product(a, d)? - self.product(c, b)? })
    }

    fn pair(&self, op: Op, left: &Ratio, right: &Ratio) -> Shown<'w, Ratio> {
        let (Ratio([a, b]), Ratio([c, d])) = (left, right);
        Ok(Ratio(match op {
            Op::Add if b == d => [a + c, b.clone()],
            Op::Add => [self.product(a, d)? + self.product(c, b)?, self.product(b, d)?],
            Op::Multiply => [self.product(a, c)?, self.product(b, d)?],
            _ => [self.product(a, d)?, self.product(b, c)?],
        }))
    }

    fn is_never_zero(&self, divisor: &Ratio) -> Shown<'w, bool> {
        let is_slot = |atom: &std::sync::Arc<_>| {
            self.unknowns.borrow().values().any(|slot| slot.as_atom() == Some(atom))
        };
        let is_signed = sign(&divisor.0[0]).is_some()
            && divisor.0[0].factors().all(|atom| self.is_positive && is_slot(atom));
        for known in self.divisors.borrow().iter() {
            if self.gap(known, divisor)?.is_zero() {
                return Ok(true);
            }
        }
        Ok(is_signed)
    }

    pub fn apply(&self, op: Op, parts: &[Ratio]) -> Shown<'w, Ratio> {
        let fold = |op: Op, first: Int, parts: &[Ratio]| {
            parts.iter().try_fold(Ratio::from(&first), |so_far, next| self.pair(op, &so_far, next))
        };
        match (op, parts) {
            (Op::Add, _) => fold(op, Int::ZERO, parts),
            (Op::Multiply, _) => fold(op, Int::ONE, parts),
            (Op::Negate, _) => fold(Op::Multiply, Int::MINUS_ONE, parts),
            (Op::Ratio, [top, bottom]) if self.is_never_zero(bottom)? => self.pair(op, top, bottom),
            (Op::Ratio, _) => Err(Gap::Beyond("a divisor may be 0")),
            (Op::Power, [base, Ratio([exponent, one])]) if one.is_one() => {
                let exponent = exponent
                    .as_number()
                    .and_then(|exponent| exponent.to_usize())
                    .filter(|exponent| *exponent <= LARGEST_EXPONENT);
                fold(
                    Op::Multiply,
                    Int::ONE,
                    &vec![base.clone(); exponent.ok_or(Gap::Beyond("an exponent is not a small number"))?],
                )
            }
            _ => Err(Gap::Beyond("with fractions, only sums, products and quotients are multiplied out")),
        }
    }

    /// What the evaluator has left open, where the slots hold these values.
    pub fn of(&self, value: &Value, held: &dyn Fn(usize) -> Ratio) -> Shown<'w, Ratio> {
        match (value, value.residual()) {
            (Value::Number(number), _) => Ok(number.into()),
            (_, Some(Residual::Slot(slot))) => Ok(held(*slot)),
            (_, Some(Residual::Apply { op, operands, .. })) => self.apply(
                *op,
                &operands.iter().map(|operand| self.of(operand, held)).collect::<Result<Vec<_>, _>>()?,
            ),
            _ => Err(Gap::Beyond("with fractions, only sums, products and quotients are multiplied out")),
        }
    }

    /// Shows that a guard has a value, and notes what it keeps from being 0.
    pub fn grant(&self, guard: &Value, is_whole_guard: bool) -> Shown<'w, ()> {
        let Some(Residual::Apply { op, operands, .. }) = guard.residual() else {
            return guard.truth().map(drop).map_err(|_| Gap::Beyond("a guard may have no value"));
        };
        if op.signature().0 == crate::puzzle::Type::Truth {
            return operands.iter().try_for_each(|part| self.grant(part, is_whole_guard && *op == Op::And));
        }
        let (Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast, [left, right]) =
            (op, &operands[..])
        else {
            return Err(Gap::Beyond("a guard may have no value"));
        };
        let [left, right] =
            [self.of(left, &|slot| self.slot(slot))?, self.of(right, &|slot| self.slot(slot))?];
        if is_whole_guard && matches!(op, Op::Unequal | Op::Less | Op::Greater) {
            let apart = self.apply(Op::Add, &[left, self.apply(Op::Negate, &[right])?])?;
            let opposite = self.apply(Op::Negate, std::slice::from_ref(&apart))?;
            self.divisors.borrow_mut().extend([apart, opposite]);
        }
        Ok(())
    }
}
