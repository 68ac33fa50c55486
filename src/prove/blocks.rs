//! Shortens a sequence of moves that a search found.

use crate::base::move_name::MoveName;
use crate::certificate::Block;

const LONGEST_BLOCK: usize = 6;

/// Writes a move that is repeated, or a few that are repeated at least three times, as one block.
pub fn in_blocks(mut names: &[MoveName]) -> Vec<Block> {
    let mut blocks = Vec::new();
    while !names.is_empty() {
        let rounds =
            |length: usize| names.chunks_exact(length).take_while(|round| *round == &names[..length]).count();
        let lengths =
            (1..=LONGEST_BLOCK.min(names.len())).rev().filter(|length| *length == 1 || rounds(*length) >= 3);
        let length = lengths.max_by_key(|length| length * rounds(*length)).unwrap_or(1);
        blocks.push(Block { moves: names[..length].to_vec(), times: rounds(length).into() });
        names = &names[length * rounds(length)..];
    }
    blocks
}
