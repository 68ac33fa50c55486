//! What each kind of move does to the losing positions, and how the winner gets back to them.

use super::Telling;
use crate::automata::{Automaton, Number, Track};
use crate::base::gather::Gather;
use crate::model::{OpenGame, Outcome};
use crate::prose::document::{Block, paragraph};
use crate::prose::fit;
use crate::prose::fit::Variable;
use crate::prose::scene::moves::kind;
use crate::prose::text::{Text, say};
use crate::prose::words::{number, tuple};

pub const MOST_EXAMPLES: usize = 8;
const MOST_KINDS: usize = 8;
const LONGEST_LEMMA: usize = 120;

/// The first few members, by size, and one more if there is one.
pub fn examples(telling: Telling<'_>, variables: &[Variable], set: &Automaton) -> Outcome<Vec<Vec<Text>>> {
    let (logic, mut left, mut found) = (telling.logic, set.clone(), Vec::new());
    while let Some(contents) = logic.witness(&left)?.filter(|_| found.len() <= MOST_EXAMPLES) {
        let example = variables
            .iter()
            .map(|variable| (variable.track, contents.get(&variable.track).cloned().unwrap_or_default()))
            .gather_vec();
        found.push(
            example
                .iter()
                .zip(variables)
                .map(|((_, content), variable)| number(&(content + &variable.offset)))
                .gather(),
        );
        left = logic.and(&left, &logic.point(example)?.not())?;
    }
    Ok(found)
}

/// Where one number is the whole position: that a move lowers it, but never as far as the next losing one.
fn falls_short(
    telling: Telling<'_>,
    open_game: &OpenGame,
    step: &Automaton,
    lost: &Automaton,
    variables: &[Variable],
) -> Option<Text> {
    let ([variable], &[there]) = (variables, &open_game.there[..]) else { return None };
    let (logic, rival) = (telling.logic, Track::binary());
    let is_below = |low: Track, high: Track| logic.less(&low.into(), &high.into()).ok();
    let is_passed = logic
        .all([
            lost.renamed(&[variable.track], &[rival]),
            is_below(rival, variable.track)?,
            is_below(rival, there)?.not(),
        ])
        .ok()?;
    let is_otherwise = logic.or(&is_below(there, variable.track)?.not(), &is_passed).ok()?;
    if !logic.all([step, lost, &is_otherwise]).ok()?.is_empty() {
        return None;
    }
    let lower = logic.and(&step.renamed(&[there], &[rival]), &is_below(rival, there)?).ok()?;
    let lowest = logic.and(step, &logic.exists(&[rival], &lower).ok()?.not()).ok()?;
    let (domain, target) = (logic.exists(&[there], &lowest).ok()?, Number::defined_by(&lowest, there));
    let least =
        fit::function(logic, telling.family.rules, variable, &domain, &target.shifted(&variable.offset))?;
    Some(say!(
        "lowers {}, but not below {}, and that is still above the next losing position down",
        telling.in_words(&variable.term),
        telling.in_words(&least)
    ))
}

/// For each kind of move: where it leads from a losing position, if that can be said in few words.
pub fn ways_out(
    telling: Telling<'_>,
    open_game: &OpenGame,
    lost: &Automaton,
    variables: &[Variable],
) -> Outcome<Vec<Block>> {
    let (logic, rules, mut lemmas) = (telling.logic, telling.family.rules, Vec::new());
    let mut describes_targets = false;
    for (index, step) in open_game.moves.iter().enumerate().take(MOST_KINDS) {
        let reached =
            logic.only(&open_game.there, &logic.and(step, lost)?)?.renamed(&open_game.there, &open_game.here);
        let is_every_other = logic.all([&open_game.positions, &lost.not(), &reached.not()])?.is_empty();
        let words =
            match telling.condition(variables, &open_game.positions, &reached).filter(|_| !is_every_other) {
                _ if reached.is_empty() => "cannot be made".into(),
                Some(formula) if formula.to_string().len() <= LONGEST_LEMMA => {
                    describes_targets = true;
                    say!("leads only to positions in which {}", telling.in_words(&formula))
                }
                _ => falls_short(telling, open_game, step, lost, variables)
                    .unwrap_or("never leads to another".into()),
            };
        lemmas.push(say!("{} {}.", kind(rules, index), words));
    }
    lemmas.extend(
        (open_game.moves.len() > MOST_KINDS)
            .then(|| "nor does any other kind of move join two of them.".into()),
    );
    let verdict = describes_targets.then(|| paragraph("None of those is losing."));
    let blocks = match &lemmas[..] {
        [only] => vec![paragraph(say!("From a losing position, {}", only))],
        _ => vec![paragraph("From a losing position:"), Block::Items(lemmas)],
    };
    Ok(blocks.into_iter().chain(verdict).gather())
}

