//! The shortest solution where moves are free and values wrap: the lightest vector in a coset of the kernel.

use std::rc::Rc;

use itertools::Itertools;

use super::Prover;
use crate::algebra::{Echelon, Reduction};
use crate::base::lightest::lightest;
use crate::base::sparse::Sparse;
use crate::certificate::{Block, Evidence, Kernel, LowerBound};
use crate::model::{Instance, Outcome};

/// Solutions are gone through only up to 2 to this power, and only if that beats searching the positions.
const MOST_BITS: u64 = 34;
const BITS_OF_A_POSITION_SEARCHED: u64 = 8;

impl Prover {
    pub(super) fn lightest_solution(&self, instance: &Rc<Instance<'_>>) -> Outcome<Option<Evidence>> {
        let ((vectors, goal), listed, budget) =
            (instance.free_goal()?, instance.listed_moves()?, instance.budget());
        let Some(modulus) = vectors.ring.to_usize().filter(|ring| *ring < 1 << 31) else { return Ok(None) };
        let (ring, census) = (&vectors.ring, self.census(instance)?);
        let moves = (0..listed.len())
            .filter(|index| !vectors.rows[*index].is_empty())
            .unique_by(|index| &vectors.rows[*index])
            .collect_vec();
        vectors.bits_of_a_count(moves.len())?;
        let reached = goal
            .index(&vectors)
            .div_floor(&census.quotient.cycles.iter().map(|cycle| &cycle.modulus).product());
        let solutions = ring.pow(moves.len() as u32).div_floor(&reached);
        if solutions.bits() > MOST_BITS.min(reached.bits() + BITS_OF_A_POSITION_SEARCHED) {
            return Ok(None);
        }

        // The combinations of rows that are zero are the weights, on the rows, that every column keeps.
        let rows = moves
            .iter()
            .map(|index| vectors.rows[*index].clone())
            .chain(vectors.wraps())
            .chain(goal.directions())
            .collect_vec();
        let mut columns = vec![Vec::new(); vectors.len()];
        for (place, row) in rows.iter().enumerate() {
            row.iter().for_each(|(column, entry)| columns[column].push((place, entry.clone())));
        }
        let transposed =
            Reduction::new(columns.into_iter().map(Sparse::from_iter).collect(), rows.len(), ring, budget)?;
        let mut idle = Vec::new();
        for cycle in &transposed.cycles {
            let counts = Sparse::from_dense(transposed.weights(cycle, budget)?.into_iter().take(moves.len()));
            idle.push(counts.times(&ring.div_floor(&cycle.modulus)).modulo(ring));
        }
        let kernel = Echelon::new(idle, moves.len(), ring, false, budget)?;
        let order = |row: &Sparse| {
            row.leading().and_then(|(_, leading)| ring.div_floor(&leading).to_usize()).unwrap_or(1) as u32
        };
        let basis = kernel.rows().into_iter().map(|row| (row.clone(), order(&row))).collect_vec();

        let gap = goal.base.iter().zip(instance.start()?).map(|(wanted, own)| wanted - own).collect_vec();
        let Some(solution) = Reduction::new(rows, vectors.len(), ring, budget)?.solve(&gap, budget)? else {
            return Ok(None);
        };
        let counts = (0..moves.len())
            .map(|place| solution.get(place).modulo(ring).to_usize().unwrap_or(0) as u32)
            .collect();
        let (_, counts) = lightest(counts, &basis, modulus as u32, budget)?;
        let names = moves.iter().map(|index| listed[*index].name.clone()).collect_vec();
        let blocks = Block::from_counts(
            names
                .iter()
                .cloned()
                .zip(counts)
                .filter(|(_, times)| *times > 0)
                .map(|(name, times)| (name, times.into())),
        );
        let basis = basis.into_iter().map(|(row, _)| row).collect();
        Ok(Some(Evidence::Fewest {
            sequence: blocks,
            lower_bound: LowerBound::Kernel(Kernel { moves: names, basis, census }),
        }))
    }
}
