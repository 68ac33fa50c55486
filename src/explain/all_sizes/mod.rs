//! Proofs for all sizes.
