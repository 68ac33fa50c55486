//! Expressions, from the loosest operator to the tightest. What could be misread is refused.

use super::cursor::{Cursor, Parsed};
use super::tree::{Expr, ExprKind, Op, Query};
use super::words::QUERIES;
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::gather::Gather;

const COMPARISONS: [(&str, Op); 8] = [
    ("=", Op::Equal),
    ("!=", Op::Unequal),
    ("<", Op::Less),
    ("<=", Op::AtMost),
    (">", Op::Greater),
    (">=", Op::AtLeast),
    ("≡", Op::Equal),
    ("≢", Op::Unequal),
];

const PRODUCTS: [(&str, Op); 6] = [
    ("*", Op::Multiply),
    ("×", Op::Multiply),
    ("/", Op::Divide),
    ("div", Op::Div),
    ("mod", Op::Mod),
    ("xor", Op::Xor),
];

fn apply(op: Op, operands: Vec<Expr>, span: Span) -> Expr {
    Expr::new(ExprKind::Apply(op, operands), span)
}

/// The operator and operands of an expression that no bracket encloses.
fn bare(expr: &Expr) -> Option<(Op, &[Expr])> {
    match &expr.kind {
        ExprKind::Apply(op, operands) if !expr.bracketed => Some((*op, operands)),
        _ => None,
    }
}

fn needs_brackets(op: Op) -> bool {
    matches!(op, Op::Mod | Op::Div | Op::Xor)
}

