//! Reads a term as a constant plus a weighted sum of slots.

use std::collections::BTreeMap;
use std::convert::Infallible;

use super::conditions::{Constraint, alternatives};
use super::layout::Layout;
use super::moves::Move;
use super::steps::Step;
use super::value::{Residual, Value};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::puzzle::{Action, Arithmetic, Op};

/// A constant plus a weighted sum of slots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Affine {
    pub constant: Int,
    pub weights: Sparse,
}

impl Affine {
    pub fn constant(constant: Int) -> Affine {
        Affine { constant, weights: Sparse::default() }
    }

    pub fn slot(slot: usize) -> Affine {
        Affine { constant: Int::ZERO, weights: Sparse::single(slot, Int::ONE) }
    }

    /// The value as such a form, if it is one.
    pub fn of(value: &Value, layout: &Layout) -> Option<Affine> {
        let (op, operands) = match (value, value.residual()) {
            (Value::Number(number), _) => return Some(Affine::constant(number.clone())),
            (_, Some(Residual::Slot(slot))) => return Some(Affine::slot(*slot)),
            (_, Some(Residual::Apply { op, operands, .. })) => (op, operands),
            _ => return None,
        };
        let mut parts = operands.iter().map(|operand| Affine::of(operand, layout));
        match op {
            Op::Add => parts.gather::<Option<Vec<_>>>().map(Affine::sum),
            Op::Negate => Some(parts.next()??.times(&Int::MINUS_ONE)),
            Op::Multiply => {
                parts.try_fold(Affine::constant(Int::ONE), |product, factor| product.product(&factor?))
            }
            Op::Count => operands
                .iter()
                .map(|test| Affine::indicator(test, layout))
                .gather::<Option<_>>()
                .map(Affine::sum),
            _ => None,
        }
    }

    /// Like [`Affine::of`], with a new unknown integer for each part that is not linear. The unknowns are
    /// numbered from `next` on, past the slots. `abs(x)` is `x + 2u`, and `x mod k` is `x + k * u`.
    fn relaxed(value: &Value, layout: &Layout, next: &mut usize) -> Affine {
        if let Some(exact) = Affine::of(value, layout) {
            return exact;
        }
        let unknown = Affine::unknown(next);
        let Some(Residual::Apply { op, operands, .. }) = value.residual() else { return unknown };
        let mut parts =
            operands.iter().map(|operand| Affine::relaxed(operand, layout, next)).gather::<Vec<_>>();
        match (op, &operands[..]) {
            (Op::Add, _) => Affine::sum(parts),
            (Op::Negate, _) => parts[0].times(&Int::MINUS_ONE),
            (Op::Multiply, _) => parts
                .iter()
                .try_fold(Affine::constant(Int::ONE), |product, factor| product.product(factor))
                .unwrap_or(unknown),
            (Op::Abs, _) => Affine::sum(vec![parts.remove(0), unknown.times(&Int::TWO)]),
            (Op::Mod, [_, Value::Number(modulus)]) => {
                Affine::sum(vec![parts.remove(0), unknown.times(modulus)])
            }
            _ => unknown,
        }
    }

    fn unknown(next: &mut usize) -> Affine {
        *next += 1;
        Affine::slot(*next - 1)
    }

    /// 1 where a test of one two-valued slot holds, and 0 where it fails.
    fn indicator(test: &Value, layout: &Layout) -> Option<Affine> {
        let Residual::Apply { op, operands, .. } = test.residual()? else { return None };
        let constraint = Constraint::of(*op, operands, layout)?;
        let slot = constraint.only_slot().filter(|slot| layout.domain(*slot).size() == Some(Int::TWO))?;
        let least = layout.domain(slot).least()?;
        let holds = |value: &Int| Int::from(u32::from(constraint.holds_at_only_slot(value)));
        let (low, high) = (holds(&least), holds(&(&least + Int::ONE)));
        let slope = high - &low;
        Some(Affine { constant: low - &slope * least, weights: Sparse::single(slot, slope) })
    }

