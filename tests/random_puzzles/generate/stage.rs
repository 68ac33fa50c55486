//! A board and tracked numbers, and positions on them.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

use super::dice::Dice;
use super::expressions::Words;

pub const WRAPPING: &str = "lamps; lamps; signs; mod 2; mod 3; mod 4; mod 6; mod 8; mod 9; mod m";
pub const FINITE: &str = "pegs; pegs; pegs; 0..2; -1..1; 1..4; 0..m; lamps; signs; mod 3; mod 4";
pub const UNBOUNDED: &str = "counts; counts; counts; integers; integers; -2..; 1..; mod 4; 0..12";

#[derive(Clone)]
pub struct Values {
    pub text: String,
    /// Some that it can hold, however the parameters are varied.
    pub small: RangeInclusive<i64>,
}

/// Of its parameters, `n` is the size of some boards, `m` a modulus or a bound, and `k` and `d` are amounts.
#[derive(Default)]
pub struct Stage {
    pub declarations: String,
    /// Empty without a board.
    pub shape: String,
    /// Row by row, with none for a hole.
    pub rows: Vec<Vec<Option<String>>>,
    /// The first and the last column, as they are written.
    pub ends: (String, String),
    /// Whether `n` may be varied.
    pub is_sized: bool,
    /// The cells, and then the tracked names.
    pub places: Vec<(String, Values)>,
}

impl Values {
    pub fn new(text: String) -> Values {
        let number = |text: &str| text.parse::<i64>().ok();
        let small = match (text.strip_prefix("mod ").and_then(number), text.split_once("..")) {
            (Some(modulus), _) => 0..=modulus - 1,
            (_, Some((low, "m"))) => number(low).unwrap_or(0)..=2,
            (_, Some((low, high))) => number(low).unwrap_or(0)..=number(high).unwrap_or(6),
            _ if text == "counts" => 0..=7,
            _ if text == "integers" => -3..=5,
            _ => 0..=1,
        };
        Values { text, small }
    }

    pub fn can_flip(&self) -> bool {
        ["lamps", "signs", "mod 2"].contains(&self.text.as_str())
    }

    pub fn written(&self, value: i128) -> String {
        match (self.text.as_str(), value) {
            ("lamps", 0) => "off".into(),
            ("lamps", 1) => "on".into(),
            ("signs", 0) => "plus".into(),
            ("signs", 1) => "minus".into(),
            _ => value.to_string(),
        }
    }

    pub fn any(&self, dice: &mut Dice) -> String {
        self.written(dice.roll(self.small.clone()).into())
    }
}

impl Stage {
    /// One with at most about so many positions.
    pub fn new(dice: &mut Dice, kinds: &str, most_positions: f64) -> Stage {
        loop {
            let longest = if most_positions > 1e6 { 6 } else { 3 };
            let kind = dice.choose(kinds);
            let mut stage =
                if dice.one_in(5) { Stage::bare(dice, 3) } else { Stage::board(dice, kind, longest) };
            let count = if stage.shape.is_empty() { dice.roll(1..=2) } else { dice.one_in(6).into() };
            for names in &[["x", "y"], ["z", "größe"]][..count as usize] {
                let (names, values) = (&names[..1 + dice.index(2)], Values::new(dice.choose(kinds)));
                stage.declarations += &format!("\ntrack {} as {}", names.join(", "), values.text);
                stage.places.extend(names.iter().map(|name| (name.to_string(), values.clone())));
            }
            let sizes = stage.places.iter().map(|(_, values)| {
                (values.small.clone().count() + usize::from(values.text.ends_with('m'))) as f64
            });
            if sizes.product::<f64>() <= most_positions {
                return stage;
            }
        }
    }

    fn bare(dice: &mut Dice, size: i64) -> Stage {
        let (modulus, amount, derived) =
            (dice.roll(2..=4), dice.roll(1..=3), dice.choose("k + 1; 2 * k - 1; (k mod 2) + 1"));
        Stage {
            declarations: format!("let n = {size}\nlet m = {modulus}\nlet k = {amount}\nlet d = {derived}"),
            ..Stage::default()
        }
    }

