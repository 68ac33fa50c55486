//! The parts of evidence that a goal is out of reach.

use serde::{Deserialize, Serialize};

use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

/// A weighted sum, or its remainder. Outside a game's losing positions, no move may change it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Invariant {
    /// With 0 the sum is taken exactly, over the integers.
    pub modulus: Int,
    /// One for each coordinate. In an obstacle or a game, one for each slot.
    pub weights: Sparse,
}

/// Rules out some alternatives of the goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Obstacle {
    /// It has one value on the start, and another throughout the alternative.
    Invariant(Invariant),
    /// No position of the alternative agrees with the start on several invariants at once.
    Together {
        /// The sums that would all have to agree.
        invariants: Vec<Invariant>,
        /// An equation in numbers with more than 4096 values is tested modulo this; with 0, it is left out.
        modulus: Int,
    },
    /// The moves cannot add enough weight. This is a tree of cases, in preorder; most often a single weight.
    Shortfall(Vec<Branch>),
}

/// A node in a case analysis on how often moves are made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Branch {
    /// Two cases follow: the moves that add what this one adds are made at most so often; or more often.
    Split {
        #[serde(rename = "move")]
        name: MoveName,
        /// The greatest count in the first case.
        at_most: Int,
    },
    /// Closes a case.
    Weight(Weight),
}

/// A weighted sum that is larger on the goal than the moves can make it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Weight {
    /// One for each slot, and 0 for a slot that wraps round.
    pub weights: Sparse,
    /// With these added, the bounds of the single slots give the sum's least value on the goal.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub premises: Vec<Premise>,
}

/// `weights * position + constant <= 0`, which follows from one inequality of the goal and the slots' bounds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Premise {
    /// One for each slot.
    pub weights: Sparse,
    /// Added to the weighted sum.
    pub constant: Int,
    /// How many times the premise is used, 0 or more.
    pub times: Int,
}

/// Positions by their remainders.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ClosedSet {
    /// From 2 to 64.
    pub modulus: u8,
    /// Each member gives the remainder of every slot.
    pub members: Vec<Vec<u8>>,
}

/// A search from the start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Weights on the slots that never rise. The search stops where one is already too low for the goal.
    #[serde(rename = "fences", default, skip_serializing_if = "Vec::is_empty")]
    pub monovariants: Vec<Sparse>,
    /// The rules treat all cells alike, so positions that differ only in their order count as one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub symmetric: bool,
}
