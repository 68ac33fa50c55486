//! Proofs about tilings: the tiles themselves, or a colouring.

use super::case::{BY_COMPUTING, Case};
use super::code::Code;
use super::each_move::Part;
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Block, Branch, Evidence, Invariant, Obstacle};

const MOST_SQUARES: usize = 400;

/// Weights, and a test on their sum that every tile passes but the board does not.
type Colouring<'e> = (&'e Sparse, Test<'e>);

#[derive(Clone, Copy)]
enum Test<'e> {
    MultipleOf(&'e Int),
    AtMostZero,
}

impl Case<'_, '_> {
    pub fn tiled(&self, blocks: &[Block]) -> Export<String> {
        Omission::unless_at_most(self.instance.layout()?.slots(), MOST_SQUARES, "the board")?;
        Ok(format!("⟨{},\n    {BY_COMPUTING}⟩", self.written_out(blocks)))
    }

    pub fn not_tileable(&self, evidence: &Evidence) -> Export<String> {
        let board_fails = |(weights, test): &Colouring<'_>| {
            let total: Int = weights.iter().map(|(_, weight)| weight).sum();
            match test {
                Test::MultipleOf(modulus) => !total.is_multiple_of(modulus),
                Test::AtMostZero => total.is_positive(),
            }
        };
        let found = colourings(evidence).into_iter().find(board_fails);
        let (weights, test) = found.ok_or_else(|| Omission::new("its proof is a search, not a colouring"))?;
        let test = match test {
            Test::MultipleOf(modulus) if modulus.is_zero() => "(· = 0)".into(),
            Test::MultipleOf(modulus) => format!("(· % {modulus} = 0)"),
            Test::AtMostZero => "(· ≤ 0)".into(),
        };
        let (rules, colouring, squares) =
            (self.rules()?, self.weight(weights)?, self.writer.defined("squares")?);
        let passes = |tile: &str| format!("{rules}.Weighs {colouring} {test} ({squares} {tile})");
        let cases = self.by_cases(|_, statement| {
            let claim = Code::atom(passes(&statement.pattern.tight()));
            Ok(Part {
                before: Default::default(),
                claim,
                tactic: BY_COMPUTING,
                reads_position: false,
                conclusion: String::new(),
            })
        })?;
        let lemma = format!(
            ": ∀ move, {rules}.allowed move → {} := by\n  intro move legal\n  {cases}",
            passes("move")
        );
        let step = self.lemmas.add("theorem", "step", lemma);
        Ok(format!(
            "Tiling.by_colouring {colouring} {test} {step} (by decide) (by omega)\n    ({BY_COMPUTING})"
        ))
    }
}

fn colourings(evidence: &Evidence) -> Vec<Colouring<'_>> {
    fn of_invariants(invariants: &[Invariant]) -> Vec<Colouring<'_>> {
        invariants.iter().map(|Invariant { modulus, weights }| (weights, Test::MultipleOf(modulus))).gather()
    }
    fn of_obstacle(obstacle: &Obstacle) -> Vec<Colouring<'_>> {
        match obstacle {
            Obstacle::Invariant(invariant) => of_invariants(std::slice::from_ref(invariant)),
            Obstacle::Together { invariants, .. } => of_invariants(invariants),
            Obstacle::Shortfall(branches) => match &branches[..] {
                [Branch::Weight(weight)] => vec![(&weight.weights, Test::AtMostZero)],
                _ => Vec::new(),
            },
        }
    }
    match evidence {
        Evidence::Invariants(invariants) => of_invariants(invariants),
        Evidence::Obstacles(obstacles) => obstacles.iter().flat_map(of_obstacle).gather(),
        _ => Vec::new(),
    }
}
