//! Moves in words.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::document::{Figure, FigureRow, Mark, Tone};
use super::scene::{Pieces, Scene};
use super::words::{count, list, number, quoted, tight, written};
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::language::syntax::{
    Action, Change, Clause, Edge, Effect, Entry, Expr, ExprKind, MoveRule, NumberList, Op, Picture, Rules,
};
use crate::model::{Domain, Family, Move, Outcome, Step, Value};

/// With more moves than this in a statement, those that are alike are not sorted out.
const MOST_COMPARED: usize = 100_000;

const MOST_PHRASES: usize = 8;

/// “triangle”, or "move 2" if the statement has no name.
pub fn kind(rules: &Rules, index: usize) -> String {
    match rules.moves.get(index) {
        Some(MoveRule { name: Some(name), .. }) => quoted(name),
        Some(rule) => format!("{}\u{A0}{}", if rule.is_tile { "tile" } else { "move" }, index + 1),
        None => "the octal move".into(),
    }
}

/// "i = 2, d = 1", for the binders of a move's statement.
pub fn binder_values(rules: &Rules, name: &MoveName) -> String {
    let binders = rules.moves.get(name.index()).into_iter().flat_map(|rule| &rule.clause.binders);
    let values = binders.flat_map(|binder| &binder.names).zip(&name.at);
    values.map(|(binder, value)| format!("{} = {}", binder.text, number(value))).join(", ")
}

/// A statement in its own formulas, for moves that no example can stand for.
pub fn as_written(family: &Family<'_>, rule: &MoveRule) -> String {
    let text = |span| tight(written(span, family.source));
    let ranging = |clause: &Clause, which: &str| {
        let binders = list(clause.binders.iter().map(|binder| text(binder.span)), "and");
        let condition = clause.condition.as_ref().map(|condition| format!("if {}", text(condition.span)));
        (!binders.is_empty())
            .then(|| format!("for {which} {binders}"))
            .into_iter()
            .chain(condition)
            .join(", ")
    };
    let change = |change: &Change| {
        let (targets, amount) =
            (list(change.targets.iter().map(|target| text(target.span)), "and"), text(change.amount.span));
        // `-=` is kept as adding a negation that has no sign of its own in the text.
        let is_taken = matches!(&change.amount.kind, ExprKind::Apply(Op::Negate, inner) if inner[0].span == change.amount.span);
        let words = match change.action {
            Action::Flip => format!("flip {targets}"),
            Action::Add if is_taken => format!("take {amount} from {targets}"),
            Action::Add => format!("add {amount} to {targets}"),
            Action::Multiply => format!("multiply {targets} by {amount}"),
            Action::Set => format!("set {targets} to {amount}"),
        };
        format!("{words} {}", ranging(&change.clause, "each")).trim_end().to_owned()
    };
    let effect = match &rule.effect {
        Effect::Changes(changes) => list(changes.iter().map(change), "and"),
        Effect::Leave { only, heaps } => match taken(heaps).filter(|_| !only) {
            Some(amount) => format!("take {} from the heap", text(amount.span)),
            None => format!("leave {}{}", if *only { "only " } else { "" }, text(heaps.span)),
        },
        Effect::Picture(_) => "as its picture shows".into(),
    };
    [ranging(&rule.clause, "any"), effect].iter().filter(|part| !part.is_empty()).join(", ")
}

/// The `k` of `leave heap - k`.
fn taken(left: &NumberList) -> Option<&Expr> {
    let ([Expr { kind: ExprKind::Apply(Op::Add, parts), .. }], []) =
        (&left.entries[..], &left.clause.binders[..])
    else {
        return None;
    };
    match &parts[..] {
        [Expr { kind: ExprKind::Heap, .. }, Expr { kind: ExprKind::Apply(Op::Negate, amount), .. }] => {
            amount.first()
        }
        _ => None,
    }
}

