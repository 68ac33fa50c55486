//! One kind of evidence for each rule of the checker.

use serde::{Deserialize, Serialize};

use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// The goal cannot be reached: one of these tells the start from each of its alternatives.
    Invariants(Vec<Invariant>),
    /// The goal is reached by making each move so many times, in any order.
    MoveCounts(Vec<(MoveName, Int)>),
    /// The rank and the invariants.
    Span(Structure),
    /// The rank, where the coordinates have different moduli.
    MixedRank(MixedRank),
    /// Exactly which starts can reach the goal: the quotient by the moves and the goal's directions.
    Census(Structure),
    /// A start that cannot reach the goal.
    Stuck(Stuck),
    /// For which exponents, from some point on, a power can be reached.
    Powers(Powers),
    /// The circle is counted out seat by seat.
    CountOut {},
    /// The positions of a game, each after all those that it can move to.
    GameTable(Vec<Vec<Int>>),
}

/// A weighted sum of the coordinates that no move changes, modulo `modulus`; exactly, if that is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Invariant {
    pub modulus: Int,
    pub weights: Sparse,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Structure {
    pub quotient: Quotient,
    /// A complete set of invariants written out for people, where it is small enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete_set: Option<Vec<Witnessed>>,
}

/// An invariant, and a vector on which it is 1 and the others of its set are 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Witnessed {
    pub invariant: Invariant,
    pub witness: Sparse,
}

/// One of the vectors that a quotient sets to zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Relation {
    Move(MoveName),
    /// By its place among those that the rule adds to the moves, from 0.
    Added(usize),
}

/// The quotient by some relations is the sum of these cyclic groups.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Quotient {
    /// Each relation defines its coordinate from earlier ones and from those that are kept, not listed.
    pub peeled: Vec<(Relation, usize)>,
    /// The relations that the combinations below are made of.
    pub core: Vec<Relation>,
    pub cycles: Vec<Cycle>,
    /// One for each kept coordinate, in rising order.
    pub kept: Vec<Kept>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cycle {
    pub modulus: Int,
    /// On the kept coordinates.
    pub generator: Sparse,
    /// `modulus` times the generator, as a combination of the core.
    pub combination: Sparse,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kept {
    /// Its value in each cycle.
    pub class: Sparse,
    /// Its unit vector less its class's generators, as a combination of the core.
    pub combination: Sparse,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MixedRank {
    /// An echelon basis over Z of the moves and the wraps, each row as a combination of them.
    pub basis: Vec<Vec<(Relation, Int)>>,
    /// The quotient by the wraps, in that basis: the span of the moves.
    pub quotient: Quotient,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stuck {
    pub start: Vec<Int>,
    pub invariants: Vec<Invariant>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub census: Option<Structure>,
}

/// With `p` classes, class `i` is the exponents `from + i + p * j` for all `j` from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Powers {
    pub from: Int,
    pub classes: Vec<PowerClass>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PowerClass {
    /// The invariant is 0 on every such power, but not on the start.
    Blocked(Invariant),
    /// The exponent would have to divide the start's value of this exact invariant, and is too large to.
    TooLarge(Sparse),
    /// Make each move `first + step * j` times.
    Recipe(Vec<(MoveName, Int, Int)>),
}
