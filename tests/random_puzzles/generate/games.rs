//! Games on a board or tracked numbers, of one size.

use itertools::Itertools;

use super::Sample;
use super::dice::Dice;
use super::expressions::Words;
use super::moves::Moves;
use super::questions::{Topics, texts};
use super::stage::{FINITE, Stage, UNBOUNDED};

pub const LAST_MOVE: &str = "play last move wins; play last move wins; play last move loses";
const WHOLE: &str = "ask winning moves; ask winning moves; ask losing positions";

/// `goal` is what follows that word, if it is to win.
pub fn ending(dice: &mut Dice, goal: &str) -> String {
    if dice.one_in(3) { format!("goal{goal}\nplay goal wins") } else { dice.choose(LAST_MOVE) }
}

/// For a game with these rules, whose parameters the binders may set.
pub fn topics(rules: &str, binders: &str, names: &[&str]) -> Topics {
    Topics {
        conditions: texts("first player wins; first player wins"),
        numbers: texts(if rules.contains("last move wins") { "grundy" } else { "" }),
        whole: texts(WHOLE),
        binders: texts(binders),
        words: Words { is_tame: true, ..Words::of(names) },
        has_every_start: false,
    }
}

pub fn any_game(dice: &mut Dice) -> Sample {
    let is_finite = !dice.one_in(8);
    let stage = Stage::new(dice, if is_finite { FINITE } else { UNBOUNDED }, 200.0);
    let rules = stage.rules(dice, Moves::General);
    let goal = stage.goal(dice, &rules, true);
    let rules = format!("{rules}\n{}", ending(dice, &goal));
    let Topics { conditions, numbers, whole, .. } = topics(&rules, "", &[]);
    let topics =
        Topics { conditions, numbers, whole, has_every_start: is_finite, ..stage.topics(dice, "", "", "") };
    let text = format!("{rules}\n{}", topics.questions(dice));
    stage.sample(dice, text)
}

/// A threshold or a remainder, which a formula for all starts can cope with.
fn guard(dice: &mut Dice, names: &str) -> String {
    dice.maybe(3, |dice| {
        let (name, modulus, far) = (dice.choose(names), dice.roll(2..=4), dice.pick(&[8, 8, 100]));
        match dice.one_in(2) {
            true => format!(" if {name} {} {}", dice.choose("!=; <; >; >="), dice.roll(0..=far)),
            false => format!(
                " if {} = {} (mod {modulus})",
                dice.pick(&[&name, "total"]),
                dice.roll(0..=modulus - 1)
            ),
        }
    })
}

/// One count, which begins at `a`. It mostly falls, or else rises to a target.
pub fn one_count(dice: &mut Dice) -> String {
    let (is_race, target) = (dice.one_in(3), dice.roll(100..=400));
    let moves = dice.lines(1..=3, |dice| match dice.one_in(12) && !is_race {
        true => format!("move if x < {}: x += {}", dice.roll(1..=20), dice.roll(1..=3)),
        false => {
            format!("move{}: x {} {}", guard(dice, "x"), if is_race { "+=" } else { "-=" }, dice.roll(1..=6))
        }
    });
    let (values, start, goal) = match is_race {
        true => (format!("0..{}", target + dice.roll(0..=3)), "min(a, 100)", format!(" when x >= {target}")),
        false => ("counts".into(), "a", format!(" when x {} {}", dice.choose("=; <="), dice.roll(0..=30))),
    };
    format!("track x as {values}\n{moves}\nstart x = {start}\n{}", ending(dice, &goal))
}

/// Two counts, which begin at `a` and `b`.
pub fn two_counts(dice: &mut Dice) -> String {
    let moves = dice.lines(2..=3, |dice| {
        let ((one, other), step, guard) =
            (dice.pick(&[("x", "y"), ("y", "x")]), dice.roll(1..=3), guard(dice, "x; y"));
        match dice.roll(0..=10) {
            0 => format!("move for t in 1..{one}: {one} -= t"),
            1 => format!("move for t in 1..{step}: {one} -= t"),
            2 | 3 => format!("move{guard}: {one} -= {step}, {other} -= {}", dice.roll(1..=2)),
            4 => format!("move{guard}: {one} -= {}, {other} += 1", step + 1),
            5 => format!("move if {one} > {other}: {one} -= {step}"),
            6 => format!("move for t in 1..{one} - {other}: {one} -= t"),
            _ => format!("move{guard}: {one} -= {step}"),
        }
    });
    let (values, second) =
        dice.pick(&[("counts", "b"), ("counts", "b"), ("0..130", "min(b, 130)"), ("0..4", "min(b, 4)")]);
    let goal = dice.choose("x = 0, y = 0; when x = 0 or y = 0; when x + y <= 3; when x = y; when y <= 1");
    format!(
        "track x as counts\ntrack y as {values}\n{moves}\nstart x = a, y = {second}\n{}",
        ending(dice, &format!(" {goal}"))
    )
}

pub fn counting_games(dice: &mut Dice) -> Sample {
    let (rules, far) = if dice.one_in(2) { (one_count(dice), 600) } else { (two_counts(dice), 40) };
    let questions =
        topics(&rules, &format!("a in 0..9; a in {far}..{far} + 3; b in 0..3"), &["a", "b"]).questions(dice);
    Sample::new(format!(
        "let a = {}\nlet b = {}\n{rules}\n{questions}",
        dice.roll(0..=far),
        dice.roll(0..=30)
    ))
}

