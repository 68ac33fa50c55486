//! The parts of the file, in order.

use itertools::Itertools;

use super::board::place_type;
use super::code::{comment, folded, indented, remark, words};
use super::definitions::Definitions;
use super::names;
use super::paragraphs::{LEMMAS, NOTATION, RULES, declared, needed, split};
use super::question::Section;
use crate::base::gather::Gather;
use crate::puzzle::Rules;

const OPTIONS: &str = "\
set_option autoImplicit false
set_option linter.all false
set_option maxRecDepth 100000
set_option maxHeartbeats 4000000
set_option synthInstance.maxSize 1000000
set_option synthInstance.maxHeartbeats 400000";

const GUIDE: &str = "Written by Invarium for Lean 4; it needs no library. To check it, run \
    `lean -DwarningAsError=true` on this file. To see what is proved, read parts 1 and 2 and the statements in part 4.";

/// Lean is silent when it accepts proofs, so it must not be when there are none.
const NOTHING: &str = r#"#print "This file proves nothing: no answer of this puzzle has a Lean export yet.""#;

/// What `simp` uses, to leave only arithmetic on the values in the places.
const UNFOLDED: &str = "grid sum abs least greatest edgesAmong Picture.entries Picture.marked Picture.mirrored \
    Picture.turned Picture.placedAt Picture.centredOn Values.wrap Values.holds Position.put AllEqual Change.place \
    Change.result Change.flip clipped Rules.InBounds Picture.valueAt Rules.weigh Rules.After Rules.CanMake Rules.CanPlay range_begins \
    range_ends each_pair last_pair";

/// Without it, `simp` cannot rewrite a test whose `Decidable` instance names something that it has unfolded.
const SEE_THROUGH: &str = "set_option backward.isDefEq.respectTransparency false";

pub fn assemble(definitions: &Definitions<'_>, lemmas: &[String], sections: &[Section]) -> String {
    let rules = definitions.rules();
    let mut parts = rules.story.title.iter().chain(&rules.story.text).map(|text| comment(text)).gather_vec();
    let answers = sections.iter().map(Section::text).join("\n\n");
    if sections.iter().all(|section| section.theorems.is_empty()) {
        parts.extend([NOTHING.into(), answers]);
        return parts.join("\n\n").trim_end().to_owned() + "\n";
    }
    let steps = needed(lemmas.iter().map(String::as_str), &[&answers]).join("\n\n");
    let for_definitions = needed(definitions.paragraphs.iter().map(String::as_str), &[&answers, &steps]);
    let puzzle = for_definitions.join("\n\n");
    let uses_simp = [&steps, &answers].iter().any(|text| text.contains("by simp "));
    let for_simp = [("range", "range_begins range_ends"), ("Pairs", "each_pair")]
        .map(|(used, lemmas)| if uses_simp && words(&puzzle).contains(&used) { lemmas } else { "" })
        .join(" ");
    let general = needed(LEMMAS.into_iter().flat_map(split), &[&answers, &steps, &for_simp]).join("\n\n");
    let meaning = needed(split(RULES), &[&answers, &steps, &puzzle, &general]).join("\n\n");
    let notation = needed(split(NOTATION), &[&answers, &steps, &puzzle, &general, &meaning]).join("\n\n");
    let unfolding = uses_simp.then(|| unfolding(rules, &[&notation, &meaning, &general], &puzzle));
    parts.extend([remark(GUIDE), OPTIONS.into(), "namespace Invarium".into()]);
    parts.extend([heading("1. What the words mean"), notation, place_type(rules), meaning]);
    parts.extend([heading("2. The puzzle"), "namespace Puzzle".into(), folded(&puzzle), "end Puzzle".into()]);
    parts.extend([heading("3. Lemmas"), general, "namespace Puzzle".into(), unfolding.unwrap_or_default()]);
    parts.extend([folded(&steps), heading("4. The answers"), folded(&answers), "end Invarium.Puzzle".into()]);
    parts.iter().filter(|part| !part.is_empty()).join("\n\n") + "\n"
}

/// Tells `simp` to unfold the puzzle, and these parts of the library.
fn unfolding(rules: &Rules, library: &[&String], puzzle: &str) -> String {
    let is_unfolded = |name: &&str| UNFOLDED.split_whitespace().contains(name);
    let library = library.iter().flat_map(|text| declared(text)).filter(is_unfolded);
    let defined = declared(puzzle).filter(|name| !["Move", "Tile", "start"].contains(name));
    let division = words(puzzle).contains(&"fdiv").then_some("Int.fdiv_eq_ediv_of_nonneg");
    let names = library.chain(defined).chain(division).join(" ");
    let attribute =
        format!("{SEE_THROUGH}\nattribute [local simp]\n{}", indented(&textwrap::fill(&names, 96), 2));
    match rules.tracks() {
        // Where there is one place, `simp` finds every place equal to it, and so loses its name.
        [only] if rules.board().is_none() => format!(
            "{attribute}\n\n@[local simp] theorem only_place (P : Place → Prop) : (∀ place, P place) ↔ P .{} :=\n  \
             ⟨fun each => each _, fun holds _ => holds⟩",
            names::of(&only.name)
        ),
        _ => attribute,
    }
}

fn heading(text: &str) -> String {
    format!("/-! ## {text} -/")
}
