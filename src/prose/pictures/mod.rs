//! Boards, circles and graphs in their true shapes.

mod automaton;
mod board;
mod cells;
mod characters;
mod circle;
mod discs;
mod graph;
mod grid;
mod heaps;

mod labels;
mod lattice;
mod losing;
mod moves;
mod rectangles;
mod rules;
mod shape;
mod steps;
#[cfg(test)]
mod tests;
mod totals;
mod written;

pub use self::automaton::automaton;
pub use self::board::Showing;
pub use self::circle::counted_out;
pub use self::lattice::of_lattice;
pub use self::moves::{drawn_move, is_shown_before_and_after};
pub use self::rectangles::{pattern, tiled};
pub use self::rules::of_the_rules;
#[cfg(feature = "page")]
pub use self::shape::places;
use super::document::{Block, Figure};

/// The figures side by side, if there are any.
pub fn row(figures: impl IntoIterator<Item = Figure>) -> Option<Block> {
    Some(Vec::from_iter(figures)).filter(|figures| !figures.is_empty()).map(Block::Figures)
}

/// Puts a picture at the last place where a paragraph begins anyway, so that the text reads the same without it.
pub fn insert_at_a_break(blocks: &mut Vec<Block>, figure: Option<Figure>) {
    let is_break = |pair: &[Block]| match pair {
        [before, Block::Paragraph(next)] => {
            !next.lead.is_empty() || matches!(before, Block::Table { .. } | Block::Items(_))
        }
        _ => false,
    };
    if let Some((place, block)) = blocks.windows(2).rposition(is_break).zip(row(figure)) {
        blocks.insert(place + 1, block);
    }
}
