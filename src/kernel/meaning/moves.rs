//! Moves of any size: when each is allowed, and where it leads.

use std::cell::RefCell;
use std::sync::Arc;

use super::binders::Choice;
use super::board::Layout;
use super::positions::Position;
use super::terms::Reader;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Gathering, Meaning, Poly, Stretch};
use crate::kernel::gap::{Gap, Shown};
use crate::model::orientations;
use crate::puzzle::{Action, Binder, Change, Edge, Effect, MoveRule, Picture, Source, Term, TermKind};

/// Round a ring, a change to so many cells is made to one after the other.
const MOST_LISTED_ON_A_RING: usize = 12;

/// The moves of a statement, or of one choice of those of its binders that are listed.
pub struct Way {
    pub rule: usize,
    /// Whether a picture is mirrored, and its quarter turns.
    pub orientation: (bool, u8),
    /// The binders' values, or the cell on which a picture is placed.
    pub at: Vec<Poly>,
    /// The ranges of the variables in `at`. The fields below have meaning only within them.
    pub stretches: Vec<Stretch>,
    pub is_allowed: Poly,
    pub after: Position,
}

/// A slot that a change is made to.
pub(super) enum Target {
    /// With the condition that it is not clipped off.
    Cell(Vec<Poly>, Poly),
    Track(usize),
}

impl Target {
    /// Its place among the layout's domains, and the condition that it is the cell that the axes name.
    fn mark(&self, reader: &Reader<'_, '_, '_>, layout: &Layout) -> (usize, Poly) {
        match self {
            Target::Cell(cell, counts) => {
                (0, reader.facts.times(counts, &reader.facts.same(&layout.any_cell(), cell)))
            }
            Target::Track(track) => (track + 1, true.into()),
        }
    }
}

impl Position {
    fn slot(&mut self, place: usize) -> &mut Poly {
        if place == 0 { &mut self.cells } else { &mut self.tracks[place - 1] }
    }
}

