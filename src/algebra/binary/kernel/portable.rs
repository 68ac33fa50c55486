//! The kernel for any processor. The compiler uses what vectors the target always has.

use super::quad::Quad;
use super::{Kernel, russians, transpose};

pub const KERNEL: Kernel = Kernel {
    add_product: russians::add_product::<[u64; 4]>,
    transpose_band: transpose::transpose_band::<[u64; 4]>,
};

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
    fn and(self, mask: u64) -> Self {
        self.map(|word| word & mask)
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        self.map(|word| word << BITS)
    }

    #[inline(always)]
    fn shift_down<const BITS: i32>(self) -> Self {
        self.map(|word| word >> BITS)
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        std::array::from_fn(|index| [a[index], b[index], c[index], d[index]])
    }
}
