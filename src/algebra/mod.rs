//! Exact linear algebra over GF(2), Z/m and Z. It knows no puzzles.
//!
//! A ring is given by its modulus, with 0 for Z. Vectors are rows.

pub mod binary;
mod echelon;
mod hermite;
mod lanes;
mod modular;
mod peel;
mod reduction;
mod smith;
mod substitute;
pub mod trace;
mod transpose;

pub use echelon::Echelon;
pub use reduction::Reduction;
pub use transpose::transposed;

#[cfg(test)]
mod tests;
