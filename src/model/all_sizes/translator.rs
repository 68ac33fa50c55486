//! The scope in which expressions become automata: what is bound, what is read, and what is known.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::positions::OpenPosition;
use crate::automata::{Automaton, Digits, Logic, Number, Track};
use crate::base::budget::at_most;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::evaluate::{Scope, View};
use crate::model::{Family, Fault, Instance, Outcome, Residual, StartChoice, Value};
use crate::puzzle::{Binder, Query, Source, Term, TermKind};

const MOST_NESTED_LETS: usize = 4;

/// From this modulus on it pays to ask first whether only one number is in question.
const LARGE_MODULUS_BITS: u64 = 16;

/// Answers a query throughout the translator's context. A truth value is 1 or 0.
pub trait Answers {
    fn value(&self, at: &Translator<'_, '_>, query: Query) -> Outcome<Number>;
}

/// What cells, tracked names and `heap` read.
#[derive(Clone)]
pub(super) enum Reading {
    Nothing,
    /// Nothing; and binders run over an open board as if it had no edges or holes.
    Outline,
    /// Anything, so what reads them is not translated; and binders run over any open board as it is.
    Unknown,
    Start,
    Heap(Number),
    At(Rc<OpenPosition>),
    /// A row whose cells have the first value where the set holds their place, and otherwise the second.
    Marks(Automaton, Track, [Int; 2]),
    /// A ring of which only the total and the number of good cells are known.
    Totals(Number, Number),
}

/// How binders are spelt. When a translation finds that it needs another spelling, it begins again.
#[derive(Default)]
pub(super) struct Spelling {
    pub all_in_unary: bool,
    /// By the binder's place in the text.
    pub scales: HashMap<usize, u32>,
    pub binders: HashMap<Track, usize>,
    pub has_changed: bool,
}

/// Turns terms into automata over the open parameters, exactly or not at all.
#[derive(Clone)]
pub struct Translator<'t, 'a> {
    pub family: &'a Family<'a>,
    pub logic: Logic<'a>,
    pub(super) setting: BTreeMap<usize, Number>,
    /// A split is several numbers; any other binder's value is one.
    pub(super) locals: Vec<Vec<Number>>,
    pub(super) reading: Reading,
    /// What is known here. A translation need be right only where all of these hold.
    pub(super) context: Vec<Automaton>,
    /// Under `inside`: how much of the context lies outside the move, and where the move has left the board.
    pub(super) strays: Option<(usize, Rc<RefCell<Automaton>>)>,
    pub(super) spelling: &'t RefCell<Spelling>,
    pub(super) answers: &'t dyn Answers,
    pub(super) nested_lets: usize,
}

pub fn beyond<T>(what: &str) -> Outcome<T> {
    Err(Fault::Unsettled(format!("{what}, which automata do not follow")))
}

/// `None` if it is beyond the automata, so that less may be tried.
pub(super) fn attempt<T>(translation: Outcome<T>) -> Outcome<Option<T>> {
    match translation {
        Err(Fault::Unsettled(_)) => Ok(None),
        Err(Fault::Limit(limit)) if limit.is_local() => Ok(None),
        translation => translation.map(Some),
    }
}

impl<'t, 'a> Translator<'t, 'a> {
    pub(super) fn new(
        family: &'a Family<'a>,
        spelling: &'t RefCell<Spelling>,
        answers: &'t dyn Answers,
    ) -> Self {
        let (setting, locals, context) = Default::default();
        let (logic, reading) = (Logic(family.budget), Reading::Start);
        Translator {
            family,
            logic,
            setting,
            locals,
            reading,
            context,
            strays: None,
            spelling,
            answers,
            nested_lets: 0,
        }
    }

    pub fn assuming(&self, known: &Automaton) -> Self {
        let mut inner = self.clone();
        inner.context.extend((!known.is_everything()).then(|| known.clone()));
        inner
    }

    /// The scope of a statement of the rules, where a question's binders count only by the parameters they set.
    pub(super) fn in_the_rules(&self, reading: Reading) -> Self {
        Translator { locals: Vec::new(), reading, strays: None, ..self.clone() }
    }

    /// The part of the context that lies in the set.
    pub fn within(&self, set: &Automaton) -> Outcome<Automaton> {
        Ok(self.logic.all([set].into_iter().chain(self.context.iter().rev()))?)
    }

    /// Whether the condition holds in every case in question.
    pub fn always(&self, condition: &Automaton) -> Outcome<bool> {
        Ok(self.within(&condition.not())?.is_empty())
    }

    pub fn require(&self, condition: &Automaton, otherwise: &str) -> Outcome<()> {
        if self.always(condition)? { Ok(()) } else { beyond(otherwise) }
    }

    pub(super) fn defined(&self, number: Number, otherwise: &str) -> Outcome<Number> {
        self.require(&self.logic.is_defined(&number)?, otherwise).map(|()| number)
    }

