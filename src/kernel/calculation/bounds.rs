//! The span of a polynomial: each monomial is taken for an unknown, tied to the others by what its atoms mean.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::facts::Facts;
use super::linear::{self, Span};
use super::poly::{Atom, Gathering, Monomial, Poly, Relation};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;

type Constraint = (Relation, Poly);

/// Only inequalities of so few terms are multiplied together.
const MOST_TERMS_IN_A_FACTOR: usize = 4;

/// The atoms that linear reasoning can tie the polynomial to.
fn linked<'p>(poly: &'p Poly, found: &mut BTreeSet<&'p Atom>) {
    for atom in poly.factors() {
        if found.insert(atom) && matches!(**atom, Atom::Mod(_) | Atom::Div(_) | Atom::Power(..)) {
            atom.parts().iter().for_each(|part| linked(part, found));
        }
    }
}

fn between(least: Option<Poly>, value: &Poly, most: Option<Poly>) -> Vec<Constraint> {
    let gaps = least.map(|least| value - least).into_iter().chain(most.map(|most| most - value));
    gaps.map(|gap| (Relation::NotNegative, gap)).gather()
}

impl Facts<'_> {
    /// What the facts allow. It may be too wide, and it is anything if they contradict each other.
    pub fn span(&self, poly: &Poly) -> Span {
        if let Some(number) = poly.as_number() {
            return Span::just(number);
        }
        if let Some(known) = self.spans.borrow().get(poly) {
            return known.clone();
        }
        let span = self.span_among(poly, self.bearing_on(poly), true).unwrap_or_default();
        if self.world.spend(1) {
            self.spans.borrow_mut().insert(poly.clone(), span.clone());
        }
        span
    }

    /// Whether the facts contradict each other linearly.
    pub(super) fn clash(&self) -> bool {
        self.span_among(&Poly::default(), self.constraints().gather(), true).is_none()
    }

    /// With no reasoning about products, which itself needs spans.
    fn plain_span(&self, poly: &Poly) -> Span {
        self.span_among(poly, self.bearing_on(poly), false).unwrap_or_default()
    }

    fn bearing_on(&self, poly: &Poly) -> Vec<Constraint> {
        let all = self.constraints().gather_vec();
        let mut atoms = BTreeSet::new();
        linked(poly, &mut atoms);
        let bounds = self.bounds.iter().flatten().flatten();
        if poly.reads_a_position() {
            bounds.for_each(|bound| linked(bound, &mut atoms));
        }
        let mut waiting = all.iter().map(|constraint| (constraint, BTreeSet::new())).gather_vec();
        waiting.iter_mut().for_each(|((_, poly), atoms)| linked(poly, atoms));
        self.world.spend(64 * all.len());
        let mut chosen = Vec::new();
        while let Some(place) = waiting.iter().position(|(_, others)| !others.is_disjoint(&atoms)) {
            let (constraint, others) = waiting.swap_remove(place);
            atoms.extend(others);
            chosen.push(constraint.clone());
        }
        chosen
    }

    fn span_among(&self, poly: &Poly, mut constraints: Vec<Constraint>, multiplies: bool) -> Option<Span> {
        let mut places = BTreeMap::from([(Monomial::new(), 0)]);
        let mut waiting: Vec<Monomial> = constraints
            .iter()
            .map(|(_, poly)| poly)
            .chain([poly])
            .flat_map(Poly::terms)
            .map(|term| term.0.clone())
            .gather();
        while let Some(monomial) = waiting.pop() {
            if places.contains_key(&monomial) {
                continue;
            }
            if !self.world.spend(256) {
                return Some(Span::default());
            }
            let known = match &monomial[..] {
                [atom] => self.known_of(atom, multiplies),
                factors if multiplies => self.known_of_product(factors),
                _ => Vec::new(),
            };
            waiting.extend(known.iter().flat_map(|(_, poly)| poly.terms()).map(|term| term.0.clone()));
            waiting.extend(monomial.iter().map(|atom| vec![atom.clone()]));
            constraints.extend(known);
            places.insert(monomial, places.len());
        }
        if multiplies {
            constraints.extend(self.products(&constraints, &places));
        }
        let form = |poly: &Poly| -> Sparse {
            poly.terms()
                .map(|(monomial, size)| (places[monomial], size.clone()))
                .ordered_by_key(|entry| entry.0)
                .gather()
        };
        let forms = |wanted| {
            constraints.iter().filter(|entry| entry.0 == wanted).map(|entry| form(&entry.1)).gather()
        };
        linear::span(form(poly), forms(Relation::Zero), forms(Relation::NotNegative), self.world)
    }

    /// What holds of an atom by its meaning.
    fn known_of(&self, atom: &Arc<Atom>, multiplies: bool) -> Vec<Constraint> {
        let value = Poly::from(atom.clone());
        let at_least = |least: Poly| between(Some(least), &value, None);
        match &**atom {
            Atom::Var(_) | Atom::Bound(_) | Atom::Over(Gathering::Sum | Gathering::Greatest, ..) => {
                Vec::new()
            }
            Atom::Moves | Atom::Gcd(_) => at_least(0.into()),
            Atom::Power(_, exponent) => [at_least(1.into()), at_least(exponent + 1)].concat(),
            Atom::Track(..) | Atom::Cell(..) => {
                let [least, most] = self.bounds_of(atom);
                between(least, &value, most)
            }
            Atom::Test(..) | Atom::Over(Gathering::All, ..) => {
                between(Some(0.into()), &value, Some(1.into()))
            }
            Atom::Mod(parts) | Atom::Div(parts) => {
                let [whole, divisor] = parts;
                let remainder = whole - divisor.product(&Atom::Div(parts.clone()).into());
                let is_positive = match divisor.as_number() {
                    Some(number) if whole.is_always_multiple_of(&number) => {
                        return vec![
                            (Relation::Zero, remainder),
                            (Relation::Zero, Atom::Mod(parts.clone()).into()),
                        ];
                    }
                    Some(number) => number.is_positive(),
                    None => multiplies && self.plain_span(divisor).is_at_least(1),
                };
                let bounds = is_positive.then(|| between(Some(0.into()), &remainder, Some(divisor - 1)));
                let definition = (Relation::Zero, remainder - Atom::Mod(parts.clone()));
                bounds.into_iter().flatten().chain([definition]).gather()
            }
        }
    }

    /// The bounds that a product has from those of its factors.
    fn known_of_product(&self, factors: &[Arc<Atom>]) -> Vec<Constraint> {
        let value = Poly::monomial(factors.to_vec(), Int::ONE);
        let (mut is_not_negative, mut size) = (true, Some(Int::ONE));
        for (power, atom) in factors.iter().dedup_with_count() {
            let span = match self.is_bit(atom) {
                true => Span { least: Some(Int::ZERO), most: Some(Int::ONE), ..Span::default() },
                false => self.plain_span(&atom.clone().into()),
            };
            is_not_negative &= power % 2 == 0 || span.is_at_least(0);
            let largest = span.least.zip(span.most).map(|(least, most)| least.abs().max(most.abs()));
            size = size.zip(largest).map(|(size, largest)| size * largest.pow(power as u32));
        }
        let least = if is_not_negative { Some(Int::ZERO) } else { size.clone().map(|size| -size) };
        between(least.map(Poly::from), &value, size.map(Poly::from))
    }

    /// Products of two linear inequalities, and squares, that bring in no new monomial.
    fn products(&self, constraints: &[Constraint], present: &BTreeMap<Monomial, usize>) -> Vec<Constraint> {
        let mut products = BTreeSet::new();
        for pair in present.keys().filter(|monomial| monomial.len() == 2) {
            let [left, right] = [0, 1].map(|side| {
                let is_factor = |(relation, poly): &&Constraint| {
                    *relation == Relation::NotNegative
                        && poly.terms().len() <= MOST_TERMS_IN_A_FACTOR
                        && poly.terms().all(|(monomial, _)| monomial.len() < 2)
                        && poly.factors().contains(&pair[side])
                };
                constraints.iter().filter(is_factor).map(|entry| &entry.1).gather_vec()
            });
            let [x, y] = [0, 1].map(|side| Poly::from(pair[side].clone()));
            // No integer lies between x − y − 1 and x − y.
            let neighbours = [&x - &y, &y - &x, &x + &y, -(&x + &y), x.clone(), -x];
            products.extend(neighbours.iter().map(|near| near.product(&(near - 1))));
            self.world.spend(512 * (4 + left.len() * right.len()));
            products.extend(iproduct!(left, right).map(|(left, right)| left.product(right)));
        }
        let is_present = |poly: &Poly| poly.terms().all(|(monomial, _)| present.contains_key(monomial));
        products.into_iter().filter(is_present).map(|poly| (Relation::NotNegative, poly)).gather()
    }
}
