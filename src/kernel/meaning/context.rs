//! Many instances of a puzzle at once: its parameters as polynomials, and what is known of them.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::board::Layout;
use super::positions::Position;
use super::terms::Reader;
use crate::base::gather::Gather;
use crate::kernel::calculation::{Facts, Poly, World};
use crate::kernel::gap::{Gap, Shown};
use crate::model::{Instance, Outcome, Residual, StartChoice, Value};
use crate::puzzle::{Binder, Question, Rules, Term};
use crate::syntax;

const STEPS_FOR_A_BYTE_OF_SOURCE: usize = 128;

/// Reads the formulas of an argument, each once.
struct Formulas {
    /// The question whose binders they may use.
    question: Option<usize>,
    read: RefCell<BTreeMap<String, Term>>,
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
    pub(super) layout: Option<Rc<Layout>>,
    pub(super) start: OnceCell<Position>,
    formulas: Rc<Formulas>,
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
            layout: None,
            start: OnceCell::new(),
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
            if self.instance.start_choice != StartChoice::Declared {
                return Err(Gap::Beyond("the board may change after its start is chosen"));
            }
            let known = value.as_number().map_or(Residual::Opaque.into(), Value::Number);
            inner.instance = inner.instance.with_parameter(parameter, known);
            inner.parameters.insert(parameter, value.clone());
            (inner.layout, inner.start) = (None, OnceCell::new());
        }
        Ok(inner)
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
        }
    }

    /// For the formulas of an argument, which see only the question's own binders.
    pub(in crate::kernel) fn formula_reader<'r>(&'r self, at: Option<&'r Position>) -> Reader<'r, 'w, 'a> {
        Reader { locals: self.locals[..self.binders_for_formulas()].to_vec(), ..self.reader(at) }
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
        if let Some(term) = self.formulas.read.borrow().get(text) {
            return Ok(term.clone());
        }
        let source = self.instance.family.source;
        self.instance.budget().spend(STEPS_FOR_A_BYTE_OF_SOURCE * (source.len() + text.len()))?;
        let term = syntax::parse_formula(source, self.formulas.question, text)?;
        self.formulas.read.borrow_mut().insert(text.into(), term.clone());
        Ok(term)
    }
}
