//! An expression about infinitely many puzzles, and the ways to ask about it.

use invarium::Value;
use itertools::Itertools;

use super::dice::Dice;
use super::{FarCase, Sample};
use crate::naive::Oracle;

pub struct Family {
    pub rules: String,
    /// Parameters, each with the first value of its open range.
    pub binders: Vec<(&'static str, i64)>,
    pub expression: String,
    /// How far beyond that the naive interpreter can follow.
    pub reach: i64,
}

impl Family {
    pub fn new(rules: String, binders: &[(&'static str, i64)], expression: &str, reach: i64) -> Family {
        Family { rules, binders: binders.into(), expression: expression.into(), reach }
    }

    fn text(&self, question: &str) -> String {
        let parameters = self.binders.iter().map(|(name, least)| format!("let {name} = {least}\n")).join("");
        format!("{parameters}{}\n{question}", self.rules)
    }

    fn ranges(&self) -> String {
        self.binders.iter().map(|(name, least)| format!("{name} in {least}..")).join(", ")
    }

    /// The naive value, this far beyond the first value of each range.
    fn value(&self, distances: &[i64]) -> Option<Value> {
        let settings = self
            .binders
            .iter()
            .zip(distances)
            .map(|((name, least), distance)| (*name, (least + distance).into()))
            .collect_vec();
        Oracle::read(&self.text(&format!("ask {}", self.expression)), &settings, 10_000).ok()?.value().ok()
    }

    /// A condition that the expression has this value.
    fn has(&self, value: &Value) -> String {
        match value {
            Value::Integer(number) => format!("({}) = {number}", self.expression),
            Value::Truth(false) => format!("not ({})", self.expression),
            _ => format!("({})", self.expression),
        }
    }

    fn compared(&self, relation: &str, distances: &[i64]) -> String {
        self.binders
            .iter()
            .zip(distances)
            .map(|((name, least), distance)| format!("{name} {relation} {}", least + distance))
            .join(" and ")
    }

    pub fn sample(&self, dice: &mut Dice) -> Sample {
        let first = self.value(&vec![0; self.binders.len()]).unwrap_or(Value::Truth(true));
        let claim = match (dice.roll(0..=7), &self.binders[..]) {
            (0..=5, [(name, least)]) => {
                let form = if matches!(first, Value::Truth(_)) && !dice.one_in(6) && self.is_condition() {
                    "which"
                } else {
                    "for"
                };
                let size = dice.roll(self.reach.min(150)..=(3 * self.reach).min(190)) + least;
                let far = FarCase {
                    text: self.text(&format!("ask {}", self.expression)),
                    name,
                    least: *least,
                    size,
                };
                let text = self.text(&format!("ask {form} {}: {}", self.ranges(), self.expression));
                return Sample { far: (self.reach < 200).then_some(far), ..Sample::new(text) };
            }
            (6, [_]) => self.guessed_pattern(dice),
            (0..=3, _) => self.known_cases(dice),
            _ => {
                let distances = self.binders.iter().map(|_| dice.roll(0..=self.reach)).collect_vec();
                format!(
                    "{} implies not {}",
                    self.compared(">=", &distances),
                    self.has(&self.value(&distances).unwrap_or(first))
                )
            }
        };
        Sample::new(self.text(&format!("claim for {}: {claim}", self.ranges())))
    }

    fn is_condition(&self) -> bool {
        Oracle::read(&self.text(&format!("claim {}", self.expression)), &[], 0).is_ok()
    }

    /// A true claim, which can be proved only by way of all cases.
    fn known_cases(&self, dice: &mut Dice) -> String {
        let clauses = (1..=4).filter_map(|quarters| {
            let distances =
                self.binders.iter().map(|_| dice.roll(0..=self.reach * quarters / 4)).collect_vec();
            Some(format!(
                "({} implies {}) and ",
                self.compared("=", &distances),
                self.has(&self.value(&distances)?)
            ))
        });
        format!("{}{}", clauses.collect::<String>(), self.compared(">=", &vec![0; self.binders.len()]))
    }

    /// That the first values go on as they seem to, perhaps with an exception that a short search misses.
    fn guessed_pattern(&self, dice: &mut Dice) -> String {
        let (name, least) = self.binders[0];
        let values = (0..self.reach.min(24)).map_while(|distance| self.value(&[distance])).collect_vec();
        let (skipped, tail) = (values.len() / 4, &values[values.len() / 4..]);
        let Some(period) = (1..=tail.len())
            .find(|period| tail.iter().zip(&tail[*period..]).all(|(one, other)| one == other))
        else {
            return self.known_cases(dice);
        };
        let first = least + skipped as i64;
        let members = (0..period)
            .filter(|place| tail[*place] == tail[0])
            .map(|place| format!("{name} = {} (mod {period})", first + place as i64));
        let exception = dice.maybe(2, |dice| {
            format!(
                " {} {}",
                dice.choose(&format!("or {name} =; and {name} !=; or {name} >")),
                least + dice.roll(self.reach / 2..=self.reach)
            )
        });
        format!(
            "{name} >= {first} implies ({} iff ({}){exception})",
            self.has(&tail[0]),
            members.format(" or ")
        )
    }

    /// A claim about every start of every size.
    pub fn about_every_start(&self) -> Sample {
        Sample::new(self.text(&format!("claim for {}, every start: {}", self.ranges(), self.expression)))
    }
}
