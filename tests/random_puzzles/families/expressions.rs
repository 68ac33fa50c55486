//! Random expressions, each with an evaluator that shares no code with the library.

use std::rc::Rc;

use super::dice::Dice;

pub const NAMES: [&str; 6] = ["a", "b", "c", "i", "j", "k"];

/// Takes the values of the names in scope. Truth is 1.
type Meaning = dyn Fn(&[i128]) -> i128;

#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub value: Rc<Meaning>,
}

/// What an expression may use.
#[derive(Clone, Copy)]
pub struct Scope {
    pub names: usize,
    pub depth: u32,
    /// How many more binders may be nested.
    pub loops: u32,
}

impl Term {
    pub fn new(text: String, value: impl Fn(&[i128]) -> i128 + 'static) -> Term {
        Term { text, value: Rc::new(value) }
    }

    pub fn constant(number: i64) -> Term {
        Term::new(if number < 0 { format!("({number})") } else { number.to_string() }, move |_| number.into())
    }

    pub fn name(index: usize) -> Term {
        Term::new(NAMES[index].into(), move |values| values[index])
    }

    fn abs(self) -> Term {
        Term::new(format!("abs({})", self.text), move |values| (self.value)(values).abs())
    }

    pub fn with(self, operator: &'static str, other: Term) -> Term {
        let text = match operator {
            "min" | "max" | "gcd" => format!("{operator}({}, {})", self.text, other.text),
            _ => format!("({} {operator} {})", self.text, other.text),
        };
        Term::new(text, move |values| apply(operator, (self.value)(values), (other.value)(values)))
    }
}

fn apply(operator: &str, left: i128, right: i128) -> i128 {
    match operator {
        "+" | "sum" | "count" => left + right,
        "-" => left - right,
        "*" => left * right,
        "div" | "/" => (left * right.signum()).div_euclid(right.abs()),
        "mod" => left.rem_euclid(right),
        "xor" => left ^ right,
        "min" | "and" | "all" => left.min(right),
        "max" | "or" | "any" => left.max(right),
        "gcd" if right == 0 => left.abs(),
        "gcd" => apply("gcd", right, left % right),
        "=" | "iff" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        "<=" | "implies" => (left <= right).into(),
        ">" => (left > right).into(),
        ">=" => (left >= right).into(),
        _ => unreachable!("{operator}"),
    }
}

impl Scope {
    fn deeper(self) -> Scope {
        Scope { depth: self.depth.saturating_sub(1), ..self }
    }

    fn inside_loop(self) -> Scope {
        Scope { names: self.names + 1, loops: self.loops - 1, ..self.deeper() }
    }

    fn name(self, dice: &mut Dice) -> Term {
        let last = self.names as i64 - 1;
        Term::name(if dice.one_in(3) { last } else { dice.roll(0..=last) } as usize)
    }

    fn linear(self, dice: &mut Dice) -> Term {
        let name = self.name(dice);
        match dice.roll(0..=4) {
            0 => name.with(dice.pick(&["+", "-"]), Term::constant(dice.roll(1..=9))),
            1 => Term::constant(dice.pick(&[-2, -1, 2, 3])).with("*", name),
            2 => name.with(dice.pick(&["+", "-"]), self.name(dice)),
            _ => name,
        }
    }

