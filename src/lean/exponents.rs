//! Invariants of numbers that are multiplied: weighted sums of the exponents of their primes.

use itertools::Itertools;

use super::case::{BY_COMPUTING, Case};
use super::code::{Code, Grip};
use super::impossible::Known;
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::Invariant;
use crate::model::Vectors;

/// Lean tries every smaller number, to see that one is prime.
const LARGEST_PRIME: usize = 20_000;

/// The different moves, times the coordinates.
const MOST_TERMS: usize = 600;

impl Case<'_, '_> {
    /// Tactics as in `impossible`.
    pub fn by_exponents(&self, vectors: &Vectors, invariants: &[Invariant]) -> Export<String> {
        let largest = vectors.primes.values().flatten().max().map_or(0, |prime| *prime as usize);
        Omission::unless_at_most(largest, LARGEST_PRIME, "a prime")?;
        let rows = vectors.rows.iter().unique().gather_vec();
        Omission::unless_at_most(rows.len() * vectors.len(), MOST_TERMS, "the set of moves")?;
        let effects: Vec<Code> = rows.iter().map(|row| self.effect(vectors, row)).try_gather()?;
        let each = self.each_move(&Code::any(&effects).to_string(), None)?;
        let mut cases = String::new();
        for row in rows {
            cases += "\n  · ";
            for (slot, primes) in &vectors.primes {
                let (factor, value) = (factor(vectors, row, *slot), self.value(*slot)?);
                for (prime, at) in primes.iter().zip(vectors.coordinates(*slot)) {
                    let gain = row.get(at);
                    cases += &format!(
                        "have := exponent_grows {prime} {factor} {gain} (n := {value}) (by omega) ({BY_COMPUTING})\n    "
                    );
                }
            }
            cases += "simp only [effect]\n    omega";
        }
        let [before, after] = [self.holds(vectors, invariants, "p")?, self.holds(vectors, invariants, "q")?];
        let lemma = format!(
            ": {}.EachMove fun p q => {} := by\n  intro p bounds move legal q made holds\n  \
             rcases {each} p bounds move legal q made with {}{cases}",
            self.rules()?,
            before.implies(&after),
            vec!["effect"; effects.len()].join(" | "),
        );
        let step = self.lemmas.add("theorem", "step", lemma);
        let proof =
            format!("exact Rules.closed (P := fun p => {before}) {step} played bounds ({BY_COMPUTING})");
        let kept = Known { statement: before.to_string(), proof, sums: None };
        self.not_the_goal(&[vec![kept], self.exponents_at_the_goal(vectors)?].into_iter().concat(), None)
    }

    /// How a move with this vector takes `p` to `q`.
    fn effect(&self, vectors: &Vectors, row: &Sparse) -> Export<Code> {
        let equation = |slot: usize| {
            let (place, first) = (self.place(slot)?.tight(), vectors.coordinates(slot).start);
            let after = match vectors.primes.contains_key(&slot) {
                true => format!("p {place} * {}", factor(vectors, row, slot)),
                false if vectors.moduli[first].is_zero() => format!("p {place} + {}", row.get(first)),
                false => format!("(p {place} + {}) % {}", row.get(first), vectors.moduli[first]),
            };
            Ok(Code::new(Grip::Comparison, format!("q {place} = {after}")))
        };
        Ok(Code::all(&(0..self.instance.layout()?.slots()).map(equation).gather::<Export<Vec<_>>>()?))
    }

    /// The multiplied numbers are positive, and each invariant is what it was at the start.
    fn holds(&self, vectors: &Vectors, invariants: &[Invariant], position: &str) -> Export<Code> {
        let value = |slot: usize| Ok::<_, Omission>(Code::call(position, [&self.place(slot)?]));
        let positive = vectors
            .primes
            .keys()
            .map(|slot| Ok(Code::compare(&value(*slot)?, ">", &Code::number(&Int::ZERO))));
        let start = vectors.point(self.instance.start()?, self.instance.budget())?;
        let kept = invariants.iter().filter(|invariant| !invariant.weights.is_empty()).map(
            |Invariant { modulus, weights }| {
                let term = |(coordinate, weight): (usize, &Int)| {
                    let (slot, prime) = vectors.meaning(coordinate);
                    let value = value(slot)?;
                    let measure = prime
                        .map_or(value.clone(), |prime| Code::call(format!("exponent {prime}"), [&value]));
                    Ok(Code::joined(Grip::Product, "*", &[Code::number(weight), measure]))
                };
                let mut sum =
                    Code::joined(Grip::Sum, "+", &weights.iter().map(term).gather::<Export<Vec<_>>>()?);
                if !modulus.is_zero() {
                    sum = Code::joined(Grip::Product, "%", &[sum, Code::number(modulus)]);
                }
                Ok(Code::compare(&sum, "=", &Code::number(&weights.dot(&start).modulo(modulus))))
            },
        );
        Ok(Code::all(&positive.chain(kept).gather::<Export<Vec<_>>>()?))
    }

    /// The exponents of a number that has one of the goal's values, or is one of its powers.
    fn exponents_at_the_goal(&self, vectors: &Vectors) -> Export<Vec<Known>> {
        let (alternatives, mut known) = (self.instance.goal_alternatives()?, Vec::new());
        let primes = |slot: &usize| vectors.primes.get(slot).into_iter().flatten();
        let mut add = |statement: String, proof: String| known.push(Known { statement, proof, sums: None });
        for (slot, number) in
            alternatives.iter().flat_map(|each| &each.fixed).unique().filter(|(_, n)| n.is_positive())
        {
            for prime in primes(slot) {
                let quotients =
                    std::iter::successors(Some(number.clone()), |n| Some(n.div_floor(&(*prime).into())));
                let (times, value) = (
                    quotients.take_while(|n| n.is_multiple_of(&(*prime).into())).count(),
                    self.value(*slot)?,
                );
                add(
                    format!("{value} = {number} → exponent {prime} ({value}) = {times}"),
                    "intro same\nrw [same]\ndecide +kernel".into(),
                );
            }
        }
        for (slot, power) in alternatives.iter().flat_map(|each| &each.powers).unique() {
            for (prime, power) in primes(slot).cartesian_product(power.as_number()) {
                let value = self.value(*slot)?.tight();
                let proof = format!("exact exponent_of_power {prime} (by omega) ({BY_COMPUTING})");
                add(format!("IsPower {value} {power} → exponent {prime} {value} % {power} = 0"), proof);
            }
        }
        Ok(known)
    }
}

fn factor(vectors: &Vectors, row: &Sparse, slot: usize) -> Int {
    let power =
        |(prime, at): (&u64, usize)| Int::from(*prime).pow(row.get(at).to_usize().unwrap_or(0) as u32);
    vectors.primes[&slot].iter().zip(vectors.coordinates(slot)).map(power).product()
}
