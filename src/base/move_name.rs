//! A move's name: its statement, its orientation and its binders' values.
//!
//! Certificates hold these, so a name must not depend on the order in which moves are listed.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use smallvec::SmallVec;

use super::int::Int;

/// Written `2(3,4)`, or `2mr1(3,4)` for a picture that is mirrored and then turned once.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoveName {
    /// Counts the `move` and `tile` statements from 1.
    pub statement: u32,
    pub mirrored: bool,
    /// Quarter turns clockwise.
    pub turns: u8,
    /// The binders' values; for a picture, the cell on which it is placed.
    pub at: SmallVec<[Int; 2]>,
}

impl MoveName {
    /// The move of the statement with this index, counted from 0.
    pub fn new(index: usize, at: impl IntoIterator<Item = Int>) -> MoveName {
        MoveName { statement: index as u32 + 1, mirrored: false, turns: 0, at: at.into_iter().collect() }
    }

    /// The statement's index, counted from 0.
    pub fn index(&self) -> usize {
        (self.statement as usize).wrapping_sub(1)
    }

    fn parse(text: &str) -> Option<MoveName> {
        let (head, at) = text
            .strip_suffix(')')
            .filter(|text| !text.contains('+') && !text.ends_with(','))?
            .split_once('(')?;
        let (head, turns) = head.split_once('r').unwrap_or((head, "0"));
        let statement = head.strip_suffix('m').unwrap_or(head);
        Some(MoveName {
            statement: statement.parse().ok()?,
            mirrored: statement != head,
            turns: turns.parse().ok()?,
            at: at.split_terminator(',').map(Int::parse_fraction).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for MoveName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.statement, if self.mirrored { "m" } else { "" })?;
        if self.turns > 0 {
            write!(formatter, "r{}", self.turns)?;
        }
        write!(formatter, "({})", self.at.iter().format(","))
    }
}

impl Serialize for MoveName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for MoveName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<MoveName, D::Error> {
        MoveName::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("a move is named like \"2(3,4)\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back_as_written() {
        for text in ["1()", "2(3,-4)", "12mr3(0)", "3m(1,1)", "3r1(100000000000000000000)"] {
            assert_eq!(MoveName::parse(text).unwrap().to_string(), text);
        }
        for text in ["", "1", "(1)", "1(a)", "1r(1)", "+1()", "1(+1)", "1(1,)"] {
            assert_eq!(MoveName::parse(text), None);
        }
    }
}
