//! The features of a position: the formulas whose combinations are tried as quantities.

use itertools::Itertools;

use crate::base::diagnostic::Span;
use crate::base::gather::Gather;
use crate::kernel::Task;
use crate::puzzle::{Goal, Op, Term, TermKind};

const LONGEST_PERIOD: i64 = 6;
const MOST_STATES: usize = 12;
const MOST_VALUES: u64 = 5;

/// Features that are combined with each other.
pub struct Group {
    pub features: Vec<String>,
    /// Where they are the sums over some classes of cells: the condition for each class.
    pub classes: Vec<String>,
}

/// How sums over the board are written.
pub struct Cells {
    /// Names that the puzzle leaves free: one for each axis, and at least two.
    letters: Vec<&'static str>,
    axes: usize,
}

impl Cells {
    /// `None` without a board.
    pub fn new(task: &Task<'_, '_>) -> Option<Cells> {
        let axes = task.context.rules().board()?.shape.dimensions();
        let choices: &[&'static str] = match axes {
            1 => &["i", "j", "k", "t", "u", "v"],
            2 => &["r", "c", "x", "y", "u", "v"],
            _ => &["x", "y", "z", "u", "v", "w"],
        };
        let is_free = |letter: &&str| task.context.formula(letter).is_err();
        let letters = choices.iter().copied().filter(is_free).take(axes.max(2)).gather_vec();
        (letters.len() == axes.max(2)).then_some(Cells { letters, axes })
    }

    fn names(&self) -> String {
        self.letters[..self.axes].join(", ")
    }

    fn weighted(&self, weight: &str) -> String {
        format!("sum({weight} * [{0}] for {0} in board)", self.names())
    }

    pub fn over(&self, class: &str) -> String {
        format!("sum([{0}] for {0} in board if {class})", self.names())
    }

    /// The numbers by which cells are classed or weighted.
    fn directions(&self) -> Vec<String> {
        let [a, b] = [self.letters[0], self.letters[1]];
        match self.letters[..self.axes] {
            [_] => vec![a.into()],
            [_, _, c] => vec![format!("({a} + {b} + {c})"), a.into(), b.into(), c.into()],
            _ => vec![format!("({a} + {b})"), a.into(), b.into(), format!("({a} - {b})")],
        }
    }

    /// A sign, a place and a square for each cell; and on a row, the pairs that are out of order.
    pub fn shaped(&self) -> Vec<String> {
        let (directions, [a, b]) = (self.directions(), [self.letters[0], self.letters[1]]);
        let weights = [format!("(-1)^{}", directions[0])].into_iter().chain(directions);
        let of_a_row = [
            self.weighted(&format!("{a}^2")),
            self.weighted(&format!("2^{a}")),
            format!("count([{a}] > [{b}] for {a} in board, {b} in board if {a} < {b})"),
        ];
        let squares = format!("sum([{0}]^2 for {0} in board)", self.names());
        weights
            .map(|weight| self.weighted(&weight))
            .chain([squares])
            .chain(of_a_row.into_iter().filter(|_| self.axes == 1))
            .gather()
    }

    /// The colourings with a short period, and the cells at the first corner.
    pub fn groups(&self, corner: &[Vec<i64>]) -> Vec<Group> {
        let coloured = |classes: Vec<String>| Group {
            features: classes.iter().map(|class| self.over(class)).gather(),
            classes,
        };
        let stripes = |(period, direction): (i64, String)| {
            (0..period).map(|residue| format!("{direction} mod {period} = {residue}")).gather()
        };
        let periods = if self.axes == 1 { 2..=LONGEST_PERIOD } else { 2..=4 };
        let mut groups =
            itertools::iproduct!(periods, self.directions()).map(stripes).map(coloured).gather_vec();
        if self.axes > 1 {
            let parities = self
                .letters
                .iter()
                .map(|letter| (0..2).map(move |parity| format!("{letter} mod 2 = {parity}")));
            groups.insert(
                self.directions().len(),
                coloured(parities.multi_cartesian_product().map(|each| each.join(" and ")).gather()),
            );
        }
        let cells = corner.iter().map(|cell| format!("[{}]", cell.iter().join(", "))).gather();
        groups.insert(groups.len().min(1), Group { features: cells, classes: Vec::new() });
        groups
    }
}

