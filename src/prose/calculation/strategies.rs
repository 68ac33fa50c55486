//! Pairings, twins, and games whose end no move can affect; and the hints for every strategy.

use crate::prose::games::MEX;
use itertools::Itertools;

use super::mirror::{FILLS_UP, always_answered, as_judged, axis};
use super::{ABOUT_A_GAME, Aim, Teller, told};
use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::certificate::{End, Foregone};
use crate::kernel::{Counted, Decided, Idea, Paired, Poly, Strategy, Twinned, compared};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::moves::kind;
use crate::prose::terms::{Wording, player, winner};
use crate::prose::text::{Joined, Text, say};
use crate::prose::words::{clauses, count, list, spelt};
use crate::puzzle::{
    Binder, Clause, HEAP, Op, Play, Player, Query, Rules, Shape, Size, Source, Term, TermKind,
};

fn the_winner(strategy: &Strategy) -> Option<Player> {
    strategy.first_wins.as_number().map(|wins| if wins.is_zero() { Player::Second } else { Player::First })
}

/// The value, if the count is the lesser of the numbers of whole rows and of whole columns that hold nothing else.
fn whole_lines<'t>(rules: &Rules, count: &'t Term) -> Option<&'t Int> {
    let (Shape::Box { sizes, .. }, TermKind::Apply(Op::Min, parts)) = (&rules.board()?.shape, &count.kind)
    else {
        return None;
    };
    let runs_along = |clause: &Clause, index: &Term, Size { first, last }: &Size| {
        let ends = format!("{}..{last}", first.as_ref().map_or("1".into(), Term::to_string));
        matches!(&clause.binders[..], [Binder { names, source: Source::Range(low, high), .. }]
            if clause.condition.is_none() && names[0].text == index.to_string() && format!("{low}..{high}") == ends)
    };
    let held = |(axis, part): (usize, &'t Term)| {
        let TermKind::Over(Op::Count, line, outer) = &part.kind else { return None };
        let TermKind::Over(Op::And, each, inner) = &line.kind else { return None };
        let TermKind::Compare(sides, ops) = &each.kind else { return None };
        let TermKind::Cell(at) = &sides[0].kind else { return None };
        let is_whole =
            runs_along(outer, &at[axis], &sizes[axis]) && runs_along(inner, &at[1 - axis], &sizes[1 - axis]);
        sides[1].as_number().filter(|_| is_whole && ops[..] == [Op::Equal])
    };
    (sizes.len() == 2 && parts.len() == 2)
        .then(|| parts.iter().enumerate().map(held).all_equal_value().ok())??
}

fn aim_of(Decided { otherwise, .. }: &Decided) -> Aim {
    Aim { query: Query::Reachable, subject: otherwise.clone(), ..ABOUT_A_GAME }
}

