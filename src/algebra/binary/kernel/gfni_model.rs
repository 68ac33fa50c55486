//! The instructions of the GFNI kernel in plain Rust, so that its logic is tested on every machine.

use std::array::from_fn;

use super::affine::{self, Octet};
use super::{Kernel, portable};

pub const KERNEL: Kernel = Kernel { add_product: affine::add_product::<[u64; 8]>, ..portable::KERNEL };

impl Octet for [u64; 8] {
    fn load(words: &[u64; 8]) -> Self {
        *words
    }

    fn words(self) -> [u64; 8] {
        self
    }

    fn splat(word: u64) -> Self {
        [word; 8]
    }

    fn xor(self, other: Self) -> Self {
        from_fn(|word| self[word] ^ other[word])
    }

    fn xor3(self, second: Self, third: Self) -> Self {
        self.xor(second).xor(third)
    }

    fn permute_bytes(self, order: &[u8; 64]) -> Self {
        let bytes = self.map(u64::to_le_bytes);
        from_fn(|word| {
            u64::from_le_bytes(from_fn(|byte| bytes.as_flattened()[usize::from(order[8 * word + byte])]))
        })
    }

    fn affine(self, matrices: Self) -> Self {
        from_fn(|word| {
            (0..8)
                .fold(0, |sum, bit| sum | dot_products(self[word], matrices[word].to_be_bytes()[bit]) << bit)
        })
    }
}

/// Each byte's dot product with `row`, in its lowest bit.
fn dot_products(bytes: u64, row: u8) -> u64 {
    const LOWEST_BITS: u64 = u64::from_le_bytes([1; 8]);
    let products = bytes & (LOWEST_BITS * u64::from(row));
    [4, 2, 1].iter().fold(products, |parity, shift| parity ^ parity >> shift) & LOWEST_BITS
}
