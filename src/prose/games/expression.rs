//! The losing positions as an expression of the puzzle language.

use std::rc::Rc;

use itertools::Itertools;

use super::table::lost;
use crate::answer::{Judge, Verdicts};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Losing, Periodic};
use crate::model::{Instance, Target, Worth};
use crate::prose::expression::{any_of, membership, plain_sum, value_of};
use crate::prose::scene::Scene;
use crate::prose::scene::marking::{axes, linear_coefficients};
use crate::prose::words::written;
use crate::puzzle::{Goal, Play, Term, TermKind};

const LONGEST: usize = 20_000;
const MOST_NAMED_HEAPS: usize = 26;

/// `None` if no expression of a readable length says it.
pub fn losing_formula(instance: &Rc<Instance<'_>>, judge: &Judge) -> Option<String> {
    let scene = Scene::new(instance).ok()?;
    let formula = match &judge.verdicts {
        Verdicts::Table(_, Some(losing)) | Verdicts::Formula(losing, _) if judge.adds_goal => {
            format!("({}) or ({})", goal(&scene)?, described(&scene, losing))
        }
        Verdicts::Table(_, Some(losing)) | Verdicts::Formula(losing, _) => described(&scene, losing),
        Verdicts::Table(graph, None)
            if judge.bound.is_none() && lost(graph).count() * 8 * scene.layout.slots() <= LONGEST =>
        {
            either(lost(graph).sorted().map(|position| exactly(&scene, &position)).collect())
        }
        Verdicts::Table(..) => return None,
        Verdicts::Heaps(..) | Verdicts::Nim => of_heaps(instance, judge)?,
    };
    (formula.len() <= LONGEST).then_some(formula)
}

fn either(parts: Vec<String>) -> String {
    match &parts[..] {
        [] => "0 = 1".into(),
        [only] => only.clone(),
        _ => parts
            .iter()
            .map(|part| if part.contains(" and ") { format!("({part})") } else { part.clone() })
            .join(" or "),
    }
}

fn each_of(mut parts: impl Iterator<Item = String>) -> String {
    Some(parts.join(" and ")).filter(|all| !all.is_empty()).unwrap_or_else(|| "0 = 0".into())
}

fn exactly(scene: &Scene<'_, '_>, position: &[Int]) -> String {
    each_of(position.iter().enumerate().map(|(slot, value)| format!("{} = {value}", scene.slot_name(slot))))
}

fn goal(scene: &Scene<'_, '_>) -> Option<String> {
    match (scene.instance.rules().goal.as_ref()?, scene.instance.goal().ok()?) {
        (Goal::When(condition), _) => Some(written(condition.span, scene.instance.family.source)),
        (_, Target::Pattern(wanted)) => {
            let each = |(slot, value): (usize, &Option<Int>)| {
                Some(format!("{} = {}", scene.slot_name(slot), value.as_ref()?))
            };
            Some(each_of(wanted.iter().enumerate().filter_map(each)))
        }
        _ => None,
    }
}

fn bracketed(expression: String) -> String {
    let is_atom = !expression.contains(' ') && !expression.starts_with('-');
    if is_atom || (expression.starts_with("sum(") && expression.ends_with("in board)")) {
        expression
    } else {
        format!("({expression})")
    }
}

fn weighted_sum(scene: &Scene<'_, '_>, weights: &Sparse) -> String {
    let layout = scene.layout;
    let term = |(slot, weight): (usize, &Int)| (weight.clone(), scene.slot_name(slot));
    let cells = weights.to_dense(layout.slots())[..layout.cells()].to_vec();
    let over_board = layout.board.as_ref().filter(|_| weights.len() > 4).and_then(|board| {
        let [down, right, constant] = linear_coefficients(board, &cells, &Int::ZERO)?;
        let ([row, column], is_flat) = (axes(scene), down.is_zero() && right.is_zero());
        let cell = if board.dimensions() == 1 { column.to_owned() } else { format!("{row}, {column}") };
        let weight = bracketed(plain_sum([
            (constant.clone(), String::new()),
            (down, row.into()),
            (right, column.into()),
        ]));
        Some(if is_flat {
            (constant, "total".into())
        } else {
            (Int::ONE, format!("sum({weight} * [{cell}] for {cell} in board)"))
        })
    });
    let rest = weights
        .iter()
        .filter(|(slot, _)| over_board.is_none() || *slot >= layout.cells())
        .map(term)
        .collect_vec();
    plain_sum(over_board.into_iter().chain(rest))
}

