//! The moves and tiles in Lean: one constructor for each statement, with its binders as arguments.

use itertools::Itertools;

use super::binders::{Range, collect, concatenate};
use super::board::{atoms, index_names, picture_rows, table};
use super::code::{Code, Grip, comment, indented};
use super::definitions::Definitions;
use super::expression::Writer;
use super::{Export, Omission, names};
use crate::base::gather::Gather;
use crate::base::move_name::MoveName;
use crate::puzzle::{Action, Change, Edge, Effect, MoveRule, Op, TermKind};

/// One of the things that a move needs, to be allowed.
pub enum Requirement {
    Member(Range),
    Condition(Code),
    /// Of a picture that can be reflected; either value will do.
    Mirrored(String),
}

pub struct Statement {
    /// The constructor's arguments, with their types.
    arguments: Vec<(String, &'static str)>,
    /// The constructor, applied to those.
    pub pattern: Code,
    pub requirements: Vec<Requirement>,
    /// The changes, or a tile's squares.
    pub effect: Code,
}

impl Statement {
    pub fn conditions(&self) -> Vec<Code> {
        let condition = |requirement: &Requirement| match requirement {
            Requirement::Member(range) => Some(range.membership()),
            Requirement::Condition(condition) => Some(condition.clone()),
            Requirement::Mirrored(_) => None,
        };
        self.requirements.iter().filter_map(condition).gather()
    }
}

impl Definitions<'_> {
    pub(super) fn define_moves(&mut self) {
        let (rules, source) = (self.rules(), self.family.source);
        for (index, rule) in rules.moves.iter().enumerate() {
            if let Effect::Picture(picture) = &rule.effect {
                let rows = table(&picture_rows(picture), 2);
                self.define("", "def", &format!("picture{}", index + 1), |_| {
                    Ok(format!(": Picture :=\n  {rows}"))
                });
            }
        }
        let statements = Writer::new(self).statements();
        let (kind, position) = if rules.is_tiling() { ("Tile", "") } else { ("Move", "(p : Position) ") };
        let arms = |right: &dyn Fn(&Statement) -> Code| {
            let statements = statements.as_ref().map_err(Clone::clone)?;
            let arms = statements
                .iter()
                .map(|statement| format!("\n  | {} => {}", statement.pattern, right(statement)));
            Ok::<_, Omission>(if statements.is_empty() {
                " := nofun".into()
            } else {
                arms.gather::<String>()
            })
        };
        let constructors = statements.iter().flatten().zip(&rules.moves).zip(&self.constructors);
        let constructors = constructors.map(|((statement, rule), name)| {
            let by_type = statement.arguments.iter().chunk_by(|(_, kind)| *kind);
            let arguments = by_type
                .into_iter()
                .map(|(kind, same)| format!(" ({} : {kind})", same.map(|(name, _)| name).format(" ")));
            format!("\n{}\n  | {name}{}", indented(&comment(rule.span.text(source)), 2), arguments.format(""))
        });
        let declaration = format!("inductive {kind}{}", constructors.format(""));
        self.paragraphs.push(declaration);
        self.define("", "def", "allowed", |_| {
            let allowed = |statement: &Statement| match &statement.conditions()[..] {
                [] => Code::atom("true"),
                conditions => Code::all(conditions),
            };
            Ok(format!("{position}: {kind} → Bool{}", arms(&allowed)?))
        });
        let (effect, items, structure, parts): (_, _, _, &[&str]) = match rules.is_tiling() {
            true => ("squares", "Place", "Tiling", &["places", "allowed", "squares"]),
            false => ("changes", "Change", "Rules", &["places", "values", "allowed", "changes"]),
        };
        self.define("", "def", effect, |_| {
            Ok(format!("{position}: {kind} → List {items}{}", arms(&|statement| statement.effect.clone())?))
        });
        self.define("", "def", "rules", |writer| {
            let parts: Vec<Code> = parts.iter().map(|part| writer.defined(part)).try_gather()?;
            Ok(format!(": {structure} {kind} := ⟨{}⟩", parts.iter().format(", ")))
        });
    }

    /// A move of a certificate.
    pub fn named(&self, name: &MoveName) -> Code {
        let rule = &self.rules().moves[name.index()];
        let mirrored = rule.reflected.then(|| Code::atom(name.mirrored.to_string()));
        let turns = rule.rotated.then(|| Code::atom(name.turns.to_string()));
        let arguments =
            mirrored.into_iter().chain(turns).chain(name.at.iter().map(Code::number)).gather_vec();
        Code::call(format!(".{}", self.constructors[name.index()]), &arguments)
    }
}

impl Writer<'_, '_> {
    pub fn statements(&self) -> Export<Vec<Statement>> {
        let statement = |(index, rule): (usize, &MoveRule)| {
            let (arguments, requirements, effect) = match &rule.effect {
                Effect::Changes(changes) => self.written(rule, changes)?,
                Effect::Picture(_) => self.drawn(rule, index)?,
                Effect::Leave { .. } => return Err(Omission::new("heaps have no translation")),
                Effect::Block(_) | Effect::Write { .. } | Effect::Rewrite(_) => {
                    return Err(Omission::beyond());
                }
            };
            let names = arguments.iter().map(|(name, _)| Code::atom(name)).gather_vec();
            let pattern = Code::call(format!(".{}", self.definitions.constructors[index]), &names);
            Ok(Statement { arguments, pattern, requirements, effect })
        };
        self.definitions.rules().moves.iter().enumerate().map(statement).gather()
    }

