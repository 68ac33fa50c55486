//! Descriptions as puzzle text.

use itertools::Itertools;

use crate::rules::*;

const TRACKED_NAMES: [&str; 3] = ["x", "y", "z"];

fn values(values: Values) -> String {
    match values {
        Values::Lamps => "lamps".into(),
        Values::Mod(modulus) => format!("mod {modulus}"),
        Values::Pegs => "pegs".into(),
        Values::Between(low, high) => format!("{low}..{high}"),
        Values::Counts => "counts".into(),
        Values::Integers => "integers".into(),
    }
}

fn edge(edge: Edge) -> &'static str {
    match edge {
        Edge::Unstated => "",
        Edge::Clipped => " clipped",
        Edge::Inside => " inside",
    }
}

fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Unequal => "!=",
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
    }
}

impl Pattern {
    /// What follows `move` or `tile`.
    pub fn text(&self) -> String {
        let rotated = if self.rotated { " rotated" } else { "" };
        let reflected = if self.reflected { " reflected" } else { "" };
        let rows = self.picture.iter().map(|row| format!("\n| {}", row.iter().join(" "))).join("");
        format!("{rotated}{reflected}:{rows}")
    }
}

impl Board {
    pub fn text(&self, values: &str) -> String {
        let Board { rows, columns, .. } = self;
        let shape = match self.shape {
            Shape::Row => format!("row {columns}"),
            Shape::Ring => format!("ring {columns}"),
            Shape::Grid => format!("grid {rows} x {columns}"),
            Shape::Torus => format!("torus {rows} x {columns}"),
        };
        let without = if self.holes.is_empty() { "" } else { " without " };
        let holes = self.holes.iter().map(|hole| self.cell_text(*hole)).join(", ");
        format!("board {shape}{without}{holes} of {values}")
    }

    fn cell_text(&self, (row, column): Cell) -> String {
        if self.is_line() { format!("[{column}]") } else { format!("[{row}, {column}]") }
    }

    fn goal_picture(&self, entries: &[Option<i64>]) -> String {
        let entry = |cell| match self.index(cell) {
            Some(index) => entries[index].map_or("?".into(), |value| value.to_string()),
            None => ".".into(),
        };
        let line = |row| format!("\n| {}", (1..=self.columns).map(|column| entry((row, column))).join(" "));
        (1..=self.rows).map(line).join("")
    }
}

impl Layout {
    /// Chooses between the spellings for one index and for two.
    fn by_dimension<T>(&self, on_a_line: T, on_a_plane: T) -> T {
        if self.board.as_ref().is_some_and(Board::is_line) { on_a_line } else { on_a_plane }
    }

    fn place_text(&self, place: Place) -> String {
        let cells = self.cells();
        match (place, &self.board) {
            (Place::Fixed(index), Some(board)) if index < cells.len() => board.cell_text(cells[index]),
            (Place::Fixed(index), _) => TRACKED_NAMES[index - cells.len()].into(),
            (Place::Near((down, right)), _) => {
                self.by_dimension(format!("[c{right:+}]"), format!("[r{down:+}, c{right:+}]"))
            }
        }
    }

    fn term_text(&self, term: &Term) -> String {
        match term {
            Term::Constant(value) => value.to_string(),
            Term::Read(place) => self.place_text(*place),
            Term::Weighted(weights) => {
                let product =
                    |(index, weight)| format!("{weight} * {}", self.place_text(Place::Fixed(index)));
                weights.iter().enumerate().map(product).join(" + ")
            }
            Term::Total => "total".into(),
            Term::Count(value) => {
                let cell = self.by_dimension("j", "i, j");
                format!("count([{cell}] = {value} for {cell} in board)")
            }
        }
    }

