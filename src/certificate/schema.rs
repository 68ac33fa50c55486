//! `schemas/certificate.schema.json` is made from the types and their comments. `INSTA_UPDATE=always` writes it.

use std::borrow::Cow;
use std::path::Path;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::Entry;
use super::counts::{Count, Counts};
use super::file::File;
use super::vector::Vector;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

/// For the types that are not written by a derived implementation.
macro_rules! written_as {
    ($type:ty, $name:literal, $schema:expr) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                $schema(generator)
            }
        }
    };
}

written_as!(Sparse, "Vector", Vector::json_schema);

written_as!(Counts, "Counts", |generator: &mut SchemaGenerator| json_schema!({
    "description": "How often each move is made. A move may come more than once.",
    "type": "array",
    "items": generator.subschema_for::<Count>(),
}));

written_as!(Int, "Integer", |_| json_schema!({
    "description": "An exact integer.",
    "anyOf": [
        {"description": "One beyond 2^53 in size is better written as a string.", "type": "integer"},
        {"description": "Its decimal digits.", "type": "string", "pattern": "^-?[0-9]+$", "maxLength": 400_001},
    ],
}));

/// Where a fraction may stand.
pub struct Number;

written_as!(Number, "Number", |generator: &mut SchemaGenerator| json_schema!({
    "description": "An exact number.",
    "anyOf": [
        generator.subschema_for::<Int>(),
        {"description": "A fraction in lowest terms.", "type": "string", "pattern": "^-?[0-9]+/[0-9]+$"},
    ],
}));

written_as!(MoveName, "Move", |_| json_schema!({
    "description": "A move: its `move` or `tile` statement, from 1; `m` if mirrored; `r` and the quarter turns \
                    clockwise; then its binders' values, or the cell on which its picture is placed.",
    "type": "string",
    "pattern": r"^[0-9]+m?(r[0-9]+)?\((-?[0-9]+(/[0-9]+)?(,-?[0-9]+(/[0-9]+)?)*)?\)$",
    "examples": ["1()", "2(3,4)", "2mr1(3,4)"],
}));

/// Drops what only Rust needs: the names of its integer types, and the line breaks of its comments.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

#[test]
fn the_schema_is_that_of_the_types() {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tidy));
    let mut schema = settings.into_generator().into_root_schema_for::<File<Entry>>();
    schema.insert("title".into(), "Invarium certificate".into());
    let made = serde_json::to_string_pretty(&schema).unwrap() + "\n";
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas/certificate.schema.json");
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(&path, &made).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap();
    assert!(
        stored.lines().eq(made.lines()),
        "the types have changed: run this test with INSTA_UPDATE=always"
    );
}
