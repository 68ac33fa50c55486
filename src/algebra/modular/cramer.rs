//! Cramer's rule for a non-singular system, modulo enough primes to pass Hadamard's bound.

use super::crt::Crt;
use super::kernel::NARROW_LIMIT;
use super::limbs::Limbs;
use super::lu::Lu;
use super::modulus::Modulus;
use crate::base::budget::{Budget, Limit};
use crate::base::int::Int;

/// The narrow primes above half their limit have over 5 million bits. Those that divide the determinant
/// are lost, so minors of this size leave plenty.
const MOST_BITS: u64 = 1 << 20;
const MOST_RESIDUES: u64 = 100_000_000;
/// Logarithms are counted in these parts of a bit, and in integers, so that every machine agrees.
const PARTS: u32 = 8;

pub struct Cramer {
    /// Positive.
    pub denominator: Int,
    /// For each right side, the solution times the denominator.
    pub numerators: Vec<Vec<Int>>,
}

impl Cramer {
    /// Each row is a row of a non-singular square matrix, followed by its entries of the right sides.
    /// The denominator is the absolute determinant. `None` if the numbers would be too many or too long.
    pub fn new(rows: &[Vec<Int>], budget: &Budget<'_>) -> Result<Option<Cramer>, Limit> {
        let size = rows.len();
        let sides = rows.first().map_or(0, Vec::len) - size;
        let bits = bits_of_minors(rows, budget)? + 1;
        let most_primes = bits.div_ceil(u64::from(NARROW_LIMIT.ilog2() - 1));
        if bits > MOST_BITS || most_primes * (size * sides) as u64 > MOST_RESIDUES {
            return Ok(None);
        }
        let limbs = Limbs::new(rows, budget)?;
        let (mut primes, mut images, mut parts) = (Vec::new(), Vec::<Vec<u32>>::new(), 0);
        for prime in Modulus::primes_below(NARROW_LIMIT) {
            let done = parts / u64::from(PARTS);
            budget.note_columns((size as u64 * done / bits) as usize, size);
            if done >= bits {
                break;
            }
            if let Some(image) = minors_modulo(prime, &limbs, budget)? {
                images.push(image);
                primes.push(prime);
                parts += Int::from(prime.value).pow(PARTS).bits() - 1;
            }
        }
        let crt = Crt::new(&primes, budget)?;
        let minor =
            |at: usize| crt.integer(&images.iter().map(|image| image[at]).collect::<Vec<_>>(), budget);
        let determinant = minor(0)?;
        let signed = |minor: Int| if determinant.is_negative() { -minor } else { minor };
        let numerators = (0..sides)
            .map(|side| (0..size).map(|row| minor(1 + row * sides + side).map(signed)).collect())
            .collect::<Result<_, _>>()?;
        Ok(Some(Cramer { denominator: determinant.abs(), numerators }))
    }
}

/// The determinant, then the numerators row after row. `None` if the prime divides the determinant.
fn minors_modulo(prime: Modulus, limbs: &Limbs, budget: &Budget<'_>) -> Result<Option<Vec<u32>>, Limit> {
    let input = limbs.modulo(prime, budget)?;
    let mut lu = Lu::quietly(input.clone(), budget)?;
    if !lu.pivots.iter().copied().eq(0..input.height) {
        return Ok(None);
    }
    lu.reduce_free_columns(&input, budget)?;
    let determinant = lu.determinant();
    let mut image = vec![1];
    (0..input.height).for_each(|place| image.extend(lu.free_part(place)));
    prime.scale(&mut image, determinant);
    Ok(Some(image.into_iter().map(|word| word as u32).collect()))
}

/// Hadamard's bound on the determinant and the numerators: by rows or by columns, whichever is less.
fn bits_of_minors(rows: &[Vec<Int>], budget: &Budget<'_>) -> Result<u64, Limit> {
    let size = rows.len();
    let (mut by_rows, mut columns) = (0, vec![Int::ZERO; rows.first().map_or(0, Vec::len)]);
    for row in rows {
        let (mut square_part, mut largest_side) = (Int::ZERO, Int::ZERO);
        for (column, entry) in row.iter().enumerate() {
            budget.spend(20 * entry.words() + entry.words().pow(2))?;
            let square = entry * entry;
            columns[column] += &square;
            if column < size {
                square_part += square;
            } else {
                largest_side = largest_side.max(square);
            }
        }
        by_rows += parts_above(&(square_part + largest_side));
    }
    let columns: Vec<u64> = columns.iter().map(parts_above).collect();
    let (square, sides) = columns.split_at(size);
    let exchange = sides.iter().max().unwrap_or(&0).saturating_sub(*square.iter().min().unwrap_or(&0));
    Ok(by_rows.min(square.iter().sum::<u64>() + exchange).div_ceil(2 * u64::from(PARTS)))
}

/// An upper bound on the binary logarithm.
fn parts_above(number: &Int) -> u64 {
    let dropped = number.bits().saturating_sub(15);
    let top = Int::from(number.to_big() >> dropped) + Int::from(u32::from(dropped > 0));
    top.pow(PARTS).bits() + dropped * u64::from(PARTS)
}
