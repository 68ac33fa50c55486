//! What the Four Russians and the transposition need of a processor's vectors.

/// Four words in a register.
pub trait Quad: Copy {
    fn load(words: &[u64; 4]) -> Self;
    fn words(self) -> [u64; 4];
    fn xor(self, other: Self) -> Self;
    fn and(self, mask: u64) -> Self;
    fn shift_up<const BITS: i32>(self) -> Self;
    fn shift_down<const BITS: i32>(self) -> Self;
    /// Transposes a square of words.
    fn transpose(square: [Self; 4]) -> [Self; 4];
}

#[inline(always)]
pub fn transposed<Q: Quad>([a, b, c, d]: [&[u64; 4]; 4]) -> [Q; 4] {
    Q::transpose([Q::load(a), Q::load(b), Q::load(c), Q::load(d)])
}
