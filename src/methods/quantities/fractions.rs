//! Where there are fractions: the sums and products that are tried as quantities.

use itertools::Itertools;

use super::{lasting, weighted_sum};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Argument, Rule};
use crate::kernel::Task;
use crate::methods::tried;
use crate::model::Outcome;
use crate::puzzle::{Term, Trend};

const MOST_WEIGHTED: usize = 3;
const SMALL: [i64; 7] = [1, -1, 2, -2, 3, -3, 0];

fn candidates(task: &Task<'_, '_>) -> Vec<String> {
    let rules = task.context.rules();
    let free = ["x", "y", "z", "u", "v", "w", "t"]
        .into_iter()
        .filter(|letter| task.context.formula(letter).is_err());
    let names = free.take(rules.board().map_or(1, |board| board.shape.dimensions())).join(", ");
    let tracks = rules.tracks().iter().map(|track| track.name.text.clone()).gather_vec();
    let over = |is_sum: bool, term: &dyn Fn(&str) -> String| match (
        rules.blackboard(),
        rules.board(),
        ["product", "sum"][usize::from(is_sum)],
    ) {
        (Some(_), _, all) => format!("{all}({} for {names} in blackboard)", term(&names)),
        (_, Some(_), all) => format!("{all}({} for {names} in board)", term(&format!("[{names}]"))),
        _ => tracks.iter().map(|track| format!("({})", term(track))).join(if is_sum { " + " } else { " * " }),
    };
    let mut found = rules.quantities.iter().map(Term::to_string).gather_vec();
    found.extend([
        "total".into(),
        over(true, &|x| format!("{x}^2")),
        over(false, &str::to_owned),
        over(true, &|x| format!("1 / {x}")),
    ]);
    for (factor, offset) in itertools::iproduct!(SMALL, SMALL).filter(|(factor, offset)| factor * offset != 0)
    {
        let linear = |x: &str| {
            format!(
                "{} {} {}",
                weighted_sum([(&factor.into(), x)].into_iter()),
                if offset < 0 { "-" } else { "+" },
                offset.abs()
            )
        };
        found.push(over(false, &linear));
        found.extend(
            rules
                .blackboard()
                .map(|_| weighted_sum([(&factor.into(), "total"), (&offset.into(), "size")].into_iter())),
        );
    }

    found.extend(
        rules
            .board()
            .iter()
            .flat_map(|_| [format!("(-1)^({})", names.replace(',', " +")), names.replace(',', " +")])
            .map(|weight| over(true, &|x| format!("({weight}) * {x}"))),
    );
    if rules.board().is_none() && (1..=MOST_WEIGHTED).contains(&tracks.len()) {
        found.extend(tracks.iter().array_combinations().map(|[x, y]| format!("{x} / {y}")));
        let weights = tracks.iter().map(|_| SMALL.map(Int::from)).multi_cartesian_product();
        let linear = weights
            .map(|weights| weighted_sum(weights.iter().zip(&tracks).filter(|(weight, _)| !weight.is_zero())));
        found
            .extend(linear.filter(|sum| !sum.is_empty() && !sum.starts_with('-')).sorted_by_key(String::len));
    }
    found
}

/// An argument on one of the author's quantities, or else on one of the usual ones. Otherwise, why the last one fails.
pub fn kept(task: &Task<'_, '_>, using: &[Term]) -> Outcome<Result<Argument, String>> {
    let mut reason = String::new();
    for quantity in
        if using.is_empty() { candidates(task) } else { using.iter().map(Term::to_string).gather() }
    {
        let (name, rule) =
            (super::quoted(&quantity), Rule::Kept(vec![lasting(quantity, Trend::NeverChanges)]));
        let argument = Argument { rule, written_out: false };
        match tried(task, || task.settle(&argument))? {
            Ok(_) => return Ok(Ok(argument)),
            Err(gap) => {
                reason = format!(
                    "for {name}, {}",
                    gap.reason().unwrap_or_else(|_| "the calculation is too long".into())
                )
            }
        }
    }
    Ok(Err(reason))
}
