//! The evidence for queries at every size.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::int::Int;
use crate::base::move_name::MoveName;

/// With these parameters set, this evidence settles this query for all values of the others that are asked about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lemma {
    pub query: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, Int>,
    pub evidence: Arc<Pattern>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Pattern {
    /// The losing positions, and why play ends.
    Losing {
        positions: Machine,
        ending: Ending,
        /// If there are any, only the positions within them are judged.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        bounds: Vec<Option<Int>>,
    },
    /// Reads a heap's size and its Grundy value.
    Grundy(Machine),
    /// The safe cells. Each is marked within so many moves once those on one side of it are.
    Safe { cells: Machine, moves: u8, from_the_right: bool },
    /// Reads the number of seats, and how many places on from the seat counted "one" the survivor is.
    Survivor(Machine),
    /// After so many middle columns, the sweep of a strip comes again with this period.
    Strip { sample: BTreeMap<String, Int>, from: usize, period: usize },
    /// The sweep of a row is an automaton for the starts that can be solved.
    Starts { sample: BTreeMap<String, Int> },
    /// The moves' greatest common divisor divides x^period − 1.
    Ring { sample: BTreeMap<String, Int>, period: Int },
    /// Some boards are ruled out by colourings, and others are put together from tiled rectangles.
    Boards { colourings: Vec<Colouring>, blocks: Vec<Blocks> },
}

/// An automaton that starts in state 0. For each state, where each letter leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    pub next: Vec<Vec<u32>>,
    pub accepting: Vec<u32>,
}

/// An order in which every move goes down. For a row, each value of a cell is given a rank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Of these weighted sums of the numbers, the first that changes falls.
    Sums(Vec<Vec<Int>>),
    /// The leftmost cell that changes falls in rank.
    Leftmost(Vec<u8>),
    Rightmost(Vec<u8>),
    /// The ranks' total falls.
    Total(Vec<u8>),
}

/// Weights that repeat from the top left corner, and that no move changes the sum of modulo `modulus`;
/// exactly, if that is 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colouring {
    pub modulus: Int,
    pub weights: Vec<Vec<Int>>,
}

/// The boards whose height and width are `first` and any numbers of `step` more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocks {
    pub first: [u32; 2],
    pub step: [u32; 2],
    /// One for each of [`Blocks::rectangles`]. The first has the board's holes.
    pub tilings: [Vec<MoveName>; 4],
}

impl Colouring {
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
