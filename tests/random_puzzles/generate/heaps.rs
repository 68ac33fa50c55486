//! Games on heaps: the usual moves in many spellings, and others that only look like them.

use itertools::Itertools;

use super::Sample;
use super::dice::Dice;
use super::expressions::Words;
use super::games::{LAST_MOVE, topics};

/// Binders, a condition and the heaps that are left, each of which may be empty.
type Spelling = [String; 3];

/// One of some spellings, each of the form `BINDERS | CONDITION | HEAPS`.
fn spelling(dice: &mut Dice, choices: &str) -> Spelling {
    dice.choose(choices).split('|').map(|part| part.trim().to_owned()).collect_array().expect("three parts")
}

fn taking(dice: &mut Dice) -> Spelling {
    let (least, most, odd_one, divisor) =
        (dice.roll(1..=2), dice.roll(2..=5), dice.roll(2..=30), dice.pick(&[2, 2, 2, 3, 4]));
    let set = dice.several(1..=3, |dice| dice.roll(1..=9)).iter().join(", ");
    let choices = match dice.roll(0..=9) {
        0..=2 => format!(
            "t in {{{set}}} || heap - t; t in {{{set}}} || heap - t; || heap - {most};
            t in {{{set}, heap - {least} + 1}} | t > 0 | heap - t"
        ),
        3..=5 => format!(
            "t in {least}..{most} || heap - t; t in {least}..min({most}, heap) || heap - t;
            t in {least}..min({most}, heap - 1) || heap - t; t in {least}..heap | t <= {most} | heap - t;
            t in {least}..heap | 2 * t < {most} + 3 | heap - t; t in 1..{most} | t != {least} | heap - t;
            t in {least}..{most} | 7 * t <= heap | heap - t; t in heap - {most}..heap - {least} || t;
            t in max(0, heap - {most})..heap - {least} || t; t in 0..heap - {least} | heap - t <= {most} | t;
            t in 0..{most} | t < heap | t"
        ),
        6 => "t in 1..heap || heap - t; t in 1..heap + 2 || heap - t; t in 0..heap | t > 0 | heap - t;
            t in 0..heap - 1 || t; t in -2..heap | t < heap | t; t in 1..heap || t - 1"
            .into(),
        7 => format!(
            "t in 2..heap || heap - t; t in 1..heap - 1 || heap - t; t in 1..min({odd_one}, heap) || heap - t;
            t in 1..heap | t != {odd_one} | heap - t; t in 1..heap | t = {least} (mod {divisor}) | heap - t;
            t in 0..heap - 1 | t != {odd_one} | t; t in 0..heap | 2 * t < 2 * heap - 2 | t;
            t in 1..heap | power(t, 2) | heap - t; t in 1..heap | prime(t) | heap - t"
        ),
        _ => format!(
            "|| heap div {divisor}; t in 1..(heap div {divisor}) || heap - t;
            | heap = 0 (mod {divisor}) | heap / {divisor}; || heap - {least}"
        ),
    };
    spelling(dice, &choices)
}

fn splitting(dice: &mut Dice) -> Spelling {
    let (taken, least, margin, fixed) =
        (dice.roll(0..=3), dice.pick(&[0, 0, 1, 1, 2, 2, 3, 7]), dice.roll(0..=3), dice.roll(1..=5));
    let (least, margin) = if taken == 0 { (least.max(1), margin.max(1)) } else { (least, margin) };
    let (rest, end) = (format!("heap - t - {taken}"), format!("heap - {}", taken + margin));
    let condition = dice.choose(&format!(
        "; ; ; 2 * t <= heap; 2 * t < heap; t <= {rest}; t > {rest}; t != {rest}; t <= {least} + 2"
    ));
    let choices = match dice.roll(0..=5) {
        0 | 1 => format!("t in {least}..{end} | {condition} | t, {rest}"),
        2 => format!(
            "t in {least}..heap - {taken} - {least} || t, {rest}; t in {least}..((heap - {taken}) div 2) || t, {rest};
            t in {least}..((heap - {margin}) div 2) || t, {rest}; t in {least}..((heap - {taken}) div 3) || t, {rest};
            t in ((heap + 1) div 2)..{end} || t, {rest}; t in {least} + {taken}..heap - {margin} || t - {taken}, heap - t;
            t in {least}..{end} || t, {rest} - 1, 1"
        ),
        3 | 4 => format!("p in splits(heap - {taken}, {}) || p", dice.pick(&[2, 2, 2, 2, 3])),
        _ => format!(
            "|| heap - {fixed} - 1, {fixed}; || heap - {fixed} - 2, {fixed}; | heap = 0 (mod 2) | heap / 2, heap / 2;
            || heap - {fixed} - 1, 1 for j in 1..{fixed}; || heap - 3, j for j in 1..3 if j < heap - 2"
        ),
    };
    spelling(dice, &choices)
}

