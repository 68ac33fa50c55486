//! Puts a question's facts together into one proof.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use itertools::Itertools;

use super::circles::MOST_COUNTED_OUT;
use super::conclusion::conclusion;
use super::document::{Block, lead, paragraph};
use super::question::table;
use super::rules::run_together;
use super::scene::Scene;
use super::structure;
use super::words::{count, number, short_list, tight, tuple};
use crate::answer::{Finding, Used, Verdict, Verified, instance_of};
use crate::base::int::Int;
use crate::certificate::{Counterexample, Evidence, Invariant, Powers, Stuck};
use crate::language::syntax::{ExprKind, Form, Query, Question};
use crate::model::{Family, Fault, Instance, Outcome, Setting, StartChoice, Value};

/// Of arguments of one kind, up to this many are all written out. Of more, one stands for the rest.
const MOST_ALIKE: usize = 6;
const MOST_ALIKE_IF_LONG: usize = 3;

/// Something that need be explained only once.
#[derive(PartialEq, Eq, Hash)]
pub enum Told {
    Invariant(Vec<Setting>, Invariant),
    CompleteSet(Setting, Vec<Invariant>),
    Powers(Setting, Powers),
    Whole(Query, Setting, Arc<Evidence>),
    /// A game from every start, and whether it was told by Grundy values.
    Game(Setting, Arc<Evidence>, bool),
    /// The table that was made for this start.
    Table(Vec<Int>, Setting),
    /// A circle's seats, its step and a turn.
    Count([Int; 3]),
    /// A circle's lowest seat, its seats, its step, and the seat counted "one".
    Rounds([Int; 4]),
    Lemma(&'static str),
    /// A lemma for all sizes: the parameters that it sets, and its evidence as a certificate has it.
    Pattern(BTreeMap<String, Int>, String),
}

pub struct Writer<'a> {
    pub family: &'a Family<'a>,
    question: usize,
    told: HashMap<Told, usize>,
}

/// Facts that one argument covers.
struct Group<'v, 'a> {
    first: &'v Used,
    instances: Vec<Rc<Instance<'a>>>,
}

