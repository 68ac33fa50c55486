//! Why evidence is not accepted.

use crate::base::budget::Limit;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::text::excerpt;
use crate::certificate::Counterexample;
use crate::kernel::Gap;
use crate::model::Fault;
use crate::puzzle::Question;

/// Why evidence is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("the answer cannot be read: {0}")]
    Unreadable(String),
    #[error("the certificate has {answers} answers, but the puzzle has {questions} questions")]
    Miscounted { answers: usize, questions: usize },
    #[error("the evidence gives the value {0}, not the value stated")]
    WrongValue(String),
    #[error("`{0}` is not a query")]
    UnknownQuery(String),
    #[error("the puzzle has no parameter `{}`", excerpt(.0))]
    UnknownParameter(String),
    #[error("this kind of evidence cannot settle `{0}` in this case")]
    WrongRule(&'static str),
    #[error("the evidence does not apply: {0}")]
    Inapplicable(String),
    #[error("the evidence names a coordinate or a relation that does not exist")]
    OutOfRange,
    #[error("the puzzle has no move {}", excerpt(&.0.to_string()))]
    UnknownMove(MoveName),
    #[error("a modulus or a count is negative")]
    Negative,
    #[error("the weighted sum changes when coordinate {0} wraps round")]
    ChangedByWrapping(usize),
    #[error("move {} changes the weighted sum by {}", .0, excerpt(&.1.to_string()))]
    ChangedByMove(MoveName, Int),
    #[error("no invariant tells the start from every goal position")]
    NotSeparated,
    #[error("move {0} is not legal in every position")]
    NotAlwaysLegal(MoveName),
    #[error("the moves do not end at the goal")]
    GoalMissed,
    #[error("the relation for coordinate {0} does not define it from earlier ones")]
    BadPivot(usize),
    #[error("a relation that is not spare defines no coordinate")]
    BadChase,
    #[error("the moduli are not invariant factors in rising order")]
    BadModuli,
    #[error("a relation is not zero in the claimed quotient")]
    RelationSurvives,
    #[error("the generator or witness of invariant {0} has the wrong values")]
    NotIndependent(usize),
    #[error("a combination of relations does not add up to the vector claimed")]
    WrongCombination,
    #[error("the basis is not in echelon form, or does not span every move")]
    BadBasis,
    #[error("the exponent may still divide the invariant")]
    NotTooLarge,
    #[error("the evidence does not show who wins from {0}, or shows it wrongly")]
    Misjudged(String),
    #[error("the weighted sum does not fall with every move, or may fall for ever")]
    MayNotEnd,
    #[error("play can go on for ever, so there is no Grundy value")]
    Endless,
    #[error("the value given for a heap of {0} does not follow from the smaller ones")]
    WrongHeapValue(usize),
    #[error("coordinate {0} cannot be marked where the list of safe moves has it")]
    NotSafe(usize),
    #[error("after the safe moves, the goal is reached or is one move away")]
    GoalWithinReach,
    #[error("marking coordinate {0} is not among the safe moves, yet need not hand over the win")]
    NotFatal(usize),
    #[error("move {} is not legal where it is made", excerpt(&.0.to_string()))]
    IllegalMove(MoveName),
    #[error("a block is not legal as often as it is repeated")]
    IllegalRepeat,
    #[error("no obstacle rules out one of the goal's alternatives")]
    NotExcluded,
    #[error("the case analysis is unfinished, or goes on after its end")]
    BadTree,
    #[error("move {0} can raise a weight that should never rise")]
    WeightRises(MoveName),
    #[error("the set of remainders misses the start, is left by a move, or holds a goal position")]
    NotClosed,
    #[error("the search reaches the goal after {0} moves")]
    GoalFound(usize),
    #[error("the tiles do not cover every square exactly once")]
    BadTiling,
    #[error("the combinations that do nothing are wrong or incomplete")]
    BadKernel,
    #[error("another solution has only {0} moves")]
    NotShortest(u64),
    #[error("an automaton's table is ragged, or its verdict changes on reading leading zeros")]
    BadAutomaton,
    #[error("the start is beyond the bounds given, or a move leads beyond them")]
    OutOfBounds,
    #[error("some move does not go down in the order given, so play may not end")]
    NoDescent,
    #[error("the automaton does not give just the cells that can be marked without handing over the win")]
    NotTheSafeCells,
    #[error("a safe cell is not reached within the number of moves given")]
    SafeCellUnreached,
    #[error("the automaton does not follow the circle's recurrence")]
    WrongSurvivor,
    #[error("the pattern does not repeat with the period given")]
    NoRepeat,
    #[error("the calculation does not go through: {0}")]
    Unshown(String),
    #[error("the move does to the quantity just what the query says")]
    NoBreach,
    #[error("the moves do not come back to where they set out, or do not end where no move is left")]
    WrongEnd,
    #[error("the branches overlap, leave out infinitely many cases, or do not suit the question")]
    BadBranches,
    #[error("the claim fails for {0}")]
    ClaimFails(String),
    #[error("the counterexample is not a case in which the claim fails")]
    NoCounterexample,
    #[error("the evidence does not cover the whole open range")]
    RangeNotCovered,
    #[error("the bound leaves no case to check, or the question has no open range")]
    BadBound,
}

impl Rejection {
    pub(super) fn fails(question: &Question, failure: &Counterexample) -> Rejection {
        let binders =
            question.names().zip(&failure.binders).map(|(name, value)| format!("{} = {value}", name.text));
        let place =
            itertools::join(binders.chain(question.every_start.then(|| "one start".to_owned())), ", ");
        Rejection::ClaimFails(if place.is_empty() { "this puzzle".into() } else { excerpt(&place) })
    }

    pub(super) fn misjudged(position: &[Int]) -> Rejection {
        Rejection::Misjudged(format!(
            "the position ({})",
            excerpt(&itertools::join(position.iter().take(40), ", "))
        ))
    }
}

/// The evidence is wrong; or the checker could not finish, which says nothing against it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    Rejected(Rejection),
    Fault(Fault),
}

impl Refusal {
    /// For an error met where only the certificate led the checker: the puzzle itself may be fine.
    pub(super) fn blaming_the_evidence(self) -> Refusal {
        match self {
            Refusal::Fault(Fault::Input(problem) | Fault::OffBoard(problem)) => {
                Rejection::Inapplicable(problem.message).into()
            }
            refusal => refusal,
        }
    }
}

pub type Checked<T> = Result<T, Refusal>;

pub fn require(holds: bool, otherwise: Rejection) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise.into()) }
}

impl From<Rejection> for Refusal {
    fn from(rejection: Rejection) -> Refusal {
        Refusal::Rejected(rejection)
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        match fault {
            Fault::Unsettled(_) | Fault::Varies => {
                Rejection::Inapplicable(fault.reason().unwrap_or_default()).into()
            }
            fault => Refusal::Fault(fault),
        }
    }
}

impl From<Gap<'_>> for Refusal {
    fn from(gap: Gap<'_>) -> Refusal {
        gap.reason().map_or_else(Refusal::Fault, |why| Rejection::Unshown(why).into())
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Refusal {
        Refusal::Fault(limit.into())
    }
}
