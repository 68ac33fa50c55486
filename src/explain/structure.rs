//! The rank, the complete set of invariants, and how many starts can be solved.

use std::rc::Rc;

use itertools::Itertools;

use super::argument::{Told, Writer};
use super::document::{Block, lead, paragraph};
use super::moves::kind;
use super::quantity::{Quantity, listing};
use super::scene::Scene;
use super::words::{capitalised, count, list, number, product, short_list, spelt};
use crate::base::int::Int;
use crate::base::primes::is_prime;
use crate::certificate::{MixedRank, Peeled, Quotient, Relation, Structure};
use crate::model::{Instance, Outcome, Vectors};

const MOST_MOVES_LISTED: usize = 8;

fn moduli(quotient: &Quotient) -> impl Iterator<Item = &Int> + Clone {
    quotient.cycles.iter().map(|cycle| &cycle.modulus)
}

/// "two invariants modulo 2 and one exact invariant"
pub fn kinds_of_invariant<'m>(moduli: impl Iterator<Item = &'m Int>) -> String {
    let kind = |(amount, modulus): (usize, &Int)| match modulus.is_zero() {
        true => spelt(amount, "exact invariant"),
        false => format!("{} modulo\u{A0}{}", spelt(amount, "invariant"), number(modulus)),
    };
    short_list(moduli.dedup_with_count().map(kind), "and", 8)
}

/// "2^2 · 3", for a product of equal runs.
fn as_powers<'m>(factors: impl Iterator<Item = &'m Int>) -> String {
    product(factors.dedup_with_count().map(|(repeats, factor)| (number(factor), repeats.to_string())))
}

/// How many starts there are, and how many of them can reach the goal.
pub fn census_counts(instance: &Rc<Instance<'_>>, census: &Structure) -> Outcome<(Int, Int)> {
    let all = instance.count_positions()?.unwrap_or_default();
    let classes: Int = moduli(&census.quotient).product();
    Ok((all.clone(), all.div_floor(&classes.max(Int::ONE))))
}

/// The remark that follows a start that cannot be solved.
pub fn tally(instance: &Rc<Instance<'_>>, census: &Structure) -> Outcome<String> {
    let ((vectors, goal), (all, solvable)) = (instance.free_goal()?, census_counts(instance, census)?);
    let counts =
        format!("{} starts can be solved and {} cannot", number(&solvable), number(&(all - &solvable)));
    let is_field = !vectors.has_mixed_moduli() && is_prime(&vectors.ring, instance.budget())?;
    Ok(match vectors.len() - census.quotient.cycles.len() {
        rank if is_field && goal.is_single_point() => {
            format!("The moves have rank {rank}, so {}^{rank}\u{A0}= {counts}.", number(&vectors.ring))
        }
        _ => {
            format!("Elimination finds {} in all, so {counts}.", kinds_of_invariant(moduli(&census.quotient)))
        }
    })
}

fn as_vectors(scene: &Scene<'_, '_>, vectors: &Vectors) -> Outcome<String> {
    let (instance, thing) =
        (scene.instance, if scene.instance.rules().is_tiling() { "placing of a tile" } else { "move" });
    if let (Ok(primes), 1) = (vectors.primes.values().exactly_one(), scene.layout.slots()) {
        let each = instance.moves()?.list.iter().zip(&vectors.rows).map(|(listed, row)| {
            format!(
                "{} is ({})",
                kind(instance.rules(), listed.name.index()),
                row.to_dense(vectors.len()).iter().join(",\u{A0}")
            )
        });
        return Ok(format!(
            "Write each move as what it adds to the exponents of {}: {}.",
            short_list(primes, "and", 12),
            short_list(each, "and", 6)
        ));
    }
    let entries = match (scene.layout.cells(), vectors.multiplies()) {
        _ if vectors.len() == 1 => "one entry".into(),
        (cells, false) if cells == vectors.len() => {
            format!("one entry for each of the {}", count(cells, scene.noun()))
        }
        (_, false) => format!("one entry for each of the {}", count(vectors.len(), "number")),
        (_, true) => format!("{} entries, with prime exponents for what is multiplied", vectors.len()),
    };
    let ring = if vectors.ring.is_zero() || vectors.has_mixed_moduli() {
        String::new()
    } else {
        format!(", modulo\u{A0}{}", number(&vectors.ring))
    };
    Ok(format!("Write each {thing} as the vector of its changes, with {entries}{ring}."))
}

