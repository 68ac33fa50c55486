//! A question's value, as JSON shows it.

use std::fmt;

use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::base::int::Int;

/// A question's value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum Datum {
    /// There is none, or the question is `losing positions`.
    #[default]
    Nothing,
    /// For a claim, whether it holds.
    Truth(bool),
    /// A number.
    Number(#[cfg_attr(test, schemars(with = "super::schema::Number"))] Int),
    /// The members of a `which`, the values of a table, moduli, or the positions that winning moves lead to.
    List(Vec<Datum>),
}

struct Visitor;

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Datum;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("null, a truth value, an integer or a list")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Datum, E> {
        Ok(Datum::Nothing)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Datum, E> {
        Ok(Datum::Truth(truth))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Datum, E> {
        Ok(Datum::Number(number.into()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Datum, E> {
        Ok(Datum::Number(number.into()))
    }

    fn visit_str<E: de::Error>(self, digits: &str) -> Result<Datum, E> {
        Int::parse_fraction(digits)
            .filter(|number| !number.is_whole())
            .map_or_else(|| Int::deserialize(StrDeserializer::new(digits)), Ok)
            .map(Datum::Number)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Datum, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Datum::List)
    }
}

impl<'de> Deserialize<'de> for Datum {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Datum, D::Error> {
        deserializer.deserialize_any(Visitor)
    }
}
