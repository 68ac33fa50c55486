//! A board's shape and size, and the values that cells and tracked numbers take.

use std::ops::RangeInclusive;

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{Board, Expr, ExprKind, Parameter, Shape, Size, Values};
use super::words;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::text::fold;

/// The Cyrillic letter is what a Russian keyboard offers for the cross.
const CROSSES: [&str; 4] = ["x", "by", "×", "х"];

impl Cursor<'_> {
    pub fn board(&mut self, start: Span, parameters: &[Parameter]) -> Parsed<Board> {
        let shape = if self.eat("drawn") { None } else { Some(self.shape(parameters)?) };
        let without = if self.eat("without") { self.list(Self::operand)? } else { Vec::new() };
        self.expect("of", "say what the cells hold, as in `board grid 5 x 5 of lamps`")?;
        let values = self.values_or_states()?;
        let shape = match shape {
            Some(shape) => shape,
            None => {
                self.eat(":");
                Shape::Drawn(self.picture()?)
            }
        };
        Ok(Board { shape, without, values, span: self.since(start) })
    }

    fn shape(&mut self, parameters: &[Parameter]) -> Parsed<Shape> {
        let word = ["row", "ring", "grid", "torus", "box", "line", "plane", "triangle", "graph"]
            .into_iter()
            .find(|word| self.eat(word));
        let (start, wraps) = (self.span(), matches!(word, Some("ring" | "torus")));
        let shape =
            |axes: Vec<[Option<Expr>; 2]>, span: Span| match axes.iter().all(|[_, last]| last.is_some()) {
                true => Ok(Shape::Box {
                    sizes: axes
                        .into_iter()
                        .filter_map(|[first, last]| Some(Size { first, last: last? }))
                        .gather(),
                    wraps,
                }),
                false if wraps || axes.len() > 2 => Err(Diagnostic::at(span, "this size has no end")
                    .hint("give its last number; only a `row` or a `grid` may be endless")),
                false => {
                    let from_one = |[first, last]: [Option<Expr>; 2]| {
                        [first.or(Some(Expr::new(ExprKind::Number(Int::ONE), span))), last]
                    };
                    Ok(Shape::Endless(axes.into_iter().map(from_one).gather()))
                }
            };
        match word {
Some("row" | "ring") => shape(self.sides(1..=1, parameters)?, self.since(start)),
Some("grid" | "torus") => shape(self.sides(2..=2, parameters)?, self.since(start)),
Some("box") => shape(self.sides(3..=3, parameters)?, self.since(start)),
Some("line") => Ok(Shape::Endless(vec![[None, None]])),
Some("plane") => Ok(Shape::Endless(vec![[None, None], [None, None]])),
Some("triangle") => Ok(Shape::Triangle(self.sum()?)),
            Some(_) => {
                let count = self.sum()?;
                Ok(Shape::Graph(count, if self.eat("with") { self.list(Self::edge)? } else { Vec::new() }))
            }
            None => Err(self.expected(
                "a shape",
                "write `row 5`, `ring 6`, `grid 4 x 4`, `torus 4 x 4`, `box 3 x 3 x 3`, `line`, `plane`, `triangle 5`, `graph 3 with 1-2` or `drawn`",
            )),
        }
    }

    /// Sizes with crosses between them. Each has its first number if that is given, and its last if it has one.
    pub fn sides(
        &mut self,
        counts: RangeInclusive<usize>,
        parameters: &[Parameter],
    ) -> Parsed<Vec<[Option<Expr>; 2]>> {
        let (is_parameter, mut sides) =
            (|key: &str| parameters.iter().any(|parameter| parameter.name.key == key), Vec::new());
        loop {
            let (is_last, written) = (sides.len() + 1 == *counts.end(), self.span().text(self.source));
            if !is_last
                && matches!(self.peek(), Kind::Word(word) if !is_parameter(word))
                && let Some((cut, _)) = written
                    .match_indices(['x', 'X'])
                    .take(8)
                    .find(|(cut, _)| is_parameter(&fold(&written[..*cut])))
            {
                self.split_word(cut)?;
            }
            self.cross_separates = !is_last;
            let bound = self.sum()?;
            sides.push(match self.eat("..") {
                true if self.ends_a_size(&is_parameter) => [Some(bound), None],
                true => [Some(bound), Some(self.sum()?)],
                false => [None, Some(bound)],
            });
            self.cross_separates = false;
            if is_last || !self.cross()? {
                break;
            }
        }
        match counts.contains(&sides.len()) {
            true => Ok(sides),
            false if sides.len() == 1 => {
                Err(self
                    .expected("`x` and the number of columns", "give rows, then columns, as in `grid 4 x 5`"))
            }
            false => Err(self.expected("`x` and a third size", "give all three, as in `box 3 x 4 x 5`")),
        }
    }

    /// After `..`: whether the size is left open.
    fn ends_a_size(&self, is_parameter: &dyn Fn(&str) -> bool) -> bool {
        match self.peek() {
            Kind::Word(word) if CROSSES.contains(&word.as_str()) => {
                !is_parameter(word) || matches!(self.ahead(1), Kind::Number(_))
            }
            Kind::Word(word) => (word == "of" || word == "without") && !is_parameter(word),
            kind => *kind == Kind::Sign("×"),
        }
    }

    fn cross(&mut self) -> Parsed<bool> {
        let written = self.span().text(self.source);
        let after_by =
            written.strip_prefix("by").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(rest) = written.strip_prefix(['x', 'X', 'х', 'Х']).or(after_by)
            && !rest.is_empty()
        {
            self.split_word(written.len() - rest.len())?;
        }
        Ok(CROSSES.into_iter().any(|cross| self.eat(cross)))
    }

    pub fn size(&mut self) -> Parsed<Size> {
        let bound = self.sum()?;
        Ok(if self.eat("..") {
            Size { first: Some(bound), last: self.sum()? }
        } else {
            Size { first: None, last: bound }
        })
    }

    fn edge(&mut self) -> Parsed<[Expr; 2]> {
        let from = self.operand()?;
        self.expect("-", "write the edges like `1-2, 2-3`")?;
        Ok([from, self.operand()?])
    }

    pub fn values(&mut self) -> Parsed<Values> {
        match words::KINDS_OF_VALUE.into_iter().find(|word| self.eat(word)) {
            Some("lamps") => return Ok(Values::Lamps),
            Some("signs") => return Ok(Values::Signs),
            Some("integers") => return Ok(Values::Integers),
            Some("pegs") => return Ok(Values::Pegs),
            Some("counts") => return Ok(Values::Counts),
            Some("squares") => return Ok(Values::Squares),
            Some(_) => return Ok(Values::Mod(self.sum()?)),
            None => {}
        }
        // As a parameter, it would begin a range.
        if self.is(0, "fractions") && (*self.ahead(1) == Kind::End || self.is(1, ":")) {
            self.advance();
            return Ok(Values::Fractions);
        }
        let hint = "write `lamps`, `signs`, `mod 3`, `integers`, `fractions`, `counts`, `pegs`, `squares` or a range like `0..9`";
        let unknown = self.expected("a kind of value", hint);
        if *self.peek() == Kind::End {
            return Err(unknown);
        }
        let least = self.sum()?;
        if !self.eat("..") {
            return Err(unknown);
        }
        let is_open = *self.peek() == Kind::End || self.is(0, ":");
        Ok(Values::Between(least, if is_open { None } else { Some(self.sum()?) }))
    }
}
