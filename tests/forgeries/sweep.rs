//! Damages each field of honest certificates in turn. Whatever is still accepted must be true.

use fastrand::Rng;
use invarium::{Status, Value};
use itertools::Itertools;
use serde_json::Value as Json;

use crate::corpus::{Certified, GALLERY, stored};
use crate::mutation::{Edit, Site, sites};
use crate::oracle::{
    Tally, Verdict, at_its_best, by_brute_force, gives_another_value, is_accepted, is_full_sweep,
};
use crate::position_samples::certified;

/// The steps that a sample may spend on each kind of field in an answer, if that allows more than one edit.
const STEPS_FOR_A_KIND: u64 = 400_000;

/// In an answer with more sites than these, even the full sweep makes only a few edits at each.
const MOST_SITES_FOR_ALL_EDITS: usize = 2000;
const FEW_EDITS: usize = 2;

fn chosen_edits(entry: &Json, steps: u64, random: &mut Rng) -> Vec<(Site, Edit)> {
    let (sites, mut chosen) = (sites(entry), Vec::new());
    if is_full_sweep() {
        let most = if sites.len() <= MOST_SITES_FOR_ALL_EDITS { usize::MAX } else { FEW_EDITS };
        for site in &sites {
            let mut edits = site.edits(entry);
            random.shuffle(&mut edits);
            chosen.extend(edits.into_iter().take(most).map(|edit| (site.clone(), edit)));
        }
        return chosen;
    }
    for (_, alike) in &sites.iter().sorted_by_key(|site| site.kind()).chunk_by(|site| site.kind()) {
        let alike = alike.collect_vec();
        for _ in 0..(STEPS_FOR_A_KIND / steps).max(1) {
            let site = *random.choice(&alike).unwrap();
            chosen.push((site.clone(), random.choice(site.edits(entry)).unwrap()));
        }
    }
    chosen
}

fn sweep(corpus: &[Certified]) {
    let (mut tally, mut random) = (Tally::default(), Rng::with_seed(1));
    for own in corpus {
        let puzzle = own.puzzle();
        for (place, entry) in own.entries.iter().enumerate() {
            let steps = own.steps(place);
            let (truth, _) = at_its_best(own, &puzzle, place, entry.clone(), steps).unwrap();
            for (site, edit) in chosen_edits(entry, steps, &mut random) {
                let forgery = || format!("{}, answer {place}: {edit:?} at {}", own.name, site.0);
                let tried = at_its_best(own, &puzzle, place, site.apply(entry, edit.clone()), steps);
                let (answer, damaged) =
                    tried.unwrap_or_else(|| panic!("the puzzle is blamed: {}", forgery()));
                if is_accepted(&answer) {
                    let both_proved = [answer.status, truth.status] == [Status::Proved; 2];
                    assert!(!both_proved || damaged["value"] == entry["value"], "{}", forgery());
                    let verdict = if answer == truth {
                        Verdict::Agreed
                    } else {
                        by_brute_force(&own.text, place, &answer, &damaged)
                    };
                    tally.count(verdict, forgery);
                    continue;
                }
                // Either reason means that the facts were accepted, and gave what is not so.
                let refutes =
                    answer.reason.as_ref().is_some_and(|reason| reason.starts_with("the claim fails"));
                let is_misled = (refutes && truth.value == Value::Truth(true))
                    || (gives_another_value(&answer) && damaged["value"] == entry["value"]);
                assert!(truth.status != Status::Proved || !is_misled, "{}\n{answer:?}", forgery());
                tally.refused += 1;
            }
        }
        println!("after {}: {tally}", own.name);
    }
    tally.assert_telling();
}

#[test]
fn no_damage_to_a_stored_certificate_proves_anything_false() {
    sweep(&stored());
}

#[test]
fn no_damage_to_a_gallery_certificate_proves_anything_false() {
    sweep(&GALLERY);
}

#[test]
fn no_damage_to_a_certificate_about_blackboards_words_or_other_boards_proves_anything_false() {
    sweep(&certified());
}
