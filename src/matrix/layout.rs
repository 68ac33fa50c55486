//! Recognises how a text lays its matrix out, and hands it to that reader.

use itertools::Itertools;

use super::choices::{Choices, Read};
use super::rows::Tally;
use super::{Matrix, Reading, brackets, is_pbm, lines, listed, market, read_pbm, table};
use crate::base::diagnostic::{Diagnostic, Problem, Span};

const LAYOUTS: [Reading; 5] =
    [Reading::Table, Reading::Brackets, Reading::FourTiTwo, Reading::Triples, Reading::Alist];

/// How programs name a ring in the title that they print above a matrix.
const RINGS: [&str; 3] = ["GF(", "Integers mod", "Finite Field"];
const LINES_OF_TITLES: usize = 10;

/// Reads a matrix in whichever layout the text has.
pub fn read_text(source: &str, choices: &Choices) -> Result<Matrix, Problem> {
    if is_pbm(source.as_bytes(), choices) {
        return read_pbm(source.as_bytes(), choices);
    }
    if lines(source).any(|(line, _)| market::is_banner(line)) {
        choices.refuse_table_readings("a Matrix Market file")?;
        return market::read(source);
    }
    refuse_other_octave_types(source)?;
    let source = without_last_prompt(source);
    let matrix = choices.settle(|choices| read_as(layout(source, choices)?, source, choices))?;
    let names_a_ring =
        |line: &str| !line.starts_with(['#', '%']) && RINGS.iter().any(|ring| line.contains(ring));
    match lines(source).take(LINES_OF_TITLES).find(|(line, _)| names_a_ring(line)) {
        Some((_, span)) if matrix.modulus.is_none() && choices.modulus.is_none() => {
            Err(Diagnostic::at(span, "this title names a ring, but the work would be over the integers")
                .hint("give its modulus with --mod; for the integers, put `#` before the title"))
        }
        _ => Ok(matrix),
    }
}

/// Octave's `save` says in a remark what its numbers stand for, and they need not be the entries of one matrix.
fn refuse_other_octave_types(source: &str) -> Result<(), Problem> {
    let is_saved = |(line, _): (&str, Span)| line.starts_with("# name: ");
    let types = lines(source).tuple_windows().filter(|(name, _)| is_saved(*name));
    let types = types.filter_map(|(_, (line, span))| Some((line.strip_prefix("# type: ")?.trim(), span)));
    let is_full = |kind: &str| ["matrix", "bool matrix", "float matrix", "scalar"].contains(&kind);
    match types.enumerate().find(|(earlier, (kind, _))| *earlier > 0 || !is_full(kind)) {
        None => Ok(()),
        Some((_, (_, span))) => Err(Diagnostic::at(span, "this Octave file does not hold one full matrix")
            .hint("save one variable, as in `csvwrite(\"moves.csv\", full(K))`")),
    }
}

/// What is copied from a terminal often ends in the next prompt.
fn without_last_prompt(source: &str) -> &str {
    let (before, last) = source.trim_end().rsplit_once('\n').unwrap_or_default();
    let is_named = last.starts_with(|c: char| c.is_alphabetic() || c == '>')
        && last.ends_with('>')
        && !last.contains([' ', ',', ';', '\t']);
    let is_numbered = last.starts_with("In [") && last.ends_with("]:");
    if is_named || is_numbered || last == "sage:" { before } else { source }
}

fn layout(source: &str, choices: &Choices) -> Read<Reading> {
    if let Some(chosen) = LAYOUTS.into_iter().find(|layout| choices.has(*layout)) {
        return Ok(chosen);
    }
    let (layout, doubt) = match listed::resemblance(source) {
        Some(layout) => (layout, "this line could be a move, or give the size of the matrix"),
        None if brackets::hold_the_numbers(source) => return Ok(Reading::Brackets),
        None if brackets::is_line_of_rows(source) => {
            (Reading::Brackets, "this could be several rows, or one row with decimal commas")
        }
        None => return Ok(Reading::Table),
    };
    let fits = |layout| read_as(layout, source, &choices.on_trial(layout)).is_ok();
    if !fits(Reading::Table) {
        return Ok(layout);
    }
    if !fits(layout) && !listed::is_sms(source) {
        return Ok(Reading::Table);
    }
    let span = listed::numbered_lines(source).map(|(_, span)| span).next().unwrap_or_default();
    choices.choose(span, doubt, [layout, Reading::Table])
}

fn read_as(layout: Reading, source: &str, choices: &Choices) -> Read<Matrix> {
    if layout != Reading::Table {
        choices.refuse_table_readings(&format!("read as `{layout}`"))?;
    }
    let mut tally = Tally::new(source, choices);
    let matrix = match layout {
        Reading::Brackets => brackets::read(source, choices, &mut tally)?,
        Reading::FourTiTwo => return Ok(listed::read_4ti2(source)?),
        Reading::Triples => return Ok(listed::read_triples(source)?),
        Reading::Alist => return Ok(listed::read_alist(source)?),
        _ => table::read(source, choices, &mut tally)?,
    };
    if !tally.are_digits(&matrix, choices)? {
        return Ok(matrix);
    }
    drop(matrix);
    read_as(layout, source, &choices.with(Reading::Digits))
}

impl Choices {
    pub(super) fn refuse_table_readings(&self, what: &str) -> Result<(), Problem> {
        let Some(reading) = self.readings.iter().find(|reading| reading.needs_a_table()) else {
            return Ok(());
        };
        Err(Diagnostic::nowhere(format!("the reading `{reading}` is for tables, but this file is {what}"))
            .hint("leave it out, and change the file instead"))
    }
}
