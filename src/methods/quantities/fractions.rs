//! The rule Identity: one quantity, or else all that last; and formulas for what the start adds up to.

use itertools::Itertools;

use super::suggest::Suggester;
use super::{lasting, quoted, trend_of, weighted_sum};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Argument, Lasting, PLACE, Rule};
use crate::kernel::Task;
use crate::methods::examples::{Example, line, plus};
use crate::methods::tried;
use crate::model::{Fault, Outcome};
use crate::prove::attempt;
use crate::puzzle::{Op, Query, Source, Term, TermKind, Trend};

const SIZES: [i64; 7] = [4, 5, 6, 7, 8, 9, 10];
const MOST_TOGETHER: usize = 4;
/// What a formula for partial sums may be divided by: the coefficients, the constant first.
const DIVISORS: [&[i64]; 9] =
    [&[1], &[0, 1], &[1, 1], &[2, 1], &[1, 2], &[-1, 2], &[1, 3], &[0, 1, 1], &[2, 3, 1]];

/// The coefficients of the polynomial through the points, the constant first, if two points are to spare.
fn through(places: &[Int], mut values: Vec<Int>) -> Option<Vec<Int>> {
    for width in 1..values.len() {
        for last in (width..values.len()).rev() {
            let run = Some(&places[last] - &places[last - width]).filter(|run| !run.is_zero())?;
            values[last] = (&values[last] - &values[last - 1]).over(&run);
        }
    }
    let degree =
        values.iter().rposition(|value| !value.is_zero()).filter(|degree| degree + 3 <= values.len())?;
    let mut coefficients = Vec::<Int>::new();
    for (value, place) in values.iter().zip(places).take(degree + 1).rev() {
        coefficients.insert(0, value.clone());
        for power in 1..coefficients.len() {
            coefficients[power - 1] = &coefficients[power - 1] - &coefficients[power] * place;
        }
    }
    Some(coefficients)
}

/// With whole coefficients, and what they were multiplied by.
fn polynomial(coefficients: &[Int]) -> (String, Int) {
    let scale = coefficients.iter().fold(Int::ONE, |scale, each| scale.lcm(&each.as_fraction()[1]));
    let scaled = coefficients.iter().map(|each| each * &scale).gather_vec();
    let power = |power: usize| if power == 1 { PLACE.into() } else { format!("{PLACE}^{power}") };
    let terms = (1..scaled.len())
        .rev()
        .filter(|place| !scaled[*place].is_zero())
        .map(|place| (&scaled[place], power(place)));
    (plus(weighted_sum(terms), &scaled[0]), scale)
}

/// A quotient of polynomials, or a power, that goes through the points but for a constant.
fn fitted(op: Op, places: &[Int], values: &[Int]) -> Option<String> {
    let quotient = DIVISORS.iter().find_map(|divisor| {
        let divisor = divisor.iter().map(|each| Int::from(*each)).gather_vec();
        let at = |place: &Int| divisor.iter().rev().fold(Int::ZERO, |sum, next| sum * place + next);
        let (top, scale) = polynomial(&through(
            places,
            places.iter().zip(values).map(|(place, value)| at(place) * value).gather(),
        )?);
        // A constant factor makes no difference to a product.
        let scale = if op == Op::Add { scale } else { Int::ONE };
        let bottom = polynomial(&divisor.iter().map(|each| each * &scale).gather_vec()).0;
        Some(if bottom == "1" { top } else { format!("({top}) / ({bottom})") })
    });
    quotient.or_else(|| {
        let terms = values.windows(2).map(|pair| &pair[1] - &pair[0]).gather_vec();
        let ratio = |pair: &[Int]| (!pair[0].is_zero()).then(|| pair[1].over(&pair[0]));
        let base = terms
            .windows(2)
            .map(ratio)
            .all_equal_value()
            .ok()?
            .filter(|base| base.is_positive() && !base.is_one())?;
        let factor = (&terms[0] * &base)
            .over(&(base.pow(u32::try_from(places[1].to_usize()?).ok()?) * (&base - Int::ONE)));
        let ([top, bottom], [scale, divisor]) = (base.as_fraction(), factor.as_fraction());
        let product = |factor: Int, base: Int| match (factor.is_one(), base.is_one()) {
            (_, true) => factor.to_string(),
            (true, false) => format!("{base}^{PLACE}"),
            (false, false) => format!("({factor} * {base}^{PLACE})"),
        };
        Some(format!("{} / {}", product(scale, top), product(divisor, bottom)))
    })
}

/// For a sum or a product over a blackboard whose list ends in a range.
fn partial(task: &Task<'_, '_>, quantity: &str) -> Outcome<Option<String>> {
    let quantity = task.context.formula(quantity)?;
    let op = match quantity.kind {
        TermKind::Total => Op::Add,
        TermKind::Over(op @ (Op::Add | Op::Multiply), ..) => op,
        _ => return Ok(None),
    };
    let binders = task
        .context
        .rules()
        .blackboard()
        .into_iter()
        .flat_map(|list| list.runs())
        .flat_map(|list| &list.clause.binders);
    let (Some(Source::Range(_, last)), Some(_)) =
        (binders.last().map(|binder| &binder.source), task.context.question())
    else {
        return Ok(None);
    };
    let (mut places, mut values) = (Vec::new(), Vec::new());
    for Example { instance, binders } in Example::several(task, &SIZES) {
        places.push(instance.measure(last, &[], &[], &Int::ZERO)?);
        values.push(instance.measure(&quantity, &binders, instance.start()?, &Int::ZERO)?);
    }
    let is_a_polynomial = op == Op::Add && through(&places, values.clone()).is_some();
    Ok(if is_a_polynomial { None } else { fitted(op, &places, &values) })
}

