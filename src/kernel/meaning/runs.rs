//! Sums and products over a blackboard of fractions, and over a range with open ends.
//!
//! One that cannot be worked out is an unknown, and the same one wherever it comes. A product of the (i + 1)/i can be
//! worked out, given the formula T(i) = i + 1 for its partial products, since T(i − 1) · (i + 1)/i = T(i).

use std::cell::RefCell;

use super::fractions::{Exact, Held, is_over_the_entries, require_no_position};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{
    Algebra, Atom, Gathering, Meaning, NOT_MULTIPLIED, Poly, Ratio, Stretch, Var,
};
use crate::kernel::gap::{Gap, Shown};
use crate::puzzle::{Op, Term, TermKind};

/// Some entries of a blackboard.
#[derive(Clone)]
pub enum Run {
    One(Ratio),
    /// Those that have no name: so many, which is not negative.
    Others(Poly),
    /// One for each place from the first to the last, which is at least the first less 1.
    Range([Poly; 2], Ratio),
}

impl Run {
    pub fn as_one(&self) -> Option<Ratio> {
        if let Run::One(entry) = self { Some(entry.clone()) } else { None }
    }

    fn size(&self) -> Poly {
        match self {
            Run::One(_) => 1.into(),
            Run::Others(count) => count.clone(),
            Run::Range([first, last], _) => last - first + 1,
        }
    }
}

impl Held {
    /// The number of entries.
    pub fn size(&self) -> Poly {
        self.runs.iter().map(Run::size).sum()
    }
}

/// The operator, the ends of the range if there is one, and the term.
type Key = (Op, Option<[Poly; 2]>, Ratio);

/// What a term makes of an entry.
type Body<'b, 'c, 'w, 'a> = &'b dyn Fn(&Exact<'c, 'w, 'a>, &Ratio) -> Shown<'w, Ratio>;

/// The sums and products that have been met. All the positions that are read with it have the same other entries.
pub(super) struct Totals {
    /// Any of those entries.
    other: Ratio,
    /// Any place in a range.
    place: Var,
    partial: Vec<Term>,
    unknown: RefCell<Vec<(Key, Ratio)>>,
    /// The formulas for partial sums and products that have served.
    used: RefCell<Vec<(Op, Term)>>,
}

impl Totals {
    pub(super) fn new(algebra: &Algebra<'_>, is_positive: bool, partial: &[Term]) -> Totals {
        Totals {
            other: algebra.unknown(Meaning::Any, is_positive),
            place: algebra.facts.world.fresh(Meaning::Any),
            partial: partial.to_vec(),
            unknown: RefCell::default(),
            used: RefCell::default(),
        }
    }
}

impl<'c, 'w, 'a> Exact<'c, 'w, 'a> {
    fn stretch(&self, [first, last]: &[Poly; 2]) -> [Stretch; 1] {
        [Stretch { var: self.totals.place.clone(), first: first.clone(), last: last.clone() }]
    }

    fn within(&self, ends: &[Poly; 2]) -> Self {
        let mut inside = self.clone();
        inside.algebra.facts = self.algebra.facts.within(&self.stretch(ends));
        inside
    }

