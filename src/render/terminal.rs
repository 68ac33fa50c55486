//! A document as text for a terminal or a plain file.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use super::lattice::{Painter, side_by_side};
use super::notation::{NO_BREAK, one_line};
use crate::explain::document::{Block, Standing};

pub const WIDTH: usize = 80;

pub fn text(document: &[Block], colour: bool) -> String {
    let painter = Painter { colour };
    document
        .iter()
        .map(|block| lines(block, painter).iter().map(|line| format!("{}\n", line.trim_end())).join(""))
        .filter(|text| !text.is_empty())
        .join("\n")
}

fn wrap(text: &str, first_indent: &str, later_indent: &str) -> Vec<String> {
    let options = textwrap::Options::new(WIDTH).initial_indent(first_indent).subsequent_indent(later_indent);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    textwrap::wrap(text, options).into_iter().map(|line| line.replace(NO_BREAK, " ")).collect()
}

fn lines(block: &Block, painter: Painter) -> Vec<String> {
    let bold = |text: &str| painter.paint(&one_line(text), Style::new().bold());
    match block {
        Block::Title(title) | Block::Part(title) | Block::Heading(title) => {
            let width = display_width(&one_line(title)).min(WIDTH);
            let rule = if matches!(block, Block::Title(_)) { "=" } else { "-" }.repeat(width);
            wrap(&bold(title), "", "").into_iter().chain([rule]).collect()
        }
        Block::Question { text, answer, .. } if answer.is_empty() => wrap(&bold(text), "", ""),
        Block::Question { text, answer, standing } => {
            let colour = match standing {
                Standing::Proved => AnsiColor::Green,
                Standing::Open => AnsiColor::Yellow,
                Standing::Failed => AnsiColor::Red,
            };
            let (text, answer) = (bold(text), painter.paint(&one_line(answer), colour.on_default()));
            if display_width(&text) + 2 + display_width(&answer) <= WIDTH {
                return vec![format!("{text}  {answer}").replace(NO_BREAK, " ")];
            }
            [wrap(&text, "", ""), wrap(&answer, "", "")].concat()
        }
        Block::Paragraph { lead, text, ends_proof } => {
            let lead = lead.as_ref().map_or(String::new(), |lead| bold(lead) + " ");
            let end = if *ends_proof { "\u{A0}\u{A0}∎" } else { "" };
            wrap(&format!("{lead}{}{end}", one_line(text)), "", "")
        }
        Block::Story(story) => wrap(&one_line(story), "", ""),
        Block::PageBreak => vec!["- ".repeat(WIDTH / 2)],
        Block::Items(items) => items.iter().flat_map(|item| wrap(&one_line(item), "  - ", "    ")).collect(),
        Block::Formula(formula) => wrap(&one_line(formula), "    ", "        "),
        Block::Figures(figures) => side_by_side(figures, painter),
        Block::Table { header, rows } => table(header, rows, painter),
    }
}

/// Numbers go to the right of their columns and words to the left. Two narrow columns are laid on their side.
fn table(header: &[String], rows: &[Vec<String>], painter: Painter) -> Vec<String> {
    let cells = |row: &[String]| row.iter().map(|cell| one_line(cell).replace(NO_BREAK, " ")).collect_vec();
    let (header, rows) = (cells(header), rows.iter().map(|row| cells(row)).collect_vec());
    let pad = |cell: &str, width: usize| " ".repeat(width.saturating_sub(display_width(cell)));
    let widest =
        |cells: &mut dyn Iterator<Item = &String>| cells.map(|cell| display_width(cell)).max().unwrap_or(0);
    let heading = |cell: &str| painter.paint(cell, Style::new().bold());
    let (label_width, cell_width) = (widest(&mut header.iter()), widest(&mut rows.iter().flatten()));
    if header.len() == 2 && rows.len() > 4 && cell_width <= 6 && label_width <= WIDTH / 3 {
        let strips = rows.chunks((WIDTH - 5 - label_width) / (cell_width + 2)).map(|strip| {
            let line = |column: usize| {
                let values = strip
                    .iter()
                    .map(|row| format!("  {}{}", pad(&row[column], cell_width), row[column]))
                    .join("");
                format!("    {}{} {values}", heading(&header[column]), pad(&header[column], label_width))
            };
            vec![line(0), line(1)]
        });
        return Itertools::intersperse(strips, vec![String::new()]).concat();
    }
    let is_numeric = |column: usize| rows.iter().all(|row| !row[column].contains(char::is_alphabetic));
    let columns = (0..header.len())
        .map(|column| (widest(&mut rows.iter().chain([&header]).map(|row| &row[column])), is_numeric(column)))
        .collect_vec();
    let line = |row: &[String], paint: &dyn Fn(&str) -> String| {
        let place = |(cell, (width, is_numeric)): (&String, &(usize, bool))| match is_numeric {
            true => pad(cell, *width) + &paint(cell),
            false => paint(cell) + &pad(cell, *width),
        };
        format!("    {}", row.iter().zip(&columns).map(place).join("   "))
    };
    [line(&header, &heading)].into_iter().chain(rows.iter().map(|row| line(row, &str::to_owned))).collect()
}
