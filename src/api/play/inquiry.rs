//! Puts questions of the page's own to the prover. The checker passes their answers, as it does any other.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::answer::{self, Groundwork, Verdict, Verified};
use crate::base::budget::Budget;
use crate::base::diagnostic::Span;
use crate::base::int::Int;
use crate::language::syntax::{
    Action, Change, Clause, Expr, ExprKind, Form, NumberList, Position, PositionItem, Query, Question, Rules,
};
use crate::model::{Family, Layout};

const STEPS_ABOUT_THE_GOAL: u64 = 100_000_000;
const MEMORY: u64 = 512 << 20;

pub struct Inquirer {
    source: String,
    /// A copy of the puzzle, whose start is rewritten for each position that is asked about.
    rules: RefCell<Rules>,
    overrides: BTreeMap<usize, Int>,
    groundwork: Groundwork,
}

impl Inquirer {
    pub fn new(source: &str, rules: Rules, overrides: BTreeMap<usize, Int>) -> Inquirer {
        Inquirer { source: source.into(), rules: rules.into(), overrides, groundwork: Groundwork::default() }
    }

    /// Whether a puzzle for one player can be solved.
    pub fn about_the_goal(&self) -> Option<Verdict> {
        let query = match &*self.rules.borrow() {
            rules if rules.is_tiling() => Query::Tileable,
            rules if rules.play.is_some() || rules.goal.is_none() => return None,
            rules if rules.start.is_some() => Query::Reachable,
            _ => Query::AlwaysSolvable,
        };
        self.ask(query, &Inquirer::budget(STEPS_ABOUT_THE_GOAL))
    }

    /// The proved answer for a game that starts at this position, if the budget suffices.
    pub fn about(
        &self,
        layout: &Layout,
        position: &[Int],
        query: Query,
        budget: &Budget<'_>,
    ) -> Option<Verified> {
        start_at(&mut self.rules.borrow_mut(), layout, position);
        match self.ask(query, budget)? {
            Verdict::Verified(verified) if verified.bound.is_none() => Some(verified),
            _ => None,
        }
    }

    pub fn budget(steps: u64) -> Budget<'static> {
        Budget::of_steps(steps).with_memory(MEMORY)
    }

    fn ask(&self, query: Query, budget: &Budget<'_>) -> Option<Verdict> {
        let (rules, span) = (self.rules.borrow(), Span::default());
        let body = Expr::new(ExprKind::Query(query, None), span);
        let question = Question { form: Form::Ask, binders: Vec::new(), every_start: false, body, span };
        let family = Family::new(&rules, &self.source, &self.overrides, budget);
        answer::answer(&family, &question, &self.groundwork).ok()
    }
}

/// A declared start is open to every method; a given one is not, and cannot be made of heaps.
fn start_at(rules: &mut Rules, layout: &Layout, position: &[Int]) {
    let span = Span::default();
    let number = |value: &Int| Expr::new(ExprKind::Number(value.clone()), span);
    if let Some(heaps) = &mut rules.heaps {
        let sizes = if position.is_empty() { &[Int::ZERO][..] } else { position };
        *heaps = NumberList { entries: sizes.iter().map(number).collect(), clause: Clause::default(), span };
        return;
    }
    let set = |(slot, value): (usize, &Int)| {
        let target = match layout.board.as_ref().filter(|_| slot < layout.cells()) {
            Some(board) => {
                ExprKind::Cell(board.indices(slot).iter().map(|index| number(&(*index).into())).collect())
            }
            None => ExprKind::Track(slot - layout.cells()),
        };
        PositionItem::Set(Box::new(Change {
            targets: vec![Expr::new(target, span)],
            action: Action::Set,
            amount: number(value),
            clause: Clause::default(),
            span,
        }))
    };
    rules.start = Some(Position { items: position.iter().enumerate().map(set).collect(), span });
}
