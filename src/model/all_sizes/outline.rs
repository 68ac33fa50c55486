//! How near to its ends a long board may differ from its middle.
//!
//! Every cell that the rules name must lie at a fixed distance from one end, or from a binder that runs along
//! the board; and nothing else may depend on the length. Then a longer board is a shorter one with more of the
//! same columns in the middle. `docs/all-sizes.md` has the argument, in which `from_an_end` is E and
//! `from_a_binder` is B.

use itertools::Itertools;

use super::branches::{Branch, Lap};
use super::layout::Side;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Linear, Number, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Outcome, pictures};
use crate::puzzle::{Change, Effect, Goal, Position, PositionItem, Query, Term, TermKind};

const WIDEST_MARGIN: usize = 240;

const UNEVEN: &str = "the rules are not the same all along the board";

/// The distances met so far.
struct Distances {
    sides: Vec<Side>,
    axis: usize,
    from_an_end: Int,
    from_a_binder: Int,
}

/// A cell's indices as forms, without whole laps round the board. A lap is whole only along its own axis.
pub(super) fn without_laps(indices: &[Number], laps: &[Lap]) -> Outcome<Vec<Linear>> {
    let form = |(axis, index): (usize, &Number)| {
        let form = index.as_linear()?;
        Some(laps.iter().filter(|(along, _)| *along == axis).fold(form.clone(), |rest, (_, lap)| {
            rest.plus(&-form.terms().get(lap).cloned().unwrap_or_default(), &(*lap).into())
        }))
    };
    indices.iter().enumerate().map(form).gather::<Option<_>>().map_or_else(|| beyond(UNEVEN), Ok)
}

impl Translator<'_, '_> {
    pub(super) fn indices(&self, cell: &Term) -> Outcome<Vec<Number>> {
        let TermKind::Cell(indices) = &cell.kind else { return beyond("a tracked number changes") };
        indices.iter().map(|index| self.number(index)).gather()
    }

    /// The long axis and the margin, whatever whole numbers these parameters and the open ones are.
    pub(super) fn margin(&self, query: Query, freed: &[usize]) -> Outcome<(usize, usize)> {
        let (rules, mut at) = (self.family.rules, self.in_the_rules(Reading::Outline));
        at.context.clear();
        // A parameter that the sample leaves out is there as declared, whatever ties it to the others here.
        let open = self.setting.keys().filter(|parameter| self.varies(**parameter));
        at.setting.extend(freed.iter().chain(open).map(|parameter| {
            (*parameter, Linear::from(Track::binary()).minus(&Track::binary().into()).into())
        }));
        at.cell_bounds()?;
        let sides = at.sides_as_written()?;
        let long = sides.iter().positions(|side| side.length.as_constant().is_none()).gather_vec();
        let (&[axis], true) = (&long[..], rules.tracks().is_empty()) else {
            return beyond("the board is not a strip");
        };
        let mut met = Distances { sides, axis, from_an_end: Int::ZERO, from_a_binder: Int::ZERO };
        for hole in rules.board().into_iter().flat_map(|board| &board.without) {
            met.cell(&at.indices(hole)?, &[], &[])?;
        }
        for rule in &rules.moves {
            match &rule.effect {
                Effect::Picture(picture) => {
                    let footprints = pictures::orientations(rule, picture, met.sides.len())
                        .flat_map(|(.., footprint)| footprint);
                    let offsets =
                        footprints.flat_map(|(offset, _)| offset).map(|offset| Int::from(offset.abs()));
                    met.from_a_binder = offsets.fold(met.from_a_binder, Int::max);
                }
                Effect::Changes(changes) => at.branches(&rule.clause)?.iter().try_for_each(|branch| {
                    met.branch(branch, &Branch::whole(&at))?;
                    changes.iter().try_for_each(|change| met.change(change, branch, false))
                })?,
                Effect::Leave { .. } | Effect::Block(_) | Effect::Write { .. } | Effect::Rewrite(_) => {
                    return beyond(UNEVEN);
                }
            }
        }
        let (reads_start, reads_goal) = rules.reads_start_and_goal(query);
        rules
            .start()
            .into_iter()
            .filter(|_| reads_start && !self.has_own_start())
            .try_for_each(|start| met.position(start, &at))?;
        match rules.goal.as_ref().filter(|_| reads_goal) {
            Some(Goal::Position(goal)) => met.position(goal, &at)?,
            Some(Goal::When(Term { kind: TermKind::AllEqual, .. })) | None => {}
            Some(Goal::When(_) | Goal::Entries(_) | Goal::Word(_)) => {
                return beyond("the goal is a condition");
            }
        }
        // Stored certificates count their columns from this margin.
        let margin =
            (met.from_an_end + Int::from(3) * met.from_a_binder + Int::ONE).to_usize().unwrap_or(usize::MAX);
        at_most(margin, WIDEST_MARGIN, "the ends of the board would take", "columns")?;
        Ok((axis, margin))
    }
}

