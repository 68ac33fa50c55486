//! The last step of the rule Identity: no goal position stands to the start as the quantities say.
//!
//! A blackboard has no entry, one, or more. An equation for the one entry, or for a sum over the many, is solved first.

use super::{Deadline, Identity, Task};
use crate::base::gather::Gather;
use crate::kernel::calculation::{Algebra, Poly, Ratio};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Exact, Held, Run};
use crate::puzzle::{Goal, MoveRule, Op, Query, Term, TermKind, Trend};

/// Why no goal position agrees with what is kept.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// Each quantity at the start.
    pub at_the_start: Vec<Ratio>,
    /// For each that is a sum or a product over one range: its term, multiplied out.
    pub terms: Vec<Option<Ratio>>,
    /// The formulas for partial sums and products that gave those.
    pub partial: Vec<(Op, Term)>,
    /// Whether the blackboard starts with an entry, and every move writes one.
    pub is_never_empty: bool,
    /// For each kind of goal position that there is.
    pub kinds: Vec<Unlike>,
    pub effort: usize,
}

/// One kind of goal position.
#[derive(Clone, Debug)]
pub struct Unlike {
    /// Whether it is a blackboard with one entry.
    pub is_lone: bool,
    /// How that entry, or else a sum, stands to a number, by the quantity with this place.
    pub solved: Option<(usize, Op, Ratio)>,
    /// Each quantity there.
    pub values: Vec<Ratio>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// The file's own goal, or any position with slots.
    Stated,
    Empty,
    Lone,
    Longer,
}

/// How a quantity with this trend stands to its value at the start.
pub fn standing(trend: Trend) -> Op {
    match trend {
        Trend::NeverRises | Trend::AlwaysFalls => Op::AtMost,
        Trend::NeverFalls | Trend::AlwaysRises => Op::AtLeast,
        Trend::NeverChanges => Op::Equal,
    }
}

/// How the unknown stands to a number, if that is what it means for the one value to stand so to the other.
fn solved<'w>(
    algebra: &Algebra<'w>,
    entry: &Ratio,
    op: Op,
    [now, first]: [&Ratio; 2],
) -> Option<(Op, Ratio)> {
    let apart = if op == Op::Equal {
        algebra.gap(now, first).ok()?
    } else {
        algebra.difference(now, first).ok()?[0].clone()
    };
    let unknown = entry.0[0].as_atom()?;
    let mut powers = apart.grouped_by(&|atom| atom.contains(&|inner| *inner == **unknown));
    let (slope, rest) =
        (powers.remove(&vec![unknown.clone()])?, powers.remove(&Vec::new()).unwrap_or_default());
    let sign = algebra.sign_of(&slope).filter(|_| powers.is_empty())?;
    let op = match op {
        Op::AtMost if sign.is_negative() => Op::AtLeast,
        Op::AtLeast if sign.is_negative() => Op::AtMost,
        op => op,
    };
    let value = Ratio([-rest.scaled(&sign), slope.scaled(&sign)]);
    Some((op, value.as_number().map_or(value, |number| (&number).into())))
}