    pub fn condition_text(&self, condition: &Condition) -> String {
        let bracketed = |inner| format!("({})", self.condition_text(inner));
        match condition {
            Condition::Compare(left, how, right) => {
                format!("{} {} {}", self.term_text(left), relation(*how), self.term_text(right))
            }
            Condition::Congruent { term, residue, modulus } => {
                format!("{} = {residue} (mod {modulus})", self.term_text(term))
            }
            Condition::And(left, right) => format!("{} and {}", bracketed(left), bracketed(right)),
            Condition::Or(left, right) => format!("{} or {}", bracketed(left), bracketed(right)),
            Condition::Not(inner) => format!("not {}", bracketed(inner)),
        }
    }

    fn change_text(&self, change: &Change) -> String {
        let update =
            |place, operator, term| format!("{} {operator} {}", self.place_text(place), self.term_text(term));
        match change {
            Change::Flip(place) => format!("flip {}", self.place_text(*place)),
            Change::Add(place, term) => update(*place, "+=", term),
            Change::Subtract(place, term) => update(*place, "-=", term),
            Change::Multiply(place, factor) => format!("{} *= {factor}", self.place_text(*place)),
            Change::Assign(place, term) => update(*place, "=", term),
            Change::AddToNeighbours(amount) => {
                let (neighbour, centre) = self.by_dimension(("b", "c"), ("a, b", "r, c"));
                format!("[{neighbour}] += {amount} for {neighbour} in neighbours({centre})")
            }
        }
    }

    fn move_text(&self, rule: &Move) -> String {
        match rule {
            Move::Drawn { pattern, edge: at_edge } => format!("move{}{}", edge(*at_edge), pattern.text()),
            Move::Written { at_every_cell, edge: at_edge, guard, changes } => {
                let binders = match at_every_cell {
                    true => self.by_dimension(" for c in board", " for r, c in board"),
                    false => "",
                };
                let guard = guard.iter().map(|guard| format!(" if {}", self.condition_text(guard))).join("");
                let changes = changes.iter().map(|change| self.change_text(change)).join(", ");
                format!("move{}{binders}{guard}: {changes}", edge(*at_edge))
            }
        }
    }

    fn assignments(&self, entries: impl Iterator<Item = String>) -> String {
        let assignment = |(index, entry)| format!("{} = {entry}", self.place_text(Place::Fixed(index)));
        entries.enumerate().map(assignment).join(", ")
    }
}

impl Rules {
    /// The board and the tracked numbers, with a start that has these entries.
    pub fn layout_text(&self, start: impl Iterator<Item = String>) -> String {
        let layout = &self.layout;
        let board = layout.board.iter().map(|board| board.text(&values(layout.values[0])));
        let tracked = TRACKED_NAMES.iter().zip(&layout.values[layout.cells().len()..]);
        board
            .chain(tracked.map(|(name, kind)| format!("track {name} as {}", values(*kind))))
            .chain([format!("start {}", layout.assignments(start))])
            .join("\n")
    }

    pub fn moves_text(&self) -> String {
        self.moves.iter().map(|rule| self.layout.move_text(rule)).join("\n")
    }

    /// The goal, after the parameter that it may use.
    pub fn goal_text(&self) -> String {
        let (parameter, goal) = match &self.goal {
            Goal::Position(position) => {
                let (last, others) = position.split_last().unwrap();
                (*last, self.layout.assignments(others.iter().map(i64::to_string).chain(["t".into()])))
            }
            Goal::Picture(entries) => (0, self.layout.board.as_ref().unwrap().goal_picture(entries)),
            Goal::AllEqual => (0, "all equal".into()),
            Goal::When(condition) => (0, format!("when {}", self.layout.condition_text(condition))),
        };
        format!("let t = {parameter}\ngoal {goal}")
    }

    /// Everything but the goal and the questions.
    pub fn text_without_goal(&self) -> String {
        format!("{}\n{}", self.layout_text(self.start.iter().map(i64::to_string)), self.moves_text())
    }

    /// Everything but the questions.
    pub fn text(&self) -> String {
        format!("{}\n{}", self.text_without_goal(), self.goal_text())
    }
}
