//! The product by the method of the Four Russians: all sums of a few source rows are tabulated, and each row
//! looks up the sums that it needs.
//!
//! It works on strips of four columns of words, so that the tables for one term fit the first-level cache.

use std::ops::Range;

use super::super::bit_matrix::ones_of_word;
use super::super::word_map::WordMap;
use super::{Product, Scratch, Term};

/// Four words in a register.
pub trait Quad: Copy {
    fn load(words: &[u64; 4]) -> Self;
    fn words(self) -> [u64; 4];
    fn xor(self, other: Self) -> Self;
    fn transpose(square: [Self; 4]) -> [Self; 4];
}

/// How a factor's 64 bits are divided among the tables.
const TABLE_BITS: [usize; 10] = [7, 7, 6, 6, 6, 7, 7, 6, 6, 6];
const ENTRIES: usize = 4 * 128 + 6 * 64;
/// Tables do not pay for fewer rows.
const FEWEST_ROWS: usize = 12;

#[inline(always)]
pub fn add_product<Q: Quad>(product: Product<'_>, scratch: &mut Scratch) {
    let Product { columns, stride, rows, terms } = product;
    for strip in columns.chunks_mut(4 * stride) {
        if rows.len() < FEWEST_ROWS {
            strip.chunks_exact_mut(stride).for_each(|column| add_bit_by_bit(column, rows.clone(), terms));
        } else if strip.len() == stride {
            add_to_column(strip, rows.clone(), terms);
        } else {
            add_to_strip::<Q>(strip, stride, rows.clone(), terms, scratch);
        }
    }
}

fn add_bit_by_bit(column: &mut [u64], rows: Range<usize>, terms: &[Term<'_>]) {
    for term in terms {
        for row in rows.clone() {
            let sources = term.sources(column);
            column[row] ^= ones_of_word(term.factors[row]).fold(0, |sum, bit| sum ^ sources[bit]);
        }
    }
}

#[inline(always)]
fn add_to_column(column: &mut [u64], rows: Range<usize>, terms: &[Term<'_>]) {
    for term in terms {
        let map = WordMap::new(term.sources(column));
        for (word, factor) in column[rows.clone()].iter_mut().zip(&term.factors[rows.clone()]) {
            *word ^= map.apply(*factor);
        }
    }
}

#[inline(always)]
fn add_to_strip<Q: Quad>(
    strip: &mut [u64],
    stride: usize,
    rows: Range<usize>,
    terms: &[Term<'_>],
    scratch: &mut Scratch,
) {
    let room = scratch.words(4 * (ENTRIES + rows.len())).as_chunks_mut().0;
    let (tables, sums) = room.split_first_chunk_mut().expect("there is room for the tables");
    sums.fill([0; 4]);
    for term in terms {
        tabulate::<Q>(&source_rows::<Q>(strip, stride, term), tables);
        look_up::<Q>(tables, &term.factors[rows.clone()], sums);
    }
    add_sums::<Q>(strip, stride, rows, sums);
}

#[inline(always)]
fn source_rows<Q: Quad>(strip: &[u64], stride: usize, term: &Term<'_>) -> [Q; 64] {
    let mut columns = [&[0; 64]; 4];
    for (place, column) in columns.iter_mut().zip(strip.chunks_exact(stride)) {
        *place = term.sources(column);
    }
    let mut rows = [Q::load(&[0; 4]); 64];
    for (index, square) in rows.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        for (quad, column) in square.iter_mut().zip(columns) {
            *quad = Q::load(&column.as_chunks().0[index]);
        }
        *square = Q::transpose(*square);
    }
    rows
}

#[inline(always)]
fn tabulate<Q: Quad>(sources: &[Q; 64], tables: &mut [[u64; 4]; ENTRIES]) {
    let (mut first_bit, mut first_entry) = (0, 0);
    for bits in TABLE_BITS {
        // The sums of the first three sources stay in registers, so that an entry costs only its store.
        let mut low_sums = [Q::load(&[0; 4]); 8];
        for index in 1..8_usize {
            let source = sources[first_bit + index.trailing_zeros() as usize];
            low_sums[index] = low_sums[index & (index - 1)].xor(source);
        }
        let groups = tables[first_entry..][..1 << bits].as_chunks_mut::<8>().0;
        let mut high_sum = low_sums[0];
        for step in 0..groups.len() {
            // In the order of a Gray code, each group differs from the last by one source.
            if step > 0 {
                high_sum = high_sum.xor(sources[first_bit + 3 + step.trailing_zeros() as usize]);
            }
            for (entry, low_sum) in groups[step ^ step >> 1].iter_mut().zip(low_sums) {
                *entry = high_sum.xor(low_sum).words();
            }
        }
        (first_bit, first_entry) = (first_bit + bits, first_entry + (1 << bits));
    }
}

#[inline(always)]
fn look_up<Q: Quad>(tables: &[[u64; 4]; ENTRIES], factors: &[u64], sums: &mut [[u64; 4]]) {
    for (sum, factor) in sums.iter_mut().zip(factors) {
        let (mut total, mut first_bit, mut first_entry) = (Q::load(sum), 0, 0);
        for bits in TABLE_BITS {
            let entry = (factor >> first_bit) as usize & ((1 << bits) - 1);
            total = total.xor(Q::load(&tables[first_entry + entry]));
            (first_bit, first_entry) = (first_bit + bits, first_entry + (1 << bits));
        }
        *sum = total.words();
    }
}

#[inline(always)]
fn add_sums<Q: Quad>(strip: &mut [u64], stride: usize, rows: Range<usize>, sums: &[[u64; 4]]) {
    let mut done = 0;
    if let Ok(columns) =
        strip.get_disjoint_mut([0, 1, 2, 3].map(|i| i * stride + rows.start..i * stride + rows.end))
    {
        let [a, b, c, d] = columns.map(|column| column.as_chunks_mut::<4>().0);
        for (((([p, q, r, s], a), b), c), d) in sums.as_chunks().0.iter().zip(a).zip(b).zip(c).zip(d) {
            let square = Q::transpose([Q::load(p), Q::load(q), Q::load(r), Q::load(s)]);
            for (words, sum) in [a, b, c, d].into_iter().zip(square) {
                *words = Q::load(words).xor(sum).words();
            }
        }
        done = rows.len() / 4 * 4;
    }
    for (index, column) in strip.chunks_exact_mut(stride).enumerate() {
        let words = column[rows.start + done..rows.end].iter_mut();
        words.zip(&sums[done..]).for_each(|(word, sum)| *word ^= sum[index]);
    }
}
