//! Gives each expression its type.

use std::collections::HashMap;

use super::cursor::Parsed;
use super::scope::Local;
use super::syntax::{Clause, Expr, ExprKind, Name, Op, ParameterSet, Query};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::text::excerpt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number,
    Truth,
    /// `invariants`, or the parts of a split.
    List,
    /// A query that can only be a whole question.
    Whole,
}

/// Where an expression stands, which decides what it may read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A parameter, a size or a bound: only earlier parameters.
    Size,
    /// The start or a goal position: the board's shape too, but not its values.
    Position,
    Move,
    Goal,
    Question,
}

/// What the rest of the file provides.
#[derive(Default)]
pub struct Surroundings {
    pub globals: HashMap<String, (ExprKind, Name)>,
    /// How many numbers name a cell; 0 without a board.
    pub dimensions: usize,
    pub has_slots: bool,
    pub has_heaps: bool,
}

pub struct Typer<'a> {
    pub source: &'a str,
    pub surroundings: &'a Surroundings,
    pub place: Place,
    pub locals: Vec<Local>,
    /// The parameters named so far.
    pub parameters: ParameterSet,
}

impl Typer<'_> {
    fn quote(&self, span: Span) -> String {
        excerpt(span.text(self.source))
    }

    pub fn require(&mut self, expr: &mut Expr, wanted: Type) -> Parsed<()> {
        let found = self.type_of(expr)?;
        self.compare_types(expr.span, found, wanted)
    }

    fn compare_types(&self, span: Span, found: Type, wanted: Type) -> Parsed<()> {
        if found == wanted {
            return Ok(());
        }
        let text = self.quote(span);
        let (message, hint) = match found {
            Type::Number => (
                "is a number, but a condition is needed here",
                format!("compare it with something, as in `{text} != 0`"),
            ),
            Type::Truth => (
                "is true or false, but a number is needed here",
                "join conditions with `and`, `or` or `iff`; `count(… for …)` counts the true ones".to_owned(),
            ),
            Type::List if self.place == Place::Move => (
                "is a list of parts, which can only be left",
                format!("write `leave {text}` or `leave only {text}`"),
            ),
            _ => ("can only be asked for by itself", format!("write `ask {text}`")),
        };
        Err(Diagnostic::at(span, format!("`{text}` {message}")).hint(hint))
    }

    pub fn require_all(&mut self, exprs: &mut [Expr], wanted: Type) -> Parsed<()> {
        exprs.iter_mut().try_for_each(|expr| self.require(expr, wanted))
    }

    pub fn type_of(&mut self, expr: &mut Expr) -> Parsed<Type> {
        let span = expr.span;
        let found = match &mut expr.kind {
            ExprKind::Name(name) => {
                let (meaning, found) = self.look_up(name)?;
                expr.kind = meaning;
                found
            }
            ExprKind::Cell(indices) => {
                self.cell(indices, span)?;
                Type::Number
            }
            ExprKind::Total | ExprKind::AllEqual if !self.surroundings.has_slots => {
                return Err(Diagnostic::at(
                    span,
                    format!("`{}` needs a board or tracked numbers", self.quote(span)),
                )
                .hint("declare a `board` or `track` some numbers; it does not apply to heaps"));
            }
            ExprKind::AllEqual => Type::Truth,
            ExprKind::Apply(op, operands) => {
                self.require_all(operands, signature(*op).0)?;
                signature(*op).1
            }
            ExprKind::Compare(operands, ops) => {
                let first = self.type_of(&mut operands[0])?;
                if first == Type::Truth {
                    let hint = if ops[0] == Op::Unequal { "`a iff not b`" } else { "`a iff b`" };
                    return Err(Diagnostic::at(span, "conditions cannot be compared like numbers")
                        .hint(format!("write {hint}, or just the condition itself")));
                }
                self.compare_types(operands[0].span, first, Type::Number)?;
                self.require_all(&mut operands[1..], Type::Number)?;
                Type::Truth
            }
            ExprKind::Over(op, body, clause) => {
                self.over(body, clause, signature(*op).0)?;
                signature(*op).1
            }
            ExprKind::Query(query, argument) => {
                self.refuse_outside_questions(span)?;
                argument.iter_mut().try_for_each(|argument| self.require(argument, Type::Number))?;
                query_type(*query)
            }
            ExprKind::StaysPositive(cell) => {
                self.refuse_outside_questions(span)?;
                self.require(cell, Type::Number)?;
                Type::Truth
            }
            _ => Type::Number,
        };
        if expr.kind.reads_position() && matches!(self.place, Place::Size | Place::Position) {
            return Err(Diagnostic::at(
                span,
                format!("`{}` reads a position, but there is none here", self.quote(span)),
            )
            .hint("only moves, `goal when` and questions can; use a number or a parameter"));
        }
        Ok(found)
    }

    fn refuse_outside_questions(&self, span: Span) -> Parsed<()> {
        if self.place == Place::Question {
            return Ok(());
        }
        Err(Diagnostic::at(span, format!("`{}` is a query, allowed only in questions", self.quote(span)))
            .hint("use it after `ask` or `claim`"))
    }

    fn over(&mut self, body: &mut Expr, clause: &mut Clause, wanted: Type) -> Parsed<()> {
        let outer = self.locals.len();
        self.enter(clause)?;
        self.require(body, wanted)?;
        // Around a query, a binder that does nothing is surely a mistyped parameter.
        if body.contains(&|kind| matches!(kind, ExprKind::Query(..))) {
            self.refuse_unused(outer)?;
        }
        self.locals.truncate(outer);
        Ok(())
    }

    pub fn cell(&mut self, indices: &mut [Expr], span: Span) -> Parsed<()> {
        self.require_coordinates(indices.len(), span, ["`[i]`", "`[r, c]`"])?;
        self.require_all(indices, Type::Number)
    }

    pub fn require_coordinates(&self, count: usize, span: Span, examples: [&str; 2]) -> Parsed<()> {
        match self.surroundings.dimensions {
            0 => Err(Diagnostic::at(span, "this speaks of cells, but the puzzle has no board")
                .hint("declare one, as in `board row 5 of lamps`; a set is written `{1, 2}`")),
            wanted if wanted == count => Ok(()),
            wanted => {
                let numbers = ["one number", "two numbers, its row and its column"][wanted - 1];
                Err(Diagnostic::at(span, format!("a cell of this board is named by {numbers}"))
                    .hint(format!("write it like {}", examples[wanted - 1])))
            }
        }
    }
}

