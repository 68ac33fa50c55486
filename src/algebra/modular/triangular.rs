//! A triangular basis for the rows of a non-singular matrix, found by splitting off triangular factors
//! until their determinants make up its own (after Pauderis and Storjohann).
//!
//! The rows have integer products with any solution of a system with this matrix, so they lie in the
//! lattice of all vectors that do. That lattice has a triangular basis, which is a right factor of the
//! matrix. A few such projections usually leave only small primes, which go by elimination in words.

use super::cramer::Cramer;
use super::euclid;
use super::modulus::Modulus;
use super::residues::Residues;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The right sides of the first system. Each takes one large invariant factor.
pub const FIRST_PROJECTIONS: usize = 4;
const TRIAL_DIVISORS: u64 = 1 << 10;

/// The input is always `rest * basis`.
struct Splitting {
    rest: Vec<Vec<Int>>,
    /// The absolute determinant of `rest`.
    index: Int,
    basis: Vec<Sparse>,
}

/// Upper triangular, with a positive diagonal. `solved` holds solutions of any systems with the matrix.
/// `None` if a further system would be too large.
pub fn basis(
    matrix: Vec<Vec<Int>>,
    solved: Cramer,
    budget: &Budget<'_>,
) -> Result<Option<Vec<Sparse>>, Limit> {
    let size = matrix.len();
    let identity = (0..size).map(|column| Sparse::single(column, Int::ONE)).collect();
    let mut splitting = Splitting { rest: matrix, index: solved.denominator.clone(), basis: identity };
    splitting.split_by_projections(solved, budget)?;
    let mut sides = FIRST_PROJECTIONS;
    while !splitting.index.is_one() {
        if let Some(modulus) = word_divisor(&splitting.index, budget)? {
            splitting.split_by_words(modulus, budget)?;
        } else {
            sides = size.min(2 * sides);
            let mut system = splitting.rest.clone();
            add_right_sides(&mut system, sides);
            let Some(solved) = Cramer::new(&system, budget)? else { return Ok(None) };
            splitting.split_by_projections(solved, budget)?;
        }
    }
    Ok(Some(splitting.basis))
}

/// Scrambled bytes, or the identity if there are enough sides for it: that leaves nothing unsplit.
pub fn add_right_sides(rows: &mut [Vec<Int>], sides: usize) {
    let (size, mut state) = (rows.len(), sides as u64);
    for (index, row) in rows.iter_mut().enumerate() {
        row.extend((0..sides).map(|side| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            Int::from(if sides >= size { i64::from(side == index) } else { state as i64 >> 56 })
        }));
    }
}

/// The number itself if it fits, or else a power of a small prime that divides it.
fn word_divisor(number: &Int, budget: &Budget<'_>) -> Result<Option<Modulus>, Limit> {
    if let Some(whole) = Modulus::of_ring(number) {
        return Ok(Some(whole));
    }
    budget.spend(TRIAL_DIVISORS as usize * (50 + 8 * number.words()))?;
    let prime = (2..TRIAL_DIVISORS).find(|divisor| number.is_multiple_of(&(*divisor).into()));
    Ok(prime.and_then(|prime| Modulus::of_ring(&number.gcd(&prime.pow(i64::MAX.ilog(prime as i64)).into()))))
}

impl Splitting {
    fn split_by_projections(&mut self, solved: Cramer, budget: &Budget<'_>) -> Result<(), Limit> {
        let Cramer { mut denominator, mut numerators } = solved;
        while let Some(weights) = numerators.pop().filter(|_| !self.index.is_one()) {
            let factor = annihilator(&weights, &denominator, budget)?;
            self.split(&factor, budget)?;
            // The other solutions become those of what is left, whose determinant is smaller.
            let taken = denominator.div_floor(&self.index);
            for solution in &mut numerators {
                let carried = factor.iter().map(|row| {
                    budget.spend(60 * row.len() + (row.words() + taken.words()) * denominator.words())?;
                    Ok(row.dot(solution).div_floor(&taken))
                });
                *solution = carried.collect::<Result<_, Limit>>()?;
            }
            denominator = self.index.clone();
        }
        Ok(())
    }

    fn split_by_words(&mut self, modulus: Modulus, budget: &Budget<'_>) -> Result<(), Limit> {
        let rows: Vec<Sparse> = self.rest.iter().map(|row| Sparse::from_dense(row.iter().cloned())).collect();
        let factor = Residues::new(&rows, rows.len(), modulus, budget)?.triangle(budget)?;
        self.split(&factor, budget)
    }

    /// Moves a triangular right factor of `rest` over to `basis`.
    fn split(&mut self, factor: &[Sparse], budget: &Budget<'_>) -> Result<(), Limit> {
        let pivots: Vec<Int> = factor.iter().enumerate().map(|(column, row)| row.get(column)).collect();
        if pivots.iter().all(Int::is_one) {
            return Ok(());
        }
        self.index = self.index.div_floor(&pivots.iter().product());
        // The last factor leaves a unimodular rest, which nobody needs.
        for row in self.rest.iter_mut().filter(|_| !self.index.is_one()) {
            for (column, (line, pivot)) in factor.iter().zip(&pivots).enumerate() {
                budget.spend(20 * line.len() + 4 * row[column].words() * line.words())?;
                let times = row[column].div_floor(pivot);
                line.iter().skip(1).for_each(|(later, entry)| row[later] -= &times * entry);
                row[column] = times;
            }
        }
        // Each row needs only itself and later ones, so the product can be made in place.
        for (index, line) in factor.iter().enumerate() {
            let mut sum = Sparse::default();
            for (later, times) in line.iter() {
                budget.spend(20 * sum.len() + (60 + times.words()) * self.basis[later].words())?;
                sum = sum.plus(times, &self.basis[later], &Int::ZERO);
            }
            self.basis[index] = sum;
        }
        Ok(())
    }
}

/// The Hermite form of the vectors whose product with the weights is a multiple of the modulus.
fn annihilator(weights: &[Int], modulus: &Int, budget: &Budget<'_>) -> Result<Vec<Sparse>, Limit> {
    /// A column whose weight lowers the gcd of the modulus and the later weights, by the factor `pivot`.
    struct Descent {
        column: usize,
        gcd: Int,
        pivot: Int,
        /// Of the weight over the gcd, modulo the pivot.
        inverse: Int,
    }
    let (mut descents, mut rows) = (Vec::<Descent>::new(), Vec::new());
    for (column, weight) in weights.iter().enumerate().rev() {
        budget
            .spend((1 + descents.len()) * 200 + 4 * modulus.words() * modulus.words().max(weight.words()))?;
        let later_gcd = descents.last().map_or(modulus, |descent| &descent.gcd);
        let (gcd, _, inverse) = euclid::bezout(later_gcd, &weight.modulo(later_gcd), budget)?;
        let pivot = later_gcd.div_floor(&gcd);
        let (mut sum, mut row) = (&pivot * weight, vec![(column, pivot.clone())]);
        for descent in descents.iter().rev() {
            let excess = sum.div_floor(&descent.gcd).modulo(&descent.pivot);
            let times = (-excess * &descent.inverse).modulo(&descent.pivot);
            sum += &times * &weights[descent.column];
            row.push((descent.column, times));
        }
        rows.push(row.into_iter().collect());
        if !pivot.is_one() {
            descents.push(Descent { column, gcd, pivot, inverse });
        }
    }
    rows.reverse();
    Ok(rows)
}
