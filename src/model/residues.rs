//! The puzzle as seen through the remainders of its slots modulo one small number.
//!
//! Whatever the remainders do not decide is taken to be possible, so every real move is among these.

use std::convert::Infallible;
use std::rc::Rc;

use itertools::Itertools;

use super::conditions::{Alternative, Relation, alternatives};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::moves::Move;
use super::value::{Residual, Value};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{Arithmetic, Op};

/// The largest modulus that a puzzle is reduced by.
pub const LARGEST_MODULUS: u8 = 64;

const MOST_OUTCOMES: usize = 1 << 16;

/// The remainders that a value may have, one bit for each.
type Remainders = u64;

/// A puzzle in which only each slot's remainder is known.
pub struct Residues<'r, 'a> {
    instance: &'r Rc<Instance<'a>>,
    modulus: u32,
    goal: Vec<Alternative>,
    /// Each move, with the alternatives of its conditions.
    pub moves: Vec<(&'r Move, Vec<Alternative>)>,
}

impl Arithmetic for &Residues<'_, '_> {
    type Number = Remainders;
    type Error = Infallible;

    fn add(&mut self, a: &Remainders, b: Remainders) -> Result<Remainders, Infallible> {
        Ok(self.combine(*a, b, |a, b| a + b))
    }

    fn multiply(&mut self, a: &Remainders, b: Remainders) -> Result<Remainders, Infallible> {
        Ok(self.combine(*a, b, |a, b| a * b))
    }
}

impl<'r, 'a> Residues<'r, 'a> {
    /// Fails if the remainders after a move do not follow from those before it.
    pub fn new(instance: &'r Rc<Instance<'a>>, modulus: u8) -> Outcome<Residues<'r, 'a>> {
        let layout = instance.layout()?;
        let survives_wrapping =
            layout.domains().all(|domain| domain.modulus().is_multiple_of(&u32::from(modulus).into()));
        if !(2..=LARGEST_MODULUS).contains(&modulus) || !survives_wrapping {
            return Err(Fault::Unsettled("the remainders for this modulus cannot be followed".into()));
        }
        let (mut moves, mut bytes) = (Vec::new(), 0);
        for listed in instance.listed_moves()? {
            let conditions = alternatives(&listed.conditions, layout);
            let parts: usize =
                conditions.iter().map(|each| 4 + each.fixed.len() + each.constraints.len()).sum();
            bytes += size_of::<Alternative>() * parts;
            instance.budget().spend(16 * (1 + parts))?;
            instance.budget().require_memory(bytes)?;
            moves.push((listed, conditions));
        }
        Ok(Residues { instance, modulus: modulus.into(), goal: instance.goal_alternatives()?, moves })
    }

    fn remainder(&self, number: &Int) -> u32 {
        number.modulo(&self.modulus.into()).to_usize().unwrap_or(0) as u32
    }

    /// The remainders of a position.
    pub fn of(&self, position: &[Int]) -> Vec<u8> {
        position.iter().map(|value| self.remainder(value) as u8).gather()
    }

    /// Whether a position with these remainders might be a goal.
    pub fn may_be_goal(&self, state: &[u8]) -> bool {
        self.goal.iter().any(|alternative| self.may_hold(alternative, state))
    }

    fn may_hold(&self, alternative: &Alternative, state: &[u8]) -> bool {
        let (values, modulus) =
            (state.iter().map(|value| Int::from(u32::from(*value))).gather_vec(), Int::from(self.modulus));
        let may_be_power = |(slot, exponent): &(usize, Value)| {
            exponent
                .as_number()
                .is_none_or(|exponent| self.powers(self.all(), exponent) >> state[*slot] & 1 == 1)
        };
        alternative.fixed.iter().all(|(slot, value)| self.remainder(value) == u32::from(state[*slot]))
            && alternative.level.iter().all(|slots| state[slots.clone()].iter().all_equal())
            && alternative.powers.iter().all(may_be_power)
            && alternative.constraints.iter().all(|constraint| {
                match (&constraint.relation, constraint.form.at(&values)) {
                    (Relation::Zero, value) => value.is_multiple_of(&modulus),
                    (Relation::MultipleOf(other), value) => value.is_multiple_of(&other.gcd(&modulus)),
                    (Relation::NoMultipleOf(other), value) => {
                        !modulus.is_multiple_of(other) || !value.is_multiple_of(other)
                    }
                    (Relation::NonZero | Relation::AtMostZero, _) => true,
                }
            })
    }

