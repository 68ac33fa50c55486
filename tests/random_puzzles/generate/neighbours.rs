//! Puzzles that differ from a given one in a single word, sign or pair of brackets.

use itertools::Itertools;

use super::dice::Dice;

/// Any word of a line may be typed for any other.
const ALIKE: &str =
    "+ - *; div mod xor /; = != < <= > >=; += -= *= =; and or implies iff; min max gcd sum; all any;
    # . ?; row ring; grid torus; lamps signs pegs counts integers; on off; plus minus; wins loses; ask claim;
    clipped inside rotated reflected pinned; reachable tileable; rank grundy survivor total; for which";
const SPARE: [&str; 9] = ["not", "-", "only", "clipped", "inside", "rotated", "reflected", "pinned", "abs"];

fn tokens(text: &str) -> Vec<String> {
    let class = |c: &char| match c {
        '=' | '<' | '>' | '!' | '+' | '-' | '*' => Some(0),
        _ => c.is_alphanumeric().then_some(1),
    };
    let chars = text.chars().collect_vec();
    chars.chunk_by(|a, b| class(a).is_some() && class(a) == class(b)).map(String::from_iter).collect()
}

/// Most are valid puzzles.
pub fn neighbours(seed: u64, text: &str, count: usize) -> Vec<String> {
    let (dice, tokens) = (&mut Dice::new(!seed), tokens(text));
    let is_name = |token: &str| token.len() == 1 && token.chars().all(char::is_alphabetic);
    let names = tokens.iter().filter(|token| is_name(token)).collect_vec();
    let changed = |_| {
        let (mut tokens, at) = (tokens.clone(), dice.index(tokens.len()));
        let token = tokens[at].as_str();
        let alike = ALIKE.split(';').filter(|line| line.split_whitespace().contains(&token));
        let alike = alike.flat_map(str::split_whitespace).collect_vec();
        tokens[at] = match token.parse::<i64>() {
            Ok(number) => (number + dice.pick(&[-1, 1])).to_string(),
            _ if SPARE.contains(&token) && dice.one_in(2) => String::new(),
            _ if is_name(token) => dice.pick(&names).clone(),
            _ if token == "(" => {
                let mut depth = 0;
                let closing = tokens[at..].iter().position(|token| {
                    depth += i32::from(token == "(") - i32::from(token == ")");
                    depth == 0
                });
                tokens[at + closing?].clear();
                " ".into()
            }
            _ if alike.is_empty() => return None,
            _ => dice.pick(&alike).into(),
        };
        Some(tokens.concat()).filter(|other| other != text)
    };
    (0..20 * count).filter_map(changed).unique().take(count).collect()
}
