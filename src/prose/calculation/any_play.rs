//! The rule AnyPlay.

use super::{ABOUT_A_GAME, Aim, SHRINKING, Teller, told};
use crate::kernel::{PlayedOut, Proof};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::text::say;
use crate::puzzle::Query;

impl Teller<'_> {
    /// Why play ends.
    pub(super) fn it_ends(&self, ends: &Proof) -> Vec<Block> {
        match self.words.rules.always_shrinks() {
            true => vec![paragraph(SHRINKING)],
            false => {
                told(&mut Teller::new(self.words, &Aim { query: Query::AlwaysEnds, ..ABOUT_A_GAME }), ends)
            }
        }
    }

    pub(super) fn any_play(&self, PlayedOut { ends, otherwise, why }: &PlayedOut) -> Vec<Block> {
        let aim = Aim { subject: Some(otherwise.clone()), deadline: None, ..self.aim.clone() };
        let mut where_it_ends = told(&mut Teller::new(self.words, &aim), why);
        // Its last sentence would say the same as the one below.
        where_it_ends.pop();
        [
            vec![paragraph("Make any moves, for as long as there is one."), lead("Play ends.")],
            self.it_ends(ends),
            vec![lead("Where it ends.")],
            where_it_ends,
            vec![paragraph(say!("So however one plays, the moves lead to {}.", self.target()))],
        ]
        .concat()
    }
}