impl Cursor<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        let left = self.joined("or", Op::Or)?;
        let Some(op) = self.connective() else { return Ok(left) };
        let right = self.joined("or", Op::Or)?;
        if self.connective().is_some() {
            let last = self.joined("or", Op::Or)?;
            return Err(self.ambiguous([left.span, right.span, last.span]));
        }
        let span = left.span.to(right.span);
        Ok(apply(op, vec![left, right], span))
    }

    fn connective(&mut self) -> Option<Op> {
        [("iff", Op::Iff), ("implies", Op::Implies)].into_iter().find(|entry| self.eat(entry.0)).map(|e| e.1)
    }

    fn joined(&mut self, word: &'static str, op: Op) -> Parsed<Expr> {
        let start = self.span();
        let mut operands = Vec::new();
        loop {
            let operand = if op == Op::Or { self.joined("and", Op::And) } else { self.negation() }?;
            let more = self.eat(word);
            if !more && operands.is_empty() {
                return Ok(operand);
            }
            operands.push(operand);
            if !more {
                return Ok(apply(op, operands, self.since(start)));
            }
        }
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if !self.eat("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(apply(Op::Not, vec![operand], self.since(start)))
    }

    fn comparison(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut operands = vec![self.sum()?];
        let (mut ops, mut wants_modulus) = (Vec::new(), false);
        while let Some((sign, op)) = COMPARISONS.into_iter().find(|entry| self.eat(entry.0)) {
            wants_modulus |= matches!(sign, "≡" | "≢");
            ops.push(op);
            operands.push(self.sum()?);
        }
        let compared = self.since(start);
        let is_trend =
            |(phrase, query): &(&'static str, Query)| matches!(query, Query::Trend(_)) && self.eat(phrase);
        if let Some((phrase, query)) = QUERIES.into_iter().find(is_trend) {
            if !ops.is_empty() {
                return Err(Diagnostic::at(compared, "this could be read in two ways, so it needs brackets")
                    .hint(format!("did you mean `({}) {phrase}`?", self.quote(compared))));
            }
            return Ok(Expr::new(ExprKind::About(query, Box::new(operands.remove(0))), self.since(start)));
        }
        if self.is(0, "(") && self.is(1, "mod") {
            return self.congruence(operands, &ops, start);
        }
        let [.., left, right] = &operands[..] else { return Ok(operands.remove(0)) };
        if let Some((Op::Mod, [residue, modulus])) = bare(right)
            && !matches!(bare(left), Some((Op::Mod, _)))
        {
            let [head, residue, modulus] =
                [Span::new(left.span.start, right.span.start), residue.span, modulus.span]
                    .map(|s| self.quote(s));
            let mut hint = format!("write `{head} {residue} (mod {modulus})` for a congruence");
            let remainder = format!("`{head} ({residue} mod {modulus})` for the remainder");
            if !matches!(ops[..], [Op::Equal | Op::Unequal]) {
                hint = format!("write {remainder}");
            } else if !wants_modulus {
                hint = format!("{hint}, or {remainder}");
            }
            return Err(Diagnostic::at(right.span, "this `mod` applies only to the right side").hint(hint));
        }
        let span = self.since(start);
        if wants_modulus {
            return Err(Diagnostic::at(span, "this congruence has no modulus")
                .hint(format!("write `{} (mod m)`, or use `=`", self.quote(span))));
        }
        Ok(Expr::new(ExprKind::Compare(operands, ops), span))
    }

    fn congruence(&mut self, mut operands: Vec<Expr>, ops: &[Op], start: Span) -> Parsed<Expr> {
        let opened = self.advance();
        self.advance();
        operands.push(self.nested(Self::sum)?);
        self.close(")", opened)?;
        let span = self.since(start);
        let congruent = apply(Op::Congruent, operands, span);
        match ops {
            [Op::Equal] => Ok(congruent),
            [Op::Unequal] => Ok(apply(Op::Not, vec![congruent], span)),
            _ => Err(Diagnostic::at(self.since(opened), "`(mod …)` can only follow a single `=` or `!=`")
                .hint("write `a = b (mod m)` for a congruence, or `a mod m` for the remainder")),
        }
    }

    /// An arithmetic expression, with no comparison outside brackets.
    pub fn sum(&mut self) -> Parsed<Expr> {
        let mut terms = vec![self.chain(Self::product)?];
        let mut negated = vec![false];
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.eat(sign)) {
            negated.push(sign == "-");
            terms.push(self.chain(Self::product)?);
        }
        let [first, .., last] = &terms[..] else { return Ok(terms.remove(0)) };
        let span = first.span.to(last.span);
        for (at, term) in terms.iter().enumerate() {
            if let Some((op, [left, .., right])) = bare(term)
                && needs_brackets(op)
            {
                return Err(self.ambiguous(match at {
                    0 => [left.span, right.span, last.span],
                    _ => [first.span, left.span, right.span],
                }));
            }
        }
        let signed = terms.into_iter().zip(negated).map(|(term, negated)| {
            let span = term.span;
            if negated { apply(Op::Negate, vec![term], span) } else { term }
        });
        Ok(apply(Op::Add, signed.gather(), span))
    }

    fn product(&mut self) -> Parsed<Expr> {
        let mut left = self.unary()?;
        let mut is_chained = false;
        while !(self.cross_separates && self.is(0, "×"))
            && let Some((_, op)) = PRODUCTS.into_iter().find(|entry| self.eat(entry.0))
        {
            let right = self.unary()?;
            self.refuse_mixing(&left, op, &right)?;
            let span = left.span.to(right.span);
            match &mut left.kind {
                ExprKind::Apply(same @ (Op::Multiply | Op::Xor), operands) if *same == op && is_chained => {
                    operands.push(right);
                    left.span = span;
                }
                _ => {
                    if std::mem::replace(&mut is_chained, true) {
                        self.sink()?;
                    }
                    left = apply(op, vec![left, right], span);
                }
            }
        }
        Ok(left)
    }

    fn refuse_mixing(&self, left: &Expr, op: Op, right: &Expr) -> Parsed<()> {
        let unsigned = |mut expr| {
            while let Some((Op::Negate, [inner])) = bare(expr) {
                expr = inner;
            }
            bare(expr)
        };
        if let Some((earlier, [first, .., last])) = unsigned(left)
            && (needs_brackets(op) || needs_brackets(earlier))
            && (op, earlier) != (Op::Xor, Op::Xor)
        {
            return Err(self.ambiguous([left.span.to(first.span), last.span, right.span]));
        }
        match unsigned(right) {
            Some((Op::Power, [base, exponent])) if needs_brackets(op) => {
                Err(self.ambiguous([left.span, right.span.to(base.span), exponent.span]))
            }
            _ => Ok(()),
        }
    }

    /// The error for three operands whose grouping a reader could take either way.
    fn ambiguous(&self, [first, middle, last]: [Span; 3]) -> Problem {
        let text = |start: usize, end: usize| self.quote(Span::new(start, end));
        let leftwards = format!("({}) {}", text(first.start, middle.end), text(middle.end, last.end));
        let rightwards = format!("{} ({})", text(first.start, middle.start), text(middle.start, last.end));
        Diagnostic::at(first.to(last), "this could be read in two ways, so it needs brackets")
            .hint(format!("did you mean `{leftwards}` or `{rightwards}`?"))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        if self.eat("+") {
            let operand = self.nested(Self::unary)?;
            return Ok(Expr { span: self.since(start), ..operand });
        }
        if self.eat("-") {
            let operand = self.nested(Self::unary)?;
            return Ok(apply(Op::Negate, vec![operand], self.since(start)));
        }
        let base = self.operand()?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::unary)?;
        Ok(apply(Op::Power, vec![base, exponent], self.since(start)))
    }
}
