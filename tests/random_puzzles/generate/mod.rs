//! Random puzzles, as text. Most are valid, and the naive interpreter says which.

mod all_sizes;
mod dice;
mod edits;
mod expressions;
mod family;
mod games;
mod heaps;
mod moves;
mod neighbours;
mod one_player;
mod positions;
mod questions;
mod stage;

pub use dice::Dice;
pub use neighbours::neighbours;

use crate::naive::Int;

pub struct Kind {
    pub name: &'static str,
    /// How many of a thousand puzzles are of this kind.
    share: i64,
    /// The prover's limit, in millions of steps.
    pub steps: u64,
    /// Of its answers. So a prover or an interpreter that gives up cannot pass.
    pub least_percent_compared: usize,
    draw: fn(&mut Dice) -> Sample,
}

const fn kind(
    name: &'static str,
    share: i64,
    steps: u64,
    least_percent_compared: usize,
    draw: fn(&mut Dice) -> Sample,
) -> Kind {
    Kind { name, share, steps, least_percent_compared, draw }
}

pub const KINDS: [Kind; 26] = [
    kind("arithmetic", 70, 3, 85, one_player::arithmetic),
    kind("toggles", 84, 10, 97, one_player::toggles),
    kind("large boards", 50, 10, 92, one_player::large_toggles),
    kind("bounded values", 120, 10, 90, one_player::bounded),
    kind("distances", 80, 10, 90, one_player::distances),
    kind("unbounded values", 70, 2, 75, one_player::unbounded),
    kind("multiplied numbers", 15, 3, 70, one_player::multiplied),
    kind("tilings", 50, 10, 97, one_player::tilings),
    kind("circles", 20, 3, 97, one_player::circles),
    kind("running totals", 10, 3, 95, one_player::running_totals),
    kind("games", 100, 10, 80, games::any_game),
    kind("counting games", 25, 10, 70, games::counting_games),
    kind("games with few pegs", 15, 10, 65, games::few_pegs),
    kind("marking games", 20, 10, 97, games::marking_games),
    kind("small heaps", 55, 5, 70, heaps::small_heaps),
    kind("large heaps", 25, 5, 50, heaps::large_heaps),
    kind("slips", 100, 2, 35, slips),
    kind("open: arithmetic", 25, 20, 80, all_sizes::arithmetic),
    kind("open: powers of two", 4, 20, 75, all_sizes::powers_of_two),
    kind("open: circles", 6, 20, 65, all_sizes::circles),
    kind("open: heaps and counts", 18, 20, 45, all_sizes::number_games),
    kind("open: games on rows", 6, 30, 40, all_sizes::row_games),
    kind("open: tilings", 8, 30, 70, all_sizes::tilings),
    kind("open: toggles", 15, 30, 75, all_sizes::toggles),
    kind("open: colourings", 4, 30, 25, all_sizes::colourings),
    kind("open: any rules", 5, 20, 20, all_sizes::any_rules),
];

pub struct Sample {
    pub text: String,
    /// For `--set`.
    pub settings: Vec<(&'static str, Int)>,
    pub unsolvable_to_list: usize,
    pub far: Option<FarCase>,
}

/// One case of an open `ask`, which is too large for the naive interpreter.
pub struct FarCase {
    /// With the question about that case alone.
    pub text: String,
    pub name: &'static str,
    pub least: i64,
    pub size: i64,
}

pub struct Drawn {
    pub seed: u64,
    /// A place in [`KINDS`].
    pub kind: usize,
    pub sample: Sample,
    /// The sample's text as it is given to both sides, perhaps in other spellings.
    pub typed: String,
    /// Other rules, on which the certificate is tried too.
    pub changed: Option<String>,
}

impl Sample {
    fn new(text: String) -> Sample {
        Sample { text, settings: Vec::new(), unsolvable_to_list: 0, far: None }
    }
}

/// A puzzle of a closed kind, which has probably been made wrong.
fn slips(dice: &mut Dice) -> Sample {
    let closed = [
        one_player::toggles,
        one_player::bounded,
        one_player::bounded,
        one_player::tilings,
        one_player::circles,
        games::any_game,
        heaps::small_heaps,
    ];
    let mut sample = dice.pick(&closed)(dice);
    match dice.roll(0..=40) {
        0 => sample.settings.push(("nothing", 1)),
        1..=4 => sample.settings = vec![(dice.pick(&["n", "m", "k", "a"]), dice.roll(-1..=1).into())],
        5..=9 => sample = Sample::new(edits::rare_slip(dice)),
        10..=22 => sample.text = edits::slightly_changed(dice, &sample.text),
        _ => sample.text = edits::with_a_faulty_line(dice, &sample.text),
    }
    Sample { unsolvable_to_list: 0, ..sample }
}

pub fn draw(seed: u64) -> Drawn {
    let dice = &mut Dice::new(seed);
    let mut lot = dice.roll(1..=KINDS.iter().map(|kind| kind.share).sum());
    let is_drawn = |kind: &Kind| {
        lot -= kind.share;
        lot <= 0
    };
    let kind = KINDS.iter().position(is_drawn).expect("the lot is within the shares");
    let sample = (KINDS[kind].draw)(dice);
    let typed = if dice.one_in(5) { edits::respelt(dice, &sample.text) } else { sample.text.clone() };
    let changed = dice.one_in(2).then(|| edits::slightly_changed(dice, &sample.text));
    Drawn { seed, kind, sample, typed, changed }
}
