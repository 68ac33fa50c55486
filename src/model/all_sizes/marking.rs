//! A game on a row of any length in which each move marks one cell for good, and marks only open up moves.
//!
//! A position is the set of the marked cells' places, in binary.

use super::layout::Bounds;
use super::translator::{Reading, Translator, beyond};
use crate::automata::{Automaton, Track};
use crate::base::int::Int;
use crate::model::{Fault, Outcome};
use crate::puzzle::{Effect, Goal, MoveRule, Op, Play, Query, Term, TermKind};

/// A game in which each move marks a cell for good, for all sizes.
pub struct Marking<'t, 'a> {
    at: Translator<'t, 'a>,
    pub parameters: Vec<usize>,
    /// The parameters, and then the place.
    pub tracks: Vec<Track>,
    pub cell: Track,
    pub first_cell: Int,
    /// The cells, for the parameters in question.
    pub cells: Automaton,
    /// Those that are marked at the start.
    pub start: Automaton,
    /// The value of a marked cell, and of another.
    values: [Int; 2],
    bounds: Bounds,
}

fn reads(term: &Term) -> bool {
    term.contains(&TermKind::reads_position)
}

/// Whether two cells, or two of their indices, are spelt with the same names and operators.
fn are_alike(a: &Term, b: &Term) -> bool {
    let all_alike =
        |a: &[Term], b: &[Term]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_alike(a, b));
    match (&a.kind, &b.kind) {
        (TermKind::Number(a), TermKind::Number(b)) => a == b,
        (TermKind::Local(a), TermKind::Local(b)) | (TermKind::Parameter(a), TermKind::Parameter(b)) => a == b,
        (TermKind::Cell(a), TermKind::Cell(b)) => all_alike(a, b),
        (TermKind::Apply(op, a), TermKind::Apply(other, b)) => op == other && all_alike(a, b),
        _ => false,
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    /// The puzzle as such a game, if it is one.
    pub fn marking(&self) -> Outcome<Marking<'t, 'a>> {
        let parameters = self.open_parameters(Query::FirstPlayerWins, true);
        let ((at, mut tracks), cell, bounds) =
            (self.isolated(&parameters)?, Track::binary(), self.cell_bounds()?);
        let (Some(2), Some(low), Reading::Start) = (bounds.count(), bounds.least.clone(), &self.reading)
        else {
            return beyond("the cells do not have two values");
        };
        let (branch, place) = at.each_place(cell)?;
        let (cells, at_start) =
            (branch.at.within(&Automaton::constant(true))?, branch.at.start_at(&place, &bounds)?);
        tracks.push(cell);
        for values in [[&low + Int::ONE, low.clone()], [low.clone(), &low + Int::ONE]] {
            let start = self.logic.and(&cells, &self.logic.equal(&at_start, &values[0].clone().into())?)?;
            let (at, parameters, tracks, cells) =
                (at.clone(), parameters.clone(), tracks.clone(), cells.clone());
            let marking = Marking {
                first_cell: at.row()?.first,
                at,
                parameters,
                tracks,
                cell,
                cells,
                start,
                values,
                bounds: bounds.clone(),
            };
            if marking.only_marks()? {
                return Ok(marking);
            }
        }
        beyond("the moves do not just mark cells, each opening up further moves")
    }
}

impl<'t, 'a> Marking<'t, 'a> {
    fn reading(&self, marked: &Automaton) -> Translator<'t, 'a> {
        self.at.in_the_rules(Reading::Marks(marked.clone(), self.cell, self.values.clone()))
    }

