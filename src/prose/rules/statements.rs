//! A move statement as a general rule, where one example would not tell the others.

use std::slice;

use itertools::Itertools;

use crate::model::Family;
use crate::prose::scene::Scene;
use crate::prose::words::{list, number, tight, written};
use crate::puzzle::{
    Action, Change, Clause, Edge, Effect, MoveRule, NumberList, Op, ParameterSet, Rules, Shape, Source, Term,
    TermKind,
};

/// Whether the indices are the locals from this one on, in order.
fn are_locals(indices: &[Term], first: usize) -> bool {
    indices
        .iter()
        .zip(first..)
        .all(|(index, wanted)| matches!(index.kind, TermKind::Local(own) if own == wanted))
}

/// "it" or "its neighbours", for a change to the cell that the move's binder names, or to those around it.
fn whom(change: &Change, names: usize) -> Option<&'static str> {
    let [Term { kind: TermKind::Cell(indices), .. }] = &change.targets[..] else { return None };
    match (&change.clause.binders[..], &change.clause.condition) {
        ([], None) if are_locals(indices, 0) => Some("it"),
        ([only], None) if are_locals(indices, names) => {
            matches!(&only.source, Source::Neighbours(cell) if are_locals(cell, 0))
                .then_some("its neighbours")
        }
        _ => None,
    }
}

/// Whether the change is the same wherever the move is made: each index is its own binder with perhaps a number
/// added, and the amount reads no binder.
fn is_shift(change: &Change) -> bool {
    let is_constant = |part: &Term| !part.contains(&TermKind::is_local);
    let is_shifted = |(axis, index): (usize, &Term)| match &index.kind {
        TermKind::Apply(Op::Add, parts) => {
            are_locals(&parts[..1], axis) && parts[1..].iter().all(is_constant)
        }
        _ => are_locals(slice::from_ref(index), axis),
    };
    let is_cell = |target: &Term| matches!(&target.kind, TermKind::Cell(indices) if indices.iter().enumerate().all(is_shifted));
    change.clause.binders.is_empty() && is_constant(&change.amount) && change.targets.iter().all(is_cell)
}

/// Whether the statement may make other moves once a question gives a parameter another value.
pub fn varies(rules: &Rules, rule: &MoveRule) -> bool {
    let Effect::Changes(changes) = &rule.effect else { return false };
    let clauses = || changes.iter().map(|change| &change.clause).chain([&rule.clause]);
    let parts = changes.iter().flat_map(|change| change.targets.iter().chain([&change.amount]));
    let ranges = clauses().flat_map(|clause| &clause.binders).flat_map(|binder| binder.source.parts());
    let mut parts = parts.chain(ranges).chain(clauses().flat_map(|clause| &clause.condition));
    let has_parameter = |part: &Term| part.contains(&|kind| matches!(kind, TermKind::Parameter(_)));
    let feels_the_size = rules.board().is_some_and(|board| {
        let (sizes, wraps): (Vec<&Term>, _) = match &board.shape {
            Shape::Box { sizes, wraps } => {
                (sizes.iter().flat_map(|size| size.first.iter().chain([&size.last])).collect(), *wraps)
            }
            Shape::Triangle(side) => (vec![side], false),
            Shape::Graph(count, edges) => (edges.iter().flatten().chain([count]).collect(), false),
            Shape::Drawn(_) => (Vec::new(), false),
        };
        let looks_round =
            wraps || rule.edge != Edge::Unsaid || clauses().any(|clause| !clause.binders.is_empty());
        looks_round && sizes.into_iter().chain(&board.without).any(has_parameter)
    });
    is_varied(rules, &rules.uses.moves) && (feels_the_size || parts.any(has_parameter))
}

/// Whether a question may set one of these parameters. Of a binder within a question, it is not asked which it sets.
pub fn is_varied(rules: &Rules, parameters: &ParameterSet) -> bool {
    !parameters.is_empty()
        && rules.questions.iter().any(|question| {
            let mut set = question.binders.iter().flat_map(|binder| &binder.sets).flatten();
            question.sets_parameters_inside() || set.any(|parameter| parameters.contains(parameter))
        })
}

