//! Questions with open ranges.

use super::Sample;
use super::dice::Dice;
use super::expressions::Words;
use super::family::Family;
use super::games::{LAST_MOVE, one_count, row_game, two_counts};
use super::heaps;
use super::moves::Moves;
use super::one_player::{about_running_totals, polyomino};
use super::stage::{Stage, WRAPPING};

pub fn arithmetic(dice: &mut Dice) -> Sample {
    let (names, loops) = (&["a", "b", "c"][..dice.pick(&[1, 1, 1, 2, 2, 3])], dice.pick(&[0, 0, 1, 1, 2]));
    let (words, depth) =
        (Words { loops, is_tame: !dice.one_in(8), ..Words::of(names) }, dice.roll(1..=2) as u32);
    let is_condition = !dice.one_in(3);
    let inner = if is_condition { words.condition(dice, depth) } else { words.number(dice, depth) };
    let mut binders: Vec<_> = names.iter().map(|name| (*name, dice.pick(&[-3, 0, 0, 1, 5]))).collect();
    let reach = [4000, 300, 40][loops];
    if names.len() == 1 || dice.one_in(3) {
        return Family::new(String::new(), &binders, &inner, reach).sample(dice);
    }
    // The other names move with the first, so that a list shows the value at many points.
    let (mut rules, mut lines) = (String::new(), Vec::new());
    for (name, _) in binders.split_off(1) {
        rules += &format!("let {name} = 0\n");
        lines.push(format!("{name} in {{{} * a + {}}}", dice.pick(&[-1, 1, 1, 2, 3]), dice.roll(-40..=40)));
    }
    let expression =
        format!("{}({inner} for {})", if is_condition { "any" } else { "max" }, lines.join(", "));
    Family::new(rules, &binders, &expression, reach).sample(dice)
}

pub fn powers_of_two(dice: &mut Dice) -> Sample {
    let (base, factor, offset) = (dice.pick(&[2, 2, 4, 8]), dice.roll(1..=3), dice.roll(-3..=9));
    let power = format!("{factor} * {base}^a - {offset}");
    if dice.one_in(3) {
        let expression =
            format!("any(n {} {power} for a in {}..n)", dice.choose("=; =; + 1 ="), dice.roll(0..=2));
        return Family::new(String::new(), &[("n", 1)], &expression, 40).sample(dice);
    }
    let mixed = dice.choose(&format!("({power} + b); ({power} - b); min({power}, b); max({power}, b)"));
    let left = format!("{mixed} {} {}", dice.choose("div; mod; *"), dice.roll(2..=7));
    let (range, comparison) = (
        dice.choose(&format!("1..; 1..{base}^a; {{{base}^a - 1}}")),
        dice.choose("!= b; < b; >= b; != 0; >= 1; != 3; < 900"),
    );
    Sample::new(format!("claim for a in {}.., b in {range}: {left} {comparison}", dice.roll(0..=4)))
}

pub fn circles(dice: &mut Dice) -> Sample {
    if dice.one_in(2) {
        let rules = format!("board ring n of {}..{}", dice.roll(-3..=0), dice.pick(&[1, 1, 1, 2]));
        return Family::new(rules, &[("n", dice.roll(1..=3))], &about_running_totals(dice), 0)
            .about_every_start();
    }
    let (lowest, offset) = (dice.pick(&[1, 1, 0, -3, 5]), dice.roll(0..=3));
    let highest = format!("n + {}", lowest - 1);
    let first = if dice.one_in(3) { format!("{highest} - {offset}") } else { (lowest + offset).to_string() };
    let rules = format!(
        "circle {lowest}..{highest} remove every {} {} {first}",
        dice.pick(&[1, 2, 2, 2, 2, 3]),
        dice.choose("counting from; starting with")
    );
    let expression =
        dice.choose("survivor; survivor; survivor = 1; survivor = n; 2 * survivor > n; removed(1)");
    Family::new(rules, &[("n", offset + 1)], &expression, 1000).sample(dice)
}

fn query(dice: &mut Dice, rules: &str) -> &'static str {
    dice.pick(&[
        "first player wins",
        "not first player wins",
        if rules.ends_with("last move wins") { "grundy" } else { "first player wins" },
    ])
}

