//! Random expressions, with no more brackets than they need.

use std::ops::RangeInclusive;

use super::dice::Dice;

/// How tightly a text holds together, from the loosest on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Grip {
    Implication,
    Or,
    And,
    Comparison,
    Worded,
    Sum,
    Product,
    Negative,
    Power,
    Atom,
}

struct Term(Grip, String);

/// What an expression may use.
#[derive(Clone, Default)]
pub struct Words {
    pub numbers: Vec<String>,
    /// Cells and tracked names, each with values that it can hold.
    pub places: Vec<(String, RangeInclusive<i64>)>,
    pub conditions: Vec<String>,
    /// How many functions over binders may be nested.
    pub loops: usize,
    /// Whether to keep to what automata can follow, and to what cannot fail.
    pub is_tame: bool,
}

impl Term {
    fn within(self, grip: Grip) -> String {
        if self.0 >= grip { self.1 } else { format!("({})", self.1) }
    }
}

fn constant(number: i64) -> Term {
    Term(if number < 0 { Grip::Negative } else { Grip::Atom }, number.to_string())
}

fn function(text: String) -> Term {
    Term(Grip::Atom, text)
}

fn joined(left: Term, operator: &str, right: Term) -> Term {
    let (own, of_left, of_right) = match operator {
        "min" | "max" | "gcd" => return function(format!("{operator}({}, {})", left.1, right.1)),
        "iff" | "implies" => (Grip::Implication, Grip::Or, Grip::Or),
        "or" => (Grip::Or, Grip::Or, Grip::And),
        "and" => (Grip::And, Grip::And, Grip::Comparison),
        "+" | "-" => (Grip::Sum, Grip::Sum, Grip::Product),
        "*" | "/" => (Grip::Product, Grip::Product, Grip::Negative),
        "^" => (Grip::Power, Grip::Atom, Grip::Negative),
        "div" | "mod" | "xor" => {
            let side = |term: &Term| if term.1.parse::<i64>().is_ok() { Grip::Negative } else { Grip::Atom };
            (Grip::Worded, side(&left), side(&right))
        }
        _ => (Grip::Comparison, Grip::Worded, Grip::Sum),
    };
    Term(own, format!("{} {operator} {}", left.within(of_left), right.within(of_right)))
}

fn relation(dice: &mut Dice) -> &'static str {
    dice.pick(&["=", "=", "!=", "<", "<=", ">", ">="])
}

impl Words {
    pub fn of(numbers: &[&str]) -> Words {
        Words { numbers: numbers.iter().map(|name| (*name).into()).collect(), ..Words::default() }
    }

    pub fn with(&self, number: &str) -> Words {
        Words { numbers: [&self.numbers[..], &[number.into(), number.into()]].concat(), ..self.clone() }
    }

    pub fn number(&self, dice: &mut Dice, depth: u32) -> String {
        self.integer(dice, depth).1
    }

    pub fn condition(&self, dice: &mut Dice, depth: u32) -> String {
        self.truth(dice, depth).1
    }

    fn name(&self, dice: &mut Dice) -> Term {
        let names: Vec<_> = self.numbers.iter().chain(self.places.iter().map(|(place, _)| place)).collect();
        if names.is_empty() { constant(dice.roll(0..=9)) } else { function(dice.pick(&names).clone()) }
    }

    fn linear(&self, dice: &mut Dice) -> Term {
        let name = self.name(dice);
        match dice.roll(0..=4) {
            0 => joined(name, dice.pick(&["+", "-"]), constant(dice.roll(1..=9))),
            1 => joined(constant(dice.pick(&[-2, -1, 2, 3])), "*", name),
            2 => joined(name, dice.pick(&["+", "-"]), self.name(dice)),
            _ => name,
        }
    }

    fn integer(&self, dice: &mut Dice, depth: u32) -> Term {
        let Some(below) = depth.checked_sub(1) else {
            return if dice.one_in(5) { constant(dice.roll(-3..=9)) } else { self.linear(dice) };
        };
        if self.loops > 0 && dice.one_in(3) {
            let word = dice.pick(&["min", "max", "sum", "count", "sum", "count", "gcd"]);
            let over = self.over(dice, word, below);
            return if self.is_tame && !word.starts_with('m') {
                joined(over, "mod", constant(dice.roll(2..=6)))
            } else {
                over
            };
        }
        let (inner, modulus) = (self.integer(dice, below), constant(dice.roll(2..=6)));
        let size = |term: Term| function(format!("abs({})", term.1));
        match dice.roll(0..=if self.is_tame { 9 } else { 14 }) {
            0 | 1 => joined(inner, dice.pick(&["+", "-", "-", "min", "max"]), self.integer(dice, below)),
            2 => joined(inner, "div", constant(dice.pick(&[-3, -2, 2, 3, 4, 5]))),
            3 => joined(inner, dice.pick(&["mod", "mod", "gcd"]), modulus),
            4 => size(inner),
            5 => joined(size(inner), "xor", size(self.integer(dice, below))),
            6 => joined(joined(inner, "*", self.linear(dice)), "mod", modulus),
            7 => {
                let name = self.name(dice).1;
                joined(Term(Grip::Product, format!("{name} * ({name} + 1) / 2")), "mod", modulus)
            }
            8 => joined(
                joined(constant(dice.roll(2..=7)), "^", size(self.linear(dice))),
                "mod",
                constant(dice.roll(2..=12)),
            ),
            9 => Term(Grip::Negative, format!("-{}", inner.within(Grip::Power))),
            10 | 11 => joined(inner, dice.pick(&["*", "*", "gcd"]), self.integer(dice, below)),
            12 => joined(
                inner,
                "^",
                if dice.one_in(4) {
                    joined(constant(2), "^", constant(dice.roll(0..=2)))
                } else {
                    constant(dice.roll(0..=3))
                },
            ),
            13 => function(format!(
                "{}({}, {}, {})",
                dice.choose("min; max; gcd"),
                inner.1,
                self.name(dice).1,
                modulus.1
            )),
            _ => joined(
                inner,
                dice.pick(&["div", "div", "mod", "mod", "mod", "/", "^"]),
                self.integer(dice, below),
            ),
        }
    }

