//! Random rules with a parameter n, from patterns.
//!
//! In a pattern, `{a; b}` is either. `@` is the cell of the binder `CELLS`, and `NEAR` that of `AROUND`, which
//! runs over its neighbours. `LOW` and `HIGH` are two values that fit. `EDGE` is an option for a move that may
//! change what is off the board, and `SAFE` for one that may read it.

use itertools::Itertools;

use crate::generate::Dice;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    Line,
    Plane,
    Graph,
    Numbers,
}

pub struct Family {
    pub stage: Stage,
    /// The board, the tracked numbers and the moves.
    pub rules: String,
    pub is_tiling: bool,
    /// Whether `x` is tracked beside a board.
    pub has_purse: bool,
    words: Vec<(&'static str, &'static str)>,
}

const LINES: &str = "{row; ring} {n; n; n; n; n; 0..n-1; 2*n; n+1} {;;;;;;; without {[1]; [2]; [n]}}";
const PLANES: &str = "{{grid; grid; torus} {n x n; n x n; n x n; 2 x n; n x 3; n x n+1}; \
    {grid; grid; torus} n x n; triangle n} {;;;;; without {[1, 1]; [2, 2]; [n, 1]; [1, 1], [n, n]}}";
const GRAPHS: &str = "graph {3 with 1-2, 2-3, 3-1; 4 with 1-2, 2-3, 3-4, 4-1 {;, 1-3}; 4 with 1-2, 1-3, 1-4; \
    5 with 1-2, 2-3, 3-4 {;, 4-5;, 4-5, 5-1;, 2-5}}";

const GUARD: &str = "{;;;; if {@ = LOW; @ = HIGH; @ > LOW; {any; all}(NEAR {=; >; <=} {@; LOW} for AROUND); \
    @ = LOW or any(NEAR > @ for AROUND); @ = HIGH or total {<; =} 2}}";

const ON_ANY_BOARD: &[&str] = &[
    "for CELLS GUARD: @ {+= 1; -= 1; -= 1; -= 2; = LOW; = HIGH; *= 2; *= -1}",
    "for CELLS GUARD: @ {-= 2; -= 4; += 1; -= count(NEAR = NEAR for AROUND)}, NEAR += 1 for AROUND",
    "for CELLS, AROUND {;; if @ > LOW; if @ = LOW or NEAR = LOW}: @ {-= 1; -= 1; += 1; -= 2}, NEAR += 1",
    "for CELLS, AROUND {; if @ > NEAR}: @ = NEAR, NEAR = @",
    "for CELLS, AROUND if @ {>; >=; > 1 +} NEAR: @ -= 1, NEAR += 1",
    "for CELLS if @ = LOW and count(NEAR = HIGH for AROUND) >= {1; 2; 2; 3}: @ = HIGH",
    "for CELLS if 2 * count(NEAR != @ for AROUND) {>; >=} count(NEAR = NEAR for AROUND): @ = LOW + HIGH - @",
    ": @ {+= 1; -= 1; *= -1} for CELLS",
];

const WITH_ONE_INDEX: &[&str] = &[
    "for i, j in edges: [i] {+=; -=} 1, [j] += {1; 1; 2}",
    "for i, j in edges if [i] {>; !=} [j]: {[i] = [j], [j] = [i]; [i] = [j]; [i] -= [j]}",
    "for i in board, j in board {;; if i != j; if i < j}: [i] {-=; -=; +=} 1, [j] += 1",
    "for i in board, j in board {;; if i != j; if i < j and [i] > [j]}: {[i] = [j], [j] = [i]; \
        [i] += [j], [j] = 0; [i] -= [j]; [i] = HIGH, [j] = LOW; [i] *= -1, [j] *= -1; \
        [i] = min([i], [j]), [j] = max([i], [j]); [i] = [i] + 1, [j] = [j] - 1}",
    "for i in board: [j] += 1 for j in board if j {!=; <=; >} i",
];

const ON_A_LINE: &[&str] = &[
    "EDGE for i in board GUARD: [i] {+=; -=} {1; 1; 2}, [i{+1; +1; -1; +2; +3}] {+=; -=} {1; 1; 2}",
    "EDGE for i in board GUARD: [i] -= {2; 2; 1}, [i-1] += 1, [i+{1; 1; 2}] += 1",
    "EDGE for i in board: [i] {-=; +=} 1, [i+1] {-=; +=} 1, [i+2] += 1",
    "EDGE for i in board: [i+j] += 1 for j in 0..{1; 2; 3}",
    "EDGE for i in board, j in board {;; if i != j; if i < j}: [i] -= 1, [j] -= 1, [i+1] += 1, [j{-; -; +}1] += 1",
    "SAFE for i in board {; if [i] {>; >; >=} [i+1]}: [i] = [i+1], [i+1] = [i]",
    "SAFE for i in board if [i] > [i+2] {; or [i] > [i+1]}: [i] = [i+2], [i+2] = [i]",
    "SAFE for i in board: [i] = [i+1], [i+1] = [i+2], [i+2] = [i]",
    "SAFE for i in board if [i] {<; >} LOW: [i-1] += [i], [i+1] += [i], [i] *= -1",
    "for i in {1..n-1; 2..n-1; 1..n-2}: [i] {-=; +=} 1, [i+1] += 1",
    "{; rotated; reflected} {;; clipped}:\n | {-1 -1 +1; +1 -2 +1; 1 1 1; 1 0 -1; 1 0 1; -1 +2 0}",
];