pub fn number_games(dice: &mut Dice) -> Sample {
    let (one, two) = (&[("a", dice.roll(0..=2))][..], &[("a", 1), ("b", 1)][..]);
    let on_heaps = |dice: &mut Dice, heaps: &str, may_split: bool, endings: &str| {
        format!("heaps {}\n{}\n{}", dice.choose(heaps), heaps::moves(dice, may_split), dice.choose(endings))
    };
    let (rules, binders, reach) = match dice.roll(0..=8) {
        0 | 1 => (on_heaps(dice, "a; a; 2 * a + 1", false, LAST_MOVE), one, 300),
        2 | 3 => (on_heaps(dice, "a; a; a, 5; a, a + 12", true, "play last move wins"), one, 100),
        4 => (on_heaps(dice, "a for i in 1..b; a, b, a + b; a, b", false, "play last move wins"), two, 100),
        5 => (on_heaps(dice, "a, b", false, LAST_MOVE), two, 20),
        6 => (one_count(dice), one, 500),
        7 => (format!("let b = {}\n{}", dice.choose("a; 3; a + 2"), two_counts(dice)), one, 30),
        _ => (two_counts(dice), two, 25),
    };
    let (query, shift) = (query(dice, &rules), dice.pick(&[2, 3, 4, 7, 12, 60]));
    if binders.len() == 1 && dice.one_in(8) {
        let wins = |size: &str| format!("any(first player wins for a in {{{size}}})");
        return Sample::new(format!(
            "let a = 0\n{rules}\nclaim for j in {}..: {} iff {}",
            dice.roll(0..=20),
            wins("j"),
            wins(&format!("j + {shift}"))
        ));
    }
    Family::new(rules, binders, query, reach).sample(dice)
}

pub fn row_games(dice: &mut Dice) -> Sample {
    if dice.one_in(4) {
        return marking(dice);
    }
    let top = dice.pick(&[1, 1, 1, 2]);
    let rules = row_game(dice, top);
    if dice.one_in(3) {
        let guess = dice.choose("total = 1 (mod 2); sum(i * [i] for i in board) != 0 (mod 2); total > 0; [n] > 0; sum(i * [i] for i in board) != 0 (mod 3)");
        let claim = format!("first player wins {} {guess}", dice.choose("iff; iff; implies"));
        return Family::new(rules, &[("n", dice.roll(3..=7))], &claim, 0).about_every_start();
    }
    let start = dice.choose("all 1; all 0, [n] = 1; all 0, [n] = 1, [n-2] = 1; all 0, [i] = 1 for i in n-2..n; all 0, [i] = 1 for i in board if i = 0 (mod 3); all 1, [2] = 0");
    Family::new(format!("{rules}\nstart {start}"), &[("n", 3)], "first player wins", 8).sample(dice)
}

fn marking(dice: &mut Dice) -> Sample {
    let (step, factor, shift) = (dice.pick(&[1, 1, 2]), dice.pick(&[2, 2, 2, 3, 4]), dice.pick(&[0, 0, 1]));
    let near =
        dice.choose(&format!("[k+{step}] = 1: [k] += 1; [k+{step}] = 1: [k] += 1; [k] = 1: [k+{step}] += 1"));
    let (far, first, last) = match dice.one_in(3) {
        true => (format!("[{factor}*k+{shift}] = 1: [k] += 1"), "n", "1"),
        false => (format!("[k] = 1: [{factor}*k+{shift}] += 1"), "1", "n"),
    };
    let moves = format!(
        "move for k in 1..n-{step} if {near}\nmove for k in 1..((n - {shift}) div {factor}) if {far}"
    );
    let rules = format!(
        "board row n of 0..1\n{moves}\nstart all 0, [{first}] = 1\ngoal when [{last}] = 1\nplay goal wins"
    );
    Family::new(rules, &[("n", dice.roll(2..=4))], "first player wins", 30).sample(dice)
}

pub fn tilings(dice: &mut Dice) -> Sample {
    let shape = dice.choose("grid; grid; grid; torus");
    let (board, binders, tiles, reach) = match dice.roll(0..=5) {
        0 => (format!("{shape} a x b"), &[("a", 1), ("b", 1)][..], 1, 7),
        1 => {
            let (size, holes) = (
                dice.choose("n; n; n + 1; 2 * n"),
                dice.maybe(2, |dice| format!(" without {}", dice.choose("[1, 1]; [1, 1], [n, n]"))),
            );
            (format!("grid n x {size}{holes}"), &[("n", 2)][..], 1, 5)
        }
        _ => {
            let (height, is_upright) = (dice.roll(2..=if shape == "torus" { 3 } else { 4 }), dice.one_in(4));
            let pair = |across: i64, between: &str, along: &str| {
                if is_upright {
                    format!("{along}{between}{across}")
                } else {
                    format!("{across}{between}{along}")
                }
            };
            let mut hole =
                |columns: &str| format!("[{}]", pair(dice.roll(1..=height), ", ", &dice.choose(columns)));
            let (near, far) = (hole("1; 2"), hole("n-1; n"));
            let holes = dice.maybe(2, |dice| {
                format!(" without {}", dice.choose(&format!("{near}; {far}; {near}, {far}")))
            });
            (format!("{shape} {}{holes}", pair(height, " x ", "n")), &[("n", 4)][..], 2, 20)
        }
    };
    Family::new(
        format!("board {board} of squares\n{}", dice.lines(1..=tiles, polyomino)),
        binders,
        "tileable",
        reach,
    )
    .sample(dice)
}

