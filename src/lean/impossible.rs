//! Proofs that the goal is out of reach: what stays true after any moves, and that it is false at the goal.
//!
//! Each gives tactics that derive `False` from `played : rules.play moves start = some p`, `reached : goal p`
//! and `bounds : rules.InBounds start`; for a lower bound, also from `short : moves.length < n`.

use itertools::Itertools;

use super::case::{BY_ARITHMETIC, BY_COMPUTING, Case};
use super::code::{Code, Grip};
use super::each_move::is_linear;
use super::{Export, Omission};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Branch, ClosedSet, Evidence, Invariant, Obstacle};
use crate::model::Target;

/// The changes of all moves, times the weighted places.
const MOST_WEIGHINGS: usize = 1_500_000;
const MOST_PLACES_IN_ARITHMETIC: usize = 150;
const MOST_REMAINDERS: usize = 200;

/// Something that is true of the position `p` after the moves.
pub struct Known {
    pub statement: String,
    /// Tactics, the last of which proves it.
    pub proof: String,
    /// The weighted sums that it speaks of, if it speaks of nothing else.
    pub sums: Option<Vec<Sum>>,
}

#[derive(Clone)]
pub struct Sum {
    pub name: String,
    pub weights: Sparse,
}

impl Case<'_, '_> {
    pub fn out_of_reach(&self, evidence: &Evidence) -> Export<String> {
        let by_invariant = match evidence {
            Evidence::Invariants(invariants) => self.by_invariants(invariants),
            Evidence::Obstacles(obstacles) => self.by_obstacles(obstacles, None),
            Evidence::Residues(set) => self.closed(set).and_then(|known| self.not_the_goal(&[known], None)),
            Evidence::Exhaustive(search) => return self.by_search(&search.fences, None),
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
            &invariants.iter().map(|invariant| self.kept(invariant)).collect::<Export<Vec<_>>>()?,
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
                Obstacle::Weights(branches) => match &branches[..] {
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

    pub fn sum(&self, weights: &Sparse) -> Export<Sum> {
        let changes: usize = self
            .instance
            .listed_moves()?
            .iter()
            .flat_map(|listed| &listed.steps)
            .map(|steps| steps.len())
            .sum();
        let size = changes.max(self.instance.layout()?.slots()).saturating_mul(weights.len().max(1));
        Omission::unless_at_most(size, MOST_WEIGHINGS, "the board with its moves")?;
        let list = format!(": List (Place × Int) :=\n  {}", self.pairs(weights.iter())?);
        Ok(Sum { name: self.lemmas.add("@[local simp] def", "weights", list), weights: weights.clone() })
    }

    fn at_start(&self, sum: &Sum) -> Export<(Int, String)> {
        let value = sum.weights.dot(self.instance.start()?);
        let tactic = format!("have : weigh {} {} = {value} := {BY_COMPUTING}", sum.name, self.start()?);
        Ok((value, tactic))
    }

    fn kept(&self, Invariant { modulus, weights }: &Invariant) -> Export<Known> {
        let sum = self.sum(weights)?;
        let (name, (value, at_start)) = (&sum.name, self.at_start(&sum)?);
        let (remainder, gains) = match modulus.is_zero() {
            true => (String::new(), (format!("{name} 0 (· = 0)"), "Rules.keeps_sum")),
            false => (
                format!(" % {modulus}"),
                (format!("{name} {modulus} ({modulus} ∣ ·)"), "Rules.keeps_remainder"),
            ),
        };
        let step =
            self.each_move(&format!("weigh {name} q{remainder} = weigh {name} p{remainder}"), Some(gains))?;
        Ok(Known {
            statement: format!("weigh {name} p{remainder} = {}", value.modulo(modulus)),
            proof: format!("{at_start}\nhave := Rules.invariant {step} played bounds\nomega"),
            sums: Some(vec![sum]),
        })
    }

    /// The lemma that no move adds more than `most`.
    pub fn adds_at_most(&self, Sum { name, .. }: &Sum, most: &Int) -> Export<String> {
        let gains = (format!("{name} 0 (· ≤ {most})"), "Rules.adds_at_most");
        self.each_move(&format!("weigh {name} q ≤ weigh {name} p + {most}"), Some(gains))
    }

    fn bounded(&self, weights: &Sparse) -> Export<Known> {
        let gains: Option<Vec<Int>> = self.instance.most_gains(weights)?.into_iter().collect();
        let gains = gains.ok_or_else(|| Omission::new("a move can add any amount to its weight"))?;
        let (most, sum) = (gains.into_iter().fold(Int::ZERO, Int::max), self.sum(weights)?);
        let (step, (value, at_start)) = (self.adds_at_most(&sum, &most)?, self.at_start(&sum)?);
        let added = if most.is_zero() { String::new() } else { format!(" + {most} * (moves.length : Int)") };
        Ok(Known {
            statement: format!("weigh {} p ≤ {value}{added}", sum.name),
            proof: format!("{at_start}\nhave := Rules.rises_slowly {step} played bounds\nomega"),
            sums: Some(vec![sum]),
        })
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
                |member: &Vec<u8>| member.iter().enumerate().map(equation).collect::<Export<Vec<_>>>();
            Ok::<_, Omission>(Code::any(
                &members.iter().map(|each| Ok(Code::all(&member(each)?))).collect::<Export<Vec<_>>>()?,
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
            format!(
                "have fact{} : {} := by\n{}\n",
                index + 1,
                known.statement,
                super::code::indented(&known.proof, 2)
            )
        };
        let facts: String = known.iter().enumerate().map(fact).collect();
        let sums: Option<Vec<Vec<Sum>>> = known.iter().map(|known| known.sums.clone()).collect();
        if let (Target::Pattern(pattern), Some(sums)) = (self.instance.goal()?, sums)
            && let Some(target) = pattern.iter().cloned().collect::<Option<Vec<Int>>>()
        {
            let at_goal = |Sum { name, weights }: Sum| {
                let value = weights.dot(&target);
                format!(
                    "have : weigh {name} p = {value} :=\n  (weigh_agrees reached _ ({BY_COMPUTING})).trans ({BY_COMPUTING})\n"
                )
            };
            return Ok(format!("{facts}{}omega", sums.concat().into_iter().map(at_goal).format("")));
        }
        let knows_powers = known.iter().any(|known| known.statement.contains("IsPower"));
        let (goal, reached) = self.goal_in_arithmetic(knows_powers)?;
        let premises = known.iter().map(|known| format!("({}) → ", known.statement));
        let (short, is_short) =
            fewest.map_or_else(Default::default, |n| (format!("moves.length < {n} → "), " short"));
        let lemma = format!(
            "(p : Position) (moves : List Move) :\n    {}.InBounds p → {goal} → {}{short}False := {BY_ARITHMETIC}",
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

    /// The goal in a form that `simp` unfolds, and its proof from `reached`.
    fn goal_in_arithmetic(&self, knows_powers: bool) -> Export<(String, String)> {
        Omission::unless_at_most(
            self.instance.layout()?.slots(),
            MOST_PLACES_IN_ARITHMETIC,
            "the board, with such a goal,",
        )?;
        match self.instance.goal()? {
            Target::When(conditions) if knows_powers || conditions.iter().all(is_linear) => {
                Ok((format!("{} p", self.goal()?), "reached".into()))
            }
            Target::When(_) => Err(Omission::new("the goal is not linear")),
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
