//! Quotients of polynomials in unknown fractions and whole numbers.
//!
//! They are multiplied out, and nothing takes an unknown fraction for whole. Only a comparison goes to the calculation of
//! whole numbers. There each unknown stands for its numerator over a common denominator D, so x ≥ 1/n is read as nx ≥ D.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::poly::Monomial;
use super::{Atom, Facts, Meaning, Poly, Squares};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::gap::{Gap, Shown};
use crate::puzzle::Op;

const MOST_PRODUCTS: usize = 20_000;
const LARGEST_EXPONENT: usize = 16;

pub const NOT_MULTIPLIED: Gap<'_> =
    Gap::Beyond("with fractions, only sums, products and quotients are multiplied out");

/// A numerator and a denominator, which is not 0. Their coefficients are whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratio(pub [Poly; 2]);

impl From<&Int> for Ratio {
    fn from(number: &Int) -> Ratio {
        Ratio(number.as_fraction().map(Poly::from))
    }
}

impl From<Poly> for Ratio {
    fn from(poly: Poly) -> Ratio {
        Ratio([poly, 1.into()])
    }
}

impl Ratio {
    /// Its value, if it has no unknown.
    pub fn as_number(&self) -> Option<Int> {
        Some(self.0[0].as_number()?.over(&self.0[1].as_number()?))
    }
}

impl Poly {
    /// Each product of the atoms that pass the test, with what it is multiplied by.
    pub fn grouped_by(&self, test: &dyn Fn(&Arc<Atom>) -> bool) -> BTreeMap<Monomial, Poly> {
        let mut groups = BTreeMap::<Monomial, Poly>::new();
        for (monomial, coefficient) in self.terms() {
            let (passing, others) = monomial.iter().cloned().partition(test);
            groups.entry(passing).or_default().add_term(others, coefficient.clone());
        }
        groups
    }
}

/// Calculates with fractions. Its copies share their unknowns.
#[derive(Clone)]
pub struct Algebra<'w> {
    /// What is known of the whole numbers.
    pub facts: Facts<'w>,
    denominator: Poly,
    /// The unknown fractions, each with whether it is above 0.
    fractions: Rc<RefCell<BTreeMap<Arc<Atom>, bool>>>,
    /// These are known not to be 0.
    pub divisors: Vec<Ratio>,
}

impl<'w> Algebra<'w> {
    pub fn new(facts: &Facts<'w>) -> Algebra<'w> {
        let denominator = Poly::from(&facts.world.fresh(Meaning::Any));
        let facts = facts.granting([&denominator - 1]);
        Algebra { facts, denominator, fractions: Rc::default(), divisors: Vec::new() }
    }

    /// A fraction that nothing mentions yet.
    pub fn unknown(&self, meaning: Meaning, is_positive: bool) -> Ratio {
        let atom = Arc::new(Atom::Var(self.facts.world.fresh(meaning)));
        self.fractions.borrow_mut().insert(atom.clone(), is_positive);
        Poly::from(atom).into()
    }

    /// A condition of which nothing is known.
    pub fn either_way(&self) -> Ratio {
        self.facts.not_negative(&Poly::from(&self.facts.world.fresh(Meaning::Unseen))).into()
    }

    fn is_a_fraction(&self, atom: &Arc<Atom>) -> bool {
        self.fractions.borrow().contains_key(atom)
    }

    fn is_above_zero(&self, atom: &Arc<Atom>) -> bool {
        let known = self.fractions.borrow().get(atom).copied();
        known.unwrap_or_else(|| self.facts.span(&atom.clone().into()).is_at_least(1))
    }

    /// Whether none of its factors may be a fraction.
    pub fn is_whole(&self, poly: &Poly) -> bool {
        !poly.factors().any(|atom| self.is_a_fraction(atom))
    }

    /// As a polynomial in whole numbers. A condition is one.
    pub fn whole(&self, ratio: &Ratio) -> Shown<'w, Poly> {
        let Ratio([top, bottom]) = ratio;
        (bottom.is_one() && self.is_whole(top)).then(|| top.clone()).ok_or(NOT_MULTIPLIED)
    }

