//! Single moves in words.

use itertools::Itertools;

use super::Scene;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::model::{Domain, Move, Outcome, Step, Value};
use crate::prose::document::{Mark, Tone};
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{clauses, list, number, quoted, tuple};
use crate::puzzle::{Action, Look, MoveRule, Rules, Source};

const MOST_PHRASES: usize = 8;

/// “triangle”, or "move 2" if the statement has no name.
pub fn kind(rules: &Rules, index: usize) -> Text {
    match rules.moves.get(index) {
        Some(MoveRule { name: Some(name), .. }) => quoted(name),
        Some(_) if rules.moves.len() == 1 && rules.octal().is_none() => say!("the {}", mover(rules)),
        Some(_) => say!("{}\u{A0}{}", mover(rules), index + 1),
        None => "the octal move".into(),
    }
}

/// Whether [`kind`] is a name in quotation marks.
pub fn is_named(rules: &Rules, index: usize) -> bool {
    rules.moves.get(index).is_some_and(|rule| rule.name.is_some())
}

/// What changes a position in this puzzle.
pub fn mover(rules: &Rules) -> &'static str {
    if rules.is_tiling() { "tile" } else { "move" }
}

/// "i = 2, d = 1", for the binders of a move's statement.
pub fn binder_values(rules: &Rules, name: &MoveName) -> Text {
    let binders = rules.moves.get(name.index()).into_iter().flat_map(|rule| &rule.clause.binders);
    let (mut values, mut told) = (&name.at[..], Vec::new());
    let width = rules.board().map_or(1, |board| board.shape.dimensions());
    let singles = binders
        .clone()
        .filter(|binder| !matches!(binder.source, Source::Subsets(_)))
        .map(|binder| binder.names.len())
        .sum::<usize>();
    for binder in binders {
        for each in &binder.names {
            let is_set = matches!(binder.source, Source::Subsets(_));
            let Some((own, rest)) =
                values.split_at_checked(if is_set { name.at.len().saturating_sub(singles) } else { 1 })
            else {
                break;
            };
            let members =
                if width == 1 { super::written::in_runs(own) } else { own.chunks(width).map(tuple).gather() };
            let letter = Text::name(&each.text);
            told.push(if is_set {
                say!("<cells>\u{A0}{}", list(members, "and"))
            } else {
                math!("{} = {}", letter, own[0])
            });
            values = rest;
        }
    }
    told.joined(", ")
}

/// The amount of a change, without its sign if it is taken away.
pub struct Amount<'n> {
    pub text: Text,
    pub number: Option<&'n Int>,
    pub is_taken: bool,
    pub is_flip: bool,
    pub counts_pieces: bool,
}

/// "take 2 from each of x and y"
pub fn deed(action: Action, amount: &Amount<'_>, names: Text, are_several: bool) -> Text {
    let each = say!("{}{}", are_several.then_some("each of "), names);
    let things = match amount.number {
        _ if !amount.counts_pieces => amount.text.clone(),
        Some(one) if one.is_one() => "<a peg>".into(),
        _ if amount.text.is_formula() => say!("{}\u{A0}<pegs>", amount.text),
        _ => say!("as many <pegs> as {}", amount.text),
    };
    match action {
        _ if amount.is_flip => say!("flip {}", names),
        Action::Add if amount.is_taken => say!("take {} from {}", things, each),
        Action::Add => say!("add {} to {}", things, each),
        Action::Multiply if amount.counts_pieces => {
            say!("multiply the <pegs> <in> {} by {}", each, amount.text)
        }
        Action::Multiply => say!("multiply {} by {}", each, amount.text),
        Action::Set if amount.counts_pieces && amount.number.is_some_and(Int::is_zero) => {
            say!("empty {}", names)
        }
        Action::Set if amount.counts_pieces => say!("leave just {} <in> {}", things, each),
        Action::Set => say!("set {} to {}", each, amount.text),
        Action::Swap => say!("exchange {} and {}", names, amount.text),
    }
}

