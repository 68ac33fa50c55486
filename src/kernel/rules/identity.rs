//! The rules EveryMove and Kept where there are fractions, for one size: a quantity is the same after a move as before
//! it, by multiplying out.
//!
//! Guards and bounds are left aside, so more moves are followed than are allowed. On a blackboard, a sum or a product
//! over the entries that a move leaves alone is one more unknown.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::{Followed, Task};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Algebra, Poly, Ratio};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Domain, Instance, Residual, Target, Value};
use crate::puzzle::{Action, Goal, MoveRule, Op, Query, Source, Term, TermKind, Trend};

const UNLIKE: Gap<'_> = Gap::Beyond("multiplying out does not show that every move keeps the quantity");
const NO_CLASH: Gap<'_> = Gap::Beyond("it was not shown to have another value at the goal than at the start");

/// A quantity that no move changes, and what follows.
#[derive(Clone, Debug)]
pub struct Identity {
    /// It has no effects.
    pub followed: Followed,
    /// Whether it took the fact that all the numbers stay positive, to rule out a division by 0.
    pub is_positive: bool,
    /// Its value at the start, and why that rules the goal out.
    pub clash: Option<(Int, Ending)>,
}

/// What a goal position would have to be.
#[derive(Clone, Debug)]
pub enum Ending {
    /// The quantity has this other value there.
    Differs(Int),
    /// It has one entry, which can only be this, and then it is no goal position.
    Last(Int),
}

fn unknowns(count: usize) -> Vec<Value> {
    (0..count).map(|slot| Residual::Slot(slot).into()).gather()
}

/// A sum or a product, its term for any entry, and what the entries that are not named come to.
type Others = (Op, [Poly; 2], Ratio);

/// A quantity on a blackboard with some entries that are named, and perhaps others.
struct Written<'b, 'w, 'a> {
    instance: &'b Rc<Instance<'a>>,
    algebra: &'b Algebra<'w>,
    binders: &'b [Value],

    rest: Option<RefCell<Vec<Others>>>,
}

impl<'w> Written<'_, 'w, '_> {
    fn value(&self, term: &Term, entries: &[Ratio]) -> Shown<'w, Ratio> {
        let (algebra, slot) = (self.algebra, |slot| self.algebra.slot(slot));
        let any = algebra.slot(usize::MAX);
        let (op, of_any, mut parts): (Op, Ratio, Vec<Ratio>) = match &term.kind {
            _ if !term.contains(&TermKind::reads_position) => {
                return algebra.of(&self.instance.left_open(term, self.binders.to_vec())?, &slot);
            }
            TermKind::Apply(op, parts) => {
                return algebra.apply(
                    *op,
                    &parts.iter().map(|part| self.value(part, entries)).gather::<Result<Vec<_>, _>>()?,
                );
            }
            TermKind::Total => (Op::Add, any, entries.to_vec()),
            TermKind::Size => (Op::Add, Ratio::from(&Int::ONE), vec![Ratio::from(&entries.len().into())]),
            TermKind::Over(op @ (Op::Add | Op::Multiply), body, clause)
                if matches!(&clause.binders[..], [only] if matches!(only.source, Source::Entries) && only.sets == [None])
                    && clause.condition.is_none() =>
            {
                let of_any = self.instance.left_open(body, [self.binders, &unknowns(1)].concat())?;
                (
                    *op,
                    algebra.of(&of_any, &|_| any.clone())?,
                    entries
                        .iter()
                        .map(|entry| algebra.of(&of_any, &|_| entry.clone()))
                        .gather::<Result<_, _>>()?,
                )
            }
            _ => {
                return Err(Gap::Beyond(
                    "with fractions, only sums and products over the whole blackboard are followed",
                ));
            }
        };
        if let Some(mut rest) = self.rest.as_ref().map(RefCell::borrow_mut) {
            let known =
                rest.iter().find(|known| (known.0, &known.1) == (op, &of_any.0)).map(|known| known.2.clone());
            parts.push(known.unwrap_or_else(|| {
                rest.push((op, of_any.0, algebra.fresh()));
                rest[rest.len() - 1].2.clone()
            }));
        }
        algebra.apply(op, &parts)
    }
}

