//! The variables of the logic, and how their values are spelt.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigInt;

use crate::base::int::Int;

/// A value for each track, never negative. A track that is left out holds 0.
pub type Assignment = BTreeMap<Track, Int>;

/// How a track spells its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Digits {
    Binary,
    /// So many ones for each unit, and then zeros. Such a number can point into a row.
    Unary(u32),
}

/// A variable of an automaton: one row of the bits that it reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Track {
    id: u64,
    pub digits: Digits,
    /// Holds a value that other tracks determine, and is seen only inside a [`Number`](super::Number).
    pub(super) is_auxiliary: bool,
}

impl Track {
    /// A track unlike any other. Only the order in which one thread makes them ever shows.
    pub fn new(digits: Digits) -> Track {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Track { id: MADE.fetch_add(1, Ordering::Relaxed), digits, is_auxiliary: false }
    }

    /// A fresh track, in binary.
    pub fn binary() -> Track {
        Track::new(Digits::Binary)
    }

    pub(super) fn auxiliary(digits: Digits) -> Track {
        Track { is_auxiliary: true, ..Track::new(digits) }
    }

    /// How many bits the value takes.
    pub(super) fn length(self, value: &Int) -> usize {
        match self.digits {
            Digits::Binary => value.bits() as usize,
            Digits::Unary(scale) => (value * Int::from(scale)).to_usize().unwrap_or(usize::MAX),
        }
    }

    /// The bits of the value, and then zeros for ever.
    pub(super) fn spell(self, value: &Int) -> impl Fn(usize) -> bool + use<> {
        let (length, bits) = (self.length(value), value.to_big());
        move |place| place < length && (self.digits != Digits::Binary || bits.bit(place as u64))
    }

    pub(super) fn read(self, bits: impl Iterator<Item = bool>) -> Int {
        let ones = bits.enumerate().filter(|(_, bit)| *bit).map(|(place, _)| place);
        match self.digits {
            Digits::Unary(scale) => (ones.count() / scale as usize).into(),
            Digits::Binary => {
                let mut value = BigInt::ZERO;
                ones.for_each(|place| value.set_bit(place as u64, true));
                value.into()
            }
        }
    }
}
