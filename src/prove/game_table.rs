//! Lists the positions of a small game, each after those that it can move to.

use std::collections::HashMap;
use std::rc::Rc;

use super::no_method;
use crate::base::budget::at_most;
use crate::base::int::Int;
use crate::model::{Flow, Instance, Outcome};

/// The numbers held at once, over all positions met.
const MOST_NUMBERS: usize = 4_000_000;

pub fn game_table(instance: &Rc<Instance<'_>>) -> Outcome<Vec<Vec<Int>>> {
    let mut is_finished: HashMap<Vec<Int>, bool> = HashMap::new();
    // A position comes up twice: to be opened, and to be listed once its options are.
    let mut stack = vec![(instance.start()?.to_vec(), false)];
    let (mut table, mut numbers) = (Vec::new(), 0);
    while let Some((position, is_opened)) = stack.pop() {
        if is_opened {
            is_finished.insert(position.clone(), true);
            table.push(position);
        } else if !is_finished.contains_key(&position) {
            is_finished.insert(position.clone(), false);
            stack.push((position.clone(), true));
            instance.each_turn(&position, &mut |_, next| {
                instance.budget().spend(32 + 4 * next.len())?;
                match is_finished.get(&next) {
                    Some(false) => {
                        return no_method("play can go on for ever, and there is no method for such games");
                    }
                    Some(true) => {}
                    None => {
                        numbers += 8 + next.len();
                        at_most(numbers, MOST_NUMBERS, "the game's positions hold", "numbers")?;
                        stack.push((next, false));
                    }
                }
                Ok(Flow::Continue)
            })?;
        }
    }
    Ok(table)
}
