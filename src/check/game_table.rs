//! The rule `game_table`: a finite game, valued backwards from its ends.
//!
//! Each position gets the least number that none of its moves leads to, so 0 means that the player to move
//! loses. Every move leads to an earlier position of the table, so play ends.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::rejection::{Checked, Refusal, Rejection, require};
use crate::base::int::Int;
use crate::language::syntax::Play;
use crate::model::{Flow, Instance};

/// The number of each position. Under `last move wins` it is the Grundy value. The start comes last.
pub fn game_table(instance: &Rc<Instance<'_>>, positions: &[Vec<Int>]) -> Checked<Vec<usize>> {
    let (rules, layout) = (instance.rules(), instance.layout()?);
    require(positions.last().map(Vec::as_slice) == Some(instance.start()?), Rejection::BadTable)?;
    instance.moves()?;
    let mut numbers: HashMap<&[Int], usize> = HashMap::new();
    for position in positions {
        require(rules.heaps.is_some() || layout.is_position(position), Rejection::BadTable)?;
        let mut options = HashSet::new();
        instance.budget().spend(16 + 4 * position.len())?;
        let turns = instance.each_turn(position, &mut |_, next| {
            options.insert(numbers.get(&next[..]).copied());
            Ok(Flow::Continue)
        });
        // The table may hold positions that play never reaches, where the rules need not make sense.
        turns.map_err(|fault| Refusal::from(fault).blaming_the_evidence())?;
        require(!options.contains(&None), Rejection::BadTable)?;
        let is_won_end = options.is_empty() && rules.play == Some(Play::LastMoveLoses);
        let least_missing = (0..).find(|number| !options.contains(&Some(*number))).unwrap_or_default();
        numbers.insert(position, if is_won_end { 1 } else { least_missing });
    }
    Ok(positions.iter().map(|position| numbers[&position[..]]).collect())
}