impl<'a> Writer<'a> {
    pub fn new(family: &'a Family<'a>) -> Writer<'a> {
        Writer { family, question: 0, told: HashMap::new() }
    }

    /// Where this was explained, if it was; otherwise notes that it is being explained now.
    pub fn told_before(&mut self, what: Told) -> Option<String> {
        // Where several sums were called S, a pointer to one of them would be ambiguous.
        let sums_in = |question: &usize| {
            self.told
                .iter()
                .filter(|(told, own)| matches!(told, Told::Invariant(..)) && *own == question)
                .count()
        };
        match self.told.get(&what) {
            Some(question) if matches!(what, Told::Invariant(..)) && sums_in(question) > 1 => None,
            Some(question) if *question == self.question => Some("above".into()),
            Some(question) => Some(format!("in question\u{A0}{}", question + 1)),
            None => self.told.insert(what, self.question).and(None),
        }
    }

    pub fn section(&mut self, index: usize, verdict: &Verdict) -> Outcome<Vec<Block>> {
        self.question = index;
        let question = &self.family.rules.questions[index];
        let verified = match verdict {
            Verdict::Verified(verified) => verified,
            Verdict::Undecided(reason) => return Ok(vec![paragraph(format!("Reason: {reason}."))]),
            Verdict::Rejected(rejection) => return Ok(vec![paragraph(format!("Reason: {rejection}."))]),
        };
        let mut argument = self.counterexample(verified)?;
        let (steps, remarks) = match &verified.all_sizes {
            Some(all) => (self.for_all_sizes(question, verified, all)?, Vec::new()),
            None => self.case_by_case(question, verified)?,
        };
        argument.extend(steps);
        let mut argument = run_together(argument);
        let opening = if verified.bound.is_some() { "What was checked." } else { "Proof." };
        match argument.first_mut() {
            Some(Block::Paragraph { lead: own, .. }) => {
                *own = Some(own.as_ref().map_or(opening.into(), |own| format!("{opening} {own}")))
            }
            _ => argument.insert(0, lead(opening)),
        }
        match argument.last_mut() {
            _ if verified.bound.is_some() => {}
            Some(Block::Paragraph { ends_proof, .. }) => *ends_proof = true,
            _ => argument.push(Block::Paragraph {
                lead: None,
                text: "That completes the proof.".into(),
                ends_proof: true,
            }),
        }
        Ok([table(self.family, question, verified), argument, remarks].concat())
    }

    /// The argument, and any remarks to follow it.
    fn case_by_case(
        &mut self,
        question: &Question,
        verified: &Verified,
    ) -> Outcome<(Vec<Block>, Vec<Block>)> {
        let (mut argument, remarks) = self.facts(question, verified)?;
        argument.extend(self.running_totals(question, verified)?);
        if let Some(conclusion) = conclusion(self.family, question, verified) {
            let has_steps = verified
                .facts
                .iter()
                .any(|fact| fact.query.is_about_a_game() || fact.query.is_about_a_circle());
            argument.extend(has_steps.then(|| lead("Conclusion.")));
            argument.push(paragraph(conclusion));
        }
        Ok((argument, remarks))
    }

    /// The instance in which a claim fails.
    fn refuting(&self, found: &Counterexample) -> Rc<Instance<'a>> {
        let question = &self.family.rules.questions[self.question];
        let sets = question.binders.iter().flat_map(|binder| &binder.sets).zip(&found.binders);
        let setting =
            sets.filter_map(|(parameter, value)| Some(((*parameter)?, Value::Number(value.clone()))));
        let start =
            found.start.as_ref().map_or(StartChoice::Declared, |start| StartChoice::Given(start[..].into()));
        self.family.instance(setting.collect(), start)
    }

    fn counterexample(&self, verified: &Verified) -> Outcome<Vec<Block>> {
        let Some(found @ Counterexample { start: Some(start), .. }) = &verified.counterexample else {
            return Ok(Vec::new());
        };
        Ok(Scene::new(&self.refuting(found))?
            .shown("Start with", &start.iter().cloned().map(Some).collect_vec()))
    }

    /// The argument for `stays positive`, which needs no evidence.
    fn running_totals(&mut self, question: &Question, verified: &Verified) -> Outcome<Vec<Block>> {
        match &verified.counterexample {
            _ if !question.mentions(&|kind| matches!(kind, ExprKind::StaysPositive(_))) => Ok(Vec::new()),
            _ if verified.starts.by_cycle_lemma => Ok(self.cycle_lemma()),
            Some(found) if !question.sets_parameters_inside() => self.good_cells(&self.refuting(found)),
            None if !question.every_start && !question.sets_parameters() => {
                self.good_cells(&self.family.plain())
            }
            _ => Ok(vec![paragraph(
                "From a cell, the running total stays positive exactly if the total just before it is below all later ones, once round.",
            )]),
        }
    }

    /// "n = 5", for the parameters that binders set.
    pub fn case_label(&self, instance: &Rc<Instance<'a>>) -> String {
        let name = |parameter: &usize| &self.family.rules.parameters[*parameter].name.text;
        let set = instance.setting.iter().filter_map(|(parameter, value)| {
            Some(tight(format!("{} = {}", name(parameter), number(value.as_number()?))))
        });
        let start = match &instance.start_choice {
            StartChoice::Given(start) => {
                Some(format!("start ({})", short_list(start.iter().map(number), "", 16).replace("  ", ", ")))
            }
            _ => None,
        };
        set.chain(start).join(", ")
    }

    fn cases_label(&self, instances: &[Rc<Instance<'a>>]) -> String {
        let names = instances[0].setting.iter().filter(|(_, value)| value.as_number().is_some());
        let names = names
            .map(|(parameter, _)| self.family.rules.parameters[*parameter].name.text.clone())
            .collect_vec();
        if instances.len() == 1 || instances[0].start_choice != StartChoice::Declared {
            return if instances.len() == 1 {
                self.case_label(&instances[0])
            } else {
                count(instances.len(), "start")
            };
        }
        let values = instances.iter().map(|instance| {
            tuple(instance.setting.values().filter_map(|value| value.as_number().map(number)).collect())
        });
        let total = if instances.len() > 20 {
            format!(" ({})", count(instances.len(), "case"))
        } else {
            String::new()
        };
        format!("{}\u{A0}=\u{A0}{}{total}", tuple(names), short_list(values, "and", 20))
    }

    /// Cases share an argument if they share an invariant and the board that it is drawn on.
    fn groups<'v>(&self, verified: &'v Verified) -> Outcome<Vec<Group<'v, 'a>>> {
        let (mut groups, mut places) = (Vec::<Group<'v, 'a>>::new(), HashMap::new());
        for (index, fact) in verified.facts.iter().enumerate() {
            let instance = instance_of(self.family, &fact.case).map_err(|_| Fault::Varies)?;
            let stuck_at =
                if let Evidence::Stuck(stuck) = &*fact.evidence { Some(&stuck.start) } else { None };
            let key = match &*fact.evidence {
                Evidence::Invariants(invariants) | Evidence::Stuck(Stuck { invariants, .. })
                    if invariants.len() == 1 =>
                {
                    let fresh = instance.with_start(instance.start_choice.clone());
                    let primes = if self.family.rules.may_multiply() {
                        fresh.invariant_cosets()?.0.primes.clone()
                    } else {
                        BTreeMap::new()
                    };
                    let board = fresh
                        .layout()?
                        .board
                        .as_ref()
                        .map(|board| (board.corner, board.extent, board.holes()));
                    Ok((fact.query, invariants, stuck_at, board, primes))
                }
                _ => Err(index),
            };
            let place = *places.entry(key).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group { first: fact, instances: Vec::new() });
            }
            groups[place].instances.push(instance);
        }
        Ok(groups)
    }

    /// The arguments for the facts, and any remarks to follow the proof.
    fn facts(&mut self, question: &Question, verified: &Verified) -> Outcome<(Vec<Block>, Vec<Block>)> {
        let groups = self.groups(verified)?;
        let is_sole = groups.len() == 1
            && (question.form == Form::Ask
                || verified.counterexample.is_some()
                || groups[0].instances.len() == verified.cases);
        let kind =
            |group: &Group<'_, '_>| (group.first.query, std::mem::discriminant(&*group.first.evidence));
        let mut blocks = Vec::new();
        for wanted in groups.iter().map(kind).unique() {
            let alike = groups.iter().filter(|group| kind(group) == wanted).collect_vec();
            let is_long = matches!(
                *alike[0].first.evidence,
                Evidence::Span(_)
                    | Evidence::MixedRank(_)
                    | Evidence::Census(_)
                    | Evidence::Sequence(_)
                    | Evidence::Fewest(..)
            );
            let is_long = is_long || wanted.0.is_about_a_game() || wanted.0.is_about_a_circle();
            let most = if is_long { MOST_ALIKE_IF_LONG } else { MOST_ALIKE };
            let example = alike
                .iter()
                .position(|group| is_worth_showing(group))
                .or_else(|| alike.iter().position(is_not_tiny))
                .unwrap_or(0);
            let shown = if alike.len() <= most { &alike[..] } else { &alike[example..=example] };
            // Arguments on different boards can still come out in the same words.
            let mut written: Vec<(Vec<Block>, Vec<Rc<Instance<'a>>>)> = Vec::new();
            for group in shown {
                let argument = self.argue(group.first, &group.instances)?;
                match written.iter_mut().find(|(earlier, _)| *earlier == argument) {
                    Some((_, instances)) => instances.extend(group.instances.iter().cloned()),
                    None => written.push((argument, group.instances.clone())),
                }
            }
            for (argument, instances) in written {
                let label = if is_sole { String::new() } else { self.cases_label(&instances) };
                let opening = match question.as_rotation(self.family.rules) {
                    Some(_) => "First try",
                    None if shown.len() < alike.len() => "For example,",
                    None => "For",
                };
                match label.is_empty() {
                    true => blocks.extend((!blocks.is_empty()).then(|| lead("Next."))),
                    false => blocks.push(lead(format!("{opening} {label}."))),
                }
                blocks.extend(argument);
            }
            let others: usize = alike.iter().map(|group| group.instances.len()).sum::<usize>()
                - shown.iter().map(|group| group.instances.len()).sum::<usize>();
            if others > 0 {
                let text = format!(
                    "{} more {}; the certificate holds each.",
                    others,
                    settled_by(&alike[0].first.evidence)
                );
                blocks.extend([lead("Likewise."), paragraph(text)]);
            }
        }
        let remarks = match &groups[..] {
            [only] if is_sole => self.remarks(only)?,
            _ => Vec::new(),
        };
        Ok((blocks, remarks))
    }

    fn remarks(&self, group: &Group<'_, 'a>) -> Outcome<Vec<Block>> {
        let Evidence::Stuck(stuck) = &*group.first.evidence else { return Ok(Vec::new()) };
        Ok(stuck
            .census
            .iter()
            .filter_map(|census| structure::tally(&group.instances[0], census).ok())
            .map(paragraph)
            .collect())
    }
}

