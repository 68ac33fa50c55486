//! What each atom says about a sample, and the cheapest way to describe the sample with them.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::atom::{Atom, Test};
use super::candidates::Subject;
use super::cover::{Clause, Column, Cover, Points, both, points, shared, without};
use crate::automata::Made;
use crate::base::budget::Budget;
use crate::base::gather::Gather;

const HIGHEST_COST: usize = 140;

/// Neither simple clauses nor wide ones always make the shortest formula.
const OVERHEADS: [usize; 2] = [12, 200];

/// Whether each point is a member. A key is the point's least value, its sum and the point itself, so that
/// points near an edge, the least typical, come first.
pub type Sample = BTreeMap<(i64, i64, Vec<i64>), bool>;

/// The points of the extras, and those of the rule that are in no hole.
#[derive(Default)]
pub struct Description {
    pub rule: Vec<Clause>,
    /// The rule is that none of its clauses holds.
    pub is_denied: bool,
    pub holes: Vec<Clause>,
    pub extras: Vec<Clause>,
    cost: usize,
}

pub struct Choice<'q> {
    /// In the order of writing. Of those that the sample cannot tell apart, only the cheapest.
    pub atoms: Vec<Atom<'q>>,
    columns: Vec<Column>,
    members: Points,
    others: Points,
    /// With several variables, all but the quarter of the points that lie nearest the corner.
    far: Points,
}

impl<'q> Choice<'q> {
    pub fn new(
        budget: &Budget<'_>,
        sample: &Sample,
        notable: &[Vec<i64>],
        subjects: &'q [Subject],
        suggested: &[Test],
    ) -> Made<Choice<'q>> {
        let (everywhere, variables) =
            (points(sample.keys().map(|_| true)), notable.first().map_or(0, Vec::len));
        let mut cheapest = IndexMap::<Points, (usize, Atom<'q>), FxBuildHasher>::default();
        for subject in subjects {
            let values = sample.keys().map(|(.., point)| subject.quantity.at(point)).gather_vec();
            let tests =
                [&subject.comparisons(&values, notable)[..], &subject.congruences(), suggested].concat();
            budget.spend((tests.len() + 4) * (256 + 3 * values.len()))?;
            for test in tests {
                let atom = Atom { quantity: &subject.quantity, test, is_denied: false };
                let passing = points(values.iter().map(|value| test.passes(*value)));
                for (points, atom) in [(without(&everywhere, &passing), atom.denied()), (passing, atom)] {
                    let cost = atom.cost(variables);
                    let known = cheapest.entry(points).or_insert((cost, atom));
                    if (cost, atom.is_inequation()) < (known.0, known.1.is_inequation()) {
                        *known = (cost, atom);
                    }
                }
            }
        }
        cheapest.sort_by_key(|_, (_, atom)| match atom.test {
            Test::Equals(_) | Test::AtLeast(_) => (0, 0),
            Test::Leaves { modulus, remainder } => (modulus, remainder * i64::from(modulus > 2)),
            Test::Among(_) => (i64::MAX, 0),
        });
        let column = |(points, (cost, atom)): (Points, (usize, Atom<'q>))| {
            // A bound is best tight, as `n >= 4` is for even numbers; a family of powers is best whole.
            let (size, is_best_wide) =
                (shared(&points, &points), matches!(atom.test, Test::Among(_)) && !atom.is_denied);
            let is_plain =
                atom.quantity.is_variable() && matches!(atom.test, Test::Equals(_) | Test::AtLeast(_));
            (
                atom,
                Column {
                    points,
                    cost,
                    is_plain,
                    rank: if is_best_wide { sample.len() - size } else { size },
                },
            )
        };
        let (atoms, columns) = cheapest.into_iter().map(column).unzip();
        let members = points(sample.values().copied());
        let reaches = sample.keys().map(|(.., point)| point.iter().max());
        let near = reaches.clone().ordered().nth(sample.len() / 4).flatten();
        let far = points(reaches.map(|reach| variables == 1 || reach >= near));
        Ok(Choice { atoms, columns, far, others: without(&everywhere, &members), members })
    }

    pub fn description(&self, budget: &Budget<'_>) -> Made<Option<Description>> {
        let plain = self.rule(budget, &self.members, &self.others)?;
        if plain.as_ref().is_some_and(|choice| choice.rule.len() <= 2) || self.far == self.everywhere() {
            return Ok(plain);
        }
        Ok(plain.into_iter().chain(self.rule_with_exceptions(budget)?).min_by_key(|choice| choice.cost))
    }

    fn everywhere(&self) -> Points {
        self.members.iter().zip(&self.others).map(|(a, b)| a | b).gather()
    }

    fn rule(&self, budget: &Budget<'_>, members: &[u64], others: &[u64]) -> Made<Option<Description>> {
        // No clause could say that everything is a member, or that nothing is.
        if shared(members, members) == 0 || shared(others, others) == 0 {
            return Ok(None);
        }
        let mut found = Vec::new();
        for (wanted, unwanted, is_denied) in [(members, others, false), (others, members, true)] {
            for overhead in OVERHEADS {
                let cover =
                    Cover { budget, columns: &self.columns, wanted, unwanted, overhead, is_plain: false };
                let Some(rule) = cover.find()? else { break };
                let written =
                    |atom: &usize| if is_denied { self.atoms[*atom].denied() } else { self.atoms[*atom] };
                let inequations = rule.iter().flatten().map(written).filter(Atom::is_inequation).count();
                // An "and" of several "or"s is much harder to read than a list of cases.
                let is_tangled = is_denied && rule.iter().filter(|clause| clause.len() > 1).count() > 1;
                let (cost, is_single) = (cover.cost(&rule), rule.len() == 1);
                let cost = if is_tangled { 2 * cost } else { cost };
                if cost <= HIGHEST_COST {
                    found.push((cost, inequations, is_denied, rule));
                }
                if is_single {
                    break;
                }
            }
        }
        let best = found.into_iter().min();
        Ok(best.map(|(cost, _, is_denied, rule)| Description {
            rule,
            is_denied,
            cost,
            ..Description::default()
        }))
    }

    /// The rule that holds far out, kept clear of the accidents among small numbers.
    fn rule_with_exceptions(&self, budget: &Budget<'_>) -> Made<Option<Description>> {
        let Some(general) =
            self.rule(budget, &both(&self.members, &self.far), &both(&self.others, &self.far))?
        else {
            return Ok(None);
        };
        let uncovered = general.rule.iter().fold(self.everywhere(), |left, clause| {
            without(
                &left,
                &clause.iter().fold(left.clone(), |common, atom| both(&common, &self.columns[*atom].points)),
            )
        });
        let holds = if general.is_denied { uncovered } else { without(&self.everywhere(), &uncovered) };
        let listed = |wanted: &[u64], unwanted: &[u64]| {
            Cover { budget, columns: &self.columns, wanted, unwanted, overhead: OVERHEADS[0], is_plain: true }
                .find()
        };
        let extras = listed(&without(&self.members, &holds), &self.others)?;
        let holes = listed(&both(&self.others, &holds), &both(&self.members, &holds))?;
        Ok(extras.zip(holes).and_then(|(extras, holes)| {
            let cost: usize =
                extras.iter().chain(&holes).flatten().map(|atom| self.columns[*atom].cost).sum();
            (cost <= HIGHEST_COST).then_some(Description {
                extras,
                holes,
                cost: general.cost + 3 * cost / 4,
                ..general
            })
        }))
    }
}
