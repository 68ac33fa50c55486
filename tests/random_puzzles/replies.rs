//! Random games of one number with formulas for their losing positions, most of them wrong. Whatever is proved for
//! all n is held against the naive interpreter on small sizes.

use crate::quantities::{USUAL, assert_agreement};
use crate::quantities_draw::Drawn;

/// A game, a guess at its losing sizes, and a claim built on that.
fn draw(seed: u64) -> Drawn {
    let mut random = fastrand::Rng::with_seed(seed);
    let (least, most) = (random.u32(1..=2), random.u32(2..=4));
    let ending = ["last move wins", "last move loses", "goal wins"][random.usize(..3)];
    let is_on_heaps = ending != "goal wins" && random.bool();
    let name = if is_on_heaps { "heap" } else { "x" };
    let guard = match random.u32(..8) {
        0 => format!(" if {name} != {}", random.u32(3..9)),
        1 => format!(" if t != {}", random.u32(1..=most)),
        _ => String::new(),
    };
    let (position, change) = if is_on_heaps {
        ("heaps n", "leave heap - t")
    } else {
        ("track x as counts\nstart x = n", "x -= t")
    };
    let goal = if ending == "goal wins" { format!("goal when x < {least}\n") } else { String::new() };
    // Unless it is spoilt, the guess is right for the plain game.
    let spoilt = |random: &mut fastrand::Rng| u32::from(random.u32(..4) == 0);
    let (modulus, first) = (
        least + most + spoilt(&mut random),
        if ending == "last move loses" { least } else { 0 } + spoilt(&mut random),
    );
    let lost = |number: &str| format!("{first} <= ({number} mod {modulus}) <= {}", first + least - 1);
    let using = if random.u32(..4) == 0 { String::new() } else { format!(" using {}", lost(name)) };
    let text = format!(
        "let n = 5\n{position}\nmove for t in {least}..{most}{guard}: {change}\n{goal}play {ending}\nclaim for n in 1..: first player wins iff not ({}){using}\n",
        lost("n")
    );
    Drawn { text, may_be_refused: false }
}

#[test]
fn random_replies_agree_with_the_naive_interpreter() {
    assert_agreement(0..200, draw, USUAL);
}