/// What a move adds to one cell, in a picture of the move.
pub fn change_mark(look: &Look, amount: &Int) -> Mark {
    match amount {
        _ if amount.is_zero() => Mark::blank(),
        _ if amount.is_one() && (look.is_switch() || *look == Look::Squares) => Mark::dark(),
        _ if amount.is_negative() => Mark::new(amount, Tone::Colour(1)),
        _ => Mark::new(math!("+{}", amount), Tone::Colour(0)),
    }
}

impl Scene<'_, '_> {
    /// "flip lamps 1, 2 and 3"; `None` if the amounts depend on the position. A long move is cut short.
    pub fn action(&self, listed: &Move) -> Option<Text> {
        let steps = listed
            .steps
            .as_ref()
            .filter(|steps| steps.iter().all(|step| step.amount.as_number().is_some()))?;
        let twice = |a: Step, b: Step| match (a.amount.as_number(), b.amount.as_number()) {
            (Some(x), Some(y)) if a == b && a.action == Action::Add && self.holds_numbers() => {
                Ok(Step { amount: Value::Number(x + y), ..a })
            }
            _ => Err((a, b)),
        };
        let steps = steps
            .iter()
            .filter(|step| self.is_cell(step.slot) || !self.rules.is_tiling())
            .map(Step::cloned)
            .coalesce(twice)
            .gather_vec();
        let counts_pieces = |slot: usize| self.counts_pieces(slot.checked_sub(self.layout.cells()));
        let adds = |step: &Step, amount: Int| {
            step.action == Action::Add && step.amount == Value::Number(amount) && counts_pieces(step.slot)
        };
        if let Some([from, to]) = steps.iter().ordered_by_key(|step| adds(step, Int::ONE)).collect_array()
            && adds(from, Int::MINUS_ONE)
            && adds(to, Int::ONE)
        {
            return Some(say!(
                "move <a peg> from {} to {}",
                self.names(&[from.slot]),
                self.names(&[to.slot])
            ));
        }
        let likeness = |step: &Step| {
            (step.action, self.is_cell(step.slot), self.layout.domain(step.slot), self.look_at(step.slot))
        };
        let phrases =
            steps.chunk_by(|a, b| a.amount == b.amount && likeness(a) == likeness(b)).filter_map(|run| {
                let (Step { slot, action, amount }, slots) =
                    (&run[0], run.iter().map(|step| step.slot).gather_vec());
                let (amount, adds) = (amount.as_number()?, *action == Action::Add);
                let size = if adds { amount.abs() } else { amount.clone() };
                let amount = Amount {
                    text: if *action == Action::Set { self.value(*slot, amount) } else { number(&size) },
                    number: Some(&size),
                    is_taken: adds && amount.is_negative(),
                    is_flip: adds
                        && *self.layout.domain(*slot) == Domain::Modular(Int::TWO)
                        && !size.is_multiple_of(&Int::TWO),
                    counts_pieces: counts_pieces(*slot),
                };
                match self.rules.is_tiling() {
                    _ if adds && size.is_zero() => None,
                    true => Some(say!("cover {}", self.names(&slots))),
                    false => Some(deed(*action, &amount, self.names(&slots), slots.len() > 1)),
                }
            });
        Some(match phrases.gather_vec() {
            none if none.is_empty() => "change nothing".into(),
            many if many.len() > MOST_PHRASES => say!("{}, and so on", many[..MOST_PHRASES / 2].joined(", ")),
            few => clauses(few),
        })
    }

    /// One move, for a list of moves to make: “triangle”: flip lamps 1, 3 and 5.
    pub fn named_move(&self, name: &MoveName) -> Outcome<Text> {
        let (kind, at) = (kind(self.rules, name.index()), binder_values(self.rules, name));
        let moves = (!self.rules.is_written() && !self.rules.has_subsets())
            .then(|| self.instance.moves())
            .transpose()?;
        Ok(match moves.and_then(|moves| self.action(&moves.list[moves.find(name)?])) {
            Some(action) if is_named(self.rules, name.index()) => say!("{}: {}", kind, action),
            Some(action) => action,
            None if at.is_empty() => kind,
            None => say!("{} with {}", kind, at),
        })
    }
}
