//! Moves on heaps: their text, and the heaps that they leave.

use itertools::Itertools;

/// A number that may depend on the heap, and on the move's binder `a`.
#[derive(Clone, Debug)]
pub enum Size {
    Linear { per_heap: i64, per_binder: i64, constant: i64 },
    Divided(Box<Size>, i64),
    Min(Box<Size>, Box<Size>),
    Max(Box<Size>, Box<Size>),
}

#[derive(Clone, Debug)]
pub enum Guard {
    AtMost(Size, Size),
    Less(Size, Size),
    Greater(Size, Size),
    Unequal(Size, Size),
    Remainder { of: Size, modulus: i64, residue: i64, is_equal: bool },
}

#[derive(Clone, Debug)]
pub enum Choice {
    Single(Vec<Size>),
    Range(Size, Size, Vec<Size>),
    Set(Vec<Size>, Vec<Size>),
    Splits(Size, i64),
}

#[derive(Clone, Debug)]
pub enum HeapMove {
    Written {
        choice: Choice,
        guards: Vec<Guard>,
        discards_others: bool,
    },
    /// The digits after the point.
    Octal(Vec<i64>),
}

impl Size {
    fn value(&self, heap: i64, binder: i64) -> i64 {
        match self {
            Size::Linear { per_heap, per_binder, constant } => {
                per_heap * heap + per_binder * binder + constant
            }
            Size::Divided(size, by) => size.value(heap, binder).div_euclid(*by),
            Size::Min(a, b) => a.value(heap, binder).min(b.value(heap, binder)),
            Size::Max(a, b) => a.value(heap, binder).max(b.value(heap, binder)),
        }
    }

    fn text(&self) -> String {
        match self {
            Size::Linear { per_heap, per_binder, constant } => {
                let term = |(weight, name): (i64, &str)| match weight {
                    0 => None,
                    1 => Some(name.to_owned()),
                    -1 => Some(format!("-{name}")),
                    _ => Some(format!("{weight} * {name}")),
                };
                let terms =
                    [(*per_heap, "heap"), (*per_binder, "a")].into_iter().filter_map(term).collect_vec();
                let constant = (*constant != 0 || terms.is_empty()).then(|| constant.to_string());
                terms.into_iter().chain(constant).join(" + ").replace("+ -", "- ")
            }
            Size::Divided(size, by) => format!("({}) div {by}", size.text()),
            Size::Min(a, b) => format!("min({}, {})", a.text(), b.text()),
            Size::Max(a, b) => format!("max({}, {})", a.text(), b.text()),
        }
    }
}

impl Guard {
    fn holds(&self, heap: i64, binder: i64) -> bool {
        let value = |size: &Size| size.value(heap, binder);
        match self {
            Guard::AtMost(a, b) => value(a) <= value(b),
            Guard::Less(a, b) => value(a) < value(b),
            Guard::Greater(a, b) => value(a) > value(b),
            Guard::Unequal(a, b) => value(a) != value(b),
            Guard::Remainder { of, modulus, residue, is_equal } => {
                (value(of).rem_euclid(*modulus) == *residue) == *is_equal
            }
        }
    }

    fn text(&self) -> String {
        match self {
            Guard::AtMost(a, b) => format!("{} <= {}", a.text(), b.text()),
            Guard::Less(a, b) => format!("{} < {}", a.text(), b.text()),
            Guard::Greater(a, b) => format!("{} > {}", a.text(), b.text()),
            Guard::Unequal(a, b) => format!("{} != {}", a.text(), b.text()),
            Guard::Remainder { of, modulus, residue, is_equal: true } => {
                format!("({}) mod {modulus} = {residue}", of.text())
            }
            Guard::Remainder { of, modulus, residue, .. } => {
                format!("{} != {residue} (mod {modulus})", of.text())
            }
        }
    }
}

