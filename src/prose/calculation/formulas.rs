//! The kernel's polynomials as terms, which are then worded like any others.

use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::{Atom, Gathering, Meaning, Moment, Poly, Relation, Var};
use crate::prose::expression::{apply, built, compare, constant, over, variable, weighted};
use crate::prose::terms::Wording;
use crate::prose::text::{Text, say};
use crate::prose::words::residue_class;
use crate::puzzle::{Op, Source, Term, TermKind};

/// A longer formula is not shown.
const MOST_TERMS: usize = 10;
const LETTERS: [&str; 8] = ["t", "u", "k", "l", "p", "q", "s", "x"];

pub struct Formulas<'t> {
    words: &'t Wording<'t>,
    /// The variables without a name of their own, in the order met.
    unnamed: RefCell<Vec<Var>>,
}

fn is_test(atom: &Atom) -> bool {
    matches!(atom, Atom::Test(..) | Atom::Over(Gathering::All, ..))
}

/// The atom as a fraction, if it is a quotient with no remainder.
fn as_fraction(atom: &Atom) -> Option<(Poly, Int)> {
    match atom {
        Atom::Var(Var { meaning: Meaning::Quotient(whole, divisor), .. }) => {
            Some((whole.clone(), divisor.clone()))
        }
        Atom::Div([whole, divisor]) => divisor
            .as_number()
            .filter(|divisor| whole.is_always_multiple_of(divisor))
            .map(|divisor| (whole.clone(), divisor)),
        _ => None,
    }
}

/// A numerator and a denominator, with no exact quotient left among the factors.
fn cleared(poly: &Poly) -> (Poly, Int) {
    let (mut sum, mut denominator) = (Poly::default(), Int::ONE);
    for (monomial, coefficient) in poly.terms() {
        let (mut term, mut divisor) = (Poly::from(coefficient.clone()), Int::ONE);
        for atom in monomial {
            let (whole, outer) = as_fraction(atom).unwrap_or_else(|| (atom.clone().into(), Int::ONE));
            let (whole, inner) = if outer.is_one() { (whole, Int::ONE) } else { cleared(&whole) };
            (term, divisor) = (term.product(&whole), divisor * outer * inner);
        }
        (sum, denominator) = (sum.scaled(&divisor) + term.scaled(&denominator), denominator * divisor);
    }
    let common = sum.terms().fold(denominator.clone(), |gcd, (_, next)| gcd.gcd(next));
    (sum.with_coefficients(&|_, coefficient| coefficient.div_floor(&common)), denominator.div_floor(&common))
}

