//! Many instances of a puzzle at once: its parameters as polynomials, and what is known of them.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::board::Layout;
use super::positions::Position;
use super::tally::Tally;
use super::terms::Reader;
use crate::base::gather::Gather;
use crate::kernel::calculation::{Facts, Poly, World};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Instance, Outcome, Residual, StartChoice, Value};
use crate::puzzle::{Binder, Question, Rules, Term};
use crate::syntax;

const STEPS_FOR_A_BYTE_OF_SOURCE: usize = 128;

/// Reads the formulas of an argument, each once.
pub(super) struct Formulas {
    /// The question whose binders they may use.
    question: Option<usize>,
    /// By the further names in scope, and the text.
    read: RefCell<BTreeMap<(Vec<String>, String), Term>>,
}

/// The cases that an argument is about.
#[derive(Clone)]
pub struct Context<'w, 'a> {
    /// In it, a parameter that is no known number is opaque.
    pub instance: Rc<Instance<'a>>,
    pub facts: Facts<'w>,
    /// The values of the binders in scope.
    pub locals: Vec<Poly>,
    /// The parameters that those binders set.
    pub parameters: BTreeMap<usize, Poly>,
    /// Further names that formulas may use, with their values.
    pub(super) named: Vec<(String, Poly)>,
    /// What the start of a game is worth, once that is shown; and whether that is its Grundy value.
    pub(in crate::kernel) worth: Option<(Poly, bool)>,
    pub(super) layout: Option<Rc<Layout>>,
    pub(super) start: OnceCell<Position>,
    /// What the unknown position holds but for the tracked numbers, where more is known of that than its bounds.
    pub(super) shape: Option<Position>,
    /// Present where the cells are known to hold different numbers: the inversions of the unknown position.
    pub(super) inversions: Option<Poly>,
    /// The set that a move chooses, if it is known: 1 for a cell in it, and else 0.
    pub(in crate::kernel) set: Option<Poly>,
    /// Present in a play on a blackboard.
    pub(in crate::kernel) tally: Option<Tally>,
    /// Whether fractions are taken for whole numbers, since [`Rules::can_be_scaled`].
    pub is_scaled: bool,
    /// Whether the moves at the first cell of a ring stand for all, since nothing tells its cells apart.
    pub(in crate::kernel) is_turned: bool,
    /// Whether a move that one player has is allowed only on that player's turns.
    pub(in crate::kernel) heeds_owners: bool,
    /// Whether a guard is put in the form that speaks of cells one by one.
    pub(super) is_cell_by_cell: bool,
    /// Present where only the splits into lost heaps matter: the least and the greatest remainder of one, and the modulus.
    pub(in crate::kernel) window: Option<[Poly; 3]>,
    pub(super) formulas: Rc<Formulas>,
}

impl<'w, 'a> Context<'w, 'a> {
    /// One instance, whose parameters are numbers. With a question, its binders are still to be entered.
    pub fn new(
        world: &'w World<'w>,
        instance: &Rc<Instance<'a>>,
        question: Option<usize>,
    ) -> Context<'w, 'a> {
        let binders = instance.focus.iter().flat_map(|focus| &focus.binders);
        Context {
            instance: instance.clone(),
            facts: Facts::new(world),
            locals: binders.map(|value| value.clone().into()).gather(),
            parameters: BTreeMap::new(),
            named: Vec::new(),
            worth: None,
            layout: None,
            start: OnceCell::new(),
            shape: None,
            inversions: None,
            set: None,
            tally: None,
            is_scaled: instance.rules().can_be_scaled(),
            is_turned: false,
            heeds_owners: false,
            is_cell_by_cell: false,
            window: None,
            formulas: Rc::new(Formulas { question, read: RefCell::default() }),
        }
    }

