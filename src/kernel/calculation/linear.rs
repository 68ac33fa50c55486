//! The values that a linear form can take at the integer points of a polyhedron, or more.
//!
//! Equations go by Euclid's algorithm, and inequalities by Fourier and Motzkin's elimination with rounding. From
//! x + y = 2z and 0 ≤ z ≤ 3 it follows that x + y + 1 is odd, and from 1 to 7.

use std::collections::BTreeMap;

use super::world::World;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::order::Order;
use crate::base::sparse::Sparse;

/// Past so many, the longest inequalities are forgotten.
const MOST_INEQUALITIES: usize = 400;
const MOST_WORDS: usize = 64;

/// Every value lies within the bounds, and is `residue` plus a multiple of `step`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub least: Option<Int>,
    pub most: Option<Int>,
    pub residue: Int,
    pub step: Int,
}

impl Default for Span {
    /// Any integer.
    fn default() -> Span {
        Span { least: None, most: None, residue: Int::ZERO, step: Int::ONE }
    }
}

impl Span {
    pub(super) fn just(value: Int) -> Span {
        Span { least: Some(value.clone()), most: Some(value.clone()), residue: value, step: Int::ZERO }
    }

    /// The value, if there is only one.
    pub fn only(&self) -> Option<&Int> {
        self.least.as_ref().filter(|_| self.least == self.most)
    }

    /// Whether no value is less than this.
    pub fn is_at_least(&self, bound: i64) -> bool {
        self.least.as_ref().is_some_and(|least| *least >= bound.into())
    }

    /// Whether no value is greater than this.
    pub fn is_at_most(&self, bound: i64) -> bool {
        self.most.as_ref().is_some_and(|most| *most <= bound.into())
    }

    /// Whether this may be one of the values.
    pub fn allows(&self, value: &Int) -> bool {
        self.least.as_ref().is_none_or(|least| least <= value)
            && self.most.as_ref().is_none_or(|most| value <= most)
            && (value - &self.residue).is_multiple_of(&self.step)
    }

    /// The values, if there are at most so many.
    pub fn few(&self, most: usize) -> Option<Vec<Int>> {
        let (least, step) = (self.least.as_ref()?, self.step.clone().max(Int::ONE));
        let more = (self.most.as_ref()? - least).div_floor(&step).to_usize().filter(|more| *more < most)?;
        Some((0..=more).map(|place| least + &step * Int::from(place)).gather())
    }
}

/// Coordinate 0 of each form is its constant.
fn unknowns(form: &Sparse) -> impl Iterator<Item = (usize, &Int)> {
    form.iter().filter(|(place, _)| *place > 0)
}

fn plus(form: &Sparse, factor: &Int, other: &Sparse) -> Sparse {
    form.plus(factor, other, &Int::ZERO)
}

/// Changes the unknowns, one to one on the integers, until the last form has only one: which, with its coefficient.
fn isolate(forms: &mut [Sparse], world: &World<'_>) -> Option<(usize, Int)> {
    loop {
        let last = forms.last()?;
        let (pivot, size) =
            unknowns(last).min_by_key(|(_, size)| size.abs()).map(|(at, size)| (at, size.clone()))?;
        let others = unknowns(last).filter(|(place, _)| *place != pivot);
        let shift: Sparse = others.map(|(place, other)| (place, other.div_floor(&size))).gather();
        if shift.is_empty() || !world.spend(64 * forms.len() + 64 * shift.words()) {
            return Some((pivot, size));
        }
        for form in forms.iter_mut().filter(|form| !form.get(pivot).is_zero()) {
            *form = plus(form, &-form.get(pivot), &shift);
        }
    }
}

/// The strongest of the forms that are at least 0, rounded; `None` if one is a negative constant.
fn tightened(forms: Vec<Sparse>) -> Option<Vec<Sparse>> {
    let mut constants = BTreeMap::<Vec<(usize, Int)>, Int>::new();
    for form in forms.iter().filter(|form| form.widest() <= MOST_WORDS) {
        let divisor = unknowns(form).fold(Int::ZERO, |gcd, (_, next)| gcd.gcd(next));
        if divisor.is_zero() {
            (!form.get(0).is_negative()).then_some(())?;
            continue;
        }
        let constant = form.get(0).div_floor(&divisor);
        let direction = unknowns(form).map(|(place, size)| (place, size.div_floor(&divisor))).gather();
        constants
            .entry(direction)
            .and_modify(|kept| *kept = constant.clone().min(kept.clone()))
            .or_insert(constant);
    }
    let mut kept: Vec<Sparse> = constants
        .into_iter()
        .map(|(direction, constant)| [(0, constant)].into_iter().chain(direction).gather())
        .gather();
    kept.order_by_key(Sparse::len);
    kept.truncate(MOST_INEQUALITIES);
    Some(kept)
}

/// What follows for the unknown that is spared.
fn project(mut forms: Vec<Sparse>, spared: usize, world: &World<'_>) -> Option<Vec<Sparse>> {
    loop {
        forms = tightened(forms)?;
        let mut signs = BTreeMap::<usize, [usize; 2]>::new();
        for (place, size) in forms.iter().flat_map(unknowns).filter(|(place, _)| *place != spared) {
            signs.entry(place).or_default()[usize::from(size.is_negative())] += 1;
        }
        let Some((&gone, [ups, downs])) = signs.iter().min_by_key(|(_, [ups, downs])| ups * downs) else {
            return Some(forms);
        };
        if !world.spend(512 * (forms.len() + ups * downs)) {
            return Some(Vec::new());
        }
        let (with, mut rest): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|form| !form.get(gone).is_zero());
        for up in with.iter().filter(|form| form.get(gone).is_positive()) {
            for down in with.iter().filter(|form| form.get(gone).is_negative()) {
                rest.push(plus(&plus(&Sparse::default(), &-down.get(gone), up), &up.get(gone), down));
            }
        }
        forms = rest;
    }
}

/// The span of the form where the equations are 0 and the inequalities at least 0; `None` if that is nowhere.
pub(super) fn span(
    form: Sparse,
    equations: Vec<Sparse>,
    inequalities: Vec<Sparse>,
    world: &World<'_>,
) -> Option<Span> {
    let count = inequalities.len();
    let mut forms = [inequalities, vec![form], equations].concat();
    while forms.len() > count + 1 {
        let isolated = isolate(&mut forms, world);
        let constant = forms.pop()?.get(0);
        let Some((pivot, size)) = isolated else {
            constant.is_zero().then_some(())?;
            continue;
        };
        constant.is_multiple_of(&size).then_some(())?;
        let vanishing = [(0, constant.div_floor(&size)), (pivot, Int::ONE)].into_iter().gather();
        forms.iter_mut().for_each(|form| *form = plus(form, &-form.get(pivot), &vanishing));
    }
    let isolated = isolate(&mut forms, world);
    let residue = forms.pop()?.get(0);
    let Some((pivot, size)) = isolated else { return project(forms, 0, world).map(|_| Span::just(residue)) };
    let (mut least, mut most) = (None, None);
    for bound in project(forms, pivot, world)? {
        let value = Some(&residue - &size * bound.get(0) * bound.get(pivot));
        *(if bound.get(pivot).is_positive() == size.is_positive() { &mut least } else { &mut most }) = value;
    }
    match least.as_ref().zip(most.as_ref()) {
        Some((least, most)) if least > most => None,
        Some((least, most)) if least == most => Some(Span::just(least.clone())),
        _ => Some(Span { least, most, residue, step: size.abs() }),
    }
}