impl Teller<'_> {
    pub(super) fn strategy(&mut self, strategy: &Strategy) -> Vec<Block> {
        let known = the_winner(strategy);
        let mut blocks = match &strategy.idea {
            Idea::Mirror(mirrored) => self.mirror(mirrored),
            Idea::Rejoinders(each) => self.rejoinders(each),
            Idea::Pairing(paired) => self.pairing(paired),
            Idea::Twins(twinned) => self.twins(twinned),
            Idea::Countdown(counted) => self.countdown(counted, known),
            Idea::Foregone(decided) => self.foregone(decided, known),
            Idea::Reserve(reserved) => self.reserve(reserved, known),
        };
        blocks.extend(strategy.is_value.then(|| paragraph(say!("Give each position a value: {}. Each move changes the parity of the number of moves that are left, so that parity is the value.", MEX))));
        blocks
    }

    /// From the number of moves, or its parity, to the winner.
    fn by_the_length(&self, known: Option<Player>) -> Text {
        let is_misere = self.words.rules.play == Some(Play::LastMoveLoses);
        match known {
            Some(known) => {
                let last = if is_misere { known.other() } else { known };
                let (parity, other) =
                    (if last == Player::First { "odd" } else { "even" }, player(last.other()));
                say!(
                    "That is {}, so it is {} who is left without a move, and {}.",
                    parity,
                    other,
                    winner(known)
                )
            }
            None => {
                say!("So <the first player wins> just if that is {}.", if is_misere { "even" } else { "odd" })
            }
        }
    }

    fn partners(&self, Paired { entry, partner, samples, .. }: &Paired) -> Text {
        let samples = samples
            .iter()
            .map(|[one, other]| say!("{} with {}, ", self.formulas.number(one), self.formulas.number(other)))
            .joined("");
        say!(
            "{}the partner of {} is {}.",
            (!samples.is_empty()).then(|| say!("Pair {}and so on: ", samples)),
            Text::name(entry),
            self.words.formula(partner)
        )
        .capitalised()
    }

    fn pairing(&self, paired @ Paired { opening, pairs_left, judged, .. }: &Paired) -> Vec<Block> {
        let (words, pairer) = (self.words, if opening.is_some() { Player::First } else { Player::Second });
        let opening = opening.as_ref().map(|gone| say!("First rub out {}. ", self.formulas.number(gone)));
        let plan =
            say!("{}{} Whatever the opponent rubs out, rub out its partner.", opening, self.partners(paired));
        let mut blocks =
            vec![paragraph(say!("The idea is that {} keeps the <cells> in pairs. {}", player(pairer), plan))];
        blocks.push(paragraph(say!(
            "The partner is always there, since only whole pairs are left after each answer. So play ends with {}.",
            if *pairs_left == 0 { "none".into() } else { spelt(*pairs_left, "whole pair") }
        )));
        let Some(judging) = words.rules.judging() else { return blocks };
        let values = judged
            .cases
            .iter()
            .map(|case| self.formulas.value(case.values.first()?))
            .gather::<Option<Vec<_>>>();
        let is_the_verdict = |values: &Vec<Text>| {
            compared(judging)
                .get(1)
                .is_some_and(|other| values.iter().all(|value| *value == words.formula(other)))
        };
        let reason = compared(judging).first().zip(values.filter(|values| !is_the_verdict(values))).map(
            |(side, values)| {
                say!("{} is {}, and so ", words.phrase(side), list(values.into_iter().unique(), "or"))
            },
        );
        blocks.push(paragraph(say!(
            "Then {}{}. So {}.",
            reason,
            as_judged(words, judging, pairer),
            winner(pairer)
        )));
        blocks
    }

    /// "2 <heaps> of 5 and <a heap> of 7"
    fn several_heaps(&self, heaps: &[[Poly; 2]]) -> Text {
        if heaps.iter().all(|[_, count]| count.is_one()) {
            return say!(
                "{}{}",
                (heaps.len() == 1).then_some("<a heap> of "),
                self.heaps(&heaps.iter().map(|[size, _]| size.clone()).gather_vec())
            );
        }
        let each = |[size, heaps]: &[Poly; 2]| match heaps.as_number() {
            Some(heaps) => say!("{} of {}", count(heaps, "<heap>"), self.formulas.number(size)),
            None => say!("{} <heaps> of {}", self.formulas.number(heaps), self.formulas.number(size)),
        };
        list(heaps.iter().map(each), "and")
    }

    fn twins(&self, Twinned { opening, pairs }: &Twinned) -> Vec<Block> {
        let copier = if opening.is_some() { Player::First } else { Player::Second };
        let opening = opening.as_ref().map(|(size, rule, left)| {
            say!(
                "Begin with {} on the <heap> of {}, which leaves {} in its place. ",
                kind(self.words.rules, *rule),
                self.formulas.number(size),
                self.heaps(left)
            )
        });
        if pairs.is_empty() {
            return vec![paragraph(say!("{}No <heap> is left, so {}.", opening, winner(copier)))];
        }
        let steps = [
            say!("The idea is that {} keeps the <heaps> in equal pairs. {}There are {}{}.", player(copier), opening, opening.is_some().then_some("then "), self.several_heaps(pairs)),
            "Whatever the opponent does to <a heap>, do the same to its twin. That is allowed, since a move depends on nothing but its own <heap>; and it leaves equal pairs again.".into(),
            say!("A move puts only smaller <heaps> in the place of one, so play ends. {}. So {}.", always_answered(copier.other()), winner(copier)),];
        steps.map(paragraph).into()
    }

    fn countdown(
        &mut self,
        Counted { count, is_parity, moves, start, total, at_its_terms }: &Counted,
        known: Option<Player>,
    ) -> Vec<Block> {
        let (words, heap) = (self.words, self.formulas.heap());
        if words.rules.heaps().is_none() {
            let (lowered, place) = match (at_its_terms, whole_lines(words.rules, count)) {
                (Some(_), Some(held)) => (
                    say!(
                        "Count the rows in which every <cell> {}, and likewise the columns. Each move lowers the lesser of these two numbers",
                        self.held_by_a_cell(&held.clone().into())
                    ),
                    "where such a row and such a column cross",
                ),
                _ => {
                    let named = self.defined(count);
                    (
                        say!("Each move lowers {}{}", named, (named != self.name(count)).then_some(",")),
                        "at what is still counted",
                    )
                }
            };
            let steps = [
                say!(
                    "The idea is that no move can affect how long the game lasts. {} by exactly 1.",
                    lowered
                ),
                say!(
                    "A move can be made just as long as that is above 0{}. At the start it is {}. So every game has just so many moves. {}",
                    at_its_terms.map(|rule| say!(": make {} {}", kind(words.rules, rule), place)),
                    self.formulas.number(total),
                    self.by_the_length(known)
                ),
            ];
            return steps.map(paragraph).into();
        }
        let gloss = match count.to_string() {
            whole if whole == HEAP => " That is the number of <counters>.",
            less if less == format!("{HEAP} - 1") => {
                " That is the number of <counters> less the number of <heaps>."
            }
            _ => "",
        };
        let idea = say!(
            "The idea is that no move can affect {}how long the game lasts. Count {} for <a heap> of {}, and add up the counts.{}",
            is_parity.then_some("the parity of "),
            words.formula(&self.of_a_heap(count)),
            words.formula(&heap),
            gloss
        );
        let effects = moves.iter().chunk_by(|(rule, ..)| *rule);
        let effects = effects
            .into_iter()
            .map(|(rule, ways)| {
                say!(
                    "{} leaves {}",
                    kind(words.rules, rule),
                    list(ways.map(|(_, left)| self.heaps(left)).unique(), "or")
                )
            })
            .gather_vec();
        let [falls, rest] =
            if *is_parity { ["an odd number", "an even count"] } else { ["exactly 1", "the count 0"] };
        let moves = say!(
            "In the place of <a heap> of {}, {}. That lowers the sum by {}. <A heap> on which no move can be made has {}.",
            words.formula(&heap),
            clauses(effects),
            falls,
            rest
        );
        let length = if *is_parity {
            "<Heaps> only get smaller, so play ends, and the number of moves has the same parity."
        } else {
            "So every game has just so many moves."
        };
        let end = say!(
            "We start with {}, and the sum is {}. {} {}",
            self.several_heaps(start),
            self.formulas.number(total),
            length,
            self.by_the_length(known)
        );
        [idea, moves, end].map(paragraph).into()
    }

    fn foregone(
        &self,
        decided @ Decided { result, length, why, ends, .. }: &Decided,
        known: Option<Player>,
    ) -> Vec<Block> {
        let (words, aim) = (self.words, aim_of(decided));

        let fixed = match (result, length) {
            (_, Some(length)) => say!(
                "every game has {} {}",
                self.formulas.number(length),
                if length.is_one() { "move" } else { "moves" }
            ),
            (Foregone::Kept { end: End::IsOdd(is_odd), .. }, _) => {
                say!("every game has an {} number of moves", if *is_odd { "odd" } else { "even" })
            }
            _ => "every game is judged alike in the end".into(),
        };
        let mut blocks = vec![paragraph(say!("No move can affect who wins: {}.", fixed))];
        if let Foregone::Filled { blank, .. } = result {
            blocks.push(paragraph(say!(
                "While some <cell> {} there is a move, so look only at the positions in which that is so of none.",
                self.held_by_a_cell(&Poly::from(blank.clone()))
            )));
        }
        let mut teller = Teller::new(words, &aim);
        blocks.extend(told(&mut teller, why));
        let verdict = words
            .rules
            .judging()
            .zip(known)
            .map(|(judging, known)| as_judged(words, &teller.lettered(judging), known));
        blocks.push(lead("Play ends."));
        blocks.extend(ends.as_ref().map_or_else(|| vec![paragraph(FILLS_UP)], |ends| self.it_ends(ends)));
        blocks.push(lead("Who wins."));
        blocks.push(paragraph(match (words.rules.judging(), verdict.zip(known)) {
            (_, Some((verdict, known))) => say!("In the end {}, so {}.", verdict, winner(known)),
            (Some(_), None) => "That decides the game.".into(),
            (None, _) if length.is_none() => {
                say!("Take the number of moves in a game. {}", self.by_the_length(known))
            }
            (None, _) => say!("{}. {}", fixed, self.by_the_length(known)).capitalised(),
        }));
        blocks
    }
}

