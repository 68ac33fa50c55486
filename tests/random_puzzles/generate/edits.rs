//! Changes to a finished text: other spellings, which keep its meaning, and slips, which do not.

use itertools::Itertools;

use super::dice::Dice;
use crate::naive::{KEYWORDS, QUOTES, SPELLINGS};

/// Lines that are wrong in most puzzles that have a parameter `k`.
const FAULTY_LINES: &str = "ask k + 1 mod 3; ask 2^k mod 5; ask k div 2 xor 1; ask k = 1 mod 3; ask k > 1 implies k > 2 iff k > 3;
    ask k + (k > 1); claim k; ask (k > 1) = (k > 2); ask for j in 1..3: k; ask nothing; let k = 2; let total = 2; let j = rank;
    let j = total; ask sum(j for j in 1..); ask for j in 1.., e in 1..: j + e; ask k + invariants; ask k / 7; ask k div 0;
    ask 2^(-k); ask power(4, 0); ask min(j for j in k..0); ask [9, 9, 9]; ask [99]; ask [9, 9]; ask survivor; ask grundy;
    ask tileable; ask fewest moves + 1; move: flip [1]; move: [1] *= 2; move: [1] =- 1; move: x += 1,000; move: [99] += 1;
    move: flip [1], [j] for j in board; move: flip [1, 1], [j, e] for j, e in board; move if [1] = 9: [1] += 1;
    move if x = 9: x += 1; move if [1, 1] = 9: [1, 1] += 1; move clipped inside: [1] += 1; move rotated: [1] += 1;
    move clipped:\n  | 1 1; move:\n  | 1 1\n  | 1; move:\n  | 1 ?; move for i, j in edges: k += 1; start all 0; move: [1] +=;
    tile:\n  | #; title \"A\"\ntitle \"B\"; ask removed(0); ask removed(9999); octal 0.8; move: k += 1";

/// Words for which another may be typed.
const NEAR_MISSES: [(&str, &str); 16] = [
    (" clipped", ""),
    (" inside", ""),
    (" inside", " clipped"),
    (" rotated", ""),
    ("ring", "row"),
    ("torus", "grid"),
    ("row", "ring"),
    ("pegs", "lamps"),
    ("lamps", "signs"),
    ("mod 3", "signs"),
    ("counts", "integers"),
    ("+=", "-="),
    ("move wins", "move loses"),
    ("leave only", "leave"),
    ("all 0, ", ""),
    (" < ", " <= "),
];

fn is_question(line: &str) -> bool {
    line.starts_with("ask") || line.starts_with("claim")
}

/// The same questions, about rules that differ by a number, a word or a move.
pub fn slightly_changed(dice: &mut Dice, text: &str) -> String {
    let (questions, mut rules): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| is_question(line));
    let is_whole_move = |index: usize| rules[index].starts_with("move") && !rules[index].ends_with(':');
    let moves = (0..rules.len()).filter(|index| is_whole_move(*index)).collect_vec();
    let removes_a_move = !moves.is_empty() && dice.one_in(4);
    if removes_a_move {
        rules.remove(dice.pick(&moves));
    }
    let mut rules = rules.join("\n");
    let words = NEAR_MISSES.iter().filter(|(word, _)| rules.contains(word)).collect_vec();
    let digits = rules.bytes().positions(|byte| byte.is_ascii_digit()).collect_vec();
    if !removes_a_move && !words.is_empty() && dice.one_in(3) {
        let (word, other) = dice.pick(&words);
        rules = rules.replacen(word, other, 1);
    } else if !removes_a_move && !digits.is_empty() {
        let at = dice.pick(&digits);
        let digit = i64::from(rules.as_bytes()[at] - b'0');
        rules.replace_range(
            at..=at,
            &(digit + if digit == 9 { -1 } else { dice.pick(&[-1, 1]) }).abs().to_string(),
        );
    }
    format!("{rules}\n{}", questions.join("\n"))
}

