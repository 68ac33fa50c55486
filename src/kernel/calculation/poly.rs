//! Polynomials with integer coefficients, in atoms that stand for integers.

use std::collections::BTreeSet;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use crate::base::gather::Gather;
use crate::base::int::Int;

/// An unknown integer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var {
    /// A later one has a greater number.
    pub(super) id: usize,
    /// Prose reads it. The calculation asks only whether it is [`Meaning::Endless`].
    pub meaning: Meaning,
}

/// What a [`Var`] was brought in for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    Binder(Arc<str>),
    /// The size of any heap.
    Heap,
    /// The place on a blackboard of the entry with this name.
    Entry(Arc<str>),
    /// How often the word with this name has the letter.
    Letters(Arc<str>, char),
    /// Along this axis, the cell of the one piece that a board has.
    Piece(usize),
    /// Where an endless board is cut off. The calculation takes it to lie beyond every place that it names.
    Endless,
    /// How often the word has the letter before the place of a move, or with false after it.
    Beside(bool, char),
    /// The number of entries.
    Size,
    /// The inversions of the present position.
    Inversions,
    /// Half of what an exchange adds to them, apart from the pair itself.
    Bystanders,
    /// Whatever a position makes of a term.
    Unseen,
    /// Some place, or some round of a loop.
    Any,
    /// The polynomial divided by the number, which leaves no remainder.
    Quotient(Poly, Int),
}

/// Which unknown position a slot belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    Start,
    Now,
    /// No position, but the set that a move chooses: its cells hold 1, and the others 0.
    Chosen,
}

/// How a number stands to 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Zero,
    NotNegative,
}

/// How the values over a range become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gathering {
    Sum,
    /// Whether each is 1.
    All,
    Product,
    /// The greatest common divisor.
    Divisor,
    /// In place of an empty range, its first value is taken.
    Greatest,
}

/// What a polynomial cannot take apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Atom {
    Var(Var),
    /// The variable of the enclosing [`Atom::Over`] of this height.
    Bound(usize),
    Moves,
    Track(Moment, usize),
    /// Off the board it is some unknown value within the cells' bounds.
    Cell(Moment, Vec<Poly>),
    /// 1 if the relation holds, and otherwise 0.
    Test(Relation, Poly),
    /// `p − m · Div(p, m)`
    Mod([Poly; 2]),
    /// Rounds down. A division by 0 gives 0.
    Div([Poly; 2]),
    /// A base above 1, raised to the exponent or to 0, whichever is greater.
    Power(Int, Poly),
    Gcd(Vec<Poly>),
    /// The product of the two, divided by their greatest common divisor; 0 if both are.
    Lcm([Poly; 2]),
    /// Of the absolute value, in decimal.
    DigitSum(Poly),
    /// The nim-sum, in two's complement.
    Xor(Vec<Poly>),
    /// The first value, the last and the body. Its height is greater than any in the body.
    Over(Gathering, usize, [Poly; 3]),
}

/// The factors, in order.
pub type Monomial = Vec<Arc<Atom>>;

/// The monomials rise, and no coefficient is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Poly(Vec<(Monomial, Int)>);

/// A variable, and the values from `first` to `last` that it runs over.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub var: Var,
    pub first: Poly,
    pub last: Poly,
}

impl Atom {
    /// The polynomials directly inside it.
    pub fn parts(&self) -> &[Poly] {
        match self {
            Atom::Var(_) | Atom::Bound(_) | Atom::Moves | Atom::Track(..) => &[],
            Atom::Cell(_, parts) | Atom::Gcd(parts) | Atom::Xor(parts) => parts,
            Atom::Test(_, part) | Atom::Power(_, part) | Atom::DigitSum(part) => std::slice::from_ref(part),
            Atom::Mod(parts) | Atom::Div(parts) | Atom::Lcm(parts) => parts,
            Atom::Over(_, _, parts) => parts,
        }
    }

    fn parts_mut(&mut self) -> &mut [Poly] {
        match self {
            Atom::Var(_) | Atom::Bound(_) | Atom::Moves | Atom::Track(..) => &mut [],
            Atom::Cell(_, parts) | Atom::Gcd(parts) | Atom::Xor(parts) => parts,
            Atom::Test(_, part) | Atom::Power(_, part) | Atom::DigitSum(part) => std::slice::from_mut(part),
            Atom::Mod(parts) | Atom::Div(parts) | Atom::Lcm(parts) => parts,
            Atom::Over(_, _, parts) => parts,
        }
    }

