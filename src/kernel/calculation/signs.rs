//! The sign of a polynomial in unknown fractions, by taking squares of differences out of it.

use std::sync::Arc;

use itertools::Itertools;

use super::poly::{Atom, Poly};
use crate::base::gather::Gather;
use crate::base::int::Int;

/// A polynomial that is never negative.
#[derive(Clone, Debug, Default)]
pub struct Squares {
    /// Each a factor that is not negative, and what is squared.
    pub squares: Vec<[Poly; 2]>,
    /// None of its terms is negative.
    pub rest: Poly,
}

impl Squares {
    /// Writes each term −2mxy as m(x − y)² − mx² − my². `is_positive` tells the unknowns that are known to be.
    pub fn of(poly: &Poly, is_positive: &dyn Fn(&Arc<Atom>) -> bool) -> Option<Squares> {
        let has_a_sign = |factors: &[Arc<Atom>]| {
            factors.iter().dedup_with_count().all(|(power, atom)| power % 2 == 0 || is_positive(atom))
        };
        let mut found = Squares { squares: Vec::new(), rest: poly.clone() };
        for (factors, size) in
            poly.terms().filter(|(factors, size)| size.is_negative() || !has_a_sign(factors))
        {
            let taken_out = |[x, y]: [usize; 2]| {
                let others = factors.iter().enumerate().filter(|(place, _)| ![x, y].contains(place));
                let others = others.map(|(_, atom)| atom.clone()).gather_vec();
                (factors[x] != factors[y] && has_a_sign(&others)).then_some(())?;
                let sign = if size.is_negative() { Int::MINUS_ONE } else { Int::ONE };
                let side = Poly::from(factors[y].clone()).scaled(&sign) + factors[x].clone();
                let factor = Poly::monomial(others, size.abs().over(&Int::TWO));
                let rest = &found.rest - factor.product(&side.product(&side));
                let is_spoilt = |(factors, size): (&Vec<_>, &Int)| {
                    size.is_negative() && !found.rest.coefficient(factors).is_negative()
                };
                let is_better = !rest.terms().any(is_spoilt);
                is_better.then_some(([factor, side], rest))
            };
            let (square, rest) = (0..factors.len()).array_combinations().find_map(taken_out)?;
            found.squares.push(square);
            found.rest = rest;
        }
        let is_plain = found.rest.terms().all(|(factors, size)| size.is_positive() && has_a_sign(factors));
        is_plain.then_some(found)
    }
}