impl<'a> Writer<'a> {
    /// "No move changes these:" and the invariants, or a pointer to where they already stand.
    fn complete_set(
        &mut self,
        scene: &Scene<'_, 'a>,
        vectors: &Vectors,
        structure: &Structure,
    ) -> Vec<Block> {
        let kinds = kinds_of_invariant(moduli(&structure.quotient));
        let Some(set) = &structure.complete_set else {
            let held = match structure.quotient.cycles.len() {
                1 => "; the certificate holds it",
                _ => ", which are independent; the certificate holds them",
            };
            return vec![paragraph(format!("Elimination finds {kinds}{held}."))];
        };
        let invariants = set.iter().map(|member| member.invariant.clone()).collect();
        if let Some(place) =
            self.told_before(Told::CompleteSet(scene.instance.setting_of_moves(), invariants))
        {
            return vec![paragraph(format!(
                "Take the {} listed {place}.",
                if set.len() == 1 { "invariant" } else { "invariants" }
            ))];
        }
        let quantities =
            set.iter().map(|member| Quantity::new(scene, vectors, &member.invariant)).collect_vec();
        let mut blocks =
            quantities.iter().find_map(Quantity::notation).into_iter().map(paragraph).collect_vec();
        let mover = if scene.instance.rules().is_tiling() { "tile" } else { "move" };
        blocks.push(paragraph(match set.len() {
            1 => format!("No {mover} changes this quantity:"),
            _ => format!("No {mover} changes any of these, and none of them follows from the others:"),
        }));
        blocks.extend(listing(&quantities));
        blocks
    }

    pub fn rank(&mut self, scene: &Scene<'_, 'a>, structure: &Structure) -> Outcome<Vec<Block>> {
        let vectors = scene.instance.vectors()?;
        let (ring, width) = (&vectors.ring, vectors.len());
        if ring.is_one() || vectors.rows.iter().all(|row| row.is_empty()) {
            return Ok(vec![paragraph("No move changes anything, so the rank is 0.")]);
        }
        let whole = moduli(&structure.quotient).filter(|modulus| *modulus == ring).count();
        let rank = width - whole;
        let mut blocks = vec![paragraph(as_vectors(scene, &vectors)?)];
        if rank > 1 && !ring.is_zero() && !is_prime(ring, scene.instance.budget()).unwrap_or(false) {
            let units = std::iter::repeat_n(&Int::ONE, width - structure.quotient.cycles.len());
            let lengths =
                units.chain(moduli(&structure.quotient)).take(rank).map(|modulus| ring.div_floor(modulus));
            let lengths = lengths
                .dedup_with_count()
                .map(|(amount, length)| format!("{} of order {}", spelt(amount, "vector"), number(&length)));
            blocks.push(paragraph(format!(
                "Since {} is not prime, we eliminate without dividing. That leaves {}, which generate all the moves and have no relation among them. \
                 Their orders have a common factor, so fewer than {rank} cannot do.",
                number(ring),
                short_list(lengths, "and", 8)
            )));
            return Ok(blocks);
        }
        blocks.push(lead(format!("At least {rank}.")));
        blocks.extend(independent_moves(scene, &structure.quotient, rank, ring)?);
        blocks.push(lead(format!("At most {rank}.")));
        if whole == 0 {
            blocks.push(paragraph("The rank never exceeds the number of entries."));
            return Ok(blocks);
        }
        blocks.extend(self.complete_set(scene, &vectors, structure));
        let each = match (whole < structure.quotient.cycles.len(), ring.is_zero()) {
            (true, true) => "Each exact invariant".into(),
            (true, false) => format!("Each invariant modulo\u{A0}{}", number(ring)),
            (false, _) => if whole == 1 { "That" } else { "Each invariant" }.to_owned(),
        };
        blocks.push(paragraph(format!("{each} is an equation that every move satisfies, so the rank is at most {width}\u{A0}−\u{A0}{whole}\u{A0}=\u{A0}{rank}.")));
        Ok(blocks)
    }

    pub fn invariants(&mut self, scene: &Scene<'_, 'a>, structure: &Structure) -> Outcome<Vec<Block>> {
        let vectors = scene.instance.vectors()?;
        let caveat = if scene.instance.free_moves().is_ok() {
            ""
        } else {
            ", if moves may be undone and bounds and conditions are left aside"
        };
        if structure.quotient.cycles.is_empty() {
            let words = format!(
                "Elimination finds a sum of moves that changes any one entry by 1 and nothing else{caveat}. So no weighted sum can stay the same."
            );
            return Ok(vec![paragraph(as_vectors(scene, &vectors)?), paragraph(words)]);
        }
        let mut blocks = self.complete_set(scene, &vectors, structure);
        let them = if structure.quotient.cycles.len() == 1 { "it" } else { "all of them" };
        blocks.push(paragraph(format!("There is no other: elimination shows that any two positions that agree on {them} differ by a sum of moves{caveat}.")));
        Ok(blocks)
    }

