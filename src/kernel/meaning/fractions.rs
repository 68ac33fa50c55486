//! A term as a quotient of polynomials, where there are fractions.
//!
//! The evaluator works out what it can. It is handed an unknown as a slot that no position has.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;

use super::context::Context;
use super::runs::{Run, Totals};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::kernel::calculation::{Algebra, Meaning, NOT_MULTIPLIED, Poly, Ratio};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Domain, Instance, Residual, StartChoice, Target, Value};
use crate::puzzle::{Clause, Goal, MoveRule, Name, NumberList, Op, Source, Term, TermKind, Type};

/// The first slot that stands for a whole number.
const WHOLES: usize = 1 << 30;
/// The binder of a sum, a product or a list.
const RUNNING: usize = WHOLES - 1;

/// A position. A slot that is not listed has its own unknown.
#[derive(Clone, Default)]
pub struct Held {
    pub runs: Vec<Run>,
    pub slots: BTreeMap<usize, Ratio>,
    pub moves: Poly,
}

/// Reads terms in such positions.
#[derive(Clone)]
pub struct Exact<'c, 'w, 'a> {
    pub(super) context: &'c Context<'w, 'a>,
    instance: Rc<Instance<'a>>,
    pub algebra: Algebra<'w>,
    /// Whether all the numbers of a position are above 0.
    pub(super) is_positive: bool,
    /// What the first slots are called, which only prose reads.
    names: &'a [Name],
    slots: Rc<RefCell<BTreeMap<usize, Ratio>>>,
    /// The values of the context's binders.
    binders: Rc<[Value]>,
    /// How many of them the terms see.
    depth: usize,
    pub(super) totals: Rc<Totals>,
}

/// Whether it has one binder, which runs over all the entries.
pub(super) fn is_over_the_entries(clause: &Clause) -> bool {
    matches!(&clause.binders[..], [only] if matches!(only.source, Source::Entries) && only.sets == [None])
        && clause.condition.is_none()
}

pub(super) fn require_no_position<'w>(term: &Term) -> Shown<'w, ()> {
    let reads_one = term.contains(&|kind| kind.reads_position() || kind.reads_the_past());
    (!reads_one)
        .then_some(())
        .ok_or(Gap::Beyond("with fractions, a move or a term of a sum reads only its own entries"))
}

impl<'c, 'w, 'a> Exact<'c, 'w, 'a> {
    /// `partial` has formulas for partial sums and products, in one more binder than the question has.
    pub fn new(context: &'c Context<'w, 'a>, is_positive: bool, partial: &[Term]) -> Shown<'w, Self> {
        let (mut slots, rules) = (BTreeMap::new(), context.rules());
        let mut value = |whole: &Poly| {
            whole.as_number().map(Value::Number).unwrap_or_else(|| {
                let slot = WHOLES + slots.len();
                slots.insert(slot, Ratio::from(whole.clone()));
                Residual::Slot(slot).into()
            })
        };
        let (binders, depth) = (context.locals.iter().map(&mut value).gather(), context.locals.len());
        let parameters = context.parameters.iter();
        let instance = parameters.fold(context.instance.clone(), |so_far, (index, whole)| {
            so_far.with_parameter(*index, value(whole))
        });
        if rules.blackboard().is_none() {
            context.instance.layout()?;
        } else if context.instance.slots()?.cell_domain != Domain::Fractions {
            return Err(Gap::Beyond("with fractions, a blackboard is followed only if it holds them"));
        }
        let algebra = Algebra::new(&context.facts);
        let totals = Totals::new(&algebra, is_positive, partial).into();
        Ok(Exact {
            context,
            instance,
            algebra,
            is_positive,
            names: &[],
            slots: Rc::new(slots.into()),
            binders,
            depth,
            totals,
        })
    }

    /// With names for the first slots.
    pub fn calling(self, names: &'a [Name]) -> Self {
        Exact { names, ..self }
    }

    /// For terms that see only the first so many binders.
    pub fn among(&self, depth: usize) -> Self {
        Exact { depth, ..self.clone() }
    }

    fn locals(&self) -> Vec<Value> {
        self.binders[..self.depth].to_vec()
    }

    /// With an unknown whole number that is at least this.
    pub fn any_count(&mut self, least: i64) -> Poly {
        self.count(Meaning::Any, least)
    }

    /// With an unknown number of entries, which is at least 2.
    pub fn count_of_entries(&mut self) -> Poly {
        self.count(Meaning::Size, 2)
    }

    fn count(&mut self, meaning: Meaning, least: i64) -> Poly {
        let count = Poly::from(&self.algebra.facts.world.fresh(meaning));
        self.algebra.facts = self.algebra.facts.granting([&count - least]);
        count
    }

    pub fn slot(&self, slot: usize) -> Ratio {
        let tracks = self.context.rules().tracks().iter().map(|track| &track.name);
        let mut names = self.names.iter().chain(tracks.filter(|_| self.context.rules().board().is_none()));
        let meaning = names.nth(slot).map_or(Meaning::Any, |name| Meaning::Binder(name.text.as_str().into()));
        let mut slots = self.slots.borrow_mut();
        slots.entry(slot).or_insert_with(|| self.algebra.unknown(meaning, self.is_positive)).clone()
    }

    /// What the evaluator has left open.
    pub fn of(&self, value: &Value, held: &Held) -> Shown<'w, Ratio> {
        let slot = |slot: usize| held.slots.get(&slot).cloned().unwrap_or_else(|| self.slot(slot));
        match (value, value.residual()) {
            (Value::Number(number), _) => Ok(number.into()),
            (_, Some(Residual::Slot(place))) => Ok(slot(*place)),
            (_, Some(Residual::AllEqual(places))) => self.are_equal(&places.clone().map(slot).gather_vec()),
            (_, Some(Residual::Apply { op, operands, .. })) => self
                .algebra
                .apply(*op, &operands.iter().map(|part| self.of(part, held)).try_gather::<_, Vec<_>, _>()?),
            _ => value.truth().map(|holds| Poly::from(holds).into()).map_err(|_| NOT_MULTIPLIED),
        }
    }

