//! Gives each name in an expression its meaning, and each expression its type.

use std::collections::HashMap;

use super::cursor::{MOST_NESTING, Parsed};
use super::syntax::{Binder, Clause, Expr, ExprKind, Name, Op, ParameterSet, Query, Source};
use super::words;
use crate::base::diagnostic::{Diagnostic, Problem, Span, nearest};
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
    pub has_edges: bool,
    pub has_slots: bool,
    pub has_heaps: bool,
}

pub struct Local {
    name: Name,
    kind: Type,
    pub is_used: bool,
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

    fn require_all(&mut self, exprs: &mut [Expr], wanted: Type) -> Parsed<()> {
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

    fn require_coordinates(&self, count: usize, span: Span, examples: [&str; 2]) -> Parsed<()> {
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

    pub fn look_up(&mut self, name: &Name) -> Parsed<(ExprKind, Type)> {
        if let Some(index) = self.locals.iter().rposition(|local| local.name.key == name.key) {
            self.locals[index].is_used = true;
            return Ok((ExprKind::Local(index), self.locals[index].kind));
        }
        if name.key == "heap" && self.surroundings.has_heaps && self.place == Place::Move {
            return Ok((ExprKind::Heap, Type::Number));
        }
        let Some((meaning, declared)) = self.surroundings.globals.get(&name.key) else {
            return Err(self.unknown(name));
        };
        if declared.span.start > name.span.start {
            return Err(Diagnostic::at(name.span, format!("`{}` is used before it is declared", name.text))
                .hint(format!(
                    "move its declaration, on line {}, above this one",
                    declared.span.line(self.source)
                )));
        }
        if let ExprKind::Parameter(index) = meaning {
            self.parameters.insert(*index);
        }
        Ok((meaning.clone(), Type::Number))
    }

    /// The declared names, in the order of the file.
    fn global_names(&self, wanted: impl Fn(&ExprKind) -> bool) -> Vec<&str> {
        let mut names: Vec<_> = self.surroundings.globals.values().filter(|entry| wanted(&entry.0)).collect();
        names.sort_by_key(|(_, name)| name.span.start);
        names.into_iter().map(|(_, name)| name.text.as_str()).collect()
    }

    fn unknown(&self, name: &Name) -> Problem {
        let problem = Diagnostic::at(name.span, format!("`{}` is not declared", excerpt(&name.text)));
        let mut known = self.global_names(|_| true);
        known.extend(self.locals.iter().map(|local| local.name.text.as_str()));
        for word in words::operands().filter(|word| word.len() > 2 && name.key.len() > 2) {
            known.push(word);
        }
        let query = words::QUERIES.iter().find(|entry| entry.0.split(' ').any(|word| word == name.key));
        let hint = match (name.key.as_str(), query) {
            ("heap", _) => "`heap` is the size of the heap in a move, once `heaps` are declared".to_owned(),
            ("true" | "false", _) => "write the condition by itself, or `not` before it".to_owned(),
            ("unreachable" | "impossible" | "unsolvable", _) => "did you mean `not reachable`?".to_owned(),
            ("infinity" | "inf", _) => {
                "leave a range open by ending it at the dots, as in `n in 1..`".to_owned()
            }
            ("tiling" | "tilings" | "tiled", _) => "did you mean `tileable`?".to_owned(),
            ("solvable" | "possible", _) => "did you mean `reachable`, or `always solvable`?".to_owned(),
            (_, Some((phrase, _))) if self.place == Place::Question => format!("did you mean `{phrase}`?"),
            _ => {
                let name_text = excerpt(&name.text);
                let hint = format!("declare it with `let {name_text} = …` or `track`, or bind it with `for`");
                return problem.suggest(&name.key, known, hint);
            }
        };
        problem.hint(hint)
    }

    /// Brings a clause's binders into scope. The caller truncates `locals` when the scope ends.
    pub fn enter(&mut self, clause: &mut Clause) -> Parsed<()> {
        for binder in &mut clause.binders {
            if matches!(binder.source, Source::From(_)) {
                return Err(Diagnostic::at(binder.span, "this range has no end")
                    .hint("give its last value, as in `1..9`; only a question's own range may be open"));
            }
            self.bind(binder)?;
        }
        clause.condition.iter_mut().try_for_each(|condition| self.require(condition, Type::Truth))
    }

    pub fn bind(&mut self, binder: &mut Binder) -> Parsed<()> {
        let kind = self.source(binder)?;
        for (name, sets) in binder.names.iter().zip(&mut binder.sets) {
            let global = self.surroundings.globals.get(&name.key);
            if let (Place::Question, Some((ExprKind::Parameter(index), _))) = (self.place, global) {
                *sets = Some(*index);
            }
            let same_binder =
                self.locals.iter().map(|local| &local.name).filter(|other| other.key == name.key);
            let earlier = match sets {
                Some(_) => same_binder.into_iter().find(|other| other.span.start >= binder.span.start),
                None => same_binder
                    .chain(global.map(|entry| &entry.1))
                    .find(|other| other.span.start < name.span.start),
            };
            if let Some(earlier) = earlier {
                return Err(declared_twice(name, earlier, self.source));
            }
            if self.locals.len() == MOST_NESTING {
                return Err(Diagnostic::at(
                    name.span,
                    format!("more than {MOST_NESTING} binders are in scope, the limit"),
                )
                .hint("split the statement into several"));
            }
            self.locals.push(Local { name: name.clone(), kind, is_used: sets.is_some() });
        }
        Ok(())
    }

    fn source(&mut self, binder: &mut Binder) -> Parsed<Type> {
        let (count, span) = (binder.names.len(), binder.span);
        let refuse = |message: &str, hint: &str| Err(Diagnostic::at(span, message).hint(hint));
        match &mut binder.source {
            Source::Board | Source::Neighbours(_) | Source::Edges if self.place == Place::Size => {
                return refuse(
                    "a parameter or a size cannot depend on the board",
                    "use a range, like `1..n`",
                );
            }
            Source::Board => self.require_coordinates(
                count,
                span,
                ["`i in board`, or `i in board, j in board` for two cells", "`r, c in board`"],
            )?,
            Source::Neighbours(cell) => {
                let examples = ["`j in neighbours(i)`", "`a, b in neighbours(r, c)`"];
                self.require_coordinates(count, span, examples)?;
                self.require_coordinates(cell.len(), span, examples)?;
                self.require_all(cell, Type::Number)?;
            }
            Source::Edges if !self.surroundings.has_edges => {
                return refuse(
                    "only graphs, rows and rings have `edges`",
                    "on a grid, use `a, b in neighbours(r, c)`",
                );
            }
            Source::Edges if count != 2 => return refuse("an edge has two ends", "write `i, j in edges`"),
            Source::Edges => {}
            _ if count != 1 => {
                return refuse(
                    "this gives one value at a time",
                    "give each name its own range: `i in 1..3, j in 1..3`",
                );
            }
            Source::Splits(..) if !(self.surroundings.has_heaps && self.place == Place::Move) => {
                return refuse(
                    "`splits` belongs in a move on heaps",
                    "write `move for p in splits(heap, 2): leave p`",
                );
            }
            Source::Range(a, b) | Source::Splits(a, b) => {
                self.require(a, Type::Number)?;
                self.require(b, Type::Number)?;
            }
            Source::From(first) => self.require(first, Type::Number)?,
            Source::Set(members) => self.require_all(members, Type::Number)?,
        }
        Ok(if matches!(binder.source, Source::Splits(..)) { Type::List } else { Type::Number })
    }

    /// Refuses a question's binder, from the `first` in scope on, that is neither a parameter nor used.
    pub fn refuse_unused(&self, first: usize) -> Parsed<()> {
        let Some(Local { name, .. }) = self.locals[first..].iter().find(|local| !local.is_used) else {
            return Ok(());
        };
        let parameters = self.global_names(|kind| matches!(kind, ExprKind::Parameter(_)));
        let hint = match nearest(&name.key, parameters.iter().copied()) {
            Some(parameter) => format!("did you mean `{parameter}`?"),
            None if parameters.is_empty() => {
                format!("declare `let {} = …` and use it in the rules", name.text)
            }
            None => format!("did you mean a parameter: {}?", excerpt(&parameters.join(", "))),
        };
        let message = format!("`{}` is neither a parameter nor used, so it would change nothing", name.text);
        Err(Diagnostic::at(name.span, message).hint(hint))
    }
}

pub fn declared_twice(name: &Name, earlier: &Name, source: &str) -> Problem {
    Diagnostic::at(
        name.span,
        format!("`{}` is already declared, on line {}", name.text, earlier.span.line(source)),
    )
    .hint("choose another name; letter case does not tell names apart")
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
