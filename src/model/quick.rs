//! A short cut through the evaluator, for plain arithmetic on machine words.
//!
//! Moves whose binders read the position are evaluated afresh millions of times. Whatever is unusual here,
//! an error or an overflow among them, gives `None` and is left to the evaluator proper.

use super::evaluate::{Scope, View};
use super::value::Value;
use crate::puzzle::{Op, Term, TermKind};

impl Scope<'_, '_> {
    pub(super) fn quick_value(&self, term: &Term) -> Option<Value> {
        match self.view {
            View::At(_) | View::Heap(_) | View::Open => self
                .quick_number(term)
                .map(|number| Value::Number(number.into()))
                .or_else(|| self.quick_truth(term).map(Value::Truth)),
            _ => None,
        }
    }

    fn quick_number(&self, term: &Term) -> Option<i64> {
        let (op, first, rest) = match (&term.kind, self.view) {
            (TermKind::Number(number), _) => return number.to_i64(),
            (TermKind::Heap, View::Heap(size)) => return size.to_i64(),
            (TermKind::Local(index), _) => return self.locals[*index].as_number()?.to_i64(),
            (TermKind::Apply(op, operands), _) => (op, operands.first()?, &operands[1..]),
            _ => return None,
        };
        let combine: fn(i64, i64) -> Option<i64> = match op {
            Op::Negate => return self.quick_number(first)?.checked_neg(),
            Op::Add => i64::checked_add,
            Op::Multiply => i64::checked_mul,
            Op::Power if rest.len() == 1 => |a, b| a.checked_pow(b.try_into().ok()?),
            Op::Min => |a, b| Some(a.min(b)),
            Op::Max => |a, b| Some(a.max(b)),
            Op::Div => |a, b| (b > 0).then(|| a.div_euclid(b)),
            Op::Mod => |a, b| (b > 0).then(|| a.rem_euclid(b)),
            _ => return None,
        };
        rest.iter()
            .try_fold(self.quick_number(first)?, |so_far, next| combine(so_far, self.quick_number(next)?))
    }

    fn quick_truth(&self, term: &Term) -> Option<bool> {
        match &term.kind {
            TermKind::Compare(sides, ops) if ops.len() == 1 => {
                let order = self.quick_number(&sides[0])?.cmp(&self.quick_number(&sides[1])?);
                match ops[0] {
                    Op::Equal => Some(order.is_eq()),
                    Op::Unequal => Some(order.is_ne()),
                    Op::Less => Some(order.is_lt()),
                    Op::AtMost => Some(order.is_le()),
                    Op::Greater => Some(order.is_gt()),
                    Op::AtLeast => Some(order.is_ge()),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
