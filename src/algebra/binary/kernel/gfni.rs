//! The product by GFNI, in registers of 512 bits.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::affine::{self, Octet};
use super::{Kernel, Product, Scratch, avx2};

pub fn detect() -> Option<Kernel> {
    let is_present = is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi");
    is_present.then_some(Kernel {
        // SAFETY: the kernel is handed out only if the processor has the features.
        add_product: |product, scratch| unsafe { add_product(product, scratch) },
        ..avx2::detect()?
    })
}

#[target_feature(enable = "gfni,avx512f,avx512bw,avx512vbmi")]
fn add_product(product: Product<'_>, scratch: &mut Scratch) {
    affine::add_product::<Register>(product, scratch);
}

/// Private, and used only by [`add_product`], so its methods run only where that function's features are present.
#[derive(Clone, Copy)]
struct Register(__m512i);

impl Octet for Register {
    #[inline(always)]
    fn load(words: &[u64; 8]) -> Self {
        // SAFETY: both types are 64 bytes, of any value.
        Register(unsafe { transmute::<[u64; 8], __m512i>(*words) })
    }

    #[inline(always)]
    fn words(self) -> [u64; 8] {
        // SAFETY: both types are 64 bytes, of any value.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        // SAFETY: AVX-512F is present; see `Register`.
        Register(unsafe { _mm512_set1_epi64(word as i64) })
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: AVX-512F is present; see `Register`.
        Register(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn xor3(self, second: Self, third: Self) -> Self {
        const ODD_PARITY: i32 = 0x96;
        // SAFETY: AVX-512F is present; see `Register`.
        Register(unsafe { _mm512_ternarylogic_epi64::<ODD_PARITY>(self.0, second.0, third.0) })
    }

    #[inline(always)]
    fn permute_bytes(self, order: &[u8; 64]) -> Self {
        // SAFETY: AVX-512 VBMI is present; see `Register`. Both types are 64 bytes, of any value.
        Register(unsafe { _mm512_permutexvar_epi8(transmute::<[u8; 64], __m512i>(*order), self.0) })
    }

    #[inline(always)]
    fn affine(self, matrices: Self) -> Self {
        // SAFETY: GFNI and AVX-512F are present; see `Register`.
        Register(unsafe { _mm512_gf2p8affine_epi64_epi8::<0>(self.0, matrices.0) })
    }
}
