//! What moves, the start and the goal say about each slot.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;

use super::layout::Bounds;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Logic, Made, Number, Track};
use crate::base::budget::Limit;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Fault, Outcome, Step, Value, pictures};
use crate::puzzle::{
    Action, Arithmetic, Change, Edge, Effect, Goal, Picture, Play, Position, PositionItem, TermKind,
};

/// One change to one target. Over its own tracks, it meets no slot twice.
pub(super) struct Edit {
    tracks: Vec<Track>,
    applies: Automaton,
    pub place: Number,
    action: Action,
    is_flip: bool,
    amount: Number,
}

/// Tells, in the scope of a move, where the move with these edits is one of those wanted.
pub(super) type Wanted<'w, 't, 'a> = &'w dyn Fn(&Translator<'t, 'a>, &[Edit]) -> Outcome<Automaton>;

impl Arithmetic for Logic<'_> {
    type Number = Number;
    type Error = Limit;

    fn add(&mut self, a: &Number, b: Number) -> Made<Number> {
        Logic::add(*self, a, &b)
    }

    fn multiply(&mut self, a: &Number, b: Number) -> Made<Number> {
        Logic::multiply(*self, a, &b)
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    fn edits(&self, change: &Change, edge: Edge) -> Outcome<Vec<Edit>> {
        let (branches, mut edits) = (self.branches(&change.clause)?, Vec::new());
        let is_plain_set = change.action == Action::Set
            && self.is_closed(&change.amount)
            && !change.amount.contains(&TermKind::is_local);
        for (branch, target) in branches.iter().cartesian_product(&change.targets) {
            let at = &branch.at;
            let (place, is_on_board) = at.locate(target)?;
            let meets_each_once = match (&branch.tracks[..], place.as_linear()) {
                ([], _) => true,
                ([track], Some(form)) => {
                    form.terms().contains_key(track) && (change.is_flip || branches.len() == 1)
                }
                _ => false,
            };
            if !meets_each_once && !is_plain_set {
                return beyond("one change may meet a cell many times");
            }
            if edge != Edge::Clipped {
                let strays = self.logic.exists(&branch.tracks, &branch.part(self, &is_on_board.not())?)?;
                self.stay_on_board(&strays.not())?;
            }
            let (applies, amount) =
                (branch.part(self, &is_on_board)?, at.assuming(&is_on_board).number(&change.amount)?);
            edits.push(Edit {
                tracks: branch.tracks.clone(),
                applies,
                place,
                action: change.action,
                is_flip: change.is_flip,
                amount,
            });
        }
        Ok(edits)
    }

    /// A slot's value after the edits, and where each of them keeps it in bounds.
    pub(super) fn after(
        &self,
        edits: &[Edit],
        place: &Number,
        bounds: &Bounds,
        before: Number,
    ) -> Outcome<(Number, Automaton)> {
        let (logic, mut value, mut is_legal) = (self.logic, before, Automaton::constant(true));
        for edit in edits {
            let meets = logic.and(&edit.applies, &logic.equal(&edit.place, place)?)?;
            if meets.is_empty() {
                continue;
            }
            let amount = match edit.amount.constants() {
                _ if edit.tracks.is_empty() => edit.amount.clone(),
                Some(amounts) => {
                    let case = |(amount, guard): (Int, _)| {
                        Ok((logic.exists(&edit.tracks, &logic.and(&meets, &guard)?)?, amount.into()))
                    };
                    Number::by_cases(amounts.into_iter().map(case).gather::<Outcome<Vec<_>>>()?)
                }
                None => return beyond("the amounts of a long change grow"),
            };
            if edit.is_flip && bounds.modulus != Some(Int::TWO) {
                return beyond("a number is flipped");
            }
            let new = edit.action.apply(&mut { logic }, &value, amount)?;
            let new =
                bounds.modulus.as_ref().map_or(Ok(new.clone()), |modulus| logic.remainder(&new, modulus))?;
            let meets = logic.exists(&edit.tracks, &meets)?;
            is_legal = logic.and(&is_legal, &logic.or(&meets.not(), &bounds.hold(logic, &new)?)?)?;
            value = logic.select(&meets, &new, &value)?;
        }
        Ok((value, is_legal))
    }

    /// Where the statement has a move that is wanted, from the position that this scope reads.
    pub(super) fn some_move(&self, statement: usize, wanted: Wanted<'_, 't, 'a>) -> Outcome<Automaton> {
        let (logic, rule) = (self.logic, &self.family.rules.moves[statement]);
        let changes = match &rule.effect {
            Effect::Changes(changes) => changes,
            Effect::Picture(picture) if self.has_open_board() => {
                return self.some_placing(statement, picture, wanted);
            }
            _ => return self.some_listed(statement, wanted),
        };
        self.branches_of(&rule.clause.binders)?.iter().try_fold(
            Automaton::constant(false),
            |found, branch| {
                let strays = Rc::new(RefCell::new(Automaton::constant(false)));
                let noted = (rule.edge == Edge::Inside).then(|| (branch.at.context.len(), strays.clone()));
                let at = Translator { strays: noted, ..branch.at.clone() };
                let holds = rule
                    .clause
                    .condition
                    .as_ref()
                    .map_or(Ok(Automaton::constant(true)), |condition| at.truth(condition))?;
                if holds.is_empty() {
                    return Ok(found);
                }
                let at = at.assuming(&holds);
                let edits: Vec<Edit> =
                    changes.iter().map(|change| at.edits(change, rule.edge)).flatten_ok().try_gather()?;
                let stays = strays.borrow().not();
                let is_made = logic.all([wanted(&at.assuming(&stays), &edits)?, holds, stays])?;
                Ok(logic.or(&found, &logic.exists(&branch.tracks, &branch.part(self, &is_made)?)?)?)
            },
        )
    }

    fn some_placing(
        &self,
        statement: usize,
        picture: &Picture,
        wanted: Wanted<'_, 't, 'a>,
    ) -> Outcome<Automaton> {
        let (logic, rule, first) = (self.logic, &self.family.rules.moves[statement], self.row()?.first);
        let (branch, anchor) = self.each_place(Track::new(self.usual_digits()))?;
        let mut found = Automaton::constant(false);
        for (_, _, footprint) in pictures::orientations(rule, picture, 1) {
            let mut edits = Vec::new();
            for ([down, right], amount) in footprint {
                let (place, is_on_board) =
                    branch.at.place_in_row(&anchor.shifted(&(&first + Int::from(right))))?;
                let applies =
                    if down == 0 || self.wraps() { is_on_board } else { Automaton::constant(false) };
                edits.push(Edit {
                    tracks: Vec::new(),
                    applies,
                    place,
                    action: Action::Add,
                    is_flip: false,
                    amount: amount.into(),
                });
            }
            let fits =
                logic.all(edits.iter().filter(|_| rule.edge != Edge::Clipped).map(|edit| &edit.applies))?;
            found = logic.or(&found, &logic.and(&fits, &wanted(&branch.at.assuming(&fits), &edits)?)?)?;
        }
        Ok(logic.exists(&branch.tracks, &branch.part(self, &found)?)?)
    }

    /// A picture on a fixed board.
    fn some_listed(&self, statement: usize, wanted: Wanted<'_, 't, 'a>) -> Outcome<Automaton> {
        let (instance, mut found) = (self.instance(), Automaton::constant(false));
        for listed in instance.moves()?.list.iter().filter(|listed| listed.name.index() == statement) {
            let edit = |step: Step<&Value>| {
                let (place, amount) = (Int::from(step.slot).into(), step.amount.as_number()?.clone().into());
                Some(Edit {
                    tracks: Vec::new(),
                    applies: Automaton::constant(true),
                    place,
                    action: step.action,
                    is_flip: false,
                    amount,
                })
            };
            let edits: Option<Vec<Edit>> = listed.steps.iter().flatten().map(edit).gather();
            found = self.logic.or(&found, &wanted(self, &edits.ok_or(Fault::Varies)?)?)?;
        }
        Ok(found)
    }

    /// `None` if the slot may have any value.
    fn pattern_at(&self, position: &Position, place: &Number, bounds: &Bounds) -> Outcome<Option<Number>> {
        let (logic, at, mut value) = (self.logic, self.in_the_rules(Reading::Nothing), Number::default());
        for item in &position.items {
            value = match item {
                PositionItem::All(amount) => at.number(amount)?,
                PositionItem::Set(change) => {
                    at.after(&at.edits(change, Edge::Unsaid)?, place, bounds, value)?.0
                }
                PositionItem::Picture(_) => {
                    let (drawn, slot) = (self.instance().pattern(position, "position")?, place.as_constant());
                    let shown =
                        slot.and_then(Int::to_usize).and_then(|slot| drawn.get(slot)).ok_or(Fault::Varies)?;
                    return Ok(shown.clone().map(Number::from));
                }
            }
        }
        let value =
            bounds.modulus.as_ref().map_or(Ok(value.clone()), |modulus| logic.remainder(&value, modulus))?;
        let is_given = logic.and(&logic.is_defined(&value)?, &bounds.hold(logic, &value)?)?;
        self.require(&is_given, "a position may leave a slot unset or out of bounds").map(|()| Some(value))
    }

    pub(super) fn start_at(&self, place: &Number, bounds: &Bounds) -> Outcome<Number> {
        self.pattern_at(self.family.rules.start().ok_or(Fault::Varies)?, place, bounds)?.ok_or(Fault::Varies)
    }

    /// Where the position that this scope reads ends a game.
    pub(super) fn ends_at_goal(&self) -> Outcome<Automaton> {
        match &self.family.rules.goal {
            _ if self.family.rules.play != Some(Play::GoalWins) => Ok(Automaton::constant(false)),
            Some(Goal::When(condition)) => self.truth(condition),
            Some(Goal::Position(goal)) => {
                self.everywhere(&|at, place, bounds| match at.pattern_at(goal, place, bounds)? {
                    Some(value) => Ok(self.logic.equal(&at.read(place, bounds)?, &value)?),
                    None => Ok(Automaton::constant(true)),
                })
            }
            Some(Goal::Entries(_) | Goal::Word(_)) => Err(Fault::Varies),
            None => Ok(Automaton::constant(false)),
        }
    }
}
