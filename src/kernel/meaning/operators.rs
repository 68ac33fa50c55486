//! Each operator, on polynomials.

use super::terms::{NOT_WHOLE, Reader};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Facts, Gathering, Poly};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Value, apply};
use crate::puzzle::{Arithmetic, Op};

const MOST_FACTORS: usize = 16;

impl Arithmetic for &Facts<'_> {
    type Number = Poly;
    type Error = std::convert::Infallible;

    fn add(&mut self, a: &Poly, b: Poly) -> Result<Poly, Self::Error> {
        Ok(b + a)
    }

    fn multiply(&mut self, a: &Poly, b: Poly) -> Result<Poly, Self::Error> {
        Ok(self.times(a, &b))
    }
}

impl<'w> Reader<'_, 'w, '_> {
    /// The divisor without its sign, which must be known, and that sign.
    fn divisor(&self, divisor: &Poly) -> Shown<'w, (Poly, Int)> {
        let sign = if self.facts.span(divisor).is_at_most(0) { Int::MINUS_ONE } else { Int::ONE };
        let size = divisor.scaled(&sign);
        self.require(&self.facts.not_negative(&(&size - 1))).map(|()| (size, sign))
    }

    pub(super) fn applied(&self, op: Op, operands: Vec<Poly>) -> Shown<'w, Poly> {
        let facts = &self.facts;
        Ok(match (op, &operands[..]) {
            (Op::Add | Op::Count, _) => operands.into_iter().sum(),
            (Op::Multiply, _) => facts.product(operands),
            (Op::Max, _) => facts.gathered_list(Gathering::Greatest, operands),
            (Op::Min, _) => {
                -facts.gathered_list(Gathering::Greatest, operands.into_iter().map(|a| -a).gather())
            }
            (Op::Gcd, _) => facts.gcd(operands),
            (Op::Lcm, [_, _]) if operands.iter().any(|operand| operand.as_number().is_none()) => {
                facts.lcm([0, 1].map(|place| facts.greater(&operands[place], &-operands[place].clone())))
            }
            (Op::Ratio, _) => return Err(NOT_WHOLE),
            (Op::Negate, [a]) => -a.clone(),
            (Op::Abs, [a]) => facts.greater(a, &-a.clone()),
            (Op::Not, [a]) => facts.not(a),
            (Op::Equal | Op::Iff, [a, b]) => facts.is_zero(&(a - b)),
            (Op::Unequal, [a, b]) => facts.not(&facts.is_zero(&(a - b))),
            (Op::AtLeast, [a, b]) | (Op::AtMost, [b, a]) => facts.not_negative(&(a - b)),
            (Op::Greater, [a, b]) | (Op::Less, [b, a]) => facts.not_negative(&(a - b - 1)),
            (Op::Mod, [a, b]) => facts.modulo(a, &self.divisor(b)?.0),
            (Op::Congruent, [a, b, modulus]) => {
                facts.is_zero(&facts.modulo(&(a - b), &self.divisor(modulus)?.0))
            }
            (Op::Div | Op::Divide, [a, b]) => {
                let (size, sign) = self.divisor(b)?;
                if op == Op::Divide {
                    self.require(&facts.is_zero(&facts.modulo(a, &size)))?;
                }
                facts.div(&a.scaled(&sign), &size)
            }
            (Op::Power, [base, exponent]) => self.power(base, exponent)?,
            (Op::Xor, _)
                if operands
                    .iter()
                    .map(|bit| facts.span(bit))
                    .all(|span| span.is_at_least(0) && span.is_at_most(1)) =>
            {
                facts.modulo(&operands.into_iter().sum(), &2.into())
            }
            (Op::Xor, _) => facts.xor(operands),
            _ => self.of_known_numbers(op, &operands)?,
        })
    }

    fn power(&self, base: &Poly, exponent: &Poly) -> Shown<'w, Poly> {
        let facts = &self.facts;
        self.require(&facts.not_negative(exponent))?;
        if let Some(factors) =
            exponent.as_number().and_then(|count| count.to_usize()).filter(|count| *count <= MOST_FACTORS)
        {
            return Ok(facts.product(vec![base.clone(); factors]));
        }
        let base = base
            .as_number()
            .ok_or(Gap::Beyond("neither the base nor the exponent of a power is a small number"))?;
        let size = match base.abs() {
            size if size.is_zero() => facts.is_zero(exponent),
            size if size.is_one() => size.into(),
            size => facts.power(&size, exponent),
        };
        let is_flipped = if base.is_negative() { facts.modulo(exponent, &2.into()) } else { false.into() };
        Ok(facts.times(&size, &(Poly::from(1) - is_flipped.scaled(&Int::TWO))))
    }

    fn of_known_numbers(&self, op: Op, operands: &[Poly]) -> Shown<'w, Poly> {
        let numbers: Option<Vec<Value>> =
            operands.iter().map(|operand| operand.as_number().map(Value::Number)).gather();
        let numbers = numbers
            .ok_or(Gap::Beyond("`prime`, `power`, `lcm` or `factorial` is applied to an unknown number"))?;
        Ok(match apply(op, &numbers, Default::default(), self.context.instance.budget())? {
            Value::Number(number) => number.into(),
            value => value.truth()?.into(),
        })
    }
}
