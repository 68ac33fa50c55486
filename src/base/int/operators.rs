//! The arithmetic operators, for owned and borrowed numbers alike.

use std::borrow::Borrow;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, BitXor, Mul, MulAssign, Neg, Sub, SubAssign};

use itertools::Itertools;

use super::Int;

macro_rules! operator {
    ($trait:ident, $method:ident, $small:expr, $degree:expr $(, $assign_trait:ident, $assign:ident)?) => {
        impl<T: Borrow<Int>> $trait<T> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: T) -> Int {
                self.combine(other.borrow(), $small, |a, b| a.$method(b), $degree)
            }
        }
        impl<T: Borrow<Int>> $trait<T> for Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: T) -> Int {
                (&self).$method(other)
            }
        }
        $(impl<T: Borrow<Int>> $assign_trait<T> for Int {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = (&*self).$method(other);
            }
        })?
    };
}

operator!(Add, add, i64::checked_add, 1, AddAssign, add_assign);
operator!(Sub, sub, i64::checked_sub, 1, SubAssign, sub_assign);
operator!(Mul, mul, i64::checked_mul, 2, MulAssign, mul_assign);
operator!(BitXor, bitxor, |a, b| Some(a ^ b), 1);

impl Neg for &Int {
    type Output = Int;
    #[inline]
    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

impl Neg for Int {
    type Output = Int;
    #[inline]
    fn neg(self) -> Int {
        -&self
    }
}

impl<T: Borrow<Int>> Sum<T> for Int {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Int {
        terms.fold(Int::ZERO, |total, term| total + term)
    }
}

impl<T: Borrow<Int>> Product<T> for Int {
    fn product<I: Iterator<Item = T>>(factors: I) -> Int {
        // Pairing factors of like size keeps a million of them from taking quadratic time.
        factors.map(|factor| factor.borrow().clone()).tree_reduce(|a, b| a * b).unwrap_or(Int::ONE)
    }
}