impl<'w, 'a> Task<'w, 'a> {
    fn on_a_blackboard(
        &self,
        rule: &MoveRule,
        quantity: &Term,
        binders: &[Value],
        is_positive: bool,
    ) -> Shown<'w, ()> {
        let (instance, algebra) =
            (&self.context.instance, &Algebra::new(self.context.facts.world, is_positive));
        let is_plain = rule.clause.binders.len() == usize::from(!rule.taken().is_empty())
            && rule.clause.binders.iter().flat_map(|binder| &binder.sets).all(Option::is_none)
            && rule.changes().is_empty()
            && rule.lists().iter().all(|list| list.clause.is_empty());
        if !is_plain || instance.slots()?.cell_domain != Domain::Fractions {
            return Err(Gap::Beyond(
                "with fractions, only moves that just take and write entries are followed",
            ));
        }
        let taken = unknowns(rule.taken().len());
        if let Some(guard) = &rule.clause.condition {
            algebra.grant(&instance.left_open(guard, taken.clone())?, true)?;
        }
        let read = |entry: &Value| algebra.of(entry, &|slot| algebra.slot(slot));
        let before: Vec<Ratio> = taken.iter().map(read).gather::<Result<_, _>>()?;
        let written = rule.lists().iter().flat_map(|list| &list.entries);
        let after: Vec<Ratio> =
            written.map(|entry| read(&instance.left_open(entry, taken.clone())?)).gather::<Result<_, _>>()?;
        let board = Written { instance, algebra, binders, rest: Some(RefCell::default()) };
        let is_kept =
            algebra.gap(&board.value(quantity, &before)?, &board.value(quantity, &after)?)?.is_zero();
        (is_kept && (!is_positive || after.iter().all(Ratio::is_positive))).then_some(()).ok_or(UNLIKE)
    }

    fn on_slots(&self, quantity: &Term, binders: &[Value], is_positive: bool) -> Shown<'w, ()> {
        let instance = &self.context.instance;
        let (layout, quantity) = (instance.layout()?, instance.left_open(quantity, binders.to_vec())?);
        for listed in instance.listed_moves()? {
            let (algebra, mut changed) =
                (Algebra::new(self.context.facts.world, is_positive), BTreeMap::<usize, Ratio>::new());
            let before = |slot: usize| algebra.slot(slot);
            listed.conditions.iter().try_for_each(|guard| algebra.grant(guard, true))?;
            for step in listed.steps.iter().flatten() {
                let parts = [
                    changed.remove(&step.slot).unwrap_or_else(|| before(step.slot)),
                    algebra.of(step.amount, &before)?,
                ];
                let value = match step.action {
                    _ if !layout.domain(step.slot).modulus().is_zero() => {
                        return Err(Gap::Beyond("with fractions, values that wrap round are not followed"));
                    }
                    Action::Add => algebra.apply(Op::Add, &parts)?,
                    Action::Multiply => algebra.apply(Op::Multiply, &parts)?,
                    Action::Set | Action::Swap => parts[1].clone(),
                };
                changed.insert(step.slot, value);
            }
            let after =
                algebra.of(&quantity, &|slot| changed.get(&slot).cloned().unwrap_or_else(|| before(slot)))?;
            let is_kept = algebra.gap(&algebra.of(&quantity, &before)?, &after)?.is_zero();
            (is_kept && (!is_positive || changed.values().all(Ratio::is_positive)))
                .then_some(())
                .ok_or(UNLIKE)?;
        }
        Ok(())
    }

    /// With `binders` for the binders around the quantity. If `is_positive`, the numbers are taken to be so, and shown to stay so.
    fn always_the_same(&self, quantity: &Term, binders: &[Value], is_positive: bool) -> Shown<'w, Identity> {
        let rules = self.context.rules();

        let (instance, algebra) =
            (&self.context.instance, &Algebra::new(self.context.facts.world, is_positive));
        // It must be of a form that is followed, even if there is no move.
        match rules.blackboard() {
            Some(_) => {
                Written { instance, algebra, binders, rest: Some(RefCell::default()) }.value(quantity, &[])?
            }
            None => {
                algebra.of(&instance.left_open(quantity, binders.to_vec())?, &|slot| algebra.slot(slot))?
            }
        };
        match rules.blackboard() {
            Some(_) => rules
                .moves
                .iter()
                .try_for_each(|rule| self.on_a_blackboard(rule, quantity, binders, is_positive))?,
            None => self.on_slots(quantity, binders, is_positive)?,
        }
        let followed = Followed {
            quantity: quantity.clone(),
            trend: Some(Trend::NeverChanges),
            modulus: None,
            effects: Vec::new(),
        };
        Ok(Identity { followed, is_positive, clash: None })
    }

    pub(super) fn never_changes(&self, quantity: &Term) -> Shown<'w, Identity> {
        let binders = self.context.instance.focus.iter().flat_map(|focus| &focus.binders);
        self.always_the_same(quantity, &binders.cloned().map(Value::Number).gather_vec(), false)
    }

    /// Play ends, since each move has a value and writes fewer entries than it takes.
    pub(super) fn shrinks(&self) -> Shown<'w, ()> {
        let (rules, nothing) =
            (self.context.rules(), Term::new(TermKind::Number(Int::ZERO), Default::default()));
        self.kept_from_the_start(&nothing)?;
        rules
            .always_shrinks()
            .then_some(())
            .ok_or(Gap::Beyond("some move may leave as many entries as before"))
    }

    fn kept_from_the_start(&self, quantity: &Term) -> Shown<'w, Identity> {
        let is_positive = self.context.instance.start()?.iter().all(Int::is_positive);
        match self.always_the_same(quantity, &[], false) {
            Err(Gap::Beyond(_)) if is_positive => self.always_the_same(quantity, &[], true),
            shown => shown,
        }
    }

    /// Whether every goal position that play can come to has just one entry.
    fn ends_in_one_entry(&self) -> Shown<'w, bool> {
        let (instance, rules) = (&self.context.instance, self.context.rules());
        let is_one_entry = |part: &Term| matches!(&part.kind, TermKind::Compare(sides, ops) if ops[..] == [Op::Equal] && matches!(sides[0].kind, TermKind::Size) && sides[1].as_number().is_some_and(Int::is_one));
        let is_always_open = |rule: &MoveRule| rule.taken().len() == 2 && rule.clause.condition.is_none();
        let Some(subject) = self
            .subject
            .as_ref()
            .map(|subject| &subject.term)
            .filter(|_| rules.blackboard().is_some() && rules.tracks().is_empty())
        else {
            return Ok(false);
        };
        Ok(match (&subject.kind, self.query) {
            (_, Query::Outcomes) => {
                rules.moves.iter().any(is_always_open)
                    && rules.moves.iter().all(|rule| rule.lists().iter().any(|list| !list.entries.is_empty()))
                    && !instance.start()?.is_empty()
            }
            (TermKind::Apply(Op::Not, always), _) => {
                matches!(&always[0].kind, TermKind::Apply(Op::Implies, sides) if is_one_entry(&sides[0]))
            }
            _ => is_one_entry(&subject.conjuncts()[0]),
        })
    }

    /// The one entry with which the quantity has this value.
    fn last_entry(&self, quantity: &Term, value: &Int, is_positive: bool) -> Shown<'w, Int> {
        let (instance, algebra) =
            (&self.context.instance, &Algebra::new(self.context.facts.world, is_positive));
        let entry = algebra.slot(0);
        let equation = algebra.gap(
            &Written { instance, algebra, binders: &[], rest: None }
                .value(quantity, std::slice::from_ref(&entry))?,
            &value.into(),
        )?;
        let (slope, rest) =
            (equation.coefficient(&entry.0[0].factors().cloned().gather_vec()), equation.coefficient(&[]));
        let is_linear = !slope.is_zero() && equation == entry.0[0].scaled(&slope) + rest.clone();
        is_linear.then(|| (-rest).over(&slope)).ok_or(NO_CLASH)
    }

    /// The value that the goal gives the quantity itself, if it does.
    fn said_by_the_goal(&self, quantity: &Term) -> Shown<'w, Option<Int>> {
        let goal = match (&self.subject, &self.context.rules().goal) {
            (Some(subject), _) if subject.depth == 0 => &subject.term,
            (None, Some(Goal::When(goal))) => goal,
            _ => return Ok(None),
        };
        let is_constant = |term: &Term| !term.contains(&|kind| kind.reads_position() || kind.is_local());
        let said = goal.conjuncts().iter().find_map(|part| match &part.kind {
            TermKind::Compare(sides, ops)
                if ops[..] == [Op::Equal]
                    && sides[0].to_string() == quantity.to_string()
                    && is_constant(&sides[1]) =>
            {
                Some(&sides[1])
            }
            _ => None,
        });
        Ok(said.map(|value| self.context.instance.measure(value, &[], &[], &Int::ZERO)).transpose()?)
    }

    /// The value that each slot must have at the goal, as far as that is said outright.
    fn fixed_by_the_goal(&self) -> Shown<'w, Vec<Option<Int>>> {
        let instance = &self.context.instance;
        Ok(match instance.goal()? {
            Target::Pattern(wanted) => wanted.clone(),
            Target::Written(entries) => entries
                .iter()
                .cloned()
                .map(Some)
                .chain(vec![None; self.context.rules().tracks().len()])
                .gather(),
            Target::When(_) if self.context.rules().is_written() => return Err(NO_CLASH),
            Target::When(parts) => {
                let (mut fixed, algebra) =
                    (vec![None; instance.layout()?.slots()], Algebra::new(self.context.facts.world, false));
                for part in parts {
                    algebra.grant(part, true)?;
                    if let Some(Residual::Apply { op: Op::Equal, operands, .. }) = part.residual()
                        && let (Some(Residual::Slot(slot)), Value::Number(value)) =
                            (operands[0].residual(), &operands[1])
                    {
                        fixed[*slot] = Some(value.clone());
                    }
                }
                fixed
            }
        })
    }

    pub(super) fn kept_by_identity(&self, quantity: &Term) -> Shown<'w, Identity> {
        let (instance, start) = (&self.context.instance, self.context.instance.start()?);
        let identity = self.kept_from_the_start(quantity)?;
        let first = instance.measure(quantity, &[], start, &Int::ZERO)?;
        let counts_moves =
            self.subject.iter().any(|subject| subject.term.contains(&|kind| matches!(kind, TermKind::Moves)));
        let ending = if self.ends_in_one_entry()? && !counts_moves {
            let last = self.last_entry(quantity, &first, identity.is_positive)?;
            let there = instance.focus_as_number(std::slice::from_ref(&last), &Int::ZERO)?;
            let is_ruled_out =
                if self.query == Query::Outcomes { self.outcomes.contains(&there) } else { there.is_zero() };
            is_ruled_out.then_some(Ending::Last(last))
        } else if self.query == Query::Outcomes {
            None
        } else if let Some(last) = self.said_by_the_goal(quantity)? {
            (last != first).then_some(Ending::Differs(last))
        } else {
            let (fixed, open) = (self.fixed_by_the_goal()?, instance.left_open(quantity, Vec::new())?);
            let reads_another =
                open.contains(&|part| matches!(part, Residual::Slot(slot) if fixed[*slot].is_none()));
            let goal = fixed.into_iter().map(Option::unwrap_or_default).gather_vec();
            let last =
                (!reads_another).then(|| instance.measure(quantity, &[], &goal, &Int::ZERO)).transpose()?;
            last.filter(|last| *last != first).map(Ending::Differs)
        };
        Ok(Identity { clash: Some((first, ending.ok_or(NO_CLASH)?)), ..identity })
    }
}