const ON_A_PLANE: &[&str] = &[
    "EDGE for r, c in board GUARD: [r, c] {+=; -=} 1, [{r+1, c; r, c+1; r+1, c+1; r+1, c+2}] += 1",
    "EDGE for r, c in board GUARD: [r, c] -= {1; 1; 2}, [r+1, c] += 1, [r, c+1] += 1",
    "EDGE for r, c in board: [r+a, c+b] += 1 for a in 0..1, b in 0..{1; 1; 2}",
    "SAFE for r, c in board {; if [r, c] > [r+1, c]}: [r, c] = [r+1, c], [r+1, c] = [r, c]",
    "for k in 1..n: [r, c] {+= 1; += 1; *= -1} for r, c in board if {r; c; r; c; r + c - 1} = k",
    "for r, c in board: [a, b] += 1 for a, b in board if a = r or b = c",
    "{; rotated; rotated reflected}:\n | {1 1; -1 +1; -1 -1 +1; 1 1 1; 1 1\n | 1 {0; 1}; 1 -1\n | -1 1}",
    "{; rotated} clipped:\n | {1 1 1; -1 0 1; 0 1 0\n | 1 {1; -4; 0} 1\n | 0 1 0}",
];

const FLIPS_ON_A_LINE: &[&str] = &[
    "EDGE for i in board GUARD: flip [i], [i+{1; 1; 2; 3}] {;;, [i-1]}",
    "for i in board, j in board {; if i != j}: flip [i], [j]",
    "for i in board GUARD: {flip [i],;} flip [j] for j in neighbours(i)",
];

const FLIPS_ON_A_PLANE: &[&str] = &[
    "for k in 1..n: flip [r, c] for r, c in board if r = k\nmove for k in 1..n: flip [r, c] for r, c in board if c = k",
    "for r in 1..n: flip [r, c] for c in 1..n\nmove for c in 1..n: flip [r, c] for r in 1..n",
    "EDGE for r, c in board GUARD: flip [r, c], [r+1, c] {;, [r, c+1];, [r, c+1], [r+1, c+1]}",
    "for r, c in board: {flip [r, c],;} flip [a, b] for a, b in neighbours(r, c)",
];

const ON_NUMBERS: &[&str] = &[
    ": x -= 1, y -= 1, z += {2; 2; 1}",
    ": {x; y} {+=; -=} {1; 2; 3; n}, {y; z} {+=; -=} {1; 2; 4; n}",
    "{; if x > y; if x {>; >=} y and y > 0; if x > y or z = LOW}: {x -= y; x = y, y = x; x -= 1, y += 1}",
    ": {x = y, y = z, z = x; x += y, y = LOW; x *= -1, y *= -1; x *= 2; x = y + z - x; x = y, y = -x}",
    "for k in 1..{2; n; x}: x -= k, {y; z} += {k; 2 * k; 1}",
    "if x mod 2 = {0; 1}: x = x div 2, y {+= 1; *= 2; += x div 2}",
];

const TILES: &str = "tile {; rotated; rotated; rotated reflected} :\n | \
    {##; ###; ####; #.#; ##\n | {##; #.}; ###\n | {.#.; #..}}";

