//! Reads a term as a constant plus a weighted sum of slots.

use std::collections::BTreeMap;

use super::conditions::{Constraint, alternatives};
use super::layout::Layout;
use super::moves::Move;
use super::value::{Term, Value};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::language::syntax::{Action, Op};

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

    pub fn of(value: &Value, layout: &Layout) -> Option<Affine> {
        let (op, operands) = match (value, value.term()) {
            (Value::Number(number), _) => return Some(Affine::constant(number.clone())),
            (_, Some(Term::Slot(slot))) => return Some(Affine::slot(*slot)),
            (_, Some(Term::Apply { op, operands, .. })) => (op, operands),
            _ => return None,
        };
        let mut parts = operands.iter().map(|operand| Affine::of(operand, layout));
        match op {
            Op::Add => parts.collect::<Option<Vec<_>>>().map(Affine::sum),
            Op::Negate => Some(parts.next()??.times(&Int::MINUS_ONE)),
            Op::Multiply => {
                parts.try_fold(Affine::constant(Int::ONE), |product, factor| product.product(&factor?))
            }
            Op::Count => operands
                .iter()
                .map(|test| Affine::indicator(test, layout))
                .collect::<Option<_>>()
                .map(Affine::sum),
            _ => None,
        }
    }

    /// 1 where a test of one two-valued slot holds, and 0 where it fails.
    fn indicator(test: &Value, layout: &Layout) -> Option<Affine> {
        let Term::Apply { op, operands, .. } = test.term()? else { return None };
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
        Affine { constant: parts.iter().map(|part| &part.constant).sum(), weights: weights.collect() }
    }

    pub fn times(&self, factor: &Int) -> Affine {
        Affine { constant: &self.constant * factor, weights: self.weights.times(factor) }
    }

    pub fn minus(&self, other: &Affine) -> Affine {
        Affine { constant: &self.constant - &other.constant, weights: self.weights.minus(&other.weights) }
    }

    fn product(&self, other: &Affine) -> Option<Affine> {
        let (constant, rest) = if self.weights.is_empty() { (self, other) } else { (other, self) };
        constant.weights.is_empty().then(|| rest.times(&constant.constant))
    }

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

impl Move {
    /// The new value of each slot that changes, in terms of the old position and before any wrapping.
    pub fn as_affine_map(&self, layout: &Layout) -> Option<BTreeMap<usize, Affine>> {
        let mut map = BTreeMap::new();
        for step in self.steps.as_ref()? {
            let amount = Affine::of(&step.amount, layout)?;
            let old = map.remove(&step.slot).unwrap_or_else(|| Affine::slot(step.slot));
            let new = match step.action {
                Action::Add | Action::Flip => Affine::sum(vec![old, amount]),
                Action::Multiply => old.product(&amount)?,
                Action::Set => amount,
            };
            map.insert(step.slot, new);
        }
        Some(map)
    }

    /// The slots whose values the move's conditions fix, as in `if [i] = 1`.
    pub fn fixed_by_conditions(&self, layout: &Layout) -> BTreeMap<usize, Int> {
        match &alternatives(&self.conditions, layout)[..] {
            [only] => only.fixed.iter().cloned().collect(),
            _ => BTreeMap::new(),
        }
    }
}