/// For each kind of move that is needed: the positions in which it is the first that wins.
fn by_kinds(
    telling: Telling<'_>,
    open_game: &OpenGame,
    lost: &Automaton,
    variables: &[Variable],
) -> Option<Vec<Text>> {
    let (logic, rules, mut ways) = (telling.logic, telling.family.rules, Vec::new());
    let mut left = open_game.leading_into(logic, &open_game.moves, lost).ok()?;
    for (index, step) in open_game.moves.iter().enumerate().take(MOST_KINDS) {
        let wins =
            logic.and(&left, &open_game.leading_into(logic, std::slice::from_ref(step), lost).ok()?).ok()?;
        let others = logic.and(&left, &wins.not()).ok()?;
        match (wins.is_empty(), others.is_empty(), if ways.is_empty() { "if" } else { "otherwise, if" }) {
            (true, ..) => {}
            (_, true, _) => ways.push(say!(
                "{}{}.",
                if ways.is_empty() { "always " } else { "otherwise, " },
                kind(rules, index)
            )),
            (_, _, opening) => ways.push(say!(
                "{} {}: {};",
                opening,
                telling.in_words(&telling.condition(variables, &left, &wins)?),
                kind(rules, index)
            )),
        }
        left = others;
    }
    left.is_empty().then_some(ways)
}

/// Where one number is the whole position: the largest losing one that a move leads to, or how much less it is.
fn by_formula(telling: Telling<'_>, wins: &Automaton, variable: &Variable, there: Track) -> Option<Text> {
    let (logic, rival) = (telling.logic, Track::binary());
    let larger =
        logic.and(&wins.renamed(&[there], &[rival]), &logic.less(&there.into(), &rival.into()).ok()?).ok()?;
    let best = logic.and(wins, &logic.exists(&[rival], &larger).ok()?.not()).ok()?;
    let (domain, target) = (logic.exists(&[there], &best).ok()?, Number::defined_by(&best, there));
    let fitted = |value: &Number| {
        fit::function(logic, telling.family.rules, variable, &domain, value)
            .map(|text| telling.in_words(&text))
    };
    let go_to = fitted(&target.shifted(&variable.offset)).map(|text| say!("go to {}", text));
    let lower = fitted(&logic.subtract(&variable.track.into(), &target).ok()?)
        .map(|text| say!("lower {} by {}", telling.in_words(&variable.term), text));
    go_to.into_iter().chain(lower).min_by_key(|words| words.plain().len())
}

pub fn way_back(
    telling: Telling<'_>,
    open_game: &OpenGame,
    lost: &Automaton,
    variables: &[Variable],
) -> Outcome<Vec<Block>> {
    let (logic, from) = (telling.logic, "From any other position that has a move");
    let wins = logic.and(&logic.any(&open_game.moves)?, &lost.renamed(&open_game.here, &open_game.there))?;
    if let [only] = variables
        && let Some(rule) = by_formula(telling, &wins, only, open_game.there[0])
    {
        return Ok(vec![paragraph(say!("{}, {}.", from, rule))]);
    }
    if open_game.moves.len() > 1
        && let Some(ways) = by_kinds(telling, open_game, lost, variables)
    {
        return Ok(vec![paragraph(say!("{}, this kind of move leads into them:", from)), Block::Items(ways)]);
    }
    let after = variables
        .iter()
        .zip(&open_game.there)
        .map(|(variable, track)| Variable { track: *track, ..variable.clone() });
    let pairs = examples(telling, &variables.iter().cloned().chain(after).gather_vec(), &wins)?;
    let row = |pair: &Vec<Text>| pair.chunks(variables.len()).map(tuple).gather();
    let mut blocks = vec![paragraph(say!(
        "{}, some move leads into them{}",
        from,
        if pairs.is_empty() { "." } else { ". For instance:" }
    ))];
    let header = vec!["from".into(), "to".into()];
    blocks.extend((!pairs.is_empty()).then(|| Block::Table { header, rows: pairs.iter().map(row).gather() }));
    Ok(blocks)
}
