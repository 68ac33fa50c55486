//! Builds a polynomial anew, with some of its atoms replaced.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::facts::Facts;
use super::poly::{Atom, Gathering, Meaning, Poly, Stretch, Var};
use crate::base::gather::Gather;

/// What takes an atom's place, if anything does. It is given the facts that hold where the atom stands.
pub type Replacement<'r> = &'r dyn Fn(&Facts<'_>, &Atom) -> Option<Poly>;

impl Facts<'_> {
    /// The same value, in the simplest form that the facts allow.
    pub fn simplify(&self, poly: &Poly) -> Poly {
        self.rewrite(poly, &|_, _| None)
    }

    /// With values for some variables, all put in at once.
    pub fn substitute(&self, poly: &Poly, values: &[(&Var, &Poly)]) -> Poly {
        self.rewrite(poly, &|_, atom| {
            let Atom::Var(var) = atom else { return None };
            values.iter().find(|entry| entry.0.id == var.id).map(|entry| entry.1.clone())
        })
    }

    /// With 0 in each cell whose place goes off to infinity as the variable does.
    pub fn far_out(&self, poly: &Poly, var: &Var) -> Poly {
        let itself = Arc::new(Atom::Var(var.clone()));
        // The variable of a sum inside is newer.
        let is_older =
            |rest: &Poly| !rest.contains(&|atom| matches!(atom, Atom::Var(other) if other.id > var.id));
        let goes_off = |index: &Poly| index.linear_in(&itself).is_some_and(|(_, rest)| is_older(&rest));
        self.rewrite(poly, &|_, atom| {
            matches!(atom, Atom::Cell(_, at) if at.iter().any(goes_off)).then(Poly::default)
        })
    }

    /// An atom is offered to `replace` as it stands, and a cell again once its place has been rewritten.
    pub(super) fn rewrite(&self, poly: &Poly, replace: Replacement<'_>) -> Poly {
        if poly.as_number().is_some() {
            return poly.clone();
        }
        self.world.deeper(|| {
            let (mut done, mut sum) = (BTreeMap::new(), Poly::default());
            for (monomial, coefficient) in poly.terms() {
                let mut product = Poly::from(coefficient.clone());
                for atom in monomial {
                    if !product.is_zero() {
                        product = self
                            .times(&product, done.entry(atom).or_insert_with(|| self.rebuilt(atom, replace)));
                    }
                }
                sum = sum + product;
            }
            sum
        })
    }

    fn rebuilt(&self, atom: &Arc<Atom>, replace: Replacement<'_>) -> Poly {
        let inner = |part: &Poly| self.rewrite(part, replace);
        if let Atom::Cell(moment, at) = &**atom {
            let cell = Atom::Cell(*moment, at.iter().map(inner).gather());
            return replace(self, &cell).unwrap_or_else(|| self.atom(cell));
        }
        replace(self, atom).unwrap_or_else(|| match &**atom {
            Atom::Var(_) | Atom::Bound(_) | Atom::Moves | Atom::Track(..) | Atom::Cell(..) => {
                self.atom((**atom).clone())
            }
            Atom::Test(relation, poly) => self.test(*relation, &inner(poly)),
            Atom::Mod([whole, divisor]) => self.modulo(&inner(whole), &inner(divisor)),
            Atom::Div([whole, divisor]) => self.div(&inner(whole), &inner(divisor)),
            Atom::Power(base, exponent) => self.power(base, &inner(exponent)),
            Atom::DigitSum(number) => self.digit_sum(&inner(number)),
            Atom::Gcd(parts) => self.gcd(parts.iter().map(inner).gather()),
            Atom::Lcm(parts) => self.lcm(parts.each_ref().map(inner)),
            Atom::Xor(parts) => self.xor(parts.iter().map(inner).gather()),
            Atom::Over(gathering, ..) => {
                let (stretch, body) = self.opened_with(atom, replace);
                self.gathered(*gathering, &stretch, body)
            }
        })
    }

    /// The range of an [`Atom::Over`] with a fresh variable, and its body in that variable.
    pub fn opened(&self, atom: &Atom) -> (Stretch, Poly) {
        self.opened_with(atom, &|_, _| None)
    }

    fn opened_with(&self, atom: &Atom, replace: Replacement<'_>) -> (Stretch, Poly) {
        let var = self.world.fresh(Meaning::Any);
        let Atom::Over(gathering, height, [first, last, body]) = atom else {
            return (Stretch { var, first: 1.into(), last: 1.into() }, atom.clone().into());
        };
        let stretch = Stretch { var, first: self.rewrite(first, replace), last: self.rewrite(last, replace) };
        let inside = match *gathering == Gathering::Greatest && !self.has_a_value(&stretch) {
            true => self.granting([Poly::from(&stretch.var) - &stretch.first]),
            false => self.within(std::slice::from_ref(&stretch)),
        };
        let body = inside.rewrite(body, &|facts, atom| match atom {
            Atom::Bound(bound) if bound == height => Some(Poly::from(&stretch.var)),
            _ => replace(facts, atom),
        });
        (stretch, if *gathering == Gathering::All { inside.is_one(&body) } else { body })
    }

    /// Whether the range is known not to be empty.
    pub fn has_a_value(&self, stretch: &Stretch) -> bool {
        self.span(&(&stretch.last - &stretch.first)).is_at_least(0)
    }
}
