//! How far an open range must be tried, so that all the rest only repeats what was seen.

use crate::model::{Family, Fault, Flow, Oracle, Outcome, Periodicity, Reach};
use crate::puzzle::{Question, Source};

/// Evaluates the question with its binder left open. `None` unless it has just one open range, and its
/// body is seen to repeat along it.
pub fn periodicity<'a>(
    family: &'a Family<'a>,
    question: &Question,
    oracle: &dyn Oracle,
) -> Outcome<Option<Periodicity>> {
    let open = question.binders.iter().filter(|binder| matches!(binder.source, Source::From(_))).count();
    let Some(from) = family.last_opening(question, oracle)?.filter(|_| open == 1 && !question.every_start)
    else {
        return Ok(None);
    };
    let mut periodicity = Periodicity::new(from);
    let walk = family.each_case(question, oracle, Reach::Open, &mut |scope| {
        periodicity.cover(&scope.value(&question.body)?).map(|()| Flow::Continue).ok_or(Fault::Varies)
    });
    match walk {
        Ok(_) => Ok(Some(periodicity)),
        Err(Fault::Limit(limit)) => Err(limit.into()),
        // An error may lie in a branch that no actual value takes.
        Err(_) => Ok(None),
    }
}
