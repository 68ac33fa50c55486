//! Other ways to write a polynomial, in which its sign or its remainder can be seen.

use std::sync::Arc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::{Atom, Poly};

const MOST_TERMS: usize = 200;
const MOST_CELLS_IN_A_TERM: usize = 8;

/// What the atom is multiplied by, in the terms that have it.
fn cofactor(poly: &Poly, atom: &Arc<Atom>) -> Poly {
    let without = |(factors, size): (&Vec<Arc<Atom>>, &Int)| {
        let mut others = factors.clone();
        others.remove(factors.iter().position(|factor| factor == atom)?);
        Some(Poly::monomial(others, size.clone()))
    };
    poly.terms().filter_map(without).sum()
}

/// A number, and the polynomial divided by it, whose first term is positive.
fn primitive(poly: &Poly) -> (Int, Poly) {
    let size = poly.terms().fold(Int::ZERO, |gcd, (_, size)| gcd.gcd(size));
    let first = poly.terms().find(|(factors, _)| !factors.is_empty());
    let size = if first.is_some_and(|(_, first)| first.is_negative()) { -size } else { size };
    (size.clone(), poly.with_coefficients(&|_, each| each.div_floor(&size)))
}

/// A number and two factors, if it has a factor that is one unknown; or if it has one in which an unknown stands that the
/// other has not.
pub fn two_factors(poly: &Poly) -> Option<(Int, [Poly; 2])> {
    let is_plain = poly.terms().len() <= MOST_TERMS && poly.terms().all(|(_, size)| size.is_whole());
    (is_plain && poly.terms().len() > 1 && poly.terms().any(|(factors, _)| factors.len() > 1))
        .then_some(())?;
    let (size, whole) = primitive(poly);
    let atoms = whole.factors().ordered().dedup().gather_vec();
    let by_one = atoms.iter().map(|atom| [Poly::from((*atom).clone()), cofactor(&whole, atom)]);
    let by_two = atoms
        .iter()
        .array_combinations()
        .map(|[x, y]| [y, x].map(|atom| primitive(&cofactor(&whole, atom)).1));
    by_one.chain(by_two).filter(|pair| pair.iter().all(|factor| factor.as_number().is_none())).find_map(
        |[one, other]| {
            let product = one.product(&other);
            let sign = [Int::ONE, Int::MINUS_ONE].into_iter().find(|sign| product.scaled(sign) == whole)?;
            let (flip, other) = primitive(&other);
            let size = &size * sign * flip;
            // k · (a − k) reads better than −k · (k − a).
            let is_turned = size.is_negative()
                && one.terms().len() == 1
                && other.terms().any(|(_, each)| each.is_negative());
            Some(if is_turned { (-size, [one, -other]) } else { (size, [one, other]) })
        },
    )
}

/// For cells that hold 0 or 1: the same with each product of cells standing for −1 to the power of their sum.
pub fn in_signs(poly: &Poly) -> Option<Poly> {
    let half = Int::ONE.over(&Int::TWO);
    let term = |(factors, size): (&Vec<Arc<Atom>>, &Int)| {
        let are_cells = factors.len() <= MOST_CELLS_IN_A_TERM
            && factors.iter().all(|atom| matches!(**atom, Atom::Cell(..)));
        let each = factors.iter().map(|cell| (Poly::from(1) - cell.clone()).scaled(&half));
        (are_cells && factors.iter().tuple_windows().all(|(a, b)| a != b))
            .then(|| each.fold(Poly::from(size.clone()), |product, factor| product.product(&factor)))
    };
    let signs: Poly =
        Some(poly).filter(|poly| poly.terms().len() <= MOST_TERMS)?.terms().map(term).sum::<Option<_>>()?;
    let is_simpler =
        2 * signs.terms().len() <= poly.terms().len() && signs.terms().all(|(_, size)| size.is_whole());
    is_simpler.then_some(signs)
}
