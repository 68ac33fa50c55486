//! A verified fact as a theorem.

use super::case::{BY_COMPUTING, Case};
use super::code::indented;
use super::{Export, Omission};
use crate::answer::{Finding, Used};
use crate::certificate::{Block, Evidence, LowerBound};
use crate::model::Value;
use crate::puzzle::Query;

pub struct Theorem {
    pub statement: String,
    pub proof: String,
    /// Why the statement says less than the fact.
    pub shortfall: Option<Omission>,
}

impl Theorem {
    pub fn new(statement: String, proof: String) -> Theorem {
        Theorem { statement, proof, shortfall: None }
    }

    pub fn text(&self, name: &str) -> String {
        format!("theorem {name} {}", self.after_name())
    }

    fn after_name(&self) -> String {
        let gap = if self.proof.starts_with("by\n") { " " } else { "\n  " };
        format!(": {} :={gap}{}", self.statement, self.proof)
    }
}

impl Case<'_, '_> {
    pub fn theorem(&self, fact: &Used) -> Export<Theorem> {
        let Some(value) = fact.finding.value() else {
            return Err(Omission::new("it is about infinitely many cases, or about every start"));
        };
        let evidence = &*fact.evidence;
        match (fact.query, evidence.solution(), evidence) {
            (Query::Tileable, Some(tiles), _) => {
                Ok(Theorem::new(format!("{}.Tileable", self.rules()?), self.tiled(&tiles)?))
            }
            (Query::Tileable, None, _) => {
                Ok(Theorem::new(format!("¬ {}.Tileable", self.rules()?), self.not_tileable(evidence)?))
            }
            (Query::Reachable, Some(blocks), _) => {
                let found = self.lemma(&self.reachable_in(&blocks)?);
                Ok(Theorem::new(self.about("Reachable")?, format!("{found}.in_some_number")))
            }
            (Query::FewestMoves, _, Evidence::Fewest { sequence, lower_bound }) => {
                self.fewest(sequence, lower_bound)
            }
            (Query::Reachable | Query::FewestMoves, ..) => self.unreachable(&self.out_of_reach(evidence)?),
            (Query::AlwaysSolvable, ..) if *value == Value::Truth(false) => self.not_always_solvable(fact),
            (Query::AlwaysSolvable, ..) => Err(Omission::new("there is none for a yes to `always solvable`")),
            (query, ..) => Err(Omission::new(format!("it is about `{}`", query.words()))),
        }
    }

    fn about(&self, property: &str) -> Export<String> {
        Ok(format!("{}.{property} {} {}", self.rules()?, self.start()?, self.goal()?))
    }

    fn reachable_in(&self, blocks: &[Block]) -> Export<Theorem> {
        Ok(Theorem::new(
            format!("{} {}", self.about("ReachableIn")?, Block::total(blocks)),
            self.replay(blocks)?,
        ))
    }

    fn refutation(&self, opening: &str, tactics: &str) -> Export<String> {
        let bounds = self.computed(&format!("{}.InBounds {}", self.rules()?, self.start()?));
        Ok(format!("by\n{}", indented(&format!("{opening}\nhave bounds := {bounds}\n{tactics}"), 2)))
    }

    fn unreachable(&self, tactics: &str) -> Export<Theorem> {
        let proof = self.refutation("rintro ⟨moves, p, played, reached⟩", tactics)?;
        Ok(Theorem::new(format!("¬ {}", self.about("Reachable")?), proof))
    }

    fn lemma(&self, theorem: &Theorem) -> String {
        self.lemmas.add("theorem", "step", theorem.after_name())
    }

    fn fewest(&self, blocks: &[Block], bound: &LowerBound) -> Export<Theorem> {
        let (found, length) = (self.reachable_in(blocks)?, Block::total(blocks));
        let searched = || self.by_search(&[], Some(&length));
        let too_few = match bound {
            _ if length.is_zero() => Ok("omega".into()),
            LowerBound::Obstacles(obstacles) => self
                .by_obstacles(obstacles, Some(&length))
                .or_else(|omission| searched().map_err(|_| omission)),
            LowerBound::Exhaustive(search) => self.by_search(&search.monovariants, Some(&length)),
            LowerBound::Backwards {} | LowerBound::Argument(_) => searched(),
            LowerBound::Kernel(_) => {
                searched().map_err(|_| Omission::new("its proof goes through all solutions"))
            }
        };
        match too_few {
            Ok(tactics) => {
                let opening = format!(
                    "refine ⟨{}, fun moves ⟨p, played, reached⟩ => Nat.le_of_not_lt fun short => ?_⟩",
                    self.lemma(&found)
                );
                Ok(Theorem::new(
                    format!("{} {length}", self.about("FewestMoves")?),
                    self.refutation(&opening, &tactics)?,
                ))
            }
            Err(Omission(reason)) => {
                let shortfall =
                    format!("it shows that {length} moves do, but not that fewer cannot, since {reason}");
                Ok(Theorem { shortfall: Some(Omission(shortfall)), ..found })
            }
        }
    }

    fn not_always_solvable(&self, fact: &Used) -> Export<Theorem> {
        let start = match (&*fact.evidence, &fact.finding) {
            (Evidence::StuckAt { start, .. }, _) | (_, Finding::Swept(_, Some(start), _)) => start,
            _ => return Err(Omission::new("its proof names no start that fails")),
        };
        let from = self.starting_at(start);
        let tactics = match &*fact.evidence {
            Evidence::StuckAt { evidence: why, .. } => from.out_of_reach(why)?,
            _ => from.by_search(&[], None)?,
        };
        let proof = format!(
            "fun always => {} (always {} ({BY_COMPUTING}))",
            self.lemma(&from.unreachable(&tactics)?),
            from.start()?
        );
        Ok(Theorem::new(format!("¬ {}.AlwaysSolvable {}", self.rules()?, self.goal()?), proof))
    }
}
