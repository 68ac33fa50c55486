//! Random questions about quantities and play. They are aimed: of many, one is taken that the naive interpreter
//! cannot refute at one size, perhaps under tamer rules. So if it is false, it fails only narrowly.

use invarium::Value;

use crate::generate::Dice;
use crate::naive::{Int, Oracle, Outcome, Stop};
use crate::quantities_families::{Family, Stage};
use crate::quantities_measures::{condition, number};

const EFFORT_OF_AIM: Int = 3000;
const EFFORT_FOR_ERRORS: Int = 10_000;

/// Each trend, with questions about play that it would help to settle.
const TRENDS: [(&str, &str); 5] = [
    (
        "never changes",
        "always(Q = initial(Q)); not reachable(Q {!= initial(Q); = initial(Q) + 1}); not GOAL; not GOAL",
    ),
    ("never rises", "always(Q <= initial(Q)); not reachable(Q >= initial(Q) + 1); not GOAL; always ends"),
    ("never falls", "always(Q >= initial(Q)); not reachable(Q < initial(Q)); not GOAL; always ends"),
    ("always rises", "always ends; always ends; always(Q {>=; =} initial(Q) + moves); not GOAL"),
    (
        "always falls",
        "always ends; always ends; always(Q + moves {<=; =} initial(Q)); always(moves <= initial(Q)); \
        always(stuck implies moves = initial(Q))",
    ),
];

const ABOUT_ANY_PLAY: &str = "not reachable(CONDITION); always({; not} (CONDITION)); {; not} always ends; \
    always(not stuck); {; not} reachable(stuck); always(stuck implies {CONDITION; at goal}); not reachable(at goal); \
    always({at goal; stuck; CONDITION} implies moves mod 2 = {0; 1}); always(moves <= {n; n * n}); \
    always((Q - initial(Q)) mod 2 = moves mod 2); always(initial(total) {=; >=} total); reachable(CONDITION)";

const OPENING: &str = "{claim for SIZES: PREMISE; claim for SIZES: PREMISE; claim for SIZES:; \
    ask which SIZES:; {ask; claim}}";

pub struct Drawn {
    pub text: String,
    /// Whether it has something that the manual neither allows nor refuses.
    pub may_be_refused: bool,
}

/// Few have an error in them.
pub fn draw(seed: u64) -> Drawn {
    let dice = &mut Dice::new(seed);
    let must_fail = !dice.one_in(3);
    loop {
        let Some(drawn) = attempt(dice, must_fail) else { continue };
        let oracle = Oracle::read(&drawn.text, &[], EFFORT_FOR_ERRORS).expect(&drawn.text);
        if !oracle.meets_error() || dice.one_in(12) {
            return drawn;
        }
    }
}

/// The truth of the `ask` that ends the lines, as far as a little effort shows it.
pub fn truth(size: i64, rules: &str, lines: &str) -> Outcome<bool> {
    let oracle = Oracle::read(&format!("let n = {size}\n{rules}\n{lines}"), &[], EFFORT_OF_AIM)?;
    Ok(oracle.value()? == Value::Truth(true))
}

/// If `must_fail`, the quantity goes against its trend at or beside the size of aim.
fn attempt(dice: &mut Dice, must_fail: bool) -> Option<Drawn> {
    let family = Family::draw(dice);
    let largest = if family.stage == Stage::Plane { 4 } else { 6 };
    let size = dice.roll(2..=largest);
    let rules = if dice.one_in(2) { family.tamed() } else { family.rules.clone() };
    let (stirred, is_blind) = (family.stirred(dice), dice.one_in(100));
    let stands = |lines: &str| match truth(size, &rules, lines) {
        Err(Stop::Error(_)) => false,
        truth => is_blind || truth != Ok(false),
    };
    // Without a move, every trend holds.
    if truth(size, &rules, "ask 0 always rises") != Ok(false) {
        return None;
    }
    let (trend, helped) = TRENDS[dice.pick(&[0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 4])];
    let quantity = (0..12).map(|_| number(&family, dice)).find(|quantity| {
        let question = format!("ask ({quantity}) {trend}");
        stands(&question)
            && truth(size, &stirred, &format!("ask ({quantity}) never changes")) == Ok(false)
            && (!must_fail
                || [size + 1, size, size - 1]
                    .into_iter()
                    .any(|size| truth(size, &family.rules, &question) == Ok(false)))
    })?;
    let mut setting = format!("quantity Q = {quantity}\n");
    let (mut body, mut may_be_refused) = (format!("Q {trend}"), false);
    let (mut opening, mut using) = (OPENING, "");
    match dice.roll(1..=20) {
        1..=10 => {}
        11 => {
            setting += &format!("quantity P = {}\n", condition(&family, dice));
            (body, may_be_refused) = ("P never changes".into(), true);
        }
        12 => {
            setting += &family.ends(dice);
            (opening, body) = ("ask", family.fill(dice, "outcomes({Q; Q; total; moves; Q - initial(Q)})"));
        }
        lot => {
            let goal = if family.is_tiling { "tileable" } else { "{reachable; reachable(CONDITION)}" };
            let forms = if lot <= 17 { helped } else { ABOUT_ANY_PLAY };
            let mut questions = (0..6).map(|_| {
                let form = format!("{{{forms}}}").replace("GOAL", goal);
                let form = form.replace("CONDITION", &condition(&family, dice));
                (family.ends(dice), family.fill(dice, &form))
            });
            let (ends, question) =
                questions.find(|(ends, body)| stands(&format!("{setting}{ends}ask {body}")))?;
            (setting, body) = (setting + &ends, question);
            using = if lot <= 17 {
                "{; using Q; using Q; using Q, total}"
            } else {
                "{;;; using Q; using CONDITION}"
            };
            if !family.is_tiling && dice.one_in(3) {
                opening = "claim for {SIZES,; SIZES,;} every start: {PREMISE; CONDITION implies}";
            }
        }
    }
    let question = format!("{opening} {body} {using}")
        .replace("SIZES", "n in {1..; 1..; 1..; 0..; 2..; 2..; 3..; 3..; 1..6}")
        .replace("PREMISE", "{;;; n mod 2 = 0 implies; n mod {2 = 1; 3 = 0} implies}")
        .replace("CONDITION", &condition(&family, dice));
    let text =
        format!("let n = {size}\n{}\n{setting}{}\n", family.rules, family.fill(dice, &question).trim());
    Some(Drawn { text, may_be_refused })
}