    fn truth(&self, dice: &mut Dice, depth: u32) -> Term {
        if let Some(below) = depth.checked_sub(1) {
            match dice.roll(0..=if self.loops > 0 { 9 } else { 5 }) {
                0..=2 => {
                    let word = dice.pick(&["and", "and", "or", "or", "implies", "iff"]);
                    return joined(self.truth(dice, below), word, self.truth(dice, below));
                }
                3 => {
                    return Term(
                        Grip::Comparison,
                        format!("not {}", self.truth(dice, below).within(Grip::Comparison)),
                    );
                }
                4 | 5 => {}
                6 => {
                    return joined(
                        self.over(dice, "count", below),
                        relation(dice),
                        constant(dice.roll(0..=4)),
                    );
                }
                _ => {
                    let word = dice.pick(&["any", "all"]);
                    return self.over(dice, word, below);
                }
            }
        }
        if !self.conditions.is_empty() && dice.one_in(3) {
            return function(dice.pick(&self.conditions));
        }
        if !self.places.is_empty() && dice.one_in(2) {
            let (place, values) = dice.pick(&self.places);
            let other = if dice.one_in(4) {
                function(dice.pick(&self.places).0)
            } else {
                constant(dice.roll(values))
            };
            return joined(function(place), relation(dice), other);
        }
        let (left, modulus) = (self.compared(dice, depth), dice.roll(2..=5));
        match dice.roll(0..=if self.is_tame { 5 } else { 6 }) {
            0 => joined(left, relation(dice), self.compared(dice, depth.saturating_sub(1))),
            1 | 2 => joined(left, relation(dice), constant(dice.roll(0..=6))),
            3 => joined(
                joined(left, "mod", constant(modulus)),
                dice.pick(&["=", "!="]),
                constant(dice.roll(0..=1)),
            ),
            4 => {
                let equation = joined(left, dice.pick(&["=", "=", "!="]), constant(dice.roll(-1..=modulus)));
                Term(Grip::Comparison, format!("{} (mod {modulus})", equation.1))
            }
            5 => {
                let (low, middle) = (dice.roll(-1..=3), left.within(Grip::Sum));
                Term(
                    Grip::Comparison,
                    format!(
                        "{low} {} {middle} {} {}",
                        dice.choose("<; <=; !="),
                        relation(dice),
                        low + dice.roll(0..=5)
                    ),
                )
            }
            _ if dice.one_in(2) => function(format!("prime({})", left.1)),
            _ => function(format!("power({}, {})", left.1, dice.roll(1..=3))),
        }
    }

    /// Not a bare place, which may be compared only with what it can hold.
    fn compared(&self, dice: &mut Dice, depth: u32) -> Term {
        let term = self.integer(dice, depth);
        if self.places.iter().any(|(place, _)| *place == term.1) {
            joined(term, "+", self.name(dice))
        } else {
            term
        }
    }

    /// A function over a range or a set that depends on the names in scope.
    fn over(&self, dice: &mut Dice, word: &str, depth: u32) -> Term {
        let name = ["u", "v", "w"][self.loops - 1];
        let inner = Words { loops: self.loops - 1, ..self.with(name) };
        let mut body = || {
            if ["count", "any", "all"].contains(&word) {
                inner.truth(dice, depth)
            } else {
                inner.integer(dice, depth)
            }
        };
        let mentions_it =
            |term: &Term| term.1.split(|sign: char| !sign.is_alphabetic()).any(|part| part == name);
        let body = std::iter::repeat_with(&mut body).find(mentions_it).expect("there is no end to them").1;
        let low = if dice.one_in(3) { self.linear(dice) } else { constant(dice.roll(-2..=2)) }.1;
        let (high, may_be_empty) =
            (self.linear(dice).1, !word.starts_with('m') || !self.is_tame && dice.one_in(4));
        let domain = match dice.one_in(5) {
            true => format!("{{{high}, {low}, 1}}"),
            false if may_be_empty => format!("{low}..{high}"),
            false => format!("{low}..max({high}, {low})"),
        };
        let filter = if may_be_empty {
            dice.maybe(4, |dice| format!(" if {}", inner.truth(dice, 0).1))
        } else {
            String::new()
        };
        function(format!("{word}({body} for {name} in {domain}{filter})"))
    }
}
