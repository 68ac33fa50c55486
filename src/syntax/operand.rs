//! What operators join: numbers, names, cells, queries, calls and brackets.

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{Expr, ExprKind, Op, Query};
use super::words;
use crate::base::diagnostic::Diagnostic;
use crate::base::int::Int;

const MOST_PLACES: usize = 1000;

impl Cursor<'_> {
    /// Reads what a bracket encloses; `×` multiplies there, wherever the bracket stands.
    fn enclosed<T>(&mut self, close: &'static str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let opened = self.advance();
        let outer = std::mem::take(&mut self.cross_separates);
        let inner = self.nested(read)?;
        self.cross_separates = outer;
        self.close(close, opened)?;
        Ok(inner)
    }

    pub fn arguments<T>(&mut self, usage: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if !self.is(0, "(") {
            return Err(self.expected("`(`", &format!("write it like `{usage}`")));
        }
        self.enclosed(")", read)
    }

    pub fn operand(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.peek().clone() {
            Kind::Number(number) => {
                self.advance();
                ExprKind::Number(number)
            }
            Kind::Sign("(") => {
                let inner = self.enclosed(")", Self::expression)?;
                return Ok(Expr { span: self.since(start), bracketed: true, ..inner });
            }
            Kind::Sign("[") => ExprKind::Cell(self.enclosed("]", |cursor| cursor.list(Self::expression))?),
            Kind::Word(word) => match words::FUNCTIONS.into_iter().find(|entry| entry.0 == word) {
                Some((name, op)) if !(name == "all" && self.is(1, "equal")) => return self.call(name, op),
                _ => {
                    match words::FREE_FUNCTIONS.into_iter().find(|entry| entry.0 == word && self.is_called())
                    {
                        Some((name, op)) => return self.call(name, op),
                        None => self.word(&word)?,
                    }
                }
            },
            Kind::Decimal => {
                let (whole, places) = self.advance().text(self.source).split_once('.').unwrap_or_default();
                let digits = Int::parse(&format!("{}{places}", whole.replace('_', "")))
                    .filter(|_| places.len() <= MOST_PLACES);
                let digits = digits.ok_or_else(|| {
                    Diagnostic::at(start, "this number has too many digits")
                        .hint(format!("the limit is {MOST_PLACES} after the point"))
                })?;
                ExprKind::Decimal(digits.over(&Int::from(10).pow(places.len() as u32)))
            }
            Kind::Sign("..") => {
                return Err(self.expected("a value", "write a range with both its ends, as in `i in 1..5`"));
            }
            _ => return Err(self.expected("a value", "write a number, a name or a cell such as `[1]`")),
        };
        Ok(Expr::new(kind, self.since(start)))
    }

    fn is_called(&self) -> bool {
        self.is(1, "(") && !self.is(2, "mod")
    }

    fn word(&mut self, word: &str) -> Parsed<ExprKind> {
        if let Some((_, value)) = words::CONSTANTS.into_iter().find(|entry| entry.0 == word) {
            self.advance();
            return Ok(ExprKind::Number(value.into()));
        }
        if self.eat("total") {
            return Ok(ExprKind::Total);
        }
        if self.eat("all equal") {
            return Ok(ExprKind::AllEqual);
        }
        if self.eat("stays positive") {
            return Ok(ExprKind::StaysPositive(Box::new(
                self.arguments("stays positive(i)", Self::expression)?,
            )));
        }
        let is_called = self.is_called();
        if is_called && self.eat("occurrences") {
            let usage = "occurrences(\"AB\")";
            let letters = |cursor: &mut Self| {
                cursor.text().ok_or_else(|| cursor.expected("a string", &format!("write it like `{usage}`")))
            };
            return self.arguments(usage, letters).map(ExprKind::Occurrences);
        }
        if is_called && self.eat("copies") {
            let tile = |cursor: &mut Self| match (cursor.span(), cursor.text()) {
                (span, Some(name)) => Ok(Expr::new(ExprKind::Text(name), span)),
                _ => cursor.operand(),
            };
            return Ok(ExprKind::Copies(Box::new(self.arguments("copies(\"T\")", tile)?)));
        }
        if self.is(0, "at") && self.eat("at goal") {
            return Ok(ExprKind::AtGoal);
        }
        if is_called && ["reachable", "always", "outcomes", "initial"].contains(&word) {
            let start = self.advance();
            let inner = Box::new(self.enclosed(")", Self::expression)?);
            let not = |inner: Expr, span| ExprKind::Apply(Op::Not, vec![Expr { span, ..inner }]);
            return Ok(match word {
                "reachable" => ExprKind::About(Query::Reachable, inner),
                "outcomes" => ExprKind::About(Query::Outcomes, inner),
                "initial" => ExprKind::Initial(inner),
                _ => {
                    let (span, whole) = (inner.span, self.since(start));
                    let fails = Box::new(Expr::new(not(*inner, span), span));
                    not(Expr::new(ExprKind::About(Query::Reachable, fails), whole), whole)
                }
            });
        }
        let is_query = |(phrase, query): &(&'static str, Query)| {
            (*query != Query::Removed || is_called) && phrase.starts_with(word) && self.eat(phrase)
        };
        match words::queries().find(is_query).map(|entry| entry.1) {
            Some(Query::Removed) => {
                let turn = self.arguments("removed(j)", Self::expression)?;
                Ok(ExprKind::Query(Query::Removed, Some(Box::new(turn))))
            }
            Some(query) => Ok(ExprKind::Query(query, None)),
            None if words::is_reserved(word) => {
                Err(Diagnostic::at(self.span(), format!("`{word}` is not a value"))
                    .hint("it is a reserved word; write a number, a name or a cell here"))
            }
            None if is_called && ["digits", "subsets"].contains(&word) => {
                Err(Diagnostic::at(self.span(), format!("only a binder can run over `{word}`")).hint(
                    "write it like `sum(d for d in digits(x))`, or `move for S in subsets(board, 3): …`",
                ))
            }
            None if is_called && word.len() > 2 => {
                let problem = Diagnostic::at(self.span(), format!("there is no function `{word}`"));
                let functions = itertools::join(
                    words::FUNCTIONS.iter().chain(&words::FREE_FUNCTIONS).map(|entry| entry.0),
                    ", ",
                );
                let hint =
                    format!("the functions are {functions}; for even, write `x mod 2 = 0`; to multiply, `*`");
                Err(problem.suggest(word, words::operands(), hint))
            }
            None => Ok(ExprKind::Name(Box::new(self.name("a name")?))),
        }
    }

    fn call(&mut self, name: &str, op: Op) -> Parsed<Expr> {
        let start = self.advance();
        let (usage, counts, takes_clause) = match op {
            Op::Abs | Op::IsPrime | Op::Factorial => (format!("{name}(x)"), 1..=1, false),
            Op::IsPower => (format!("{name}(x, k)"), 2..=2, false),
            Op::Min | Op::Max | Op::Gcd | Op::Lcm => (format!("{name}(a, b)"), 1..=usize::MAX, true),
            Op::Add | Op::Multiply | Op::Xor => (format!("{name}([i] for i in board)"), 0..=0, true),
            _ => (format!("{name}([i] = 1 for i in board)"), 0..=0, true),
        };
        let (mut operands, clause) = self
            .arguments(&usage, |cursor| Ok((cursor.list(Self::expression)?, cursor.clause_after_for()?)))?;
        let span = self.since(start);
        let kind = match (clause.binders.is_empty(), operands.len()) {
            (true, count) if counts.contains(&count) => ExprKind::Apply(op, operands),
            (false, 1) if takes_clause => ExprKind::Over(op, Box::new(operands.remove(0)), Box::new(clause)),
            _ => {
                return Err(Diagnostic::at(span, format!("`{name}` does not take these arguments"))
                    .hint(format!("write it like `{usage}`")));
            }
        };
        Ok(Expr { kind, span, bracketed: true })
    }
}
