//! A question's part of the file: a theorem for each fact, and one that states the answer from them.

use itertools::Itertools;

use super::case::{Case, Lemmas};
use super::code::{comment, remark};
use super::definitions::Definitions;
use super::whole::{MOST_CASES, answer};
use super::{Export, Omission};
use crate::answer::{Used, Verdict, Verified, instance_of};
use crate::model::Fault;
use crate::puzzle::{Form, Query, Question, TermKind};

pub struct Section {
    question: String,
    pub theorems: Vec<String>,
    /// What the theorems leave out.
    pub omission: Option<String>,
}

impl Section {
    pub fn text(&self) -> String {
        let opening = [comment(&self.question)]
            .into_iter()
            .chain(self.omission.iter().map(|text| remark(text)))
            .join("\n");
        format!("{opening}\n{}", self.theorems.join("\n\n")).trim_end().to_owned()
    }
}

/// The answer, if it is of a kind whose facts may have theorems.
pub fn exportable<'v>(question: &Question, verdict: &'v Verdict) -> Export<&'v Verified> {
    let is_exported = |query: Query| {
        matches!(query, Query::Reachable | Query::Tileable | Query::FewestMoves | Query::AlwaysSolvable)
    };
    let verified = match verdict {
        Verdict::Verified(verified) if verified.bound.is_none() => verified,
        _ => return Err(Omission::new("it is not proved")),
    };
    let other = verified.facts.iter().map(|fact| fact.query).find(|query| !is_exported(*query));
    Err(Omission::new(match other {
        _ if question.is_about_play() => "it is about a quantity, or about what can happen".into(),
        _ if verified.all_sizes.is_some() || !verified.branches.is_empty() => {
            "its proof is for all sizes".into()
        }
        _ if verified.counterexample.is_none() && question.is_open() => "it is about an open range".into(),
        _ if verified.counterexample.is_none() && question.every_start => "it is about every start".into(),
        Some(query) => format!("it is about `{}`", query.words()),
        None if verified.facts.is_empty() => "it is not about reaching a goal or tiling a board".into(),
        None if verified.facts.len() > MOST_CASES => format!("it has more than {MOST_CASES} cases"),
        None => return Ok(verified),
    }))
}

pub fn section<'a>(
    definitions: &Definitions<'a>,
    lemmas: &Lemmas,
    number: usize,
    question: &Question,
    verdict: &Verdict,
) -> Section {
    let mut theorems = Vec::new();
    let result = exportable(question, verdict).and_then(|verified| {
        definitions.rules().is_flat().then_some(()).ok_or_else(Omission::beyond)?;
        let case = |fact: &Used| {
            let instance = instance_of(definitions.family, &fact.case).map_err(|_| Fault::Varies)?;
            Case::new(definitions, lemmas, instance).theorem(fact)
        };
        let is_the_answer = question.form == Form::Ask && matches!(question.body.kind, TermKind::Query(..));
        let (mut names, mut shortfall) = (Vec::new(), Ok(()));
        for (index, fact) in verified.facts.iter().enumerate() {
            let whole = case(fact).and_then(|theorem| {
                let name = if is_the_answer && theorem.shortfall.is_none() {
                    format!("answer{number}")
                } else {
                    format!("answer{number}_{}", index + 1)
                };
                theorems.push(theorem.text(&name));
                names.push(name);
                theorem.shortfall.map_or(Ok(()), Err)
            });
            shortfall = shortfall.and(whole);
        }
        shortfall?;
        if !is_the_answer {
            let whole = answer(definitions, lemmas, question, verified, &names);
            let whole = whole.map_err(|_| {
                Omission::new("its queries have theorems, but the answer as a whole has none")
            })?;
            theorems.push(whole.text(&format!("answer{number}")));
        }
        Ok(())
    });
    let omission = result.err().map(|Omission(reason)| match theorems.is_empty() {
        true => format!("Question {number} has no Lean export yet: {reason}."),
        false => format!("Question {number} has a Lean export only in part: {reason}."),
    });
    Section { question: question.span.text(definitions.family.source).into(), theorems, omission }
}
