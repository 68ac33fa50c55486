//! Reads JSON under a budget. What a value will take, in steps and in memory, is charged before it is stored.
//!
//! [`Metered`] stands between `serde_json` and the types, and wraps whatever passes from one to the other.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};

use crate::base::budget::{Budget, Limit};
use crate::base::int::{Int, MOST_DIGITS};

/// The name by which a vector asks to be read, since its text stands for many entries.
pub const VECTOR: &str = "vector";

const STEPS_FOR_A_VALUE: usize = 16;
const DIGITS_IN_A_WORD: usize = 19;

/// A list that doubles has its old and its new room at once.
const ROOM_TO_GROW: usize = 3;
const BYTES_FOR_A_MAP: usize = 512;

/// Why there is no value.
#[derive(Debug, PartialEq, Eq)]
pub enum Unread {
    Malformed(String),
    Limit(Limit),
}

/// The memory that the value takes stays charged to the budget.
pub fn read<'de, T: Deserialize<'de>>(json: &'de str, budget: &Budget<'_>) -> Result<T, Unread> {
    let (meter, mut source) =
        (Meter { budget, met: Cell::new(None) }, serde_json::Deserializer::from_str(json));
    let value = T::deserialize(meter.wrap(&mut source)).and_then(|value| source.end().map(|()| value));
    value
        .map_err(|error| meter.met.take().map_or_else(|| Unread::Malformed(error.to_string()), Unread::Limit))
}

struct Meter<'m> {
    budget: &'m Budget<'m>,
    /// Serde's errors carry only text.
    met: Cell<Option<Limit>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Anything,
    /// Serde would also take a list of the fields' values, which would make their order part of the format.
    Object,
    Vector,
}

struct Metered<'m, T> {
    inner: T,
    meter: &'m Meter<'m>,
    wanted: Wanted,
}

impl<'m> Meter<'m> {
    fn wrap<T>(&'m self, inner: T) -> Metered<'m, T> {
        self.wanting(Wanted::Anything, inner)
    }

    fn wanting<T>(&'m self, wanted: Wanted, inner: T) -> Metered<'m, T> {
        Metered { inner, meter: self, wanted }
    }

    #[inline(never)]
    fn charge<E: de::Error>(&self, steps: usize, bytes: usize) -> Result<(), E> {
        self.budget.spend(steps).and_then(|()| self.budget.keep(bytes)).map_err(|limit| {
            self.met.set(Some(limit));
            E::custom("a limit was met")
        })
    }

    /// Outside a vector, text may be a number, which takes quadratic time, or a name with many numbers in it.
    #[inline(never)]
    fn charge_for_text<E: de::Error>(&self, text: &str, wanted: Wanted) -> Result<(), E> {
        let (steps, numbers) = if wanted == Wanted::Vector {
            let ones = text.chars().filter_map(|digit| digit.to_digit(16)).map(u32::count_ones).sum::<u32>();
            (STEPS_FOR_A_VALUE * text.len(), ones as usize)
        } else if text.len() <= MOST_DIGITS + 1 {
            (text.len() + (text.len() / DIGITS_IN_A_WORD).pow(2), 1 + text.matches(',').count())
        } else {
            return Err(E::custom(format!("a number or a name has more than {MOST_DIGITS} characters")));
        };
        self.charge(steps, numbers.saturating_mul(ROOM_TO_GROW * size_of::<Int>()).saturating_add(text.len()))
    }
}

/// Each element of a list, and each key and value of an object, comes through here.
impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Metered<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<S::Value, D::Error> {
        self.meter.charge(STEPS_FOR_A_VALUE, ROOM_TO_GROW * size_of::<S::Value>())?;
        self.inner.deserialize(self.meter.wrap(source))
    }
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Metered<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(self.meter.wrap(visitor))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_option(self.meter.wrap(visitor))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.meter.charge(0, BYTES_FOR_A_MAP)?;
        self.deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(self.meter.wanting(Wanted::Object, visitor))
    }

    /// Evidence is kept behind a pointer, which is all that its seed was charged for.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.meter.charge(0, size_of::<V::Value>())?;
        self.inner.deserialize_enum(name, variants, self.meter.wrap(visitor))
    }

    /// The only other such type is the raw text of an answer, which is borrowed.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        match name {
            VECTOR => self.inner.deserialize_any(self.meter.wanting(Wanted::Vector, visitor)),
            _ => self.inner.deserialize_newtype_struct(name, visitor),
        }
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Metered<'_, V> {
    type Value = V::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wanted == Wanted::Object {
            formatter.write_str("an object")
        } else {
            self.inner.expecting(formatter)
        }
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<V::Value, E> {
        self.inner.visit_bool(truth)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<V::Value, E> {
        self.inner.visit_i64(number)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<V::Value, E> {
        self.inner.visit_u64(number)
    }

    fn visit_unit<E: de::Error>(self) -> Result<V::Value, E> {
        self.inner.visit_unit()
    }

    fn visit_none<E: de::Error>(self) -> Result<V::Value, E> {
        self.inner.visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<V::Value, E> {
        self.meter.charge_for_text(text, self.wanted)?;
        self.inner.visit_str(text)
    }

    fn visit_some<D: Deserializer<'de>>(self, source: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.meter.wrap(source))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        match self.wanted {
            Wanted::Object => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
            _ => self.inner.visit_seq(self.meter.wrap(list)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(self.meter.wrap(object))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.meter.wrap(choice))
    }
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_element_seed(self.meter.wrap(seed))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.inner.next_key_seed(self.meter.wrap(seed))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.next_value_seed(self.meter.wrap(seed))
    }
}

impl<'de, 'm, A: EnumAccess<'de>> EnumAccess<'de> for Metered<'m, A> {
    type Error = A::Error;
    type Variant = Metered<'m, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(self.meter.wrap(seed))?;
        Ok((name, self.meter.wrap(content)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.meter.wrap(seed))
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.tuple_variant(length, self.meter.wrap(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, A::Error> {
        self.inner.struct_variant(fields, self.meter.wanting(Wanted::Object, visitor))
    }
}
