//! Vectors in JSON, in whichever of three forms is shortest. Trailing zeros are left out.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// Up to this length a vector is always written out, to be read by eye.
const LONGEST_PLAIN: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    Dense(Vec<Int>),
    /// Hexadecimal digits, each for four entries, the first in its highest bit.
    Bits(String),
    Entries {
        at: Vec<usize>,
        values: Vec<Int>,
    },
}

impl Serialize for Sparse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (length, count) = (self.end(), self.len());
        let written =
            if length > LONGEST_PLAIN && length <= 24 * count && self.iter().all(|(_, value)| value.is_one())
            {
                let mut digits = vec![0; length.div_ceil(4)];
                self.iter().for_each(|(index, _)| digits[index / 4] |= 8 >> (index % 4));
                Written::Bits(digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect())
            } else if length <= LONGEST_PLAIN.max(3 * count) {
                Written::Dense(self.to_dense(length))
            } else {
                let (at, values) = self.iter().map(|(index, value)| (index, value.clone())).unzip();
                Written::Entries { at, values }
            };
        written.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Sparse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Sparse, D::Error> {
        match Written::deserialize(deserializer)? {
            Written::Dense(values) => Ok(Sparse::from_dense(values)),
            Written::Bits(digits) => {
                let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
                let digits = digits.ok_or_else(|| de::Error::custom("bits are written in hexadecimal"))?;
                Ok(Sparse::from_dense(
                    digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1).into())),
                ))
            }
            Written::Entries { at, values } if at.len() == values.len() => {
                Ok(at.into_iter().zip(values).collect())
            }
            Written::Entries { .. } => Err(de::Error::custom("`at` and `values` differ in length")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(serde_json::from_str::<Sparse>(json).unwrap(), vector);
        }
    }
}
