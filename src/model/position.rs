//! The start and the goal.

use std::rc::Rc;

use super::binders::Flow;
use super::board::{Board, Geometry};
use super::evaluate::{Scope, View};
use super::fault::{Fault, Outcome};
use super::instance::Instance;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::text::excerpt;
use crate::puzzle::{Entry, Goal, Kind, Picture, Position, PositionItem};

use super::words::{code_of, least_turned};
use itertools::Itertools;

/// The goal of an instance.
#[derive(Debug)]
pub enum Target {
    /// A value for each slot; `None` is any value.
    Pattern(Vec<Option<Int>>),
    /// Conditions on the position, all of which must hold.
    When(Vec<Value>),
    /// The entries of a blackboard, or the letters of a word.
    Written(Vec<Int>),
}

/// What a position statement has said about one slot so far.
#[derive(Clone)]
enum Said {
    Unset,
    Any,
    To(Int, Span),
}

impl Instance<'_> {
    pub(super) fn declared_start(self: &Rc<Self>) -> Outcome<Vec<Int>> {
        match &self.rules().kind {
            Kind::Heaps { start, .. } => self.declared_heaps(start),
            Kind::Slots { start: Some(start), .. } => {
                Ok(self.pattern(start, "start")?.into_iter().map(Option::unwrap_or_default).collect())
            }
            Kind::Blackboard { entries, start, .. } => {
                let tracked = start.as_ref().map_or(Ok(Vec::new()), |start| self.pattern(start, "start"))?;
                Ok(self.stated_entries(entries)?.into_iter().chain(tracked.into_iter().flatten()).collect())
            }
            Kind::Word(word) => self.stated_word(&word.start),
            Kind::Tiling { .. } => Ok(vec![Int::ZERO; self.layout()?.slots()]),
            Kind::Slots { start: None, .. } => Err(Diagnostic::nowhere(
                "the puzzle has no start, and a multiplied number's primes depend on it",
            )
            .hint("add one, as in `start x = 1`")
            .into()),
        }
    }

    /// The start, if its values follow the open binder. Their bounds are not tested.
    pub fn open_start(self: &Rc<Self>) -> Outcome<Vec<Value>> {
        let (slots, mut scope) = (self.layout()?.slots(), Scope::new(self, View::Open));
        let mut values = vec![None; slots];
        // A later item may take a value's place, and would hide its error.
        let sure = |value: Value| if value.may_fail() { Err(Fault::Varies) } else { Ok(Some(value)) };
        for item in &self.rules().start().ok_or(Fault::Varies)?.items {
            match item {
                PositionItem::All(value) => {
                    let value = scope.value(value)?;
                    value.as_number().map_or(Ok(()), |number| self.require_room(number, slots))?;
                    values.fill(sure(value)?)
                }
                PositionItem::Picture(_) => return Err(Fault::Varies),
                PositionItem::Set(change) => {
                    scope.each_passing(&change.clause, &mut |scope| {
                        values[scope.slot(&change.targets[0])?] = sure(scope.value(&change.amount)?)?;
                        Ok(Flow::Continue)
                    })?;
                }
            }
        }
        values.into_iter().collect::<Option<_>>().ok_or(Fault::Varies)
    }

    pub(super) fn declared_goal(self: &Rc<Self>) -> Outcome<Target> {
        Ok(match &self.rules().goal {
            Some(Goal::Position(goal)) => Target::Pattern(self.pattern(goal, "goal")?),
            Some(Goal::When(condition)) => {
                Target::When(Scope::new(self, View::Open).conjuncts(condition, false)?)
            }
            Some(Goal::Entries(entries)) => Target::Written(self.stated_entries(entries)?),
            Some(Goal::Word(word)) => Target::Written(self.stated_word(word)?),
            None if self.rules().is_tiling() => Target::Pattern(vec![Some(Int::ONE); self.layout()?.slots()]),
            None => Target::When(vec![Value::Truth(false)]),
        })
    }

    /// Whether the position meets the goal.
    pub fn is_goal(self: &Rc<Self>, position: &[Int]) -> Outcome<bool> {
        if self.focus.is_some() {
            return self.in_focus(position, None)?.truth();
        }
        if let Some(Goal::When(condition)) = &self.rules().goal {
            return Scope::new(self, View::At(position)).value(condition)?.truth();
        }
        Ok(match self.goal()? {
            Target::Pattern(wanted) => wanted
                .iter()
                .zip(position)
                .all(|(wanted, value)| wanted.as_ref().is_none_or(|wanted| wanted == value)),
            Target::Written(wanted) => wanted == self.parts_of(position).0,
            Target::When(_) => false,
        })
    }

    /// Whether `every start` takes it in. A blackboard or a word must be as long as the file's own.
    pub(super) fn is_a_start(self: &Rc<Self>, position: &[Int]) -> Outcome<bool> {
        match self.rules().is_written() {
            true => Ok(self.is_position(position)? && position.len() == self.declared_start()?.len()),
            false => Ok(self.layout()?.is_position(position)),
        }
    }

    /// All of those, a ring once for each of its turns; `None` if there are infinitely many.
    pub fn starts(self: &Rc<Self>) -> Outcome<Option<Box<dyn Iterator<Item = Vec<Int>>>>> {
        let (slots, rules) = (self.slots()?, self.rules());
        let length = if rules.is_written() { self.parts_of(&self.declared_start()?).0.len() } else { 0 };
        let (ring, domain) = (rules.word().is_some_and(|word| word.is_ring), &slots.cell_domain);
        let written: Box<dyn Iterator<Item = Vec<Int>>> =
            match (rules.word(), domain.least().zip(domain.greatest())) {
                _ if length == 0 => Box::new(std::iter::once(Vec::new())),
                (Some(word), _) => {
                    let words = vec![word.alphabet.iter().copied().map(code_of).collect_vec(); length]
                        .into_iter()
                        .multi_cartesian_product();
                    Box::new(words.map(move |word| if ring { least_turned(word) } else { word }))
                }
                (None, Some((least, most))) => {
                    let values = std::iter::successors(Some(least), move |value| {
                        (*value < most).then(|| value + Int::ONE)
                    });
                    Box::new(values.combinations_with_replacement(length))
                }
                (None, None) => return Ok(None),
            };
        Ok(slots.positions().map(|tracked| {
            Box::new(written.flat_map(move |written| {
                tracked.clone().map(move |tracked| [&written[..], &tracked].concat())
            })) as _
        }))
    }

    fn require_room(&self, number: &Int, copies: usize) -> Outcome<()> {
        Ok(self.budget().require_memory(number.extra_bytes().saturating_mul(copies))?)
    }

    pub(super) fn pattern(self: &Rc<Self>, position: &Position, role: &str) -> Outcome<Vec<Option<Int>>> {
        let (layout, mut scope) = (self.slots()?, Scope::new(self, View::Open));
        if let [PositionItem::All(value)] = &position.items[..]
            && layout.track_domains.is_empty()
            && let Some(value) = layout.cell_domain.admit(scope.any_number(value)?)
        {
            self.budget().spend(layout.slots())?;
            self.require_room(&value, layout.slots())?;
            return Ok(vec![Some(value); layout.slots()]);
        }
        let (mut said, mut bytes) = (vec![Said::Unset; layout.slots()], 0);
        for item in &position.items {
            self.budget().spend(if matches!(item, PositionItem::Set(_)) { 1 } else { said.len() })?;
            match item {
                PositionItem::All(value) => {
                    let number = scope.any_number(value)?;
                    self.require_room(&number, said.len())?;
                    said.fill(Said::To(number, value.span))
                }
                PositionItem::Picture(picture) => {
                    draw(picture, layout.board.as_ref().ok_or(Fault::Varies)?, &mut said)?
                }
                PositionItem::Set(change) => {
                    scope.each_passing(&change.clause, &mut |scope| {
                        let slot = scope.slot(&change.targets[0])?;
                        let number = scope.any_number(&change.amount)?;
                        bytes = number.extra_bytes().saturating_add(bytes);
                        self.budget().require_memory(bytes)?;
                        said[slot] = Said::To(number, change.span);
                        Ok(Flow::Continue)
                    })?;
                }
            }
        }
        let settle = |(slot, said)| match said {
            Said::Any => Ok(None),
            Said::To(value, span) => layout.domain(slot).admit(value.clone()).map(Some).ok_or_else(|| {
                let (name, value) = (self.slot_name(layout, slot), excerpt(&value.to_string()));
                Diagnostic::at(span, format!("the {role} puts {name} at {value}, which is out of bounds"))
                    .hint(format!("its values are {}", layout.domain(slot).as_range()))
            }),
            Said::Unset => {
                let name = self.slot_name(layout, slot);
                let other_way = if role == "goal" { "; to leave it free, write `goal when …`" } else { "" };
                Err(Diagnostic::at(position.span, format!("the {role} does not say what {name} is"))
                    .hint(format!("add `{name} = …`, or begin with `all 0,`{other_way}")))
            }
        };
        Ok(said.into_iter().enumerate().map(settle).collect::<Result<_, Problem>>()?)
    }
}

