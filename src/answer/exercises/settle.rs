//! Proves one start, as any other puzzle is proved: the rules are read afresh, with that start for their own.

use std::rc::Rc;

use crate::answer::{Finding, Groundwork, Verdict, Verified, answer};
use crate::base::diagnostic::{Problem, Span};
use crate::base::int::Int;
use crate::language;
use crate::language::syntax::{
    Action, Change, Clause, Expr, ExprKind, Form, NumberList, Position, PositionItem, Query, Question, Rules,
};
use crate::model::{Family, Fate, Instance, Layout, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// In so many moves, and no fewer.
    Solvable(Int),
    Impossible,
    /// The positions that the winning moves leave, rising.
    Won(Vec<Vec<Int>>),
    Lost,
    Drawn,
}

#[derive(Debug)]
pub struct Exercise {
    /// The puzzle's, with this start.
    pub rules: Rules,
    pub start: Vec<Int>,
    pub solution: Solution,
    /// For `fewest moves` or `first player wins`.
    pub verified: Verified,
}

fn expr(kind: ExprKind) -> Expr {
    Expr::new(kind, Span::default())
}

fn with_start(source: &str, layout: &Layout, start: &[Int]) -> Result<Rules, Problem> {
    let (mut rules, span) = (language::parse(source)?, Span::default());
    let number = |value: &Int| expr(ExprKind::Number(value.clone()));
    let item = |(slot, value): (usize, &Int)| {
        let target = match layout.board.as_ref().filter(|_| slot < layout.cells()) {
            Some(board) => {
                ExprKind::Cell(board.indices(slot).iter().map(|index| number(&(*index).into())).collect())
            }
            None => ExprKind::Track(slot - layout.cells()),
        };
        let (targets, amount, clause) = (vec![expr(target)], number(value), Clause::default());
        PositionItem::Set(Box::new(Change { targets, action: Action::Set, amount, clause, span }))
    };
    match &mut rules.heaps {
        Some(heaps) => {
            *heaps =
                NumberList { entries: start.iter().map(number).collect(), clause: Clause::default(), span }
        }
        None => rules.start = Some(Position { items: start.iter().enumerate().map(item).collect(), span }),
    }
    rules.uses.start.clear();
    rules.questions.clear();
    Ok(rules)
}

/// `None` unless it is proved.
fn ask<'a>(
    family: &'a Family<'a>,
    query: Query,
    groundwork: &Groundwork,
) -> Result<Option<(Value, Verified)>, Problem> {
    let (body, span) = (expr(ExprKind::Query(query, None)), Span::default());
    let question = Question { form: Form::Ask, binders: Vec::new(), every_start: false, body, span };
    Ok(match answer(family, &question, groundwork)? {
        Verdict::Verified(verified) if verified.bound.is_none() => {
            verified.rows.first().map(|row| row.value.clone()).map(|value| (value, verified))
        }
        _ => None,
    })
}

/// `None` if the start is not settled.
pub fn settle(
    puzzle: &Rc<Instance<'_>>,
    layout: &Layout,
    start: &[Int],
    groundwork: &Groundwork,
) -> Result<Option<Exercise>, Problem> {
    let Family { source, overrides, budget, .. } = puzzle.family;
    let rules = with_start(source, layout, start)?;
    let family = Family::new(&rules, source, overrides, budget);
    let query = if rules.play.is_some() { Query::FirstPlayerWins } else { Query::FewestMoves };
    let Some((value, verified)) = ask(&family, query, groundwork)? else { return Ok(None) };
    let solution = match value {
        Value::Number(moves) => Some(Solution::Solvable(moves)),
        Value::Truth(true) => match ask(&family, Query::WinningMoves, groundwork)? {
            Some((Value::Positions(left), _)) if !left.is_empty() => Some(Solution::Won(left.to_vec())),
            _ => None,
        },
        Value::Truth(false) => not_won(&family, start, &verified),
        _ => Some(Solution::Impossible),
    };
    Ok(solution.map(|solution| Exercise { rules, start: start.to_vec(), solution, verified }))
}

/// Only a table can hold a draw: every other rule for games shows that play ends.
fn not_won<'a>(family: &'a Family<'a>, start: &[Int], verified: &Verified) -> Option<Solution> {
    let fate = match verified.facts.first().map(|fact| &fact.finding) {
        Some(Finding::Played(_, played)) => played.fate,
        Some(Finding::Game(judge)) => judge.standing(&family.plain(), start).ok()?.0,
        _ => Fate::Lost,
    };
    Some(if fate == Fate::Drawn { Solution::Drawn } else { Solution::Lost })
}
