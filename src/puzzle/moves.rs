//! A move statement: binders, a guard, and what it does.

use super::{Clause, Name, Picture, Player, Rewrite, Source, Spelling, Term};
use crate::base::diagnostic::Span;
use crate::base::gather::Gather;

/// A statement that stands for one move for each value of its binders, or each placing of its picture.
#[derive(Clone, Debug)]
pub struct MoveRule {
    pub name: Option<String>,
    /// Without one, both players of a game have it.
    pub owner: Option<Player>,
    pub rotated: bool,
    pub reflected: bool,
    /// The picture of a `pinned` move, for showing. Its entries are written out in `effect`.
    pub pinned: Option<Picture>,
    pub edge: Edge,
    /// The tracked number that counts how often it is made.
    pub counter: Option<usize>,
    pub clause: Clause,
    pub effect: Effect,
    pub span: Span,
}

/// What becomes of a move that reaches past the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    /// The puzzle is wrong.
    Unsaid,
    /// The changes that fall off are dropped.
    Clipped,
    /// The move is not allowed.
    Inside,
}

/// What a move does.
#[derive(Clone, Debug)]
pub enum Effect {
    /// They are made in order, but every term reads the position before the move.
    Changes(Vec<Change>),
    /// Adds its entries to the cells that it is placed on.
    Picture(Picture),
    /// Puts these heaps in place of one heap, or if `only` of all.
    Leave {
        only: bool,
        heaps: NumberList,
    },
    /// Adds 1 to each cell of a rectangle or a brick with these sides.
    Block(Vec<Term>),
    /// Rubs out the entries that its first binder has taken, puts these up, and changes tracked numbers.
    Write {
        written: Vec<NumberList>,
        changes: Vec<Change>,
    },
    Rewrite(Rewrite),
}

/// One action on some cells or tracked numbers, for each value of its binders.
#[derive(Clone, Debug)]
pub struct Change {
    pub targets: Vec<Term>,
    pub action: Action,
    /// It adds 1, and the puzzle is wrong unless each target wraps modulo 2.
    pub is_flip: bool,
    pub amount: Term,
    pub clause: Clause,
    pub span: Span,
}

/// How a change combines the old value with its amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Add,
    Multiply,
    Set,
    /// The amount is a slot too. The two exchange what they hold after the changes before this one.
    Swap,
}

/// A way to reckon with values: as integers, remainders, linear forms or automata.
pub trait Arithmetic {
    /// What stands for a number.
    type Number;
    /// Why the reckoning may stop.
    type Error;

    /// The sum.
    fn add(&mut self, a: &Self::Number, b: Self::Number) -> Result<Self::Number, Self::Error>;

    /// The product.
    fn multiply(&mut self, a: &Self::Number, b: Self::Number) -> Result<Self::Number, Self::Error>;
}

/// `E, E, … [for …]`, where the clause repeats the last entry.
#[derive(Clone, Debug)]
pub struct NumberList {
    /// After its `for`, the list of a blackboard may go on.
    pub more: Option<Box<NumberList>>,
    pub entries: Vec<Term>,
    pub clause: Clause,
    pub span: Span,
}

/// An octal code, such as 0.77.
#[derive(Clone, Debug)]
pub struct Octal {
    /// Digit `k` says what may be left after taking `k`; digit 0 stands before the point.
    pub digits: Vec<u8>,
}

impl Action {
    /// The new value, before any wrapping.
    #[inline]
    pub fn apply<A: Arithmetic>(
        self,
        with: &mut A,
        old: &A::Number,
        amount: A::Number,
    ) -> Result<A::Number, A::Error> {
        match self {
            Action::Add => with.add(old, amount),
            Action::Multiply => with.multiply(old, amount),
            Action::Set | Action::Swap => Ok(amount),
        }
    }
}

impl MoveRule {
    /// Whether the player chooses a place in a word, or a set of cells, beside the values of its binders.
    pub fn chooses_freely(&self) -> bool {
        matches!(self.effect, Effect::Rewrite(_))
            || self.clause.binders.iter().any(|binder| matches!(binder.source, Source::Subsets(_)))
    }

    /// The picture, if the move or tile is drawn.
    pub fn picture(&self) -> Option<&Picture> {
        if let Effect::Picture(picture) = &self.effect { Some(picture) } else { self.pinned.as_ref() }
    }

    /// Its changes, if they are written out.
    pub fn changes(&self) -> &[Change] {
        if let Effect::Changes(changes) | Effect::Write { changes, .. } = &self.effect {
            changes
        } else {
            &[]
        }
    }

    /// The heaps that it leaves, or the numbers that it writes.
    pub fn lists(&self) -> &[NumberList] {
        match &self.effect {
            Effect::Leave { heaps, .. } => std::slice::from_ref(heaps),
            Effect::Write { written, .. } => written,
            Effect::Changes(_) | Effect::Picture(_) | Effect::Block(_) | Effect::Rewrite(_) => &[],
        }
    }

    /// The names of the entries that it rubs out.
    pub fn taken(&self) -> &[Name] {
        self.clause
            .binders
            .first()
            .filter(|binder| matches!(binder.source, Source::Taken))
            .map_or(&[], |binder| &binder.names)
    }

    /// All the terms of the statement.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let others: Vec<&Term> = match &self.effect {
            Effect::Block(sides) => sides.iter().gather(),
            Effect::Rewrite(rewrite) => rewrite.sides.iter().flat_map(Spelling::terms).gather(),
            Effect::Changes(_) | Effect::Picture(_) | Effect::Leave { .. } | Effect::Write { .. } => {
                Vec::new()
            }
        };
        let of_lists = self.lists().iter().flat_map(NumberList::terms);
        self.clause.terms().chain(self.changes().iter().flat_map(Change::terms)).chain(of_lists).chain(others)
    }
}

impl NumberList {
    /// All its terms.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.runs().flat_map(|run| run.entries.iter().chain(run.clause.terms()))
    }

    /// Itself, and all that it goes on with.
    pub fn runs(&self) -> impl Iterator<Item = &NumberList> {
        std::iter::successors(Some(self), |run| run.more.as_deref())
    }
}

impl Change {
    /// All its terms.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.clause.terms().chain(&self.targets).chain([&self.amount])
    }
}

impl Octal {
    /// Each amount that may be taken, with a number of heaps in which the rest may then be left.
    pub fn ways(&self) -> impl Iterator<Item = (usize, usize)> {
        self.digits.iter().enumerate().flat_map(|(taken, digit)| {
            (0..3).filter(move |parts| digit >> parts & 1 == 1).map(move |parts| (taken, parts))
        })
    }
}
