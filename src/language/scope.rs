//! Brings binders into scope, and gives each name its meaning.

use super::cursor::{MOST_NESTING, Parsed};
use super::syntax::{Binder, Clause, ExprKind, Name, Source};
use super::typing::{Place, Type, Typer};
use super::words;
use crate::base::diagnostic::{Diagnostic, Problem, nearest};
use crate::base::text::excerpt;

pub struct Local {
    name: Name,
    kind: Type,
    is_used: bool,
}

impl Typer<'_> {
    pub fn look_up(&mut self, name: &Name) -> Parsed<(ExprKind, Type)> {
        if let Some(index) = self.locals.iter().rposition(|local| local.name.key == name.key) {
            self.locals[index].is_used = true;
            return Ok((ExprKind::Local(index), self.locals[index].kind));
        }
        if name.key == "heap" && self.surroundings.has_heaps && self.place == Place::Move {
            return Ok((ExprKind::Heap, Type::Number));
        }
        let Some((meaning, declared)) = self.surroundings.globals.get(&name.key) else {
            return Err(self.unknown(name));
        };
        if declared.span.start > name.span.start {
            return Err(Diagnostic::at(name.span, format!("`{}` is used before it is declared", name.text))
                .hint(format!(
                    "move its declaration, on line {}, above this one",
                    declared.span.line(self.source)
                )));
        }
        if let ExprKind::Parameter(index) = meaning {
            self.parameters.insert(*index);
        }
        Ok((meaning.clone(), Type::Number))
    }

    /// The declared names, in the order of the file.
    fn global_names(&self, wanted: impl Fn(&ExprKind) -> bool) -> Vec<&str> {
        let mut names: Vec<_> = self.surroundings.globals.values().filter(|entry| wanted(&entry.0)).collect();
        names.sort_by_key(|(_, name)| name.span.start);
        names.into_iter().map(|(_, name)| name.text.as_str()).collect()
    }

    fn unknown(&self, name: &Name) -> Problem {
        let problem = Diagnostic::at(name.span, format!("`{}` is not declared", excerpt(&name.text)));
        let mut known = self.global_names(|_| true);
        known.extend(self.locals.iter().map(|local| local.name.text.as_str()));
        for word in words::operands().filter(|word| word.len() > 2 && name.key.len() > 2) {
            known.push(word);
        }
        let query = words::QUERIES.iter().find(|entry| entry.0.split(' ').any(|word| word == name.key));
        let hint = match (name.key.as_str(), query) {
            ("heap", _) => "`heap` is the size of the heap in a move, once `heaps` are declared".to_owned(),
            ("true" | "false", _) => "write the condition by itself, or `not` before it".to_owned(),
            ("unreachable" | "impossible" | "unsolvable", _) => "did you mean `not reachable`?".to_owned(),
            ("infinity" | "inf", _) => {
                "leave a range open by ending it at the dots, as in `n in 1..`".to_owned()
            }
            ("tiling" | "tilings" | "tiled", _) => "did you mean `tileable`?".to_owned(),
            ("solvable" | "possible", _) => "did you mean `reachable`, or `always solvable`?".to_owned(),
            (_, Some((phrase, _))) if self.place == Place::Question => format!("did you mean `{phrase}`?"),
            _ => {
                let name_text = excerpt(&name.text);
                let hint = format!("declare it with `let {name_text} = …` or `track`, or bind it with `for`");
                return problem.suggest(&name.key, known, hint);
            }
        };
        problem.hint(hint)
    }

    /// Brings a clause's binders into scope. The caller truncates `locals` when the scope ends.
    pub fn enter(&mut self, clause: &mut Clause) -> Parsed<()> {
        for binder in &mut clause.binders {
            if matches!(binder.source, Source::From(_)) {
                return Err(Diagnostic::at(binder.span, "this range has no end")
                    .hint("give its last value, as in `1..9`; only a question's own range may be open"));
            }
            self.bind(binder)?;
        }
        clause.condition.iter_mut().try_for_each(|condition| self.require(condition, Type::Truth))
    }

    pub fn bind(&mut self, binder: &mut Binder) -> Parsed<()> {
        let kind = self.source(binder)?;
        for (name, sets) in binder.names.iter().zip(&mut binder.sets) {
            let global = self.surroundings.globals.get(&name.key);
            if let (Place::Question, Some((ExprKind::Parameter(index), _))) = (self.place, global) {
                *sets = Some(*index);
            }
            let same_binder =
                self.locals.iter().map(|local| &local.name).filter(|other| other.key == name.key);
            let earlier = match sets {
                Some(_) => same_binder.into_iter().find(|other| other.span.start >= binder.span.start),
                None => same_binder
                    .chain(global.map(|entry| &entry.1))
                    .find(|other| other.span.start < name.span.start),
            };
            if let Some(earlier) = earlier {
                return Err(declared_twice(name, earlier, self.source));
            }
            if self.locals.len() == MOST_NESTING {
                return Err(Diagnostic::at(
                    name.span,
                    format!("more than {MOST_NESTING} binders are in scope, the limit"),
                )
                .hint("split the statement into several"));
            }
            self.locals.push(Local { name: name.clone(), kind, is_used: sets.is_some() });
        }
        Ok(())
    }

    fn source(&mut self, binder: &mut Binder) -> Parsed<Type> {
        let (count, span) = (binder.names.len(), binder.span);
        let refuse = |message: &str, hint: &str| Err(Diagnostic::at(span, message).hint(hint));
        match &mut binder.source {
            Source::Board | Source::Neighbours(_) | Source::Edges if self.place == Place::Size => {
                return refuse(
                    "a parameter or a size cannot depend on the board",
                    "use a range, like `1..n`",
                );
            }
            Source::Board => self.require_coordinates(
                count,
                span,
                ["`i in board`, or `i in board, j in board` for two cells", "`r, c in board`"],
            )?,
            Source::Neighbours(cell) => {
                let examples = ["`j in neighbours(i)`", "`a, b in neighbours(r, c)`"];
                self.require_coordinates(count, span, examples)?;
                self.require_coordinates(cell.len(), span, examples)?;
                self.require_all(cell, Type::Number)?;
            }
            Source::Edges if self.surroundings.dimensions != 1 => {
                return refuse(
                    "only graphs, rows and rings have `edges`",
                    "on a grid, use `a, b in neighbours(r, c)`",
                );
            }
            Source::Edges if count != 2 => return refuse("an edge has two ends", "write `i, j in edges`"),
            Source::Edges => {}
            _ if count != 1 => {
                return refuse(
                    "this gives one value at a time",
                    "give each name its own range: `i in 1..3, j in 1..3`",
                );
            }
            Source::Splits(..) if !(self.surroundings.has_heaps && self.place == Place::Move) => {
                return refuse(
                    "`splits` belongs in a move on heaps",
                    "write `move for p in splits(heap, 2): leave p`",
                );
            }
            Source::Range(a, b) | Source::Splits(a, b) => {
                self.require(a, Type::Number)?;
                self.require(b, Type::Number)?;
            }
            Source::From(first) => self.require(first, Type::Number)?,
            Source::Set(members) => self.require_all(members, Type::Number)?,
        }
        Ok(if matches!(binder.source, Source::Splits(..)) { Type::List } else { Type::Number })
    }

    /// Refuses a question's binder, from the `first` in scope on, that is neither a parameter nor used.
    pub fn refuse_unused(&self, first: usize) -> Parsed<()> {
        let Some(Local { name, .. }) = self.locals[first..].iter().find(|local| !local.is_used) else {
            return Ok(());
        };
        let parameters = self.global_names(|kind| matches!(kind, ExprKind::Parameter(_)));
        let hint = match nearest(&name.key, parameters.iter().copied()) {
            Some(parameter) => format!("did you mean `{parameter}`?"),
            None if parameters.is_empty() => {
                format!("declare `let {} = …` and use it in the rules", name.text)
            }
            None => format!("did you mean a parameter: {}?", excerpt(&parameters.join(", "))),
        };
        let message = format!("`{}` is neither a parameter nor used, so it would change nothing", name.text);
        Err(Diagnostic::at(name.span, message).hint(hint))
    }
}

pub fn declared_twice(name: &Name, earlier: &Name, source: &str) -> Problem {
    Diagnostic::at(
        name.span,
        format!("`{}` is already declared, on line {}", name.text, earlier.span.line(source)),
    )
    .hint("choose another name; letter case does not tell names apart")
}
