//! The evidence for two-player games.

use serde::{Deserialize, Serialize};

use super::evidence::Invariant;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The positions in which the player to move loses. Under `goal wins`, the goal positions do too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Losing {
    /// Those on which the weighted sums have one of these lists of values; the reverse for the exceptions.
    Sums {
        sums: Vec<Invariant>,
        values: Vec<Vec<Int>>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        except: Vec<Vec<Int>>,
    },
    /// Those with nim-sum 0. Each slot adds the entry of its table at its value modulo the table's length;
    /// without a table, the value itself.
    NimSum(Vec<Option<Vec<u32>>>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameTable {
    /// Holds for every position of the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub losing: Option<Losing>,
    /// A number with no bound of its own is tried only this far from 0, which proves nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up_to: Option<Int>,
}

/// The losing positions of a game whose moves add fixed vectors.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct LosingFormula {
    pub losing: Losing,
    /// A weighted sum that every move lowers, so that play ends.
    pub falling: Sparse,
}

/// What a single heap is worth, for each size from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HeapValues {
    pub values: Vec<u16>,
    /// The last so many values repeat for ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub period: Option<usize>,
}
