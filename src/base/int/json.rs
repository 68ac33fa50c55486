//! An integer in JSON: a number if it is small, and else its decimal digits as a string.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Int;

/// Larger integers do not survive the floating point of most JSON readers.
const LARGEST_JSON_NUMBER: u64 = 1 << 53;

impl Serialize for Int {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Int::Small(value) if value.unsigned_abs() <= LARGEST_JSON_NUMBER => {
                serializer.serialize_i64(*value)
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Int {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Int, D::Error> {
        struct Visitor;
        impl de::Visitor<'_> for Visitor {
            type Value = Int;
            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("an integer, or its decimal digits as a string")
            }
            fn visit_i64<E: de::Error>(self, value: i64) -> Result<Int, E> {
                Ok(value.into())
            }
            fn visit_u64<E: de::Error>(self, value: u64) -> Result<Int, E> {
                Ok(value.into())
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Int, E> {
                Int::parse(text)
                    .filter(|_| !text.starts_with('+'))
                    .ok_or_else(|| E::invalid_value(de::Unexpected::Other("other text"), &self))
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_switches_to_a_string_beyond_two_to_the_53() {
        let edge = Int::TWO.pow(53);
        let numbers = vec![edge.clone(), &edge + Int::ONE, -(edge + Int::ONE)];
        let json = serde_json::to_string(&numbers).unwrap();
        assert_eq!(json, r#"[9007199254740992,"9007199254740993","-9007199254740993"]"#);
        assert_eq!(serde_json::from_str::<Vec<Int>>(&json).unwrap(), numbers);
    }
}
