//! Polynomials modulo a prime. On a ring of n, turning by one place is multiplying by x, and x^n is 1.

use itertools::Itertools;
use num_integer::Integer;

use crate::base::budget::{Budget, Limit, at_most};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::primes::factor;

const MOST_DIVISORS: usize = 4096;

/// A polynomial modulo a prime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// The constant first, and no 0 last.
    pub coefficients: Vec<i64>,
    prime: i64,
}

impl Polynomial {
    /// From powers of x with their factors.
    pub fn new(terms: &[(usize, i64)], prime: i64) -> Polynomial {
        let mut coefficients = vec![0; terms.iter().map(|(power, _)| power + 1).max().unwrap_or(0)];
        terms.iter().for_each(|(power, factor)| coefficients[*power] += factor);
        Polynomial { coefficients, prime }.trimmed()
    }

    fn trimmed(mut self) -> Polynomial {
        self.coefficients
            .iter_mut()
            .for_each(|coefficient| *coefficient = coefficient.rem_euclid(self.prime));
        self.coefficients.truncate(
            self.coefficients.iter().rposition(|coefficient| *coefficient != 0).map_or(0, |last| last + 1),
        );
        self
    }

    /// The highest power; 0 for the zero polynomial.
    pub fn degree(&self) -> usize {
        self.coefficients.len().saturating_sub(1)
    }

    fn times(&self, other: &Polynomial) -> Polynomial {
        let mut coefficients = vec![0; self.coefficients.len() + other.coefficients.len()];
        for (power, factor) in self.coefficients.iter().enumerate() {
            coefficients[power..]
                .iter_mut()
                .zip(&other.coefficients)
                .for_each(|(sum, coefficient)| *sum += factor * coefficient);
        }
        Polynomial { coefficients, prime: self.prime }.trimmed()
    }

    fn monic(&self) -> Polynomial {
        let inverse = self.coefficients.last().map_or(0, |last| last.extended_gcd(&self.prime).x);
        self.times(&Polynomial::new(&[(0, inverse)], self.prime))
    }

    /// The divisor is monic.
    fn remainder(mut self, divisor: &Polynomial) -> Polynomial {
        for shift in (0..self.coefficients.len().saturating_sub(divisor.degree())).rev() {
            let times = self.coefficients[shift + divisor.degree()].rem_euclid(self.prime);
            self.coefficients[shift..]
                .iter_mut()
                .zip(&divisor.coefficients)
                .for_each(|(rest, coefficient)| *rest -= times * coefficient);
        }
        self.trimmed()
    }

    /// Monic.
    pub fn gcd(&self, other: &Polynomial) -> Polynomial {
        let (mut a, mut b) = (self.monic(), other.monic());
        while !b.coefficients.is_empty() {
            (b, a) = (a.remainder(&b).monic(), b);
        }
        a
    }

    /// Its greatest common divisor with x^n − 1. It must be monic.
    pub fn on_ring(&self, n: &Int, budget: &Budget<'_>) -> Result<Polynomial, Limit> {
        let (x, digits) = (Polynomial::new(&[(1, 1)], self.prime), n.to_big());
        let mut power = Polynomial::new(&[(0, 1)], self.prime);
        for place in (0..n.bits()).rev() {
            budget.spend(256 + 4 * self.degree().pow(2))?;
            power = power.times(&power);
            power = if digits.bit(place) { power.times(&x) } else { power }.remainder(self);
        }
        power.coefficients.push(0);
        power.coefficients[0] -= 1;
        Ok(self.gcd(&power.trimmed()))
    }

    /// If it divides x^period − 1: some divisors, rising, such that the degree of [`Polynomial::on_ring`] is
    /// the sum of the gains of those that go into n.
    pub fn gains(&self, period: &Int, budget: &Budget<'_>) -> Result<Vec<(Int, Int)>, Limit> {
        let (mut divisors, mut gains) = (vec![Int::ONE], Vec::<(Int, Int)>::new());
        for (prime, exponent) in factor(period, budget)? {
            at_most(
                divisors.len().saturating_mul(exponent + 1),
                MOST_DIVISORS,
                "the period has",
                "divisors",
            )?;
            let powers = (0..=exponent as u32).map(|power| Int::from(prime).pow(power));
            divisors = powers.cartesian_product(divisors).map(|(power, rest)| power * rest).collect();
        }
        for divisor in divisors.into_iter().ordered() {
            let below: Int = gains
                .iter()
                .filter(|(smaller, _)| divisor.is_multiple_of(smaller))
                .map(|(_, gain)| gain)
                .sum();
            let gain = Int::from(self.on_ring(&divisor, budget)?.degree()) - below;
            gains.extend((!gain.is_zero()).then_some((divisor, gain)));
        }
        Ok(gains)
    }
}
