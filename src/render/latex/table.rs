//! Tables that fit the line, break across pages, and are right after one run of pdflatex.

use itertools::Itertools;

use super::inline::sentence;
use crate::base::gather::Gather;
use crate::prose::text::Text;
use crate::render::table::{BLANK, Table, widest_entry};

/// Widths are reckoned in characters; this many fill a line.
const ROOM: usize = 78;
const GAP: usize = 2;
const DIGIT_IN_EMS: f32 = 0.5;

/// Longer tables may break across pages.
const MOST_ROWS_KEPT_TOGETHER: usize = 14;

/// A wider column may have its cells broken into lines.
const WIDEST_UNBROKEN: usize = 20;

pub fn tables(header: &[Text], rows: &[Vec<Text>]) -> String {
    let tables = Table::laid_out(header, rows, ROOM);
    if tables.iter().any(|table| table.is_sideways) {
        return strips(&tables);
    }
    let write = |table: Table<'_>| {
        let widths = (0..table.columns()).map(|column| table.width(column)).gather_vec();
        match table.rows.len() <= MOST_ROWS_KEPT_TOGETHER && span(&widths) <= ROOM {
            true => kept_together(&table),
            false => long(&table, widths),
        }
    };
    tables.iter().flat_map(bands).map(write).join("\n")
}

fn span(widths: &[usize]) -> usize {
    widths.iter().map(|width| width + GAP).sum()
}

/// As many columns at a time as can fit, each time after the first column.
fn bands<'t>(table: &Table<'t>) -> Vec<Table<'t>> {
    let least = |column: usize| table.width(column).min(WIDEST_UNBROKEN) + GAP;
    let (mut bands, mut band, mut used) = (Vec::new(), vec![0], least(0));
    for column in 1..table.columns() {
        if used + least(column) > ROOM {
            bands.push(std::mem::replace(&mut band, vec![0]));
            used = least(0);
        }
        band.push(column);
        used += least(column);
    }
    bands.push(band);
    let part = |band: &Vec<usize>| Table {
        rows: table.rows.iter().map(|row| band.iter().map(|column| row[*column]).gather()).gather(),
        is_sideways: false,
    };
    bands.iter().map(part).gather()
}

fn lines(table: &Table<'_>) -> Vec<String> {
    let line = |(row, cells): (usize, &Vec<&Text>)| {
        let cell = |(column, cell): (usize, &&Text)| match table.is_header(row, column) {
            true => format!("\\textbf{{\\boldmath {}}}", sentence(cell)),
            false => sentence(cell),
        };
        format!("{} \\\\\n", cells.iter().enumerate().map(cell).join(" & "))
    };
    table.rows.iter().enumerate().map(line).gather()
}

fn tabular(table: &Table<'_>, columns: &str) -> String {
    let lines = lines(table);
    format!(
        "\\InvariumTable{{\\begin{{tabular}}{{{columns}}}\n\\toprule\n{}\\midrule\n{}\\bottomrule\n\\end{{tabular}}}}",
        lines[0],
        lines[1..].concat()
    )
}

fn kept_together(table: &Table<'_>) -> String {
    let side = |column| if table.is_flush_right(column) { 'r' } else { 'l' };
    let columns: String = (0..table.columns()).map(side).gather();
    format!("\\begin{{InvariumRow}}\n{}\n\\end{{InvariumRow}}", tabular(table, &columns))
}

/// All as wide as the first, so that their columns line up.
fn strips(strips: &[Table<'_>]) -> String {
    let (length, width) = (strips[0].columns(), widest_entry(strips) as f32 * DIGIT_IN_EMS);
    let columns = format!("l*{{{}}}{{w{{r}}{{{width}em}}}}", length - 1);
    let filled = |strip: &Table<'_>| {
        let rows = strip.rows.iter().map(|row| row.iter().copied().pad_using(length, |_| &BLANK).gather());
        tabular(&Table { rows: rows.gather(), is_sideways: true }, &columns)
    };
    let strips = strips.iter().map(filled).join("\\par\n");
    format!("\\begin{{InvariumRow}}\\tabcolsep=5pt\n{strips}\n\\end{{InvariumRow}}")
}

/// The columns have fixed widths, since `longtable` would need a second run to find them.
fn long(table: &Table<'_>, mut widths: Vec<usize>) -> String {
    widths.iter_mut().for_each(|width| *width = (*width).clamp(1, ROOM));
    while span(&widths) > ROOM {
        widths.iter_mut().max().into_iter().for_each(|widest| *widest -= 1);
    }
    // Bold and wide letters need more than their share, which they get as far as there is room.
    let stretch = (ROOM as f32 / span(&widths) as f32).min(1.25) * 0.995;
    let column = |(at, width): (usize, &usize)| {
        let side = if table.is_flush_right(at) { "raggedleft" } else { "raggedright" };
        let share = (width + GAP) as f32 * stretch / ROOM as f32;
        format!("\n  >{{\\{side}\\arraybackslash}}p{{\\dimexpr{share:.4}\\linewidth-2\\tabcolsep}}")
    };
    let lines = lines(table);
    format!(
        "{{\\small\\tabcolsep=4pt\n\\begin{{longtable}}{{{}}}\n\\toprule\n{}\\midrule\n\\endhead\n\\bottomrule\n\\endfoot\n{}\\end{{longtable}}}}",
        widths.iter().enumerate().map(column).join(""),
        lines[0],
        lines[1..].concat()
    )
}