pub fn hints(words: &Wording<'_>, strategy: &Strategy) -> Vec<Text> {
    let aim = ABOUT_A_GAME;
    let teller = Teller::new(words, &aim);
    let answering = "Can one player answer every move in such a way that something is restored?";
    let counting = "Play a few games, well and badly. Does the winner change?";
    match &strategy.idea {
        Idea::Mirror(mirrored) => {
            let opening = mirrored.mirror.opening.as_ref().map(|opening| {
                say!(
                    "Some moves get in the way of their own images. Begin with {}.",
                    teller.made_at(opening, &mirrored.opening)
                )
            });
            let image =
                say!("Answer each move with its image{}. Why is that always allowed?", axis(mirrored));
            [answering.into(), "Look for a symmetry of the board.".into(), image]
                .into_iter()
                .chain(opening)
                .gather()
        }
        Idea::Reserve(reserved) => vec![
            "Which moves let the opponent win at once? Nobody makes one while there is a choice.".into(),
            "Find all the other moves that can ever be made. Is their number odd or even?".into(),
            teller.safe_cells(reserved),
        ],
        Idea::Rejoinders(_) => vec![
            answering.into(),
            "The first move leaves a row. Can the second player part it into two that are alike?".into(),
        ],
        Idea::Pairing(paired) => vec![
            answering.into(),
            "Split the <cells> into pairs, so that any pair would suit you at the end.".into(),
            teller.partners(paired),
        ],
        Idea::Twins(Twinned { opening, .. }) => {
            let opening = opening.as_ref().map(|_| "Find a first move that leaves equal <heaps>.".into());
            [answering.into(), "Who wins with two equal <heaps>?".into()].into_iter().chain(opening).gather()
        }
        Idea::Countdown(Counted { count, .. }) if words.rules.heaps().is_none() => vec![
            counting.into(),
            "Count the moves. What does each of them use up?".into(),
            match whole_lines(words.rules, count) {
                Some(_) => "How many rows, and how many columns, are still untouched?".into(),
                None => say!("What does a move do to {}?", words.phrase(count)),
            },
        ],
        Idea::Countdown(Counted { count, .. }) => vec![
            counting.into(),
            "Count the moves. How many can a single small <heap> last?".into(),
            say!(
                "Count {} for <a heap> of {}. What does a move do to the sum?",
                words.formula(&teller.of_a_heap(count)),
                words.formula(&teller.formulas.heap())
            ),
        ],
        Idea::Foregone(decided) => [counting.into()]
            .into_iter()
            .chain(super::hints::for_a_proof(words, &aim_of(decided), &decided.why))
            .gather(),
    }
}
