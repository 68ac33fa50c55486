//! Exact linear algebra over GF(2), Z/m and Z. It knows no puzzles.
//!
//! A ring is given by its modulus, with 0 for Z. Vectors are rows.

pub mod binary;
mod echelon;
mod gf2;
mod hermite;
pub mod modular;
mod peel;
mod reduction;
mod smith;
mod substitute;
pub mod trace;

pub use echelon::Echelon;
pub use gf2::{Bits, rank_of_bits};
pub use reduction::Reduction;

#[cfg(test)]
mod tests;
