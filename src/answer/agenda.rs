//! Answers the easy questions first, so that a hard one cannot use up the limit that they all share.

use std::cell::Cell;

use super::{Groundwork, Verdict, answer};
use crate::base::budget::{Budget, Limit};
use crate::base::diagnostic::Problem;
use crate::base::gather::Gather;
use crate::base::order::Order;
use crate::model::Family;

/// A question that needs more steps is put off, and begun again when all have had their turn.
const STEPS_IF_EASY: u64 = 20_000_000;

/// How far the questions have come.
#[derive(Clone, Copy)]
pub struct Tally {
    pub current: usize,
    pub answered: usize,
    pub questions: usize,
}

impl Tally {
    /// For work that is not made of questions.
    pub const SINGLE: Tally = Tally { current: 0, answered: 0, questions: 1 };
}

/// The verdicts, in the order of the questions. Fails only if the puzzle itself is wrong.
pub fn answer_all<'a>(family: &'a Family<'a>, tally: &Cell<Tally>) -> Result<Vec<Verdict>, Problem> {
    let (questions, groundwork) = (&family.rules.questions, Groundwork::default());
    let work_on = |current: usize, answered: usize| {
        tally.set(Tally { current, answered, questions: questions.len() });
        answer(family, &questions[current], &groundwork)
    };
    let (mut verdicts, mut hard) = (Vec::new(), Vec::new());
    for place in 0..questions.len() {
        let is_only_one_left = verdicts.len() + 1 == questions.len();
        let easy = (!is_only_one_left).then(|| if_easy(family.budget, || work_on(place, verdicts.len())));
        match easy.flatten() {
            Some(verdict) => verdicts.push((place, verdict?)),
            None => hard.push(place),
        }
    }
    for place in hard {
        verdicts.push((place, work_on(place, verdicts.len())?));
    }
    verdicts.order_by_key(|(place, _)| *place);
    Ok(verdicts.into_iter().map(|(_, verdict)| verdict).gather())
}

/// `None` if the steps ran out, since more might have given another result; unless no more are to be had.
fn if_easy<T>(budget: &Budget<'_>, work: impl FnOnce() -> T) -> Option<T> {
    let (result, ran_out) = budget.within(STEPS_IF_EASY, || (work(), budget.poll_now() == Err(Limit::Steps)));
    (!ran_out || budget.poll_now() == Err(Limit::Steps)).then_some(result)
}
