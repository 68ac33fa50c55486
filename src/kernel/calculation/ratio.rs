//! Quotients of polynomials in unknown fractions. They are only multiplied out: nothing here takes an unknown for whole.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Atom, Meaning, Poly, Squares, World};
use crate::base::int::Int;
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Residual, Value};
use crate::puzzle::{Name, Op};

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
    /// What the first slots are called.
    names: Vec<Arc<str>>,
    /// Whether each slot is known to be above 0.
    is_positive: bool,
    /// These are known not to be 0.
    pub divisors: RefCell<Vec<Ratio>>,
}

impl<'w> Algebra<'w> {
    pub fn new(world: &'w World<'w>, is_positive: bool) -> Algebra<'w> {
        Algebra {
            world,
            unknowns: RefCell::default(),
            names: Vec::new(),
            is_positive,
            divisors: RefCell::default(),
        }
    }

    /// With names for the first slots, which only prose reads.
    pub fn calling<'n>(self, names: impl IntoIterator<Item = &'n Name>) -> Algebra<'w> {
        Algebra { names: names.into_iter().map(|name| name.text.as_str().into()).collect(), ..self }
    }

    /// A product of any number of values of this term, which reads only slots. It has a slot of its own if that is right.
    pub fn any_product(&self, term: &Ratio, slot: usize) -> Ratio {
        if self.is_positive && term.is_positive() { self.slot(slot) } else { self.fresh() }
    }

    /// One that stands for no slot, and so is never divided by.
    pub fn fresh(&self) -> Ratio {
        Ratio([Poly::from(&self.world.fresh(Meaning::Any)), 1.into()])
    }

    pub fn slot(&self, slot: usize) -> Ratio {
        let meaning = self.names.get(slot).cloned().map_or(Meaning::Any, Meaning::Binder);
        let mut unknowns = self.unknowns.borrow_mut();
        Ratio([
            unknowns.entry(slot).or_insert_with(|| Poly::from(&self.world.fresh(meaning))).clone(),
            1.into(),
        ])
    }

    fn is_above_zero(&self, atom: &Arc<Atom>) -> bool {
        self.is_positive && self.unknowns.borrow().values().any(|slot| slot.as_atom() == Some(atom))
    }

    /// 1 or −1, if the polynomial has that sign wherever its unknowns may be.
    fn sign_of(&self, poly: &Poly) -> Option<Int> {
        let is_plus = sign(poly).filter(|_| poly.factors().all(|atom| self.is_above_zero(atom)))?;
        Some(if is_plus { Int::ONE } else { Int::MINUS_ONE })
    }

    /// The one less the other, with a denominator that is above 0.
    pub fn difference(&self, one: &Ratio, other: &Ratio) -> Shown<'w, [Poly; 2]> {
        let [b, d] = [&one.0[1], &other.0[1]];
        let denominator = if b == d { b.clone() } else { self.product(b, d)? };
        let sign = self.sign_of(&denominator).ok_or(Gap::Beyond("the sign of a denominator is not known"))?;
        Ok([self.gap(one, other)?.scaled(&sign), denominator.scaled(&sign)])
    }

    /// By how much the first exceeds the second, if it is shown never to be less.
    pub fn excess(&self, one: &Ratio, other: &Ratio) -> Shown<'w, Option<(Squares, Poly)>> {
        let [numerator, denominator] = self.difference(one, other)?;
        self.world.spend(1024 * numerator.terms().len().pow(2));
        self.world.finished()?;
        Ok(Squares::of(&numerator, &|atom| self.is_above_zero(atom)).map(|squares| (squares, denominator)))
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
        for known in self.divisors.borrow().iter() {
            if self.gap(known, divisor)?.is_zero() {
                return Ok(true);
            }
        }
        Ok(self.sign_of(&divisor.0[0]).is_some())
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
