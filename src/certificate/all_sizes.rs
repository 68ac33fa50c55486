//! The evidence for queries at every size.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::int::Int;
use crate::base::move_name::MoveName;

/// With these parameters set, this evidence settles this query for all values of the others that are asked about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    /// As in a fact.
    pub query: String,
    /// The parameters that binders fix, by their names in lower case.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, Int>,
    pub evidence: Arc<Pattern>,
}

/// An object with one key, the name of a rule for all sizes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Pattern {
    /// The losing positions, and why play ends.
    Losing {
        /// Accepts the positions that are lost.
        positions: Machine,
        ending: Ending,
        /// The greatest value on each track, or none. If they are given, only positions within them are judged.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bounds: Vec<Option<Int>>,
    },
    /// Reads a heap's size and its Grundy value.
    Grundy(Machine),
    /// The safe cells. Each is marked within so many moves once those on one side of it are.
    Safe {
        /// Reads the parameters and a cell, counted from 0.
        cells: Machine,
        /// The most moves that it takes.
        moves: u8,
        /// Which side.
        from_the_right: bool,
    },
    /// Reads the number of seats, and how many places on from the seat counted "one" the survivor is.
    Survivor(Machine),
    /// After so many middle columns, the sweep of a strip comes again with this period.
    Strip {
        /// The parameters of a board that is long enough to show both ends and the middle.
        sample: BTreeMap<String, Int>,
        /// The middle columns before the repeat begins.
        from: usize,
        /// In columns.
        period: usize,
    },
    /// The sweep of a row is an automaton for the starts that can be solved.
    Starts {
        /// The parameters of a board that is long enough to show both ends and the middle.
        sample: BTreeMap<String, Int>,
    },
    /// The moves' greatest common divisor divides x^period − 1.
    Ring {
        /// The parameters of a ring on which no move wraps onto itself.
        sample: BTreeMap<String, Int>,
        /// In cells.
        period: Int,
    },
    /// Some boards are ruled out by colourings, and others are put together from tiled rectangles.
    Boards {
        /// Each rules out the boards on which it tells the start from the goal.
        colourings: Vec<Colouring>,
        /// Each tiles a family of boards.
        blocks: Vec<Blocks>,
    },
}

/// An automaton that starts in state 0, and reads numbers side by side in binary, the lowest digits first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// For each state, where each letter leads. Bit `i` of a letter comes from track `i`.
    pub next: Vec<Vec<u32>>,
    /// The states in which it accepts.
    pub accepting: Vec<u32>,
}

/// An order in which every move goes down. For a row, each value of a cell is given a rank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Ending {
    /// Of these weighted sums of the numbers, the first that changes falls. Each ends in a constant.
    Sums(Vec<Vec<Int>>),
    /// The leftmost cell that changes falls in rank.
    Leftmost(Vec<u8>),
    /// The rightmost cell that changes falls in rank.
    Rightmost(Vec<u8>),
    /// The ranks' total falls.
    Total(Vec<u8>),
}

/// Weights that repeat from the top left corner, and that no move changes the sum of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Colouring {
    /// With 0 the sum is taken exactly.
    pub modulus: Int,
    /// One period of the pattern, row by row.
    pub weights: Vec<Vec<Int>>,
}

/// The boards whose height and width are `first` and any numbers of `step` more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Blocks {
    /// The least height and width.
    pub first: [u32; 2],
    /// What may be added to each.
    pub step: [u32; 2],
    /// Of first × first, which has the board's holes; first × step; step × first; and step × step.
    pub tilings: [Vec<MoveName>; 4],
}

impl Colouring {
    /// The height and width of the pattern that repeats.
    pub fn period(&self) -> [usize; 2] {
        [self.weights.len(), self.weights.first().map_or(0, Vec::len)]
    }

    /// The pattern must be a rectangle with some cells.
    pub fn at(&self, cell: [i64; 2]) -> &Int {
        let [row, column] = [0, 1].map(|axis| cell[axis].rem_euclid(self.period()[axis] as i64) as usize);
        &self.weights[row][column]
    }
}

impl Blocks {
    /// The heights and widths of the corner, of the pieces beside and below it, and of those that fill the rest.
    pub fn rectangles(first: [u32; 2], step: [u32; 2]) -> [[u32; 2]; 4] {
        [first, [first[0], step[1]], [step[0], first[1]], step]
    }
}