    /// Whether it, or any atom inside it, passes the test.
    pub fn contains(&self, test: &dyn Fn(&Atom) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    /// Whether the variable occurs in it.
    pub fn mentions(&self, var: &Var) -> bool {
        self.contains(&|atom| matches!(atom, Atom::Var(other) if other.id == var.id))
    }

    /// Whether it is the variable at which an endless board is cut off.
    pub fn is_endless(&self) -> bool {
        matches!(self, Atom::Var(Var { meaning: Meaning::Endless, .. }))
    }

    /// Whether it is itself a part of an unknown position.
    pub fn is_of_a_position(&self) -> bool {
        matches!(self, Atom::Moves | Atom::Track(..) | Atom::Cell(..))
    }

    /// Whether it needs no sum around it to have a value.
    pub fn is_closed(&self) -> bool {
        self.is_closed_under(&mut Vec::new())
    }

    fn is_closed_under(&self, heights: &mut Vec<usize>) -> bool {
        let closed =
            |part: &Poly, heights: &mut Vec<usize>| part.factors().all(|atom| atom.is_closed_under(heights));
        match self {
            Atom::Bound(height) => heights.contains(height),
            Atom::Over(_, height, [first, last, body]) => {
                let has_closed_ends = closed(first, heights) && closed(last, heights);
                heights.push(*height);
                let has_closed_body = closed(body, heights);
                heights.pop();
                has_closed_ends && has_closed_body
            }
            _ => self.parts().iter().all(|part| closed(part, heights)),
        }
    }
}

impl Poly {
    /// A number times the factors.
    pub fn monomial(mut factors: Monomial, coefficient: Int) -> Poly {
        factors.sort_unstable();
        Poly(if coefficient.is_zero() { Vec::new() } else { vec![(factors, coefficient)] })
    }

    /// Each monomial with its coefficient, the constant first.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Monomial, &Int)> + ExactSizeIterator + Clone {
        self.0.iter().map(|(monomial, coefficient)| (monomial, coefficient))
    }

    fn place_of(&self, monomial: &[Arc<Atom>]) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other[..].cmp(monomial))
    }

    /// The factors of all its monomials.
    pub fn factors(&self) -> impl Iterator<Item = &Arc<Atom>> {
        self.0.iter().flat_map(|(monomial, _)| monomial)
    }

    /// The coefficient of a monomial; of the empty one, the constant term.
    pub fn coefficient(&self, monomial: &[Arc<Atom>]) -> Int {
        self.place_of(monomial).map_or(Int::ZERO, |place| self.0[place].1.clone())
    }

    /// The number, if it is just one.
    pub fn as_number(&self) -> Option<Int> {
        self.0.last().is_none_or(|(monomial, _)| monomial.is_empty()).then(|| self.coefficient(&[]))
    }

    /// The atom, if it is just one.
    pub fn as_atom(&self) -> Option<&Arc<Atom>> {
        let (monomial, coefficient) = self.0.first()?;
        monomial.first().filter(|_| self.0.len() == 1 && monomial.len() == 1 && coefficient.is_one())
    }

    /// Whether it is 0; of a condition, whether it is plainly false.
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is 1; of a condition, whether it is plainly true.
    pub fn is_one(&self) -> bool {
        self.as_number().is_some_and(|number| number.is_one())
    }

    /// Whether any atom, at any depth, passes the test.
    pub fn contains(&self, test: &dyn Fn(&Atom) -> bool) -> bool {
        self.factors().any(|atom| atom.contains(test))
    }

    /// Whether the variable occurs in it.
    pub fn mentions(&self, var: &Var) -> bool {
        self.factors().any(|atom| atom.mentions(var))
    }

    /// Whether it is just where an endless board is cut off, at either end.
    pub fn is_endless(&self) -> bool {
        matches!(&self.0[..], [(factors, size)] if size.abs().is_one() && matches!(&factors[..], [atom] if atom.is_endless()))
    }

    /// Whether it depends on an unknown position.
    pub fn reads_a_position(&self) -> bool {
        self.contains(&Atom::is_of_a_position)
    }

    /// The different atoms at any depth, each after those inside it.
    pub fn atoms(&self) -> Vec<Arc<Atom>> {
        fn collect(poly: &Poly, seen: &mut BTreeSet<Arc<Atom>>, found: &mut Vec<Arc<Atom>>) {
            for atom in poly.factors() {
                if seen.insert(atom.clone()) {
                    atom.parts().iter().for_each(|part| collect(part, seen, found));
                    found.push(atom.clone());
                }
            }
        }
        let mut found = Vec::new();
        collect(self, &mut BTreeSet::new(), &mut found);
        found
    }

    /// Takes one from the room for each term and atom in it, at any depth, as long as any is left.
    pub(super) fn take_room(&self, room: &mut usize) {
        *room = room.saturating_sub(self.0.len());
        for atom in self.factors() {
            if *room > 0 {
                *room -= 1;
                atom.parts().iter().for_each(|part| part.take_room(room));
            }
        }
    }

    /// The coefficient of the atom and the rest, if the atom occurs nowhere else.
    pub(super) fn linear_in(&self, atom: &Arc<Atom>) -> Option<(Int, Poly)> {
        let (place, mut rest) = (self.place_of(std::slice::from_ref(atom)).ok()?, self.clone());
        let (_, coefficient) = rest.0.remove(place);
        (!rest.contains(&|other| other == &**atom)).then_some((coefficient, rest))
    }

    /// The value of the variable that makes it 0, if it is that variable plus or minus the rest.
    pub fn root(&self, var: &Var) -> Option<Poly> {
        let (coefficient, rest) = self.linear_in(&Arc::new(Atom::Var(var.clone())))?;
        coefficient.abs().is_one().then(|| rest.scaled(&-coefficient))
    }

    /// With each coefficient changed.
    pub fn with_coefficients(&self, change: &dyn Fn(&Monomial, &Int) -> Int) -> Poly {
        let changed =
            self.terms().map(|(monomial, coefficient)| (monomial.clone(), change(monomial, coefficient)));
        Poly(changed.filter(|(_, coefficient)| !coefficient.is_zero()).gather())
    }

    /// Times a number.
    pub fn scaled(&self, factor: &Int) -> Poly {
        self.with_coefficients(&|_, coefficient| coefficient * factor)
    }

    /// The greatest common divisor of the coefficients, without the constant term.
    pub(super) fn content(&self) -> Int {
        self.terms()
            .filter(|(monomial, _)| !monomial.is_empty())
            .fold(Int::ZERO, |gcd, (_, next)| gcd.gcd(next))
    }

    /// The product, with no simplifying.
    pub fn product(&self, other: &Poly) -> Poly {
        let mut product = Poly::default();
        for ((left, a), (right, b)) in itertools::iproduct!(self.terms(), other.terms()) {
            product.add_term([&left[..], right].concat(), a * b);
        }
        product
    }

    pub(super) fn add_term(&mut self, mut monomial: Monomial, coefficient: Int) {
        monomial.sort_unstable();
        match self.place_of(&monomial) {
            Ok(place) if (&self.0[place].1 + &coefficient).is_zero() => _ = self.0.remove(place),
            Ok(place) => self.0[place].1 += coefficient,
            Err(place) if !coefficient.is_zero() => self.0.insert(place, (monomial, coefficient)),
            Err(_) => {}
        }
    }

    /// With the variable bound by a sum of this height.
    pub(super) fn binding(&self, var: &Var, height: usize) -> Poly {
        let bound = |atom: &Arc<Atom>| match &**atom {
            _ if !atom.mentions(var) => atom.clone(),
            Atom::Var(_) => Arc::new(Atom::Bound(height)),
            atom => {
                let mut atom = atom.clone();
                atom.parts_mut().iter_mut().for_each(|part| *part = part.binding(var, height));
                Arc::new(atom)
            }
        };
        let mut result = Poly::default();
        self.terms().for_each(|(monomial, coefficient)| {
            result.add_term(monomial.iter().map(bound).gather(), coefficient.clone())
        });
        result
    }
}

