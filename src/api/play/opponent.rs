//! The prover as a player: it wins where it can, and otherwise holds a draw where it can.

use std::rc::Rc;

use serde::Serialize;

use super::choices::in_words;
use super::inquiry::Inquirer;
use super::written;
use crate::answer::inquiry::{fate, winning_positions};
use crate::answer::{Finding, Verdicts, Verified};
use crate::base::int::Int;
use crate::language::syntax::Query;
use crate::model::{Fate, Fault, Flow, Instance, Outcome};

/// The steps allowed for each of: who wins here, trying the options in turn, and asking for the winning moves.
const STEPS_FOR_AN_INQUIRY: u64 = 1_000_000_000;
const MOST_OPTIONS: usize = 4000;

/// The prover's move.
#[derive(Debug, Serialize)]
pub struct Reply {
    position: Vec<String>,
    words: String,
    /// What is proved of the prover's prospects after it: `wins`, `draws`, `loses` or `unknown`.
    outlook: &'static str,
}

pub fn reply(instance: &Rc<Instance<'_>>, inquirer: &Inquirer, position: &[Int]) -> Outcome<Reply> {
    let (layout, mut options) = (instance.layout()?, Vec::new());
    let listed = instance.each_turn(position, &mut |_, next| {
        options.push(next);
        Ok(if options.len() < MOST_OPTIONS { Flow::Continue } else { Flow::Stop })
    });
    let Some(first) = options.first() else {
        return listed.and(Err(Fault::Unsettled("there is no move to make".into())));
    };
    let ask = |query| inquirer.about(layout, position, query, &Inquirer::budget(STEPS_FOR_AN_INQUIRY));
    let here = ask(Query::FirstPlayerWins);
    let option_that_is = |wanted: Fate| {
        let budget = Inquirer::budget(STEPS_FOR_AN_INQUIRY);
        let fate_of = |next: &[Int]| {
            let asked = || inquirer.about(layout, next, Query::FirstPlayerWins, &budget);
            let judged = here.as_ref().and_then(|here| judged(instance, here, next));
            judged.or_else(|| fate(instance, next, &asked()?))
        };
        options.iter().find(|next| fate_of(next) == Some(wanted)).cloned()
    };
    let best = here.as_ref().and_then(|here| match fate(instance, position, here)? {
        Fate::Won => best_in_table(here, position)
            .or_else(|| option_that_is(Fate::Lost))
            .or_else(|| winning_positions(&ask(Query::WinningMoves)?).first().cloned())
            .map(|next| (next, "wins")),
        Fate::Drawn => option_that_is(Fate::Drawn).map(|next| (next, "draws")),
        Fate::Lost => Some((first.clone(), "loses")),
    });
    let (next, outlook) = best.unwrap_or_else(|| (first.clone(), "unknown"));
    Ok(Reply { words: in_words(instance, layout, position, &next), position: written(&next), outlook })
}

/// The fate of any position, if the proof was one for every start.
fn judged(instance: &Rc<Instance<'_>>, verified: &Verified, position: &[Int]) -> Option<Fate> {
    verified.facts.iter().find_map(|fact| match &fact.finding {
        Finding::Game(judge) if judge.bound.is_none() => Some(judge.standing(instance, position).ok()?.0),
        _ => None,
    })
}

/// Where play can loop, not every move to a lost position brings the win nearer. A table's does.
fn best_in_table(verified: &Verified, start: &[Int]) -> Option<Vec<Int>> {
    verified.facts.iter().find_map(|fact| match &fact.finding {
        Finding::Played(_, played) => played.best.clone(),
        Finding::Game(judge) => match &judge.verdicts {
            Verdicts::Table(graph, _) => Some(graph.position(graph.best_option(graph.find(start)?)?)),
            _ => None,
        },
        _ => None,
    })
}
