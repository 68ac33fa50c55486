//! Random quantities and conditions for a family, in the patterns of its rules.

use crate::generate::Dice;
use crate::quantities_families::{Family, Stage};

const WEIGHT_OF_ONE_INDEX: &str = "{i; i; i; i * i; (-1)^i; (-1)^i; 2^i; (i mod 2); (i mod 3); min(i, 5); \
    (n - i); i * (n + 1 - i); (i div 2); min(i mod 3, 1); abs(2 * i - n); gcd(i, n)}";
const WEIGHT_OF_TWO: &str = "{r; c; (r + c); (r - c); r * c; (-1)^(r + c); (-1)^(r + c); (-1)^r; 2^(2 * n - r - c + 1); \
    ((r + c) mod 2); ((r + c) mod 3); min((r - c) mod 3, 1); (r mod 2) * (c mod 2); min(r, 5); (r * r + c * c)}";

const OF_ANY_BOARD: &[&str] = &[
    "sum({@ * @; @^2; abs(@); {min; max}(@, 1); @ div 2; @ mod 2; WEIGHT * @ * @} for CELLS)",
    "count(@ {=; >; !=} {LOW; HIGH} for CELLS)",
    "{{min; max; gcd}(@ for CELLS); max(abs(@) for CELLS); max(@ for CELLS) - min(@ for CELLS)}",
    "sum({@ * NEAR; abs(@ - NEAR); (@ - NEAR)^2} for CELLS, AROUND)",
    "count(@ {!=; !=; >} NEAR for CELLS, AROUND)",
    "sum(@ * ({2; 4; 4; 6} - sum(NEAR for AROUND)) for CELLS)",
];

const WITH_ONE_INDEX: &[&str] = &[
    "{[1]; [n]; [1] {+; -} [2]; [1] {+; -} [n]; [1] - [2] + [3]; total - [1]; abs([1] - [2])}",
    "count([i] {>; >; >=; <} [j] for i in board, j in board if i < j)",
    "{count([i] {!=; >} [j]; sum([i] * [j]; sum(([i] - [j])^2} for i, j in edges)",
    "{count([i] {!=; >} [i+1]; sum([i] * [i+1]; sum(([i] - [i+2])^2} for i in {board; 1..n-1; 1..n-2})",
    "sum([i] for i in board if {i mod 2 = 0; i mod 3 != 0; i > 1; i < n; 2 * i <= n})",
];

const WITH_TWO: &[&str] = &[
    "{[1, 1] {+; -} [1, 2] {+; -} [2, 1] + [2, 2]; [1, 1] + [1, n] + [n, 1] + [n, n]; [1, 1] - [2, 2]}",
    "sum([r, c] for r, c in board if {r = c; r = 1; r <= 2 and c <= 2; r = 1 or c = 1; (r + c) mod 3 != 0})",
];

const OF_NUMBERS: &[&str] = &[
    "{x; 2 * x; 3 * x; n * x} {+; -} {y; y; 2 * y; n * y} {; + z; - z; + 2 * z}",
    "{total; x; y; z; x - y; y - z}",
    "{x * y; x * y + z; x * x + y * y {; + z * z}; x * y * z; abs(x - y); abs(x) + abs(y); (x + y) div 2}",
    "{gcd; gcd; min; max}(x, y {;, z})",
];

pub fn number(family: &Family, dice: &mut Dice) -> String {
    let (weight, own) = match family.stage {
        Stage::Plane => (WEIGHT_OF_TWO, WITH_TWO),
        _ => (WEIGHT_OF_ONE_INDEX, WITH_ONE_INDEX),
    };
    let mut pattern = match dice.roll(1..=12) {
        _ if family.stage == Stage::Numbers => dice.pick(OF_NUMBERS),
        1 => "total",
        2..=6 => "sum(WEIGHT * @ for CELLS)",
        7..=9 => dice.pick(OF_ANY_BOARD),
        _ => dice.pick(own),
    }
    .replace("WEIGHT", weight);
    if family.has_purse {
        pattern += " {; + x; - x; + 2 * x}";
    }
    if dice.one_in(3) {
        pattern = format!("({pattern}) {{mod 2; mod 2; mod 3; mod n; mod n; div 2}}");
    }
    family.fill(dice, &pattern)
}

/// It may speak of the quantity `Q`.
pub fn condition(family: &Family, dice: &mut Dice) -> String {
    let of_places = match family.stage {
        Stage::Numbers => "x {=; >} {y; LOW}; x = y {and; or} y = z",
        _ => "{any; all}(@ {=; >; <=} {LOW; HIGH} for CELLS); any(@ + 0 = n for CELLS)",
    };
    let common =
        "all equal; total {=; =; <; >=} {0; 1; n; n * n}; total mod 2 = {0; 1}; Q {=; =; <=; >} {0; 1; n}";
    family.fill(dice, &format!("{{{of_places}; {common}}}"))
}
