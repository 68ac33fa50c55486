//! Exact arithmetic with a root w of a polynomial, between 0 and 1.
//!
//! A number is a polynomial in w of lower degree, with fractions for coefficients. It is 0 if they all are. Otherwise its
//! sign is found by closing in on w.

use std::cmp::Ordering;

use crate::base::gather::Gather;
use crate::base::int::Int;

const HIGHEST_DEGREE: usize = 6;
const MOST_BITS: u64 = 16;
const HALVINGS: usize = 96;

/// The coefficients of 1, w, w², …
pub type InRoot = Vec<Int>;

/// A root, with its polynomial.
#[derive(Clone, Debug)]
pub struct Root {
    /// The constant first.
    pub polynomial: Vec<Int>,
    /// It lies between these.
    pub ends: [Int; 2],
}

fn value_at(coefficients: &[Int], at: &Int) -> Int {
    coefficients.iter().rev().fold(Int::ZERO, |value, coefficient| value * at + coefficient)
}

impl Root {
    /// `None` unless the polynomial is small, and has opposite signs at 0 and 1.
    pub fn new(polynomial: &[Int]) -> Option<Root> {
        let is_small =
            polynomial.len() <= HIGHEST_DEGREE + 1 && polynomial.iter().all(|each| each.bits() <= MOST_BITS);
        let mut ends = [Int::ZERO, Int::ONE];
        let stays = |at: &Int| (value_at(polynomial, at) * &polynomial[0]).cmp(&Int::ZERO);
        (is_small && !polynomial.last()?.is_zero() && stays(&Int::ONE).is_lt()).then_some(())?;
        for _ in 0..HALVINGS {
            let middle = (&ends[0] + &ends[1]).over(&Int::TWO);
            let side = usize::from(stays(&middle).is_le());
            ends[side] = middle;
        }
        Some(Root { polynomial: polynomial.to_vec(), ends })
    }

    /// Any polynomial in w, as a number.
    pub fn reduced(&self, mut number: Vec<Int>) -> InRoot {
        let degree = self.polynomial.len() - 1;
        while number.len() > degree {
            let (shift, factor) =
                (number.len() - 1 - degree, number[number.len() - 1].over(&self.polynomial[degree]));
            number[shift..]
                .iter_mut()
                .zip(&self.polynomial)
                .for_each(|(each, known)| *each = &*each - known * &factor);
            number.pop();
        }
        number.resize(degree, Int::ZERO);
        number
    }

    /// The first, plus a multiple of the second.
    pub fn plus(&self, one: &InRoot, factor: &Int, other: &InRoot) -> InRoot {
        one.iter().zip(other).map(|(one, other)| one + other * factor).gather()
    }

    /// The product.
    pub fn times(&self, one: &[Int], other: &[Int]) -> InRoot {
        let mut product = vec![Int::ZERO; one.len() + other.len()];
        for ((i, a), (j, b)) in itertools::iproduct!(one.iter().enumerate(), other.iter().enumerate()) {
            product[i + j] = &product[i + j] + a * b;
        }
        self.reduced(product)
    }

    /// 1/(w − c), for c = 0 or 1. The polynomial is (w − c) · q(w) + p(c), and 0 at w.
    fn over_distance_from(&self, c: &Int) -> InRoot {
        let rest = -value_at(&self.polynomial, c);
        (1..self.polynomial.len()).map(|degree| value_at(&self.polynomial[degree..], c).over(&rest)).gather()
    }

    /// A power of w.
    pub fn power(&self, exponent: i64) -> InRoot {
        let base = if exponent < 0 { self.over_distance_from(&Int::ZERO) } else { vec![Int::ZERO, Int::ONE] };
        (0..exponent.abs()).fold(self.reduced(vec![Int::ONE]), |power, _| self.times(&power, &base))
    }

    /// The sum of that power and all higher ones.
    pub fn series_from(&self, exponent: i64) -> InRoot {
        self.times(&self.power(exponent), &self.over_distance_from(&Int::ONE))
            .iter()
            .map(|each| -each)
            .gather()
    }

    /// How a number stands to 0; `None` if it is too near to tell.
    pub fn sign(&self, number: &InRoot) -> Option<Ordering> {
        let bound = |is_upper: bool| {
            let term = |(degree, each): (usize, &Int)| {
                let end = &self.ends[usize::from(each.is_positive() == is_upper)];
                (0..degree).fold(each.clone(), |term, _| term * end)
            };
            number.iter().enumerate().map(term).fold(Int::ZERO, |sum, term| sum + term).cmp(&Int::ZERO)
        };
        Some(bound(false)).filter(|sign| *sign == bound(true))
    }
}
