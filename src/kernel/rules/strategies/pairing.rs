//! The rule Pairing: the winner rubs out the partner of each entry that the opponent does, so whole pairs are left.
//!
//! The numbers 1 to 100 go one by one, until two are left. With 2k − 1 paired to 2k, the last two are consecutive.

use super::{Idea, Strategy};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::Pairing;
use crate::kernel::calculation::{Meaning, Poly, Working};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Context, Position};
use crate::kernel::rules::{Task, compared};
use crate::puzzle::{MoveRule, Term, TermKind};

const MOST_PAIRS_LEFT: u8 = 3;

/// A pairing that the kernel has followed.
#[derive(Clone, Debug)]
pub struct Paired {
    /// The entry that the first player rubs out.
    pub opening: Option<Poly>,
    pub entry: String,
    /// It sees the question's binders, and then the entry.
    pub partner: Term,
    /// The first two pairs, as far as they are known.
    pub samples: Vec<[Poly; 2]>,
    pub pairs_left: usize,
    /// Its cases watch the first thing that the judging compares.
    pub judged: Working,
}

/// Whether it rubs out any one entry, and whether it may be made depends only on how many there are.
fn only_rubs_out(rule: &MoveRule) -> bool {
    let reads_more =
        |kind: &TermKind| kind.is_local() || kind.reads_position() && !matches!(kind, TermKind::Size);
    rule.taken().len() == 1
        && rule.clause.binders.len() == 1
        && rule.lists().is_empty()
        && rule.changes().is_empty()
        && rule.owner.is_none()
        && !rule.clause.contains(&reads_more)
}

/// The condition that a blackboard of this size has a move.
fn has_a_move<'w>(context: &Context<'w, '_>, size: Poly) -> Shown<'w, Poly> {
    let (facts, any) = (&context.facts, Position::of_a_size(&context.facts, size.clone()));
    let guard = context.rules().moves[0]
        .clause
        .condition
        .as_ref()
        .map_or(Ok(true.into()), |guard| context.reader(Some(&any)).apart().value(guard))?;
    Ok(facts.and([facts.not_negative(&(size - 1)), guard]))
}

impl<'w> Task<'w, '_> {
    pub(in crate::kernel::rules) fn pairing(&self, pairing: &Pairing) -> Shown<'w, Strategy> {
        let (context, rules, facts) = (&self.context, self.context.rules(), &self.context.facts);
        let serves = rules.tracks().is_empty()
            && matches!(&rules.moves[..], [only] if only_rubs_out(only))
            && pairing.pairs_left <= MOST_PAIRS_LEFT;
        let (Some([first, last]), Some(judging)) =
            (context.start()?.as_run().filter(|_| serves), rules.judging())
        else {
            return Err(Gap::Beyond("a pairing does not serve this kind of game"));
        };
        let opening = pairing.opening.as_ref().map(|text| context.value(text, None)).transpose()?;
        let (all, left) = (&last - &first + 1, 2 * i64::from(pairing.pairs_left));
        let is_left = |context: &Context<'w, '_>, entry: &Poly| {
            let is_kept =
                opening.iter().map(|gone| context.facts.not(&context.facts.is_zero(&(entry - gone))));
            context.facts.and(is_kept.chain([context.facts.between(Some(&first), entry, Some(&last))]))
        };
        let partner = |context: &Context<'w, '_>, entry: &Poly| {
            context.naming(&pairing.entry, entry).value(&pairing.partner, None)
        };
        let any_entry = || Poly::from(&facts.world.fresh(Meaning::Binder(pairing.entry.as_str().into())));

        let entry = any_entry();
        let one = context.assuming(&is_left(context, &entry));
        let its = partner(&one, &entry)?;
        let mut effort = one.shown(
            &one.facts.and([is_left(&one, &its), one.facts.not(&one.facts.is_zero(&(&its - &entry)))]),
            Failing::Image,
        )?;
        effort = effort.max(one.shown(&one.facts.is_zero(&(partner(&one, &its)? - &entry)), Failing::Image)?);

        // Moves are allowed all the way down to what is left, and no further.
        let size = Poly::from(&facts.world.fresh(Meaning::Any));
        let midway = context.assuming(&facts.between(Some(&(left + 1).into()), &size, Some(&all)));
        midway.shown(&has_a_move(&midway, size)?, Failing::Play)?;
        let is_there = opening.iter().map(|gone| facts.between(Some(&first), gone, Some(&last)));
        let is_enough = facts.not_negative(&(&all - left - i64::from(opening.is_some())));
        context.shown(
            &facts.and(is_there.chain([is_enough, facts.not(&has_a_move(context, left.into())?)])),
            Failing::Play,
        )?;

        let (mut end, mut entries) = (context.clone(), Vec::new());
        for entry in (0..pairing.pairs_left).map(|_| any_entry()) {
            let is_new = entries.iter().map(|earlier| end.facts.not(&end.facts.is_zero(&(&entry - earlier))));
            end = end.assuming(&end.facts.and(is_new.chain([is_left(&end, &entry)]).gather_vec()));
            entries.extend([partner(&end, &entry)?, entry]);
        }
        let position = Position::of_entries(entries, all - left);
        let reader = end.reader(Some(&position)).apart();
        let watched = reader.values(compared(judging).get(..1).unwrap_or_default())?;
        let is_won = end.facts.is_zero(&(reader.value(judging)? - Int::from(u32::from(opening.is_some()))));
        let judged = end.facts.show(&is_won, &watched).map_err(|facts| Gap::Open(Failing::End, facts))?;

        let mut samples = Vec::<[Poly; 2]>::new();
        for entry in (0..4).map(|offset| &first + offset).filter(|entry| is_left(context, entry).is_one()) {
            if samples.len() < 2 && !samples.iter().any(|pair| pair.contains(&entry)) {
                samples.push([entry.clone(), partner(context, &entry)?]);
            }
        }
        let (effort, first_wins) = (effort.max(judged.effort), opening.is_some().into());
        let partner = context.naming(&pairing.entry, &0.into()).formula(&pairing.partner)?;
        let paired = Paired {
            opening,
            entry: pairing.entry.clone(),
            partner,
            samples,
            pairs_left: pairing.pairs_left.into(),
            judged,
        };
        Ok(Strategy { first_wins, is_value: false, idea: Idea::Pairing(paired), effort })
    }
}