impl<'t> Formulas<'t> {
    pub fn new(words: &'t Wording<'t>) -> Formulas<'t> {
        Formulas { words, unnamed: RefCell::default() }
    }

    fn letter(&self, place: usize) -> Term {
        let free = LETTERS.iter().filter(|letter| self.words.free(&[letter]) == **letter).nth(place);
        variable(&free.map_or_else(|| self.words.free(&[&format!("t{place}")]), |letter| letter.to_string()))
    }

    /// `bound` has the letters of the sums around it, with their heights.
    fn term(&self, poly: &Poly, bound: &[(usize, Term)]) -> Option<Term> {
        let (poly, denominator) = cleared(poly);
        let monomial = |(factors, coefficient): (&Vec<Arc<Atom>>, &Int)| {
            let power = |(count, atom): (usize, &Arc<Atom>)| {
                let base = self.atom(atom, bound)?;
                Some(if count == 1 { base } else { apply(Op::Power, [base, constant(count)]) })
            };
            let mut powers: Vec<Term> = factors.iter().dedup_with_count().map(power).gather::<Option<_>>()?;
            Some((
                coefficient.clone(),
                if powers.len() > 1 { Some(apply(Op::Multiply, powers)) } else { powers.pop() },
            ))
        };
        let terms = poly
            .terms()
            .ordered_by_key(|(factors, _)| std::cmp::Reverse(factors.len()))
            .map(monomial)
            .gather::<Option<Vec<_>>>()?;
        let sum = weighted(Some(terms).filter(|terms| terms.len() <= MOST_TERMS)?);
        Some(if denominator.is_one() { sum } else { apply(Op::Divide, [sum, constant(denominator)]) })
    }

    fn atom(&self, atom: &Atom, bound: &[(usize, Term)]) -> Option<Term> {
        let parts = || atom.parts().iter().map(|part| self.term(part, bound)).gather::<Option<Vec<_>>>();
        let at = |moment: &Moment, term: Term| {
            if *moment == Moment::Start && bound.is_empty() {
                built(TermKind::Initial(term.into()))
            } else {
                term
            }
        };
        Some(match atom {
            Atom::Var(Var { meaning: Meaning::Binder(name), .. }) => variable(name),
            Atom::Var(var) => {
                let mut unnamed = self.unnamed.borrow_mut();
                let place = unnamed.iter().position(|known| known == var).unwrap_or(unnamed.len());
                if place == unnamed.len() {
                    unnamed.push(var.clone());
                }
                self.letter(place)
            }
            Atom::Bound(height) => bound.iter().rfind(|(known, _)| known == height)?.1.clone(),
            Atom::Moves => built(TermKind::Moves),
            Atom::Track(moment, track) => at(
                moment,
                Term {
                    name: Some(self.words.rules.tracks()[*track].name.text.as_str().into()),
                    ..built(TermKind::Track(*track))
                },
            ),
            Atom::Cell(moment, _) => at(moment, built(TermKind::Cell(parts()?))),
            Atom::Mod(_) => apply(Op::Mod, parts()?),
            Atom::Div(_) => apply(Op::Div, parts()?),
            Atom::Gcd(_) => apply(Op::Gcd, parts()?),
            Atom::Power(base, _) => apply(Op::Power, [constant(base.clone()), parts()?.remove(0)]),
            Atom::Test(..) | Atom::Over(Gathering::All, ..) => return None,
            Atom::Over(gathering, height, [first, last, body]) => {
                let letter = self.letter(self.unnamed.borrow().len() + bound.len());
                let (range, inner) = (
                    Source::Range(self.term(first, bound)?, self.term(last, bound)?),
                    [bound, &[(*height, letter.clone())]].concat(),
                );
                let op = if *gathering == Gathering::Sum { Op::Add } else { Op::Max };
                let is_of_the_start = atom.contains(&|atom| matches!(atom, Atom::Cell(Moment::Start, _)));
                at(
                    if is_of_the_start { &Moment::Start } else { &Moment::Now },
                    over(op, self.term(body, &inner)?, &[&letter], range, None),
                )
            }
        })
    }

    /// As mathematics, unless it is too long or goes by cases.
    pub fn value(&self, poly: &Poly) -> Option<Text> {
        Some(self.words.formula(&self.term(poly, &[])?))
    }

    /// The same, where a cell beyond these ends of the axes may count as 0.
    pub fn value_on_the_board(&self, poly: &Poly, ends: &[[Poly; 2]]) -> Option<Text> {
        let mut plain = Poly::default();
        for (factors, coefficient) in poly.terms() {
            let cells = factors
                .iter()
                .filter_map(|factor| if let Atom::Cell(_, at) = &**factor { Some(at) } else { None });
            let gaps = cells
                .flat_map(|at| at.iter().zip(ends))
                .flat_map(|(index, [first, last])| [index - first, last - index])
                .gather_vec();
            let left = factors.iter().filter(
                |factor| !matches!(&***factor, Atom::Test(Relation::NotNegative, gap) if gaps.contains(gap)),
            );
            plain = plain + Poly::monomial(left.cloned().gather(), coefficient.clone());
        }
        let key = (plain != *poly).then(|| "<A cell> that is off the board counts as 0.".into());
        Some(self.value(&plain)?.with_key(key.unwrap_or_default()))
    }

    /// The same, for a number that the argument itself names.
    pub fn number(&self, poly: &Poly) -> Text {
        self.value(poly).unwrap_or("a certain number".into())
    }

    /// "is odd", "leaves remainder n/2 on division by n"
    pub fn remainder(&self, remainder: &Poly, modulus: &Poly) -> Option<Text> {
        Some(match (remainder.as_number(), modulus.as_number()) {
            (Some(remainder), Some(modulus)) => say!("is {}", residue_class(&remainder, &modulus.abs())),
            _ if remainder.is_zero() => say!("is a multiple of {}", self.value(modulus)?),
            _ => say!("leaves remainder {} on division by {}", self.value(remainder)?, self.value(modulus)?),
        })
    }

    /// A test, or its denial, as a clause.
    pub fn condition(&self, condition: &Poly) -> Option<Text> {
        let denial = Poly::from(1) - condition;
        let (test, holds) =
            condition.as_atom().map(|test| (test, true)).or_else(|| Some((denial.as_atom()?, false)))?;
        let Atom::Test(relation, poly) = &**test else { return None };
        let poly = if holds || *relation == Relation::Zero { poly.clone() } else { -poly.clone() - 1 };
        let (leading, sign) =
            poly.terms().next_back().map(|(factors, size)| (factors.clone(), size.is_positive()))?;
        let poly = if sign { poly } else { -poly };
        let is_left = |factors: &Vec<Arc<Atom>>, size: &Int| {
            *factors == leading || size.is_positive() && !factors.is_empty()
        };
        let left = poly.with_coefficients(&|factors, size| {
            if is_left(factors, size) { size.clone() } else { Int::ZERO }
        });
        let op = match (relation, holds, sign) {
            (Relation::Zero, true, _) => Op::Equal,
            (Relation::Zero, false, _) => Op::Unequal,
            (_, _, true) => Op::AtLeast,
            (_, _, false) => Op::AtMost,
        };
        Some(self.words.statement(&compare(&self.term(&left, &[])?, op, self.term(&(&left - poly), &[])?)))
    }

    /// Whether it is a number, or a formula in the sizes and the binders.
    pub fn is_known(poly: &Poly) -> bool {
        !poly.reads_a_position() && !poly.contains(&is_test)
    }
}
