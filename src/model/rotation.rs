//! "Where must counting start?" Moving the first seat on by one moves every seat that leaves on by one, so
//! exactly one first seat gives the wanted one, and one count tells which.

use super::binders::{Flow, Reach};
use super::evaluate::{Oracle, Scope};
use super::fault::Outcome;
use super::instance::Family;
use super::question::{Listing, Row};
use super::value::Value;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{Form, Op, Query, Question, Rules, Source, Term, TermKind};

impl Question {
    /// For `which …, s in A..B: survivor = E`, where the parameter `s` is the circle's first seat and
    /// nothing else: the query and `E`.
    pub fn as_rotation(&self, rules: &Rules) -> Option<(&Term, &Term)> {
        let (circle, last) = (rules.circle.as_ref()?, self.binders.last()?);
        let (TermKind::Compare(sides, ops), TermKind::Parameter(first)) =
            (&self.body.kind, &circle.first.kind)
        else {
            return None;
        };
        let is_seat =
            |side: &&Term| matches!(side.kind, TermKind::Query(Query::Survivor | Query::Removed, _));
        let (query, wanted) =
            [(&sides[0], &sides[1]), (&sides[1], &sides[0])].into_iter().find(|pair| is_seat(&pair.0))?;
        let own_place = self.names().count() - 1;
        let reads_first = |kind: &TermKind| match kind {
            TermKind::Parameter(other) => other == first || rules.parameters[*other].uses.contains(first),
            TermKind::Local(place) => *place == own_place,
            kind => kind.is_query() || kind.reads_position(),
        };
        let turn = if let TermKind::Query(_, turn) = &query.kind { turn.as_deref() } else { None };
        let mut others =
            [wanted, &circle.seats.last, &circle.step].into_iter().chain(&circle.seats.first).chain(turn);
        let is_rotation = self.form == Form::Which
            && !self.is_open()
            && ops[..] == [Op::Equal]
            && last.sets == [Some(*first)]
            && matches!(last.source, Source::Range(..))
            && !others.any(|other| other.contains(&reads_first));
        is_rotation.then_some((query, wanted))
    }
}

impl<'a> Family<'a> {
    /// The members of such a question, and how many cases it has.
    pub(super) fn rows_by_rotation(
        &'a self,
        question: &Question,
        oracle: &dyn Oracle,
    ) -> Outcome<Option<(Vec<Row>, usize)>> {
        let (Some((query, wanted)), Some((last, outer))) =
            (question.as_rotation(self.rules), question.binders.split_last())
        else {
            return Ok(None);
        };
        let Source::Range(low, high) = &last.source else { return Ok(None) };
        let (mut listing, mut cases) = (Listing::default(), 0usize);
        self.question_scope(oracle, Reach::Open).each(outer, &mut |scope| {
            let (low, high) = (scope.number(low)?, scope.number(high)?);
            if high < low {
                return Ok(Flow::Continue);
            }
            cases = cases.saturating_add((&high - &low + Int::ONE).to_usize().unwrap_or(usize::MAX));
            let outer_values: Vec<Int> = scope.bound_numbers().gather();
            let mut from = |first: &Int, visit: &mut dyn FnMut(&mut Scope<'_, 'a>) -> Outcome<()>| {
                scope.with_bound(last, &[Value::Number(first.clone())], &mut |scope| {
                    visit(scope).map(|()| Flow::Continue)
                })
            };
            from(&high, &mut |scope| scope.instance.circle().map(drop))?;
            from(&low, &mut |scope| {
                let (circle, found, wanted) =
                    (scope.instance.circle()?, scope.number(query)?, scope.number(wanted)?);
                let first = &low + (&wanted - found).modulo(&circle.seats);
                if first <= high
                    && circle.lowest_seat <= wanted
                    && wanted < &circle.lowest_seat + &circle.seats
                {
                    listing.push(Row {
                        binders: [&outer_values[..], &[first]].concat(),
                        value: Value::Truth(true),
                    })?;
                }
                Ok(())
            })
        })?;
        Ok(Some((listing.rows, cases)))
    }
}
