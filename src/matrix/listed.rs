//! Formats that give the size first and then list plain numbers: 4ti2, SMS and other triples, and alist.

use itertools::Itertools;

use super::{Matrix, Reading, entry, lines, require_size};
use crate::base::diagnostic::{Diagnostic, Problem, Span};
use crate::base::int::Int;
use crate::base::sparse::Sparse;

/// The lines from the first that holds a digit, without remarks.
pub fn numbered_lines(source: &str) -> impl Iterator<Item = (&str, Span)> + Clone {
    let written = lines(source).filter(|(line, _)| !line.trim_start().starts_with(['#', '%']));
    written.skip_while(|(line, _)| !line.contains(|c: char| c.is_ascii_digit()))
}

fn words(line: &str) -> usize {
    line.split_whitespace().count()
}

/// Exactly `count` numbers, which `layout` describes.
pub fn numbers(line: &str, span: Span, count: usize, layout: &str) -> Result<Vec<Int>, Problem> {
    if words(line) != count {
        return Err(Diagnostic::at(span, format!("this line has {} numbers, not {count}", words(line)))
            .hint(format!("write {layout}, and begin a comment with `%`")));
    }
    line.split_whitespace().map(|word| entry::whole(word, span)).try_collect()
}

pub fn outside(span: Span, height: usize, width: usize) -> Problem {
    Diagnostic::at(span, format!("this entry lies outside the {height} by {width} matrix"))
        .hint("rows and columns count from 1")
}

/// The two counts that begin a line, and the word after them if there is just one.
fn size(line: &str) -> Option<(usize, usize, Option<&str>)> {
    let mut words = line.split_whitespace();
    let size = (words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next());
    words.next().is_none().then_some(size)
}

fn read_size(first: Option<(&str, Span)>) -> Result<(usize, usize, Option<&str>, Span), Problem> {
    let (line, span) = first.unwrap_or_default();
    let (one, other, rest) = size(line).ok_or_else(|| {
        Diagnostic::at(span, "the size is missing").hint("begin with a line of two counts, such as `3 4`")
    })?;
    require_size(one, other, 0).map(|()| (one, other, rest, span))
}

fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

/// SMS has a letter after its size, as in `3 4 M`, and then triples.
pub fn is_sms(source: &str) -> bool {
    let mut lines = numbered_lines(source).map(|(line, _)| line);
    let is_triple = |line: &str| words(line) == 3 && !line.contains(char::is_alphabetic);
    lines.next().and_then(size).is_some_and(|(.., rest)| rest.is_some_and(is_letter))
        && lines.next().is_some_and(is_triple)
}

/// The format whose size line the first line could be, to judge by the lengths of the others.
pub fn resemblance(source: &str) -> Option<Reading> {
    let mut lines = numbered_lines(source).map(|(line, _)| line);
    let (one, other, rest) = size(lines.next()?)?;
    let lengths = || lines.clone().map(words);
    let has_lines =
        |count: usize, length| lengths().all(|found| found == length) && lines.clone().count() == count;
    match rest {
        Some(count)
            if is_sms(source) || count.parse().is_ok_and(|count| count > 0 && has_lines(count, 3)) =>
        {
            Some(Reading::Triples)
        }
        Some(_) => None,
        // `1 2` over `3 4` is everyone's first matrix, and hardly ever one move of two entries.
        None if one > 0 && (one, other) != (1, 2) && has_lines(one, other) => Some(Reading::FourTiTwo),
        None => lengths().take(3).eq([2, one, other]).then_some(Reading::Alist),
    }
}

fn wrong_count(span: Span, promised: usize, found: usize, things: &str) -> Problem {
    Diagnostic::at(span, format!("this promises {promised} {things}, but {found} follow"))
        .hint("the file may have been cut short")
}

pub fn read_4ti2(source: &str) -> Result<Matrix, Problem> {
    let mut lines = numbered_lines(source);
    let (height, width, _, size_span) = read_size(lines.next())?;
    numbers(size_span.text(source), size_span, 2, "the numbers of rows and columns")?;
    let (mut rows, mut entries) = (Vec::new(), 0);
    for (line, span) in lines {
        let row = Sparse::from_dense(numbers(line, span, width, "one row a line")?);
        entries += row.len();
        rows.push(row);
        require_size(rows.len(), width, entries)?;
    }
    if rows.len() != height {
        return Err(wrong_count(size_span, height, rows.len(), "rows"));
    }
    Ok(Matrix::new(rows, width))
}

