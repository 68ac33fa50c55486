//! Under `inside`, a move that reads a cell off the board is not allowed. These are the conditions that say so.

use itertools::Itertools;

use super::Export;
use super::code::Code;
use super::expression::Writer;
use crate::base::gather::Gather;
use crate::puzzle::{Binder, Change, Clause, Op, Shape, Source, Term, TermKind};

impl Writer<'_, '_> {
    /// What must hold for the expression to read only cells of the board. Where `and` or `or` stops early,
    /// the rest is not read.
    pub fn reads_inside(&self, term: &Term) -> Export<Vec<Code>> {
        match &term.kind {
            TermKind::Cell(indices) => self.names_a_cell(indices),
            TermKind::Apply(op @ (Op::And | Op::Or | Op::Implies), operands) => {
                let mut later = Vec::new();
                for operand in operands.iter().rev() {
                    let code = self.code(operand)?;
                    let goes_on = if *op == Op::Or { code.not() } else { code };
                    later = [self.reads_inside(operand)?, given(&goes_on, later)].concat();
                }
                Ok(later)
            }
            TermKind::Compare(operands, ops) => {
                let mut later = Vec::new();
                for (pair, op) in operands.windows(2).zip(ops).rev() {
                    let link =
                        self.code(&Term::new(TermKind::Compare(pair.to_vec(), vec![*op]), term.span))?;
                    later = [self.reads_inside(&pair[1])?, given(&link, later)].concat();
                }
                Ok([self.reads_inside(&operands[0])?, later].concat())
            }
            TermKind::Apply(_, operands) => self.all_read_inside(operands),
            TermKind::Over(op, body, clause) => {
                let conditions = self.clause_inside(clause, &|inner| inner.reads_inside(body))?;
                let stops_early = matches!(op, Op::And | Op::Or);
                if stops_early && !conditions.is_empty() {
                    Err(self.unsupported(term))
                } else {
                    Ok(conditions)
                }
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The same for a condition that must hold: then an `all` goes through its whole range.
    pub fn holds_inside(&self, condition: &Term) -> Export<Vec<Code>> {
        match &condition.kind {
            TermKind::Over(Op::And, body, clause) => {
                self.clause_inside(clause, &|inner| inner.holds_inside(body))
            }
            _ => self.reads_inside(condition),
        }
    }

    /// A target that is off the board needs no condition, since no change can be made to it.
    pub fn change_inside(&self, change: &Change) -> Export<Vec<Code>> {
        let indices = change.targets.iter().flat_map(|target| match &target.kind {
            TermKind::Cell(indices) => &indices[..],
            _ => &[],
        });
        self.clause_inside(&change.clause, &|inner| {
            inner.all_read_inside(indices.clone().chain([&change.amount]))
        })
    }

    pub fn range_inside(&self, binder: &Binder) -> Export<Vec<Code>> {
        match &binder.source {
            Source::Neighbours(indices) => self.names_a_cell(indices),
            source => self.all_read_inside(source.parts()),
        }
    }

    fn all_read_inside<'e>(&self, terms: impl IntoIterator<Item = &'e Term>) -> Export<Vec<Code>> {
        terms.into_iter().map(|term| self.reads_inside(term)).flatten_ok().gather()
    }

    fn names_a_cell(&self, indices: &[Term]) -> Export<Vec<Code>> {
        let (codes, mut conditions) = (self.codes(indices)?, self.all_read_inside(indices)?);
        let board = self.definitions.rules().board();
        let has_every_cell = board.is_some_and(|board| {
            matches!(board.shape, Shape::Box { wraps: true, .. }) && board.without.is_empty()
        });
        if !has_every_cell && !self.on_board.contains(&codes.iter().map(Code::to_string).gather()) {
            conditions.push(Code::compare(&self.cell(&codes)?, "∈", &self.defined("cells")?));
        }
        Ok(conditions)
    }

    fn clause_inside(&self, clause: &Clause, body: &dyn Fn(&Self) -> Export<Vec<Code>>) -> Export<Vec<Code>> {
        self.binders_inside(&clause.binders, &|inner| match &clause.condition {
            Some(filter) => {
                Ok([inner.reads_inside(filter)?, given(&inner.code(filter)?, body(inner)?)].concat())
            }
            None => body(inner),
        })
    }

    fn binders_inside(
        &self,
        binders: &[Binder],
        body: &dyn Fn(&Self) -> Export<Vec<Code>>,
    ) -> Export<Vec<Code>> {
        let Some((first, later)) = binders.split_at_checked(1) else { return body(self) };
        let (inner, ranges) = self.within(first)?;
        let (mut conditions, each) = (self.range_inside(&first[0])?, inner.binders_inside(later, body)?);
        conditions.extend((!each.is_empty()).then(|| ranges[0].each("all", &Code::all(&each))));
        Ok(conditions)
    }
}

fn given(premise: &Code, conditions: Vec<Code>) -> Vec<Code> {
    if conditions.is_empty() { conditions } else { vec![premise.implies(&Code::all(&conditions))] }
}