    fn are_equal(&self, values: &[Ratio]) -> Shown<'w, Ratio> {
        let links = values.iter().tuple_windows().map(|(a, b)| self.algebra.compared(Op::Equal, a, b));
        Ok(self.algebra.facts.and(links.try_gather::<_, Vec<_>, _>()?).into())
    }

    /// Shows that a guard has a value, and notes what it keeps from being 0.
    pub fn grant(&mut self, guard: &Value, is_whole_guard: bool) -> Shown<'w, ()> {
        let anywhere = Held::default();
        let Some(Residual::Apply { op, operands, .. }) = guard.residual() else {
            return self.of(guard, &anywhere).map(drop);
        };
        if op.signature().0 == Type::Truth {
            return operands.iter().try_for_each(|part| self.grant(part, is_whole_guard && *op == Op::And));
        }
        let (Op::Equal | Op::Unequal | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast, [left, right]) =
            (op, &operands[..])
        else {
            return Err(Gap::Beyond("a guard may have no value"));
        };
        let (left, right, algebra) =
            (self.of(left, &anywhere)?, self.of(right, &anywhere)?, &mut self.algebra);
        if is_whole_guard && matches!(op, Op::Unequal | Op::Less | Op::Greater) {
            let apart = algebra.apply(Op::Add, &[left, algebra.apply(Op::Negate, &[right])?])?;
            let opposite = algebra.apply(Op::Negate, std::slice::from_ref(&apart))?;
            algebra.divisors.extend([apart, opposite]);
        }
        Ok(())
    }

    /// A term of a move on a blackboard, where the entries taken are the first slots.
    pub fn in_a_move(&self, rule: &MoveRule, term: &Term) -> Shown<'w, Value> {
        require_no_position(term)?;
        let taken = (0..rule.taken().len()).map(|slot| Residual::Slot(slot).into());
        Ok(self.instance.left_open(term, taken.gather())?)
    }

    /// A term that reads no position, where one more binder has this value.
    pub(super) fn with_binder(&self, term: &Term, value: &Ratio) -> Shown<'w, Ratio> {
        require_no_position(term)?;
        let locals = self.locals().into_iter().chain([Residual::Slot(RUNNING).into()]).gather();
        let held = Held { slots: [(RUNNING, value.clone())].into(), ..Held::default() };
        self.of(&self.instance.left_open(term, locals)?, &held)
    }

    /// Whether the evaluator can do without a position, and without the ends of a range.
    fn is_for_the_evaluator(&self, term: &Term) -> bool {
        let (is_written, is_open) = (self.context.rules().is_written(), self.context.question().is_some());
        !term.contains(&|kind| {
            matches!(kind, TermKind::Stuck | TermKind::AtGoal)
                || kind.reads_the_past()
                || kind.is_query()
                || is_written && kind.reads_position()
                || is_open
                    && matches!(kind, TermKind::Over(_, _, clause) if clause.binders.iter().any(|binder| matches!(binder.source, Source::Range(..))))
        })
    }

    /// A condition gives 1 or 0.
    pub fn value(&self, term: &Term, held: &Held) -> Shown<'w, Ratio> {
        let algebra = &self.algebra;
        let values =
            |terms: &[Term]| terms.iter().map(|term| self.value(term, held)).try_gather::<_, Vec<_>, _>();
        match &term.kind {
            _ if self.is_for_the_evaluator(term) => {
                self.of(&self.instance.left_open(term, self.locals())?, held)
            }
            TermKind::Apply(op, parts) => algebra.apply(*op, &values(parts)?),
            TermKind::Compare(sides, ops) => {
                if sides.iter().any(|side| matches!(side.kind, TermKind::Cell(_) | TermKind::Track(_))) {
                    self.require_no_wrapping()?;
                }
                let sides = values(sides)?;
                let links = sides.windows(2).zip(ops).map(|(pair, op)| algebra.apply(*op, pair));
                algebra.apply(Op::And, &links.try_gather::<_, Vec<_>, _>()?)
            }
            TermKind::Moves => Ok(held.moves.clone().into()),
            TermKind::Initial(inner) => self.value(inner, &self.start()?),
            TermKind::Size => Ok(held.size().into()),
            TermKind::Total => self.over(Op::Add, &held.runs, &|_, entry| Ok(entry.clone())),
            TermKind::AllEqual => match held.runs.iter().map(Run::as_one).gather::<Option<Vec<_>>>() {
                Some(entries) => self.are_equal(&entries),
                None => Ok(algebra.either_way()),
            },
            TermKind::Stuck => Ok(self.is_stuck(held)),
            TermKind::AtGoal => self.is_goal(held),
            TermKind::Over(op, body, clause) => match &clause.binders[..] {
                [only] if clause.condition.is_none() && only.sets == [None] => {
                    let runs = match &only.source {
                        Source::Entries => held.runs.clone(),
                        Source::Range(first, last) => vec![self.run([first, last], None)?],
                        _ => return Err(NOT_MULTIPLIED),
                    };
                    self.over(*op, &runs, &|exact, entry| exact.with_binder(body, entry))
                }
                _ => Err(NOT_MULTIPLIED),
            },
            _ => Err(NOT_MULTIPLIED),
        }
    }

    fn require_no_wrapping(&self) -> Shown<'w, ()> {
        let layout = self.context.instance.layout()?;
        let is_plain = (0..layout.slots()).all(|slot| layout.domain(slot).modulus().is_zero());
        is_plain.then_some(()).ok_or(Gap::Beyond("with fractions, values that wrap round are not followed"))
    }

    /// On a blackboard, whose moves just take and write, a move with no condition needs only enough entries.
    fn is_stuck(&self, held: &Held) -> Ratio {
        let (facts, rules) = (&self.algebra.facts, self.context.rules());
        let is_closed = |rule: &MoveRule| {
            let is_short = facts.not_negative(&(Poly::from(Int::from(rule.taken().len())) - held.size() - 1));
            let is_barred = rule.clause.condition.as_ref().map(|_| self.algebra.either_way().0[0].clone());
            facts.or([is_short].into_iter().chain(is_barred))
        };
        match rules.blackboard() {
            Some(_) => facts.and(rules.moves.iter().map(is_closed)).into(),
            None => self.algebra.either_way(),
        }
    }

    pub(super) fn listed(&self, list: &NumberList) -> Shown<'w, Held> {
        let (apart, nowhere, mut runs) = (self.among(0), Held::default(), Vec::new());
        for list in list.runs() {
            let (last, earlier) = list.entries.split_last().ok_or(Gap::Beyond("there is no start"))?;
            for entry in earlier.iter().chain(list.clause.is_empty().then_some(last)) {
                runs.push(Run::One(apart.value(entry, &nowhere)?));
            }
            match (&list.clause.binders[..], &list.clause.condition) {
                ([], None) => {}
                ([only], None) if only.sets == [None] => match &only.source {
                    Source::Range(from, to) => runs.push(apart.run([from, to], Some(last))?),
                    _ => return Err(NOT_MULTIPLIED),
                },
                _ => return Err(Gap::Beyond("with fractions, a list for every size runs over plain ranges")),
            }
        }
        Ok(Held { runs, ..nowhere })
    }

    fn known(&self, values: &[Int]) -> Held {
        let values = values.iter().map(Ratio::from);
        match self.context.rules().blackboard() {
            Some(_) => {
                let entries = values.len() - self.context.rules().tracks().len().min(values.len());
                Held { runs: values.take(entries).map(Run::One).gather(), ..Held::default() }
            }
            None => Held { slots: values.enumerate().gather(), ..Held::default() },
        }
    }

    pub fn start(&self) -> Shown<'w, Held> {
        let (instance, rules) = (&self.context.instance, self.context.rules());
        let is_open = self.context.question().is_some()
            && instance.start_choice == StartChoice::Declared
            && rules.tracks().is_empty();
        match rules.blackboard().filter(|_| is_open) {
            Some(list) => self.listed(list),
            None => Ok(self.known(instance.start()?)),
        }
    }

    /// The file's goal, unless that is a condition. It may leave slots open.
    pub fn listed_goal(&self) -> Shown<'w, Option<Held>> {
        Ok(match &self.context.rules().goal {
            None | Some(Goal::When(_)) => None,
            Some(Goal::Entries(list)) if self.context.question().is_some() => Some(self.listed(list)?),
            Some(_) => Some(match self.context.instance.file_goal()? {
                Target::Written(entries) => Held {
                    runs: entries.iter().map(|entry| Run::One(entry.into())).gather(),
                    ..Held::default()
                },
                Target::Pattern(wanted) => {
                    let slots = wanted
                        .iter()
                        .enumerate()
                        .filter_map(|(slot, value)| Some((slot, value.as_ref()?.into())));
                    Held { slots: slots.gather(), ..Held::default() }
                }
                Target::When(_) => return Err(NOT_MULTIPLIED),
            }),
        })
    }

    pub fn is_goal(&self, held: &Held) -> Shown<'w, Ratio> {
        let algebra = &self.algebra;
        let wanted = match (&self.context.rules().goal, self.listed_goal()?) {
            (Some(Goal::When(condition)), _) => return self.among(0).value(condition, held),
            (_, wanted) => wanted.ok_or(Gap::Beyond("there is no goal"))?,
        };
        let mut pairs = vec![[held, &wanted].map(|each| Ratio::from(each.size()))];
        for (slot, value) in &wanted.slots {
            pairs.push([self.of(&Residual::Slot(*slot).into(), held)?, value.clone()]);
        }
        let mut needs = Vec::new();
        match &wanted.runs[..] {
            [] => {}
            [Run::One(only)] => {
                pairs.push([self.over(Op::Add, &held.runs, &|_, entry| Ok(entry.clone()))?, only.clone()])
            }
            _ => needs.push(algebra.either_way()),
        }
        for pair in pairs {
            needs.push(algebra.apply(Op::Equal, &pair)?);
        }
        algebra.apply(Op::And, &needs)
    }

    /// The value that a condition gives outright to every entry.
    pub fn common_entry(&self, condition: &Term) -> Option<Ratio> {
        let is_entry = |kind: &TermKind| matches!(kind, TermKind::Local(place) if *place >= self.depth);
        condition.demands(true).into_iter().find_map(|(part, holds)| {
            let (TermKind::Over(Op::And, body, clause), true) = (&part.kind, holds) else { return None };
            let TermKind::Compare(sides, ops) = &body.kind else { return None };
            let is_given = is_over_the_entries(clause)
                && ops == &[Op::Equal]
                && is_entry(&sides[0].kind)
                && !sides[1].contains(&is_entry);
            is_given.then(|| self.with_binder(&sides[1], &(&Int::ZERO).into()).ok())?
        })
    }

    /// The numbers that a condition gives slots outright.
    pub fn fixed_by(&self, condition: &Term) -> Shown<'w, BTreeMap<usize, Ratio>> {
        let (mut fixed, mut parts) = (BTreeMap::new(), Vec::new());
        for (part, _) in condition
            .demands(true)
            .into_iter()
            .filter(|(part, holds)| *holds && self.is_for_the_evaluator(part))
        {
            parts.push(self.instance.left_open(part, self.locals())?);
        }
        while let Some(part) = parts.pop() {
            match part.residual() {
                Some(Residual::Apply { op: Op::And, operands, .. }) => parts.extend_from_slice(operands),
                Some(Residual::Apply { op: Op::Equal, operands, .. }) => {
                    if let (Some(Residual::Slot(slot @ ..RUNNING)), Value::Number(value)) =
                        (operands[0].residual(), &operands[1])
                    {
                        fixed.insert(*slot, value.into());
                    }
                }
                _ => {}
            }
        }
        Ok(fixed)
    }
}
