//! What is assumed, and how a new assumption is taken in.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::linear::Span;
use super::poly::{Atom, Gathering, Meaning, Moment, Monomial, Poly, Relation, Stretch};
use super::world::World;
use crate::base::gather::Gather;
use crate::base::int::Int;

const MOST_ROUNDS: usize = 6;
/// Unless everything is to be written out, a sum of more terms stays a sum.
const FEW_TERMS: usize = 2;
const MANY_TERMS: usize = 1024;

/// Assumptions. Some variables that they mention stand for something whose existence was assumed.
#[derive(Clone)]
pub struct Facts<'w> {
    pub world: &'w World<'w>,
    /// The least and greatest value of a cell, and then of each tracked number.
    pub(super) bounds: Rc<Vec<[Option<Poly>; 2]>>,
    /// A range of at most so many values is written out.
    pub most_listed: usize,
    pub(super) known: BTreeSet<(Relation, Poly)>,
    pub(super) not_zero: BTreeSet<Poly>,
    /// Products of bits that are 0. The other facts imply it.
    pub(super) vanishing: BTreeSet<Monomial>,
    pub(super) values: BTreeMap<Arc<Atom>, Poly>,
    is_impossible: bool,
    pub(super) spans: RefCell<BTreeMap<Poly, Span>>,
}

