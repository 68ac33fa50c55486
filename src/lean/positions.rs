//! The start and the goal in Lean.

use itertools::Itertools;

use super::binders::{Range, collect, concatenate, tuple};
use super::board::table;
use super::code::{Code, Grip, comment};
use super::definitions::Definitions;
use super::expression::Writer;
use super::{Export, Omission, names};
use crate::base::diagnostic::Span;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::puzzle::{Change, Entry, Goal, Picture, PictureRow, Position, PositionItem, Shape};

impl Definitions<'_> {
    pub(super) fn define_positions(&mut self) {
        let (rules, source) = (self.rules(), self.family.source);
        // A condition's span leaves out the keywords, which begin its line.
        let quoted = |span: Span| {
            comment(&source[source[..span.start].rfind('\n').map_or(0, |end| end + 1)..span.end])
        };
        if let Some(start) = rules.start() {
            self.define(&quoted(start.span), "def", "start", |writer| writer.arrangement(start));
        }
        match &rules.goal {
            Some(Goal::Entries(_) | Goal::Word(_)) => {}
            Some(Goal::When(condition)) => self.define(&quoted(condition.span), "abbrev", "goal", |writer| {
                Ok(format!("(p : Position) : Prop :=\n  {}", writer.code(condition)?))
            }),
            Some(Goal::Position(goal)) => {
                self.define(&quoted(goal.span), "def", "target", |writer| writer.arrangement(goal));
                self.define("", "abbrev", "goal", |writer| {
                    let place = Code::atom(names::fresh("place", rules));
                    let mut holds = Code::compare(
                        &Code::call("p", [&place]),
                        "=",
                        &Code::call(writer.defined("target")?, [&place]),
                    );
                    if let Some(free) = writer.free_cells(goal)? {
                        holds = Code::compare(&place, "∉", &free).implies(&holds);
                    }
                    let each = Range::over(&[place.to_string()], writer.defined("places")?);
                    Ok(format!("(p : Position) : Prop :=\n  {}", each.for_all(&holds)))
                });
            }
            None => {}
        }
    }
}

impl Writer<'_, '_> {
    fn arrangement(&self, position: &Position) -> Export<String> {
        let (mut everywhere, mut lists) = (Code::number(&Int::ZERO), Vec::new());
        let is_one_list = position.items.iter().all(|item| match item {
            PositionItem::All(_) => true,
            PositionItem::Set(change) => {
                change.clause.binders.is_empty() && change.clause.condition.is_none()
            }
            PositionItem::Picture(_) => false,
        });
        for item in &position.items {
            match item {
                PositionItem::All(value) => (everywhere, lists) = (self.code(value)?, Vec::new()),
                PositionItem::Set(change) => lists.push(self.assigned(change, is_one_list)?),
                PositionItem::Picture(picture) => lists.push(self.pictured(picture)?),
            }
        }
        let settings = concatenate(lists);
        Ok(format!(
            ": Position :=\n  {}",
            Code::call("arrange", [&self.defined("values")?, &everywhere, &settings])
        ))
    }

    /// Lean knows that the values are integers only in a single list that is written out.
    fn assigned(&self, change: &Change, is_one_list: bool) -> Export<Code> {
        let (inner, ranges) = self.within(&change.clause.binders)?;
        let value = inner.code(&change.amount)?;
        let value = if is_one_list { value } else { value.as_integer() };
        let setting = Code::atom(tuple(&[inner.place(&change.targets[0])?, value]));
        Ok(collect(&ranges, inner.condition(&change.clause)?.as_ref(), &[setting]))
    }

    fn pictured(&self, picture: &Picture) -> Export<Code> {
        let value = |entry: &Entry| entry.value().unwrap_or_default();
        let rows = self.rows(picture).map(|row| row.iter().map(value).gather()).gather_vec();
        let names = ["r", "c", "n"].map(|name| names::fresh(name, self.definitions.rules()));
        let [row, column, value] = names.clone().map(Code::atom);
        let corner = self.corner()?.iter().map(Code::tight).join(" ");
        let entries =
            Code::new(Grip::Application, format!("Picture.entries\n    {}\n    {corner}", table(&rows, 4)));
        let setting = Code::atom(tuple(&[self.cell_at(row, column)?, value]));
        Ok(collect(&[Range::over(&names, entries)], None, &[setting]))
    }

    /// A row, ring or graph lies along row 1.
    fn cell_at(&self, row: Code, column: Code) -> Export<Code> {
        let dimensions = self.definitions.rules().board().map_or(1, |board| board.shape.dimensions());
        self.cell(&[row, column][2 - dimensions..])
    }

    /// A row of a board that has one cell there is a single entry, such as `10`.
    fn rows<'p>(&self, picture: &'p Picture) -> impl Iterator<Item = &'p [Entry]> + use<'p> {
        let family = self.definitions.family;
        let is_triangle = matches!(family.rules.board().map(|board| &board.shape), Some(Shape::Triangle(_)));
        let plain = family.plain();
        let is_narrow = plain
            .layout()
            .is_ok_and(|layout| layout.board.as_ref().is_some_and(|board| board.extent[1] == 1));
        picture.rows.iter().enumerate().map(move |(down, row): (_, &PictureRow)| match &row.whole {
            Some(entry) if is_narrow || is_triangle && down == 0 => std::slice::from_ref(entry),
            _ => &row.entries,
        })
    }

    /// The cells that are drawn as `?`, if there are any.
    fn free_cells(&self, goal: &Position) -> Export<Option<Code>> {
        let mut free = Vec::new();
        for (place, item) in goal.items.iter().enumerate() {
            let PositionItem::Picture(picture) = item else { continue };
            let corner = self.corner()?;
            for (down, row) in self.rows(picture).enumerate() {
                for across in row.iter().positions(|entry| *entry == Entry::Any) {
                    let [row, column] = [(0, down), (1, across)].map(|(axis, offset)| {
                        match corner[axis].to_string().parse::<i64>() {
                            Ok(first) => Code::number(&(Int::from(first) + Int::from(offset))),
                            Err(_) => Code::new(Grip::Sum, format!("{} + {offset}", corner[axis])),
                        }
                    });
                    free.push(self.cell_at(row, column)?);
                }
            }
            if !free.is_empty() && place + 1 < goal.items.len() {
                return Err(Omission::new("a goal that goes on after a picture with `?` has no translation"));
            }
        }
        Ok((!free.is_empty()).then(|| Code::list(free)))
    }
}
