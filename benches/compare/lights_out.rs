//! Lights Out on a square board: as a matrix, as a puzzle, and its rank by a route of its own.

use itertools::iproduct;

use crate::inputs::Sparse;

pub fn matrix(side: usize) -> Sparse {
    let ones = iproduct!(0..side, 0..side, [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)])
        .filter_map(|(row, column, (down, right))| {
            let step = |from: usize, by| from.checked_add_signed(by).filter(|&to| to < side);
            Some((row * side + column, step(row, down)? * side + step(column, right)?))
        })
        .collect();
    Sparse { size: side * side, ones }
}

pub fn puzzle(side: usize, question: &str) -> String {
    format!(
        "board grid {side} x {side} of lamps
move \"press\" clipped:
  | .#.
  | ###
  | .#.
start all on
goal all off
ask {question}
"
    )
}

/// The rank modulo 2, for boards too large for the peers. The nullity is the degree of gcd(p(x), p(x + 1)),
/// where p is the characteristic polynomial of a path of `side` cells.
pub fn rank(side: usize) -> usize {
    let (mut first, mut second) = (path_polynomial(side, false), path_polynomial(side, true));
    while !second.is_empty() {
        while let Some(shift) = first.len().checked_sub(second.len()) {
            add_shifted(&mut first, &second, shift);
        }
        std::mem::swap(&mut first, &mut second);
    }
    side * side - (first.len() - 1)
}

/// Coefficients in GF(2), the constant first, with no zero at the end.
type Polynomial = Vec<bool>;

fn path_polynomial(cells: usize, at_x_plus_one: bool) -> Polynomial {
    let (mut previous, mut current) = (vec![], vec![true]);
    for _ in 0..cells {
        add_shifted(&mut previous, &current, 1);
        if at_x_plus_one {
            add_shifted(&mut previous, &current, 0);
        }
        std::mem::swap(&mut previous, &mut current);
    }
    current
}

fn add_shifted(sum: &mut Polynomial, term: &[bool], shift: usize) {
    sum.resize(sum.len().max(term.len() + shift), false);
    sum[shift..].iter_mut().zip(term).for_each(|(coefficient, added)| *coefficient ^= added);
    sum.truncate(sum.iter().rposition(|&coefficient| coefficient).map_or(0, |degree| degree + 1));
}
