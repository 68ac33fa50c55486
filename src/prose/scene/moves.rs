//! Moves in words.

use itertools::Itertools;

use super::{MOST_NAMES, Pieces, Scene};
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Domain, Move, Outcome, Step, Value};
use crate::prose::document::{Mark, Tone};
use crate::prose::words::{number, quoted};
use crate::puzzle::{Action, MoveRule, Rules};

const MOST_PHRASES: usize = 8;

/// “triangle”, or "move 2" if the statement has no name.
pub fn kind(rules: &Rules, index: usize) -> String {
    match rules.moves.get(index) {
        Some(MoveRule { name: Some(name), .. }) => quoted(name),
        Some(_) => format!("{}\u{A0}{}", if rules.is_tiling() { "tile" } else { "move" }, index + 1),
        None => "the octal move".into(),
    }
}

/// What changes a position in this puzzle.
pub fn mover(rules: &Rules) -> &'static str {
    if rules.is_tiling() { "tile" } else { "move" }
}

/// "i = 2, d = 1", for the binders of a move's statement.
pub fn binder_values(rules: &Rules, name: &MoveName) -> String {
    let binders = rules.moves.get(name.index()).into_iter().flat_map(|rule| &rule.clause.binders);
    let values = binders.flat_map(|binder| &binder.names).zip(&name.at);
    values.map(|(binder, value)| format!("{} = {}", binder.text, number(value))).join(", ")
}

impl Scene<'_, '_> {
    /// "flip lamps 1, 2 and 3"; `None` if the amounts depend on the position.
    pub fn action(&self, listed: &Move) -> Option<String> {
        self.action_and_whether_whole(listed).map(|(words, _)| words)
    }

    /// The same, and whether it leaves nothing out. A long move is cut short.
    pub fn action_and_whether_whole(&self, listed: &Move) -> Option<(String, bool)> {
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
                && (a.action != Action::Set
                    || a.amount
                        .as_number()
                        .is_none_or(|value| self.value(a.slot, value) == self.value(b.slot, value)))
        };
        let phrases = steps.chunk_by(same).filter_map(|run| {
            let (amount, slots) =
                (run[0].amount.as_number()?, run.iter().map(|step| step.slot).collect_vec());
            let names = self.names(&slots);
            let each = if slots.len() > 1 { format!("each of {names}") } else { names.clone() };
            let is_peg = self.pieces == Pieces::Pegs && self.is_cell(slots[0]) && amount.abs().is_one();
            Some(match run[0].action {
                Action::Multiply => format!("multiply {each} by {}", number(amount)),
                Action::Set => format!("set {each} to {}", self.value(slots[0], amount)),
                _ if amount.is_zero() => return None,
                _ if self.pieces == Pieces::Squares => format!("cover {names}"),
                _ if *self.layout.domain(slots[0]) == Domain::Modular(Int::TWO)
                    && !amount.is_multiple_of(&Int::TWO) =>
                {
                    format!("flip {names}")
                }
                _ if is_peg && amount.is_negative() => format!("take a peg from {each}"),
                _ if is_peg => format!("put a peg in {each}"),
                _ if amount.is_negative() => format!("take {} from {each}", number(&-amount)),
                _ => format!("add {} to {each}", number(amount)),
            })
        });
        let phrases = phrases.collect_vec();
        let is_whole =
            phrases.len() <= MOST_PHRASES && steps.chunk_by(same).all(|run| run.len() <= MOST_NAMES);
        let words = match &phrases[..] {
            [] => "change nothing".into(),
            [only] => only.clone(),
            [earlier @ .., last] if earlier.len() < MOST_PHRASES => {
                format!("{}, and {last}", earlier.join(", "))
            }
            many => format!("{}, and so on", many[..MOST_PHRASES / 2].join(", ")),
        };
        Some((words, is_whole))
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

    /// What a move adds to one cell, in a picture of the move.
    pub fn change_mark(&self, amount: &Int) -> Mark {
        match amount {
            _ if amount.is_zero() => Mark::new(".", Tone::Faint),
            _ if amount.is_one() && (self.has_switches() || self.pieces == Pieces::Squares) => {
                Mark::new("#", Tone::Colour(0))
            }
            _ if amount.is_negative() => Mark::new(number(amount), Tone::Colour(1)),
            _ => Mark::new(format!("+{}", number(amount)), Tone::Colour(0)),
        }
    }
}
