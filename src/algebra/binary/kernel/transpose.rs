//! Transposes blocks of 64 by 64 bits, several side by side so that the compiler uses vectors.

use super::Scratch;

const SIDE_BY_SIDE: usize = 8;

#[inline(always)]
pub fn transpose_band(band: &mut [u64], scratch: &mut Scratch) {
    let words = band.len() / 64;
    let rows = scratch.words(band.len());
    rows.copy_from_slice(band);
    let (groups, rest) = band.as_chunks_mut::<64>().0.as_chunks_mut::<SIDE_BY_SIDE>();
    for (index, blocks) in groups.iter_mut().enumerate() {
        transpose_blocks(&rows[index * SIDE_BY_SIDE..], words, blocks);
    }
    for (index, block) in rest.iter_mut().enumerate() {
        transpose_blocks(&rows[groups.len() * SIDE_BY_SIDE + index..], words, std::array::from_mut(block));
    }
}

#[inline(always)]
fn transpose_blocks<const N: usize>(rows: &[u64], words: usize, blocks: &mut [[u64; 64]; N]) {
    let mut tile = [[0; N]; 64];
    for (index, row) in tile.iter_mut().enumerate() {
        row.copy_from_slice(&rows[index * words..][..N]);
    }
    exchange_corners::<N, 32>(&mut tile);
    exchange_corners::<N, 16>(&mut tile);
    exchange_corners::<N, 8>(&mut tile);
    exchange_corners::<N, 4>(&mut tile);
    exchange_corners::<N, 2>(&mut tile);
    exchange_corners::<N, 1>(&mut tile);
    for (index, block) in blocks.iter_mut().enumerate() {
        block.iter_mut().zip(&tile).for_each(|(word, row)| *word = row[index]);
    }
}

/// In each square of twice this side, exchanges the two quarters that are off the diagonal.
#[inline(always)]
fn exchange_corners<const N: usize, const SIDE: usize>(tile: &mut [[u64; N]; 64]) {
    let low_halves = u64::MAX / ((1 << SIDE) + 1);
    for square in tile.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let difference = (*upper >> SIDE ^ *lower) & low_halves;
            *upper ^= difference << SIDE;
            *lower ^= difference;
        }
    }
}