    /// The values of a term over a range, or without one the range itself.
    pub(super) fn run(&self, ends: [&Term; 2], entry: Option<&Term>) -> Shown<'w, Run> {
        ends.into_iter().try_for_each(require_no_position)?;
        let [first, last] = ends.map(|end| self.algebra.whole(&self.value(end, &Held::default())?));
        let (ends, place) = ([first?, last?], Ratio::from(Poly::from(&self.totals.place)));
        if !self.algebra.facts.span(&(&ends[1] - &ends[0])).is_at_least(-1) {
            return Err(Gap::Beyond("a range may end long before it begins"));
        }
        let entry = entry.map(|entry| self.within(&ends).with_binder(entry, &place)).transpose()?;
        Ok(Run::Range(ends, entry.unwrap_or(place)))
    }

    /// Whether each of its numbers is above 0, given that those with no name are.
    pub fn is_all_positive(&self, held: &Held) -> bool {
        let is_positive = |run: &Run| match run {
            Run::One(entry) => self.algebra.is_positive(entry),
            Run::Others(_) => true,
            Run::Range(ends, entry) => self.within(ends).algebra.is_positive(entry),
        };
        held.runs.iter().all(is_positive) && held.slots.values().all(|value| self.algebra.is_positive(value))
    }

    /// For the written proof alone: a term of a sum or a product at the start, if that is one range.
    pub fn any_first_term(&self, quantity: &Term) -> Option<Ratio> {
        let (list, TermKind::Over(_, body, clause)) = (self.context.rules().blackboard()?, &quantity.kind)
        else {
            return None;
        };
        is_over_the_entries(clause).then_some(())?;
        let ([Run::Range(ends, entry)], [binder]) =
            (&self.listed(list).ok()?.runs[..], &list.clause.binders[..])
        else {
            return None;
        };
        let (facts, term) = (&self.algebra.facts, self.within(ends).with_binder(body, entry).ok()?);
        let letter = Poly::from(&facts.world.fresh(Meaning::Binder(binder.names[0].text.as_str().into())));
        Some(Ratio(term.0.map(|side| facts.substitute(&side, &[(&self.totals.place, &letter)]))))
    }

    /// From here on, the sum or product that has this unknown is given a value.
    pub fn put_in(&self, unknown: &Ratio, value: &Ratio) {
        let mut known = self.totals.unknown.borrow_mut();
        known.iter_mut().filter(|(_, own)| own == unknown).for_each(|(_, own)| *own = value.clone());
    }

    /// The formulas for partial sums and products that have served so far.
    pub fn partial_totals(&self) -> Vec<(Op, Term)> {
        self.totals.used.borrow().clone()
    }

    pub(super) fn over(&self, op: Op, runs: &[Run], body: Body<'_, 'c, 'w, 'a>) -> Shown<'w, Ratio> {
        let algebra = &self.algebra;
        let of_a_run = |run: &Run| match run {
            Run::One(entry) => body(self, entry),
            Run::Others(_) => self.gathered(op, run, self, body(self, &self.totals.other)?),
            Run::Range(ends, entry) => {
                let inside = self.within(ends);
                self.gathered(op, run, &inside, body(&inside, entry)?)
            }
        };
        match op {
            Op::Or => {
                let denied =
                    |exact: &Self, entry: &Ratio| exact.algebra.apply(Op::Not, &[body(exact, entry)?]);
                algebra.apply(Op::Not, &[self.over(Op::And, runs, &denied)?])
            }
            Op::Count => self.over(Op::Add, runs, body),
            Op::Add | Op::Multiply | Op::And => {
                algebra.apply(op, &runs.iter().map(of_a_run).try_gather::<_, Vec<_>, _>()?)
            }
            _ => Err(NOT_MULTIPLIED),
        }
    }

    /// The term is one for any entry of the run, and was read `inside` it.
    fn gathered(&self, op: Op, run: &Run, inside: &Self, term: Ratio) -> Shown<'w, Ratio> {
        let (algebra, facts) = (&self.algebra, &self.algebra.facts);
        let ends = if let Run::Range(ends, _) = run { Some(ends) } else { None };
        let varies = |atom: &Atom| {
            atom.mentions(&self.totals.place)
                || atom.contains(&|inner| {
                    self.totals.other.0[0].as_atom().is_some_and(|other| **other == *inner)
                })
        };
        let unknown = |term: Ratio| {
            let (key, mut known) = ((op, ends.cloned(), term), self.totals.unknown.borrow_mut());
            if !known.iter().any(|(other, _)| *other == key) {
                let has_terms = op == Op::Multiply || facts.span(&run.size()).is_at_least(1);
                let value = match op {
                    Op::And => algebra.either_way(),
                    _ => algebra.unknown(Meaning::Any, has_terms && inside.algebra.is_positive(&key.2)),
                };
                known.push((key.clone(), value));
            }
            known
                .iter()
                .find(|(other, _)| *other == key)
                .map(|(_, value)| value.clone())
                .ok_or(NOT_MULTIPLIED)
        };
        if let Some(total) =
            ends.map(|ends| self.by_partial_totals(op, ends, inside, &term)).transpose()?.flatten()
        {
            return Ok(total);
        }
        let Ratio([top, bottom]) = &term;
        match op {
            Op::And if ends.is_some() && inside.algebra.about_numerators().show(top, &[]).is_ok() => {
                Ok((&Int::ONE).into())
            }
            Op::Multiply if term.as_number().is_some_and(|factor| factor.is_positive()) => {
                algebra.apply(Op::Power, &[term, run.size().into()])
            }
            Op::Add => {
                // Only what holds outside the run can tell that a denominator is not 0 there.
                let is_fixed = !bottom.contains(&varies) && algebra.sign_of(bottom).is_some();
                let [inner, outer] =
                    if is_fixed { [1.into(), bottom.clone()] } else { [bottom.clone(), 1.into()] };
                let part = |(factors, fixed): (Vec<_>, Poly)| {
                    let each = Poly::monomial(factors, Int::ONE);
                    let is_polynomial = is_fixed
                        && !each.contains(&|atom| matches!(atom, Atom::Test(..)))
                        && algebra.is_whole(&each);
                    let sum = match ends {
                        _ if is_fixed && each.is_one() => run.size().into(),
                        Some(ends) if is_polynomial => algebra.of_a_whole(&facts.gathered_over(
                            Gathering::Sum,
                            &self.stretch(ends),
                            each,
                        ))?,
                        _ => unknown(Ratio([each, inner.clone()]))?,
                    };
                    algebra.apply(Op::Multiply, &[sum, Ratio([fixed, outer.clone()])])
                };
                let parts = top.grouped_by(&|atom| varies(atom)).into_iter().map(part);
                algebra.apply(Op::Add, &parts.try_gather::<_, Vec<_>, _>()?)
            }
            _ => unknown(term),
        }
    }

    /// T(last) − T(first − 1), or their quotient, if some formula T takes each term in.
    fn by_partial_totals(
        &self,
        op: Op,
        ends: &[Poly; 2],
        inside: &Self,
        term: &Ratio,
    ) -> Shown<'w, Option<Ratio>> {
        let (algebra, place) = (&self.algebra, Poly::from(&self.totals.place));
        for formula in self.totals.partial.iter().filter(|formula| op != Op::And && !formula.is_condition()) {
            let at = |exact: &Self, place: Poly| {
                exact.among(self.context.binders_for_formulas()).with_binder(formula, &place.into())
            };
            let total = || {
                let next = inside.algebra.apply(op, &[at(inside, &place - 1)?, term.clone()])?;
                algebra
                    .gap(&next, &at(inside, place.clone())?)?
                    .is_zero()
                    .then_some(())
                    .ok_or(NOT_MULTIPLIED)?;
                let (before, last) = (at(self, &ends[0] - 1)?, at(self, ends[1].clone())?);
                match op {
                    Op::Add => algebra.apply(op, &[last, algebra.apply(Op::Negate, &[before])?]),
                    _ => algebra.apply(Op::Ratio, &[last, before]),
                }
            };
            match total() {
                Err(Gap::Beyond(_)) => {}
                total => {
                    self.totals.used.borrow_mut().push((op, formula.clone()));
                    return total.map(Some);
                }
            }
        }
        Ok(None)
    }
}
