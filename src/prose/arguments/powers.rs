//! Powers for every exponent at once: the obstruction, and the recipe.

use std::rc::Rc;

use itertools::Itertools;

use crate::base::gather::Gather;
use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Ingredient, Invariant, PowerClass, Powers};
use crate::model::{Instance, Outcome, Value, Vectors};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::scene::moves::kind;
use crate::prose::sums::quantity::Quantity;
use crate::prose::text::{Joined, Text, math, say};
use crate::prose::words::{
    factorisation, linear, list, nth_power, number, product, residue_class, short_list, times,
};
use crate::puzzle::{Goal, Op, Term, TermKind};

const MOST_RECIPES: usize = 6;

/// "x a cube", if the goal is that one number be a power.
pub fn goal_in_words(scene: &Scene<'_, '_>) -> Option<Text> {
    let Some(Goal::When(Term { kind: TermKind::Apply(Op::IsPower, _), .. })) = &scene.rules.goal else {
        return None;
    };
    let alternatives = scene.instance.goal_alternatives().ok()?;
    let (slot, Value::Number(exponent)) = alternatives.first()?.powers.first()? else { return None };
    Some(say!("{} {}", scene.names(&[*slot]), nth_power(exponent)))
}

/// The instance has the exponent, called `k`, left open.
pub fn all_exponents(instance: &Rc<Instance<'_>>, k: &str, evidence: &Powers) -> Outcome<Vec<Block>> {
    let (scene, vectors) = (Scene::new(instance)?, instance.power_goal()?.0);
    let (j, k) = (Text::name(if k == "j" { "i" } else { "j" }), &Text::name(k));
    let start = vectors.point(instance.start()?, instance.budget())?;
    let position = instance.start()?;
    let factored = |(slot, primes): (&usize, &Vec<u64>)| {
        let forms = [number(&position[*slot]), factorisation(primes, &start[vectors.coordinates(*slot)])];
        math!("{} = {}", scene.names(&[*slot]), forms.iter().dedup().joined("$=$"))
    };
    let starts = list(vectors.primes.iter().map(factored), "and");
    let mut blocks = vec![paragraph(say!(
        "A number is a {}-th power exactly when {0} divides the exponent of each of its primes. We start from {}.",
        k,
        starts
    ))];
    let obstacle = |class: &PowerClass| match class {
        PowerClass::Blocked(invariant) => Some(invariant.clone()),
        PowerClass::TooLarge(weights) => Some(Invariant { modulus: Int::ZERO, weights: weights.clone() }),
        PowerClass::Recipe(_) => None,
    };
    let obstacles = evidence
        .classes
        .iter()
        .filter_map(obstacle)
        .unique()
        .ordered_by_key(|invariant| invariant.modulus.clone())
        .gather_vec();
    for (place, invariant) in obstacles.iter().enumerate() {
        if obstacles[..place].iter().any(|earlier| invariant.modulus.is_multiple_of(&earlier.modulus)) {
            continue;
        }
        let quantity = Quantity::new(&scene, &vectors, invariant);
        let letter = &quantity.letter;
        let (value, class) = (quantity.at(&start), residue_class(&Int::ZERO, &invariant.modulus));
        let (case, ending) = match invariant.modulus.is_zero() {
            true => (
                say!("When {} is above {}.", k, &evidence.from - Int::ONE),
                say!("so {} would have to divide {}", k, value.abs()),
            ),
            false => (say!("When {} is {}.", k, class), say!("and so is {}", class)),
        };
        blocks.push(lead(case));
        blocks.extend(quantity.why_it_is_kept(std::slice::from_ref(instance))?);
        blocks.push(paragraph(say!("At the start it {}. But in a {}-th power {} is a multiple of {1}, {}. No such power can be reached.", quantity.has_value(&value), k, letter, ending)));
    }
    let period = Int::from(evidence.classes.len());
    let firsts = (0..).map(|offset: usize| &evidence.from + Int::from(offset));
    let recipes = evidence.classes.iter().zip(firsts).filter_map(|(class, first)| {
        if let PowerClass::Recipe(counts) = class { Some((counts, first)) } else { None }
    });
    let recipes = recipes.gather_vec();
    for (counts, first) in recipes.iter().take(MOST_RECIPES) {
        blocks.extend(recipe(&scene, &vectors, &start, Class { k, j: &j, first, period: &period }, counts)?);
    }
    if let Some(others) = recipes.get(MOST_RECIPES..).filter(|others| !others.is_empty()) {
        let residues = short_list(others.iter().map(|(_, first)| number(&first.modulo(&period))), "or", 12);
        blocks.push(lead("The other cases."));
        blocks.push(paragraph(say!(
            "The <certificate> holds a recipe of the same kind for each {} that is {} modulo\u{A0}{}.",
            k,
            residues,
            period
        )));
    }
    Ok(blocks)
}

/// The exponents `first + period * j`.
struct Class<'c> {
    k: &'c Text,
    j: &'c Text,
    first: &'c Int,
    period: &'c Int,
}

fn recipe(
    scene: &Scene<'_, '_>,
    vectors: &Vectors,
    start: &[Int],
    class: Class<'_>,
    counts: &[Ingredient],
) -> Outcome<Vec<Block>> {
    let Class { k, j, first, period } = class;
    let instance = scene.instance;
    let (moves, exponents) = (instance.moves()?, instance.power_goal()?.1);
    let in_j =
        |constant: &Int, step: &Int| linear([(step.clone(), j.clone()), (constant.clone(), Text::default())]);
    let (mut at_first, mut items) = (Sparse::from_dense(start.iter().cloned()), Vec::new());
    for (index, Ingredient { name, first: constant, step }) in
        counts.iter().filter_map(|count| Some((moves.find(&count.name)?, count)))
    {
        at_first = at_first.plus(constant, &vectors.rows[index], &Int::ZERO);
        let action = scene.action(&moves.list[index]).unwrap_or_else(|| kind(instance.rules(), name.index()));
        let repeats = if step.is_zero() { times(constant) } else { say!("{} times", in_j(constant, step)) };
        items.push(say!("{}, {}", action, repeats));
    }
    let results = vectors
        .primes
        .iter()
        .filter(|(slot, _)| vectors.coordinates(**slot).all(|at| exponents.contains(&at)))
        .map(|(slot, primes)| {
            let roots = || {
                primes
                    .iter()
                    .zip(vectors.coordinates(*slot))
                    .map(|(prime, at)| (prime, at_first.get(at).div_floor(first)))
            };
            let powers = roots()
                .filter(|(_, root)| !root.is_zero())
                .map(|(prime, root)| math!("{}^{}", prime, linear([(root, k.clone())])));
            let whole = powers.reduce(|earlier, next| math!("{} · {}", earlier, next)).unwrap_or(math!("1"));
            math!("{} = {} = ({})^{}", scene.names(&[*slot]), whole, product(roots()), k)
        });
    let case = if period.is_one() {
        say!("For any {}.", k)
    } else {
        say!("When {} is {}.", k, residue_class(first, period))
    };
    let Some(last) = items.pop() else {
        return Ok(vec![lead(case), paragraph("The start is already such a power.")]);
    };
    let items = items.into_iter().map(|item| item + ";").chain([last + "."]).gather();
    let opening = say!("Write ${} = {}$, where {} is 0 or more, and:", k, in_j(first, period), j);
    let blocks = [
        lead(case),
        paragraph(opening),
        Block::Items(items),
        paragraph("Adding up the exponents of each prime gives"),
    ];
    Ok(blocks.into_iter().chain(results.map(Block::Formula)).chain([paragraph("as wanted.")]).gather())
}
