//! Counts of moves in JSON. Where a statement's moves fill much of a box of binder values, the box is
//! written as one vector, so that half a million presses take a bit each.

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;

/// Fewer moves than this are listed, to be read by eye.
const FEWEST_BOXED: usize = 256;
const MOST_PLACES_FOR_A_MOVE: usize = 64;

/// These keep a small file from asking for a huge list. No puzzle has more moves.
const MOST_MOVES: usize = 4_000_000;
const MOST_AXES: usize = 4;

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Written {
    One(MoveName, Int),
    /// The binders run from those of `first` through so many values each, the last fastest.
    Box {
        first: MoveName,
        sizes: Vec<usize>,
        times: Sparse,
    },
}

fn boxed(counts: &[(MoveName, Int)]) -> Option<Written> {
    let mut first = counts
        .first()
        .filter(|(name, _)| counts.len() >= FEWEST_BOXED && name.at.len() <= MOST_AXES)?
        .0
        .clone();
    let mut sizes = Vec::new();
    for (axis, least) in first.at.iter_mut().enumerate() {
        let (low, high) = counts.iter().map(|(name, _)| &name.at[axis]).minmax().into_option()?;
        *least = low.to_i64()?.into();
        sizes.push((high - low + Int::ONE).to_usize()?);
    }
    let places = sizes.iter().try_fold(1usize, |places, size| places.checked_mul(*size))?;
    let place = |name: &MoveName| {
        let offsets =
            name.at.iter().zip(&first.at).map(|(own, least)| (own - least).to_usize().unwrap_or_default());
        offsets.zip(&sizes).fold(0, |place, (offset, size)| place * size + offset)
    };
    let times = || counts.iter().map(|(name, times)| (place(name), times.clone())).collect();
    let times = (places / MOST_PLACES_FOR_A_MOVE <= counts.len()).then(times)?;
    Some(Written::Box { first, sizes, times })
}

pub fn serialize<S: Serializer>(counts: &[(MoveName, Int)], serializer: S) -> Result<S::Ok, S::Error> {
    let kind = |name: &MoveName| (name.statement, name.mirrored, name.turns, name.at.len());
    let written = counts.chunk_by(|a, b| kind(&a.0) == kind(&b.0)).flat_map(|alike| match boxed(alike) {
        Some(whole) => vec![whole],
        None => alike.iter().map(|(name, times)| Written::One(name.clone(), times.clone())).collect(),
    });
    serializer.collect_seq(written)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(MoveName, Int)>, D::Error> {
    let mut counts = Vec::new();
    for written in Vec::<Written>::deserialize(deserializer)? {
        let (first, sizes, times) = match written {
            Written::One(name, times) => {
                counts.push((name, times));
                continue;
            }
            Written::Box { first, sizes, times } => (first, sizes, times),
        };
        let places = sizes.iter().try_fold(1usize, |places, size| places.checked_mul(*size));
        let is_small = sizes.len() <= MOST_AXES
            && counts.len() + times.len() <= MOST_MOVES
            && first.at.iter().all(|least| least.to_i64().is_some());
        if !is_small || sizes.len() != first.at.len() || places.is_none_or(|places| times.end() > places) {
            return Err(de::Error::custom("the counts do not fit their box"));
        }
        for (mut place, times) in times.iter() {
            let mut name = first.clone();
            for (value, size) in name.at.iter_mut().zip(&sizes).rev() {
                *value += Int::from(place % size);
                place /= size;
            }
            counts.push((name, times.clone()));
        }
    }
    Ok(counts)
}
