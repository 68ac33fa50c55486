//! Proofs that the goal is reached, by making the moves.

use super::case::{BY_ARITHMETIC, BY_COMPUTING, Case};
use super::code::{Code, Grip};
use super::each_move::{has_linear_steps, is_linear};
use super::{Export, Omission};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::sparse::Sparse;
use crate::certificate::Block;
use crate::model::Move;

/// The changes, times the places and earlier changes that Lean goes through for each.
const MOST_LOOKUPS: usize = 300_000;

/// For blocks that are repeated too often to be replayed: their moves, times the places.
const MOST_ARITHMETIC: usize = 400;

impl Case<'_, '_> {
    /// A term or tactic block that proves `ReachableIn` for the number of moves in the blocks.
    pub fn replay(&self, blocks: &[Block]) -> Export<String> {
        let moves = self.instance.moves()?;
        let changes = |name: &MoveName| {
            let steps = moves.find(name).and_then(|place| moves.list[place].steps.as_ref());
            steps.map_or(4, |steps| steps.len().max(1))
        };
        let of_block =
            |block: &Block| &block.times * Int::from(block.moves.iter().map(changes).sum::<usize>());
        let size = blocks.iter().map(of_block).sum::<Int>().to_usize().unwrap_or(usize::MAX);
        let slots = self.instance.layout()?.slots();
        let lookups = size.max(slots / 2).saturating_mul(size.saturating_add(slots));
        if let Err(omission) = Omission::unless_at_most(lookups, MOST_LOOKUPS, "its solution") {
            return self.by_stages(blocks)?.ok_or(omission);
        }
        Ok(format!("Rules.by_replay {} ({BY_COMPUTING})", self.written_out(blocks)))
    }

    pub fn written_out(&self, blocks: &[Block]) -> Code {
        let rounds = blocks
            .iter()
            .flat_map(|block| std::iter::repeat_n(&block.moves, block.times.to_usize().unwrap_or(0)));
        Code::list(rounds.flatten().map(|name| self.writer.definitions.named(name)))
    }

    /// Says where each block stands after any number of its rounds. `None` if that is not linear.
    fn by_stages(&self, blocks: &[Block]) -> Export<Option<String>> {
        let (moves, layout) = (self.instance.moves()?, self.instance.layout()?);
        if blocks.iter().map(|block| block.moves.len()).sum::<usize>() * layout.slots() > MOST_ARITHMETIC
            || !self.writer.definitions.can_unfold("rules")
        {
            return Ok(None);
        }
        let (mut position, mut left) = (self.instance.start()?.to_vec(), Block::total(blocks));
        let (mut tactics, mut first) = (Vec::new(), BY_COMPUTING);
        for Block { moves: names, times } in blocks.iter().filter(|block| block.times.is_positive()) {
            let is_plain = |listed: &&Move| {
                listed.steps.is_some() && has_linear_steps(listed) && listed.conditions.iter().all(is_linear)
            };
            let listed = names.iter().map(|name| Some(&moves.list[moves.find(name)?]).filter(is_plain));
            let Some(listed) = listed.gather::<Option<Vec<_>>>() else { return Ok(None) };
            let add =
                |net: Sparse, listed: &&Move| Some(net.plus(&Int::ONE, &listed.as_vector()?, &Int::ZERO));
            let net = listed.iter().try_fold(Sparse::default(), add).map(|net| net.to_dense(layout.slots()));
            if net.is_none() && !times.is_one() {
                return Ok(None);
            }
            let Ok(after) = self.instance.replay(names, times, position.clone())? else { return Ok(None) };
            let net = net.unwrap_or_else(|| {
                after.iter().zip(&position).map(|(after, before)| after - before).gather()
            });
            left -= times * Int::from(names.len());
            let block = Code::list(names.iter().map(|name| self.writer.definitions.named(name)));
            tactics.push(format!(
                "refine Rules.by_repeating {block} {times}\n  (fun t p => {})\n  ({BY_ARITHMETIC})\n  {left} ({first}) (by decide) fun p stage => ?_",
                self.stage(&position, &net)?
            ));
            (position, first) = (after, "by omega");
        }
        let values = (0..layout.slots())
            .map(|slot| Ok(Code::compare(&self.value(slot)?, "=", &Code::number(&position[slot]))));
        let (values, goal) = (Code::all(&values.gather::<Export<Vec<_>>>()?), self.goal()?);
        tactics.push(format!("have : {values} := by omega\nhave : {goal} p := by simp [this] <;> decide +kernel\nexact ⟨[], ⟨p, rfl, this⟩, rfl⟩"));
        Ok(Some(format!("by\n{}", super::code::indented(&tactics.join("\n"), 2))))
    }

    /// The position after `t` rounds.
    fn stage(&self, first: &[Int], net: &[Int]) -> Export<Code> {
        let layout = self.instance.layout()?;
        let equation = |(slot, (first, net)): (usize, (&Int, &Int))| {
            let (modulus, sign) = (layout.domain(slot).modulus(), if net.is_negative() { '-' } else { '+' });
            let value = match (net.is_zero(), modulus.is_zero()) {
                (true, _) => first.to_string(),
                (false, true) => format!("{first} {sign} {} * t", net.abs()),
                (false, false) => format!("({first} {sign} {} * t) % {modulus}", net.abs()),
            };
            Ok(Code::new(Grip::Comparison, format!("{} = {value}", self.value(slot)?)))
        };
        Ok(Code::all(&first.iter().zip(net).enumerate().map(equation).try_gather::<_, Vec<_>, Omission>()?))
    }
}