    fn written(&self, rule: &MoveRule, changes: &[Change]) -> Export<Parts> {
        let (mut inner, mut requirements) = (self.clone(), Vec::new());
        let if_inside = |conditions: &dyn Fn() -> Export<Vec<Code>>| {
            let conditions = if rule.edge == Edge::Inside { conditions()? } else { Vec::new() };
            Ok::<_, Omission>(conditions.into_iter().map(Requirement::Condition))
        };
        for binder in &rule.clause.binders {
            requirements.extend(if_inside(&|| inner.range_inside(binder))?);
            let (next, ranges) = inner.within(std::slice::from_ref(binder))?;
            requirements.extend(ranges.into_iter().map(Requirement::Member));
            inner = next;
        }
        let conjuncts = rule.clause.condition.iter().flat_map(|condition| match &condition.kind {
            TermKind::Apply(Op::And, parts) => &parts[..],
            _ => std::slice::from_ref(condition),
        });
        for conjunct in conjuncts {
            requirements.extend(if_inside(&|| inner.holds_inside(conjunct))?);
            requirements.push(Requirement::Condition(inner.code(conjunct)?));
        }
        for change in changes {
            requirements.extend(if_inside(&|| inner.change_inside(change))?);
        }
        let mut seen = std::collections::HashSet::new();
        requirements
            .retain(|each| !matches!(each, Requirement::Condition(code) if !seen.insert(code.to_string())));
        let changes = concatenate(changes.iter().map(|change| inner.change(change)).try_gather()?);
        let arguments = inner.locals.iter().map(|name| (name.clone(), "Int")).gather();
        Ok((arguments, requirements, self.clipped(rule, changes)?))
    }

    fn change(&self, change: &Change) -> Export<Code> {
        let (inner, ranges) = self.within(&change.clause.binders)?;
        let amount = inner.code(&change.amount)?;
        let to_place = |place: Code| {
            Ok(match change.action {
                _ if change.is_flip => Code::call(".flip", [&place]),
                Action::Add => Code::call(".add", [&place, &amount]),
                Action::Multiply => Code::call(".multiply", [&place, &amount]),
                Action::Set => Code::call(".set", [&place, &amount]),
                Action::Swap => return Err(Omission::beyond()),
            })
        };
        let items: Vec<Code> =
            change.targets.iter().map(|target| inner.place(target).and_then(to_place)).try_gather()?;
        Ok(collect(&ranges, inner.condition(&change.clause)?.as_ref(), &items))
    }

    fn clipped(&self, rule: &MoveRule, effect: Code) -> Export<Code> {
        Ok(match rule.edge {
            Edge::Clipped if self.definitions.rules().is_tiling() => Code::new(
                Grip::Application,
                format!("{}.filter (· ∈ {})", effect.tight(), self.defined("places")?),
            ),
            Edge::Clipped => Code::call("clipped", [&self.defined("places")?, &effect]),
            _ => effect,
        })
    }

    fn drawn(&self, rule: &MoveRule, index: usize) -> Export<Parts> {
        let (rules, mut picture) =
            (self.definitions.rules(), self.defined(&format!("picture{}", index + 1))?);
        let (mut arguments, mut requirements, at) = (Vec::new(), Vec::new(), index_names(rules));
        let [mirrored, turns, down, across, amount] =
            ["mirrored", "turns", "y", "x", "amount"].map(|name| names::fresh(name, rules));
        if rule.reflected {
            picture = Code::call(format!("{}.mirrored", picture.tight()), [&Code::atom(&mirrored)]);
            arguments.push((mirrored.clone(), "Bool"));
            requirements.push(Requirement::Mirrored(mirrored));
        }
        if rule.rotated {
            picture = Code::call(format!("{}.turned", picture.tight()), [&Code::atom(&turns)]);
            arguments.push((turns.clone(), "Nat"));
            let choices = if at.len() == 1 { "[0, 2]" } else { "[0, 1, 2, 3]" };
            requirements.push(Requirement::Member(Range::over(&[turns], Code::atom(choices))));
        }
        arguments.extend(at.iter().map(|name| (name.clone(), "Int")));
        requirements.push(Requirement::Member(Range::over(&at, self.defined("board")?)));
        let (method, row) = (
            if rule.edge == Edge::Clipped { "centredOn" } else { "placedAt" },
            if at.len() == 1 { " 1" } else { "" },
        );
        let entries = Code::call(format!("{}.{method}{row}", picture.tight()), &atoms(&at));
        let cell = self.cell(&atoms(&[down.clone(), across.clone()])[2 - at.len()..])?;
        let item = if rules.is_tiling() { cell } else { Code::call(".add", [&cell, &Code::atom(&amount)]) };
        let each = Range::over(&[down, across, amount], entries);
        Ok((arguments, requirements, self.clipped(rule, collect(&[each], None, &[item]))?))
    }
}

type Parts = (Vec<(String, &'static str)>, Vec<Requirement>, Code);
