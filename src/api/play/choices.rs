//! The legal moves of one position.

use std::collections::HashSet;
use std::rc::Rc;

use serde::Serialize;

use super::gestures::{Gesture, Gestures};
use super::words::{changed, in_words};
use super::written;
use crate::base::budget::Limit;
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::move_name::MoveName;
use crate::base::order::Order;
use crate::base::text::printable;
use crate::model::{Fault, Flow, Instance, Layout, Outcome};

const MOST_CHOICES: usize = 4000;

/// One legal move.
#[derive(Debug, Serialize)]
pub struct Choice {
    /// The name of its statement.
    kind: String,
    words: String,
    /// The slots that it changes; or the heaps that it may be made on.
    touches: Vec<usize>,
    /// The new values of those slots; or all the heaps that are left.
    values: Vec<String>,
    #[serde(flatten)]
    gesture: Gesture,
}

/// The different moves, and whether there are more than these.
pub fn list(instance: &Rc<Instance<'_>>, position: &[Int]) -> Outcome<(Vec<Choice>, bool)> {
    let (layout, mut choices, mut seen) = (instance.layout()?, Vec::new(), HashSet::new());
    let gestures = Gestures::new(instance)?;
    let flow = instance.each_turn(position, &mut |name, next| {
        let choice = Choice::new(instance, layout, name, gestures.of(name, position, &next), position, &next);
        if seen.insert((
            name.statement,
            choice.gesture.clone(),
            choice.touches.clone(),
            choice.values.clone(),
        )) {
            choices.push(choice);
        }
        Ok(if choices.len() > MOST_CHOICES { Flow::Stop } else { Flow::Continue })
    });
    let has_more = match flow {
        Err(Fault::Limit(Limit::Steps)) if !choices.is_empty() => true,
        Err(Fault::Limit(_)) => {
            return Err(Fault::Unsettled(
                "there are too many moves to list; make the numbers smaller".into(),
            ));
        }
        flow => flow? == Flow::Stop,
    };
    choices.truncate(MOST_CHOICES);
    choices.order_by_key(|choice| choice.touches.is_empty());
    Ok((choices, has_more))
}

impl Choice {
    fn new(
        instance: &Instance<'_>,
        layout: &Layout,
        name: &MoveName,
        gesture: Gesture,
        from: &[Int],
        to: &[Int],
    ) -> Choice {
        let rules = instance.rules();
        let kind = match rules.moves.get(name.index()) {
            Some(rule) => rule.name.as_deref().map_or_else(|| format!("move {}", name.statement), printable),
            None => "move".into(),
        };
        let words = in_words(instance, layout, from, to);
        if rules.heaps().is_some() {
            return Choice { kind, words, touches: gesture.parts.clone(), values: written(to), gesture };
        }
        let touches = changed(from, to);
        let values = touches.iter().map(|slot| to[*slot].to_string()).gather();
        Choice { kind, words, touches, values, gesture }
    }
}