/// Extends `begun` in each way by `parts` rising positive numbers that add up to `total`.
fn each_split(total: i64, parts: i64, begun: &mut Vec<i64>, visit: &mut dyn FnMut(&[i64])) {
    let least = begun.last().copied().unwrap_or(1);
    let next = match parts {
        0 if total == 0 => return visit(begun),
        0 => return,
        1 => least.max(total)..=total,
        _ => least..=total / parts,
    };
    for part in next {
        begun.push(part);
        each_split(total - part, parts - 1, begun, visit);
        begun.pop();
    }
}

impl HeapMove {
    pub fn discards_others(&self) -> bool {
        matches!(self, HeapMove::Written { discards_others: true, .. })
    }

    /// At most this many heaps are left in place of one.
    pub fn most_parts(&self) -> usize {
        match self {
            HeapMove::Written { choice: Choice::Splits(_, parts), .. } => *parts as usize,
            HeapMove::Written {
                choice: Choice::Single(left) | Choice::Range(_, _, left) | Choice::Set(_, left),
                ..
            } => left.len(),
            HeapMove::Octal(digits) => 1 + usize::from(digits.iter().any(|digit| *digit >= 4)),
        }
    }

    pub fn text(&self) -> String {
        let (choice, guards) = match self {
            HeapMove::Written { choice, guards, .. } => (choice, guards),
            HeapMove::Octal(digits) => return format!("octal 0.{}", digits.iter().join("")),
        };
        let list = |sizes: &[Size]| sizes.iter().map(Size::text).join(", ");
        let (binder, left) = match choice {
            Choice::Single(left) => (String::new(), list(left)),
            Choice::Range(first, last, left) => {
                (format!(" for a in {}..{}", first.text(), last.text()), list(left))
            }
            Choice::Set(members, left) => (format!(" for a in {{{}}}", list(members)), list(left)),
            Choice::Splits(whole, parts) => {
                (format!(" for p in splits({}, {parts})", whole.text()), "p".into())
            }
        };
        let (keyword, only) =
            (if guards.is_empty() { "" } else { " if " }, if self.discards_others() { " only" } else { "" });
        format!("move{binder}{keyword}{}: leave{only} {left}", guards.iter().map(Guard::text).join(" and "))
    }

    /// Visits the lists of heaps that may replace this one. Some of them may be empty heaps.
    pub fn each_replacement(&self, heap: i64, visit: &mut dyn FnMut(&[i64])) {
        let mut sizes = Vec::new();
        let (choice, guards) = match self {
            HeapMove::Written { choice, guards, .. } => (choice, guards),
            // Bit `n` of the `k`-th digit allows taking `k` and leaving `n` heaps.
            HeapMove::Octal(digits) => {
                return (1..)
                    .zip(digits)
                    .cartesian_product(0..3)
                    .filter(|((_, digit), parts)| *digit >> parts & 1 == 1)
                    .for_each(|((taken, _), parts)| each_split(heap - taken, parts, &mut sizes, visit));
            }
        };
        let is_allowed = |binder| guards.iter().all(|guard| guard.holds(heap, binder));
        let (binders, left) = match choice {
            Choice::Single(left) => (vec![0], left),
            Choice::Range(first, last, left) => {
                ((first.value(heap, 0)..=last.value(heap, 0)).collect(), left)
            }
            Choice::Set(members, left) => {
                (members.iter().map(|member| member.value(heap, 0)).collect(), left)
            }
            Choice::Splits(whole, parts) if is_allowed(0) => {
                return each_split(whole.value(heap, 0), *parts, &mut sizes, visit);
            }
            Choice::Splits(..) => return,
        };
        for binder in binders.into_iter().filter(|binder| is_allowed(*binder)) {
            sizes.clear();
            sizes.extend(left.iter().map(|size| size.value(heap, binder)));
            if sizes.iter().all(|size| *size >= 0) {
                visit(&sizes);
            }
        }
    }
}