impl Scene<'_, '_> {
    /// "choose any lamp, and flip it and its neighbours"
    fn around_a_cell(&self, changes: &[Change], names: usize) -> Option<String> {
        let verb = |change: &Change| match (change.action, &change.amount.kind) {
            _ if change.is_flip => Some("flip".to_owned()),
            (Action::Add, TermKind::Number(amount)) => Some(format!("add {} to", number(amount))),
            _ => None,
        };
        let verb = changes.iter().map(verb).all_equal_value().ok()??;
        let cells: Vec<_> = changes.iter().map(|change| whom(change, names)).collect::<Option<_>>()?;
        cells
            .iter()
            .all_unique()
            .then(|| format!("choose any {}, and {verb} {}", self.noun(), cells.join(" and ")))
    }

    /// For a statement with several moves, of which `example` is one. Round a ring, the others may be its turns.
    pub fn general_rule(&self, rule: &MoveRule, example: &str, tells_all: bool) -> String {
        let over_the_board = match (&rule.clause.binders[..], &rule.clause.condition, &rule.effect) {
            ([only], None, Effect::Changes(changes)) if matches!(only.source, Source::Board) => {
                Some((changes, only.names.len()))
            }
            _ => None,
        };
        let family = self.instance.family;
        let turned =
            self.layout.board.as_ref().filter(|board| board.wraps && tells_all && board.holes().is_empty());
        let turned =
            turned.filter(|_| over_the_board.is_some_and(|(changes, _)| changes.iter().all(is_shift)));
        match (over_the_board.and_then(|(changes, names)| self.around_a_cell(changes, names)), turned) {
            (Some(words), _) => words,
            (None, Some(board)) if board.dimensions() == 1 => {
                format!("{example}, or any turn of that round the ring")
            }
            (None, Some(_)) => format!("{example}, or any shift of that across the board"),
            (None, None) => format!("{}; for example, {example}", as_written(family, rule)),
        }
    }
}

/// A statement in its own formulas, for moves that no example can stand for.
pub fn as_written(family: &Family<'_>, rule: &MoveRule) -> String {
    let text = |span| tight(written(span, family.source));
    let ranging = |clause: &Clause, which: &str| {
        let binders = list(clause.binders.iter().map(|binder| text(binder.span)), "and");
        let condition = clause.condition.as_ref().map(|condition| format!("if {}", text(condition.span)));
        (!binders.is_empty())
            .then(|| format!("for {which} {binders}"))
            .into_iter()
            .chain(condition)
            .join(", ")
    };
    let change = |change: &Change| {
        let (targets, amount) =
            (list(change.targets.iter().map(|target| text(target.span)), "and"), text(change.amount.span));
        // `-=` is kept as adding a negation that has no sign of its own in the text.
        let is_taken = matches!(&change.amount.kind, TermKind::Apply(Op::Negate, inner) if inner[0].span == change.amount.span);
        let words = match change.action {
            _ if change.is_flip => format!("flip {targets}"),
            Action::Add if is_taken => format!("take {amount} from {targets}"),
            Action::Add => format!("add {amount} to {targets}"),
            Action::Multiply => format!("multiply {targets} by {amount}"),
            Action::Set => format!("set {targets} to {amount}"),
        };
        format!("{words} {}", ranging(&change.clause, "each")).trim_end().to_owned()
    };
    let effect = match &rule.effect {
        _ if rule.pinned.is_some() => "as it is drawn in the puzzle file, in that place only".into(),
        Effect::Changes(changes) => list(changes.iter().map(change), "and"),
        Effect::Leave { only, heaps } => match taken(heaps).filter(|_| !only) {
            Some(amount) => format!("take {} from the heap", text(amount.span)),
            None => format!("leave {}{}", if *only { "only " } else { "" }, text(heaps.span)),
        },
        Effect::Picture(_) => "as it is drawn in the puzzle file".into(),
    };
    let at_the_edge = match rule.edge {
        Edge::Clipped => "dropping what falls off the board",
        Edge::Inside => "unless that goes off the board",
        Edge::Unsaid => "",
    };
    [&ranging(&rule.clause, "any"), &effect, at_the_edge].iter().filter(|part| !part.is_empty()).join(", ")
}

/// The `k` of `leave heap - k`.
fn taken(left: &NumberList) -> Option<&Term> {
    let ([Term { kind: TermKind::Apply(Op::Add, parts), .. }], []) =
        (&left.entries[..], &left.clause.binders[..])
    else {
        return None;
    };
    match &parts[..] {
        [Term { kind: TermKind::Heap, .. }, Term { kind: TermKind::Apply(Op::Negate, amount), .. }] => {
            amount.first()
        }
        _ => None,
    }
}
