//! Verifies that `ring^width`, with some relations set to zero, is a given sum of cyclic groups.
//!
//! A relation with a unit in a new coordinate only defines that coordinate, so both can be dropped. On the
//! kept coordinates the evidence gives a map to the cyclic groups (`class`) and one back (`generator`).
//! Both respect the relations and each undoes the other, so the two groups are the same.

use itertools::Itertools;

use super::peeling::{Peeling, Role};
use super::rejection::{Checked, Refusal, Rejection, require};
use super::relations::Relations;
use super::sums::{Bits, Residues, Space, Vector};
use crate::base::budget::{Budget, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::Quotient;

/// With more kept coordinates than these, vectors stay sparse.
const MOST_PACKED_COORDINATES: usize = 1 << 16;
const MOST_DENSE_COORDINATES: usize = 1 << 12;

const MOST_TABLE_WORDS: usize = 120_000_000;

/// Gives the moduli of the cyclic groups.
pub fn quotient(relations: &Relations<'_>, evidence: &Quotient, budget: &Budget<'_>) -> Checked<Vec<Int>> {
    let moduli = evidence.cycles.iter().map(|cycle| cycle.modulus.clone()).collect_vec();
    for (modulus, next) in moduli.iter().chain([&relations.ring]).tuple_windows() {
        budget.spend(modulus.words() * next.words())?;
        let fits = !modulus.is_one() && !modulus.is_negative() && next.is_multiple_of(modulus);
        require(fits, Rejection::BadModuli)?;
    }
    let (kept, core) = (evidence.kept.len(), evidence.core.len());
    let cycles_fit =
        evidence.cycles.iter().all(|cycle| cycle.generator.end() <= kept && cycle.combination.end() <= core);
    let kept_fit =
        evidence.kept.iter().all(|kept| kept.class.end() <= moduli.len() && kept.combination.end() <= core);
    require(
        cycles_fit && kept_fit && moduli.len() <= kept && core <= relations.len(),
        Rejection::OutOfRange,
    )?;
    let peeling = Peeling::new(relations, &evidence.peeled, evidence.kept.len(), budget)?;
    let space = Space { width: kept, ring: &relations.ring, budget };
    match relations.ring.to_usize() {
        Some(2) if kept <= MOST_PACKED_COORDINATES => {
            isomorphism::<Bits>(relations, &peeling, evidence, &space)?
        }
        Some(1..=Residues::LARGEST_MODULUS) if kept <= MOST_DENSE_COORDINATES => {
            isomorphism::<Residues>(relations, &peeling, evidence, &space)?
        }
        _ => isomorphism::<Sparse>(relations, &peeling, evidence, &space)?,
    }
    Ok(moduli)
}

/// What each peeled coordinate is in the kept ones, for as long as some relation has yet to read it.
struct Table<V> {
    vectors: Vec<Option<V>>,
    readers: Vec<u32>,
    words: usize,
}

impl<V: Vector> Table<V> {
    /// The row times `scale`, in the kept coordinates. A pivot's own coordinate is not yet in the table when
    /// its row is rewritten, so it drops out.
    fn rewrite(&mut self, row: &Sparse, scale: &Int, peeling: &Peeling, space: &Space<'_>) -> Checked<V> {
        let roles = || row.iter().map(|(coordinate, entry)| (peeling.roles[coordinate], entry));
        let plain = roles().filter_map(|(role, entry)| {
            if let Role::Kept(place) = role { Some((place as usize, entry * scale)) } else { None }
        });
        let known = self.vectors.len();
        let earlier = || {
            roles().filter_map(move |(role, entry)| match role {
                Role::Peeled(place) if (place as usize) < known => Some((place as usize, entry)),
                _ => None,
            })
        };
        let held =
            |place: usize| self.vectors[place].as_ref().expect("a vector is kept until its last reader");
        let sum = V::sum(plain, earlier().map(|(place, entry)| (entry * scale, held(place))), space)?;
        for (place, _) in earlier() {
            self.readers[place] -= 1;
            self.words -=
                self.vectors[place].take_if(|_| self.readers[place] == 0).map_or(0, |spent| spent.words());
        }
        Ok(sum)
    }

    fn counted(&mut self, vector: V, space: &Space<'_>) -> Checked<V> {
        self.words += vector.words();
        at_most(self.words, MOST_TABLE_WORDS, "checking needs", "words of memory")?;
        space.budget.require_memory(8 * self.words)?;
        Ok(vector)
    }
}

fn isomorphism<V: Vector>(
    relations: &Relations<'_>,
    peeling: &Peeling,
    evidence: &Quotient,
    space: &Space<'_>,
) -> Checked<()> {
    let core: Vec<&Sparse> =
        evidence.core.iter().map(|relation| Ok::<_, Refusal>(relations.find(relation)?.1)).try_collect()?;
    let others =
        || relations.all().zip(&peeling.is_pivot).filter(|(_, is_pivot)| !**is_pivot).map(|(row, _)| row);
    let mut table = Table::<V> { vectors: Vec::new(), readers: vec![0; peeling.pivots.len()], words: 0 };
    let read = |row: &Sparse, before: usize, readers: &mut [u32]| {
        for (coordinate, _) in row.iter() {
            if let Role::Peeled(place) = peeling.roles[coordinate]
                && (place as usize) < before
            {
                readers[place as usize] += 1;
            }
        }
        space.budget.spend(4 * row.len())
    };
    others().chain(core.iter().copied()).try_for_each(|row| read(row, usize::MAX, &mut table.readers))?;
    for (place, [relation, _]) in peeling.pivots.iter().enumerate().rev() {
        if table.readers[place] > 0 {
            read(relations.row(*relation as usize), place, &mut table.readers)?;
        }
    }
    for (place, (_, row, scale)) in peeling.definitions(relations).enumerate() {
        let vector =
            (table.readers[place] > 0).then(|| table.rewrite(row, &scale, peeling, space)).transpose()?;
        let vector = vector.map(|vector| table.counted(vector, space)).transpose()?;
        table.vectors.push(vector);
    }
    let mut pack = |vector: &Sparse| table.counted(V::sum(owned(vector), std::iter::empty(), space)?, space);
    let classes: Vec<V> = evidence.kept.iter().map(|kept| pack(&kept.class)).try_collect()?;
    let generators: Vec<V> = evidence.cycles.iter().map(|cycle| pack(&cycle.generator)).try_collect()?;
    let core = core
        .into_iter()
        .map(|row| table.rewrite(row, &Int::ONE, peeling, space).and_then(|row| table.counted(row, space)));
    let core = core.collect::<Checked<Vec<V>>>()?;

    let class_of = |vector: &Sparse| -> Checked<Sparse> {
        let sum = V::sum(std::iter::empty(), multiples(vector, &classes), space)?;
        let reduced = |(cycle, value): (usize, &Int)| {
            let modulus = &evidence.cycles[cycle].modulus;
            space.budget.spend(value.words() * modulus.words())?;
            Ok((cycle, value.modulo(modulus)))
        };
        sum.entries().iter().map(reduced).collect()
    };
    for row in others() {
        require(
            class_of(&table.rewrite(row, &Int::ONE, peeling, space)?.entries())?.is_empty(),
            Rejection::RelationSurvives,
        )?;
    }
    for (index, cycle) in evidence.cycles.iter().enumerate() {
        require(
            class_of(&cycle.generator)? == Sparse::single(index, Int::ONE),
            Rejection::NotIndependent(index),
        )?;
        let parts = multiples(&cycle.combination, &core).chain([(-&cycle.modulus, &generators[index])]);
        let excess = V::sum(std::iter::empty(), parts, space)?;
        require(excess.entries().is_empty(), Rejection::WrongCombination)?;
    }
    for (place, kept) in evidence.kept.iter().enumerate() {
        let parts = multiples(&kept.class, &generators).chain(multiples(&kept.combination, &core));
        let excess = V::sum(std::iter::once((place, Int::MINUS_ONE)), parts, space)?;
        require(excess.entries().is_empty(), Rejection::WrongCombination)?;
    }
    Ok(())
}

fn multiples<'v, V>(times: &'v Sparse, vectors: &'v [V]) -> impl Iterator<Item = (Int, &'v V)> {
    times.iter().map(|(index, times)| (times.clone(), &vectors[index]))
}

