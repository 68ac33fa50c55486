//! Sums over ranges whose ends may be unknown.
//!
//! A term at a place that the body singles out is taken out of its sum. So if a move adds d to cell p, then
//! Σ i · (a(i) + d · [i = p]) becomes Σ i · a(i) + p · d, and the sums before and after the move cancel.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::Facts;
use super::poly::{Atom, Gathering, Meaning, Moment, Monomial, Poly, Relation, Stretch, Var};
use crate::base::gather::Gather;
use crate::base::int::Int;

const LONGEST_PERIOD: usize = 12;
const MOST_FACTORS: usize = 1024;

impl Stretch {
    /// The values, if they are known to be at most so many.
    pub fn listed(&self, most: usize) -> Option<Vec<Poly>> {
        let count = (&self.last - &self.first + 1)
            .as_number()?
            .max(Int::ZERO)
            .to_usize()
            .filter(|count| *count <= most)?;
        Some((0..count as i64).map(|offset| &self.first + offset).gather())
    }
}

/// The first test that is linear in the variable, with that coefficient and the rest.
fn test_of(var: &Var, body: &Poly, wanted: Relation) -> Option<(Arc<Atom>, Int, Poly)> {
    body.atoms().into_iter().find_map(|atom| {
        let Atom::Test(relation, poly) = &*atom else { return None };
        let (coefficient, rest) = poly.linear_in(&Arc::new(Atom::Var(var.clone())))?;
        (*relation == wanted && atom.is_closed()).then(|| (atom.clone(), coefficient, rest))
    })
}

