//! Figures drawn with characters.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use super::markup::one_line;
use super::terminal::WIDTH;
use crate::base::gather::Gather;
use crate::base::text::printable;
use crate::prose::document::{Figure, Mark, Tone};

const INDENT: usize = 4;
const GAP: usize = 6;

const PALETTE: [AnsiColor; 6] = [
    AnsiColor::Yellow,
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Red,
    AnsiColor::Blue,
];

#[derive(Clone, Copy)]
pub struct Painter {
    pub colour: bool,
}

impl Painter {
    pub fn paint(self, text: &str, style: Style) -> String {
        if self.colour && !text.is_empty() { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    fn mark(self, mark: &Mark) -> String {
        let style = match mark.tone {
            Tone::Plain => Style::new(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Colour(number) => PALETTE[number % PALETTE.len()].on_default().bold(),
        };
        self.paint(&printable(&mark.text), style)
    }
}

fn draw(figure: &Figure, painter: Painter) -> Vec<String> {
    let marks = || figure.rows.iter().flat_map(|row| &row.marks);
    let widest = marks().map(|(_, mark)| display_width(&mark.text)).max().unwrap_or(0);
    let is_staggered = marks().any(|(place, _)| place % 2 == 1);
    let pitch = if is_staggered { (widest + 1).next_multiple_of(2) } else { widest + 1 };
    let label_width = figure
        .rows
        .iter()
        .map(|row| display_width(&row.label))
        .max()
        .filter(|width| *width > 0)
        .map_or(0, |width| width + 2);
    let rows = figure.rows.iter().map(|row| {
        let label = format!("{:>1$}", printable(&row.label), label_width.saturating_sub(2));
        let (mut line, mut used) = (painter.paint(&label, Style::new().dimmed()), display_width(&label));
        for (place, mark) in &row.marks {
            let end = label_width + place * pitch / 2 + widest;
            line += &" ".repeat(end.saturating_sub(used + display_width(&mark.text)));
            line += &painter.mark(mark);
            used = end;
        }
        line
    });
    figure.caption.iter().map(|caption| one_line(&caption.plain())).chain(rows).gather()
}

pub fn side_by_side(figures: &[Figure], painter: Painter) -> Vec<String> {
    let mut bands: Vec<Vec<String>> = Vec::new();
    let width_of = |lines: &[String]| lines.iter().map(|line| display_width(line)).max().unwrap_or(0);
    for drawing in
        figures.iter().filter(|figure| !figure.is_picture_only()).map(|figure| draw(figure, painter))
    {
        if bands.last().is_none_or(|band| width_of(band) + GAP + width_of(&drawing) > WIDTH) {
            bands.push(Vec::new());
        }
        let Some(band) = bands.last_mut() else { continue };
        let left = if band.is_empty() { INDENT } else { width_of(band) + GAP };
        band.resize(band.len().max(drawing.len()), String::new());
        for (line, part) in band.iter_mut().zip(drawing) {
            *line += &" ".repeat(left - display_width(line));
            *line += &part;
        }
    }
    Itertools::intersperse(bands.into_iter(), vec![String::new()]).concat()
}
