//! Arguments in formulas, which the kernel follows by calculation. A formula is a term of the puzzle language.

use serde::{Deserialize, Serialize};

use crate::base::int::Int;

/// One rule of the kernel, with the formulas that it needs.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Argument {
    pub rule: Rule,
    /// Sums and moves are gone through cell by cell, where the board's size is known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub written_out: bool,
}

/// An object with one key, the name of the rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Rule {
    /// Every move does to the quantity what the query says.
    EveryMove {},
    /// This move, from this position, does not.
    Breach {
        position: Picked,
        #[serde(rename = "move")]
        chosen: Chosen,
    },
    /// Each of these holds throughout play, given those before it, and no goal position agrees with them all.
    Kept(Vec<Lasting>),
    /// Play ends. Each move takes one of the measures towards its bound, and none before it the other way.
    Descent {
        /// These hold throughout play.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        given: Vec<Lasting>,
        /// The most important first.
        measures: Vec<Measure>,
    },
    /// These moves are allowed and reach the goal; or the last of them can be repeated for ever.
    Play(Vec<Rounds>),
}

/// A number with its trend, or a condition that holds at the start and that no move ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lasting {
    /// The number or the condition.
    pub quantity: String,
    /// As the language spells it, such as `never rises`. A condition has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trend: Option<String>,
}

/// A number that cannot go on falling, or rising, for ever.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Measure {
    /// The number.
    pub quantity: String,
    /// Whether the moves raise it, rather than lower it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rises: bool,
    /// A number that no move changes, and that it never passes. Without one, each term is taken at its extreme.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<String>,
}

/// A position, for any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Picked {
    /// What the cells hold.
    pub usual: String,
    /// Those that hold something else: the numbers that name each, and its value.
    pub except: Vec<(Vec<String>, String)>,
    /// The tracked numbers, in order.
    pub tracks: Vec<String>,
}

/// A move, for any size. The fields are those of a move's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Chosen {
    /// Counts the `move` and `tile` statements from 1.
    pub statement: u32,
    /// Whether a picture is mirrored.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mirrored: bool,
    /// Its quarter turns clockwise.
    #[serde(default)]
    pub turns: u8,
    /// The binders' values; for a picture, the cell on which it is placed.
    pub at: Vec<String>,
}

/// Some moves in order, so many times over. Each round changes the position as the first does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rounds {
    /// One round, of at least one move.
    pub moves: Vec<Chosen>,
    /// Without it, they go on for ever.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<String>,
}

/// Some cases of a question, in all of which its body is true, or in all of which it is false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Calculated {
    /// The open binder is the first number plus any multiple of the second. Without them, every case is meant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub values: Option<[Int; 2]>,
    /// Whether the body is true in them.
    pub holds: bool,
    /// One for each query that the kernel comes to, in order. Of the sides of an `or`, `null` passes one over.
    pub arguments: Vec<Option<Argument>>,
}
