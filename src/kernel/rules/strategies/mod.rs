//! Rules that say how to win a game from its start.
//!
//! A mirror, a pairing and twins are replies in which only the loser's moves from a set of positions are followed:
//! each has an answer back into the set. In a countdown and a foregone game no move matters at all, and with a reserve
//! none but a blunder.

mod countdown;
mod foregone;
mod heaps;
mod mirror;
mod pairing;
mod reserve;
mod symmetry;

pub use self::countdown::Counted;
pub use self::foregone::Decided;
pub use self::heaps::Twinned;
pub use self::mirror::{Echoed, Mirrored};
pub use self::pairing::Paired;
pub use self::reserve::Reserved;
use super::{Named, Proof, Task};
use crate::kernel::calculation::Poly;
use crate::kernel::gap::{Gap, Shown};
use crate::puzzle::{Play, Query};

/// Who wins from the start, and why.
#[derive(Clone, Debug)]
pub struct Strategy {
    /// The condition that the first player does. Otherwise the second does.
    pub first_wins: Poly,
    /// Whether that is the Grundy value too, and was asked for.
    pub is_value: bool,
    pub idea: Idea,
    /// The most cases that one of its own steps takes.
    pub(super) effort: usize,
}

/// The working of each rule.
#[derive(Clone, Debug)]
pub enum Idea {
    Mirror(Box<Mirrored>),
    /// Each first move on a ring, with the mirror that follows it.
    Rejoinders(Vec<(Named, Mirrored)>),
    Pairing(Paired),
    Twins(Twinned),
    Countdown(Counted),
    Foregone(Box<Decided>),
    Reserve(Reserved),
}

impl Task<'_, '_> {
    /// Whether the query is settled once the parity of every game's length is known.
    pub fn goes_by_the_length(&self) -> bool {
        let rules = self.context.rules();
        self.query == Query::FirstPlayerWins
            || self.query == Query::Grundy && rules.play == Some(Play::LastMoveWins) && !rules.has_sides()
    }

    /// Where the moves that are left always have one parity, that is the Grundy value.
    pub(super) fn of_fixed_parity(&self, strategy: Strategy) -> Proof {
        Strategy { is_value: self.query == Query::Grundy, ..strategy }.proof()
    }
}

impl Strategy {
    pub(super) fn proof(self) -> Proof {
        Proof::Strategy(self.into())
    }

    /// The proofs by other rules that it rests on, the most telling first.
    pub fn parts(&self) -> Vec<&Proof> {
        match &self.idea {
            Idea::Mirror(mirrored) => mirrored.ends.iter().collect(),
            Idea::Rejoinders(each) => each.iter().flat_map(|(_, mirrored)| &mirrored.ends).collect(),
            Idea::Foregone(decided) => [&decided.why].into_iter().chain(&decided.ends).collect(),
            Idea::Pairing(_) | Idea::Twins(_) | Idea::Countdown(_) | Idea::Reserve(_) => Vec::new(),
        }
    }
}

/// The condition that the first player has won, when no move is left after a number of moves with this parity.
fn by_the_last_move<'w>(play: Option<Play>, parity: Poly) -> Shown<'w, Poly> {
    match play {
        Some(Play::LastMoveWins) => Ok(parity),
        Some(Play::LastMoveLoses) => Ok(Poly::from(1) - parity),
        Some(Play::GoalWins | Play::FirstWinsWhen(_)) | None => {
            Err(Gap::Beyond("the number of moves does not decide this game"))
        }
    }
}