impl Distances {
    fn note(known: &mut Int, distance: &Linear) -> bool {
        distance.as_constant().map(|distance| *known = distance.abs().max(known.clone())).is_some()
    }

    fn length(&self) -> Outcome<Linear> {
        self.sides[self.axis].length.as_linear().cloned().map_or_else(|| beyond(UNEVEN), Ok)
    }

    fn cell(&mut self, indices: &[Number], running: &[Track], laps: &[Lap]) -> Outcome<()> {
        let forms = without_laps(indices, laps)?;
        let is_across_fixed =
            forms.iter().enumerate().all(|(axis, form)| axis == self.axis || form.as_constant().is_some());
        let along = forms[self.axis].shifted(&-&self.sides[self.axis].first);
        let is_near = match running {
            [] => [along.shifted(&Int::ONE), self.length()?.minus(&along)]
                .iter()
                .any(|distance| Self::note(&mut self.from_an_end, distance)),
            [track] => Self::note(&mut self.from_a_binder, &along.minus(&(*track).into())),
            _ => false,
        };
        if is_across_fixed && is_near { Ok(()) } else { beyond(UNEVEN) }
    }

    /// A binder that runs along the board begins and ends near its ends.
    fn branch(&mut self, branch: &Branch<'_, '_>, outer: &Branch<'_, '_>) -> Outcome<(Vec<Track>, Vec<Lap>)> {
        let (running, laps) = (
            [&outer.tracks[..], &branch.tracks].concat(),
            [&outer.spread.laps[..], &branch.spread.laps].concat(),
        );
        let length = self.length()?;
        let mut runs_along = |count: &Number| {
            count.as_linear().is_some_and(|form| Self::note(&mut self.from_an_end, &form.minus(&length)))
        };
        let counts = &branch.spread.counts;
        if branch.spread.is_uneven
            || counts.len() != branch.tracks.len()
            || !counts.iter().all(&mut runs_along)
        {
            return beyond(UNEVEN);
        }
        branch.spread.cells.iter().try_for_each(|cell| self.cell(cell, &running, &laps))?;
        Ok((running, laps))
    }

    fn change(&mut self, change: &Change, outer: &Branch<'_, '_>, may_run: bool) -> Outcome<()> {
        for branch in outer.at.branches(&change.clause)? {
            let (running, laps) = self.branch(&branch, outer)?;
            if !branch.at.is_closed(&change.amount) || !(may_run || branch.tracks.is_empty()) {
                return beyond(UNEVEN);
            }
            change
                .targets
                .iter()
                .try_for_each(|target| self.cell(&branch.at.indices(target)?, &running, &laps))?;
        }
        Ok(())
    }

    fn position(&mut self, position: &Position, at: &Translator<'_, '_>) -> Outcome<()> {
        position.items.iter().try_for_each(|item| match item {
            PositionItem::All(value) if at.is_closed(value) => Ok(()),
            PositionItem::Set(change) => self.change(change, &Branch::whole(at), true),
            _ => beyond(UNEVEN),
        })
    }
}