impl Family {
    pub fn draw(dice: &mut Dice) -> Family {
        use Stage::*;
        let stage = dice.pick(&[Line, Line, Line, Line, Line, Plane, Plane, Plane, Graph, Numbers]);
        let values =
            dice.choose("lamps; lamps; mod 3; 0..1; 0..1; counts; counts; integers; integers; -1..1; 1..");
        let (shape, own, flips) = match stage {
            Line => (LINES, [ON_ANY_BOARD, WITH_ONE_INDEX, ON_A_LINE, ON_A_LINE].concat(), FLIPS_ON_A_LINE),
            Plane => (PLANES, [ON_ANY_BOARD, ON_A_PLANE, ON_A_PLANE].concat(), FLIPS_ON_A_PLANE),
            Graph => (GRAPHS, [ON_ANY_BOARD, WITH_ONE_INDEX].concat(), &FLIPS_ON_A_LINE[1..]),
            Numbers => ("", ON_NUMBERS.to_vec(), &[": flip x, {y; z}"][..]),
        };
        let shape = expand(dice, shape);
        let wraps = (shape.starts_with("ring") || shape.starts_with("torus")) && !shape.contains("without");
        let mut words = vec![("GUARD", GUARD)];
        words.extend(match stage {
            Plane => [
                ("@", "[r, c]"),
                ("CELLS", "r, c in board"),
                ("NEAR", "[a, b]"),
                ("AROUND", "a, b in neighbours(r, c)"),
            ],
            _ => [("@", "[i]"), ("CELLS", "i in board"), ("NEAR", "[j]"), ("AROUND", "j in neighbours(i)")],
        });
        words.extend(if values == "1.." {
            [("LOW", "1"), ("HIGH", "2")]
        } else {
            [("LOW", "0"), ("HIGH", "1")]
        });
        words.extend(if wraps {
            [("EDGE", ""), ("SAFE", "")]
        } else {
            [("EDGE", "{inside; clipped}"), ("SAFE", "inside")]
        });
        let is_tiling = stage == Plane && dice.one_in(7);
        let has_purse = stage != Numbers && !is_tiling && dice.one_in(8);
        let mut family = Family { stage, rules: String::new(), is_tiling, has_purse, words };
        let head = match stage {
            Numbers => format!("track x, y, z as {values}"),
            _ if is_tiling => format!("board {shape} of squares"),
            _ if has_purse => format!("board {shape} of {values}\ntrack x as {{integers; counts; mod 3}}"),
            _ => format!("board {shape} of {values}"),
        };
        let count = dice.pick(&[1, 1, 1, 2]) + i64::from(stage == Numbers);
        let moves = dice.lines(count..=count, |dice| {
            let rule = if values == "lamps" && dice.one_in(2) { dice.pick(flips) } else { dice.pick(&own) };
            let pays = if has_purse && !rule.contains('|') { ", x {+= 1; -= 1; -= 2; += total}" } else { "" };
            if is_tiling { TILES.into() } else { format!("move {rule}{pays}") }
        });
        family.rules = family.fill(dice, &format!("{head}\n{moves}"));
        family
    }

    /// One of the texts that a pattern stands for.
    pub fn fill(&self, dice: &mut Dice, pattern: &str) -> String {
        expand(
            dice,
            &self
                .words
                .iter()
                .fold(pattern.into(), |text: String, (word, meaning)| text.replace(word, meaning)),
        )
    }

    /// A start and a goal.
    pub fn ends(&self, dice: &mut Dice) -> String {
        let position = match self.stage {
            _ if self.is_tiling => return String::new(),
            Stage::Numbers => "all {LOW; HIGH}, {x; y} = {LOW; HIGH; n; n + 1} {;, z = {HIGH; 2 * n + 1}}",
            Stage::Plane => {
                "{all LOW; all HIGH; all LOW, [{1, 1; n, n; 2, 1}] = HIGH; all HIGH, [1, 1] = LOW; \
                all LOW, @ = HIGH for CELLS if {r = c; r = 1; (r + c) mod 2 = 0}}"
            }
            _ => {
                "{all LOW; all HIGH; all LOW, [{1; 1; 2; n}] = {HIGH; HIGH; n}; all HIGH, [1] = LOW; \
                all LOW, @ = {HIGH; HIGH; i} for CELLS {; if i mod 2 = 0; if i < 3}}"
            }
        };
        self.fill(dice, &format!("start {position}\ngoal {{{position}; {position}; all equal}}\n"))
    }

    /// The same board, with moves that change any quantity but a constant.
    pub fn stirred(&self, dice: &mut Dice) -> String {
        let is_head = |line: &&str| line.starts_with("board") || line.starts_with("track");
        let head = self.rules.lines().filter(is_head).join("\n").replace("squares", "0..1");
        let moves = if self.stage == Stage::Numbers {
            "move: x += 1\nmove: y += 1\nmove: z += 1"
        } else {
            "move for CELLS: @ += 1"
        };
        self.fill(dice, &format!("{head}\n{moves}"))
    }

    /// The same without seams, overhang or equal binders. What holds only of these rules is nearly right.
    pub fn tamed(&self) -> String {
        let changes = [
            ("ring", "row"),
            ("torus", "grid"),
            ("clipped", ""),
            ("move", "move inside"),
            (", j in board:", ", j in board if i != j:"),
        ];
        changes.iter().fold(self.rules.clone(), |text, (wild, tame)| text.replace(wild, tame))
    }
}

/// Makes the choices, the innermost first.
pub fn expand(dice: &mut Dice, pattern: &str) -> String {
    let mut text = pattern.to_owned();
    while let Some(close) = text.find('}') {
        let open = text[..close].rfind('{').expect("braces are paired");
        let chosen = dice.choose(&text[open + 1..close]);
        text.replace_range(open..=close, &chosen);
    }
    while let Some(gap) = ["  ", " ,", " :", " \n"].into_iter().find_map(|gap| text.find(gap)) {
        text.remove(gap);
    }
    text
}