    /// The cell and the constant of a test such as `[k] = 1`.
    fn test<'e>(&self, part: &'e Term) -> Option<(&'e Term, Op, &'e Int)> {
        let TermKind::Compare(sides, ops) = &part.kind else { return None };
        let ([cell, constant], [op]) = (&sides[..], &ops[..]) else { return None };
        let (TermKind::Cell(indices), TermKind::Number(constant)) = (&cell.kind, &constant.kind) else {
            return None;
        };
        (!indices.iter().any(reads)).then_some((cell, *op, constant))
    }

    /// Whether more marks can never make the condition false, or make it read off the board.
    fn only_opens(&self, part: &Term) -> bool {
        let wants_mark = |part: &Term| match self.test(part) {
            Some((_, Op::Equal, constant)) => *constant == self.values[0],
            Some((_, Op::Unequal, constant)) => *constant == self.values[1],
            _ => !reads(part),
        };
        match &part.kind {
            TermKind::Apply(Op::Or, parts) => parts.iter().all(|part| self.only_opens(part)),
            TermKind::Over(Op::And | Op::Or, body, clause) => {
                wants_mark(body) && !clause.contains(&TermKind::reads_position)
            }
            _ => wants_mark(part),
        }
    }

    /// Besides its own cell, a move looks only for marks.
    fn is_single_mark(&self, rule: &MoveRule) -> bool {
        let Effect::Changes(changes) = &rule.effect else { return false };
        let [change] = &changes[..] else { return false };
        let [target] = &change.targets[..] else { return false };
        let is_own_test = |part: &Term| self.test(part).is_some_and(|(cell, ..)| are_alike(cell, target));
        let ranges = rule.clause.binders.iter().flat_map(|binder| binder.source.parts());
        matches!(&target.kind, TermKind::Cell(indices) if !ranges.chain(indices).chain([&change.amount]).any(reads))
            && change.clause.binders.is_empty()
            && change.clause.condition.is_none()
            && rule
                .clause
                .condition
                .iter()
                .flat_map(Term::conjuncts)
                .all(|part| is_own_test(part) || self.only_opens(part))
    }

    fn only_marks(&self) -> Outcome<bool> {
        let (logic, rules) = (self.at.logic, self.at.family.rules);
        let goal_stays = match &rules.goal {
            _ if rules.play != Some(Play::GoalWins) => true,
            Some(Goal::When(condition)) => condition.conjuncts().iter().all(|part| self.only_opens(part)),
            _ => false,
        };
        if !goal_stays || !rules.moves.iter().all(|rule| self.is_single_mark(rule)) {
            return Ok(false);
        }
        // Marks only help, so it is enough to look at a cell when all the others are marked.
        let cell = Track::binary();
        let is_own = logic.equal(&cell.into(), &self.cell.into())?;
        let idles = logic.and(&is_own, &self.changeable(&is_own.not(), 1)?)?;
        let everything = Automaton::constant(true);
        Ok([self.changeable(&everything, 0)?, self.changeable(&everything, 1)?, idles]
            .iter()
            .all(Automaton::is_empty))
    }

    /// The cells to which a legal move gives one of the two values.
    fn changeable(&self, marked: &Automaton, value: usize) -> Outcome<Automaton> {
        let (logic, at, target) = (self.at.logic, self.reading(marked), Track::binary());
        let mut found = Automaton::constant(false);
        for statement in 0..at.family.rules.moves.len() {
            let by_statement = at.some_move(statement, &|at, edits| {
                let place = &edits.first().ok_or(Fault::Varies)?.place;
                let (after, is_legal) =
                    at.after(edits, place, &self.bounds, at.read(place, &self.bounds)?)?;
                let has_value = logic.equal(&after, &self.values[value].clone().into())?;
                // A clipped change that is dropped would be a pass.
                at.require(&at.row()?.holds(logic, place)?, "a move may do nothing")?;
                Ok(logic.all([is_legal, has_value, logic.equal(place, &target.into())?])?)
            })?;
            found = logic.or(&found, &by_statement)?;
        }
        Ok(logic.and(&self.cells, &found.renamed(&[target], &[self.cell]))?)
    }

    /// The cells that can be marked next.
    pub fn open(&self, marked: &Automaton) -> Outcome<Automaton> {
        self.changeable(marked, 0)
    }

    pub fn is_goal(&self, marked: &Automaton) -> Outcome<Automaton> {
        self.reading(marked).ends_at_goal()
    }

    /// The set with the cell on this track added.
    pub fn with(&self, marked: &Automaton, other: Track) -> Outcome<Automaton> {
        Ok(self.at.logic.or(marked, &self.at.logic.equal(&other.into(), &self.cell.into())?)?)
    }

    /// The cells whose marking is legal and reaches the goal.
    fn winning(&self, marked: &Automaton) -> Outcome<Automaton> {
        let last = Track::binary();
        let wins = self.is_goal(&self.with(marked, last)?)?.renamed(&[last], &[self.cell]);
        Ok(self.at.logic.and(&self.open(marked)?, &wins)?)
    }

    /// The parameters for which the set is not that of the safe cells, if each of its members can be reached.
    /// With all of them marked the goal must be more than a move away, and any other mark must hand it over.
    pub fn misjudged(&self, safe: &Automaton) -> Outcome<Automaton> {
        let (logic, other) = (self.at.logic, Track::binary());
        let all = logic.or(&self.start, safe)?;
        let is_fatal = logic.exists(&[self.cell], &self.winning(&self.with(&self.start, other)?)?)?;
        let is_harmless = logic.and(&self.open(&all)?, &is_fatal.renamed(&[other], &[self.cell]).not())?;
        let is_wrong = logic.any([
            logic.and(safe, &self.start)?,
            self.winning(&all)?,
            is_harmless,
            self.is_goal(&all)?,
        ])?;
        self.at.within(&logic.exists(&[self.cell], &is_wrong)?)
    }

    /// The members that so many moves within the set do not reach, with the members before them marked.
    pub fn unreached(&self, safe: &Automaton, moves: usize, from_the_right: bool) -> Outcome<Automaton> {
        let (logic, cell) = (self.at.logic, Track::binary());
        let [low, high] = if from_the_right { [cell, self.cell] } else { [self.cell, cell] };
        let mut marked = logic.or(&self.start, &logic.and(safe, &logic.less(&low.into(), &high.into())?)?)?;
        for _ in 0..moves {
            marked = logic.or(&marked, &logic.and(safe, &self.open(&marked)?)?)?;
        }
        let is_reached = logic.substitute(&marked, &[cell], &[self.cell.into()])?;
        self.at.within(&logic.and(safe, &is_reached.not())?)
    }
}
