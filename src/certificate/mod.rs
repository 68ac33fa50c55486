//! The evidence, as plain data. `docs/certificates.md` describes its JSON.
//!
//! Nothing here is believed: every field is checked before it is used.

mod all_sizes;
mod counts;
mod evidence;
mod games;
mod periodic;
mod vector;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use all_sizes::*;
pub use evidence::*;
pub use games::*;
pub use periodic::{Periodic, repeating_ends};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::int::Int;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct File<A> {
    version: u64,
    answers: Vec<A>,
}

/// What a certificate says about one question.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    pub value: Datum,
    /// Nothing is asserted, and the value is `null`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undecided: bool,
    /// The open ranges are covered only up to this value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<Int>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
    pub facts: Vec<Fact>,
    /// If present, the question is settled by automata, with these lemmas beside the facts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub all_sizes: Option<Vec<Lemma>>,
}

/// A question's value, as JSON shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Datum {
    #[default]
    Nothing,
    Truth(bool),
    Number(Int),
    List(Vec<Datum>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counterexample {
    /// The values of the claim's binders, in order.
    pub binders: Vec<Int>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Vec<Int>>,
}

/// In each of these cases, this evidence settles this query. The value follows from the evidence.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub query: String,
    pub cases: Vec<Case>,
    pub evidence: Arc<Evidence>,
}

/// An instance of the puzzle, or a whole region of instances.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Case {
    /// The parameters that binders set, by their names in lower case.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, Int>,
    /// A parameter that takes all values from some point on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<String>,
    /// A start in place of the puzzle's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<Vec<Int>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub every_start: bool,
    /// The `j` of `removed(j)`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument: Option<Int>,
}

impl Case {
    /// The regions around a single case: with one parameter left open, or with every start.
    pub fn regions(&self) -> impl Iterator<Item = Case> + '_ {
        let each_open = self.set.keys().map(|name| {
            let mut open = Case { open: Some(name.clone()), ..self.clone() };
            open.set.remove(name);
            open
        });
        let any_start = self.start.iter().map(|_| Case { start: None, every_start: true, ..self.clone() });
        any_start.chain(each_open).filter(|_| self.open.is_none())
    }

    /// "m = 2, n = 5"
    pub fn describe_set(&self) -> String {
        itertools::join(self.set.iter().map(|(name, value)| format!("{name} = {value}")), ", ")
    }
}

pub fn to_json(answers: Vec<Entry>) -> String {
    serde_json::to_string(&File { version: VERSION, answers }).unwrap_or_default() + "\n"
}

/// Each answer is read by itself, so that a damaged one does not spoil the others.
pub fn from_json(json: &str) -> Result<Vec<Result<Entry, String>>, Problem> {
    #[derive(Deserialize)]
    struct Header {
        version: u64,
    }
    let not_one = |error: serde_json::Error| {
        Diagnostic::nowhere(format!("this is not a certificate: {error}"))
            .hint("make one with `invarium prove FILE --certificate CERTIFICATE`")
    };
    let version = serde_json::from_str::<Header>(json).map_err(not_one)?.version;
    if version != VERSION {
        let problem = Diagnostic::nowhere(format!(
            "this certificate has version {version}, and only {VERSION} is known"
        ));
        return Err(problem.hint("check it with a newer Invarium"));
    }
    let file: File<&RawValue> = serde_json::from_str(json).map_err(not_one)?;
    Ok(file
        .answers
        .iter()
        .map(|raw| serde_json::from_str(raw.get()).map_err(|error| error.to_string()))
        .collect())
}