    pub fn census(&mut self, scene: &Scene<'_, 'a>, census: &Structure) -> Outcome<Vec<Block>> {
        let (vectors, goal) = scene.instance.free_goal()?;
        let positions = as_powers(vectors.moduli.iter());
        if census.quotient.cycles.is_empty() {
            let aim = if goal.is_single_point() {
                "changes any one entry by 1 and nothing else"
            } else {
                "changes any one entry by 1, up to changes that the goal ignores"
            };
            let words = format!(
                "Elimination finds a sum of moves that {aim}. So we can put the entries right one at a time, from each of the {positions} starts."
            );
            return Ok(vec![paragraph(as_vectors(scene, &vectors)?), paragraph(words)]);
        }
        let mut blocks = self.complete_set(scene, &vectors, census);
        let classes = as_powers(moduli(&census.quotient));
        let them = if census.quotient.cycles.len() == 1 { "its value" } else { "their values" };
        let common =
            if goal.is_single_point() { "the goal" } else { "the goal positions, which all agree there" };
        blocks.push(paragraph(format!(
            "A start can be solved only if it shares {them} with {common}. Elimination shows that nothing else stands in the way: \
             such a start differs from {} by a sum of moves, and every move is always allowed.",
            if goal.is_single_point() { "the goal" } else { "one of them" }
        )));
        let [positions, divisor] = [&positions, &classes]
            .map(|text| if text.contains('·') { format!("({text})") } else { text.clone() });
        let outcome = match census_counts(scene.instance, census) {
            Ok((all, solvable)) => format!(
                "{positions}\u{A0}/\u{A0}{divisor}\u{A0}= {} starts can be solved, and {} cannot",
                number(&solvable),
                number(&(all - &solvable))
            ),
            Err(_) => format!("one start in {divisor} can be solved"),
        };
        blocks.push(paragraph(format!("The {classes} possible values are equally common, so {outcome}.")));
        Ok(blocks)
    }
}

fn independent_moves(
    scene: &Scene<'_, '_>,
    quotient: &Quotient,
    rank: usize,
    ring: &Int,
) -> Outcome<Vec<Block>> {
    let thing = if scene.instance.rules().is_tiling() { "placing" } else { "move" };
    let peeled = scene.instance.vectors()?.len() - quotient.kept.len();
    let listed = if let Peeled::Listed(listed) = &quotient.peeled { &listed[..] } else { &[] };
    let names = listed.iter().map(|(relation, _)| relation).chain(&quotient.core);
    let names = names
        .filter_map(|relation| if let Relation::Move(name) = relation { Some(name) } else { None })
        .collect_vec();
    let entry = if scene.layout.cells() == scene.instance.vectors()?.len() {
        format!("a {}", scene.noun())
    } else {
        "an entry".into()
    };
    if rank == 1 {
        return Ok(vec![paragraph(format!("Some {thing} is not zero."))]);
    }
    if rank <= MOST_MOVES_LISTED && names.len() == rank {
        let why = if peeled == rank {
            format!("since each changes {entry} that none before it does")
        } else {
            "as elimination shows".into()
        };
        let items =
            names.iter().map(|name| scene.named_move(name).map(|words| format!("{words}."))).try_collect()?;
        return Ok(vec![
            paragraph(format!("These {} are independent, {why}:", spelt(rank, thing))),
            Block::Items(items),
        ]);
    }
    let ordered = format!(
        "{} can be put in an order in which each changes {entry} that none before it does, so they are independent",
        count(peeled, thing)
    );
    let over = if ring.is_zero() { " over the integers" } else { "" };
    Ok(vec![paragraph(match (peeled, rank - peeled) {
        (0 | 1, _) => format!("Elimination{over} finds {rank} that are independent."),
        (_, 0) => format!("{}.", capitalised(&ordered)),
        (_, more) => format!(
            "{}. Eliminating among the others finds {more} more, which makes {rank}.",
            capitalised(&ordered)
        ),
    })])
}

pub fn mixed_rank(scene: &Scene<'_, '_>, evidence: &MixedRank) -> Outcome<Vec<Block>> {
    let order = |(amount, modulus): (usize, &Int)| match modulus.is_zero() {
        true => format!("{} of infinite order", spelt(amount, "vector")),
        false => format!("{} of order {}", spelt(amount, "vector"), number(modulus)),
    };
    let words = match evidence.quotient.cycles.len() {
        0 => "No move changes anything, so the rank is 0.".into(),
        rank => format!(
            "The entries wrap round differently, so we eliminate over the integers, counting each wrap as doing nothing. That leaves {}, \
             which {} the same changes as the moves do. Each order divides the next, so fewer than {rank} cannot do.",
            list(moduli(&evidence.quotient).dedup_with_count().map(order), "and"),
            if rank == 1 { "generates" } else { "generate" },
        ),
    };
    Ok(vec![paragraph(as_vectors(scene, &*scene.instance.vectors()?)?), paragraph(words)])
}
