//! Expressions, in one position at a time. True is 1, and false is 0.

use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::apply;
use super::layout::Layout;
use super::syntax::{Expression, Loop, Meaning, Symbol};
use super::{Int, Oracle, Outcome, Position, Stop};

pub const READ_OFF_THE_BOARD: Stop = Stop::Error("read off the board");

#[derive(Clone)]
pub struct Scope<'o> {
    pub oracle: &'o Oracle,
    /// The innermost come last. One that is named like a parameter sets it.
    pub names: Vec<(Symbol, Int)>,
    /// A question has none, since its binders may change it.
    pub layout: Option<Rc<Layout>>,
    /// Without one, the start is read.
    pub position: Option<Position>,
    /// Inside a query about play: the start, and how many moves have been made.
    pub play: Option<(Position, Int)>,
}

impl Scope<'_> {
    pub fn holds(&mut self, condition: &Expression) -> Outcome<bool> {
        Ok(self.value(condition)? == 1)
    }

    pub fn values(&mut self, expressions: &[Expression]) -> Outcome<Vec<Int>> {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    pub fn value(&mut self, expression: &Expression) -> Outcome<Int> {
        match expression {
            Expression::Number(number) => Ok(*number),
            Expression::Name(name) => self.named(*name, expression),
            Expression::Cell(_) => self.read(expression),
            Expression::Call(word, arguments) => self.call(word, arguments),
            Expression::Chain(sides, relations) => {
                let (mut left, mut holds) = (self.value(&sides[0])?, 1);
                for (relation, side) in relations.iter().zip(&sides[1..]) {
                    if holds == 1 || self.oracle.is_thorough {
                        let right = self.value(side)?;
                        (left, holds) = (right, holds & apply(relation, left, right)?);
                    }
                }
                Ok(holds)
            }
            Expression::Occurrences(letters) => self.occurrences(letters),
            Expression::Refused(kind) => Err(Stop::Error(kind)),
            Expression::Over(word, body, repeat) => self.over(word, body, repeat),
            Expression::Play(word, condition, counts_moves) => self
                .comes_to(condition, *word == "reachable", *counts_moves)
                .map(|is_met| (is_met == (*word == "reachable")).into()),
            Expression::Trend(trend, quantity) => self.keeps(trend, quantity).map(Int::from),
            Expression::Query(word, arguments) => {
                let arguments = self.values(arguments)?;
                self.instance()?.query(word, &arguments)
            }
        }
    }

    fn named(&mut self, name: Symbol, written: &Expression) -> Outcome<Int> {
        if let Some((_, value)) = self.names.iter().rev().find(|(bound, _)| *bound == name) {
            return Ok(*value);
        }
        match self.oracle.rules.names.get(name) {
            Some((_, Meaning::Parameter(definition) | Meaning::Quantity(definition))) => {
                self.value(definition)
            }
            Some((_, Meaning::Tracked(_))) => self.read(written),
            _ => Err(Stop::Error("unknown name")),
        }
    }

    pub fn layout(&self) -> Outcome<Rc<Layout>> {
        self.layout.clone().map_or_else(|| self.instance().map(|instance| instance.layout), Ok)
    }

    pub fn position(&self) -> Outcome<Position> {
        self.oracle.has_read.set(true);
        self.position.clone().map_or_else(|| self.instance()?.start(), Ok)
    }

    /// Where a cell or a tracked name is in a position. A cell off the board is nowhere.
    pub fn slot(&mut self, place: &Expression) -> Outcome<Option<usize>> {
        let layout = self.layout()?;
        match place {
            Expression::Cell(indices) => Ok(layout.slot(layout.cell(&self.values(indices)?)?)),
            Expression::Name(name) => match self.oracle.rules.names[*name].1 {
                Meaning::Tracked(index) if self.oracle.rules.blackboard.is_some() => {
                    Ok(Some(self.entries()?.len() + index))
                }
                Meaning::Tracked(index) => Ok(Some(layout.cells.len() + index)),
                _ => Err(Stop::Error("not a cell or a tracked name")),
            },
            _ => Err(Stop::Error("syntax")),
        }
    }

    fn read(&mut self, place: &Expression) -> Outcome<Int> {
        let slot = self.slot(place)?.ok_or(READ_OFF_THE_BOARD)?;
        Ok(self.position()?[slot])
    }

    fn call(&mut self, word: &str, arguments: &[Expression]) -> Outcome<Int> {
        match (word, arguments) {
            ("not", [inner]) => Ok(1 - self.value(inner)?),
            ("and" | "or" | "implies", [left, right]) => {
                let decisive = word != "and";
                match self.holds(left) {
                    Ok(holds) if holds == (word == "or") => Ok(decisive.into()),
                    Ok(_) => self.value(right),
                    // A side that has no value does not matter if the other decides.
                    Err(Stop::NoValue) if self.holds(right)? == decisive => Ok(decisive.into()),
                    Err(stop) => Err(stop),
                }
            }
            ("moves" | "stuck" | "at goal" | "initial", _) => self.read_play(word, arguments),
            ("total" | "all equal", _) if self.oracle.rules.heaps.is_some() => {
                Err(Stop::Error("no position to read"))
            }
            ("size", _) => Ok(self.entries()?.len() as Int),
            ("inversions", _) => {
                let (cells, position) = (self.layout()?.cells.len(), self.position()?);
                Ok(position[..cells]
                    .iter()
                    .array_combinations()
                    .filter(|[earlier, later]| earlier > later)
                    .count() as Int)
            }
            ("copies", _) => Err(Stop::Unknown),
            ("total", _) if self.oracle.rules.has_any_size() => {
                self.entries()?.iter().try_fold(0, |sum, entry| apply("+", sum, *entry))
            }
            ("all equal", _) if self.oracle.rules.has_any_size() => {
                Ok(self.entries()?.iter().all_equal().into())
            }
            ("factorial", [inner]) => match self.value(inner)? {
                ..0 => Err(Stop::Error("negative factorial")),
                number => (1..=number).try_fold(1, |product, factor| apply("*", product, factor)),
            },
            ("all equal", _) if self.layout()?.totalled() < 2 => Ok(1),
            ("total" | "all equal", _) => {
                let (count, position) = (self.layout()?.totalled(), self.position()?);
                match word {
                    "total" => position[..count].iter().try_fold(0, |sum, value| apply("+", sum, *value)),
                    _ => Ok(position[..count].iter().all_equal().into()),
                }
            }
            ("congruent", [left, right, modulus]) => {
                let (difference, modulus) =
                    (apply("-", self.value(left)?, self.value(right)?)?, self.value(modulus)?);
                if modulus < 0 {
                    Err(Stop::Unknown)
                } else {
                    Ok((apply("mod", difference, modulus)? == 0).into())
                }
            }
            ("abs" | "gcd" | "lcm", [inner]) => apply("gcd", self.value(inner)?, 0),
            ("prime", [inner]) => {
                let number = self.value(inner)?;
                for divisor in (2..).take_while(|divisor| divisor * divisor <= number) {
                    self.oracle.spend(1)?;
                    if number % divisor == 0 {
                        return Ok(0);
                    }
                }
                Ok((number >= 2).into())
            }
            _ => {
                let first = self.value(&arguments[0])?;
                arguments[1..].iter().try_fold(first, |left, right| apply(word, left, self.value(right)?))
            }
        }
    }

    fn over(&mut self, word: &str, body: &Expression, repeat: &Loop) -> Outcome<Int> {
        let (operator, mut result, decisive) = match word {
            "sum" | "count" => ("+", Some(0), None),
            "product" => ("*", Some(1), None),
            "gcd" | "xor" => (word, Some(0), None),
            "lcm" => (word, Some(1), None),
            "all" => ("min", Some(1), Some(0)),
            "any" => ("max", Some(0), Some(1)),
            _ => (word, None, None),
        };
        self.repeat(repeat, &mut |scope| {
            let value = scope.value(body)?;
            result = Some(result.map_or(Ok(value), |result| apply(operator, result, value))?);
            Ok(result != decisive || scope.oracle.is_thorough)
        })?;
        result.ok_or(Stop::Error("min or max of nothing"))
    }
}