impl<'w, 'a> Task<'w, 'a> {
    /// The condition that the position is one that the query asks to reach. `is_listed` if it is the file's goal.
    fn is_sought(&self, exact: &Exact<'_, 'w, 'a>, held: &Held, is_listed: bool) -> Shown<'w, Poly> {
        let (algebra, moves, mut needs) = (&exact.algebra, Ratio::from(held.moves.clone()), Vec::new());
        match self.subject.as_ref().map(|subject| &subject.term) {
            None => {
                if !is_listed {
                    needs.push(exact.is_goal(held)?);
                }
                for fewest in &self.outcomes {
                    needs.push(algebra.apply(Op::Less, &[moves.clone(), fewest.into()])?);
                }
                if let Some(Deadline { moves: most, is_strict }) = &self.deadline {
                    let op = if *is_strict { Op::Less } else { Op::AtMost };
                    needs.push(algebra.apply(op, &[moves, exact.value(most, held)?])?);
                }
            }
            Some(subject) if self.query == Query::Outcomes => {
                let value = exact.value(subject, held)?;
                needs.push(exact.value(&Term::new(TermKind::Stuck, subject.span), held)?);
                for known in &self.outcomes {
                    needs.push(algebra.apply(Op::Unequal, &[value.clone(), known.into()])?);
                }
            }
            Some(condition) => needs.push(exact.value(condition, held)?),
        }
        algebra.whole(&algebra.apply(Op::And, &needs)?)
    }

    fn shapes(&self, exact: &Exact<'_, 'w, 'a>) -> Shown<'w, Vec<Shape>> {
        let rules = self.context.rules();
        if rules.blackboard().is_none() || self.subject.is_none() && exact.listed_goal()?.is_some() {
            return Ok(vec![Shape::Stated]);
        }
        let writes = |rule: &MoveRule| rule.lists().iter().any(|list| !list.entries.is_empty());
        let is_never_empty =
            rules.moves.iter().all(writes) && exact.algebra.facts.span(&exact.start()?.size()).is_at_least(1);
        Ok([Shape::Empty, Shape::Lone, Shape::Longer][usize::from(is_never_empty)..].to_vec())
    }

    /// A position of that shape, and whether it is the file's goal.
    fn shaped(&self, exact: &mut Exact<'_, 'w, 'a>, shape: Shape) -> Shown<'w, (Held, bool)> {
        let mut held = Held { moves: exact.any_count(0), ..Held::default() };
        match (shape, &self.subject, &self.context.rules().goal) {
            (Shape::Empty, ..) => {}
            (Shape::Lone, ..) => held.runs.push(Run::One(exact.slot(0))),
            (Shape::Longer, subject, goal) => {
                let count = exact.count_of_entries();
                let entry = match (subject, goal) {
                    (Some(subject), _) if self.query != Query::Outcomes => exact.common_entry(&subject.term),
                    (None, Some(Goal::When(goal))) => exact.among(0).common_entry(goal),
                    _ => None,
                };
                held.runs.push(
                    entry.map_or(Run::Others(count.clone()), |entry| Run::Range([1.into(), count], entry)),
                );
            }
            (Shape::Stated, Some(_), _) if self.query == Query::Outcomes => {}
            (Shape::Stated, Some(subject), _) => held.slots = exact.fixed_by(&subject.term)?,
            (Shape::Stated, None, Some(Goal::When(goal))) => held.slots = exact.among(0).fixed_by(goal)?,
            (Shape::Stated, None, _) => {
                let goal = exact.listed_goal()?.ok_or(Gap::Beyond("there is no goal"))?;
                return Ok((Held { moves: held.moves, ..goal }, true));
            }
        }
        Ok((held, false))
    }

    pub(super) fn no_goal_agrees(&self, identity: &Identity, partial: &[Term]) -> Shown<'w, Ending> {
        let (mut ending, binders) = (Ending::default(), self.context.binders_for_formulas());
        let followed = identity.quantities.iter().map(|each| &each.followed).gather_vec();
        let fresh = || Exact::new(&self.context, identity.is_positive, partial);
        let shapes = self.shapes(&fresh()?)?;
        ending.is_never_empty = shapes[0] == Shape::Lone;
        for shape in shapes {
            let mut exact = fresh()?;
            let ((mut held, is_listed), algebra) = (self.shaped(&mut exact, shape)?, &exact.algebra);
            let values = |held: &Held| {
                followed
                    .iter()
                    .map(|each| exact.among(binders).value(&each.quantity, held))
                    .try_gather::<_, Vec<_>, _>()
            };
            let (first, mut last) = (values(&exact.start()?)?, values(&held)?);
            for (_, holds) in followed.iter().zip(&first).filter(|(each, _)| each.trend.is_none()) {
                algebra
                    .about_numerators()
                    .show(&algebra.whole(holds)?, &[])
                    .map_err(|facts| Gap::Open(Failing::Start, facts))?;
            }
            let solution = |place: usize| {
                let unknown = match shape {
                    Shape::Lone => exact.slot(0),
                    Shape::Longer => last[place].0[0]
                        .factors()
                        .map(|atom| Poly::from(atom.clone()))
                        .find(|atom| !algebra.is_whole(atom))?
                        .into(),
                    Shape::Stated | Shape::Empty => return None,
                };
                let (op, value) = solved(
                    algebra,
                    &unknown,
                    standing(followed[place].trend?),
                    [&last[place], &first[place]],
                )?;
                Some((unknown, (place, op, value)))
            };
            let (unknown, solved) = (0..followed.len())
                .filter_map(solution)
                .min_by_key(|(_, (_, op, _))| *op != Op::Equal)
                .unzip();
            let is_one = self.is_sought(&exact, &held, is_listed);
            let is_none = is_one
                .as_ref()
                .is_ok_and(|is_one| algebra.about_numerators().assuming(is_one).is_impossible());
            let unlike =
                Unlike { is_lone: shape == Shape::Lone, solved: solved.clone(), values: last.clone() };
            let mut needs = match (unknown.zip(solved), is_one) {
                (Some((unknown, (_, Op::Equal, value))), Ok(_) | Err(Gap::Beyond(_))) if !is_none => {
                    match shape {
                        Shape::Lone => held.runs = vec![Run::One(value)],
                        _ => exact.put_in(&unknown, &value),
                    }
                    last = values(&held)?;
                    vec![self.is_sought(&exact, &held, is_listed)?]
                }
                (_, is_one) => vec![is_one?],
            };
            for (each, (now, first)) in followed.iter().zip(last.iter().zip(&first)) {
                needs.push(match each.trend {
                    Some(trend) => algebra.compared(standing(trend), now, first)?,
                    None => algebra.whole(now)?,
                });
            }
            let facts = needs.iter().fold(algebra.about_numerators(), |facts, need| facts.assuming(need));
            ending.effort +=
                facts.show(&false.into(), &[]).map_err(|facts| Gap::Open(Failing::Goal, facts))?.effort;
            (ending.at_the_start, ending.partial) = (first, exact.partial_totals());
            ending.kinds.extend((!is_none).then_some(unlike));
        }
        let exact = fresh()?.among(binders);
        ending.terms = followed.iter().map(|each| exact.any_first_term(&each.quantity)).gather();
        Ok(ending)
    }
}