fn owned(vector: &Sparse) -> impl Iterator<Item = (usize, Int)> {
    vector.iter().map(|(index, entry)| (index, entry.clone()))
}

/// Each cycle's weights on all coordinates, from evidence that [`quotient`] has accepted.
pub fn weights(relations: &Relations<'_>, evidence: &Quotient, budget: &Budget<'_>) -> Checked<Vec<Sparse>> {
    let peeling = Peeling::new(relations, &evidence.peeled, evidence.kept.len(), budget)?;
    let (count, words) = (evidence.cycles.len().saturating_mul(relations.width), relations.ring.words());
    at_most(count, MOST_TABLE_WORDS / 3, "the invariants have", "weights")?;
    budget.require_room(count, words)?;
    let lift = |index: usize| {
        budget.spend(8 * relations.width)?;
        let on_kept = |role: &Role| {
            if let Role::Kept(place) = role {
                evidence.kept[*place as usize].class.get(index).modulo(&evidence.cycles[index].modulus)
            } else {
                Int::ZERO
            }
        };
        let mut weights = peeling.roles.iter().map(on_kept).collect_vec();
        for (coordinate, row, scale) in peeling.definitions(relations) {
            budget.spend(row.words().saturating_mul(4 * words))?;
            weights[coordinate] = (row.dot(&weights) * scale).modulo(&evidence.cycles[index].modulus);
        }
        Ok(Sparse::from_dense(weights))
    };
    (0..evidence.cycles.len()).map(lift).collect()
}
