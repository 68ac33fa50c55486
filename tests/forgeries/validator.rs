//! The schemas in `schemas/`, and which of their parts a document uses.

use std::collections::{BTreeMap, BTreeSet};

use boon::{Compiler, SchemaIndex, Schemas};
use serde_json::Value as Json;

use crate::corpus::read_json;
use crate::mutation::{Site, sites};

pub struct Schema {
    pub json: Json,
    compiled: Schemas,
    /// The whole, each field and each alternative, by their pointers.
    parts: BTreeMap<String, SchemaIndex>,
}

impl Schema {
    /// Compiling also holds the schema to that of draft 2020-12.
    pub fn load(name: &str) -> Schema {
        let (json, address) =
            (read_json(&format!("schemas/{name}.schema.json")), format!("file:///{name}.json"));
        assert_eq!(json["$schema"], "https://json-schema.org/draft/2020-12/schema");
        let (mut compiler, mut compiled) = (Compiler::new(), Schemas::new());
        compiler.add_resource(&address, json.clone()).unwrap();
        let is_part = |pointer: &String| {
            let parent = pointer.rsplit('/').nth(1).unwrap();
            // These say only that a field may be left out, or what goes with what.
            let is_aside = pointer.contains("/allOf/")
                || json.pointer(pointer) == Some(&serde_json::json!({"type": "null"}));
            ["properties", "oneOf", "anyOf"].contains(&parent) && !is_aside
        };
        let pointers = sites(&json).into_iter().map(|Site(pointer)| pointer).filter(is_part);
        let compile = |pointer: String| {
            let part = compiler.compile(&format!("{address}#{pointer}"), &mut compiled);
            (pointer, part.unwrap_or_else(|error| panic!("{error:#}")))
        };
        let parts = [String::new()].into_iter().chain(pointers).map(compile).collect();
        Schema { json, compiled, parts }
    }

    pub fn validate(&self, document: &Json) -> Result<(), String> {
        self.compiled.validate(document, self.parts[""]).map_err(|error| format!("{error:#}"))
    }

    pub fn parts(&self) -> BTreeSet<String> {
        self.parts.keys().cloned().collect()
    }

    /// The document must be valid.
    #[track_caller]
    pub fn parts_used_by(&self, document: &Json) -> BTreeSet<String> {
        assert_eq!(self.validate(document), Ok(()), "{document}");
        let mut used = BTreeSet::new();
        self.visit(String::new(), document, &mut used);
        used
    }

    fn visit(&self, pointer: String, value: &Json, used: &mut BTreeSet<String>) {
        let Some(Json::Object(schema)) = self.json.pointer(&pointer) else { return };
        if let Some(Json::String(target)) = schema.get("$ref") {
            self.visit(target[1..].into(), value, used);
        }
        for keyword in ["oneOf", "anyOf"] {
            let count = schema.get(keyword).and_then(Json::as_array).map_or(0, Vec::len);
            for branch in (0..count).map(|at| format!("{pointer}/{keyword}/{at}")) {
                if self.parts.get(&branch).is_some_and(|part| self.compiled.validate(value, *part).is_ok()) {
                    self.visit(branch, value, used);
                }
            }
        }
        for (key, field) in value.as_object().into_iter().flatten() {
            self.visit(format!("{pointer}/properties/{key}"), field, used);
            self.visit(format!("{pointer}/additionalProperties"), field, used);
        }
        for (at, item) in value.as_array().into_iter().flatten().enumerate() {
            self.visit(format!("{pointer}/prefixItems/{at}"), item, used);
            self.visit(format!("{pointer}/items"), item, used);
        }
        used.insert(pointer);
    }
}
