//! Shows that the board, the moves, the start and the goal can be built in every case of the context.
//!
//! A lemma may leave conditions, bounds or whole moves aside. Without this it could answer for a size at which
//! the puzzle is an error.

use super::branches::Branch;
use super::layout::Bounds;
use super::translator::{Reading, Translator};
use crate::automata::Automaton;
use crate::base::int::Int;
use crate::model::Outcome;
use crate::puzzle::{
    Binder, Change, Edge, Effect, Goal, Position, PositionItem, Query, Shape, Source, Term, TermKind,
};

impl<'t, 'a> Translator<'t, 'a> {
    /// Of all that the query reads.
    pub fn require_sound_rules(&self, query: Query) -> Outcome<()> {
        if query.is_about_a_circle() {
            return self.circles().map(drop);
        }
        let (rules, at) = (self.family.rules, self.in_the_rules(Reading::Unknown));
        at.require_layout()?;
        for rule in &rules.moves {
            let Effect::Changes(changes) = &rule.effect else { continue };
            for branch in at.branches_without_error(&rule.clause, rule.edge)? {
                changes
                    .iter()
                    .try_for_each(|change| branch.at.require_change(change, rule.edge).map(drop))?;
            }
        }
        let (reads_start, reads_goal) = rules.reads_start_and_goal(query);
        if reads_start && rules.heaps().is_some() {
            self.start_heaps()?;
        }
        if let Some(start) = rules.start().filter(|_| reads_start && !self.has_own_start()) {
            at.require_position(start)?;
        }
        match rules.goal.as_ref().filter(|_| reads_goal) {
            Some(Goal::Position(goal)) => at.require_position(goal),
            Some(Goal::When(condition)) => at.require_no_error(condition, Edge::Unsaid),
            Some(Goal::Entries(_) | Goal::Word(_)) => Err(crate::model::Fault::Varies),
            None => Ok(()),
        }
    }

    /// A question that reads one slot of the start needs all of it.
    pub(super) fn require_start_if_read(&self) -> Outcome<()> {
        if !matches!(self.reading, Reading::Start) {
            return Ok(());
        }
        let at = self.in_the_rules(Reading::Unknown);
        at.require_layout()?;
        self.family.rules.start().into_iter().try_for_each(|start| at.require_position(start))
    }

    pub(super) fn require_layout(&self) -> Outcome<()> {
        let (rules, at) = (self.family.rules, self.in_the_rules(Reading::Unknown));
        rules.tracks().iter().try_for_each(|track| at.bounds_of(&track.values.range).map(drop))?;
        let Some(board) = rules.board() else { return Ok(()) };
        let Shape::Box { sizes, .. } = &board.shape else { return at.instance().layout().map(drop) };
        at.cell_bounds()?;
        for (_, side) in sizes.iter().zip(at.sides_as_written()?).filter(|(size, _)| size.first.is_none()) {
            at.require(
                &at.logic.at_most(&Int::ZERO.into(), &side.length)?,
                "the board's size may be negative",
            )?;
        }
        at.holes()?
            .iter()
            .try_for_each(|hole| at.require(&at.is_in_box(hole)?, "a hole may be off the board"))
    }

    /// Gives the values of the change's binders.
    fn require_change(&self, change: &Change, edge: Edge) -> Outcome<Vec<Branch<'t, 'a>>> {
        let branches = self.branches_without_error(&change.clause, edge)?;
        for (branch, target) in itertools::iproduct!(&branches, &change.targets) {
            let mut at = branch.at.clone();
            if let TermKind::Cell(indices) = &target.kind {
                indices.iter().try_for_each(|index| at.require_no_error(index, edge))?;
                if edge == Edge::Unsaid {
                    at.require_on_board(indices)?;
                } else if !at.wraps() && !indices.iter().any(|index| at.depends_on_position(index)) {
                    at = at.assuming(&at.is_cell(&at.cell_named(indices)?)?);
                }
            }
            let is_flippable = at.bounds_of_target(target)?.modulus == Some(Int::TWO);
            at.require(&Automaton::constant(is_flippable || !change.is_flip), "a number is flipped")?;
            at.require_no_error(&change.amount, edge)?;
        }
        Ok(branches)
    }

    /// Where a slot can be given the value.
    fn admits(&self, bounds: &Bounds, value: &Term) -> Outcome<Automaton> {
        match (&bounds.modulus, &bounds.least) {
            (None, Some(_)) => Ok(bounds.hold(self.logic, &self.number(value)?)?),
            _ => Ok(Automaton::constant(true)),
        }
    }

    fn require_position(&self, position: &Position) -> Outcome<()> {
        const UNSET: &str = "a position may leave a slot unset or out of bounds";
        let (logic, rules) = (self.logic, self.family.rules);
        let (mut common, mut singled_out) = (None, Vec::new());
        for item in &position.items {
            match item {
                PositionItem::Picture(_) => return self.instance().pattern(position, "position").map(drop),
                PositionItem::All(value) => {
                    self.require_no_error(value, Edge::Unsaid)?;
                    (common, singled_out) = (Some(value), Vec::new());
                }
                PositionItem::Set(change) => {
                    let (target, bounds) = (&change.targets[0], self.bounds_of_target(&change.targets[0])?);
                    for branch in self.require_change(change, Edge::Unsaid)? {
                        branch.at.require(&branch.at.admits(&bounds, &change.amount)?, UNSET)?;
                        singled_out.extend((!branch.spread.is_uneven).then_some((branch, target)));
                    }
                }
            }
        }
        let is_common =
            |bounds| common.map_or(Ok(Automaton::constant(false)), |value| self.admits(&bounds, value));
        // The slot has a value of its own, or the common one suits it.
        let require_set =
            |at: &Self, is_common: &Automaton, names: &dyn Fn(&Self, &Term) -> Outcome<Automaton>| {
                let is_set = singled_out.iter().try_fold(is_common.clone(), |is_set, (branch, target)| {
                    let in_branch = branch.part(at, &names(&branch.at, target)?)?;
                    Outcome::Ok(logic.or(&is_set, &logic.exists(&branch.tracks, &in_branch)?)?)
                });
                at.require(&is_set?, UNSET)
            };
        for (index, track) in rules.tracks().iter().enumerate() {
            require_set(self, &is_common(self.bounds_of(&track.values.range)?)?, &|_, target| {
                Ok(Automaton::constant(matches!(target.kind, TermKind::Track(track) if track == index)))
            })?;
        }
        let Some(board) = rules.board() else { return Ok(()) };
        let is_common = is_common(self.cell_bounds()?)?;
        if self.always(&is_common)? {
            return Ok(());
        }
        let sets = vec![None; board.shape.dimensions()];
        let everywhere = Binder { names: Vec::new(), sets, source: Source::Board, span: position.span };
        self.branches_of(&[everywhere])?.iter().try_for_each(|cell| {
            require_set(&cell.at, &is_common, &|at, target| match &target.kind {
                TermKind::Cell(indices) => {
                    Ok(logic.all_equal(&at.cell_named(indices)?, &cell.at.locals.concat())?)
                }
                _ => Ok(Automaton::constant(false)),
            })
        })
    }
}