/// That no entry passes the greatest of the start, or the least.
fn bounds(task: &Task<'_, '_>) -> Outcome<Vec<Lasting>> {
    let examples = Example::several(task, &SIZES[..3]);
    let starts: Vec<&[Int]> = examples.iter().map(|example| example.instance.start()).try_gather()?;
    let entry =
        ["x", "y", "t"].into_iter().find(|name| task.context.formula(name).is_err()).ok_or(Fault::Varies)?;
    let bound = |sign: &str| {
        let ends = starts
            .iter()
            .map(|start| if sign == "<=" { start.last() } else { start.first() }.cloned())
            .gather::<Option<Vec<_>>>()?;
        let bound =
            line(&task.context, &examples, &ends).filter(|_| task.context.rules().blackboard().is_some())?;
        Some(Lasting {
            quantity: format!("all({entry} {sign} {bound} for {entry} in blackboard)"),
            trend: None,
        })
    };
    Ok(["<=", ">="].into_iter().filter_map(bound).gather())
}

/// Or else why it fails.
fn argument(task: &Task<'_, '_>, kept: &[Lasting]) -> Outcome<Result<Argument, String>> {
    let weakened = |one: &Lasting| match one.trend {
        Some(_) => lasting(one.quantity.clone(), trend_of(one).weakened()),
        None => one.clone(),
    };
    let partial: Vec<String> =
        kept.iter().filter_map(|one| attempt(partial(task, &one.quantity)).transpose()).try_gather()?;
    let weak = kept.iter().map(weakened).gather();
    // Where the fractions can be scaled away, `Kept` would take them for whole.
    let is_plain = partial.is_empty() && !task.context.is_scaled;
    let rule = if is_plain { Rule::Kept(weak) } else { Rule::Identity { kept: weak, partial } };
    let argument = Argument { rule, written_out: false };
    let names = kept.iter().map(|one| quoted(&one.quantity)).join(" and ");
    let reason =
        |why: Option<String>| format!("for {names}, {}", why.unwrap_or("the calculation is too long".into()));
    Ok(tried(task, || task.settle(&argument))?.map(|_| argument).map_err(|gap| reason(gap.reason().ok())))
}

/// On one of these if it can be, or else on two, or on all.
fn on_some_of(task: &Task<'_, '_>, kept: &[Lasting]) -> Outcome<Result<Argument, String>> {
    let mut last = Err(String::new());
    for some in
        [1, 2, kept.len().max(3)].into_iter().flat_map(|count| kept.iter().cloned().combinations(count))
    {
        last = last.map_or_else(|_| argument(task, &some), |found| Ok(Ok(found)))?;
    }
    Ok(last)
}

/// An argument on the author's quantities, or else on those that are suggested. Otherwise, why the last try fails.
pub fn kept(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Result<Argument, String>> {
    let (mut suggester, mut stated) = (Suggester::new(task)?, Vec::new());
    for quantity in using {
        let (text, trend) = (quantity.to_string(), suggester.trend(&quantity.to_string())?);
        stated.push(match quantity.is_condition() {
            true => Lasting { quantity: text, trend: None },
            false => lasting(text, trend.unwrap_or(Trend::NeverChanges)),
        });
    }
    if !using.is_empty() {
        return on_some_of(task, &stated);
    }
    if let found @ Ok(_) = argument(task, &[])? {
        return Ok(found);
    }
    let is_timed = task.deadline.is_some() || task.query != Query::Outcomes && !task.outcomes.is_empty();
    for feature in suggester.simple().into_iter().filter(|_| is_timed) {
        for pace in suggester.paces(&feature)? {
            let trend = suggester.trend(&pace.quantity)?.unwrap_or(trend_of(&pace));
            if let found @ Ok(_) = argument(task, &[lasting(pace.quantity, trend)])? {
                return Ok(found);
            }
        }
    }
    let mut exact = Vec::new();
    while let Some(suggested) = suggester.more()? {
        for one in suggested.into_iter().filter(|one| one.trend.is_some()) {
            let is_kept = trend_of(&one) == Trend::NeverChanges;
            if is_kept && suggester.is_shifted(&one) {
                continue;
            }
            if suggester.samples.agreeing_goal(std::slice::from_ref(&one))?.is_none()
                && let found @ Ok(_) = argument(task, std::slice::from_ref(&one))?
            {
                return Ok(found);
            }
            if is_kept && exact.len() < MOST_TOGETHER {
                exact.push(one);
            }
        }
    }
    let always =
        task.subject.iter().filter(|goal| goal.depth == task.context.binders_for_formulas()).filter_map(
            |goal| match &goal.term.kind {
                TermKind::Apply(Op::Not, always) => {
                    Some(Lasting { quantity: always[0].to_string(), trend: None })
                }
                _ => None,
            },
        );
    exact.extend(always.chain(attempt(bounds(task).map(Some))?.unwrap_or_default()));
    on_some_of(task, &exact)
}
