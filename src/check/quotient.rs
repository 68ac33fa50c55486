//! Verifies that `ring^width`, with some relations set to zero, is a given sum of cyclic groups.
//!
//! A relation with a unit in a new coordinate only defines that coordinate, so both can be dropped. On the
//! kept coordinates the evidence gives a map to the cyclic groups (`class`) and one back (`generator`).
//! Both respect the relations and each undoes the other, so the two groups are the same.

use std::borrow::Cow;

use bitvec::vec::BitVec;
use itertools::Itertools;

use super::rejection::{Checked, Rejection, require};
use super::sums::{Space, Vector};
use crate::base::budget::{Budget, at_most};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Quotient, Relation};
use crate::model::Moves;

const MOST_PACKED_COORDINATES: usize = 1 << 14;
const MOST_TABLE_WORDS: usize = 120_000_000;

pub struct Relations<'a> {
    /// The listed moves and their vectors.
    pub moves: Option<(&'a Moves, &'a [Sparse])>,
    pub added: Vec<Sparse>,
    pub width: usize,
    pub ring: Int,
}

impl Relations<'_> {
    fn of_moves(&self) -> &[Sparse] {
        self.moves.map_or(&[], |(_, rows)| rows)
    }

    pub fn all(&self) -> impl Iterator<Item = &Sparse> {
        self.of_moves().iter().chain(&self.added)
    }

    /// A relation's place in [`Relations::all`], and its vector.
    pub fn find(&self, relation: &Relation) -> Checked<(usize, &Sparse)> {
        match relation {
            Relation::Move(name) => {
                let index = self.moves.and_then(|(moves, _)| moves.find(name));
                let index = index.ok_or_else(|| Rejection::UnknownMove(name.clone()))?;
                Ok((index, &self.of_moves()[index]))
            }
            Relation::Added(index) => {
                let row = self.added.get(*index).ok_or(Rejection::OutOfRange)?;
                Ok((self.of_moves().len() + index, row))
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Role {
    Kept(usize),
    Peeled(usize),
}

/// The pivots, checked to be triangular.
struct Peeling<'a> {
    roles: Vec<Role>,
    /// Each pivot's coordinate, and its relation scaled to have -1 there.
    pivots: Vec<(usize, Cow<'a, Sparse>)>,
    is_pivot: Vec<bool>,
}

fn peeling<'a>(
    relations: &'a Relations<'_>,
    evidence: &Quotient,
    budget: &Budget<'_>,
) -> Checked<Peeling<'a>> {
    let mut roles = vec![None; relations.width];
    for (place, (_, coordinate)) in evidence.peeled.iter().enumerate() {
        let role = roles.get_mut(*coordinate).ok_or(Rejection::OutOfRange)?;
        require(role.replace(Role::Peeled(place)).is_none(), Rejection::BadPivot(*coordinate))?;
    }
    let mut kept = 0..;
    let roles =
        roles.into_iter().filter_map(|role| role.or_else(|| kept.next().map(Role::Kept))).collect_vec();
    require(kept.next() == Some(evidence.kept.len()), Rejection::OutOfRange)?;
    let (mut pivots, mut is_pivot) = (Vec::new(), vec![false; relations.all().count()]);
    for (place, (relation, coordinate)) in evidence.peeled.iter().enumerate() {
        let (index, row) = relations.find(relation)?;
        budget.spend(16 + 2 * row.words())?;
        let looks_ahead =
            row.iter().any(|(other, _)| matches!(roles[other], Role::Peeled(later) if later > place));
        let inverse = row.get(*coordinate).inverse(&relations.ring).filter(|_| !looks_ahead);
        let scale = (-inverse.ok_or(Rejection::BadPivot(*coordinate))?).modulo(&relations.ring);
        pivots.push((
            *coordinate,
            if scale.is_one() { Cow::Borrowed(row) } else { Cow::Owned(row.times(&scale)) },
        ));
        is_pivot[index] = true;
    }
    Ok(Peeling { roles, pivots, is_pivot })
}

/// Gives the moduli of the cyclic groups.
pub fn quotient(relations: &Relations<'_>, evidence: &Quotient, budget: &Budget<'_>) -> Checked<Vec<Int>> {
    let moduli = evidence.cycles.iter().map(|cycle| cycle.modulus.clone()).collect_vec();
    let divides_next =
        moduli.iter().chain([&relations.ring]).tuple_windows().all(|(a, b)| b.is_multiple_of(a));
    require(
        divides_next && moduli.iter().all(|modulus| !modulus.is_one() && !modulus.is_negative()),
        Rejection::BadModuli,
    )?;
    let (kept, core) = (evidence.kept.len(), evidence.core.len());
    let cycles_fit =
        evidence.cycles.iter().all(|cycle| cycle.generator.end() <= kept && cycle.combination.end() <= core);
    let kept_fit =
        evidence.kept.iter().all(|kept| kept.class.end() <= moduli.len() && kept.combination.end() <= core);
    require(
        cycles_fit && kept_fit && moduli.len() <= kept && core <= relations.all().count(),
        Rejection::OutOfRange,
    )?;
    let peeling = peeling(relations, evidence, budget)?;
    let space = Space { width: kept, ring: &relations.ring, budget };
    if relations.ring == Int::TWO && kept <= MOST_PACKED_COORDINATES {
        isomorphism::<BitVec>(relations, &peeling, evidence, &space)?;
    } else {
        isomorphism::<Sparse>(relations, &peeling, evidence, &space)?;
    }
    Ok(moduli)
}

fn isomorphism<V: Vector>(
    relations: &Relations<'_>,
    peeling: &Peeling<'_>,
    evidence: &Quotient,
    space: &Space<'_>,
) -> Checked<()> {
    // A pivot's own coordinate is not yet in the table when its row is rewritten, so it drops out.
    let rewrite = |row: &Sparse, table: &[V]| {
        let roles = row.iter().map(|(coordinate, entry)| (peeling.roles[coordinate], entry));
        let plain = roles.clone().filter_map(|(role, entry)| {
            if let Role::Kept(place) = role { Some((place, entry.clone())) } else { None }
        });
        let peeled = roles.filter_map(|(role, entry)| {
            if let Role::Peeled(place) = role { Some((entry, table.get(place)?)) } else { None }
        });
        V::sum(&plain.collect(), peeled, space)
    };
    let mut words = 0;
    let mut stored = |vector: V| {
        words += vector.words();
        at_most(words, MOST_TABLE_WORDS, "checking needs", "words of memory").map(|()| vector)
    };
    let mut table = Vec::new();
    let needs_table = !evidence.core.is_empty() || peeling.is_pivot.contains(&false);
    for (_, row) in peeling.pivots.iter().filter(|_| needs_table) {
        table.push(stored(rewrite(row, &table)?)?);
    }
    let mut pack = |vector: &Sparse| stored(V::sum(vector, std::iter::empty(), space)?);
    let classes: Vec<V> = evidence.kept.iter().map(|kept| pack(&kept.class)).try_collect()?;
    let generators: Vec<V> = evidence.cycles.iter().map(|cycle| pack(&cycle.generator)).try_collect()?;
    let core =
        evidence.core.iter().map(|relation| Ok(stored(rewrite(relations.find(relation)?.1, &table)?)?));
    let core = core.collect::<Checked<Vec<V>>>()?;

    let class_of = |vector: &Sparse| -> Checked<Sparse> {
        let sum = V::sum(&Sparse::default(), multiples(vector, &classes), space)?;
        Ok(sum.entries().map(|cycle, value| value.modulo(&evidence.cycles[cycle].modulus)))
    };
    for (row, _) in relations.all().zip(&peeling.is_pivot).filter(|(_, is_pivot)| !**is_pivot) {
        require(class_of(&rewrite(row, &table)?.entries())?.is_empty(), Rejection::RelationSurvives)?;
    }
    for (index, cycle) in evidence.cycles.iter().enumerate() {
        require(
            class_of(&cycle.generator)? == Sparse::single(index, Int::ONE),
            Rejection::NotIndependent(index),
        )?;
        let excess =
            V::sum(&cycle.generator.times(&-&cycle.modulus), multiples(&cycle.combination, &core), space)?;
        require(excess.entries().is_empty(), Rejection::WrongCombination)?;
    }
    for (place, kept) in evidence.kept.iter().enumerate() {
        let parts = multiples(&kept.class, &generators).chain(multiples(&kept.combination, &core));
        let excess = V::sum(&Sparse::single(place, Int::MINUS_ONE), parts, space)?;
        require(excess.entries().is_empty(), Rejection::WrongCombination)?;
    }
    Ok(())
}

fn multiples<'v, V>(times: &'v Sparse, vectors: &'v [V]) -> impl Iterator<Item = (&'v Int, &'v V)> {
    times.iter().map(|(index, times)| (times, &vectors[index]))
}

/// Each cycle's weights on all coordinates, from evidence that [`quotient`] has accepted.
pub fn weights(relations: &Relations<'_>, evidence: &Quotient, budget: &Budget<'_>) -> Checked<Vec<Sparse>> {
    let peeling = peeling(relations, evidence, budget)?;
    at_most(evidence.cycles.len() * relations.width, MOST_TABLE_WORDS / 3, "the invariants have", "weights")?;
    let lift = |index: usize| {
        let on_kept = |role: &Role| {
            if let Role::Kept(place) = role { evidence.kept[*place].class.get(index) } else { Int::ZERO }
        };
        let mut weights = peeling.roles.iter().map(on_kept).collect_vec();
        for (coordinate, row) in &peeling.pivots {
            budget.spend(4 * row.words())?;
            weights[*coordinate] = row.dot(&weights).modulo(&evidence.cycles[index].modulus);
        }
        Ok(Sparse::from_dense(weights))
    };
    (0..evidence.cycles.len()).map(lift).collect()
}
