//! Each reason for rejection has a forgery that is rejected for it. A new reason fails here until it has one.

use std::collections::BTreeMap;

use invarium::{Options, Status};
use itertools::Itertools;
use serde_json::Value as Json;

use crate::corpus::{Certified, read};
use crate::harness::{check_all, with};

/// A reason, and a stored certificate with one part replaced. A part that begins with `/` is a pointer into its
/// first answer, where `/E` stands for the first evidence; any other part is text of its puzzle.
#[rustfmt::skip]
const FORGERIES: &[[&str; 4]] = &[
    ["Unreadable", "invariants", "/E", r#"{"trust_me": {}}"#],
    ["Miscounted", "invariants", "ask reachable", "ask reachable; ask rank"],
    ["WrongValue", "invariants", "/value", "true"],
    ["UnknownQuery", "invariants", "/facts/0/query", r#""solvable""#],
    ["UnknownParameter", "invariants", "/facts/0/cases/0", r#"{"set": {"n": 1}}"#],
    ["WrongRule", "invariants", "/E", r#"{"nim": {}}"#],
    ["Inapplicable", "invariants", "/facts", "[]"],
    ["OutOfRange", "invariants", "/E/invariants/0/weights", "[1, 1]"],
    ["UnknownMove", "move-counts", "/E/move_counts/0/0", r#""1(2)""#],
    ["Negative", "move-counts", "/E/move_counts/0/1", "-2"],
    ["ChangedByWrapping", "invariants", "integers", "mod 5"],
    ["ChangedByMove", "invariants", "+= 2", "+= 3"],
    ["NotSeparated", "invariants", "x = 3", "x = 4"],
    ["Unshown", "kernel-kept", "+= 2", "+= 3"],
    ["NoBreach", "play-breach", "+= 1", "+= 0"],
    ["WrongEnd", "play-loop", "mod 3", "mod 4"],
    ["BadBranches", "kernel-kept", "/branches/0/holds", "false"],
    ["NotAlwaysLegal", "move-counts", "integers", "counts"],
    ["GoalMissed", "move-counts", "x = 6", "x = 7"],
    ["BadPivot", "span-chased", "/E/span/quotient/peeled", r#"[["1(1)", 0], ["1(2)", 1], ["1(3)", 2]]"#],
    ["BadChase", "span-chased", "/E/span/quotient/peeled/spare", "[]"],
    ["BadModuli", "span-chased", "/E/span/quotient/cycles/0/modulus", "2"],
    ["RelationSurvives", "span-chased", "-= 1", "-= 1 + count(k = i for k in {3})"],
    ["NotIndependent", "span-chased", "/E/span/quotient/cycles/0/generator", "[2]"],
    ["WrongCombination", "span-chased", "mod 3", "mod 6"],
    ["BadBasis", "mixed-rank", "/E/mixed_rank/basis/2", "[]"],
    ["NotTooLarge", "powers-too-large", "x = 6", "x = 2 * 3^300"],
    ["Misjudged", "strategy", "1..2", "1..3"],
    ["MayNotEnd", "formula", "/E/formula/falling", "[-1]"],
    ["Endless", "game-table", "1..2", "0..2"],
    ["WrongHeapValue", "heap-values-period", "1..2", "1..3"],
    ["NotSafe", "safe-moves", "/E/safe_moves", "[1, 0]"],
    ["GoalWithinReach", "safe-moves", "/E/safe_moves", "[0, 1, 2]"],
    ["NotFatal", "safe-moves", "/E/safe_moves", "[0]"],
    ["IllegalMove", "move-names-binders", "[3] = 2", "[3] = 1"],
    ["IllegalRepeat", "sequence-repeated", "x < 10^18", "x < 10^17"],
    ["NotExcluded", "obstacles-premises", ">", ">="],
    ["BadTree", "no-tiling", "/E/no_tiling", "[4]"],
    ["WeightRises", "exhaustive-fences", "+= 5", "-= 5"],
    ["NotClosed", "residues", "-= 3", "-= 4"],
    ["GoalFound", "exhaustive", "!= 2", "!= 4"],
    ["BadTiling", "all-sizes-boards", "/E/boards/blocks/0/tilings/3", "[]"],
    ["BadKernel", "fewest-kernel", "/E/fewest/lower_bound/kernel/basis", "[]"],
    ["NotShortest", "fewest-kernel", "/E/fewest/sequence", r#"[{"moves": ["1(1)", "1(3)", "1(5)"], "times": 1}]"#],
    ["BadAutomaton", "all-sizes-grundy", "/E/grundy/next/0", "[1]"],
    ["OutOfBounds", "all-sizes-losing-bounds", "x = 3", "x = 5"],
    ["NoDescent", "all-sizes-losing", "/E/losing/ending/sums", "[[-1, 0]]"],
    ["NotTheSafeCells", "all-sizes-safe", "/E/safe/cells/accepting", "[]"],
    ["SafeCellUnreached", "all-sizes-safe", "/E/safe/moves", "0"],
    ["WrongSurvivor", "all-sizes-survivor", "/E/survivor/accepting", "[]"],
    ["NoRepeat", "all-sizes-ring", "/E/ring/period", "4"],
    ["ClaimFails", "bound", "/bound", "40"],
    ["NoCounterexample", "counterexample", "/counterexample/binders", "[4]"],
    ["RangeNotCovered", "bound", "/bound", "null"],
    ["BadBound", "bound", "/bound", "-1"],
];

/// Each variant of `Rejection`, with its message.
fn reasons() -> BTreeMap<String, String> {
    let source = read("src/check/rejection.rs");
    let body = source.split_once("pub enum Rejection {").unwrap().1.split_once("\n}").unwrap().0;
    let reason = |declaration: &str| {
        let name = declaration.split_once(")]\n").unwrap().1.trim_start();
        let name = name.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
        (name.to_owned(), declaration.split('"').nth(1).unwrap().to_owned())
    };
    body.split("#[error(").skip(1).map(reason).collect()
}

/// Whether the text is the message, with anything in place of its braces.
fn is_instance(text: &str, message: &str) -> bool {
    let Some((literal, rest)) = message.split_once('{') else { return text == message };
    let rest = rest.split_once('}').unwrap().1;
    let is_filled =
        |text: &str| (1..=text.len()).any(|end| text.get(end..).is_some_and(|tail| is_instance(tail, rest)));
    text.strip_prefix(literal).is_some_and(is_filled)
}

#[test]
fn each_reason_has_a_forgery() {
    assert_eq!(
        reasons().into_keys().collect_vec(),
        FORGERIES.iter().map(|row| row[0]).sorted().collect_vec()
    );
}

#[test]
fn each_forgery_is_rejected_for_its_reason_and_no_other() {
    let reasons = reasons();
    for [reason, name, part, new] in FORGERIES {
        let Certified { text, mut entries, .. } = Certified::stored(name);
        let mut text = text.lines().filter(|line| !line.starts_with('#')).join("; ");
        if part.starts_with('/') {
            let list = if entries[0].get("all_sizes").is_some() { "all_sizes" } else { "facts" };
            let pointer = part.replace("/E", &format!("/{list}/0/evidence"));
            entries[0] = with(&entries[0], &pointer, serde_json::from_str::<Json>(new).unwrap());
        } else {
            text = text.replacen(part, new, 1);
        }
        let answers = check_all(&text, &entries, &Options::new());
        let given = answers
            .iter()
            .find(|answer| answer.status == Status::Rejected)
            .and_then(|answer| answer.reason.clone());
        let fitting = reasons
            .keys()
            .filter(|name| given.as_ref().is_some_and(|given| is_instance(given, &reasons[*name])));
        assert_eq!(fitting.collect_vec(), [reason], "{given:?}");
    }
}
