//! Operations on two numbers. What overflows is unknown.

use super::{Int, Oracle, Outcome, Stop};

pub fn apply(operator: &str, left: Int, right: Int) -> Outcome<Int> {
    let result = match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "=" | "iff" => Some((left == right).into()),
        "!=" => Some((left != right).into()),
        "<" => Some((left < right).into()),
        "<=" => Some((left <= right).into()),
        ">" => Some((left > right).into()),
        ">=" => Some((left >= right).into()),
        "min" => Some(left.min(right)),
        "max" => Some(left.max(right)),
        "/" | "div" | "mod" if right == 0 => return Err(Stop::Error("division by 0")),
        "/" if apply("mod", left, right)? != 0 => return Err(Stop::Error("division with a remainder")),
        "/" | "div" => left
            .checked_mul(right.signum())
            .zip(right.checked_abs())
            .map(|(top, bottom)| top.div_euclid(bottom)),
        "mod" => left.checked_rem_euclid(right),
        // The manual defines only the nim-sum.
        "xor" => (left >= 0 && right >= 0).then_some(left ^ right),
        "gcd" if right == 0 => left.checked_abs(),
        "gcd" => return apply("gcd", right, apply("mod", left, right)?),
        "lcm" if left == 0 || right == 0 => Some(0),
        "lcm" => (left / apply("gcd", left, right)?).checked_mul(right).and_then(Int::checked_abs),
        "^" if right < 0 => return Err(Stop::Error("negative exponent")),
        "^" => u32::try_from(right).ok().and_then(|exponent| left.checked_pow(exponent)),
        "power" if right < 1 => return Err(Stop::Error("power below the first")),
        "power" => {
            left.checked_abs().map(|size| (is_power(size, right) && (left >= 0 || right % 2 == 1)).into())
        }
        _ => unreachable!("{operator}"),
    };
    result.ok_or(Stop::Unknown)
}

fn is_power(number: Int, exponent: Int) -> bool {
    let power = |base: Int| base.checked_pow(exponent.min(200) as u32);
    let fits = |base: Int| power(base).is_some_and(|power| power <= number);
    let digits = (0..Int::BITS - number.leading_zeros()).rev();
    let root = digits.fold(0, |root, digit| if fits(root | 1 << digit) { root | 1 << digit } else { root });
    power(root) == Some(number)
}

/// The ways to write `whole` as so many positive parts, each rising.
pub fn splits(oracle: &Oracle, whole: Int, parts: Int) -> Outcome<Vec<Vec<Int>>> {
    if parts < 1 {
        return Err(Stop::Unknown);
    }
    let mut begun = vec![(Vec::new(), whole)];
    for remaining in (2..=parts).rev() {
        let mut longer = Vec::new();
        for (chosen, rest) in begun {
            for part in chosen.last().copied().unwrap_or(1)..=rest / remaining {
                oracle.spend(1)?;
                longer.push(([&chosen[..], &[part]].concat(), rest - part));
            }
        }
        begun = longer;
    }
    Ok(begun
        .into_iter()
        .filter(|(_, rest)| *rest > 0)
        .map(|(chosen, rest)| [chosen, vec![rest]].concat())
        .collect())
}

/// Each prime factor, as often as it divides. The number must be above 0.
pub fn factors(oracle: &Oracle, mut number: Int) -> Outcome<Vec<Int>> {
    let (mut factors, mut divisor) = (Vec::new(), 2);
    while number > 1 {
        oracle.spend(1)?;
        if number % divisor == 0 {
            factors.push(divisor);
            number /= divisor;
        } else {
            divisor += 1;
        }
    }
    if number == 1 { Ok(factors) } else { Err(Stop::Unknown) }
}
