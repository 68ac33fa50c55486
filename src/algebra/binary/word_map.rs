//! A linear map on words, looked up a byte at a time.

pub struct WordMap([[u64; 256]; 8]);

impl WordMap {
    /// The map that takes each bit to its image.
    #[inline(always)]
    pub fn new(images: &[u64; 64]) -> WordMap {
        let mut tables = [[0; 256]; 8];
        for (table, images) in tables.iter_mut().zip(images.as_chunks::<8>().0) {
            for (bit, image) in images.iter().enumerate() {
                let (without, with) = table.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = *without ^ image);
            }
        }
        WordMap(tables)
    }

    #[inline(always)]
    pub fn apply(&self, word: u64) -> u64 {
        self.0.iter().zip(word.to_le_bytes()).fold(0, |sum, (table, byte)| sum ^ table[usize::from(byte)])
    }
}