impl<'w> Facts<'w> {
    /// None at all.
    pub fn new(world: &'w World<'w>) -> Facts<'w> {
        let (known, not_zero, vanishing, values, spans, bounds) = Default::default();
        Facts {
            world,
            bounds,
            most_listed: FEW_TERMS,
            known,
            not_zero,
            vanishing,
            values,
            is_impossible: false,
            spans,
        }
    }

    fn changed(&self) -> Facts<'w> {
        self.world.spend(1024 + 512 * (self.known.len() + self.values.len()));
        let (bounds, known, not_zero) = (self.bounds.clone(), self.known.clone(), self.not_zero.clone());
        Facts {
            bounds,
            known,
            not_zero,
            vanishing: self.vanishing.clone(),
            values: self.values.clone(),
            spans: RefCell::default(),
            ..*self
        }
    }

    /// With the bounds of a cell, and then of each tracked number. No range may be empty.
    pub fn with_bounds(&self, bounds: Vec<[Option<Poly>; 2]>) -> Facts<'w> {
        Facts { bounds: bounds.into(), ..self.changed() }
    }

    /// The same, but sums over known ranges are written out term by term.
    pub fn written_out(&self) -> Facts<'w> {
        Facts { most_listed: MANY_TERMS, ..self.changed() }.assuming(&true.into())
    }

    /// With each variable in its range. Nothing is replaced, so what is built there can be taken out again.
    pub fn within(&self, stretches: &[Stretch]) -> Facts<'w> {
        let ends = |Stretch { var, first, last }: &Stretch| [Poly::from(var) - first, last - var];
        self.granting(stretches.iter().flat_map(ends))
    }

    /// The same, for any numbers that are not negative.
    pub fn granting(&self, not_negative: impl IntoIterator<Item = Poly>) -> Facts<'w> {
        let mut facts = self.changed();
        facts.known.extend(not_negative.into_iter().map(|poly| (Relation::NotNegative, poly)));
        facts
    }

    /// With the condition. What is built there may mention new variables, and so must stay there.
    pub fn assuming(&self, condition: &Poly) -> Facts<'w> {
        self.assuming_all([(Relation::Zero, condition - 1)])
    }

    pub(super) fn assuming_all(&self, more: impl IntoIterator<Item = (Relation, Poly)>) -> Facts<'w> {
        let mut facts = self.changed();
        more.into_iter().for_each(|(relation, poly)| facts.add(relation, facts.simplify(&poly)));
        (0..MOST_ROUNDS).find(|_| facts.is_impossible || !facts.revise());
        facts.is_impossible = facts.is_impossible || facts.clash();
        facts
    }

    /// With each variable whose remainder is known written as a multiple plus that remainder.
    pub fn with_remainders_put_in(&self) -> Facts<'w> {
        let multiple = |atom: &Arc<Atom>| {
            let Atom::Mod([whole, divisor]) = &**atom else { return None };
            let var = whole
                .factors()
                .exactly_one()
                .ok()
                .filter(|var| matches!(***var, Atom::Var(_)) && !self.values.contains_key(*var))?;
            let (var, span) = (Poly::from(var.clone()), self.span(&var.clone().into()));
            let multiple = var - span.residue.modulo(&span.step);
            let quotient = self.world.fresh(Meaning::Quotient(multiple.clone(), span.step.clone()));
            (span.step > Int::ONE && divisor.as_number().is_some())
                .then(|| (Relation::Zero, multiple - Poly::from(&quotient).scaled(&span.step)))
        };
        self.atoms_with(&[])
            .iter()
            .find_map(multiple)
            .map_or_else(|| self.clone(), |equation| self.assuming_all([equation]))
    }

    /// Whether they are known to contradict each other.
    pub fn is_impossible(&self) -> bool {
        self.is_impossible
    }

    /// All but the facts that a number is not 0.
    pub(super) fn constraints(&self) -> impl Iterator<Item = (Relation, Poly)> + '_ {
        let equations =
            self.values.iter().map(|(atom, value)| (Relation::Zero, Poly::from(atom.clone()) - value));
        self.known.iter().cloned().chain(equations)
    }

    /// The atoms that the facts and these polynomials mention, but for those that need a sum around them.
    pub fn atoms_with(&self, more: &[&Poly]) -> Vec<Arc<Atom>> {
        let facts =
            self.constraints().map(|(_, poly)| poly).chain(self.not_zero.iter().cloned()).gather_vec();
        let mut seen = BTreeSet::new();
        let all = more.iter().copied().chain(&facts).flat_map(Poly::atoms);
        all.filter(|atom| atom.is_closed() && seen.insert(atom.clone())).gather()
    }

    pub(super) fn bounds_of(&self, slot: &Atom) -> [Option<Poly>; 2] {
        if let Atom::Cell(Moment::Chosen, _) = slot {
            return [Some(0.into()), Some(1.into())];
        }
        let place = if let Atom::Track(_, track) = slot { track + 1 } else { 0 };
        self.bounds.get(place).cloned().unwrap_or_default()
    }

    /// Whether the atom is 0 or 1 by its very meaning.
    pub(super) fn is_bit(&self, atom: &Atom) -> bool {
        match atom {
            Atom::Test(..) | Atom::Over(Gathering::All, ..) => true,
            Atom::Mod([_, modulus]) => modulus.as_number() == Some(Int::TWO),
            Atom::Track(..) | Atom::Cell(..) => self.bounds_of(atom) == [Some(0.into()), Some(1.into())],
            _ => false,
        }
    }

    fn add(&mut self, relation: Relation, poly: Poly) {
        if let Some(number) = poly.as_number() {
            self.is_impossible |= number.is_negative() || relation == Relation::Zero && !number.is_zero();
            return;
        }
        let is_equation = relation == Relation::Zero || self.span(&poly).is_at_most(0);
        let sides = [poly.clone()].into_iter().chain(is_equation.then(|| -poly.clone()));
        let forced: BTreeSet<_> = sides.flat_map(|side| self.forced_by(&side)).gather();
        let (products, forced): (Vec<_>, Vec<_>) = forced.into_iter().partition(|(bits, _)| bits.len() > 1);
        self.vanishing.extend(products.into_iter().map(|(bits, _)| bits));
        match self.solved(&poly).filter(|_| is_equation && forced.is_empty()) {
            Some((atom, value)) => self.set(atom, value),
            None => _ = self.known.insert((if is_equation { Relation::Zero } else { relation }, poly)),
        }
        self.spans.take();
        forced
            .into_iter()
            .for_each(|(mut bit, truth)| self.world.deeper(|| self.force(bit.remove(0), truth)));
    }

    /// The bits that must be 1, and the products of bits that must be 0, if a sum of such products is not negative.
    fn forced_by(&self, poly: &Poly) -> Vec<(Monomial, bool)> {
        if !poly.factors().all(|atom| self.is_bit(atom)) {
            return Vec::new();
        }
        let greatest: Int = poly
            .terms()
            .filter(|(bits, size)| bits.is_empty() || size.is_positive())
            .map(|term| term.1)
            .sum();
        let needed = poly.terms().filter(|(bits, size)| !bits.is_empty() && size.abs() > greatest);
        let forced = |(bits, size): (&Monomial, &Int)| match size.is_positive() {
            true => bits.iter().map(|bit| (vec![bit.clone()], true)).gather(),
            false => vec![(bits.clone(), false)],
        };
        needed.flat_map(forced).gather()
    }

    fn force(&mut self, bit: Arc<Atom>, truth: bool) {
        match (&*bit, truth) {
            (Atom::Test(relation, poly), true) => self.add(*relation, self.simplify(poly)),
            (Atom::Test(Relation::NotNegative, poly), false) => {
                self.add(Relation::NotNegative, -self.simplify(poly) - 1)
            }
            (Atom::Test(Relation::Zero, poly), false) => self.add_not_zero(self.simplify(poly)),
            (Atom::Over(Gathering::All, ..), false) => {
                let (exception, body) = self.opened(&bit);
                *self = self.within(&[exception]);
                self.set(bit, false.into());
                self.add(Relation::Zero, body);
            }
            _ => self.set(bit, truth.into()),
        }
    }

    fn set(&mut self, atom: Arc<Atom>, value: Poly) {
        self.spans.take();
        if let Some(earlier) = self.values.insert(atom, value.clone()).filter(|earlier| *earlier != value) {
            self.known.insert((Relation::Zero, earlier - value));
        }
    }

    /// Whether that has told more than was known.
    fn add_not_zero_if_bounded(&mut self, poly: &Poly) -> bool {
        let span = self.span(poly);
        let positive =
            span.is_at_least(0).then(|| poly.clone()).or_else(|| span.is_at_most(0).then(|| -poly.clone()));
        positive.map(|positive| self.add(Relation::NotNegative, positive - 1)).is_some()
    }

    fn add_not_zero(&mut self, poly: Poly) {
        if !self.add_not_zero_if_bounded(&poly) {
            self.not_zero.insert(poly);
        }
    }

    /// An equation as a value for one of its atoms: a part of the latest position if it can be, or else the latest
    /// variable.
    fn solved(&self, poly: &Poly) -> Option<(Arc<Atom>, Poly)> {
        let solution = |atom: &Arc<Atom>| {
            let (coefficient, rest) =
                poly.linear_in(atom).filter(|(coefficient, _)| coefficient.abs().is_one())?;
            let rank = match **atom {
                Atom::Moves | Atom::Track(Moment::Now, _) | Atom::Cell(Moment::Now, _) => 3,
                Atom::Track(..) | Atom::Cell(..) => 2,
                _ if rest.reads_a_position() || self.is_bit(atom) => return None,
                Atom::Var(_) => 0,
                _ if atom.contains(&Atom::is_of_a_position) => 1,
                _ => return None,
            };
            let ids = Poly::from(atom.clone()).atoms().into_iter();
            let latest =
                ids.filter_map(|atom| if let Atom::Var(var) = &*atom { Some(var.id) } else { None }).max();
            Some(((rank, latest), atom.clone(), rest.scaled(&-coefficient)))
        };
        poly.factors().filter_map(solution).max().map(|(_, atom, value)| (atom, value))
    }

    /// Simplifies each fact by the others. Whether any has changed.
    fn revise(&mut self) -> bool {
        let mut has_changed = false;
        // A fact must not be simplified away by what was read off it.
        let mut vanishing = std::mem::take(&mut self.vanishing);
        let is_plain = |facts: &Facts<'_>, poly: &Poly| {
            poly.factors().all(|atom| {
                atom.parts().iter().all(|part| part.as_number().is_some()) && !facts.values.contains_key(atom)
            }) && !poly.contains(&|atom| matches!(atom, Atom::Over(..)))
        };
        for atom in self.values.keys().cloned().gather_vec() {
            let Some(value) = self.values.remove(&atom) else { continue };
            let equation = Poly::from(atom.clone()) - &value;
            self.spans.take();
            match Some(&equation)
                .filter(|_| !is_plain(self, &equation))
                .map(|equation| self.simplify(equation))
            {
                Some(simpler) if simpler != equation => {
                    self.add(Relation::Zero, simpler);
                    has_changed = true;
                }
                _ => self.set(atom, value),
            }
        }
        for fact in self.known.clone() {
            if is_plain(self, &fact.1) && fact.1.as_number().is_none() || !self.known.remove(&fact) {
                continue;
            }
            self.spans.take();
            match self.simplify(&fact.1) {
                same if same == fact.1 && same.as_number().is_none() => _ = self.known.insert(fact),
                simpler => {
                    self.add(fact.0, simpler);
                    has_changed = true;
                }
            }
            self.spans.take();
        }
        for poly in self.not_zero.clone() {
            self.not_zero.remove(&poly);
            let simpler = self.simplify(&poly);
            if self.add_not_zero_if_bounded(&simpler) {
                has_changed = true;
            } else {
                self.not_zero.insert(simpler);
            }
        }
        self.vanishing.append(&mut vanishing);
        has_changed && self.world.spend(1)
    }
}
