//! The puzzle's own names as Lean identifiers, which can never be taken for Lean's words or ours.

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::text::fold;
use crate::puzzle::{Name, Rules};

/// Lean's keywords without `_`, the constructors that a pattern would match, and the names that it derives.
const LEAN_WORDS: &str = "abbrev at attribute axiom bif break by calc catch class coinductive continue def \
    deriving do dsimproc elab else end example exists export extends finally for forall from fun generalizing have \
    hiding idbg if import in include inductive infix infixl infixr initialize instance let local macro match matches \
    meta mut mutual namespace nofun nomatch noncomputable nonrec notation omit opaque open partial postfix prefix \
    private protected public renaming repeat return scoped seal section show simproc sorry structure suffices \
    syntax then theorem try universe unless unsafe unseal until using variable where while with \
    true false none some rfl this rec below absurd";

/// Those that stand beside the puzzle's own in a definition or a proof.
const OUR_WORDS: &str = "p add multiply set range grid least greatest arrange clipped exponent agrees cell cells \
    places values neighbours edges allowed changes squares rules target legal bounds entry listed deep same";

/// The same, when a number follows.
const OUR_STEMS: &str = "picture start weight table step answer member";

/// Keywords with `_` come and go, and the library's lemmas have it too. They all begin with one of these.
const FIRST_PARTS: &str = "add assert binder builtin by cbv coinductive dbg declare decreasing deprecated docs \
    dsimproc elab eval grind include inductive init leading let macro match max mod nat no norm of partial \
    recommended register run set show simproc tactic termination trailing unif unlock with each some range exponent only without";

fn identifier(word: &str) -> String {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let is_among = |words: &str, word: &str| words.split_whitespace().contains(&word);
    let is_taken = is_among(LEAN_WORDS, word)
        || is_among(OUR_WORDS, word)
        || stem != word && is_among(OUR_STEMS, stem)
        || word.split_once('_').is_some_and(|(first, _)| is_among(FIRST_PARTS, first));
    let is_plain = word.starts_with(|c: char| c.is_ascii_lowercase()) && word.is_ascii();
    match (is_plain, is_taken) {
        (true, false) => word.to_owned(),
        (true, true) => format!("{word}'"),
        // Quoting alone would leave `«_»` and the like with their special meaning.
        (false, _) if word.is_ascii() => format!("x'{word}"),
        (false, _) => format!("«{word}»"),
    }
}

pub fn of(name: &Name) -> String {
    identifier(&name.key)
}

/// A name for a variable of ours, which hides no parameter.
pub fn fresh(wanted: &str, rules: &Rules) -> String {
    if rules.parameter_named(wanted).is_some() { format!("{wanted}''") } else { wanted.to_owned() }
}

/// A constructor for each `move` or `tile` statement.
pub fn of_moves(rules: &Rules) -> Vec<String> {
    let from_title = |title: &str| {
        let folded = fold(title);
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(8).join("_")
    };
    let titles = rules.moves.iter().map(|rule| from_title(rule.name.as_deref().unwrap_or(""))).gather_vec();
    let (counts, kind) = (titles.iter().counts(), if rules.is_tiling() { "tile" } else { "move" });
    let name = |(index, title): (usize, &String)| match title.starts_with(char::is_alphabetic) {
        true if counts[title] == 1 => identifier(title),
        _ => format!("{kind}'{}", index + 1),
    };
    titles.iter().enumerate().map(name).gather()
}
