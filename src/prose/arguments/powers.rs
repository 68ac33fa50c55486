//! Powers for every exponent at once: the obstruction, and the recipe.

use std::rc::Rc;

use itertools::Itertools;

use crate::base::int::Int;
use crate::base::sparse::Sparse;
use crate::certificate::{Ingredient, Invariant, PowerClass, Powers};
use crate::model::{Instance, Outcome, Value, Vectors};
use crate::prose::document::{Block, lead, paragraph};
use crate::prose::scene::Scene;
use crate::prose::scene::moves::kind;
use crate::prose::sums::quantity::Quantity;
use crate::prose::words::{
    capitalised, factorisation, linear, list, nth_power, number, product, residue_class, short_list, tight,
    times,
};
use crate::puzzle::{Goal, Op, Term, TermKind};

const MOST_RECIPES: usize = 6;

/// "x a cube", if the goal is that one number be a power.
pub fn goal_in_words(scene: &Scene<'_, '_>) -> Option<String> {
    let Some(Goal::When(Term { kind: TermKind::Apply(Op::IsPower, _), .. })) = &scene.instance.rules().goal
    else {
        return None;
    };
    let alternatives = scene.instance.goal_alternatives().ok()?;
    let (slot, Value::Number(exponent)) = alternatives.first()?.powers.first()? else { return None };
    Some(format!("{} {}", scene.names(&[*slot]), nth_power(exponent)))
}

/// The instance has the exponent, called `k`, left open.
pub fn all_exponents(instance: &Rc<Instance<'_>>, k: &str, evidence: &Powers) -> Outcome<Vec<Block>> {
    let (scene, vectors) = (Scene::new(instance)?, instance.power_goal()?.0);
    let start = vectors.point(instance.start()?, instance.budget())?;
    let position = instance.start()?;
    let factored = |(slot, primes): (&usize, &Vec<u64>)| {
        let forms = [number(&position[*slot]), factorisation(primes, &start[vectors.coordinates(*slot)])];
        format!("{} = {}", scene.names(&[*slot]), forms.iter().dedup().join(" = "))
    };
    let starts = list(vectors.primes.iter().map(factored), "and");
    let mut blocks = vec![paragraph(format!(
        "A number is a {k}-th power exactly when {k} divides the exponent of each of its primes. We start from {starts}."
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
        .sorted_by_key(|invariant| invariant.modulus.clone())
        .collect_vec();
    for (place, invariant) in obstacles.iter().enumerate() {
        if obstacles[..place].iter().any(|earlier| invariant.modulus.is_multiple_of(&earlier.modulus)) {
            continue;
        }
        let quantity = Quantity::new(&scene, &vectors, invariant);
        let letter = &quantity.letter;
        let (value, class) = (quantity.at(&start), residue_class(&Int::ZERO, &invariant.modulus));
        let (case, ending) = match invariant.modulus.is_zero() {
            true => (
                format!("When {k} is above {}.", number(&(&evidence.from - Int::ONE))),
                format!("so {k} would have to divide {}", number(&value.abs())),
            ),
            false => (format!("When {k} is {class}."), format!("and so is {class}")),
        };
        blocks.push(lead(case));
        blocks.extend(quantity.why_it_is_kept(std::slice::from_ref(instance))?);
        blocks.push(paragraph(format!("At the start it {}. But in a {k}-th power {letter} is a multiple of {k}, {ending}. No such power can be reached.", quantity.has_value(&value))));
    }
    let period = Int::from(evidence.classes.len());
    let firsts = (0..).map(|offset: usize| &evidence.from + Int::from(offset));
    let recipes = evidence.classes.iter().zip(firsts).filter_map(|(class, first)| {
        if let PowerClass::Recipe(counts) = class { Some((counts, first)) } else { None }
    });
    let recipes = recipes.collect_vec();
    for (counts, first) in recipes.iter().take(MOST_RECIPES) {
        blocks.extend(recipe(&scene, &vectors, &start, Class { k, first, period: &period }, counts)?);
    }
    if let Some(others) = recipes.get(MOST_RECIPES..).filter(|others| !others.is_empty()) {
        let residues = short_list(others.iter().map(|(_, first)| number(&first.modulo(&period))), "or", 12);
        blocks.push(lead("The other cases."));
        blocks.push(paragraph(format!("The certificate holds a recipe of the same kind for each {k} that is {residues} modulo\u{A0}{period}.")));
    }
    Ok(blocks)
}

/// The exponents `first + period * j`.
struct Class<'c> {
    k: &'c str,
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
    let Class { k, first, period } = class;
    let (instance, j) = (scene.instance, if k == "j" { "i" } else { "j" });
    let (moves, exponents) = (instance.moves()?, instance.power_goal()?.1);
    let in_j = |constant: &Int, step: &Int| {
        tight(linear([(step.clone(), j.into()), (constant.clone(), String::new())]))
    };
    let (mut at_first, mut items) = (Sparse::from_dense(start.iter().cloned()), Vec::new());
    for (index, Ingredient { name, first: constant, step }) in
        counts.iter().filter_map(|count| Some((moves.find(&count.name)?, count)))
    {
        at_first = at_first.plus(constant, &vectors.rows[index], &Int::ZERO);
        let action = scene.action(&moves.list[index]).unwrap_or_else(|| kind(instance.rules(), name.index()));
        let repeats =
            if step.is_zero() { times(constant) } else { format!("{} times", in_j(constant, step)) };
        items.push(format!("{action}, {repeats};"));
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
                    .map(|(prime, at)| (prime.to_string(), at_first.get(at).div_floor(first)))
            };
            let whole = product(roots().map(|(prime, root)| (prime, linear([(root, k.to_owned())]))));
            let root = product(roots().map(|(prime, root)| (prime, number(&root))));
            format!("{} = {whole} = ({root})^{k}", scene.names(&[*slot]))
        });
    let case = if period.is_one() {
        format!("For any {k}.")
    } else {
        format!("When {k} is {}.", residue_class(first, period))
    };
    let Some(last) = items.last_mut() else {
        return Ok(vec![lead(case), paragraph("The start is already such a power.")]);
    };
    *last = last.replace(';', ".");
    let opening =
        capitalised(&format!("write {k}\u{A0}=\u{A0}{}, where {j} is 0 or more, and:", in_j(first, period)));
    let blocks = [
        lead(case),
        paragraph(opening),
        Block::Items(items),
        paragraph("Adding up the exponents of each prime gives"),
    ];
    Ok(blocks.into_iter().chain(results.map(Block::Formula)).chain([paragraph("as wanted.")]).collect())
}