/// What the position adds up to: the total of a board; the total and the size of a blackboard; each letter's count.
pub fn totals(task: &Task<'_, '_>) -> Vec<String> {
    let rules = task.context.rules();
    let counts = rules
        .word()
        .into_iter()
        .flat_map(|word| &word.alphabet)
        .map(|letter| Term::new(TermKind::Occurrences((*letter).into()), Span::default()).to_string());
    let sums = rules.values().map(|_| "total").into_iter().chain(rules.blackboard().map(|_| "size"));
    sums.map(String::from).chain(counts).gather()
}

/// Of a blackboard: the sum of the squares, and the numbers of odd and of negative entries, or of each of a few values.
/// Of a word: its length.
pub fn of_what_is_written(task: &Task<'_, '_>) -> Vec<String> {
    let entry = ["x", "y", "e", "t"]
        .into_iter()
        .find(|letter| task.context.formula(letter).is_err())
        .filter(|_| task.context.rules().blackboard().is_some());
    let of_entries = entry.into_iter().flat_map(|x| {
        [("count", format!("{x} mod 2 = 1")), ("count", format!("{x} < 0")), ("sum", format!("{x}^2"))]
            .map(|(over, term)| format!("{over}({term} for {x} in blackboard)"))
    });
    let domain = task.context.instance.slots().ok().map(|slots| &slots.cell_domain);
    let values = domain
        .and_then(|domain| Some(domain.least()?.to_i64()?..=domain.greatest()?.to_i64()?))
        .filter(|values| values.end().abs_diff(*values.start()) < MOST_VALUES);
    let of_values = itertools::iproduct!(entry, values.into_iter().flatten())
        .map(|(x, value)| format!("count({x} = {value} for {x} in blackboard)"));
    of_values.chain(of_entries).chain(task.context.rules().word().map(|_| "size".into())).gather()
}

/// For each tracked number with a few named states, and each state but the first: 1 if it is in that state, and else 0.
pub fn of_states(task: &Task<'_, '_>) -> Vec<String> {
    let letter = ["s", "u", "w"].into_iter().find(|letter| task.context.formula(letter).is_err());
    let tracks = task
        .context
        .rules()
        .tracks()
        .iter()
        .filter(|track| (3..=MOST_STATES).contains(&track.values.look.states().len()));
    let states = tracks
        .flat_map(|track| track.values.look.states()[1..].iter().map(|state| (&track.name.text, state)));
    states
        .filter_map(|(track, state)| letter.map(|s| format!("count({track} = {s} for {s} in {{{state}}})")))
        .gather()
}

/// The author's quantities, the tracked numbers, and the sums that the questions and the goal speak of.
pub fn simple(task: &Task<'_, '_>) -> Vec<String> {
    let rules = task.context.rules();
    let declared = rules.quantities.iter().filter(|quantity| !quantity.is_condition()).map(Term::to_string);
    let tracks = rules.tracks().iter().map(|track| track.name.text.clone());
    let mut features: Vec<String> = declared.chain(tracks).chain(totals(task)).gather();
    let goal = rules
        .goal
        .iter()
        .filter_map(|goal| if let Goal::When(condition) = goal { Some(condition) } else { None });
    let (subject, asked) = (
        task.subject.iter().map(|subject| &subject.term),
        task.context.question().map(|question| &question.body),
    );
    for term in subject.chain(goal).chain(asked) {
        term.clone().rewrite(&mut |part| {
            let is_measure = matches!(
                part.kind,
                TermKind::Over(Op::Add | Op::Count | Op::Min | Op::Max | Op::Gcd, ..)
                    | TermKind::Apply(Op::Gcd | Op::Min | Op::Max, _)
            );
            features
                .extend((is_measure && part.contains(&TermKind::reads_position)).then(|| part.to_string()));
        });
    }
    let tracks = rules.tracks().iter().map(|track| &track.name.text).gather_vec();
    features.extend(
        (tracks.len() > 1 && !rules.is_tiling()).then(|| format!("gcd({})", tracks.iter().join(", "))),
    );
    features.into_iter().unique().gather()
}
