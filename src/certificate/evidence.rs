//! One kind of evidence for each rule of the checker.

use serde::{Deserialize, Serialize};

use super::games::{GameTable, HeapValues, LosingFormula};
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// The goal cannot be reached: one of these tells the start from each of its alternatives.
    Invariants(Vec<Invariant>),
    /// The goal is reached by making each move so many times, in any order.
    MoveCounts(#[serde(with = "super::counts")] Vec<(MoveName, Int)>),
    /// The goal cannot be reached: one of these rules out each of its alternatives.
    Obstacles(Vec<Obstacle>),
    /// The goal cannot be reached: no move leaves this set of remainders, and no goal position is in it.
    Residues(ClosedSet),
    /// The goal cannot be reached: the checker visits every position that can.
    Exhaustive(Search),
    /// The goal cannot be reached: the checker visits every position that can reach it.
    Backwards {},
    /// These legal moves reach the goal.
    Sequence(Vec<Block>),
    /// These legal moves reach the goal, and no fewer do.
    Fewest(Vec<Block>, LowerBound),
    /// These tiles cover the board.
    Tiling(Vec<MoveName>),
    /// Every attempt to tile fails. At each stage, the square to cover next; `None` if the same squares
    /// were covered at an earlier stage. The tiles that fit are tried in the order of their names.
    NoTiling(Vec<Option<usize>>),
    /// The checker works back from the goal through all positions.
    AllStarts {},
    /// A start that cannot reach the goal, by any rule for `reachable`.
    StuckAt(Vec<Int>, Box<Evidence>),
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
    /// The checker follows the circle's recurrence.
    Recurrence {},
    /// With step 2, the number of seats is this power of two and less than as many again.
    PowerOfTwo(u32),
    /// The checker values every position of the game that can arise; for every start, all positions.
    GameTable(GameTable),
    /// Lost positions. Every move from each can be answered by a move to an earlier one.
    Strategy(Vec<Vec<Int>>),
    /// The checker tries the formula on one position of each kind.
    Formula(LosingFormula),
    /// The same, building those positions up slot by slot.
    SlotBySlot(LosingFormula),
    /// The slots that can be marked without handing over the win, in an order in which they can be.
    SafeMoves(Vec<usize>),
    /// A position's fate follows from the values of its heaps.
    HeapValues(HeapValues),
    /// A move leaves any smaller heap.
    Nim {},
    /// The checker values each heap of the start by itself, and takes the nim-sum.
    HeapByHeap {},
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
    pub peeled: Peeled,
    /// The relations that the combinations below are made of.
    pub core: Vec<Relation>,
    pub cycles: Vec<Cycle>,
    /// One for each kept coordinate, in rising order.
    pub kept: Vec<Kept>,
}

/// The relations that only define a coordinate from earlier ones and from those that are kept.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Peeled {
    /// In order, each with its coordinate. The coordinates that are not listed are kept.
    Listed(Vec<(Relation, usize)>),
    /// All relations but the spare ones. From the kept coordinates, each in its turn has just one left to define.
    Chased { kept: Vec<usize>, spare: Vec<Relation> },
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    Invariant(Invariant),
    /// No goal position agrees with the start on all of these. An equation in unbounded numbers is
    /// tested modulo `modulus`.
    Together {
        invariants: Vec<Invariant>,
        modulus: Int,
    },
    /// The moves cannot add enough weight.
    Weights(Vec<Branch>),
}

/// A case analysis on how often moves are made, in preorder. Most often it is a single weight.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Branch {
    /// Moves that add what this one adds are made at most so many times; or else more often.
    Split(MoveName, Int),
    Weight(Weight),
}

/// A weighted sum of the slots that is larger on the goal than the moves can make it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Weight {
    pub weights: Sparse,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub premises: Vec<Premise>,
}

/// An inequality of the goal, `weights * position + constant <= 0`, used so many times.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Premise {
    pub weights: Sparse,
    pub constant: Int,
    pub times: Int,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ClosedSet {
    pub modulus: u8,
    /// Each member gives the remainder of every slot.
    pub members: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Search {
    /// Weights that never rise. The search does not go on from where one is already too low for the goal.
    pub fences: Vec<Sparse>,
}

/// These moves in order, so many times over.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Block {
    pub moves: Vec<MoveName>,
    pub times: Int,
}

impl Block {
    /// The number of moves in a sequence.
    pub fn total(blocks: &[Block]) -> Int {
        blocks.iter().map(|block| &block.times * Int::from(block.moves.len())).sum()
    }

    /// Each move in turn, so many times.
    pub fn from_counts(counts: impl IntoIterator<Item = (MoveName, Int)>) -> Vec<Block> {
        counts.into_iter().map(|(name, times)| Block { moves: vec![name], times }).collect()
    }
}

/// Why no sequence is shorter than a given one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LowerBound {
    /// For each alternative of the goal, one of these shows that fewer moves add too little weight.
    Obstacles(Vec<Obstacle>),
    /// The checker tries every shorter sequence.
    Exhaustive(Search),
    /// The same, from the goal backwards.
    Backwards {},
    /// The checker goes through every other solution of the equations.
    Kernel(Kernel),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kernel {
    /// One move for each different non-zero vector.
    pub moves: Vec<MoveName>,
    /// Counts of those moves that keep a goal position at the goal, in echelon form.
    pub basis: Vec<Sparse>,
    /// The census, which shows that there are no others.
    pub census: Structure,
}
