//! The ways to damage one part of a JSON document.

use serde_json::{Value as Json, json};

/// The edges of each type that a number is read into.
const ODD_NUMBERS: [i128; 8] = [0, 1, -1, 255, 1 << 32, i64::MIN as i128, i64::MAX as i128, u64::MAX as i128];

/// Names that take the same content, so that one can stand for another.
const LOOK_ALIKES: [&[&str]; 8] = [
    &["span", "census"],
    &["formula", "slot_by_slot"],
    &["backwards", "exhaustive", "explored", "recurrence", "game_table", "nim", "heap_by_heap"],
    &["leftmost", "rightmost", "total"],
    &["grundy", "survivor"],
    &["reachable", "tileable", "fewest moves", "always solvable", "solvable starts"],
    &["rank", "invariants"],
    &["first player wins", "grundy", "losing positions", "winning moves", "period"],
];

/// A value within a document, by its JSON pointer.
#[derive(Clone)]
pub struct Site(pub String);

#[derive(Clone, Debug)]
pub enum Edit {
    Replace(Json),
    Remove,
    Rename(&'static str),
    Repeat,
    SwapWithNext,
}

/// Every value below the top.
pub fn sites(json: &Json) -> Vec<Site> {
    let children: Vec<(String, &Json)> = match json {
        Json::Array(items) => items.iter().enumerate().map(|(at, item)| (format!("/{at}"), item)).collect(),
        Json::Object(fields) => fields.iter().map(|(key, field)| (format!("/{key}"), field)).collect(),
        _ => Vec::new(),
    };
    let with_own = |(step, child): (String, &Json)| {
        let below = sites(child).into_iter().map(|Site(rest)| rest);
        [String::new()].into_iter().chain(below).map(move |rest| Site(format!("{step}{rest}")))
    };
    children.into_iter().flat_map(with_own).collect()
}

/// Every copy with one edit.
pub fn mutants(json: &Json) -> Vec<Json> {
    sites(json)
        .iter()
        .flat_map(|site| site.edits(json).into_iter().map(move |edit| site.apply(json, edit)))
        .collect()
}

fn look_alikes(name: &str) -> impl Iterator<Item = &'static str> {
    let others = LOOK_ALIKES.iter().filter(move |names| names.contains(&name));
    others.flat_map(|names| names.iter().copied()).filter(move |other| *other != name)
}

fn replacements(part: &Json) -> Vec<Json> {
    match part {
        Json::Null => vec![json!(0)],
        Json::Bool(truth) => vec![json!(!truth)],
        Json::Number(number) => {
            let number = number.as_i128().unwrap();
            let others = [number - 1, number + 1, -number, 2 * number].into_iter().chain(ODD_NUMBERS);
            others.map(|other| json!(other)).chain([json!(10i128.pow(30).to_string())]).collect()
        }
        Json::String(text)
            if text.chars().all(|letter| letter.is_ascii_hexdigit() || "-mr(,)".contains(letter)) =>
        {
            let digits = text.match_indices(|letter: char| letter.is_ascii_hexdigit());
            let changed = digits.flat_map(|(at, _)| {
                ["0", "1", "2", "9"].map(|new| [&text[..at], new, &text[at + 1..]].concat())
            });
            let turned = ["m(", "r1("].map(|head| text.replace('(', head));
            changed.chain(turned).chain([text.replace('m', "")]).map(Json::from).collect()
        }
        Json::String(text) => look_alikes(text).chain(["k"]).map(Json::from).collect(),
        Json::Array(_) => vec![json!([])],
        Json::Object(_) => vec![json!({}), json!({"every_start": true})],
    }
}

impl Site {
    /// The same for all the elements of a list.
    pub fn kind(&self) -> String {
        self.0.replace(|letter: char| letter.is_ascii_digit(), "")
    }

    pub fn edits(&self, json: &Json) -> Vec<Edit> {
        let (part, (parent, key)) = (json.pointer(&self.0).unwrap(), self.0.rsplit_once('/').unwrap());
        let others =
            itertools::Itertools::unique(replacements(part).into_iter().filter(|other| other != part));
        let in_place = match json.pointer(parent).unwrap() {
            Json::Array(items) => {
                let is_telling =
                    items.get(key.parse::<usize>().unwrap() + 1).is_some_and(|next| next != part);
                [Edit::Repeat].into_iter().chain(is_telling.then_some(Edit::SwapWithNext)).collect()
            }
            _ => look_alikes(key).map(Edit::Rename).collect::<Vec<_>>(),
        };
        others.map(Edit::Replace).chain([Edit::Remove]).chain(in_place).collect()
    }

    pub fn apply(&self, json: &Json, edit: Edit) -> Json {
        let (mut copy, (parent, key)) = (json.clone(), self.0.rsplit_once('/').unwrap());
        match (copy.pointer_mut(parent).unwrap(), key.parse::<usize>(), edit) {
            (Json::Array(items), Ok(at), Edit::Replace(new)) => items[at] = new,
            (Json::Array(items), Ok(at), Edit::Remove) => _ = items.remove(at),
            (Json::Array(items), Ok(at), Edit::Repeat) => items.insert(at, items[at].clone()),
            (Json::Array(items), Ok(at), Edit::SwapWithNext) => items.swap(at, at + 1),
            (Json::Object(fields), _, Edit::Replace(new)) => fields[key] = new,
            (Json::Object(fields), _, Edit::Remove) => _ = fields.remove(key),
            (Json::Object(fields), _, Edit::Rename(name)) => {
                let content = fields.remove(key).unwrap();
                fields.insert(name.into(), content);
            }
            (_, _, edit) => panic!("{edit:?} does not apply at {}", self.0),
        }
        copy
    }
}