impl From<Int> for Poly {
    fn from(number: Int) -> Poly {
        Poly::monomial(Vec::new(), number)
    }
}

impl From<i64> for Poly {
    fn from(number: i64) -> Poly {
        Int::from(number).into()
    }
}

impl From<bool> for Poly {
    fn from(truth: bool) -> Poly {
        i64::from(truth).into()
    }
}

impl From<Arc<Atom>> for Poly {
    fn from(atom: Arc<Atom>) -> Poly {
        Poly::monomial(vec![atom], Int::ONE)
    }
}

impl From<Atom> for Poly {
    fn from(atom: Atom) -> Poly {
        Arc::new(atom).into()
    }
}

impl From<&Var> for Poly {
    fn from(var: &Var) -> Poly {
        Atom::Var(var.clone()).into()
    }
}

impl From<&Poly> for Poly {
    fn from(poly: &Poly) -> Poly {
        poly.clone()
    }
}

impl<P: Into<Poly>> Add<P> for Poly {
    type Output = Poly;

    fn add(mut self, other: P) -> Poly {
        other.into().0.into_iter().for_each(|(monomial, coefficient)| self.add_term(monomial, coefficient));
        self
    }
}

impl<P: Into<Poly>> Add<P> for &Poly {
    type Output = Poly;

    fn add(self, other: P) -> Poly {
        self.clone() + other
    }
}

impl<P: Into<Poly>> Sub<P> for Poly {
    type Output = Poly;

    fn sub(self, other: P) -> Poly {
        self.add(other.into().neg())
    }
}

impl<P: Into<Poly>> Sub<P> for &Poly {
    type Output = Poly;

    fn sub(self, other: P) -> Poly {
        self.clone() - other
    }
}

impl Neg for Poly {
    type Output = Poly;

    fn neg(mut self) -> Poly {
        self.0.iter_mut().for_each(|(_, coefficient)| *coefficient = -&*coefficient);
        self
    }
}

impl std::iter::Sum for Poly {
    fn sum<I: Iterator<Item = Poly>>(parts: I) -> Poly {
        parts.fold(Poly::default(), Add::add)
    }
}