/// Moves that leave only smaller heaps.
pub fn moves(dice: &mut Dice, may_split: bool) -> String {
    if may_split && dice.one_in(5) {
        let digits = dice.several(1..=3, |dice| dice.roll(0..=7)).iter().join("");
        return format!(
            "octal {}.{digits}{}",
            dice.pick(&[0, 0, 0, 0, 4]),
            dice.maybe(6, |_| "\nmove: leave heap - 4".into())
        );
    }
    let discarding = dice.pick(&[1, 2, 1000, 1000, 1000, 1000, 1000, 1000]);
    dice.lines(1..=2, |dice| {
        let [binders, condition, left] =
            if may_split && dice.one_in(2) { splitting(dice) } else { taking(dice) };
        let guard = dice.maybe(4, |dice| {
            let (modulus, far) = (dice.roll(2..=5), dice.pick(&[8, 8, 8, 70]));
            match dice.one_in(2) {
                true if dice.one_in(2) => {
                    format!("({} - heap) mod {modulus} {} 1", dice.roll(0..=9), dice.choose("=; !=; >="))
                }
                true => {
                    format!("heap {} {} (mod {modulus})", dice.choose("=; !="), dice.roll(0..=modulus - 1))
                }
                false => format!("heap {} {}", dice.choose(">; <=; !="), dice.roll(1..=far)),
            }
        });
        let part = |word: &str, text: String| if text.is_empty() { text } else { format!(" {word} {text}") };
        let condition = part("if", [guard, condition].iter().filter(|text| !text.is_empty()).join(" and "));
        format!(
            "move{}{condition}: leave {}{left}",
            part("for", binders),
            dice.maybe(discarding, |_| "only ".into())
        )
    })
}

pub fn small_heaps(dice: &mut Dice) -> Sample {
    let heaps =
        dice.choose("a; a + 9; a, b; a, b; b, 3, a; a for i in 1..3; b, i for i in 1..a if i != 2; 0, 5");
    let strange = dice.maybe(5, |dice| {
        let words = Words::of(&["heap", "heap", "b"]);
        format!("\nmove if {}: leave min({}, 9)", words.condition(dice, 0), words.number(dice, 1))
    });
    let rules = format!("heaps {heaps}\n{}{strange}\n{}", moves(dice, true), dice.choose(LAST_MOVE));
    let questions = topics(&rules, "a in 0..5; b in {0, 4, 2}", &["a", "b"]).questions(dice);
    let settings = dice.one_in(6).then(|| ("a", dice.roll(0..=5).into()));
    let text = format!("let a = {}\nlet b = {}\n{rules}\n{questions}", dice.roll(0..=6), dice.roll(0..=7));
    Sample { settings: settings.into_iter().collect(), ..Sample::new(text) }
}

pub fn large_heaps(dice: &mut Dice) -> Sample {
    let may_split = dice.one_in(2);
    let ending = if may_split { "play last move wins".into() } else { dice.choose(LAST_MOVE) };
    let (size, offset) = (dice.choose("40; 100; 250; 10^18"), dice.roll(0..=40));
    let heaps = if ending.ends_with("wins") {
        dice.choose("a; a, b; a, b, a + b; a for i in 1..b")
    } else {
        "a".into()
    };
    let rules = format!("heaps {heaps}\n{}\n{ending}", moves(dice, may_split));
    let mut topics = topics(&rules, "a in 0..30; a in {a, a + 1}; b in 0..3", &["b"]);
    topics.whole.extend(vec!["ask period".into(); if ending.ends_with("wins") { 5 } else { 0 }]);
    Sample::new(format!(
        "let a = {size} + {offset}\nlet b = {}\n{rules}\n{}",
        dice.roll(1..=12),
        topics.questions(dice)
    ))
}