    pub fn number(self, dice: &mut Dice) -> Term {
        if self.depth == 0 {
            return if dice.one_in(5) { Term::constant(dice.roll(-5..=20)) } else { self.linear(dice) };
        }
        let (inner, modulus) = (self.deeper(), Term::constant(dice.roll(2..=6)));
        match dice.roll(0..=if self.loops > 0 { 13 } else { 8 }) {
            0 | 1 => inner.number(dice).with(dice.pick(&["+", "-", "min", "max"]), inner.number(dice)),
            2 => inner.number(dice).with("div", Term::constant(dice.pick(&[-3, -2, 2, 3, 4, 5]))),
            3 => inner.number(dice).with(dice.pick(&["mod", "gcd"]), modulus),
            4 => inner.number(dice).abs(),
            5 => inner.number(dice).abs().with("xor", inner.number(dice).abs()),
            6 => inner.number(dice).with("*", self.linear(dice)).with("mod", modulus),
            7 => {
                let name = self.name(dice);
                let product = name.clone().with("*", name.with("+", Term::constant(1)));
                product.with("/", Term::constant(2)).with("mod", modulus)
            }
            8 => power(dice.roll(2..=7), self.linear(dice).abs(), dice.roll(2..=12)),
            9 => self.over(dice.pick(&["min", "max"]), dice),
            10 | 11 => self.over(dice.pick(&["sum", "count"]), dice).with("mod", modulus),
            _ => inner.number(dice),
        }
    }

    pub fn condition(self, dice: &mut Dice) -> Term {
        let (inner, comparison) = (self.deeper(), dice.pick(&["=", "!=", "<", "<=", ">", ">="]));
        let kinds = if self.depth == 0 {
            2
        } else if self.loops == 0 {
            4
        } else {
            8
        };
        match dice.roll(0..=kinds) {
            0 | 1 => self.number(dice).with(comparison, inner.number(dice)),
            2 => {
                let remainder = self.number(dice).with("mod", Term::constant(dice.roll(2..=5)));
                remainder.with(dice.pick(&["=", "!="]), Term::constant(dice.roll(0..=1)))
            }
            3 | 4 => {
                inner.condition(dice).with(dice.pick(&["and", "or", "implies", "iff"]), inner.condition(dice))
            }
            5 => self.over("count", dice).with(comparison, Term::constant(dice.roll(0..=5))),
            _ => self.over(dice.pick(&["any", "all"]), dice),
        }
    }

    /// A function over a range or a set that depends on the names in scope.
    fn over(self, function: &'static str, dice: &mut Dice) -> Term {
        let inner = self.inside_loop();
        let is_extreme = matches!(function, "min" | "max");
        let body = if is_extreme || function == "sum" { inner.number(dice) } else { inner.condition(dice) };
        let low = if dice.one_in(3) { self.linear(dice) } else { Term::constant(dice.roll(-2..=2)) };
        // `min` and `max` of nothing are errors.
        let high = if is_extreme { self.linear(dice).with("max", low.clone()) } else { self.linear(dice) };
        let filter = (!is_extreme && dice.one_in(4)).then(|| Scope { depth: 0, ..inner }.condition(dice));
        let is_set = dice.one_in(5);
        let range = match is_set {
            true => format!("{{{}, {}}}", low.text, high.text),
            false => format!("{}..{}", low.text, high.text),
        };
        let condition = filter.as_ref().map(|filter| format!(" if {}", filter.text)).unwrap_or_default();
        let text = format!("{function}({} for {} in {range}{condition})", body.text, NAMES[self.names]);
        Term::new(text, move |values| {
            let (low, high) = ((low.value)(values), (high.value)(values));
            let members = if is_set && low != high { vec![low, high] } else { (low..=high).collect() };
            let scopes = members.into_iter().map(|member| [values, &[member]].concat());
            let kept =
                scopes.filter(|values| filter.as_ref().is_none_or(|filter| (filter.value)(values) == 1));
            let terms = kept.map(|values| (body.value)(&values));
            terms.reduce(|left, right| apply(function, left, right)).unwrap_or((function == "all").into())
        })
    }
}

fn power(base: i64, exponent: Term, modulus: i64) -> Term {
    Term::new(format!("(({base}^{}) mod {modulus})", exponent.text), move |values| {
        let exponent = (exponent.value)(values);
        let digits = (0..64).rev().map(|place| (exponent >> place & 1) as u32);
        digits.fold(1, |power, digit| power * power * base.pow(digit) % modulus).into()
    })
}