/// Lamps and dials on boards that grow one way.
pub fn toggles(dice: &mut Dice) -> Sample {
    let (height, modulus) =
        dice.pick(&[(1, 2), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (3, 2), (2, 3), (2, 4), (2, 6)]);
    let wraps = dice.one_in(3);
    let cell = |dice: &mut Dice, columns: &str| match height {
        1 => format!("[{}]", dice.choose(columns)),
        _ => format!("[{}, {}]", dice.roll(1..=height), dice.choose(columns)),
    };
    let shape = match height {
        1 => format!("{} n", if wraps { "ring" } else { "row" }),
        _ => format!("{} {height} x n", if wraps { "torus" } else { "grid" }),
    };
    let hole = dice.maybe(6, |dice| format!(" without {}", cell(dice, "2; n-1")));
    let moves = dice.lines(1..=2, |dice| {
        let (options, height, width) = match !wraps && dice.one_in(2) {
            true => (" clipped", if height > 1 { dice.pick(&[1, 3, 3]) } else { 1 }, dice.pick(&[3, 3, 5])),
            false => (dice.pick(&["", "", " reflected"]), dice.roll(1..=height.min(2)), dice.roll(2..=4)),
        };
        format!("move{options}:{}", dice.picture(height, width, &[0, 0, 1, 1, 1, modulus - 1, modulus / 2]))
    });
    let special = dice
        .maybe(4, |dice| format!("\nmove: {} += 1, {} += 1", cell(dice, "1; 3; n"), cell(dice, "1; 3; n")));
    let unusual = dice
        .several(0..=2, |dice| format!(", {} = {}", cell(dice, "1; 3; n"), dice.roll(0..=modulus - 1)))
        .concat();
    let (start, goal) = (dice.roll(0..=1), dice.choose("all 0; all 0; all 1; all equal"));
    let rules = format!(
        "board {shape}{hole} of mod {modulus}\n{moves}{special}\nstart all {start}{unusual}\ngoal {goal}"
    );
    if height == 1 && dice.one_in(4) {
        let sum =
            dice.choose("total; total; sum(i * [i] for i in board); sum([i] for i in board if i mod 3 != 0)");
        let claim = format!("reachable {} {sum} = 0 (mod {modulus})", dice.choose("iff; implies; or not"));
        return Family::new(rules, &[("n", 5)], &claim, 0).about_every_start();
    }
    let query = dice.choose(&format!("reachable; reachable; always solvable; {height} * n - rank"));
    Family::new(rules, &[("n", 5)], &query, 36 / height).sample(dice)
}

/// Counters on boards that grow both ways.
pub fn colourings(dice: &mut Dice) -> Sample {
    let (values, height, width) =
        (dice.choose("integers; mod 2; mod 3; counts"), dice.roll(1..=2), dice.roll(2..=3));
    let rule =
        format!("move{}:{}", dice.pick(&["", " rotated"]), dice.picture(height, width, &[1, 1, 1, 1, 0, -1]));
    let (corner, goal) = (
        dice.choose("[1, 1]; [2, 2]; [1, n]; [n, n]"),
        dice.choose("all 0; all 1; all equal; all 0, [1, 2] = 1"),
    );
    let rules = format!("board grid n x n of {values}\n{rule}\nstart all 0, {corner} = 1\ngoal {goal}");
    Family::new(rules, &[("n", 2)], "reachable", 5).sample(dice)
}

/// Any rules at all. Most have no pattern that can be proved, but none may be given a wrong one.
pub fn any_rules(dice: &mut Dice) -> Sample {
    let stage = std::iter::repeat_with(|| Stage::new(dice, WRAPPING, 300.0))
        .find(|stage| stage.is_sized)
        .expect("there is no end to them");
    let moves = dice.pick(&[Moves::Additive, Moves::Additive, Moves::Additive, Moves::General]);
    let rules = stage.rules(dice, moves);
    let (goal, range) =
        (stage.goal(dice, &rules, false), dice.choose("n in 1..; n in 2..; n in 3..; n in 4..; k in 1.."));
    let question = dice.choose(&format!("ask which {range}: reachable; ask which {range}: reachable; ask which {range}: always solvable; ask for {range}: rank; claim for {range}: not reachable"));
    Sample::new(format!("{rules}\ngoal{goal}\n{question}"))
}
