//! Rewrites an answer of a version 1 certificate in the present version. The checker then judges it like any other.
//!
//! Only the evidence of the rules that are gone is replaced. All else stays as it was written, faults and all.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Answer<'j> {
    #[serde(borrow)]
    facts: Vec<Fact<'j>>,
}

#[derive(Deserialize)]
struct Fact<'j> {
    #[serde(borrow)]
    evidence: &'j RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Retired<'j> {
    AllStarts {},
    PowerOfTwo(IgnoredAny),
    Stuck {
        #[serde(borrow)]
        start: &'j RawValue,
        invariants: &'j RawValue,
        census: Option<&'j RawValue>,
    },
    Tiling(&'j RawValue),
}

impl Retired<'_> {
    fn replacement(&self) -> String {
        match self {
            Retired::AllStarts {} => r#"{"explored":{}}"#.into(),
            Retired::PowerOfTwo(_) => r#"{"recurrence":{}}"#.into(),
            Retired::Stuck { start, invariants, census } => {
                let census = census.map_or("null", RawValue::get);
                format!(
                    r#"{{"stuck_at":{{"start":{start},"evidence":{{"invariants":{invariants}}},"census":{census}}}}}"#
                )
            }
            // A block may not be empty.
            Retired::Tiling(tiles) if serde_json::from_str::<[(); 0]>(tiles.get()).is_ok() => {
                r#"{"sequence":[]}"#.into()
            }
            Retired::Tiling(tiles) => format!(r#"{{"sequence":[{{"moves":{tiles},"times":1}}]}}"#),
        }
    }
}

/// The text of one answer.
pub fn from_version_1(answer: &str) -> Cow<'_, str> {
    let facts = serde_json::from_str(answer).map_or(Vec::new(), |Answer { facts }| facts);
    let (mut upgraded, mut copied) = (String::new(), 0);
    for evidence in facts.iter().map(|fact| fact.evidence.get()) {
        if let Ok(retired) = serde_json::from_str::<Retired<'_>>(evidence) {
            let start = evidence.as_ptr().addr() - answer.as_ptr().addr();
            upgraded += &answer[copied..start];
            upgraded += &retired.replacement();
            copied = start + evidence.len();
        }
    }
    if copied == 0 { answer.into() } else { (upgraded + &answer[copied..]).into() }
}
