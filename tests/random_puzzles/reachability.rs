//! Modular, bounded and unbounded puzzles against breadth-first search.

use invarium::Value;
use proptest::prelude::*;
use proptest::sample::select;

use crate::generate::{self, Moves};
use crate::groups;
use crate::rules::Values::{Between, Counts, Integers, Lamps, Mod, Pegs};
use crate::rules::{Condition, Goal, Rules, Values};
use crate::trial::{self, Expected, Sample, Trial};

const MODULAR: &[Values] = &[Lamps, Lamps, Mod(1), Mod(2), Mod(3), Mod(4), Mod(5), Mod(6), Mod(8), Mod(12)];
const BOUNDED: &[Values] = &[Pegs, Pegs, Between(0, 2), Between(1, 4), Between(-2, 3), Lamps, Mod(3), Mod(4)];

/// How a claim about every start ties `reachable` to a congruence.
#[derive(Clone, Copy, Debug)]
enum Claim {
    Alone,
    Implies,
    Iff,
}

fn with_reachable(sample: Sample, rules: &Rules) -> Sample {
    let search = rules.search(&rules.start);
    let found = rules.fewest_moves(&search).is_some();
    sample.with(
        "ask reachable",
        if found || search.is_complete { Expected::truth(found) } else { Expected::Unknown },
    )
}

fn with_fewest_moves(sample: Sample, rules: &Rules) -> Sample {
    let search = rules.search(&rules.start);
    let expected = match rules.fewest_moves(&search) {
        Some(moves) => Expected::number(moves),
        None if search.is_complete => Expected::Exactly(Value::None),
        None => Expected::NoneOrAbove(search.layers.len() - 1),
    };
    sample.with("ask fewest moves", expected)
}

fn with_solvable_starts(sample: Sample, rules: &Rules) -> Sample {
    let unsolvable = rules.unsolvable().len();
    sample
        .with("ask always solvable", Expected::truth(unsolvable == 0))
        .with("ask solvable starts", Expected::number(rules.layout.positions().len() - unsolvable))
}

fn with_which_goals(sample: Sample, rules: &Rules, highest: i64) -> Sample {
    let search = rules.search(&rules.start);
    let is_reachable = |parameter: &i64| {
        let mut rules = rules.clone();
        if let Goal::Position(goal) = &mut rules.goal {
            *goal.last_mut().unwrap() = *parameter;
        }
        rules.fewest_moves(&search).is_some()
    };
    let question = format!("ask which t in 0..{highest}: reachable");
    sample.with(question, Expected::list((0..=highest).filter(is_reachable)))
}

fn with_claim(sample: Sample, rules: &Rules, claim: Claim, congruence: &Condition) -> Sample {
    let unsolvable = rules.unsolvable();
    let refutes = |start: &Vec<i64>| {
        let (reachable, congruent) = (!unsolvable.contains(start), rules.layout.holds(congruence, start));
        match claim {
            Claim::Alone => !reachable,
            Claim::Implies => reachable && !congruent,
            Claim::Iff => reachable != congruent,
        }
    };
    let ending = match claim {
        Claim::Alone => String::new(),
        Claim::Implies => format!(" implies {}", rules.layout.condition_text(congruence)),
        Claim::Iff => format!(" iff {}", rules.layout.condition_text(congruence)),
    };
    let refuting = rules.layout.positions().into_iter().filter(refutes).collect();
    sample.with(format!("claim for every start: reachable{ending}"), Expected::RefutedBy(refuting))
}

fn single_start(rules: &Rules) -> Sample {
    with_fewest_moves(with_reachable(Sample::new(rules.text()), rules), rules)
}

#[test]
fn modular_puzzles_are_all_decided_and_agree_with_search() {
    let cases = generate::rules(generate::layout(MODULAR), Moves::Additive).prop_flat_map(|pair| {
        let claim = select(vec![Claim::Alone, Claim::Implies, Claim::Iff]);
        (generate::linear_congruence(&pair.0.layout), claim, 1..=12usize, Just(pair))
    });
    let trials = cases.prop_map(|(congruence, claim, to_list, (original, changed))| {
        let highest = *original.layout.values.last().unwrap().small().end();
        let sample = |rules: &Rules| {
            let sample = with_solvable_starts(with_reachable(Sample::new(rules.text()), rules), rules)
                .with("ask rank", Expected::number(groups::rank(rules)))
                .with("ask invariants", Expected::list(groups::invariants(rules)));
            with_claim(with_which_goals(sample, rules, highest), rules, claim, &congruence)
        };
        Trial {
            original: sample(&original),
            changed: sample(&changed),
            must_be_decided: true,
            steps: trial::STEPS_WHEN_UNDECIDED_IS_ALLOWED,
            listing: Some((to_list, original.unsolvable())),
        }
    });
    trial::run(1000, 100, trials);
}

#[test]
fn bounded_and_guarded_puzzles_agree_with_search() {
    let sample = |rules: &Rules| with_solvable_starts(single_start(rules), rules);
    let pairs = generate::rules(generate::layout(BOUNDED), Moves::General);
    trial::run(
        1200,
        100,
        pairs.prop_map(|(original, changed)| Trial::decided(sample(&original), sample(&changed))),
    );
}

#[test]
fn counts_that_reach_few_positions_agree_with_search() {
    let pairs = generate::rules(generate::layout(&[Counts]), Moves::General)
        .prop_filter("the search does not end", |(rules, _)| rules.search(&rules.start).is_complete);
    let trial = |(original, changed)| Trial::decided(single_start(&original), single_start(&changed));
    trial::run(400, 100, pairs.prop_map(trial));
}

#[test]
fn unbounded_puzzles_agree_with_search_as_far_as_it_goes() {
    let pairs =
        |moves| generate::rules(generate::layout(&[Counts, Counts, Integers, Integers, Mod(4)]), moves);
    let trials = prop_oneof![pairs(Moves::Additive), pairs(Moves::General)]
        .prop_map(|(original, changed)| Trial::open(single_start(&original), single_start(&changed)));
    trial::run(400, 80, trials);
}