/// A puzzle that lies close to an error which other slips seldom make, on either side of it.
pub fn rare_slip(dice: &mut Dice) -> String {
    let (size, number) = (dice.roll(2..=4), dice.roll(-1..=3));
    let (entry, sign) = (dice.choose("1; 0; +"), dice.choose("*=; *=; +="));
    let shape = dice.choose(&format!("triangle {size}; grid 2 x {size}; ring {size}"));
    dice.choose(&format!(
        "board row {size} without [{number}] of lamps\nask rank; board ring {number} - {size} of pegs\nask rank;
        board graph {size} with 1-({number}) of lamps\nask invariants; track x as {size}..{number}\nask rank;
        board row 2 of signs\nstart | - {entry}\nask total + {size}; track x as signs\nmove: x {sign} {size}\nask rank;
        board row {size} of lamps\nmove: flip [{number}], [j] for j in board\nask rank;
        track x as mod {size}\nstart x = 1\nask x != {number} + 0 and x != {size};
        board {shape} of lamps\nask count(i < j for i, j in edges); track x as 0..{number} + 1\nstart x = {size}\nask x;
        track x as 0..{size}\nstart x = {size}\ngoal x = {number}\nask fewest moves + 1;
        heaps {size}, {number} - 2\noctal 0.3\nplay last move wins\nask grundy;
        circle {size} remove every {number} counting from 1\nask removed({number} + 2)"
    ))
}

pub fn with_a_faulty_line(dice: &mut Dice, text: &str) -> String {
    let (questions, rules): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| is_question(line));
    format!("{}\n{}\n{}", rules.join("\n"), dice.choose(FAULTY_LINES), questions.join("\n"))
}

pub fn respelt(dice: &mut Dice, text: &str) -> String {
    let (open, close) = dice.pick(&QUOTES);
    let heading = format!(
        "title{} {open}A #1 <puzzle>{close}\nstory {open}It has\nask in it, 100% & more.{close}",
        dice.pick(&["", ":"])
    );
    let lines = text
        .lines()
        .map(|line| if line.contains(['|', '"']) { line.into() } else { respelt_line(dice, line) });
    [heading].into_iter().chain(lines).join("\n")
}

fn respelt_line(dice: &mut Dice, line: &str) -> String {
    let mut line = line.to_owned();
    if line.starts_with("board") && !line.contains('*') {
        line = line.replace(" x ", dice.pick(&[" by ", " × "]));
    }
    for (spelling, meaning) in SPELLINGS {
        let plain = match spelling {
            "==" if !is_question(&line) => continue,
            "≡" | "≢" => {
                let Some(end) = line.find(" (mod ").filter(|_| dice.one_in(2)) else { continue };
                let (before, numeral) = line[..end].rsplit_once(' ').unwrap_or_default();
                let Some(left) = before.strip_suffix(&format!(" {meaning}")) else { continue };
                line = format!("{left} {spelling} {numeral}{}", &line[end..]);
                continue;
            }
            "²" if line.contains("^ 2 ^") => continue,
            "²" => " ^ 2 ".into(),
            _ if ["..", "(", ")", "[", "]", ",", ":", "neighbours"].contains(&meaning) => meaning.to_owned(),
            _ => format!(" {meaning} "),
        };
        // Three dots in a row would be read as two and one.
        if dice.one_in(4) && !line.contains("...") {
            let spelt = if spelling == "²" { "² ".into() } else { plain.replace(meaning, spelling) };
            line = line.replacen(&plain, &spelt, 1);
        }
    }
    let can_break = |(at, _): &(usize, &str)| {
        !KEYWORDS.iter().chain(&["=-"]).any(|keyword| line[at + 1..].starts_with(keyword))
    };
    let gaps = line.match_indices(' ').filter(can_break).map(|(at, _)| at).collect_vec();
    match dice.roll(0..=7) {
        0 if line.is_ascii() => line.to_uppercase(),
        1 => format!("  {line}  # ask \"why\n"),
        2 if !gaps.is_empty() => {
            let at = dice.pick(&gaps);
            format!("{}\n{}", &line[..at], &line[at + 1..])
        }
        3 => line.replace(" 10 ", " 1_0 ").replace(" 12", " 1_2"),
        _ => line,
    }
}
