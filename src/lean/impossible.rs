//! Proofs that the goal is out of reach: what stays true after any moves, and that it is false at the goal.
//!
//! Each gives tactics that derive `False` from `played : rules.play moves start = some p`, `reached : goal p`
//! and `bounds : rules.InBounds start`; for a lower bound, also from `short : moves.length < n`.

use itertools::Itertools;

use super::case::{BY_COMPUTING, Case};
use super::code::{Code, Grip, indented};
use super::each_move::is_linear;
use super::weights::Sum;
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Branch, ClosedSet, Evidence, Invariant, Obstacle};
use crate::model::{Residual, Target, Value};
use crate::puzzle::Op;

const MOST_PLACES_IN_ARITHMETIC: usize = 150;

/// The members of a closed set, times the places. Lean's time grows very fast with it.
const MOST_REMAINDERS: usize = 16;

/// Lean goes through the cases of each test in a `count`, unless it is of a value that is 0 or 1.
const MOST_TESTS: usize = 8;
const ON_BITS: &str = " <;> (try simp +contextual [each_bit])";

/// `omega` is incomplete. Where it gives up, it can still try this many positions one by one.
const MOST_POSITIONS_TO_TRY: usize = 256;

/// Something that is true of the position `p` after the moves.
pub struct Known {
    pub statement: String,
    /// Tactics, the last of which proves it.
    pub proof: String,
    /// The weighted sums that it speaks of, if it speaks of nothing else.
    pub sums: Option<Vec<Sum>>,
}

impl Case<'_, '_> {
    pub fn out_of_reach(&self, evidence: &Evidence) -> Export<String> {
        let by_invariant = match evidence {
            Evidence::Invariants(invariants) => self.by_invariants(invariants),
            Evidence::Obstacles(obstacles) => self.by_obstacles(obstacles, None),
            Evidence::Residues(set) => self.closed(set).and_then(|known| self.not_the_goal(&[known], None)),
            Evidence::Exhaustive(search) => return self.by_search(&search.monovariants, None),
            _ => return self.by_search(&[], None),
        };
        by_invariant.or_else(|omission| self.by_search(&[], None).map_err(|_| omission))
    }

    pub fn by_invariants(&self, invariants: &[Invariant]) -> Export<String> {
        if !self.instance.goal_alternatives()?.is_empty() {
            let (vectors, _) = self.instance.invariant_cosets()?;
            if vectors.multiplies() {
                return self.by_exponents(&vectors, invariants);
            }
        }
        self.not_the_goal(
            &invariants.iter().map(|invariant| self.kept(invariant)).gather::<Export<Vec<_>>>()?,
            None,
        )
    }

    /// With `fewest`, shows only that fewer moves do not do.
    pub fn by_obstacles(&self, obstacles: &[Obstacle], fewest: Option<&Int>) -> Export<String> {
        let mut known = Vec::new();
        for obstacle in obstacles {
            match obstacle {
                Obstacle::Invariant(invariant) => known.push(self.kept(invariant)?),
                Obstacle::Together { invariants, .. } => invariants
                    .iter()
                    .try_for_each(|invariant| self.kept(invariant).map(|kept| known.push(kept)))?,
                Obstacle::Shortfall(branches) => match &branches[..] {
                    [Branch::Weight(weight)] => known.push(self.bounded(&weight.weights)?),
                    _ => {
                        return Err(Omission::new(
                            "its proof goes through cases of how often each move is made",
                        ));
                    }
                },
            }
        }
        self.not_the_goal(&known, fewest)
    }

    fn closed(&self, ClosedSet { modulus, members }: &ClosedSet) -> Export<Known> {
        Omission::unless_at_most(
            members.iter().map(Vec::len).sum(),
            MOST_REMAINDERS,
            "the set of remainders",
        )?;
        let holds_at = |position: &str| {
            let equation = |(slot, value): (usize, &u8)| {
                Ok(Code::new(
                    Grip::Comparison,
                    format!("{position} {} % {modulus} = {value}", self.place(slot)?.tight()),
                ))
            };
            let member =
                |member: &Vec<u8>| member.iter().enumerate().map(equation).gather::<Export<Vec<_>>>();
            Ok::<_, Omission>(Code::any(
                &members.iter().map(|each| Ok(Code::all(&member(each)?))).gather::<Export<Vec<_>>>()?,
            ))
        };
        let (before, after) = (holds_at("p")?, holds_at("q")?);
        let step = self.each_move(&before.implies(&after).to_string(), None)?;
        Ok(Known {
            proof: format!(
                "exact Rules.closed (P := fun p => {before}) {step} played bounds ({BY_COMPUTING})"
            ),
            statement: before.to_string(),
            sums: None,
        })
    }

