//! The changes that one move makes. A million placings of one picture share a single list of them.

use std::sync::Arc;

use super::value::Value;
use crate::base::int::Int;
use crate::base::shapes::Shapes;
use crate::puzzle::Action;

/// One change to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step<V = Value> {
    pub slot: usize,

    pub action: Action,
    pub amount: V,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Steps {
    /// The lowest slot, from which the shape's own are counted.
    offset: usize,
    shape: Arc<Vec<Step>>,
}

impl Step {
    pub(super) fn adding_one(slot: usize) -> Step {
        Step { slot, action: Action::Add, amount: Value::Number(Int::ONE) }
    }

    pub(super) fn borrowed(&self) -> Step<&Value> {
        Step { slot: self.slot, action: self.action, amount: &self.amount }
    }
}

impl Step<&Value> {
    /// With its own copy of the amount.
    pub fn cloned(self) -> Step {
        Step { slot: self.slot, action: self.action, amount: self.amount.clone() }
    }
}

impl Steps {
    pub fn new(mut steps: Vec<Step>, shapes: &mut Shapes<Step>) -> Steps {
        let offset = steps.iter().map(|step| step.slot).min().unwrap_or(0);
        steps.iter_mut().for_each(|step| step.slot -= offset);
        Steps { offset, shape: shapes.share(steps) }
    }

    /// How many changes there are.
    pub fn len(&self) -> usize {
        self.shape.len()
    }

    /// The changes, in the order in which they are made.
    pub fn iter(&self) -> Iter<'_> {
        Iter { offset: self.offset, steps: self.shape.iter() }
    }

    /// The same steps, so many slots further on.
    pub fn shifted(&self, shift: isize) -> Steps {
        Steps { offset: self.offset.wrapping_add_signed(shift), shape: self.shape.clone() }
    }

    /// How many slots further on these steps lie than the others, if they are known to be the same otherwise.
    pub fn shift_from(&self, other: &Steps) -> Option<isize> {
        Arc::ptr_eq(&self.shape, &other.shape).then(|| self.offset.wrapping_sub(other.offset) as isize)
    }
}

impl FromIterator<Step> for Steps {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Steps {
        Steps::new(steps.into_iter().collect(), &mut Shapes::default())
    }
}

#[derive(Clone)]
pub struct Iter<'s> {
    offset: usize,
    steps: std::slice::Iter<'s, Step>,
}

impl<'s> Iterator for Iter<'s> {
    type Item = Step<&'s Value>;

    fn next(&mut self) -> Option<Step<&'s Value>> {
        self.steps.next().map(|step| Step {
            slot: self.offset + step.slot,
            action: step.action,
            amount: &step.amount,
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }
}

impl<'s> IntoIterator for &'s Steps {
    type Item = Step<&'s Value>;
    type IntoIter = Iter<'s>;

    fn into_iter(self) -> Iter<'s> {
        self.iter()
    }
}
