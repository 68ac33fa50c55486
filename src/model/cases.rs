//! Rewrites a goal that is linear only piece by piece as an `or` of its pieces.
//!
//! `max(a, b) = 5` holds when `a >= b and a = 5`, or `b >= a and b = 5`. A `count` is split by which of its
//! tests hold, and a product is 0 when a factor is.

use itertools::Itertools;

use super::affine::Affine;
use super::conditions::{Constraint, MOST_ALTERNATIVES, alternatives};
use super::layout::Layout;
use super::value::{Residual, Value};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::Op;

fn not(condition: Value) -> Value {
    Value::open(Op::Not, vec![condition])
}

fn applied(value: &Value) -> Option<(Op, &[Value])> {
    match value.residual()? {
        Residual::Apply { op: Op::Add, operands, .. } if operands.len() == 1 => applied(&operands[0]),
        Residual::Apply { op, operands, .. } => Some((*op, operands)),
        _ => None,
    }
}

/// A condition that holds exactly when the given one has the wanted truth value.
pub fn by_cases(condition: &Value, wanted: bool, layout: &Layout) -> Value {
    let as_wanted = |condition: Value| if wanted { condition } else { not(condition) };
    match applied(condition) {
        Some((Op::Not, [inner])) => by_cases(inner, !wanted, layout),
        Some((op @ (Op::And | Op::Or), parts)) => {
            let op = if (op == Op::And) == wanted { Op::And } else { Op::Or };
            Value::open(op, parts.iter().map(|part| by_cases(part, wanted, layout)).gather())
        }
        Some((
            op @ (Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast),
            sides @ [_, _],
        )) if Constraint::of(op, sides, layout).is_none() => {
            let split = |side: usize| {
                let with = |piece: Value| {
                    let mut sides = sides.to_vec();
                    sides[side] = piece;
                    as_wanted(Value::open(op, sides))
                };
                let is_zero_test = matches!((op, wanted), (Op::Equal, true) | (Op::Unequal, false))
                    && sides[1 - side] == Value::Number(Int::ZERO);
                cases(&sides[side], &with, is_zero_test, layout)
            };
            split(0).or_else(|| split(1)).map_or_else(|| as_wanted(condition.clone()), any_of)
        }
        _ => as_wanted(condition.clone()),
    }
}

fn any_of(cases: Vec<Value>) -> Value {
    if cases.is_empty() { Value::Truth(false) } else { Value::open(Op::Or, cases) }
}

/// `with` gives the comparison with a piece in place of the value.
fn cases(
    value: &Value,
    with: &dyn Fn(Value) -> Value,
    is_zero_test: bool,
    layout: &Layout,
) -> Option<Vec<Value>> {
    let (op, operands) = applied(value).filter(|(_, operands)| operands.len() <= MOST_ALTERNATIVES)?;
    let are_linear = || operands.iter().all(|operand| Affine::of(operand, layout).is_some());
    let extreme = |pieces: &[Value], beats: Op| {
        let case = |piece: &Value| {
            let over_others = pieces
                .iter()
                .filter(|other| *other != piece)
                .map(|other| Value::open(beats, vec![piece.clone(), other.clone()]));
            Value::open(Op::And, over_others.chain([with(piece.clone())]).gather())
        };
        pieces.iter().map(case).gather()
    };
    match op {
        Op::Max if are_linear() => Some(extreme(operands, Op::AtLeast)),
        Op::Min if are_linear() => Some(extreme(operands, Op::AtMost)),
        Op::Abs if are_linear() => {
            Some(extreme(&[operands[0].clone(), Value::open(Op::Negate, operands.to_vec())], Op::AtLeast))
        }
        Op::Multiply if is_zero_test && are_linear() => Some(operands.iter().cloned().map(with).gather()),
        Op::Count => counted(operands, with, layout),
        _ => None,
    }
}

fn counted(tests: &[Value], with: &dyn Fn(Value) -> Value, layout: &Layout) -> Option<Vec<Value>> {
    tests.iter().try_for_each(|test| {
        applied(test).and_then(|(op, sides)| Constraint::of(op, sides, layout)).map(drop)
    })?;
    let comparison = |count: usize| with(Value::Number(count.into()));
    let is_possible = |count: &usize| !alternatives(&[comparison(*count)], layout).is_empty();
    let choices =
        (0..=tests.len()).filter(is_possible).flat_map(|count| (0..tests.len()).combinations(count));
    let choices = choices.take(MOST_ALTERNATIVES + 1).gather_vec();
    let case = |chosen: &Vec<usize>| {
        let each = tests
            .iter()
            .cloned()
            .enumerate()
            .map(|(place, test)| if chosen.contains(&place) { test } else { not(test) });
        Value::open(Op::And, each.chain([comparison(chosen.len())]).gather())
    };
    (choices.len() <= MOST_ALTERNATIVES).then(|| choices.iter().map(case).gather())
}
