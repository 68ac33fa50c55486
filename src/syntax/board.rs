//! A board's shape and size, and the values that cells and tracked numbers take.

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{Board, Expr, Parameter, Shape, Size, Values};
use super::words;
use crate::base::diagnostic::Span;
use crate::base::text::fold;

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
        let word =
            ["row", "ring", "grid", "torus", "triangle", "graph"].into_iter().find(|word| self.eat(word));
        match word {
            Some("row" | "ring") => Ok(Shape::Box { sizes: vec![self.size()?], wraps: word == Some("ring") }),
            Some("grid" | "torus") => Ok(Shape::Box { sizes: self.two_sizes(parameters)?, wraps: word == Some("torus") }),
            Some("triangle") => Ok(Shape::Triangle(self.sum()?)),
            Some(_) => {
                let count = self.sum()?;
                Ok(Shape::Graph(count, if self.eat("with") { self.list(Self::edge)? } else { Vec::new() }))
            }
            None => Err(self.expected(
                "a shape",
                "write `row 5`, `ring 6`, `grid 4 x 4`, `torus 4 x 4`, `triangle 5`, `graph 3 with 1-2` or `drawn`",
            )),
        }
    }

    fn two_sizes(&mut self, parameters: &[Parameter]) -> Parsed<Vec<Size>> {
        let is_parameter = |key: &str| parameters.iter().any(|parameter| parameter.name.key == key);
        let written = self.span().text(self.source);
        if matches!(self.peek(), Kind::Word(word) if !is_parameter(word))
            && let Some((cut, _)) = written
                .match_indices(['x', 'X'])
                .take(8)
                .find(|(cut, _)| is_parameter(&fold(&written[..*cut])))
        {
            self.split_word(cut)?;
        }
        self.cross_separates = true;
        let rows = self.size()?;
        self.cross_separates = false;
        // The Cyrillic letter is what a Russian keyboard offers for the cross.
        let written = self.span().text(self.source);
        let after_by =
            written.strip_prefix("by").filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if let Some(rest) = written.strip_prefix(['x', 'X', 'х', 'Х']).or(after_by)
            && !rest.is_empty()
        {
            self.split_word(written.len() - rest.len())?;
        }
        if !["x", "by", "×", "х"].into_iter().any(|cross| self.eat(cross)) {
            return Err(
                self.expected("`x` and the number of columns", "give rows, then columns, as in `grid 4 x 5`")
            );
        }
        Ok(vec![rows, self.size()?])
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
        let hint =
            "write `lamps`, `signs`, `mod 3`, `integers`, `counts`, `pegs`, `squares` or a range like `0..9`";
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