impl Expr {
    /// Whether a resolved expression is true or false, rather than a number.
    pub fn is_condition(&self) -> bool {
        match &self.kind {
            ExprKind::Apply(op, _) | ExprKind::Over(op, ..) => signature(*op).1 == Type::Truth,
            ExprKind::Query(query, _) => query_type(*query) == Type::Truth,
            kind => matches!(kind, ExprKind::Compare(..) | ExprKind::AllEqual | ExprKind::StaysPositive(_)),
        }
    }
}

/// The type of an operator's operands, and of its result.
fn signature(op: Op) -> (Type, Type) {
    match op {
        Op::Not | Op::And | Op::Or | Op::Implies | Op::Iff => (Type::Truth, Type::Truth),
        Op::Count => (Type::Truth, Type::Number),
        Op::IsPrime | Op::IsPower | Op::Congruent => (Type::Number, Type::Truth),
        _ => (Type::Number, Type::Number),
    }
}

fn query_type(query: Query) -> Type {
    match query {
        Query::Reachable | Query::Tileable | Query::AlwaysSolvable | Query::FirstPlayerWins => Type::Truth,
        Query::Invariants => Type::List,
        Query::LosingPositions | Query::WinningMoves | Query::Period => Type::Whole,
        _ => Type::Number,
    }
}