impl Facts<'_> {
    pub(super) fn test(&self, relation: Relation, poly: &Poly) -> Poly {
        if relation == Relation::Zero { self.is_zero(poly) } else { self.not_negative(poly) }
    }

    /// Over several ranges, the first of them outermost.
    pub fn gathered_over(&self, gathering: Gathering, stretches: &[Stretch], body: Poly) -> Poly {
        let each = stretches.iter().enumerate().rev();
        each.fold(body, |body, (place, stretch)| {
            self.within(&stretches[..place]).gathered(gathering, stretch, body)
        })
    }

    /// The value where the condition holds, and elsewhere what makes no difference to a sum, a product or an `all`.
    pub fn counted(&self, gathering: Gathering, counts: &Poly, value: Poly) -> Poly {
        match gathering {
            Gathering::Sum | Gathering::Divisor => self.times(counts, &value),
            Gathering::Product => self.times(counts, &(value - 1)) + 1,
            Gathering::All => self.or([self.not(counts), value]),
            Gathering::Greatest => value,
        }
    }

    /// The values of a list made into one.
    pub fn gathered_list(&self, gathering: Gathering, values: Vec<Poly>) -> Poly {
        match gathering {
            Gathering::Sum => values.into_iter().sum(),
            Gathering::All => self.and(values),
            Gathering::Product => self.product(values),
            Gathering::Divisor => self.gcd(values),
            Gathering::Greatest => values.into_iter().reduce(|a, b| self.greater(&a, &b)).unwrap_or_default(),
        }
    }

    pub(super) fn gathered(&self, gathering: Gathering, stretch: &Stretch, body: Poly) -> Poly {
        let is_empty = self.not_negative(&(&stretch.first - &stretch.last - 1));
        let body = if gathering == Gathering::All {
            self.within(std::slice::from_ref(stretch)).is_one(&body)
        } else {
            body
        };
        let most = match gathering {
            Gathering::Greatest => self.most_listed.min(2),
            Gathering::Product | Gathering::Divisor if !body.reads_a_position() => MOST_FACTORS,
            Gathering::Sum | Gathering::All | Gathering::Product | Gathering::Divisor => self.most_listed,
        };
        if let Some(mut values) = stretch.listed(most).or(is_empty.is_one().then(Vec::new)) {
            values.extend(
                (gathering == Gathering::Greatest && values.is_empty()).then(|| stretch.first.clone()),
            );
            let each = values.iter().map(|value| self.substitute(&body, &[(&stretch.var, value)]));
            return self.gathered_list(gathering, each.gather());
        }
        match gathering {
            Gathering::Sum => self.world.deeper(|| self.sum(stretch, body)),
            _ if body.mentions(&stretch.var) => self.over(gathering, stretch, &body),
            Gathering::All => self.or([is_empty, body]),
            Gathering::Greatest => body,
            Gathering::Product if body.is_one() => body,
            Gathering::Product | Gathering::Divisor => self.over(gathering, stretch, &body),
        }
    }

    fn over(&self, gathering: Gathering, Stretch { var, first, last }: &Stretch, body: &Poly) -> Poly {
        let heights = body
            .atoms()
            .into_iter()
            .filter_map(|atom| if let Atom::Over(_, height, _) = *atom { Some(height) } else { None });
        let height = heights.max().map_or(0, |height| height + 1);
        self.atom(Atom::Over(gathering, height, [first.clone(), last.clone(), body.binding(var, height)]))
    }

    fn sum(&self, stretch: &Stretch, mut body: Poly) -> Poly {
        let (Stretch { var, first, last }, inside) = (stretch, self.within(std::slice::from_ref(stretch)));
        let mut sum = Poly::default();
        while let Some((test, coefficient, rest)) =
            test_of(var, &body, Relation::Zero).filter(|_| self.world.spend(1024))
        {
            let sign = if coefficient.is_negative() { Int::ONE } else { Int::MINUS_ONE };
            let place = self.div(&rest.scaled(&sign), &coefficient.abs().into());
            let elsewhere = inside.rewrite(&body, &|_, atom| (*atom == *test).then(Poly::default));
            let extra = self
                .granting([&place - first, last - &place])
                .substitute(&(body - &elsewhere), &[(var, &place)]);
            sum = sum + self.times(&self.between(Some(first), &place, Some(last)), &extra);
            body = elsewhere;
        }
        let mut factors = BTreeMap::<Monomial, Poly>::new();
        for (monomial, coefficient) in body.terms() {
            let (varying, fixed) = monomial.iter().cloned().partition(|atom| atom.mentions(var));
            factors.entry(varying).or_default().add_term(fixed, coefficient.clone());
        }
        for (varying, factor) in factors {
            let term = Poly::monomial(varying, Int::ONE);
            let reads_along = term.contains(&|atom| atom.is_of_a_position() && atom.mentions(var));
            // A sum over a move's set is cut where a test says, so that it can be compared with one over a shorter row.
            let is_cut = term.contains(&|atom| matches!(atom, Atom::Cell(Moment::Chosen, _)))
                && test_of(var, &term, Relation::NotNegative)
                    .is_some_and(|(test, ..)| !test.contains(&Atom::is_of_a_position));
            let closed = if reads_along && !is_cut { None } else { self.closed_sum(stretch, &term) };
            sum = sum
                + self.times(&factor, &closed.unwrap_or_else(|| self.over(Gathering::Sum, stretch, &term)));
        }
        sum
    }

    /// The sum of a term that is a polynomial on each of some ranges and remainder classes, or is geometric.
    fn closed_sum(&self, stretch: &Stretch, term: &Poly) -> Option<Poly> {
        let Stretch { var, first, last } = stretch;
        let part = |var: &Var, first: Poly, last: Poly, replace: &dyn Fn(&Atom) -> Option<Poly>| {
            let stretch = Stretch { var: var.clone(), first, last };
            let body = self.within(std::slice::from_ref(&stretch)).rewrite(term, &|_, atom| replace(atom));
            self.gathered(Gathering::Sum, &stretch, body)
        };
        if let Some((test, coefficient, rest)) = test_of(var, term, Relation::NotNegative) {
            let (holds_above, size) = (coefficient.is_positive(), Poly::from(coefficient.abs()));
            let first_above = if holds_above { -self.div(&rest, &size) } else { self.div(&rest, &size) + 1 };
            let last_below = -self.greater(&(Poly::from(1) - &first_above), &-last.clone());
            let below =
                part(var, first.clone(), last_below, &|atom| (*atom == *test).then(|| (!holds_above).into()));
            let first_above = self.greater(&first_above, first);
            return Some(
                below
                    + part(var, first_above, last.clone(), &|atom| {
                        (*atom == *test).then(|| holds_above.into())
                    }),
            );
        }
        let is_polynomial =
            |poly: &Poly| poly.factors().all(|atom| matches!(**atom, Atom::Var(_)) || !atom.mentions(var));
        let period = term.atoms().into_iter().find_map(|atom| match &*atom {
            Atom::Mod([whole, divisor]) | Atom::Div([whole, divisor])
                if whole.mentions(var) && is_polynomial(whole) =>
            {
                divisor.as_number()?.to_usize().filter(|period| (2..=LONGEST_PERIOD).contains(period))
            }
            _ => None,
        });
        if let Some(period) = period.map(|period| period as i64) {
            let class = |residue: i64| {
                let round = self.world.fresh(Meaning::Any);
                let value = Poly::from(&round).scaled(&period.into()) + residue;
                let [first, last] = [first + (period - 1), last.clone()]
                    .map(|end| self.div(&(end - residue), &period.into()));
                part(&round, first, last, &|atom| {
                    matches!(atom, Atom::Var(other) if other == var).then(|| value.clone())
                })
            };
            return Some((0..period).map(class).sum());
        }
        let (count, at) = (last - first + 1, |place: &Poly| self.substitute(term, &[(var, place)]));
        let sum = match term.as_atom().map(|atom| &**atom) {
            _ if is_polynomial(term) => self.by_differences(
                (0..=term.factors().count() as i64).map(|offset| at(&(first + offset))).gather(),
                &count,
            ),
            Some(Atom::Power(base, exponent))
                if !(exponent - var).mentions(var) && self.span(&(exponent - var + first)).is_at_least(0) =>
            {
                self.div(&(at(&(last + 1)) - at(first)), &(base - Int::ONE).into())
            }
            _ => return None,
        };
        Some(self.times(&self.not_negative(&count), &sum))
    }

    /// Newton's formula: the sum of so many values of a polynomial, from its first few.
    fn by_differences(&self, mut values: Vec<Poly>, count: &Poly) -> Poly {
        let (mut sum, mut falling, mut factorial) = (Poly::default(), Poly::from(1), Int::ONE);
        for order in 0..values.len() as i64 {
            (falling, factorial) = (self.times(&falling, &(count - order)), factorial * Int::from(order + 1));
            sum = sum + self.times(&values[0], &self.div(&falling, &factorial.clone().into()));
            values = values.windows(2).map(|pair| &pair[1] - &pair[0]).gather();
        }
        sum
    }
}
