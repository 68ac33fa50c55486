//! Moves of any size: when each is allowed, and where it leads.

use std::cell::RefCell;
use std::sync::Arc;

use super::binders::Choice;
use super::board::Layout;
use super::context::Context;
use super::positions::{Order, Position};
use super::terms::Reader;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Atom, Facts, Gathering, Meaning, Moment, Poly, Stretch};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{block_offsets, orientations, turnings};
use crate::puzzle::{Action, Binder, Change, Edge, Effect, MoveRule, Play, Player, Source, Term, TermKind};

/// Round a ring, a change to so many cells is made to one after the other.
const MOST_LISTED_ON_A_RING: usize = 12;

const LONGEST_SIDE: i64 = 16;

type Footprint = Vec<(Vec<i64>, Int)>;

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
    /// On a blackboard or a word: the position before, with what the move takes set apart from the rest.
    pub rearranged: Option<Position>,
    /// On a word: the condition that the unknown pieces of that make up the word.
    pub fits: Poly,
}

/// A slot that a change is made to.
pub(super) enum Target {
    /// With the condition that it is not clipped off.
    Cell(Vec<Poly>, Poly),
    Track(usize),
}

impl Target {
    /// The condition that it is not clipped off.
    fn counts(&self) -> Poly {
        if let Target::Cell(_, counts) = self { counts.clone() } else { true.into() }
    }

    fn held(&self, facts: &Facts<'_>, layout: &Layout, position: &Position) -> Poly {
        match self {
            Target::Cell(cell, _) => layout.at(facts, &position.cells, cell),
            Target::Track(track) => position.tracks[*track].clone(),
        }
    }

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
    /// With one more move made, which is still to change it.
    fn after_a_move(&self) -> Position {
        Position { moves: &self.moves + 1, order: Order::Unsaid, ..self.clone() }
    }

    fn slot(&mut self, place: usize) -> &mut Poly {
        if place == 0 { &mut self.cells } else { &mut self.tracks[place - 1] }
    }
}

