//! The values of expressions, known or still open.

use std::ops::Range;
use std::sync::Arc;

use super::fault::{Fault, Outcome};
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::language::syntax::Op;

/// Deeper terms become opaque, which keeps every walk over them off the stack's end.
const MOST_DEPTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(Int),
    Truth(bool),
    /// `fewest moves`, when no sequence exists.
    Nothing,
    List(Arc<Vec<Int>>),
    /// Where the winning moves lead.
    Positions(Arc<Vec<Vec<Int>>>),
    Open(Arc<Term>),
}

/// How a value depends on what is left open: the position, or a question's open binder.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// A cell or a tracked number.
    Slot(usize),
    AllEqual(Range<usize>),
    /// `stays positive` from this cell of a ring of so many.
    StaysPositive {
        slot: usize,
        cells: usize,
    },
    /// The open binder.
    Variable,
    Apply {
        op: Op,
        operands: Vec<Value>,
        depth: usize,
    },
    /// Some function of the open binder that repeats with this period from this value on.
    Repeats {
        from: Int,
        period: Int,
    },
    /// Some function of these measures of the position.
    Measured(Vec<Measure>),
    /// Anything at all, even an error. A term with an opaque part is itself opaque.
    Opaque,
}

/// A weighted sum of the slots, modulo `modulus`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    pub weights: Sparse,
    pub modulus: Int,
}

impl Measure {
    pub fn at(&self, position: &[Int]) -> Int {
        self.weights.dot(position).modulo(&self.modulus)
    }
}

impl From<Term> for Value {
    fn from(term: Term) -> Value {
        Value::Open(Arc::new(term))
    }
}

impl Value {
    /// An operator applied to operands of which some are open.
    pub fn open(op: Op, operands: Vec<Value>) -> Value {
        let depth_of = |operand: &Value| match operand.term() {
            Some(Term::Apply { depth, .. }) => *depth,
            Some(Term::Opaque) => MOST_DEPTH,
            _ => 0,
        };
        let depth = 1 + operands.iter().map(depth_of).max().unwrap_or(0);
        if depth > MOST_DEPTH { Term::Opaque } else { Term::Apply { op, operands, depth } }.into()
    }

    pub fn term(&self) -> Option<&Term> {
        match self {
            Value::Open(term) => Some(term),
            _ => None,
        }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self.term(), Some(Term::Opaque))
    }

    pub fn as_number(&self) -> Option<&Int> {
        match self {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn truth(&self) -> Outcome<bool> {
        match self {
            Value::Truth(truth) => Ok(*truth),
            _ => Err(Fault::Varies),
        }
    }
}