/// After the size stands the number of triples, or in SMS a letter; then the triples end in `0 0 0`.
pub fn read_triples(source: &str) -> Result<Matrix, Problem> {
    let mut lines = numbered_lines(source);
    let (height, width, rest, size_span) = read_size(lines.next())?;
    let (mut rows, mut count, mut is_closed) = (vec![Vec::new(); height], 0, false);
    for (line, span) in lines {
        if is_closed {
            return Err(
                Diagnostic::at(span, "this follows the closing `0 0 0`").hint("keep one matrix in each file")
            );
        }
        let triple = numbers(line, span, 3, "a row, a column and an entry")?;
        is_closed = triple.iter().all(Int::is_zero);
        if !is_closed {
            let index =
                |axis: usize, size| triple[axis].to_usize()?.checked_sub(1).filter(|index| *index < size);
            let (row, column) =
                index(0, height).zip(index(1, width)).ok_or_else(|| outside(span, height, width))?;
            rows[row].push((column, triple[2].clone()));
            count += 1;
            require_size(height, width, count)?;
        }
    }
    match rest.map(str::parse) {
        Some(Ok(promised)) if promised != count => {
            return Err(wrong_count(size_span, promised, count, "entries"));
        }
        Some(Err(_)) if !is_closed => {
            return Err(Diagnostic::at(size_span, "this SMS file does not end in `0 0 0`")
                .hint("it may have been cut short"));
        }
        _ => {}
    }
    let repeated = (1..).zip(&rows).find_map(|(row, entries): (usize, _)| {
        entries.iter().map(|(column, _)| column + 1).duplicates().next().map(|column| (row, column))
    });
    if let Some((row, column)) = repeated {
        let message = format!("row {row} has two entries for column {column}");
        return Err(Diagnostic::nowhere(message).hint("give each place once"));
    }
    Ok(Matrix::new(rows.into_iter().map(Sparse::from_iter).collect(), width))
}

/// The numbers of columns and rows, their greatest weights, each one's weight, and each one's list of ones.
pub fn read_alist(source: &str) -> Result<Matrix, Problem> {
    let mut lines = numbered_lines(source);
    let (width, height, _, size_span) = read_size(lines.next())?;
    let mut counts = lines
        .flat_map(|(line, span)| line.split_whitespace().map(move |word| (word, span)))
        .map(|(word, span)| {
            let refuse = || {
                Diagnostic::at(span, "an alist holds only counts and places")
                    .hint("write whole numbers from 0 up")
            };
            entry::whole(word, span)?.to_usize().map(|count| (count, span)).ok_or_else(refuse)
        });
    let cut_short =
        || Diagnostic::at(size_span, "this alist ends too soon").hint("it may have been cut short");
    let weights: Vec<_> = counts.by_ref().take(2 + width + height).try_collect()?;
    let (of_columns, of_rows) = weights
        .get(2..)
        .filter(|counts| counts.len() == width + height)
        .ok_or_else(cut_short)?
        .split_at(width);
    // A list may be filled up with zeros.
    let mut places = counts.filter(|place| !matches!(place, Ok((0, _))));
    let mut lists = |weights: &[(usize, Span)], size: usize| -> Result<Vec<[usize; 2]>, Problem> {
        require_size(0, 0, weights.iter().fold(0, |sum: usize, weight| sum.saturating_add(weight.0)))?;
        let owners =
            weights.iter().enumerate().flat_map(|(owner, weight)| std::iter::repeat_n(owner, weight.0));
        let one = |owner| {
            let (place, span) = places.next().ok_or_else(cut_short)??;
            if place <= size { Ok([owner, place - 1]) } else { Err(outside(span, height, width)) }
        };
        owners.map(one).try_collect()
    };
    let (by_columns, mut by_rows) = (lists(of_columns, height)?, lists(of_rows, width)?);
    if let Some(further) = places.next() {
        return Err(Diagnostic::at(further?.1, "this follows the last row's list")
            .hint("keep one matrix in each file"));
    }
    by_rows.sort_unstable();
    let turned = by_columns.into_iter().map(|[column, row]| [row, column]).sorted_unstable().dedup();
    if !turned.eq(by_rows.iter().copied()) {
        return Err(Diagnostic::at(size_span, "this alist's columns and rows do not list the same ones")
            .hint("each one stands once in its column's list, and once in its row's"));
    }
    let mut rows = vec![Vec::new(); height];
    by_rows.into_iter().for_each(|[row, column]| rows[row].push((column, Int::ONE)));
    Ok(Matrix::new(rows.into_iter().map(Sparse::from_iter).collect(), width))
}