impl Scene<'_, '_> {
    /// "flip lamps 1, 2 and 3"; `None` if the amounts depend on the position.
    pub fn action(&self, listed: &Move) -> Option<String> {
        let steps = listed
            .steps
            .as_ref()
            .filter(|steps| steps.iter().all(|step| step.amount.as_number().is_some()))?;
        let twice = |a: Step, b: Step| match (a.amount.as_number(), b.amount.as_number()) {
            (Some(x), Some(y)) if a == b && a.action == Action::Add && self.pieces == Pieces::Numbers => {
                Ok(Step { amount: Value::Number(x + y), ..a })
            }
            _ => Err((a, b)),
        };
        let steps = steps.iter().map(Step::cloned).coalesce(twice).collect_vec();
        let same = |a: &Step, b: &Step| {
            (a.action, &a.amount, self.layout.domain(a.slot))
                == (b.action, &b.amount, self.layout.domain(b.slot))
        };
        let phrases = steps.chunk_by(same).filter_map(|run| {
            let (amount, slots) =
                (run[0].amount.as_number()?, run.iter().map(|step| step.slot).collect_vec());
            let names = self.names(&slots);
            let each = if slots.len() > 1 { format!("each of {names}") } else { names.clone() };
            let is_peg = self.pieces == Pieces::Pegs && self.is_cell(slots[0]) && amount.abs().is_one();
            Some(match run[0].action {
                Action::Multiply => format!("multiply {each} by {}", number(amount)),
                Action::Set => format!("set {each} to {}", number(amount)),
                _ if amount.is_zero() => return None,
                _ if self.pieces == Pieces::Squares => format!("cover {names}"),
                _ if *self.layout.domain(slots[0]) == Domain::Modular(Int::TWO) && amount.abs().is_one() => {
                    format!("flip {names}")
                }
                _ if is_peg && amount.is_negative() => format!("take a peg from {each}"),
                _ if is_peg => format!("put a peg in {each}"),
                _ if amount.is_negative() => format!("take {} from {each}", number(&-amount)),
                _ => format!("add {} to {each}", number(amount)),
            })
        });
        Some(match &phrases.collect_vec()[..] {
            [] => "change nothing".into(),
            [only] => only.clone(),
            [earlier @ .., last] if earlier.len() < MOST_PHRASES => {
                format!("{}, and {last}", earlier.join(", "))
            }
            many => format!("{}, and so on", many[..MOST_PHRASES / 2].join(", ")),
        })
    }

    /// One move, for a list of moves to make: “triangle”: flip lamps 1, 3 and 5.
    pub fn named_move(&self, name: &MoveName) -> Outcome<String> {
        let (rules, moves) = (self.instance.rules(), self.instance.moves()?);
        let rule = rules.moves.get(name.index());
        let action = moves.find(name).and_then(|index| self.action(&moves.list[index]));
        let at = binder_values(rules, name);
        Ok(match (rule.is_some_and(|rule| rule.name.is_some()), action) {
            (true, Some(action)) => format!("{}: {action}", kind(rules, name.index())),
            (false, Some(action)) => action,
            (_, None) if at.is_empty() => kind(rules, name.index()),
            (_, None) => format!("{} with {at}", kind(rules, name.index())),
        })
    }

    /// What decides a move's effect and legality: for each slot, the net change and how far it dips and rises.
    fn behaviour(&self, listed: &Move) -> Option<Vec<(usize, [Int; 3])>> {
        let mut by_slot: BTreeMap<usize, [Int; 3]> = BTreeMap::new();
        for step in listed.steps.as_ref()? {
            let (domain, [net, lowest, highest]) =
                (self.layout.domain(step.slot), by_slot.entry(step.slot).or_default());
            *net = (&*net + step.amount.as_number().filter(|_| step.action == Action::Add)?)
                .modulo(&domain.modulus());
            if let Domain::Bounded(least, greatest) = domain {
                *lowest = least.as_ref().map_or(Int::ZERO, |_| net.clone().min(lowest.clone()));
                *highest = greatest.as_ref().map_or(Int::ZERO, |_| net.clone().max(highest.clone()));
            }
        }
        Some(by_slot.into_iter().filter(|(_, numbers)| !numbers.iter().all(Int::is_zero)).collect())
    }

