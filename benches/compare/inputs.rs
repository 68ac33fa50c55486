//! Seeded matrices, in formats that Invarium and the peers all read.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use itertools::Itertools;
use tempfile::TempDir;

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().expect("a temporary folder can be made"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::write(&path, contents).unwrap_or_else(|error| panic!("cannot write {name}: {error}"));
        path
    }
}

/// SplitMix64. A generator that is linear over GF(2), such as xorshift, would give matrices of tiny rank.
struct Random(u64);

impl Random {
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        range.start() + (self.word() % (range.end().abs_diff(*range.start()) + 1)) as i64
    }

    fn permutation(&mut self, size: usize) -> Vec<usize> {
        (0..size).sorted_by_cached_key(|_| self.word()).collect()
    }
}

/// A square of random bits, as a binary PBM image.
pub fn random_bits(size: usize) -> Vec<u8> {
    let mut random = Random(1);
    let pixels = std::iter::repeat_with(|| random.word().to_le_bytes()).flatten();
    format!("P4\n{size} {size}\n").bytes().chain(pixels.take(size * size.div_ceil(8))).collect()
}

/// A square of random integers, as spaced text.
pub fn random_table(size: usize, entries: RangeInclusive<i64>) -> String {
    let mut random = Random(2);
    (0..size).map(|_| (0..size).map(|_| random.within(&entries)).join(" ") + "\n").collect()
}

/// A square matrix of zeros and ones.
pub struct Sparse {
    pub size: usize,
    pub ones: Vec<(usize, usize)>,
}

impl Sparse {
    /// The rows and the columns are permuted independently.
    pub fn shuffled(&self) -> Sparse {
        let mut random = Random(3);
        let (rows, columns) = (random.permutation(self.size), random.permutation(self.size));
        // Sorted, so that the order of the entries does not give the old order away.
        let ones = self.ones.iter().map(|&(row, column)| (rows[row], columns[column])).sorted().collect();
        Sparse { size: self.size, ones }
    }

    pub fn matrix_market(&self) -> String {
        let Sparse { size, ones } = self;
        let entries = ones.iter().map(|(row, column)| format!("{} {} 1", row + 1, column + 1)).join("\n");
        format!("%%MatrixMarket matrix coordinate integer general\n{size} {size} {}\n{entries}\n", ones.len())
    }
}
