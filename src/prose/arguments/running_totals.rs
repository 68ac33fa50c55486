//! `stays positive`: the running totals drawn, and the cycle lemma.

use std::rc::Rc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::model::{Instance, Outcome, running_totals};
use crate::prose::document::{Block, Figure, FigureRow, Mark, Tone, lead, paragraph};
use crate::prose::pictures;
use crate::prose::scene::Scene;
use crate::prose::text::{Text, say};
use crate::prose::words::{count, number};
use crate::prose::writer::{Told, Writer};

const MOST_COLUMNS: usize = 23;
const MOST_LEVELS: usize = 16;
const MOST_TABULATED: usize = 100;

/// The total before each cell as a graph, twice round if there is room; or else as a table.
fn drawing(scene: &Scene<'_, '_>, ring: &[Int], is_good: &[bool]) -> Vec<Block> {
    let rounds = if 2 * ring.len() <= MOST_COLUMNS { 2 } else { 1 };
    let cells = (0..rounds * ring.len()).map(|column| column % ring.len()).gather_vec();
    let totals = running_totals(&cells.iter().map(|cell| ring[*cell].clone()).gather_vec());
    let Some((lowest, highest)) = totals[..cells.len()].iter().minmax().into_option() else {
        return Vec::new();
    };
    let graph = scene.totals_graph(&cells, ring, &totals, is_good);
    let Some(levels) =
        (highest - lowest).to_usize().filter(|levels| *levels < MOST_LEVELS && cells.len() <= MOST_COLUMNS)
    else {
        let rows = (0..ring.len().min(MOST_TABULATED))
            .map(|cell| vec![scene.label(cell), number(&totals[cell])])
            .gather();
        let part = if ring.len() > MOST_TABULATED {
            say!("the first {} <cells>", MOST_TABULATED)
        } else {
            "each <cell>".into()
        };
        let table = [
            paragraph(say!("Here is the total just before {}:", part)),
            Block::Table { header: vec!["<cell>".into(), "total".into()], rows },
        ];
        let graph = graph.map(|graph| Figure::picture_only(graph).captioned("the good <cells> are black"));
        return table.into_iter().chain(pictures::row(graph)).gather();
    };
    let row = |label: Text, mark: &dyn Fn(usize, usize) -> Option<Mark>| FigureRow {
        label: scene.plain(label),
        marks: cells
            .iter()
            .enumerate()
            .filter_map(|(column, cell)| Some((2 * column, mark(column, *cell)?)))
            .gather(),
    };
    let level = |height: Int| {
        row(number(&height), &|column, cell| match (totals[column] == height, is_good[cell]) {
            (true, true) => Some(Mark::dark()),
            (true, false) => Some(Mark::new("o", Tone::Plain)),
            (false, _) => height.is_zero().then(Mark::blank),
        })
    };
    let mut rows = (0..=levels).map(|down| level(highest - Int::from(down))).gather_vec();
    rows.push(row("<cell>".into(), &|_, cell| Some(Mark::new(scene.label(cell), Tone::Faint))));
    rows.push(row("adds".into(), &|_, cell| Some(Mark::new(number(&ring[cell]), Tone::Faint))));
    let opening = say!(
        "Here is the total just before each <cell>, {} round, with {} where it never comes down so far again:",
        if rounds == 2 { "twice" } else { "once" },
        Text::by_figure("#", "a black dot")
    );
    vec![paragraph(opening), Block::Figures(vec![Figure { caption: None, rows, drawing: graph }])]
}

fn with_good(words: impl Into<Text>) -> Text {
    words.into().with_key("Call <a cell> good if the running total from it stays positive.".into())
}

impl Writer<'_> {
    pub fn cycle_lemma(&mut self) -> Vec<Block> {
        if let Some(place) = self.told_before(Told::Lemma("cycle lemma")) {
            return vec![paragraph(with_good(say!(
                "By the cycle lemma {}, a ring with total $T$ has at least 1 and at most $T$ good <cells>, exactly $T$ if no step is above 1, and none if $T$ is not positive.",
                place
            )))];
        }
        vec![
            lead("The cycle lemma."),
            paragraph(with_good(
                "If no step is above 1 and the total $T$ is positive, exactly $T$ <cells> are good. For go round and round: the running total gains $T$ \
                 each round, and rises by at most 1 at a time, so it stands on every level from its lowest upwards, and on each for a last \
                 time. Those last visits are just the good places to start. The last visit to level $h + T$ comes one round after that \
                 to level $h$, so each round holds $T$ of them. Larger steps may skip levels, though not the lowest: then at least 1 and at most $T$ <cells> are good. If $T$ is not \
                 positive, no <cell> is good, since the round ends at $T$.",
            )),
        ]
    }

    /// The good cells of one start.
    pub fn good_cells(&mut self, instance: &Rc<Instance<'_>>) -> Outcome<Vec<Block>> {
        let (scene, is_good) = (Scene::new(instance)?, instance.good_starts()?);
        let ring = &instance.start()?[..is_good.len()];
        let (total, good) =
            (ring.iter().sum::<Int>(), is_good.iter().positions(|is_good| *is_good).gather_vec());
        let found = match good.len() {
            0 => Text::from("No <cell> is good."),
            1 => say!("So only {} is good.", scene.names(&good)),
            all => say!("So {} are good: {}.", count(all, "<cell>"), scene.names(&good)),
        };
        if !total.is_positive() {
            return Ok(vec![paragraph(with_good(say!(
                "From any <cell>, the running total ends at {}, which is not positive. {}",
                total,
                found
            )))]);
        }
        if let Some(place) = self.told_before(Told::Totals(ring.to_vec(), instance.setting.clone())) {
            return Ok(vec![paragraph(say!("The running totals are {}. {}", place, found))]);
        }
        let opening = say!(
            "Keep one running total from {}, round and round; it gains {} each \
             round. <A cell> is good exactly if, from just before it, that total never comes down so far again.",
            scene.names(&[0]),
            total
        );
        let lemma = if ring.iter().all(|step| *step <= Int::ONE) { self.cycle_lemma() } else { Vec::new() };
        Ok([
            vec![paragraph(with_good(opening))],
            drawing(&scene, ring, is_good),
            vec![paragraph(found)],
            lemma,
        ]
        .concat())
    }
}