    /// A polynomial in whole numbers, with its exact quotients as fractions.
    pub fn of_a_whole(&self, poly: &Poly) -> Shown<'w, Ratio> {
        let factor = |atom: &Arc<Atom>| match &**atom {
            Atom::Div([whole, divisor])
                if divisor
                    .as_number()
                    .is_some_and(|by| by.is_positive() && whole.is_always_multiple_of(&by)) =>
            {
                Ratio([whole.clone(), divisor.clone()])
            }
            _ => Poly::from(atom.clone()).into(),
        };
        let term = |(factors, size): (&Monomial, &Int)| {
            self.apply(Op::Multiply, &factors.iter().map(factor).chain([size.into()]).gather_vec())
        };
        self.apply(Op::Add, &poly.terms().map(term).try_gather::<_, Vec<_>, _>()?)
    }

    /// 1 or −1, if the polynomial has that sign wherever its unknowns may be.
    pub fn sign_of(&self, poly: &Poly) -> Option<Int> {
        let sign = |(fractions, whole): (Monomial, Poly)| {
            let span = self.facts.span(&whole);
            let is_known = fractions.iter().all(|atom| self.is_above_zero(atom));
            (is_known && (span.is_at_least(1) || span.is_at_most(-1))).then(|| span.is_at_least(1))
        };
        let groups = poly.grouped_by(&|atom| self.is_a_fraction(atom));
        let is_plus = groups.into_iter().map(sign).all_equal_value().ok()??;
        Some(if is_plus { Int::ONE } else { Int::MINUS_ONE })
    }

    /// Whether it is above 0 wherever its unknowns may be.
    pub fn is_positive(&self, Ratio([top, bottom]): &Ratio) -> bool {
        self.sign_of(top).is_some_and(|sign| self.sign_of(bottom) == Some(sign))
    }

    /// The one less the other, with a denominator that is above 0.
    pub fn difference(&self, one: &Ratio, other: &Ratio) -> Shown<'w, [Poly; 2]> {
        let [b, d] = [&one.0[1], &other.0[1]];
        let denominator = if b == d { b.clone() } else { self.product(b, d)? };
        let sign = self.sign_of(&denominator).ok_or(Gap::Beyond("the sign of a denominator is not known"))?;
        Ok([self.gap(one, other)?.scaled(&sign), denominator.scaled(&sign)])
    }

    /// By how much the first exceeds the second, if it is shown never to be less.
    pub fn excess(&self, one: &Ratio, other: &Ratio) -> Shown<'w, Option<(Squares, Poly)>> {
        let [numerator, denominator] = self.difference(one, other)?;
        self.facts.world.spend(1024 * numerator.terms().len().pow(2));
        self.facts.world.finished()?;
        Ok(Squares::of(&numerator, &|atom| self.is_above_zero(atom)).map(|squares| (squares, denominator)))
    }

    fn product(&self, a: &Poly, b: &Poly) -> Shown<'w, Poly> {
        let size =
            |poly: &Poly| poly.terms().map(|(factors, size)| factors.len() + size.words()).sum::<usize>();
        let (world, work) = (self.facts.world, size(a).saturating_mul(size(b)));
        world.allows(work, MOST_PRODUCTS * 16);
        world.allows(a.terms().len().saturating_mul(b.terms().len()), MOST_PRODUCTS);
        world.spend(work.saturating_mul(16));
        world.finished()?;
        Ok(a.product(b))
    }

    /// The numerator of their difference.
    pub fn gap(&self, Ratio([a, b]): &Ratio, Ratio([c, d]): &Ratio) -> Shown<'w, Poly> {
        Ok(if b == d { a - c } else { self.product(a, d)? - self.product(c, b)? })
    }

    fn pair(&self, op: Op, left: &Ratio, right: &Ratio) -> Shown<'w, Ratio> {
        let (Ratio([a, b]), Ratio([c, d])) = (left, right);
        let ratio = Ratio(match op {
            Op::Add if b == d => [a + c, b.clone()],
            Op::Add => [self.product(a, d)? + self.product(c, b)?, self.product(b, d)?],
            Op::Multiply => [self.product(a, c)?, self.product(b, d)?],
            _ => [self.product(a, d)?, self.product(b, c)?],
        });
        Ok(ratio.as_number().map_or(ratio, |number| (&number).into()))
    }

    fn is_never_zero(&self, divisor: &Ratio) -> Shown<'w, bool> {
        for known in &self.divisors {
            if self.gap(known, divisor)?.is_zero() {
                return Ok(true);
            }
        }
        Ok(self.sign_of(&divisor.0[0]).is_some())
    }

    /// A whole number with the same sign, where each unknown fraction stands for its numerator.
    fn in_numerators(&self, poly: &Poly) -> Shown<'w, Poly> {
        let groups = poly.grouped_by(&|atom| self.is_a_fraction(atom));
        let degree = groups.keys().map(Vec::len).max().unwrap_or(0);
        let term = |(fractions, whole): (Monomial, Poly)| {
            let mut factors = vec![self.denominator.clone(); degree - fractions.len()];
            factors.extend(fractions.into_iter().map(Poly::from));
            factors.iter().try_fold(whole, |so_far, next| self.product(&so_far, next))
        };
        Ok(self.facts.simplify(&groups.into_iter().map(term).sum::<Shown<'w, Poly>>()?))
    }

    /// The condition that the one stands so to the other.
    pub fn compared(&self, op: Op, one: &Ratio, other: &Ratio) -> Shown<'w, Poly> {
        let facts = &self.facts;
        let excess = |one, other| self.in_numerators(&self.difference(one, other)?[0]);
        Ok(match op {
            Op::Equal | Op::Iff => facts.is_zero(&self.in_numerators(&self.gap(one, other)?)?),
            Op::Unequal => facts.not(&self.compared(Op::Equal, one, other)?),
            Op::AtLeast => facts.not_negative(&excess(one, other)?),
            Op::AtMost => facts.not_negative(&excess(other, one)?),
            Op::Greater => facts.not(&self.compared(Op::AtMost, one, other)?),
            Op::Less => facts.not(&self.compared(Op::AtLeast, one, other)?),
            _ => return Err(NOT_MULTIPLIED),
        })
    }

    /// The facts in which conditions are shown.
    pub fn about_numerators(&self) -> Facts<'w> {
        let fractions = self.fractions.borrow();
        let positive = fractions.iter().filter(|(_, is_positive)| **is_positive);
        self.facts.granting(positive.map(|(atom, _)| Poly::from(atom.clone()) - 1))
    }

    fn power(&self, base: &Ratio, exponent: &Ratio) -> Shown<'w, Ratio> {
        let exponent = self.whole(exponent)?;
        let small = exponent.as_number().and_then(|count| count.to_usize());
        if let Some(factors) = small.filter(|count| *count <= LARGEST_EXPONENT) {
            return self.apply(Op::Multiply, &vec![base.clone(); factors]);
        }
        let base =
            base.as_number().filter(|base| base.is_positive() && self.facts.span(&exponent).is_at_least(0));
        let parts = base.ok_or(Gap::Beyond("an exponent is not a small number"))?.as_fraction();
        Ok(Ratio(
            parts.map(|part| if part.is_one() { part.into() } else { self.facts.power(&part, &exponent) }),
        ))
    }

    /// Every operand has a value, even one that the others make needless.
    pub fn apply(&self, op: Op, parts: &[Ratio]) -> Shown<'w, Ratio> {
        let facts = &self.facts;
        let fold = |op: Op, first: Int, parts: &[Ratio]| {
            parts.iter().try_fold(Ratio::from(&first), |so_far, next| self.pair(op, &so_far, next))
        };
        let wholes = || parts.iter().map(|part| self.whole(part)).try_gather::<_, Vec<_>, _>();
        let remainder = |number: &Ratio, divisor: &Ratio| {
            let divisor = divisor.as_number().filter(|by| by.is_whole() && by.is_positive());
            Ok::<_, Gap<'w>>(facts.modulo(&self.whole(number)?, &divisor.ok_or(NOT_MULTIPLIED)?.into()))
        };
        Ok(match (op, parts) {
            (Op::Add | Op::Count, _) => fold(Op::Add, Int::ZERO, parts)?,
            (Op::Multiply, _) => fold(op, Int::ONE, parts)?,
            (Op::Negate, _) => fold(Op::Multiply, Int::MINUS_ONE, parts)?,
            (Op::Ratio, [top, bottom]) if self.is_never_zero(bottom)? => self.pair(op, top, bottom)?,
            (Op::Ratio, _) => return Err(Gap::Beyond("a divisor may be 0")),
            (Op::Power, [base, exponent]) => self.power(base, exponent)?,
            (Op::Mod, [number, divisor]) => remainder(number, divisor)?.into(),
            (Op::Congruent, [one, other, divisor]) => {
                facts.is_zero(&(remainder(one, divisor)? - remainder(other, divisor)?)).into()
            }
            (Op::And, _) => facts.and(wholes()?).into(),
            (Op::Or, _) => facts.or(wholes()?).into(),
            (Op::Not, [inner]) => facts.not(&self.whole(inner)?).into(),
            (Op::Implies, [given, then]) => {
                facts.or([facts.not(&self.whole(given)?), self.whole(then)?]).into()
            }
            (_, [one, other]) => self.compared(op, one, other)?.into(),
            _ => return Err(NOT_MULTIPLIED),
        })
    }
}