    /// The remainders that the move with this index may lead to.
    pub fn after(&self, index: usize, state: &[u8]) -> Outcome<Vec<Vec<u8>>> {
        let (listed, conditions) = &self.moves[index];
        let steps = listed.steps.iter().flatten().gather::<Vec<_>>();
        self.instance.budget().spend(32 * state.len() + 8 * self.modulus as usize * (1 + steps.len()))?;
        if !conditions.iter().any(|alternative| self.may_hold(alternative, state)) {
            return Ok(Vec::new());
        }
        let mut new = state.iter().map(|value| 1 << value).gather::<Vec<Remainders>>();
        for step in steps {
            let amount = self.possible(step.amount, state);
            let Ok(value) = step.action.apply(&mut &*self, &new[step.slot], amount);
            new[step.slot] = value;
        }
        let outcomes = new.iter().fold(1usize, |count, set| count.saturating_mul(set.count_ones() as usize));
        at_most(outcomes, MOST_OUTCOMES, "a move has", "outcomes")?;
        self.instance.budget().require_memory(outcomes.saturating_mul(state.len()))?;
        Ok(new
            .into_iter()
            .map(|set| self.members(set).map(|value| value as u8).gather_vec())
            .multi_cartesian_product()
            .gather())
    }

    fn all(&self) -> Remainders {
        Remainders::MAX >> (64 - self.modulus)
    }

    fn members(&self, set: Remainders) -> impl Iterator<Item = u32> + Clone {
        (0..self.modulus).filter(move |value| set >> value & 1 == 1)
    }

    fn combine(&self, a: Remainders, b: Remainders, operation: fn(u32, u32) -> u32) -> Remainders {
        self.members(a)
            .cartesian_product(self.members(b))
            .fold(0, |set, (a, b)| set | 1 << (operation(a, b) % self.modulus))
    }

    fn powers(&self, bases: Remainders, exponent: &Int) -> Remainders {
        if exponent.is_negative() {
            return self.all();
        }
        let power =
            |base: u32| Int::from(Int::from(base).to_big().modpow(&exponent.to_big(), &self.modulus.into()));
        self.members(bases).fold(0, |set, base| set | 1 << self.remainder(&power(base)))
    }

    fn possible(&self, value: &Value, state: &[u8]) -> Remainders {
        let (op, operands) = match (value, value.residual()) {
            (Value::Number(number), _) => return 1 << self.remainder(number),
            (_, Some(Residual::Slot(slot))) => return 1 << state[*slot],
            (_, Some(Residual::Apply { op, operands, .. })) if *op != Op::Count => (op, &operands[..]),
            _ => return self.all(),
        };
        let sets = operands.iter().map(|operand| self.possible(operand, state)).gather_vec();
        let negated = || self.combine(sets[0], 1 << (self.modulus - 1), |a, b| a * b);
        // The quotients q for which `divisor * q + r` may be the dividend, for some r in `rests`.
        let quotients = |rests: Remainders| {
            let fits = |quotient: &u32| {
                self.combine(self.combine(1 << quotient, sets[1], |a, b| a * b), rests, |a, b| a + b)
                    & sets[0]
                    != 0
            };
            self.members(self.all()).filter(fits).fold(0, |set, quotient| set | 1 << quotient)
        };
        match (op, operands.last().and_then(Value::as_number)) {
            (Op::Add, _) => sets.iter().fold(1, |sum, set| self.combine(sum, *set, |a, b| a + b)),
            (Op::Multiply, _) => {
                sets.iter().fold(2, |product, set| self.combine(product, *set, |a, b| a * b))
            }
            (Op::Negate, _) => negated(),
            (Op::Abs, _) => sets[0] | negated(),
            (Op::Min | Op::Max, _) => sets.iter().fold(0, |any, set| any | set),
            (Op::Power, Some(exponent)) => self.powers(sets[0], exponent),
            (Op::Mod, Some(divisor)) if divisor.is_multiple_of(&self.modulus.into()) => sets[0],
            (Op::Divide, _) => quotients(1),
            (Op::Div, Some(divisor)) if divisor.is_positive() && *divisor < self.modulus.into() => {
                quotients((1 << self.remainder(divisor)) - 1)
            }
            _ => self.all(),
        }
    }
}