    pub fn sum(parts: Vec<Affine>) -> Affine {
        let weights =
            parts.iter().flat_map(|part| part.weights.iter().map(|(slot, weight)| (slot, weight.clone())));
        Affine { constant: parts.iter().map(|part| &part.constant).sum(), weights: weights.gather() }
    }

    /// `factor · self`
    pub fn times(&self, factor: &Int) -> Affine {
        Affine { constant: &self.constant * factor, weights: self.weights.times(factor) }
    }

    /// `self − other`
    pub fn minus(&self, other: &Affine) -> Affine {
        Affine { constant: &self.constant - &other.constant, weights: self.weights.minus(&other.weights) }
    }

    fn product(&self, other: &Affine) -> Option<Affine> {
        let (constant, rest) = if self.weights.is_empty() { (self, other) } else { (other, self) };
        constant.weights.is_empty().then(|| rest.times(&constant.constant))
    }

    /// The size in machine words, for charging a budget.
    pub fn words(&self) -> usize {
        self.constant.words() + self.weights.words()
    }

    /// Its value in a position.
    pub fn at(&self, position: &[Int]) -> Int {
        self.weights.dot(position) + &self.constant
    }

    /// Puts in the values of the slots that are known.
    pub fn given(&self, known: &BTreeMap<usize, Int>) -> Affine {
        let settled: Int =
            self.weights.iter().filter_map(|(slot, weight)| Some(weight * known.get(&slot)?)).sum();
        let weights = self
            .weights
            .map(|slot, weight| if known.contains_key(&slot) { Int::ZERO } else { weight.clone() });
        Affine { constant: &self.constant + settled, weights }
    }
}

/// Arithmetic on linear forms. A product that is not linear becomes the next unknown.
struct Unknowns<'n>(&'n mut usize);

impl Arithmetic for Unknowns<'_> {
    type Number = Affine;
    type Error = Infallible;

    fn add(&mut self, a: &Affine, b: Affine) -> Result<Affine, Infallible> {
        Ok(Affine::sum(vec![a.clone(), b]))
    }

    fn multiply(&mut self, a: &Affine, b: Affine) -> Result<Affine, Infallible> {
        Ok(a.product(&b).unwrap_or_else(|| Affine::unknown(self.0)))
    }
}

impl Move {
    /// The new value of each slot that changes, in terms of the old position and before any wrapping.
    /// Indices past the slots are unknown integers. `None` if which slots change depends on the position.
    pub fn as_affine_map(&self, layout: &Layout) -> Option<BTreeMap<usize, Affine>> {
        let (mut map, mut next) = (BTreeMap::new(), layout.slots());
        for step in self.steps.as_ref()? {
            let amount = Affine::relaxed(step.amount, layout, &mut next);
            let old = map.remove(&step.slot).unwrap_or_else(|| Affine::slot(step.slot));
            let Ok(new) = step.action.apply(&mut Unknowns(&mut next), &old, amount);
            map.insert(step.slot, new);
        }
        Some(map)
    }

    /// What the move adds to each slot, if each of its steps adds a number.
    pub fn as_vector(&self) -> Option<Sparse> {
        let plain = |step: Step<&Value>| {
            Some((step.slot, step.amount.as_number().filter(|_| step.action == Action::Add)?.clone()))
        };
        self.steps.as_ref()?.iter().map(plain).gather()
    }

    /// What the move adds to each slot that it changes, with the values that its conditions fix put in.
    pub fn changes(&self, layout: &Layout) -> Option<Vec<(usize, Affine)>> {
        let known = self.fixed_by_conditions(layout);
        Some(
            self.as_affine_map(layout)?
                .into_iter()
                .map(|(slot, new)| (slot, new.minus(&Affine::slot(slot)).given(&known)))
                .gather(),
        )
    }

    /// The slots whose values the move's conditions fix, as in `if [i] = 1`.
    pub fn fixed_by_conditions(&self, layout: &Layout) -> BTreeMap<usize, Int> {
        match &alternatives(&self.conditions, layout)[..] {
            [only] => only.fixed.iter().cloned().gather(),
            _ => BTreeMap::new(),
        }
    }
}
