//! The product by an instruction that multiplies eight pairs of 8 by 8 bit matrices at once.
//!
//! Both factors are first cut into such blocks. A tile of the result, 32 rows by 4 words, then stays in 16
//! registers for the whole depth of the product.

use std::ops::Range;

use super::{Product, Scratch, Term};

/// A register of eight words, with the instructions of AVX-512 and GFNI that the product needs.
pub trait Octet: Copy {
    fn load(words: &[u64; 8]) -> Self;
    fn words(self) -> [u64; 8];
    fn splat(word: u64) -> Self;
    fn xor(self, other: Self) -> Self;
    fn xor3(self, second: Self, third: Self) -> Self;
    /// `vpermb`: byte `i` of the result is byte `order[i]`.
    fn permute_bytes(self, order: &[u8; 64]) -> Self;
    /// `vgf2p8affineqb`: bit `i` of each byte becomes the byte's dot product with byte `7 - i` of the word
    /// of `matrices` that it lies in.
    fn affine(self, matrices: Self) -> Self;
}

const TILE_ROWS: usize = 32;
const TILE_WORDS: usize = 4;

/// One term's factors for the rows of a tile. Word `b` of each group has byte `b` of eight rows.
type FactorBlocks = [[u64; 8]; TILE_ROWS / 8];
/// One term's sources. For each byte of a factor and each column, the matrices that give the eight bytes.
type SourceBlocks<const WORDS: usize> = [[[u64; 8]; WORDS]; 8];

/// Word `w` of the result has byte `w` of each word.
const TRANSPOSE: [u8; 64] = byte_transposition([0, 1, 2, 3, 4, 5, 6, 7]);
const TRANSPOSE_REVERSED: [u8; 64] = byte_transposition([7, 6, 5, 4, 3, 2, 1, 0]);
/// Byte `b` has bit `7 - b` alone, so multiplying by it reads off a matrix's columns in the instruction's order.
const UNIT_BYTES: u64 = 0x0102_0408_1020_4080;

const fn byte_transposition(words: [u8; 8]) -> [u8; 64] {
    let (mut order, mut index) = ([0; 64], 0);
    while index < 64 {
        order[index] = 8 * words[index % 8] + index as u8 / 8;
        index += 1;
    }
    order
}

#[inline(always)]
pub fn add_product<O: Octet>(product: Product<'_>, scratch: &mut Scratch) {
    let Product { mut columns, stride, rows, terms } = product;
    let source_words = terms.len() * 64 * TILE_WORDS;
    let room = scratch.words(source_words + terms.len() * rows.len().next_multiple_of(TILE_ROWS));
    let (sources, factors) = room.split_at_mut(source_words);
    let factors = factors.as_chunks_mut().0.as_chunks_mut().0;
    pack_factors::<O>(terms, rows.clone(), factors);
    while !columns.is_empty() {
        let words = 1 << (columns.len() / stride).min(TILE_WORDS).ilog2();
        let (strip, rest) = columns.split_at_mut(words * stride);
        let strip = Product { columns: strip, stride, rows: rows.clone(), terms };
        match words {
            1 => add_to_strip::<O, 1>(strip, factors, sources),
            2 => add_to_strip::<O, 2>(strip, factors, sources),
            _ => add_to_strip::<O, TILE_WORDS>(strip, factors, sources),
        }
        columns = rest;
    }
}

/// Tile by tile, and within a tile term by term.
#[inline(always)]
fn pack_factors<O: Octet>(terms: &[Term<'_>], rows: Range<usize>, packed: &mut [FactorBlocks]) {
    for (tile, start) in packed.chunks_exact_mut(terms.len()).zip(rows.clone().step_by(TILE_ROWS)) {
        for (blocks, term) in tile.iter_mut().zip(terms) {
            // Zeros below the last row let a tile be added whole.
            let (factors, mut padded) = (&term.factors[start..rows.end], None);
            let factors = factors.first_chunk().unwrap_or_else(|| {
                let padded = padded.insert([0; TILE_ROWS]);
                padded[..factors.len()].copy_from_slice(factors);
                padded
            });
            for (block, factors) in blocks.iter_mut().zip(factors.as_chunks().0) {
                *block = O::load(factors).permute_bytes(&TRANSPOSE).words();
            }
        }
    }
}

#[inline(always)]
fn add_to_strip<O: Octet, const WORDS: usize>(
    strip: Product<'_>,
    factors: &[FactorBlocks],
    room: &mut [u64],
) {
    let Product { columns, stride, rows, terms } = strip;
    let sources: &mut [SourceBlocks<WORDS>] = room.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0;
    for (word, column) in columns.chunks_exact(stride).enumerate() {
        for (blocks, term) in sources.iter_mut().zip(terms) {
            for (block, rows) in blocks.iter_mut().zip(term.sources(column).as_chunks().0) {
                let by_byte = O::load(rows).permute_bytes(&TRANSPOSE_REVERSED);
                block[word] = O::splat(UNIT_BYTES).affine(by_byte).words();
            }
        }
    }
    for (factors, start) in factors.chunks_exact(terms.len()).zip(rows.step_by(TILE_ROWS)) {
        for (word, sums) in multiply_tile::<O, WORDS>(factors, sources).into_iter().enumerate() {
            let targets = columns[word * stride + start..][..TILE_ROWS].as_chunks_mut().0;
            for (target, sum) in targets.iter_mut().zip(sums) {
                *target = O::load(target).xor(sum.permute_bytes(&TRANSPOSE)).words();
            }
        }
    }
}

#[inline(always)]
fn multiply_tile<O: Octet, const WORDS: usize>(
    factors: &[FactorBlocks],
    sources: &[SourceBlocks<WORDS>],
) -> [[O; TILE_ROWS / 8]; WORDS] {
    let mut sums = [[O::splat(0); TILE_ROWS / 8]; WORDS];
    for (factors, sources) in factors.iter().zip(sources) {
        // Two bytes at a time, because one instruction adds both products.
        for pair in 0..4 {
            let (even, odd) = (2 * pair, 2 * pair + 1);
            for (group, blocks) in factors.iter().enumerate() {
                let (even_block, odd_block) = (O::splat(blocks[even]), O::splat(blocks[odd]));
                for (word, sums) in sums.iter_mut().enumerate() {
                    sums[group] = sums[group].xor3(
                        even_block.affine(O::load(&sources[even][word])),
                        odd_block.affine(O::load(&sources[odd][word])),
                    );
                }
            }
        }
    }
    sums
}