fn is_not_tiny(group: &&Group<'_, '_>) -> bool {
    group.instances[0].layout().is_ok_and(|layout| layout.cells() > 4)
}

fn is_worth_showing(group: &Group<'_, '_>) -> bool {
    match &*group.first.evidence {
        Evidence::Span(structure) | Evidence::Census(structure) => {
            structure.complete_set.as_ref().is_some_and(|set| !set.is_empty())
        }
        Evidence::MoveCounts(counts) => counts.len() > 4,
        Evidence::Sequence(blocks) | Evidence::Fewest(blocks, _) => blocks.len() > 4,
        Evidence::GameTable(table) => {
            table.losing.is_some()
                || matches!(&group.first.finding, Finding::Played(_, played) if played.positions > 30)
        }
        Evidence::SafeMoves(safe) => safe.len() > 4,
        Evidence::Recurrence {} | Evidence::PowerOfTwo(_) => {
            group.instances[0].circle().is_ok_and(|circle| {
                circle.step > Int::ONE
                    && circle.seats.to_usize().is_some_and(|seats| {
                        (10..=MOST_COUNTED_OUT).contains(&seats) && !seats.is_power_of_two()
                    })
            })
        }
        _ => true,
    }
}

fn settled_by(evidence: &Evidence) -> &'static str {
    match evidence {
        Evidence::Invariants(_) | Evidence::Stuck(_) => "cases are ruled out by invariants of their own",
        Evidence::MoveCounts(_) | Evidence::Sequence(_) | Evidence::Tiling(_) => {
            "cases have solutions of their own"
        }
        Evidence::Span(_) | Evidence::MixedRank(_) | Evidence::Census(_) => {
            "cases are settled by the same elimination"
        }
        _ => "cases are settled in the same way",
    }
}
