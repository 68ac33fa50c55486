//! Transposes blocks of 64 by 64 bits, four side by side.
//!
//! A square is transposed by exchanging its two quarters off the diagonal, and then doing so within each
//! quarter. Three such rounds involve only eight rows at a time, which stay in registers.

use super::Scratch;
use super::quad::Quad;

#[inline(always)]
pub fn transpose_band<Q: Quad>(band: &mut [u64], scratch: &mut Scratch) {
    let words = band.len() / 64;
    // The last group of blocks may read past the end of its rows; what comes of that is not stored.
    let rows = scratch.words(band.len() + 3);
    rows[..band.len()].copy_from_slice(band);
    let zero = Q::load(&[0; 4]);
    let (mut tile, mut eight) = ([[zero; 8]; 8], [zero; 8]);
    for (group, blocks) in band.as_chunks_mut::<64>().0.chunks_mut(4).enumerate() {
        for low in 0..8 {
            for (high, row) in eight.iter_mut().enumerate() {
                *row = Q::load(&rows[(8 * high + low) * words + 4 * group..][..4].as_chunks().0[0]);
            }
            exchange::<Q, 32>(&mut eight, 4);
            exchange::<Q, 16>(&mut eight, 2);
            exchange::<Q, 8>(&mut eight, 1);
            tile.iter_mut().zip(eight).for_each(|(rows, row)| rows[low] = row);
        }
        for (high, mut eight) in tile.iter().copied().enumerate() {
            exchange::<Q, 4>(&mut eight, 4);
            exchange::<Q, 2>(&mut eight, 2);
            exchange::<Q, 1>(&mut eight, 1);
            for (half, square) in eight.as_chunks().0.iter().enumerate() {
                for (block, quad) in blocks.iter_mut().zip(Q::transpose(*square)) {
                    block.as_chunks_mut().0[2 * high + half] = quad.words();
                }
            }
        }
    }
}

/// Exchanges quarters of this side, whose rows are `distance` apart among the eight.
#[inline(always)]
fn exchange<Q: Quad, const SIDE: i32>(rows: &mut [Q; 8], distance: usize) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for pair in 0..4 {
        let upper = pair / distance * 2 * distance + pair % distance;
        let difference = rows[upper].shift_down::<SIDE>().xor(rows[upper + distance]).and(low_halves);
        rows[upper] = rows[upper].xor(difference.shift_up::<SIDE>());
        rows[upper + distance] = rows[upper + distance].xor(difference);
    }
}
