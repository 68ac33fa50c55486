//! `fewest moves`: a sequence, and the best reason that can be found why none is shorter.

use std::rc::Rc;

use super::backwards::backwards;
use super::breadth::{Breadth, Progress};
use super::machine::Machine;
use super::reach::{GLANCE, after, cheapest_sequence};
use super::weights::fences;
use super::{Prover, attempt};
use crate::base::int::Int;
use crate::certificate::{Block, Case, Evidence, LowerBound, Search};
use crate::language::syntax::Query;
use crate::model::{Fault, Instance, Outcome};

const MOST_CASES: usize = 4000;

impl Prover {
    pub(super) fn fewest(&self, instance: &Rc<Instance<'_>>, case: &Case) -> Outcome<Evidence> {
        let known = match self.reach(instance, Query::FewestMoves, case)? {
            Evidence::Sequence(blocks) => blocks,
            Evidence::MoveCounts(counts) => Block::from_counts(counts.to_vec()),
            Evidence::Tiling(tiles) => Block::from_counts(tiles.into_iter().map(|tile| (tile, Int::ONE))),
            out_of_reach => return Ok(out_of_reach),
        };
        let length = Block::total(&known);
        self.shortest(instance, known).map_err(|fault| {
            after(format!("{length} moves are enough, but fewer had not been ruled out"), fault)
        })
    }

    fn shortest(&self, instance: &Rc<Instance<'_>>, mut best: Vec<Block>) -> Outcome<Evidence> {
        if best.is_empty() {
            return Ok(Evidence::Fewest {
                sequence: best,
                lower_bound: LowerBound::Exhaustive(Search::default()),
            });
        }
        if let Some(lightest) = attempt(self.lightest_solution(instance))? {
            return Ok(lightest);
        }
        let by_weights = |blocks: &[Block], cases: usize| {
            let obstacles =
                attempt(self.obstacles(instance, Some(&(Block::total(blocks) - Int::ONE)), cases))?;
            Ok::<_, Fault>(obstacles.map(|obstacles| Evidence::Fewest {
                sequence: blocks.to_vec(),
                lower_bound: LowerBound::Obstacles(obstacles),
            }))
        };
        let search = Search { fences: attempt(fences(instance).map(Some))?.unwrap_or_default() };
        let machine = Machine::new(instance, &search.fences)?;
        let mut breadth = Breadth::new(&machine);
        let found = match attempt(breadth.run(4 * GLANCE).map(Some))? {
            Some(Progress::Found(blocks)) => blocks,
            _ => {
                if let Some(Progress::Found(blocks)) = attempt(backwards(instance).map(Some))? {
                    return Ok(by_weights(&blocks, 1)?.unwrap_or(Evidence::Fewest {
                        sequence: blocks,
                        lower_bound: LowerBound::Backwards {},
                    }));
                }
                if !instance.layout()?.is_modular() {
                    let cheaper = attempt(cheapest_sequence(instance))?
                        .filter(|blocks| Block::total(blocks) < Block::total(&best));
                    best = cheaper.unwrap_or(best);
                    if let Some(evidence) = by_weights(&best, MOST_CASES)? {
                        return Ok(evidence);
                    }
                }
                let Progress::Found(blocks) = breadth.run(usize::MAX)? else {
                    return Err(Fault::Unsettled("internal error: the search lost the goal".into()));
                };
                blocks
            }
        };
        Ok(by_weights(&found, 1)?.unwrap_or(Evidence::Fewest {
            sequence: found,
            lower_bound: LowerBound::Exhaustive(search.clone()),
        }))
    }
}
