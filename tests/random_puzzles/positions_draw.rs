//! Random questions about a setting. Most claims are aimed: of several, one is taken that the naive interpreter cannot
//! refute at one size, so that it is true or fails only narrowly.

use crate::generate::Dice;
use crate::naive::Stop;
use crate::positions_settings::{Setting, tiling};
use crate::quantities_draw::{Drawn, truth};
use crate::quantities_families::expand;

const ASKED: &str = "{reachable; reachable; fewest moves; fewest moves; reachable(CONDITION); always(CONDITION); \
    always ends; outcomes({Q; Q; moves}); outcomes(Q); Q; reachable(CONDITION and moves = {1; 2; 3}); Q TREND}";
const CLAIMED: &str = "{Q TREND; Q TREND; Q TREND; always(Q {=; =; <=; >=} initial(Q)) USING; not reachable USING; \
    not reachable(CONDITION) USING; always ends USING; always(stuck implies CONDITION) USING; \
    always(Q {+; -} moves = initial(Q)); always(moves <= {n; 2 * n; initial(Q)}); {; not} reachable(stuck); reachable; \
    not always ends; always(at goal implies moves mod 2 = {0; 1})}";
const TREND: &str = "{never changes; never changes; never rises; never falls; always rises; always falls}";
const FOR_SIZES: &str = "claim for n in {1..; 1..; 2..; 3..}: {;;; n mod 2 = {0; 1} implies}";

pub fn about(setting: fn(&mut Dice) -> Setting, seed: u64) -> Drawn {
    let dice = &mut Dice::new(seed);
    let (setting, size) = (setting(dice), dice.roll(2..=4));
    let fill = |dice: &mut Dice, pattern: &str| {
        let pattern = pattern.replace("CONDITION", &format!("({})", setting.condition));
        expand(dice, &pattern.replace("TREND", TREND).replace("USING", "{;; using Q}"))
    };
    let quantity = |dice: &mut Dice| format!("quantity Q = {}", expand(dice, &setting.quantity));
    let lines = match dice.roll(1..=10) {
        1..=3 => format!("{}\nask {}", quantity(dice), fill(dice, ASKED)),
        4 if setting.may_be_a_game => fill(
            dice,
            "{play last move wins\nask grundy; play {last move wins; last move loses; goal wins}\n\
            {ask; ask which n in 1..4:; claim for n in 1..: {; n mod 2 = {0; 1} iff}} first player wins}",
        ),
        lot => {
            let mut aimed = (0..10).map(|_| (quantity(dice), fill(dice, CLAIMED))).collect::<Vec<_>>();
            let stands = |(quantity, claim): &(String, String)| {
                let truth = truth(size, &setting.rules, &format!("{quantity}\nask {claim}"));
                !matches!(truth, Ok(false) | Err(Stop::Error(_)))
            };
            let (quantity, claim) = aimed.swap_remove(aimed.iter().position(stands).unwrap_or(0));
            let opening = match lot {
                5 if setting.has_every_start => "claim for {; n in 1..,} every start: {; CONDITION implies}",
                6 => "{ask; claim}",
                _ => FOR_SIZES,
            };
            format!("{quantity}\n{} {claim}", fill(dice, opening).trim())
        }
    };
    // No roll of the dice chooses this, so that the seeds of rare puzzles keep their meaning.
    let lines = match seed % 3 {
        2 => lines.replace(
            "ask grundy",
            &expand(dice, "claim for n in 1..: grundy = ({n; n; (n + 1)} mod {2; 2; 3})"),
        ),
        _ => lines,
    };
    Drawn { text: format!("let n = {size}\n{}\n{lines}\n", setting.rules), may_be_refused: false }
}

pub fn about_a_tiling(seed: u64) -> Drawn {
    let dice = &mut Dice::new(seed);
    let (rules, size) = (tiling(dice), dice.roll(2..=5));
    let question = match (dice.roll(1..=4), truth(size, &rules, "ask tileable")) {
        (1, _) => "ask tileable".into(),
        (2, _) => "ask which n in 2..5: tileable".into(),
        (_, Ok(true)) => format!("claim for n in {size}..: n mod {size} = 0 implies tileable"),
        _ => format!("claim for n in 2..: {{; n mod 2 = {} implies}} not tileable", size % 2),
    };
    Drawn { text: format!("let n = {size}\n{rules}\n{}\n", expand(dice, &question)), may_be_refused: false }
}