impl<'w> Context<'w, '_> {
    /// On a grid: the squares of each way in which a tile may lie, if it may lie wherever those are on the board.
    pub fn tiles(&self) -> Shown<'w, Vec<Vec<[i64; 2]>>> {
        let (reader, mut tiles) = (self.reader(None).apart(), Vec::new());
        for rule in self
            .rules()
            .moves
            .iter()
            .filter(|rule| rule.edge != Edge::Clipped && rule.pinned.is_none() && rule.clause.is_empty())
        {
            for (_, footprint) in reader.footprints(rule, 2)? {
                let squares = footprint.iter().map(|(offset, amount)| {
                    <[i64; 2]>::try_from(&offset[..]).ok().filter(|_| amount.is_one())
                });
                tiles.extend(squares.gather::<Option<Vec<_>>>().filter(|squares| squares.contains(&[0, 0])));
            }
        }
        Ok(tiles)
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
        let next = from.after_a_move();
        for (index, rule) in self.context.rules().moves.iter().enumerate() {
            match &rule.effect {
                Effect::Picture(_) | Effect::Block(_) => ways.extend(reader.placings(index, rule, &next)?),
                Effect::Write { .. } => {
                    for choice in reader.choices_of_all(&rule.clause.binders, most_listed)? {
                        ways.push(reader.writing(index, rule, choice, &next)?);
                    }
                }
                Effect::Rewrite(rewrite) => {
                    for choice in reader.choices_of_all(&rule.clause.binders, most_listed)? {
                        ways.extend(reader.rewritings(index, rule, rewrite, &choice, &next)?);
                    }
                }
                Effect::Changes(changes) => {
                    for choice in reader.choices_of_all(&rule.clause.binders, most_listed)? {
                        let (after, is_allowed) =
                            reader.choosing(&choice).made(rule, changes, next.clone())?;
                        let way = self.way(index, (false, 0), choice, vec![is_allowed], after);
                        ways.push(if let Order::Inversions(before) = &from.order {
                            reader.with_inversions(way, before)?
                        } else {
                            way
                        });
                    }
                }
                Effect::Leave { heaps, .. } => {
                    ways.extend(reader.leavings(index, rule, heaps, most_listed)?)
                }
            }
        }
        for way in &mut ways {
            way.after.moves = next.moves.clone();
            if let Some(is_turn) = self.is_open_to_the_mover(&self.context.rules().moves[way.rule], from) {
                way.is_allowed = self.facts.within(&way.stretches).and([way.is_allowed.clone(), is_turn]);
            }
        }
        ways.retain(|way| !way.is_allowed.is_zero());
        Ok(ways)
    }

    /// The condition that the statement belongs to the player whose turn it is, if that matters.
    pub(super) fn is_open_to_the_mover(&self, rule: &MoveRule, position: &Position) -> Option<Poly> {
        rule.owner.filter(|_| self.context.heeds_owners).map(|owner| self.is_turn_of(owner, position))
    }

    /// The condition that it is this player's turn.
    pub fn is_turn_of(&self, player: Player, position: &Position) -> Poly {
        self.facts.is_zero(&self.facts.modulo(&(&position.moves + player.waits()), &2.into()))
    }

    /// The condition that the player to move has won, if no move is left.
    pub fn wins_when_stuck(&self, position: &Position) -> Shown<'w, Poly> {
        let rules = self.context.rules();
        let Some(judging) = rules.judging() else {
            return Ok((rules.play == Some(Play::LastMoveLoses)).into());
        };
        let first_wins = Reader { at: Some(position), ..self.apart() }.value(judging)?;
        Ok(self.facts.is_zero(&(first_wins - self.is_turn_of(Player::First, position))))
    }

    /// Any one cell that holds `usual` is given another value. It is no move of the puzzle's.
    pub fn alteration(&self, from: &Position, usual: &Poly) -> Shown<'w, Way> {
        let (layout, name) = (self.layout()?, |axis: usize| self.axis_name(axis));
        let cell = self.cells(&name, 0)?.pop().ok_or(Gap::Beyond("there is no cell"))?;
        let (facts, [least, most]) = (self.facts.within(&cell.stretches), &layout.domains[0].bounds);
        let only_other = most.clone().filter(|most| (most - usual).is_one() && least.as_ref() == Some(usual));
        let value = only_other.unwrap_or_else(|| Poly::from(&facts.world.fresh(Meaning::Any)));
        let needs = vec![
            facts.is_zero(&(layout.at(&facts, &from.cells, &cell.values) - usual)),
            facts.between(least.as_ref(), &value, most.as_ref()),
            facts.not(&facts.is_zero(&(&value - usual))),
        ];
        let cells =
            facts.times(&facts.same(&layout.any_cell(), &cell.values), &(value - usual)) + &from.cells;
        Ok(self.way(0, (false, 0), cell, needs, Position { cells, order: Order::Unsaid, ..from.clone() }))
    }

    fn axis_name(&self, axis: usize) -> Meaning {
        let width = self.context.rules().board().map_or(1, |board| board.shape.dimensions());
        Meaning::Binder(Arc::from([&["i"][..], &["r", "c"], &["x", "y", "z"]][width - 1][axis]))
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
        Way {
            rule,
            orientation,
            at: choice.values,
            stretches: choice.stretches,
            is_allowed,
            after,
            rearranged: None,
            fits: true.into(),
        }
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

    /// Each way in which a picture or a block may lie: what it adds to the cells, by their offsets.
    fn footprints(&self, rule: &MoveRule, width: usize) -> Shown<'w, Vec<((bool, u8), Footprint)>> {
        if let Effect::Block(sides) = &rule.effect {
            let small =
                |side: &Poly| side.as_number()?.to_i64().filter(|side| (1..=LONGEST_SIDE).contains(side));
            let sides: Vec<i64> = self
                .values(sides)?
                .iter()
                .map(small)
                .gather::<Option<_>>()
                .ok_or(Gap::Beyond("a tile's side is unknown or long"))?;
            let covered = |(turns, order): (u8, Vec<i64>)| {
                (
                    (false, turns),
                    block_offsets(&order, width).into_iter().map(|offset| (offset, Int::ONE)).gather_vec(),
                )
            };
            return Ok(turnings(rule, &sides)
                .into_iter()
                .map(covered)
                .filter(|(_, footprint)| !footprint.is_empty())
                .gather());
        }
        let lying = |(mirrored, turns, footprint): (bool, u8, Vec<([i64; 2], Int)>)| match width == 1
            && footprint.iter().any(|([down, _], _)| *down != 0)
        {
            true => Err(Gap::Beyond("a picture of several rows is placed on a single row")),
            false => Ok((
                (mirrored, turns),
                footprint.into_iter().map(|(offset, amount)| (offset[2 - width..].to_vec(), amount)).gather(),
            )),
        };
        rule.picture().into_iter().flat_map(|picture| orientations(rule, picture, width)).map(lying).gather()
    }

    pub(super) fn placings(&self, index: usize, rule: &MoveRule, from: &Position) -> Shown<'w, Vec<Way>> {
        let name = |axis: usize| self.axis_name(axis);
        self.placed(index, rule, from, &|_| self.cells(&name, self.facts.most_listed))
    }

    /// The one move that lays a picture so on a known cell. Working out all of them would take long in a long play.
    pub fn placing(
        &self,
        index: usize,
        orientation: (bool, u8),
        cell: &[Poly],
        from: &Position,
    ) -> Shown<'w, Option<Vec<Way>>> {
        let is_drawn =
            |rule: &&MoveRule| matches!(rule.effect, Effect::Picture(_)) && !self.context.heeds_owners;
        let Some(rule) = self.context.rules().moves.get(index).filter(is_drawn) else { return Ok(None) };
        let layout = self.layout()?;
        if cell.len() != layout.axes.len() || cell.iter().any(|index| index.as_number().is_none()) {
            return Ok(None);
        }
        let (found, is_on_board) = layout.find(&self.facts, cell);
        let choice = Choice {
            values: cell.to_vec(),
            conditions: vec![is_on_board, self.facts.same(&found, cell)],
            ..Choice::default()
        };
        let (reader, next) = (Reader { at: Some(from), ..self.apart() }, from.after_a_move());
        reader
            .placed(index, rule, &next, &|lying| {
                Ok(Vec::from_iter((lying == orientation).then(|| choice.clone())))
            })
            .map(Some)
    }

    /// `cells` gives the cells on which it is placed, for each way in which it may lie.
    fn placed(
        &self,
        index: usize,
        rule: &MoveRule,
        from: &Position,
        cells: &dyn Fn((bool, u8)) -> Shown<'w, Vec<Choice>>,
    ) -> Shown<'w, Vec<Way>> {
        let (layout, mut ways, mut from) = (self.layout()?, Vec::new(), from.clone());
        let width = layout.axes.len();
        rule.counter.into_iter().for_each(|counter| from.tracks[counter] = &from.tracks[counter] + 1);
        for (orientation, footprint) in self.footprints(rule, width)? {
            for choice in cells(orientation)? {
                let (reader, mut position, mut needs) = (self.choosing(&choice), from.clone(), Vec::new());
                for (offset, amount) in &footprint {
                    let named =
                        choice.values.iter().zip(offset).map(|(index, offset)| index + *offset).gather_vec();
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
                ways.push(self.way(index, orientation, choice, needs, position));
            }
        }
        Ok(ways)
    }

    pub(super) fn located(&self, target: &Term, edge: Edge) -> Shown<'w, Target> {
        Ok(match &target.kind {
            TermKind::Track(track) => Target::Track(*track),
            TermKind::Cell(named) if edge == Edge::Clipped => {
                let (cell, counts) = self.layout()?.find(&self.facts, &self.values(named)?);
                Target::Cell(cell, counts)
            }
            TermKind::Cell(named) => Target::Cell(self.cell(named)?, true.into()),
            _ => return Err(Gap::Beyond("a change has no slot")),
        })
    }

    /// Exchanges what two slots hold, and gives the condition that this breaks no bound.
    fn swapped(&self, is_made: &Poly, position: &mut Position, slots: [Target; 2]) -> Shown<'w, Poly> {
        let (layout, facts) = (self.layout()?, &self.facts);
        let [one, other] = slots.each_ref().map(|slot| slot.held(facts, layout, position));
        let is_made = facts.product(slots.iter().map(Target::counts).chain([is_made.clone()]));
        let each = slots
            .into_iter()
            .zip([other, one])
            .map(|(slot, value)| self.step(&is_made, position, slot, Action::Set, value, true));
        Ok(facts.and(each.try_gather::<_, Vec<_>, _>()?))
    }

    /// A target of a change, with the amount for it.
    pub(super) fn aimed(&self, target: &Term, change: &Change, edge: Edge) -> Shown<'w, (Target, Poly)> {
        let (layout, target) = (self.layout()?, self.located(target, edge)?);
        let (reader, modulus) =
            (self.guarded([target.counts()]), &layout.domains[target.mark(self, layout).0].modulus);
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
        let (old, counts) = (target.held(facts, layout, position), facts.times(is_made, &target.counts()));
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
        if admits && self.endless_binders(&change.clause) > 0 {
            return Err(Gap::Beyond("a move may change endlessly many cells"));
        }
        // Otherwise a cell near the cut-off could be set from beyond it.
        if self.endless_binders(&change.clause) > 0
            && !(matches!(&change.clause.binders[..], [only] if matches!(only.source, Source::Board))
                && names_its_binders(change, self.locals.len()))
        {
            return Err(Gap::Beyond(
                "a setting over an endless board must set just the cell that its one binder names",
            ));
        }
        // Set one by one, the cells of a block would double the terms each. Only endless boards must count them all.
        let is_a_block = !admits
            && self.context.rules().is_endless()
            && change.clause.binders.len() > 1
            && change.clause.binders.iter().all(|binder| matches!(binder.source, Source::Range(..)))
            && names_its_binders(change, self.locals.len())
            && matches!(&change.targets[..], [Term { kind: TermKind::Cell(named), .. }] if named.len() == change.clause.binders.len());
        if is_a_block {
            return self.changed_at_once(position, change, edge, admits, &self.choices(&change.clause, 0)?);
        }
        let choices = self.choices(
            &change.clause,
            facts.most_listed.max(if layout.wraps && layout.axes.len() == 1 {
                MOST_LISTED_ON_A_RING
            } else {
                0
            }),
        )?;
        // Entries are not listed in the evaluator's order; nor are neighbours, round a ring and in a graph.
        let is_in_order = |binder: &Binder| match binder.source {
            Source::Neighbours(_) => !layout.wraps && layout.edges.is_none(),
            Source::Entries => false,
            _ => true,
        };
        let is_listed = choices.iter().all(|choice| choice.stretches.is_empty());
        let is_harmless = change.action != Action::Swap
            && change.targets.len() == 1
            && change.clause.binders.len() == 1
            && names_its_binders(change, self.locals.len());
        if !is_listed || !(is_harmless || change.clause.binders.iter().all(is_in_order)) {
            return self.changed_at_once(position, change, edge, admits, &choices);
        }
        let mut needs = Vec::new();
        for (choice, target) in itertools::iproduct!(&choices, &change.targets) {
            let (reader, is_made) = (self.choosing(choice), facts.product(choice.conditions.clone()));
            needs.push(if change.action == Action::Swap {
                self.swapped(
                    &is_made,
                    &mut position,
                    [reader.located(target, edge)?, reader.located(&change.amount, edge)?],
                )?
            } else {
                let (target, amount) = reader.aimed(target, change, edge)?;
                self.step(&is_made, &mut position, target, change.action, amount, admits)?
            });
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
        if change.action == Action::Swap {
            return Err(Gap::Beyond("a move makes many exchanges"));
        }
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
        for (place, domain) in layout.domains.iter().enumerate().take(1 + position.tracks.len()) {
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
            // On a chosen set, a(i) becomes a(i) + s(i) · (1 − 2a(i)): a flip with no remainder left to take.
            if let (Some(Atom::Cell(Moment::Chosen, _)), Some(modulus), Action::Add) =
                (hit.as_atom().map(|atom| &**atom), &domain.modulus, change.action)
                && let Some(each) = change.amount.as_number()
            {
                *position.slot(place) =
                    facts.times(&hit, &(facts.modulo(&(&old + each.clone()), modulus) - &old)) + old;
                continue;
            }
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
pub(super) fn names_its_binders(change: &Change, outer: usize) -> bool {
    let TermKind::Cell(named) = &change.targets[0].kind else { return false };
    named
        .iter()
        .enumerate()
        .all(|(place, index)| matches!(index.kind, TermKind::Local(local) if local == outer + place))
}