fn described(scene: &Scene<'_, '_>, losing: &Losing) -> String {
    let rules = scene.instance.rules();
    let (sums, values, except) = match losing {
        Losing::Sums { sums, values, except } => (sums, values, except),
        Losing::NimSum(tables) => {
            let part = |(slot, table): (usize, &Option<Vec<u32>>)| {
                let name = scene.slot_name(slot);
                if let (Some([0, value]), Some(1)) =
                    (table.as_deref(), scene.layout.domain(slot).greatest().and_then(|most| most.to_i64()))
                {
                    return plain_sum([((*value).into(), name)]);
                }
                table.as_ref().map_or(name.clone(), |table| {
                    value_of(
                        rules,
                        &name,
                        &Periodic::new(
                            Int::ZERO,
                            table.iter().map(|value| Int::from(*value)).collect(),
                            table.len(),
                        ),
                    )
                })
            };
            return nim_sum_is_zero(tables.iter().enumerate().map(part).collect());
        }
    };
    let measured = sums.iter().map(|sum| match weighted_sum(scene, &sum.weights) {
        exact if sum.modulus.is_zero() => exact,
        text => format!("{} mod {}", bracketed(text), sum.modulus),
    });
    let measured = measured.collect_vec();
    let rule = match &measured[..] {
        [only] if !values.is_empty() => any_of(rules, only, &values.iter().flatten().cloned().collect_vec()),
        _ => either(
            values
                .iter()
                .map(|value| {
                    each_of(measured.iter().zip(value).map(|(sum, value)| format!("{sum} = {value}")))
                })
                .collect(),
        ),
    };
    match &except[..] {
        [] => rule,
        _ => format!(
            "({rule}) iff not ({})",
            either(except.iter().map(|position| exactly(scene, position)).collect())
        ),
    }
}

pub fn nim_sum_is_zero(parts: Vec<String>) -> String {
    let parts = parts.into_iter().filter(|part| part != "0").collect_vec();
    match &parts[..] {
        [] => "0 = 0".into(),
        [only] => format!("{only} = 0"),
        _ => format!("({}) = 0", parts.into_iter().map(bracketed).join(" xor ")),
    }
}

/// The parameters that give the heaps their sizes; or else `heap`, or `heap1`, `heap2` and so on.
pub fn heap_names(instance: &Rc<Instance<'_>>) -> Option<Vec<String>> {
    let (rules, heaps) = (instance.rules(), instance.rules().heaps()?);
    let parameter = |entry: &Term| match entry.kind {
        TermKind::Parameter(index) if !rules.uses.moves.contains(&index) => {
            Some(rules.parameters[index].name.text.clone())
        }
        _ => None,
    };
    let named = heaps.entries.iter().map(parameter).collect::<Option<Vec<_>>>();
    match named.filter(|names| heaps.clause.binders.is_empty() && names.iter().all_unique()) {
        None if rules.has_one_heap() => Some(vec!["heap".into()]),
        None => Some(instance.written_heaps().ok()?.len())
            .filter(|count| (1..=MOST_NAMED_HEAPS).contains(count))
            .map(|count| (1..=count).map(|place| format!("heap{place}")).collect()),
        named => named,
    }
}

fn of_heaps(instance: &Rc<Instance<'_>>, judge: &Judge) -> Option<String> {
    let (rules, names) = (instance.rules(), heap_names(instance)?);
    let Verdicts::Heaps(valuation, values) = &judge.verdicts else {
        let (sum, small) =
            (nim_sum_is_zero(names.clone()), names.iter().map(|name| format!("{name} <= 1")).join(" and "));
        return Some(if rules.play == Some(Play::LastMoveLoses) && names.len() == 1 {
            format!("{} = 1", names[0])
        } else if rules.play == Some(Play::LastMoveLoses) {
            format!("({sum}) iff not ({small})")
        } else {
            sum
        });
    };
    let numbers = judge.heap_pattern()?;
    let each = |pattern: Periodic<bool>, joiner: &str| -> Option<String> {
        let parts: Option<Vec<String>> = names.iter().map(|name| membership(rules, name, &pattern)).collect();
        Some(if let [only] = &parts.as_ref()?[..] {
            only.clone()
        } else {
            parts?.iter().map(|part| format!("({part})")).join(joiner)
        })
    };
    match valuation.worth {
        Worth::Grundy if names.len() > 1 => {
            let table = numbers.map(|number| Int::from(u32::from(*number)));
            Some(nim_sum_is_zero(names.iter().map(|name| value_of(rules, name, &table)).collect()))
        }
        _ if valuation.is_misere && names.len() > 1 => {
            let not_good = each(
                Some(values).filter(|values| !values.cycle.is_empty())?.map(|value| value & 1 == 0),
                " and ",
            )?;
            Some(format!("{not_good} and ({})", each(numbers.map(|number| *number == 0), " or ")?))
        }
        _ => each(numbers.map(|number| *number == 0), " and "),
    }
}
