//! Two-player games: which positions are lost, why, and how the winner begins.

mod description;
mod expression;
mod heap_values;
mod heaps;
mod positions;
mod safe_moves;
mod table;

use std::rc::Rc;

pub use self::expression::losing_formula;
pub use self::positions::{heaps, winning_moves};
use super::argument::{Told, Writer};
use super::document::{Block, lead, paragraph};
use super::scene::Scene;
use super::words::count;
use crate::answer::{Finding, Judge, Used, Verdicts, instance_of};
use crate::certificate::Evidence;
use crate::language::syntax::Query;
use crate::model::{Fault, Instance, Outcome};

/// An argument for every start is applied in full to this many; more are left to the reader.
const MOST_APPLIED: usize = 3;

impl<'a> Writer<'a> {
    pub fn game(&mut self, fact: &Used, instance: &Rc<Instance<'a>>) -> Outcome<Vec<Block>> {
        let scene = Scene::new(instance)?;
        match (&*fact.evidence, &fact.finding) {
            (_, Finding::Game(judge)) => self.for_every_start(fact, &scene, judge),
            (Evidence::GameTable(table), Finding::Played(value, played)) => {
                self.played(&scene, fact.query, table.losing.as_ref(), value, played)
            }
            (Evidence::Strategy(lost), Finding::Value(value)) => table::strategy(&scene, lost, value),
            (Evidence::SafeMoves(safe), _) => self.safe_moves(&scene, fact.query, safe),
            (_, Finding::Summed(_, values)) => self.heap_by_heap(&scene, values),
            _ => Err(Fault::Varies),
        }
    }

    fn for_every_start(&mut self, fact: &Used, scene: &Scene<'_, 'a>, judge: &Judge) -> Outcome<Vec<Block>> {
        let speaks_of_values = match &judge.verdicts {
            Verdicts::Heaps(valuation, values) => {
                heap_values::needs_values(scene.instance, fact.query, *valuation, values)
            }
            _ => matches!(fact.query, Query::Grundy),
        };
        let told = Told::Game(scene.instance.setting.clone(), fact.evidence.clone(), speaks_of_values);
        let mut blocks = match (self.told_before(told), &judge.verdicts) {
            (Some(place), _) if speaks_of_values => vec![paragraph(format!("Use the values found {place}."))],
            (Some(place), _) => vec![paragraph(format!("Use the losing positions found {place}."))],
            (_, Verdicts::Table(graph, losing)) => {
                table::all_positions(scene, judge, graph, losing.as_ref())?
            }
            (_, Verdicts::Formula(losing, stencil)) => {
                description::on_any_scale(scene, judge, losing, stencil, &fact.evidence)?
            }
            (_, Verdicts::Heaps(valuation, values)) => {
                self.heap_values(scene.instance, *valuation, values, speaks_of_values)?
            }
            (_, Verdicts::Nim) => heaps::bouton(scene.instance),
        };
        if matches!(fact.query, Query::Period | Query::LosingPositions) {
            blocks.extend(heap_values::pattern_found(scene.instance, fact.query, judge));
        } else if fact.applied.len() <= MOST_APPLIED {
            for case in &fact.applied {
                let instance = instance_of(scene.instance.family, case).map_err(|_| Fault::Varies)?;
                let label = if fact.applied.len() > 1 { self.case_label(&instance) } else { String::new() };
                blocks.push(lead(if label.is_empty() {
                    "The start.".into()
                } else {
                    format!("For {label}.")
                }));
                blocks.extend(at_the_start(&Scene::new(&instance)?, fact.query, judge, speaks_of_values)?);
            }
        } else {
            blocks.push(paragraph("Each case is read off from this."));
        }
        Ok(blocks)
    }
}

fn at_the_start(
    scene: &Scene<'_, '_>,
    query: Query,
    judge: &Judge,
    speaks_of_values: bool,
) -> Outcome<Vec<Block>> {
    let instance = scene.instance;
    let (start, (fate, _)) = (instance.start()?, judge.standing(instance, instance.start()?)?);
    let (mut blocks, best) = match &judge.verdicts {
        Verdicts::Heaps(..) | Verdicts::Nim => {
            (heaps::worth(instance, judge, speaks_of_values)?, heaps::winning_option(instance, judge))
        }
        Verdicts::Table(graph, None) => {
            let place = graph.find(start).ok_or(Fault::Varies)?;
            (
                table::options_of(query, graph, place),
                graph.best_option(place).map(|best| graph.position(best)),
            )
        }
        Verdicts::Table(_, Some(losing)) | Verdicts::Formula(losing, _) => {
            (description::at(scene, losing, start)?, description::winning_option(instance, losing)?)
        }
    };
    blocks.extend(positions::outcome(scene, query, fate, best.as_deref())?);
    Ok(blocks)
}

/// For a restatement: what the checker did for a game.
pub fn how_verified(fact: &Used) -> String {
    match (&*fact.evidence, &fact.finding) {
        (_, Finding::Played(_, played)) => {
            format!("{} were valued backwards from the end", count(played.positions, "position"))
        }
        (Evidence::Strategy(lost), _) => {
            format!("every move from {} can be answered", count(lost.len(), "losing position"))
        }
        (Evidence::Formula(_) | Evidence::SlotBySlot(_), _) => {
            "no move joins two losing positions, every other position has a move to one, and play ends".into()
        }
        (Evidence::SafeMoves(safe), _) => {
            format!("moves only open up, and exactly {} can be made safely", safe.len())
        }
        (Evidence::HeapValues(values), _) => match values.period {
            Some(period) => format!(
                "the values of single heaps have period {period} through the window of the Guy–Smith theorem"
            ),
            None => {
                format!("the values of single heaps up to {} follow from each other", values.values.len() - 1)
            }
        },
        (Evidence::Nim {}, _) => "the moves are those of Nim, so Bouton's theorem applies".into(),
        (Evidence::HeapByHeap {}, _) => {
            "each heap was valued alone, and the Sprague–Grundy theorem applies".into()
        }
        _ => "every position was valued backwards from the end".into(),
    }
}

/// The short answer to `losing positions`.
pub fn losing_in_words<'a>(instance: &Rc<Instance<'a>>, judge: &Judge) -> Outcome<String> {
    let scene = Scene::new(instance)?;
    Ok(match &judge.verdicts {
        Verdicts::Table(_, Some(losing)) | Verdicts::Formula(losing, _) => {
            format!("those in which {}", description::summary(&scene, losing, judge.adds_goal))
        }
        Verdicts::Table(graph, None) => {
            format!("{}, found below", count(table::lost(graph).count(), "position"))
        }
        Verdicts::Heaps(valuation, values) => heap_values::summary(instance, judge, *valuation, values),
        Verdicts::Nim => heaps::summary_of_nim(instance).into(),
    })
}
