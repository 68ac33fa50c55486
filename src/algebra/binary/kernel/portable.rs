//! The kernel for any processor. The compiler uses what vectors the target always has.

use super::russians::{self, Quad};
use super::{Kernel, transpose};

pub const KERNEL: Kernel =
    Kernel { add_product: russians::add_product::<[u64; 4]>, transpose_band: transpose::transpose_band };

impl Quad for [u64; 4] {
    #[inline(always)]
    fn load(words: &[u64; 4]) -> Self {
        *words
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        self
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        [self[0] ^ other[0], self[1] ^ other[1], self[2] ^ other[2], self[3] ^ other[3]]
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        std::array::from_fn(|index| [a[index], b[index], c[index], d[index]])
    }
}
