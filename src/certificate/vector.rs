//! Vectors in JSON, in whichever of three forms is shortest. Trailing zeros are left out.

use std::fmt;

use itertools::Itertools;
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::metered::VECTOR;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// Up to this length a vector is always written out, to be read by eye.
const LONGEST_PLAIN: usize = 64;

/// Integers, counted from 0. Those that are not written are 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(super) enum Vector {
    /// Each entry in turn.
    Dense(Vec<Int>),
    /// Zeros and ones as hexadecimal digits, each for four entries, the first in its highest bit.
    Bits(#[cfg_attr(test, schemars(pattern("^[0-9a-fA-F]*$")))] String),
    /// Only some entries.
    Entries(Entries),
}

/// Entries of a vector, with their places.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Entries {
    /// The places, rising strictly.
    at: Vec<usize>,
    /// One for each place.
    values: Vec<Int>,
}

impl Serialize for Sparse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (length, count) = (self.end(), self.len());
        let written =
            if length > LONGEST_PLAIN && length <= 24 * count && self.iter().all(|(_, value)| value.is_one())
            {
                let mut digits = vec![0; length.div_ceil(4)];
                self.iter().for_each(|(index, _)| digits[index / 4] |= 8 >> (index % 4));
                Vector::Bits(digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect())
            } else if length <= LONGEST_PLAIN.max(3 * count) {
                Vector::Dense(self.to_dense(length))
            } else {
                let (at, values) = self.iter().map(|(index, value)| (index, value.clone())).unzip();
                Vector::Entries(Entries { at, values })
            };
        written.serialize(serializer)
    }
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Sparse;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a vector")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut values: A) -> Result<Sparse, A::Error> {
        std::iter::from_fn(|| values.next_element().transpose())
            .process_results(|each| Sparse::from_dense(each))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Sparse, E> {
        let digits =
            text.chars().map(|digit| digit.to_digit(16).ok_or_else(|| E::custom("bits are hexadecimal")));
        let bits = |digit: u32| [3, 2, 1, 0].map(|bit| (digit >> bit & 1).into());
        digits.process_results(|digits| Sparse::from_dense(digits.flat_map(bits)))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, object: A) -> Result<Sparse, A::Error> {
        let Entries { at, values } = Entries::deserialize(MapAccessDeserializer::new(object))?;
        if at.len() != values.len() || !at.is_sorted_by(|a, b| a < b) {
            return Err(de::Error::custom("`at` must rise, and be as long as `values`"));
        }
        Ok(at.into_iter().zip(values).collect())
    }
}

impl<'de> Deserialize<'de> for Sparse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sparse, D::Error> {
        deserializer.deserialize_newtype_struct(VECTOR, Visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::certificate::metered::read;

    #[test]
    fn each_form_is_chosen_where_it_is_short_and_reads_back() {
        let ones = |indices: &[usize]| indices.iter().map(|index| (*index, Int::ONE)).collect::<Sparse>();
        let forms = [
            (ones(&[0, 2]), "[1,0,1]"),
            (ones(&[0, 7, 65]), r#""81000000000000004""#),
            (ones(&[1000]), r#"{"at":[1000],"values":[1]}"#),
            (Sparse::default(), "[]"),
        ];
        for (vector, json) in forms {
            assert_eq!(serde_json::to_string(&vector).unwrap(), json);
            assert_eq!(read::<Sparse>(json, &Budget::of_steps(u64::MAX)), Ok(vector));
        }
    }
}
