//! Named states, as in `{white, black}`: the values `mod 2`, with a constant for each and its letter for pictures.

use itertools::Itertools;

use super::cursor::{Cursor, Parsed};
use super::lexer::Kind;
use super::tree::{Effect, Entry, File, Goal, Name, Picture, PositionItem, Shape, Values};
use super::words;
use crate::base::diagnostic::Diagnostic;
use crate::base::gather::Gather;
use crate::base::text::fold;
use crate::puzzle::TermKind;

const MOST_STATES: usize = 1000;

const HINT: &str = "name the states like `{white, black}`; for numbers, write `mod 3` or `0..2`";

impl Cursor<'_> {
    pub fn values_or_states(&mut self) -> Parsed<Values> {
        let opened = self.span();
        if !self.eat("{") {
            return self.values();
        }
        let mut value = -1;
        let states = self.list(|cursor| {
            value += 1;
            cursor.state(value)
        })?;
        if matches!(self.peek(), Kind::Word(word) if !words::is_reserved(word)) {
            return Err(Diagnostic::at(self.span(), "the name of a state is a single word")
                .hint("put a comma between two states, or join the words of one, as in `upside_down`"));
        }
        self.close("}", opened)?;
        let span = self.since(opened);
        if states.len() > MOST_STATES {
            return Err(Diagnostic::at(span, format!("there are more than {MOST_STATES} states, the limit"))
                .hint(HINT));
        }
        Ok(Values::States(states))
    }

    /// `off` and `on` may be states too, where they keep their values.
    fn state(&mut self, value: i64) -> Parsed<Name> {
        let Kind::Word(key) = self.peek().clone() else {
            return Err(self.expected("the name of a state", HINT));
        };
        if key == "equal" {
            return Err(Diagnostic::at(
                self.span(),
                "a state cannot be called `equal`, since `all equal` means that all agree",
            )
            .hint("choose another name, such as `same`"));
        }
        if !words::CONSTANTS.contains(&(key.as_str(), value)) {
            return self.name("the name of a state");
        }
        let span = self.advance();
        Ok(Name { text: span.text(self.source).into(), key, span })
    }
}

fn states(values: &Values) -> &[Name] {
    if let Values::States(states) = values { states } else { &[] }
}

/// Each state with its value.
pub fn constants(file: &File) -> impl Iterator<Item = (TermKind, &Name)> {
    file.values()
        .flat_map(|values| states(values).iter().enumerate())
        .map(|(value, name)| (TermKind::Number(value.into()), name))
}

/// Puts each state's value in place of its letter, in the start and the goal. Other pictures have no letters.
pub fn spell_out_letters(file: &mut File) -> Parsed<()> {
    let states = file.board.as_ref().map_or(Vec::new(), |board| states(&board.values).to_vec());
    let goal = file
        .goal
        .iter_mut()
        .filter_map(|goal| if let Goal::Position(goal) = goal { Some(goal) } else { None });
    for item in file.start.iter_mut().chain(goal).flat_map(|position| &mut position.items) {
        if let PositionItem::Picture(picture) = item {
            spell_out(picture, &states)?;
        }
    }
    if let Some(Shape::Drawn(picture)) = file.board.as_mut().map(|board| &mut board.shape) {
        spell_out(picture, &[])?;
    }
    file.moves.iter_mut().try_for_each(|rule| match &mut rule.effect {
        Effect::Picture(picture) => spell_out(picture, &[]),
        Effect::Changes(..) | Effect::Leave { .. } | Effect::Block(_) | Effect::Rewrite { .. } => Ok(()),
    })
}

fn spell_out(picture: &mut Picture, states: &[Name]) -> Parsed<()> {
    let initials = states.iter().map(|state| state.key.chars().next()).gather_vec();
    let are_distinct = initials.iter().all_unique();
    for row in &mut picture.rows {
        for entry in row.entries.iter_mut().chain(&mut row.whole) {
            let Entry::Letter(letter) = *entry else { continue };
            let folded = fold(&letter.to_string()).chars().next();
            let Some(value) = initials.iter().position(|initial| *initial == folded).filter(|_| are_distinct)
            else {
                let hint = match states {
                    [] => super::picture::ENTRY_HINT,
                    _ if are_distinct => "write the first letter of a state, or its number, counting from 0",
                    _ => "two states begin with the same letter, so write their numbers, counting from 0",
                };
                return Err(
                    Diagnostic::at(row.span, format!("`{letter}` is not an entry of a picture")).hint(hint)
                );
            };
            *entry = Entry::Numeral(value.into());
        }
    }
    Ok(())
}
