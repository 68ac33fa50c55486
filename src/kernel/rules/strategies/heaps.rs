//! The rules Twins and Countdown, for heaps that a move changes one at a time.
//!
//! If the heaps come in equal pairs, each move can be repeated on the twin. And where a move splits a heap in two, a
//! heap of h lasts h − 1 moves whatever is played: the sum of these counts falls by 1 with each move.

use super::{Counted, Idea, Strategy, by_the_last_move};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{Countdown, Twins};
use crate::kernel::calculation::{Meaning, Poly};
use crate::kernel::gap::{Failing, Gap, Shown};
use crate::kernel::meaning::{Context, Position, Way};
use crate::kernel::rules::Task;
use crate::model::StartChoice;
use crate::puzzle::{Effect, HEAP, Play};

const MOST_SIZES: usize = 64;

/// Heaps that have been shown to pair up.
#[derive(Clone, Debug)]
pub struct Twinned {
    /// The size of the heap that the first player moves on, the statement of the move, and the heaps that it leaves.
    pub opening: Option<(Poly, usize, Vec<Poly>)>,
    /// The sizes after that, each with how many heaps have it.
    pub pairs: Vec<[Poly; 2]>,
}

/// Any one heap, and its moves.
struct AnyHeap<'w, 'a> {
    context: Context<'w, 'a>,
    size: Poly,
    ways: Vec<Way>,
}

impl<'w, 'a> Task<'w, 'a> {
    /// Shows that both players have the same moves, each of which puts smaller heaps in the place of just one. With the start.
    fn any_heap(&self) -> Shown<'w, (AnyHeap<'w, 'a>, Vec<[Poly; 2]>)> {
        let (rules, facts) = (self.context.rules(), &self.context.facts);
        let serves = !rules.has_sides()
            && self.context.instance.start_choice == StartChoice::Declared
            && rules.moves.iter().all(|rule| matches!(rule.effect, Effect::Leave { only: false, .. }));
        let list =
            rules.heaps().filter(|_| serves).ok_or(Gap::Beyond("the heaps are not played one by one"))?;
        let size = Poly::from(&facts.world.fresh(Meaning::Heap));
        let context = self.context.knowing(facts.granting([&size - 1]));
        let ways = context.reader(None).ways(&Position::of_heaps(vec![size.clone()]))?;
        for way in &ways {
            let moving = context.moving(way);
            let shrinks = way.after.tracks.iter().map(|left| moving.facts.not_negative(&(&size - left - 1)));
            moving.shown(&moving.facts.and(shrinks), Failing::Bound)?;
        }
        let start = self.context.reader(None).heaps(list)?;
        facts.world.allows(start.len(), MOST_SIZES);
        facts.world.finished()?;
        Ok((AnyHeap { context, size, ways }, start))
    }

    pub(in crate::kernel::rules) fn twins(&self, twins: &Twins) -> Shown<'w, Strategy> {
        let (context, facts, (_, mut heaps)) = (&self.context, &self.context.facts, self.any_heap()?);
        if context.rules().play != Some(Play::LastMoveWins) {
            return Err(Gap::Beyond("twins win only where the last move does"));
        }
        let (mut opening, mut effort) = (None, 0);
        if let Some((place, chosen)) = &twins.opening {
            let [size, count] = heaps.get(*place).ok_or(Gap::Beyond("the start has no such heap"))?.clone();
            context.shown(
                &facts.and([&size, &count].map(|number| facts.not_negative(&(number - 1)))),
                Failing::Play,
            )?;
            let (named, after) = (context.named(chosen, None)?, Position::of_heaps(vec![size.clone()]));
            let (after, cases) = context.make(&named, &after)?;
            heaps[*place][1] = count - 1;
            heaps.extend(after.tracks.iter().map(|left| [left.clone(), 1.into()]));
            (opening, effort) = (Some((size, named.rule, after.tracks)), cases);
        }
        let (is_zero, mut pairs) =
            (|number: &Poly| context.shown(&facts.is_zero(number), Failing::Start), Vec::<[Poly; 2]>::new());
        for [size, count] in
            heaps.into_iter().filter(|numbers| numbers.iter().all(|number| is_zero(number).is_err()))
        {
            match pairs.iter_mut().find(|[other, _]| is_zero(&(other - &size)).is_ok()) {
                Some([_, together]) => *together = count + &*together,
                None => pairs.push([size, count]),
            }
        }
        pairs.iter().try_for_each(|[_, count]| is_zero(&facts.modulo(count, &2.into())).map(drop))?;
        Ok(Strategy {
            first_wins: opening.is_some().into(),
            is_value: false,
            idea: Idea::Twins(Twinned { opening, pairs }),
            effort,
        })
    }

    pub(super) fn countdown_on_heaps(&self, countdown: &Countdown) -> Shown<'w, Strategy> {
        let (AnyHeap { context, size, ways }, start) = self.any_heap()?;
        // An empty heap is none, whatever the formula says.
        let count = |context: &Context<'w, 'a>, size: &Poly| {
            Ok::<_, Gap<'w>>(context.facts.times(
                &context.facts.not_negative(&(size - 1)),
                &context.naming(HEAP, size).value(&countdown.count, None)?,
            ))
        };
        let is_nothing = |context: &Context<'w, 'a>, number: Poly| {
            context.facts.is_zero(&if countdown.is_parity {
                context.facts.modulo(&number, &2.into())
            } else {
                number
            })
        };
        let (mut moves, mut effort) = (Vec::new(), 0);
        for way in &ways {
            let moving = context.moving(way);
            let left: Vec<Poly> = way.after.tracks.iter().map(|left| count(&moving, left)).try_gather()?;
            let fall = count(&moving, &size)? - left.into_iter().sum::<Poly>();
            effort += moving.shown(&is_nothing(&moving, &fall - 1), Failing::Leaving(way.rule))?;
            moves.extend((!moving.facts.is_impossible()).then(|| (way.rule, way.after.tracks.clone())));
        }
        let stuck =
            context.assuming(&context.reader(None).is_stuck(&Position::of_heaps(vec![size.clone()]))?);
        effort += stuck.shown(&is_nothing(&stuck, count(&stuck, &size)?), Failing::End)?;
        let (facts, each) = (&self.context.facts, start.iter().map(|[size, _]| count(&self.context, size)));
        let total: Poly = each
            .try_gather::<_, Vec<_>, _>()?
            .iter()
            .zip(&start)
            .map(|(one, [_, heaps])| facts.times(one, heaps))
            .sum();
        let first_wins = by_the_last_move(context.rules().play, facts.modulo(&total, &Int::TWO.into()))?;
        let count = context.naming(HEAP, &size).formula(&countdown.count)?;
        Ok(Strategy {
            first_wins,
            is_value: false,
            idea: Idea::Countdown(Counted {
                count,
                is_parity: countdown.is_parity,
                moves,
                start,
                total,
                at_its_terms: None,
            }),
            effort,
        })
    }
}