fn draw(picture: &Picture, board: &Board, said: &mut [Said]) -> Result<(), Problem> {
    let [height, width] = board.extent;
    if picture.rows.len() as i64 != height {
        let message = format!("this picture has {} rows, but the board has {height}", picture.rows.len());
        return Err(
            Diagnostic::at(picture.span, message).hint("draw the whole board, one `|` line for each row")
        );
    }
    for (down, row) in (0..).zip(&picture.rows) {
        let length = if board.geometry == Geometry::Triangle { down + 1 } else { width };
        let entries = row.across(length as usize);
        if entries.len() as i64 != length {
            let message = format!("this row has {} entries, but the board's has {length}", entries.len());
            let hint = "write `.` for 0 and for a hole; with numbers above 9, put spaces between all entries";
            return Err(Diagnostic::at(row.span, message).hint(hint));
        }
        for (right, entry) in (0..).zip(entries) {
            match board.slot([board.corner[0] + down, board.corner[1] + right]) {
                Some(slot) => said[slot] = entry.value().map_or(Said::Any, |value| Said::To(value, row.span)),
                None if matches!(entry, Entry::Blank | Entry::Any) => {}
                None => {
                    let message = format!("entry {} of this row lies on a hole in the board", right + 1);
                    return Err(Diagnostic::at(row.span, message).hint("write `.` for a hole"));
                }
            }
        }
    }
    Ok(())
}
