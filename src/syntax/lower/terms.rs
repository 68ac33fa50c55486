//! Lowers an expression, and gives it its type.

use super::{Lowering, Place};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::gather::Gather;
use crate::base::text::excerpt;
use crate::puzzle::{Op, Term, TermKind, Type};
use crate::syntax::cursor::Parsed;
use crate::syntax::tree::{Clause, Expr, ExprKind};

impl Lowering<'_> {
    pub(super) fn quote(&self, span: Span) -> String {
        excerpt(span.text(self.source))
    }

    pub(super) fn typed(&mut self, expr: &Expr, wanted: Type) -> Parsed<Term> {
        let (term, found) = self.term(expr)?;
        self.require(expr.span, found, wanted).map(|()| term)
    }

    pub(super) fn all_typed(&mut self, exprs: &[Expr], wanted: Type) -> Parsed<Vec<Term>> {
        exprs.iter().map(|expr| self.typed(expr, wanted)).gather()
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Parsed<Term> {
        self.typed(expr, Type::Number)
    }

    pub(super) fn require(&self, span: Span, found: Type, wanted: Type) -> Parsed<()> {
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
            Type::Cells => (
                "is a set of cells, which only a binder can run over",
                format!("write it like `flip [i] for i in {text}`"),
            ),
            Type::List | Type::Whole => ("can only be asked for by itself", format!("write `ask {text}`")),
        };
        Err(Diagnostic::at(span, format!("`{text}` {message}")).hint(hint))
    }

    pub(super) fn term(&mut self, expr: &Expr) -> Parsed<(Term, Type)> {
        let (span, mut name) = (expr.span, None);
        let (kind, found) = match &expr.kind {
            ExprKind::Number(number) => (TermKind::Number(number.clone()), Type::Number),
            ExprKind::Decimal(_) if !self.file.has_fractions() => {
                return Err(Diagnostic::at(span, "only whole numbers are allowed").hint("for a range write two dots, as in `1..5`; write a large number without separators; for fractions, declare values `of fractions`"));
            }
            ExprKind::Decimal(number) => {
                let [top, bottom] = number.as_fraction().map(|part| Term::new(TermKind::Number(part), span));
                (
                    if number.is_whole() { top.kind } else { TermKind::Apply(Op::Ratio, vec![top, bottom]) },
                    Type::Number,
                )
            }
            ExprKind::Apply(Op::Divide, operands) if self.file.has_fractions() => {
                (TermKind::Apply(Op::Ratio, self.all_typed(operands, Type::Number)?), Type::Number)
            }
            ExprKind::Name(written) => {
                let (meaning, found) = self.look_up(written)?;
                name = meaning.name;
                (meaning.kind, found)
            }
            ExprKind::Cell(indices) => (self.cell(indices, span)?, Type::Number),
            ExprKind::Total | ExprKind::AllEqual if !self.file.has_slots() && !self.file.has_entries() => {
                return Err(Diagnostic::at(
                    span,
                    format!("`{}` needs a board, a blackboard, heaps or tracked numbers", self.quote(span)),
                )
                .hint(if self.file.word.is_some() {
                    "of a word, ask `size` or `occurrences(\"A\")`"
                } else {
                    "declare a `board`, or `track` some numbers"
                }));
            }
            ExprKind::Occurrences(letters) => {
                self.require_letters(letters, span)?;
                (TermKind::Occurrences(letters.clone()), Type::Number)
            }
            ExprKind::Copies(tile) => {
                let counter = self.copies(tile, span)?;
                name = counter.name;
                (counter.kind, Type::Number)
            }
            ExprKind::Text(_) => {
                return Err(Diagnostic::at(span, "a string is not a value").hint("write a number"));
            }
            ExprKind::Total => (TermKind::Total, Type::Number),
            ExprKind::AllEqual => (TermKind::AllEqual, Type::Truth),
            ExprKind::Apply(op, operands) => {
                (TermKind::Apply(*op, self.all_typed(operands, op.signature().0)?), op.signature().1)
            }
            ExprKind::Compare(sides, ops) => (self.comparison(sides, ops, span)?, Type::Truth),
            ExprKind::Over(op, body, clause) => (self.over(*op, body, clause)?, op.signature().1),
            ExprKind::Query(query, argument) => {
                self.refuse_outside_questions(span)?;
                let argument = argument.as_ref().map(|argument| self.number(argument)).transpose()?;
                (TermKind::Query(*query, argument.map(Box::new)), query.result())
            }
            ExprKind::StaysPositive(cell) => {
                self.refuse_outside_questions(span)?;
                (TermKind::StaysPositive(Box::new(self.number(cell)?)), Type::Truth)
            }
            ExprKind::About(query, subject) => {
                self.refuse_outside_questions(span)?;
                (self.about(*query, subject)?, query.result())
            }
            ExprKind::AtGoal if self.file.goal.is_none() && !self.file.is_tiling() => {
                return Err(
                    Diagnostic::at(span, "`at goal` needs a goal").hint("add one, as in `goal all 0`")
                );
            }
            ExprKind::AtGoal => (TermKind::AtGoal, Type::Truth),
            ExprKind::Initial(inner) => {
                let (inner, found) = self.term(inner)?;
                (TermKind::Initial(Box::new(inner)), found)
            }
        };
        self.refuse_outside_play(&kind, span)?;
        if kind.reads_position() && !matches!(kind, TermKind::Heap) {
            self.require_a_position(span)?;
        }
        Ok((Term { kind, name, span }, found))
    }

    pub(super) fn require_a_position(&self, span: Span) -> Parsed<()> {
        let (what, hint) = match self.place {
            Place::Size | Place::Position => (
                "a position, but there is none here",
                "only moves, `goal when` and questions can; use a number or a parameter",
            ),
            Place::Move if self.file.heaps.is_some() => {
                ("all the heaps, but a move sees only its own", "write `heap`, or make them a `blackboard`")
            }
            Place::Goal if self.file.heaps.is_some() => {
                ("all the heaps, which have no goal", "ask `reachable(…)`, or make them a `blackboard`")
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::at(span, format!("`{}` reads {what}", self.quote(span))).hint(hint))
    }

    pub(super) fn require_letters(&self, letters: &str, span: Span) -> Parsed<()> {
        let refuse = |message: String, hint: String| Err(Diagnostic::at(span, message).hint(hint));
        let alphabet = super::patterns::alphabet(self.file);
        match letters.chars().find(|letter| !alphabet.contains(letter)) {
            _ if self.file.word.is_none() => refuse(
                "there is no word".into(),
                "add one, as in `word \"MI\"`; on a board, write `count(…)`".into(),
            ),
            _ if letters.is_empty() => {
                refuse("there are no letters to count".into(), "for the length, write `size`".into())
            }
            Some(stray) => refuse(
                format!("the word, the moves and the goal have no letter `{stray}`"),
                format!(
                    "their letters are {}; capitals differ from small letters",
                    excerpt(&itertools::join(alphabet, ", "))
                ),
            ),
            None => Ok(()),
        }
    }

    fn comparison(&mut self, sides: &[Expr], ops: &[Op], span: Span) -> Parsed<TermKind> {
        let (first, found) = self.term(&sides[0])?;
        if found == Type::Truth {
            let hint = if ops[0] == Op::Unequal { "`a iff not b`" } else { "`a iff b`" };
            return Err(Diagnostic::at(span, "conditions cannot be compared like numbers")
                .hint(format!("write {hint}, or just the condition itself")));
        }
        self.require(first.span, found, Type::Number)?;
        let mut lowered = self.all_typed(&sides[1..], Type::Number)?;
        lowered.insert(0, first);
        Ok(TermKind::Compare(lowered, ops.to_vec()))
    }

    fn refuse_outside_questions(&self, span: Span) -> Parsed<()> {
        if self.place == Place::Question {
            return Ok(());
        }
        if matches!(self.place, Place::Play | Place::Trend) {
            return Err(Diagnostic::at(
                span,
                format!("`{}` cannot stand inside a quantity or another query", self.quote(span)),
            )
            .hint("ask it by itself, or join the two with `and`"));
        }
        Err(Diagnostic::at(span, format!("`{}` is a query, allowed only in questions", self.quote(span)))
            .hint("use it after `ask` or `claim`"))
    }

    fn over(&mut self, op: Op, body: &Expr, clause: &Clause) -> Parsed<TermKind> {
        let outer = self.locals.len();
        let (clause, body) = (self.enter(clause)?, self.typed(body, op.signature().0)?);
        // Around a query, a binder that does nothing is surely a mistyped parameter.
        if body.contains(&TermKind::is_query) {
            self.refuse_unused(outer)?;
        }
        self.locals.truncate(outer);
        Ok(TermKind::Over(op, Box::new(body), Box::new(clause)))
    }

    pub(super) fn cell(&mut self, indices: &[Expr], span: Span) -> Parsed<TermKind> {
        self.require_coordinates(indices.len(), span, ["`[i]`", "`[r, c]`", "`[x, y, z]`"])?;
        self.all_typed(indices, Type::Number).map(TermKind::Cell)
    }

    /// How many numbers name a cell; 0 without a board.
    pub(super) fn dimensions(&self) -> usize {
        self.file.board.as_ref().map_or(0, |board| board.shape.dimensions())
    }

    pub(super) fn require_coordinates(&self, count: usize, span: Span, examples: [&str; 3]) -> Parsed<()> {
        match self.dimensions() {
            0 if self.file.blackboard.is_some() => {
                Err(Diagnostic::at(span, "this speaks of cells, but a blackboard's entries have no places")
                    .hint("name them with `take a, b`, or run over them with `x in blackboard`"))
            }
            0 => Err(Diagnostic::at(span, "this speaks of cells, but the puzzle has no board")
                .hint("declare one, as in `board row 5 of lamps`; a set is written `{1, 2}`")),
            wanted if wanted == count => Ok(()),
            wanted => {
                let numbers =
                    ["one number", "two numbers, its row and its column", "three numbers"][wanted - 1];
                Err(Diagnostic::at(span, format!("a cell of this board is named by {numbers}"))
                    .hint(format!("write it like {}", examples[wanted - 1])))
            }
        }
    }
}