    /// One line for a statement: its name, in how many ways it can be made, and one of them.
    pub fn statement(&self, index: usize, made: &[Move]) -> String {
        let (family, rules) = (self.instance.family, self.instance.rules());
        let rule = &rules.moves[index];
        let key = |listed: &'_ Move| {
            (
                listed.conditions.clone(),
                self.behaviour(listed).ok_or_else(|| listed.steps.clone().ok_or(listed.name.clone())),
            )
        };
        let ways = (made.len() <= MOST_COMPARED).then(|| made.iter().unique_by(|listed| key(listed)).count());
        let size = |listed: &&Move| self.behaviour(listed).map_or(0, |slots| slots.len());
        let example = made.iter().take(MOST_COMPARED).rev().max_by_key(size);
        let is_plain = made.iter().all(|listed| listed.conditions.is_empty());
        let text =
            match (&rule.effect, example.and_then(|example| self.action(example)), &rule.clause.condition) {
                (Effect::Picture(_), ..) => placement(rule, self.noun()),
                (_, Some(action), Some(condition)) if !is_plain && rule.clause.binders.is_empty() => {
                    format!("{action}, if {}", written(condition.span, family.source))
                }
                (_, Some(action), _) if is_plain && ways == Some(1) => action,
                (_, Some(action), _) if is_plain => self.general_rule(rule, &action),
                _ => as_written(family, rule),
            };
        let is_listed = self.instance.moves().is_ok_and(|moves| !moves.unlisted.contains(&index));
        match ways.filter(|ways| is_listed && *ways != 1) {
            Some(0) => format!("{} (not possible here): {text}.", kind(rules, index)),
            Some(ways) => format!("{} ({}): {text}.", kind(rules, index), count(ways, "way")),
            None => format!("{}: {text}.", kind(rules, index)),
        }
    }

    pub fn picture(&self, picture: &Picture) -> Figure {
        let is_toggle =
            self.layout.cell_domain == Domain::Modular(Int::TWO) || self.pieces == Pieces::Squares;
        let mark = |entry: &Entry| match entry.value().unwrap_or_default() {
            value if value.is_zero() => Mark::new(".", Tone::Faint),
            value if value.is_one() && is_toggle => Mark::new("#", Tone::Colour(0)),
            value if value.is_negative() => Mark::new(number(&value), Tone::Colour(1)),
            value => Mark::new(format!("+{}", number(&value)), Tone::Colour(0)),
        };
        let row = |entries: &[Entry]| FigureRow {
            label: String::new(),
            marks: (0..).step_by(2).zip(entries.iter().take(30).map(mark)).collect(),
        };
        let rows = picture.rows.iter().take(30).map(|line| row(&line.entries)).collect_vec();
        let is_cropped = picture.rows.len() > 30 || picture.rows.iter().any(|line| line.entries.len() > 30);
        Figure {
            caption: is_cropped.then(|| "only the top left corner".into()),
            drawing: Some(self.stencil(&rows)),
            rows,
        }
    }
}

fn placement(rule: &MoveRule, noun: &str) -> String {
    let ways = list(
        [("turned", rule.rotated), ("mirrored", rule.reflected)].iter().filter(|way| way.1).map(|way| way.0),
        "or",
    );
    let ways = if ways.is_empty() { ways } else { format!(", {ways} at will") };
    let what = if rule.is_tile { "the shape below" } else { "the changes drawn below" };
    match rule.edge {
        Edge::Clipped => format!("{what}{ways}, centred on any {noun}; what falls off the board is dropped"),
        _ if rule.is_tile => format!("{what}{ways}"),
        _ => format!("{what}{ways}, wherever they fit"),
    }
}