    /// A board whose sides have at most `longest` cells, or its one side twice as many and one.
    pub fn board(dice: &mut Dice, values: String, longest: i64) -> Stage {
        let shapes = "row; row; ring; ring; grid; grid; grid; torus; drawn; triangle; graph";
        let shape = dice.choose(shapes);
        let is_line = ["row", "ring", "graph"].contains(&shape.as_str());
        let width = if is_line { dice.roll(1..=2 * longest + 1) } else { dice.roll(1..=longest + 1) };
        let height = if is_line {
            1
        } else if shape == "triangle" {
            width
        } else {
            dice.roll(1..=longest)
        };
        let is_plain = ["drawn", "triangle", "graph"].contains(&shape.as_str());
        let [top, left] = [(); 2].map(|()| if is_plain || !dice.one_in(5) { 1 } else { dice.roll(-2..=2) });
        let name = |row: i64, column: i64| {
            if is_line { format!("[{column}]") } else { format!("[{row}, {column}]") }
        };
        let row = |row: i64| {
            (left..left + if shape == "triangle" { row } else { width })
                .map(|column| Some(name(row, column)))
                .collect_vec()
        };
        let mut rows = (top..top + height).map(row).collect_vec();
        let mut holes = Vec::new();
        for _ in 0..if shape == "drawn" || dice.one_in(4) { dice.roll(1..=3) } else { 0 } {
            let (is_last, row) = (rows.iter().flatten().flatten().count() == 1, dice.index(rows.len()));
            let column = dice.index(rows[row].len());
            holes.extend(rows[row][column].take_if(|_| !is_last));
        }
        let is_sized = holes.is_empty() && shape != "drawn" && shape != "graph" && dice.one_in(3);
        let last = match (is_sized, left) {
            (true, 1) => "n".into(),
            (true, _) => format!("n{:+}", left - 1),
            (false, _) => (left + width - 1).to_string(),
        };
        let size = |first: i64, last: String| if first == 1 { last } else { format!("{first}..{last}") };
        let (down, across) = (size(top, (top + height - 1).to_string()), size(left, last.clone()));
        let without = if holes.is_empty() { String::new() } else { format!(" without {}", holes.join(", ")) };
        let text = match shape.as_str() {
            "drawn" => {
                let drawn = |cell: &Option<String>| if cell.is_some() { "#".into() } else { ".".into() };
                format!(
                    "drawn of {values}:{}",
                    dice.rows(rows.iter().map(|row| row.iter().map(drawn).collect()).collect())
                )
            }
            "graph" => {
                let end = |end: i64| {
                    if end == width {
                        "n".into()
                    } else if end == width - 1 {
                        "(n-1)".into()
                    } else {
                        end.to_string()
                    }
                };
                let edges = iproduct!(1..=width, 1..=width)
                    .filter(|(one, other)| one != other && dice.one_in(width.max(3)));
                let edges = edges.map(|(one, other)| format!("{}-{}", end(one), end(other))).join(", ");
                format!("graph n{}{edges}{without} of {values}", if edges.is_empty() { "" } else { " with " })
            }
            "grid" | "torus" => format!("{shape} {down} x {across}{without} of {values}"),
            _ => format!("{shape} {across}{without} of {values}"),
        };
        let values = Values::new(values);
        let places = rows.iter().flatten().flatten().map(|cell| (cell.clone(), values.clone())).collect();
        let declarations = format!("{}\nboard {text}", Stage::bare(dice, width).declarations);
        Stage { declarations, shape, rows, ends: (left.to_string(), last), is_sized, places }
    }

    pub fn cells(&self) -> usize {
        self.rows.iter().flatten().flatten().count()
    }

    pub fn is_line(&self) -> bool {
        ["row", "ring", "graph"].contains(&self.shape.as_str())
    }

    /// The names of a binder over the cells.
    pub fn indices(&self) -> &'static str {
        if self.is_line() { "i" } else { "r, c" }
    }

    /// Whether a cell has others at every distance.
    pub fn is_endless(&self) -> bool {
        ["ring", "torus"].contains(&self.shape.as_str()) && self.rows.iter().flatten().all(Option::is_some)
    }

    /// Those that are there at every size.
    pub fn fixed_places(&self) -> Vec<(String, Values)> {
        let is_fixed =
            |index: usize| !self.is_sized || self.is_endless() || index == 0 || index >= self.cells();
        self.places
            .iter()
            .enumerate()
            .filter(|(index, _)| is_fixed(*index))
            .map(|(_, place)| place.clone())
            .collect()
    }

    /// For expressions that read these places, and the position as a whole.
    pub fn words(&self, dice: &mut Dice, places: &[(String, Values)]) -> Words {
        let mut words = Words::of(&["total", dice.pick(&["k", "d", "total"])]);
        words.places = places.iter().map(|(place, values)| (place.clone(), values.small.clone())).collect();
        words.conditions.extend(dice.one_in(4).then(|| "all equal".into()));
        words.is_tame = !dice.one_in(3);
        words.loops = usize::from(dice.one_in(6));
        if !self.shape.is_empty() {
            let (indices, weight) = if self.is_line() { ("p", "p") } else { ("p, q", "(p + 2 * q)") };
            let (cell, value) = (format!("[{indices}]"), self.places[0].1.any(dice));
            let body = dice.choose(&format!(
                "sum({weight} * {cell}; sum({cell}; count({cell} = {value}; max({cell}; min({cell}"
            ));
            let filter = if body.starts_with('m') {
                String::new()
            } else {
                dice.maybe(3, |_| " if p mod 2 = 1".into())
            };
            words.numbers.push(format!("{body} for {indices} in board{filter})"));
            words
                .conditions
                .extend(dice.one_in(4).then(|| {
                    format!("{}({cell} = {value} for {indices} in board)", dice.choose("all; any"))
                }));
        }
        words
    }
}