    /// The rules, which all its instances share.
    pub fn rules(&self) -> &'a Rules {
        self.instance.rules()
    }

    /// The same with other facts, which must imply these.
    pub fn knowing(&self, facts: Facts<'w>) -> Context<'w, 'a> {
        Context { facts, ..self.clone() }
    }

    /// With values for the names of one more binder.
    pub(in crate::kernel) fn bound(&self, binder: &Binder, values: &[Poly]) -> Shown<'w, Context<'w, 'a>> {
        let mut inner = self.clone();
        inner.locals.extend_from_slice(values);
        for (parameter, value) in
            binder.sets.iter().zip(values).filter_map(|(sets, value)| Some(((*sets)?, value)))
        {
            inner.set(parameter, value)?;
        }
        Ok(inner)
    }

    fn set(&mut self, parameter: usize, value: &Poly) -> Shown<'w, ()> {
        if self.instance.start_choice != StartChoice::Declared {
            return Err(Gap::Beyond("the board may change after its start is chosen"));
        }
        let known = value.as_number().map_or(Residual::Opaque.into(), Value::Number);
        self.instance = self.instance.with_parameter(parameter, known);
        self.parameters.insert(parameter, value.clone());
        (self.layout, self.start, self.worth) = (None, OnceCell::new(), None);
        Ok(())
    }

    /// With another value for one of the question's binders, and for the parameter that it sets. All else stays.
    pub(in crate::kernel) fn resized(&self, place: usize, value: &Poly) -> Shown<'w, Context<'w, 'a>> {
        let sets = self
            .question()
            .into_iter()
            .flat_map(|question| &question.binders)
            .flat_map(|binder| &binder.sets)
            .nth(place);
        let (sets, mut other) = (sets.ok_or(Gap::Beyond("the question has no such binder"))?, self.clone());
        (other.locals[place], other.tally) = (value.clone(), None);
        match *sets {
            Some(parameter) if self.parameters.get(&parameter) == Some(&self.locals[place]) => {
                other.set(parameter, value)?
            }
            Some(_) => return Err(Gap::Beyond("a later binder sets the same parameter")),
            None => {}
        }
        Ok(other)
    }

    /// With one more name for formulas to use.
    pub fn naming(&self, name: &str, value: &Poly) -> Context<'w, 'a> {
        let mut inner = self.clone();
        inner.named.push((name.into(), value.clone()));
        inner
    }

    /// Without those names, which could hide the puzzle's own.
    pub(in crate::kernel) fn unnamed(&self) -> Context<'w, 'a> {
        Context { named: Vec::new(), ..self.clone() }
    }

    /// With `count(C for …) = 0` in a guard read as `all(not C for …)`, and the like.
    pub(in crate::kernel) fn reading_cell_by_cell(&self) -> Context<'w, 'a> {
        Context { is_cell_by_cell: true, ..self.clone() }
    }

    /// For any start at all.
    pub(in crate::kernel) fn for_every_start(&self) -> Context<'w, 'a> {
        Context {
            instance: self.instance.with_start(StartChoice::Every),
            start: OnceCell::new(),
            ..self.clone()
        }
    }

    /// With the board and the bounds worked out, which reading a position needs.
    pub fn laid_out(&self) -> Shown<'w, Context<'w, 'a>> {
        if self.layout.is_some() {
            return Ok(self.clone());
        }
        let layout = self.reader(None).apart().layout_of_the_rules()?;
        Ok(Context {
            facts: self.facts.with_bounds(layout.bounds()),
            layout: Some(layout.into()),
            ..self.clone()
        })
    }

    /// For terms that stand among the binders in scope.
    pub(in crate::kernel) fn reader<'r>(&'r self, at: Option<&'r Position>) -> Reader<'r, 'w, 'a> {
        Reader {
            context: self,
            facts: self.facts.clone(),
            locals: self.locals.clone(),
            at,
            guards: Vec::new(),
            strays: None,
            is_building: false,
            is_in_endless: false,
        }
    }

    /// For the formulas of an argument, which see only the question's own binders and the further names.
    pub(in crate::kernel) fn formula_reader<'r>(&'r self, at: Option<&'r Position>) -> Reader<'r, 'w, 'a> {
        let named = self.named.iter().map(|(_, value)| value);
        Reader {
            locals: self.locals[..self.binders_for_formulas()].iter().chain(named).cloned().gather(),
            ..self.reader(at)
        }
    }

    /// The question, if the context is for all its cases.
    pub fn question(&self) -> Option<&'a Question> {
        self.formulas.question.map(|index| &self.rules().questions[index])
    }

    /// How many of the binders in scope a formula may use.
    pub fn binders_for_formulas(&self) -> usize {
        self.question().map_or(0, |question| question.names().count())
    }

    /// Those of them that are no known numbers, each with its place and its name.
    pub fn open_binders(&self) -> Vec<(usize, String)> {
        let names = self.question().into_iter().flat_map(Question::names).map(|name| name.text.clone());
        names.enumerate().filter(|(place, _)| self.locals[*place].as_number().is_none()).gather()
    }

    /// A formula of an argument, as a term.
    pub fn formula(&self, text: &str) -> Outcome<Term> {
        let key = (self.named.iter().map(|(name, _)| name.clone()).gather_vec(), text.to_owned());
        if let Some(term) = self.formulas.read.borrow().get(&key) {
            return Ok(term.clone());
        }
        let source = self.instance.family.source;
        self.instance.budget().spend(STEPS_FOR_A_BYTE_OF_SOURCE * (source.len() + text.len()))?;
        let term = syntax::parse_formula(source, self.formulas.question, &key.0, text)?;
        self.formulas.read.borrow_mut().insert(key, term.clone());
        Ok(term)
    }
}