    /// What is known cannot be so at the goal.
    pub fn not_the_goal(&self, known: &[Known], fewest: Option<&Int>) -> Export<String> {
        let fact = |(index, known): (usize, &Known)| {
            format!("have fact{} : {} := by\n{}\n", index + 1, known.statement, indented(&known.proof, 2))
        };
        let facts: String = known.iter().enumerate().map(fact).gather();
        let sums: Option<Vec<Vec<Sum>>> = known.iter().map(|known| known.sums.clone()).gather();
        if let (Target::Pattern(pattern), Some(sums)) = (self.instance.goal()?, sums)
            && let Some(target) = pattern.iter().cloned().gather::<Option<Vec<Int>>>()
        {
            let at_goal: String = sums.concat().iter().map(|sum| self.at_target(sum, &target)).gather();
            return Ok(format!("{facts}{at_goal}omega"));
        }
        let knows_powers = known.iter().any(|known| known.statement.contains("IsPower"));
        let (goal, reached) = self.goal_in_arithmetic(knows_powers)?;
        let premises = known.iter().map(|known| format!("\n    ({}) →", known.statement));
        let (short, is_short) =
            fewest.map_or_else(Default::default, |n| (format!(" moves.length < {n} →"), " short"));
        let on_bits = if self.goal_counts()? { ON_BITS } else { "" };
        let one_by_one = self.one_by_one()?.unwrap_or_default();
        let tactic = format!("by simp{on_bits} <;> first | omega{one_by_one} | grind");
        let lemma = format!(
            "(p : Position) (moves : List Move) :\n    {}.InBounds p → {goal} →{}{short} False :=\n  {tactic}",
            self.rules()?,
            premises.format("")
        );
        let (step, names) =
            (self.lemmas.add("theorem", "step", lemma), (1..=known.len()).map(|n| format!(" fact{n}")));
        Ok(format!(
            "{facts}exact {step} p moves (Rules.stays_in_bounds played bounds) {reached}{}{is_short}",
            names.format("")
        ))
    }

    /// A further choice of tactic that goes through every position, if there are few.
    fn one_by_one(&self) -> Export<Option<String>> {
        let layout = self.instance.layout()?;
        let (mut positions, mut cases) = (1, String::new());
        for slot in 0..layout.slots() {
            let domain = layout.domain(slot);
            let (Some(least), Some(greatest)) = (domain.least(), domain.greatest()) else { return Ok(None) };
            let values = std::iter::successors(Some(least), |value| Some(value + &Int::ONE));
            let values =
                values.take_while(|value| *value <= greatest).take(MOST_POSITIONS_TO_TRY + 1).gather_vec();
            positions *= values.len();
            if positions > MOST_POSITIONS_TO_TRY {
                return Ok(None);
            }
            let held = self.value(slot)?;
            let each = values.iter().map(|value| Code::compare(&held, "=", &Code::number(value)));
            cases += &format!("have : {} := (by omega); ", Code::any(&each.gather_vec()));
        }
        Ok(Some(format!(" | (intros; {cases}omega)")))
    }

    /// Whether the goal has a `count`. Refuses one with too many cases.
    fn goal_counts(&self) -> Export<bool> {
        let (Target::When(conditions), layout) = (self.instance.goal()?, self.instance.layout()?) else {
            return Ok(false);
        };
        let is_bit = |slot: usize| {
            let domain = layout.domain(slot);
            (domain.least(), domain.greatest()) == (Some(Int::ZERO), Some(Int::ONE))
        };
        let tests_a_bit = |test: &&Value| match test.residual() {
            Some(Residual::Apply { op: Op::Equal | Op::Unequal, operands, .. }) => {
                matches!((operands[0].residual(), operands[1].residual()), (Some(Residual::Slot(slot)), None) if is_bit(*slot))
            }
            _ => false,
        };
        let (mut waiting, mut tests) = (conditions.iter().gather_vec(), Vec::new());
        while let Some(value) = waiting.pop() {
            self.instance.budget().spend(16)?;
            if let Some(Residual::Apply { op, operands, .. }) = value.residual() {
                waiting.extend(operands.iter());
                tests.extend(operands.iter().filter(|_| *op == Op::Count));
            }
        }
        let others = tests.iter().filter(|test| !tests_a_bit(test)).count();
        Omission::unless_at_most(others, MOST_TESTS, "the goal's `count`").map(|()| !tests.is_empty())
    }

    /// The goal in a form that `simp` unfolds, and its proof from `reached`.
    fn goal_in_arithmetic(&self, knows_powers: bool) -> Export<(String, String)> {
        Omission::unless_at_most(
            self.instance.layout()?.slots(),
            MOST_PLACES_IN_ARITHMETIC,
            "the board, with such a goal,",
        )?;
        match self.instance.goal()? {
            Target::When(conditions)
                if (knows_powers || conditions.iter().all(is_linear))
                    && self.writer.definitions.can_unfold(&self.goal()?) =>
            {
                Ok((format!("{} p", self.goal()?), "reached".into()))
            }
            Target::When(_) => Err(Omission::new("the goal is not linear")),
            Target::Written(_) => Err(Omission::beyond()),
            Target::Pattern(pattern) => {
                let fixed = self.pairs(
                    pattern.iter().enumerate().filter_map(|(slot, value)| Some((slot, value.as_ref()?))),
                )?;
                let same = if pattern.contains(&None) {
                    "reached"
                } else {
                    "(free := []) (fun place on _ => reached place on)"
                };
                let goal = format!("(∀ pair ∈ ({fixed} : List (Place × Int)), p pair.1 = pair.2)");
                Ok((goal, format!("(agrees {same} _ ({BY_COMPUTING}))")))
            }
        }
    }
}