    /// Where the modulus divides the number.
    pub fn is_multiple(&self, number: &Number, modulus: &Int) -> Outcome<Automaton> {
        if modulus.bits() > LARGE_MODULUS_BITS
            && let Some(example) = self.logic.witness(&self.within(&Automaton::constant(true))?)?
            && let Some(value) = self.logic.value_at(number, &example)?
            && self.always(&self.logic.equal(number, &value.clone().into())?)?
        {
            return Ok(Automaton::constant(value.is_multiple_of(modulus)));
        }
        Ok(self.logic.test(number, |form| self.logic.is_multiple(form, modulus))?)
    }

    /// The instance, in which a parameter that varies is opaque.
    pub fn instance(&self) -> Rc<Instance<'a>> {
        let setting = self.setting.iter().map(|(parameter, number)| (*parameter, known(number)));
        self.family.instance(
            setting.gather(),
            if self.has_own_start() { StartChoice::Every } else { StartChoice::Declared },
        )
    }

    /// Whether the start is left open.
    pub fn has_own_start(&self) -> bool {
        matches!(self.reading, Reading::At(_) | Reading::Totals(..))
    }

    /// Whether some number has turned out to need other digits, so that the translation must be redone.
    pub fn is_to_begin_again(&self) -> bool {
        self.spelling.borrow().has_changed
    }

    /// Whether a parameter depends on an open range.
    pub fn varies(&self, parameter: usize) -> bool {
        let is_open =
            |parameter: &usize| self.setting.get(parameter).map(|number| number.as_constant().is_none());
        let uses = &self.family.rules.parameters[parameter].uses;
        is_open(&parameter).unwrap_or_else(|| uses.iter().any(|used| is_open(used) == Some(true)))
    }

    /// The parameters that binders set, that vary, and that the query depends on.
    pub fn open_parameters(&self, query: Query, with_start: bool) -> Vec<usize> {
        let (rules, uses) = (self.family.rules, &self.family.rules.uses);
        let (reads_start, reads_goal) = rules.reads_start_and_goal(query);
        let parts = [(true, &uses.moves), (reads_start && with_start, &uses.start), (reads_goal, &uses.goal)];
        let is_used =
            |parameter: &usize| parts.iter().any(|(is_read, used)| *is_read && used.contains(parameter));
        self.setting
            .keys()
            .copied()
            .filter(|parameter| self.varies(*parameter) && is_used(parameter))
            .gather()
    }

    /// A parameter's value, in terms of the open ones.
    pub fn parameter(&self, index: usize) -> Outcome<Number> {
        if let Some(number) = self.setting.get(&index) {
            return Ok(number.clone());
        }
        if !self.varies(index) || self.family.overrides.contains_key(&index) {
            return Ok(self.instance().parameter(index)?.as_number().ok_or(Fault::Varies)?.clone().into());
        }
        at_most(self.nested_lets, MOST_NESTED_LETS, "an open parameter passes through", "others")?;
        let inner = Translator { nested_lets: self.nested_lets + 1, ..self.in_the_rules(Reading::Nothing) };
        inner.number(&self.family.rules.parameters[index].value)
    }

    /// Whether the expression is the same throughout.
    pub(super) fn is_closed(&self, term: &Term) -> bool {
        !term.contains(&|kind| match kind {
            TermKind::Local(index) => self
                .locals
                .get(*index)
                .is_some_and(|numbers| !matches!(&numbers[..], [one] if one.as_constant().is_some())),
            TermKind::Parameter(index) => self.varies(*index),
            TermKind::Over(_, _, clause) => {
                let runs_over_board = |binder: &Binder| {
                    matches!(binder.source, Source::Board | Source::Edges | Source::Neighbours(_))
                };
                clause.binders.iter().any(runs_over_board)
                    && self.family.rules.uses.moves.iter().any(|parameter| self.varies(*parameter))
            }
            kind => kind.reads_position() || kind.is_query(),
        })
    }

    /// The ordinary evaluator, for what is closed.
    pub(super) fn evaluator(&self) -> Scope<'static, 'a> {
        let local = |numbers: &Vec<Number>| {
            if let [one] = &numbers[..] { known(one) } else { Residual::Opaque.into() }
        };
        Scope { locals: self.locals.iter().map(local).gather(), ..Scope::new(&self.instance(), View::Open) }
    }

    /// Asks that the binder behind a track be spelt in unary, so many ones to the unit.
    pub(super) fn wish_unary(&self, track: Track, scale: &Int) {
        let mut spelling = self.spelling.borrow_mut();
        if let (Some(binder), Some(scale @ 1..=16)) = (spelling.binders.get(&track).copied(), scale.to_i64())
            && track.digits != Digits::Unary(scale as u32)
            && !spelling.scales.contains_key(&binder)
        {
            spelling.scales.insert(binder, scale as u32);
            spelling.has_changed = true;
        }
    }

    pub(super) fn usual_digits(&self) -> Digits {
        if self.spelling.borrow().all_in_unary { Digits::Unary(1) } else { Digits::Binary }
    }
}

fn known(number: &Number) -> Value {
    number.as_constant().map_or(Residual::Opaque.into(), |constant| Value::Number(constant.clone()))
}
