//! Positions packed into few bytes, for searches that keep millions of them.

use itertools::Itertools;
use num_bigint::BigInt;
use smallvec::SmallVec;

use super::int::Int;

/// A position in few bytes, as the key of a table.
pub type Packed = SmallVec<[u8; 24]>;

/// What a hash table that may have just doubled spends on each entry.
const BYTES_FOR_AN_ENTRY: usize = 120;

const BITS: u8 = 0;
const NUMBERS: u8 = 1;
const LARGE: u8 = 2;

/// What it costs a table to hold one.
pub fn bytes_held(packed: &Packed) -> usize {
    BYTES_FOR_AN_ENTRY + if packed.spilled() { packed.capacity() + 16 } else { 0 }
}

/// Equal positions give equal bytes.
pub fn pack_words(values: &[i64]) -> Packed {
    let mut packed = Packed::new();
    if values.iter().all(|value| *value as u64 <= 1) {
        // A last 1 after the bits marks where they end.
        let (whole, rest) = values.as_chunks::<8>();
        let byte = |bits: &[i64], end: u8| bits.iter().rev().fold(end, |byte, bit| byte << 1 | *bit as u8);
        packed.push(BITS);
        packed.extend(whole.iter().map(|bits| byte(bits, 0)));
        packed.push(byte(rest, 1));
    } else {
        packed.push(NUMBERS);
        for value in values {
            let mut zigzag = (value << 1 ^ value >> 63) as u64;
            while zigzag >= 0x80 {
                packed.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            packed.push(zigzag as u8);
        }
    }
    packed
}

/// The inverse of [`pack_words`].
pub fn unpack_words(packed: &[u8]) -> Vec<i64> {
    match packed {
        [BITS, bytes @ .., last] => {
            let bits = |byte: u8, count: u32| (0..count).map(move |bit| i64::from(byte >> bit & 1));
            bytes.iter().flat_map(|byte| bits(*byte, 8)).chain(bits(*last, last.ilog2())).collect()
        }
        _ => {
            let zigzags = packed[1..]
                .split_inclusive(|byte| *byte < 0x80)
                .map(|bytes| bytes.iter().rev().fold(0, |zigzag, byte| zigzag << 7 | u64::from(byte & 0x7F)));
            zigzags.map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)).collect()
        }
    }
}

/// Equal positions give equal bytes.
pub fn pack(values: &[Int]) -> Packed {
    match values.iter().map(Int::to_i64).collect::<Option<Vec<_>>>() {
        Some(words) => pack_words(&words),
        None => [LARGE]
            .into_iter()
            .chain(values.iter().flat_map(|value| {
                (value.as_fraction().map(|part| part.to_big().to_str_radix(32)).join(",") + ",").into_bytes()
            }))
            .collect(),
    }
}

/// The inverse of [`pack`].
pub fn unpack(packed: &[u8]) -> Vec<Int> {
    match packed {
        [LARGE, text @ ..] => text
            .split(|byte| *byte == b',')
            .filter_map(|digits| BigInt::parse_bytes(digits, 32))
            .map(Int::from)
            .tuples()
            .map(|(top, bottom): (Int, Int)| if bottom.is_one() { top } else { top.over(&bottom) })
            .collect(),
        _ => unpack_words(packed).into_iter().map(Int::from).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_come_back_as_they_went_in() {
        let small =
            [vec![], vec![0], vec![1; 8], vec![0; 17], vec![2, -1, 0], vec![i64::MIN, i64::MAX, 64, -65]];
        let large = vec![Int::TWO.pow(70), -Int::TWO.pow(64), Int::ZERO];
        for position in
            small.map(|words| words.into_iter().map(Int::from).collect()).into_iter().chain([large])
        {
            assert_eq!(unpack(&pack(&position)), position);
        }
    }
}