impl<'w> Reader<'_, 'w, '_> {
    /// Every move from the position.
    pub fn ways(&self, from: &Position) -> Shown<'w, Vec<Way>> {
        self.ways_listing(from, self.facts.most_listed)
    }

    /// The same, where a binder's range of at most so many values is listed.
    pub fn ways_listing(&self, from: &Position, most_listed: usize) -> Shown<'w, Vec<Way>> {
        if self.context.rules().octal().is_some() {
            return Err(Gap::Beyond("the moves are given by an octal code"));
        }
        let (reader, mut ways) = (Reader { at: Some(from), ..self.apart() }, Vec::new());
        let next = Position { moves: &from.moves + 1, ..from.clone() };
        for (index, rule) in self.context.rules().moves.iter().enumerate() {
            match &rule.effect {
                Effect::Picture(picture) => ways.extend(reader.placings(index, rule, picture, &next)?),
                Effect::Changes(changes) => {
                    for choice in reader.choices_of_all(&rule.clause.binders, most_listed)? {
                        let (after, is_allowed) =
                            reader.choosing(&choice).made(rule, changes, next.clone())?;
                        ways.push(self.way(index, (false, 0), choice, vec![is_allowed], after));
                    }
                }
                Effect::Leave { heaps, .. } => {
                    ways.extend(reader.leavings(index, rule, heaps, most_listed)?)
                }
            }
        }
        ways.retain(|way| !way.is_allowed.is_zero());
        Ok(ways)
    }

    /// The statement's `if`.
    pub(super) fn guard(&self, rule: &MoveRule) -> Shown<'w, Poly> {
        rule.clause.condition.as_ref().map_or(Ok(true.into()), |guard| self.value(guard))
    }

    pub(super) fn way(
        &self,
        rule: usize,
        orientation: (bool, u8),
        choice: Choice,
        needs: Vec<Poly>,
        after: Position,
    ) -> Way {
        let is_allowed = self.facts.within(&choice.stretches).and([choice.conditions, needs].concat());
        Way { rule, orientation, at: choice.values, stretches: choice.stretches, is_allowed, after }
    }

    pub fn is_stuck(&self, position: &Position) -> Shown<'w, Poly> {
        let is_closed = |way: Way| {
            self.facts.gathered_over(Gathering::All, &way.stretches, self.facts.not(&way.is_allowed))
        };
        Ok(self.facts.and(self.ways(position)?.into_iter().map(is_closed)))
    }

    fn made(
        &self,
        rule: &MoveRule,
        changes: &[Change],
        mut position: Position,
    ) -> Shown<'w, (Position, Poly)> {
        let strays = RefCell::default();
        let reader = Reader { strays: (rule.edge == Edge::Inside).then_some(&strays), ..self.clone() };
        let mut needs = vec![reader.guard(rule)?];
        let guard = needs[0].clone();
        for change in changes.iter().filter(|_| !guard.is_zero()) {
            let fits;
            (position, fits) = reader.guarded([guard.clone()]).changed(position, change, rule.edge, true)?;
            needs.push(fits);
        }
        Ok((position, self.facts.and([needs, strays.take()].concat())))
    }

    pub(super) fn placings(
        &self,
        index: usize,
        rule: &MoveRule,
        picture: &Picture,
        from: &Position,
    ) -> Shown<'w, Vec<Way>> {
        let (layout, mut ways) = (self.layout()?, Vec::new());
        let width = layout.axes.len();
        let name = |axis: usize| Meaning::Binder(Arc::from(if width == 1 { "i" } else { ["r", "c"][axis] }));
        for (mirrored, turns, footprint) in orientations(rule, picture, width) {
            if width == 1 && footprint.iter().any(|([down, _], _)| *down != 0) {
                return Err(Gap::Beyond("a picture of several rows is placed on a single row"));
            }
            for choice in self.cells(&name, self.facts.most_listed)? {
                let (reader, mut position, mut needs) = (self.choosing(&choice), from.clone(), Vec::new());
                for (offset, amount) in &footprint {
                    let named = choice
                        .values
                        .iter()
                        .zip(&offset[2 - width..])
                        .map(|(index, offset)| index + *offset)
                        .gather_vec();
                    let (cell, mut counts) = layout.find(&reader.facts, &named);
                    if rule.edge != Edge::Clipped {
                        needs.push(std::mem::replace(&mut counts, true.into()));
                    }
                    needs.push(reader.step(
                        &true.into(),
                        &mut position,
                        Target::Cell(cell, counts),
                        Action::Add,
                        amount.clone().into(),
                        true,
                    )?);
                }
                self.facts.world.finished()?;
                ways.push(self.way(index, (mirrored, turns), choice, needs, position));
            }
        }
        Ok(ways)
    }

    /// A target of a change, with the amount for it.
    pub(super) fn aimed(&self, target: &Term, change: &Change, edge: Edge) -> Shown<'w, (Target, Poly)> {
        let (layout, mut counts) = (self.layout()?, Poly::from(true));
        let target = match &target.kind {
            TermKind::Track(track) => Target::Track(*track),
            TermKind::Cell(named) if edge == Edge::Clipped => {
                let cell;
                (cell, counts) = layout.find(&self.facts, &self.values(named)?);
                Target::Cell(cell, counts.clone())
            }
            TermKind::Cell(named) => Target::Cell(self.cell(named)?, true.into()),
            _ => return Err(Gap::Beyond("a change has no slot")),
        };
        let (reader, modulus) =
            (self.guarded([counts]), &layout.domains[target.mark(self, layout).0].modulus);
        reader.require(&(!change.is_flip || *modulus == Some(2.into())).into())?;
        Ok((target, reader.value(&change.amount)?))
    }

    /// Changes one slot, and gives the condition that this breaks no bound. A start is admitted only at its end.
    fn step(
        &self,
        is_made: &Poly,
        position: &mut Position,
        target: Target,
        action: Action,
        amount: Poly,
        admits: bool,
    ) -> Shown<'w, Poly> {
        let (layout, facts) = (self.layout()?, &self.facts);
        let (place, is_here) = target.mark(self, layout);
        let (old, counts) = match &target {
            Target::Cell(cell, counts) => {
                (layout.at(facts, &position.cells, cell), facts.times(is_made, counts))
            }
            Target::Track(track) => (position.tracks[*track].clone(), is_made.clone()),
        };
        let Ok(new) = action.apply(&mut &*facts, &old, amount);
        let (new, fits) = if admits { layout.domains[place].admit(facts, new) } else { (new, true.into()) };
        *position.slot(place) = facts.product([is_here, is_made.clone(), new - old]) + &*position.slot(place);
        Ok(facts.or([facts.not(&counts), fits]))
    }

    /// The position after a change, and the condition that it breaks no bound.
    pub(super) fn changed(
        &self,
        mut position: Position,
        change: &Change,
        edge: Edge,
        admits: bool,
    ) -> Shown<'w, (Position, Poly)> {
        let (layout, facts) = (self.layout()?, &self.facts);
        let choices = self.choices(
            &change.clause,
            facts.most_listed.max(if layout.wraps && layout.axes.len() == 1 {
                MOST_LISTED_ON_A_RING
            } else {
                0
            }),
        )?;
        // Round a ring and in a graph, neighbours are not listed in the evaluator's order.
        let is_in_order = |binder: &Binder| {
            !matches!(binder.source, Source::Neighbours(_)) || !layout.wraps && layout.edges.is_none()
        };
        let is_listed = choices.iter().all(|choice| choice.stretches.is_empty());
        let is_harmless = change.targets.len() == 1
            && change.clause.binders.len() == 1
            && names_its_binders(change, self.locals.len());
        if !is_listed || !(is_harmless || change.clause.binders.iter().all(is_in_order)) {
            return self.changed_at_once(position, change, edge, admits, &choices);
        }
        let mut needs = Vec::new();
        for (choice, target) in itertools::iproduct!(&choices, &change.targets) {
            let (target, amount) = self.choosing(choice).aimed(target, change, edge)?;
            needs.push(self.step(
                &facts.product(choice.conditions.clone()),
                &mut position,
                target,
                change.action,
                amount,
                admits,
            )?);
        }
        Ok((position, facts.and(needs)))
    }

    /// Where the order of the steps is not followed, they must commute, or no two may meet.
    fn changed_at_once(
        &self,
        mut position: Position,
        change: &Change,
        edge: Edge,
        admits: bool,
        choices: &[Choice],
    ) -> Shown<'w, (Position, Poly)> {
        let layout = self.layout()?;
        let (on_board, none) =
            (self.facts.within(&layout.axes), position.combined(&position, &|_, _| Poly::default()));
        let (mut hits, mut amounts) = (none.clone(), none);
        for (choice, target) in itertools::iproduct!(choices, &change.targets) {
            let reader = self.choosing(choice);
            let (target, amount) = reader.aimed(target, change, edge)?;
            let (place, is_here) = target.mark(&reader, layout);
            let is_hit = reader.facts.product(choice.conditions.iter().cloned().chain([is_here]));
            for (total, term) in [(&mut amounts, reader.facts.times(&is_hit, &amount)), (&mut hits, is_hit)] {
                let facts = if place == 0 { &on_board } else { &self.facts };
                *total.slot(place) =
                    facts.gathered_over(Gathering::Sum, &choice.stretches, term) + &*total.slot(place);
            }
        }
        for (place, domain) in layout.domains.iter().enumerate() {
            let (hit, amount, facts) = (
                hits.slot(place).clone(),
                amounts.slot(place).clone(),
                if place == 0 { &on_board } else { &self.facts },
            );
            if hit.is_zero() {
                continue;
            }
            let is_steady = domain.modulus.is_some()
                || domain.bounds == [None, None]
                || change.amount.as_number().is_some();
            let old = position.slot(place).clone();
            let Ok(new) = change.action.apply(&mut &*facts, &old, amount);
            *position.slot(place) =
                if change.action == Action::Add { new } else { facts.times(&hit, &(new - &old)) + old };
            if change.action != Action::Add || !is_steady {
                Reader { facts: facts.clone(), ..self.clone() }
                    .require(&facts.not_negative(&(Poly::from(Int::ONE) - hit)))?;
            }
        }
        if admits { self.wrapped(position) } else { Ok((position, true.into())) }
    }
}

/// Whether the target is just the cell that the change's binder names, so that no two steps meet.
fn names_its_binders(change: &Change, outer: usize) -> bool {
    let TermKind::Cell(named) = &change.targets[0].kind else { return false };
    named
        .iter()
        .enumerate()
        .all(|(place, index)| matches!(index.kind, TermKind::Local(local) if local == outer + place))
}
