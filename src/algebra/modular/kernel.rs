//! The inner loops for narrow moduli, in portable form and for AVX2 with FMA.
//!
//! They hold integers in floating point and keep them within 2^53, so that no sum or product is ever
//! rounded, and both forms give the same words.

#![allow(unsafe_code)]

use std::ops::Range;

/// The largest narrow modulus: `DEPTH` products of residues within 2^22 add up to at most 2^52.
pub const NARROW_LIMIT: u64 = 1 << 23;
pub const DEPTH: usize = 256;
/// The most columns that one product takes, so that its right factor stays in the second-level cache.
pub const BREADTH: usize = 192;
/// A tile of 6 by 8 sums fills twelve of the sixteen vector registers.
pub const TILE_ROWS: usize = 6;
pub const TILE_COLUMNS: usize = 8;

/// From here up to its double, the low bits of a float are an integer.
const TWO_TO_52: f64 = (1u64 << 52) as f64;

pub type Lane = [f64; TILE_COLUMNS];
type Tile = [Lane; TILE_ROWS];
type Stripe = [[f64; DEPTH]; TILE_ROWS];

#[derive(Clone, Copy)]
pub struct Kernel {
    /// True only if the processor has AVX2 and FMA.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    has_vectors: bool,
}

/// Defines a method whose body is compiled twice. The body may name a function that multiplies tiles.
macro_rules! in_both_forms {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) $(with $tile:ident)? $body:block) => {
        $(#[$doc])*
        pub fn $name(self, $($argument: $type),*) {
            #[cfg(target_arch = "x86_64")]
            if self.has_vectors {
                #[target_feature(enable = "avx2,fma")]
                fn with_vectors($($argument: $type),*) {
                    $(let $tile = |left: &Stripe, right: &[Lane]| vector_tile(left, right);)?
                    $body
                }
                // SAFETY: `has_vectors` is set only after both features were detected.
                return unsafe { with_vectors($($argument),*) };
            }
            $(let $tile = portable_tile;)?
            $body
        }
    };
}

impl Kernel {
    pub const PORTABLE: Kernel = Kernel { has_vectors: false };

    pub fn best() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
            return Kernel { has_vectors: true };
        }
        Kernel::PORTABLE
    }

    in_both_forms! {
        /// Does not reduce the sums.
        fn add_multiple(target: &mut [u64], factor: u64, source: &[u64]) {
            for (sum, word) in target.iter_mut().zip(source) {
                *sum = sum.wrapping_add(u64::from(factor as u32) * u64::from(*word as u32));
            }
        }
    }

    in_both_forms! {
        /// Multiplies and reduces. The products must be below 2^52, and below 2^50 times the modulus.
        fn scale(line: &mut [u64], factor: u64, modulus: u64) {
            let (factor, modulus) = (float(factor), float(modulus));
            for word in line {
                *word = reduced(float(*word) * factor, modulus);
            }
        }
    }

    in_both_forms! {
        /// Lays out some columns of the rows as the right factor of a product, one lane after another.
        fn pack(packed: &mut [Lane], rows: &[u64], width: usize, columns: Range<usize>, modulus: u64) {
            let (depth, modulus) = (rows.len() / width, float(modulus));
            for (index, row) in rows.chunks_exact(width).enumerate() {
                let (whole, rest) = row[columns.clone()].as_chunks::<TILE_COLUMNS>();
                for (lane, words) in whole.iter().enumerate() {
                    centre(&mut packed[lane * depth + index], words, modulus);
                }
                if !rest.is_empty() {
                    centre(&mut packed[whole.len() * depth + index], rest, modulus);
                }
            }
        }
    }

    in_both_forms! {
        /// From each row's `columns`, subtracts its `inner` part times the packed factor.
        fn subtract_product(
            rows: &mut [u64], width: usize, inner: Range<usize>, columns: Range<usize>, packed: &[Lane],
            modulus: u64
        ) with tile {
            let modulus = float(modulus);
            let mut left = [[0.0; DEPTH]; TILE_ROWS];
            let mut sums = [[[0.0; TILE_COLUMNS]; BREADTH / TILE_COLUMNS]; TILE_ROWS];
            for stripe in rows.chunks_mut(TILE_ROWS * width) {
                for (floats, row) in left.iter_mut().zip(stripe.chunks_exact(width)) {
                    centre(floats, &row[inner.clone()], modulus);
                }
                for (place, right) in packed.chunks_exact(inner.len()).enumerate() {
                    for (sums, lane) in sums.iter_mut().zip(tile(&left, right)) {
                        sums[place] = lane;
                    }
                }
                for (sums, row) in sums.iter().zip(stripe.chunks_exact_mut(width)) {
                    for (word, sum) in row[columns.clone()].iter_mut().zip(sums.as_flattened()) {
                        *word = reduced(float(*word) - sum, modulus);
                    }
                }
            }
        }
    }
}

/// For a word below 2^52. Unlike a cast, it has a vector form.
#[inline(always)]
fn float(word: u64) -> f64 {
    f64::from_bits(word | TWO_TO_52.to_bits()) - TWO_TO_52
}

/// Writes the residues nearest to 0.
#[inline(always)]
fn centre(floats: &mut [f64], words: &[u64], modulus: f64) {
    for (centred, word) in floats.iter_mut().zip(words) {
        *centred = float(*word) - if float(*word) > 0.5 * modulus { modulus } else { 0.0 };
    }
}

#[inline(always)]
fn reduced(number: f64, modulus: f64) -> u64 {
    // Adding this leaves no bits for a fraction, so it rounds to a near quotient.
    const ROUNDER: f64 = 1.5 * TWO_TO_52;
    let rest = number - (number * (1.0 / modulus) + ROUNDER - ROUNDER) * modulus;
    (rest + if rest < 0.0 { modulus } else { 0.0 } + TWO_TO_52).to_bits() ^ TWO_TO_52.to_bits()
}

fn portable_tile(left: &Stripe, right: &[Lane]) -> Tile {
    left.each_ref().map(|row| {
        let mut sums = [0.0; TILE_COLUMNS];
        for (factor, lane) in row.iter().zip(right) {
            sums.iter_mut().zip(lane).for_each(|(sum, entry)| *sum += factor * entry);
        }
        sums
    })
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
#[inline]
fn vector_tile(left: &Stripe, right: &[Lane]) -> Tile {
    use std::arch::x86_64::{__m256d, _mm256_fmadd_pd, _mm256_set1_pd, _mm256_setr_pd};
    let mut sums = [[_mm256_set1_pd(0.0); 2]; TILE_ROWS];
    for (index, &[a, b, c, d, e, f, g, h]) in (0..DEPTH).zip(right) {
        let (low, high) = (_mm256_setr_pd(a, b, c, d), _mm256_setr_pd(e, f, g, h));
        for (sums, row) in sums.iter_mut().zip(left) {
            let factor = _mm256_set1_pd(row[index]);
            *sums = [_mm256_fmadd_pd(factor, low, sums[0]), _mm256_fmadd_pd(factor, high, sums[1])];
        }
    }
    // SAFETY: both types are 48 floats in the same order, and any bits are a float.
    unsafe { std::mem::transmute::<[[__m256d; 2]; TILE_ROWS], Tile>(sums) }
}
