//! A kernel is trusted only once it has agreed with the portable one on this very processor.

use std::iter::successors;

use super::{Kernel, Product, Scratch, Term, portable};

pub fn passes(kernel: &Kernel) -> bool {
    sample(*kernel) == sample(portable::KERNEL)
}

/// Seven columns and an odd number of rows reach narrow tiles and ragged edges too.
fn sample(kernel: Kernel) -> Vec<u64> {
    const STRIDE: usize = 192;
    let next = |word: &u64| Some((word ^ word >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut words: Vec<u64> = successors(Some(1), next).take(9 * STRIDE).collect();
    let (columns, factors) = words.split_at_mut(7 * STRIDE);
    let terms = [Term { factors, first_source: 0 }, Term { factors: &factors[STRIDE..], first_source: 5 }];
    let scratch = &mut Scratch::default();
    kernel.add_product(Product { columns, stride: STRIDE, rows: 69..122, terms: &terms }, scratch);
    kernel.transpose_band(&mut columns[..9 * 64], scratch);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sound_kernels_pass_and_broken_ones_do_not() {
        assert!(Kernel::all().iter().all(passes));
        assert!(!passes(&Kernel { add_product: |_, _| (), ..portable::KERNEL }));
        assert!(!passes(&Kernel { transpose_band: |_, _| (), ..portable::KERNEL }));
    }
}