/// A game on a row or a ring of n cells that hold 0 to `top`. Play ends.
pub fn row_game(dice: &mut Dice, top: i64) -> String {
    let is_ring = dice.one_in(4);
    let moves = dice.lines(1..=2, |dice| {
        let (gap, edge, bit) = (dice.roll(1..=3), dice.choose("inside; clipped"), dice.roll(0..=1));
        match dice.roll(if is_ring { 10..=13 } else { 0..=9 }) {
            0 => format!("move:\n  | +1 {}-1", ". ".repeat(gap as usize - 1)),
            1 => format!("move {edge} for i in board: [i] -= 1, [i-{gap}] += 1"),
            2 => format!("move {edge} for i in board if [i] > 0: [i] -= 1, [i-{gap}] = 0"),
            3 => format!("move inside for i in board: [i] -= 1, [i-{gap}] = 1 - min([i-{gap}], 1)"),
            4 => "move for i in board if [i] > 0: [j] = 0 for j in 1..i".into(),
            5 => "move for i in board: [i] -= 1, [j] = 1 - min([j], 1) for j in 1..i-1".into(),
            6 => format!("move for i in board if i = {bit} (mod 2): [i] -= 1"),
            7 => format!("move: [{}] -= 1", dice.choose("1; 2; n")),
            8 => format!("move:\n  | {}", dice.choose("+1 -1 -1; -1 -1")),
            9 => format!("move for t in 1..{gap}, i in t+1..n: [i] -= 1, [i-t] += 1"),
            10 => "move for i in board: [i] -= 1".into(),
            11 => format!("move for i in board if [i+{gap}] = {bit}: [i] -= 1"),
            12 => "move for i in board if [i] > 0: [i] = 0, [i+1] = 0".into(),
            _ => "move for i in board if [i-1] = [i+1]: [i] -= 1".into(),
        }
    });
    format!(
        "board {} n of 0..{top}\n{moves}\n{}",
        if is_ring { "ring" } else { "row" },
        dice.choose(LAST_MOVE)
    )
}

pub fn few_pegs(dice: &mut Dice) -> Sample {
    let (size, rules) = (dice.roll(6..=16), row_game(dice, 1));
    let pegs = dice.several(0..=3, |dice| format!(", [{}] = 1", dice.roll(1..=size))).concat();
    let questions = topics(&rules, "a in 1..n", &["a"]).questions(dice);
    Sample::new(format!(
        "let n = {size}\nlet a = {}\n{rules}\nstart all 0, [a] = 1{pegs}\n{questions}",
        dice.roll(1..=size)
    ))
}

/// A move marks one cell for good, in most of them.
pub fn marking_games(dice: &mut Dice) -> Sample {
    let (cells, mark) = (dice.roll(3..=8), dice.roll(0..=1));
    let need = |dice: &mut Dice| {
        let cell = |dice: &mut Dice| {
            format!("[{}] = {}", dice.roll(1..=cells), if dice.one_in(14) { 1 - mark } else { mark })
        };
        let enough = |dice: &mut Dice| {
            let terms = (1..=cells)
                .map(|cell| format!("{} * ([{cell}] - {})", dice.roll(0..=2) * (2 * mark - 1), 1 - mark))
                .join(" + ");
            format!("{terms} >= {}", dice.roll(1..=4))
        };
        dice.several(1..=3, |dice| {
            if dice.one_in(5) { enough(dice) } else { dice.several(1..=3, cell).join(" and ") }
        })
        .join(" or ")
    };
    let guard = |dice: &mut Dice| dice.maybe(2, |dice| format!(" if {}", need(dice)));
    let (marks, unmarks) = if mark == 1 { ("+= 1", "-= 1") } else { ("-= 1", "+= 1") };
    let anywhere = |dice: &mut Dice| {
        let needs = dice
            .several(0..=2, |dice| format!(" and [i{}] = {mark}", dice.choose("-2; -1; +1; +2")))
            .concat();
        format!(
            "move inside for i in board if [i] = {}{needs}: [i] {}",
            1 - mark,
            dice.choose(&format!("{marks}; = {mark}"))
        )
    };
    let moves = match dice.one_in(2) {
        true => (1..=cells).map(|cell| format!("move{}: [{cell}] {marks}", guard(dice))).join("\n"),
        false => dice.lines(1..=3, anywhere),
    };
    let spoiler = dice.maybe(5, |dice| {
        format!(
            "\nmove{}: [{}] {}",
            guard(dice),
            dice.roll(1..=cells),
            dice.choose(&format!("{unmarks}; = {mark}; {marks}, [2] {marks}"))
        )
    });
    let start =
        dice.several(cells..=cells, |dice| if dice.one_in(7) { mark } else { 1 - mark }).iter().join("");
    let ending = if dice.one_in(3) {
        dice.choose(LAST_MOVE)
    } else {
        format!("goal when {}\nplay goal wins", need(dice))
    };
    Sample::new(format!(
        "board row {cells} of pegs\n{moves}{spoiler}\nstart | {start}\n{ending}\nask first player wins{}",
        dice.maybe(2, |_| "\nask winning moves".into())
    ))
}
